"""`sweepscope methods`."""

from sweepscope.cli import terminal
from sweepscope.cli.edit import Number, grouped
from sweepscope.cli.options import StudyPath, running


@running
def methods(study: StudyPath, round: Number = None) -> None:
    """Print a paragraph for a paper: preparation, range, choice, versions and references."""
    terminal.say(grouped(study, round).methods())
