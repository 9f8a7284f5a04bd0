"""`sweepscope check`: how the data is read, and what would distort a result."""

from sweepscope.cli import terminal
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.options import AsJson


@with_data
def check(data: Data, as_json: AsJson = False) -> None:
    """Look for duplicates, gaps, redundant columns and boilerplate, before any run.

    Roles that you do not name are guessed, as by `explore`.
    """
    from sweepscope.api.check import summarise_data
    from sweepscope.data.wording import counted

    found = summarise_data(data.path, **data.options)
    if as_json:
        terminal.print_json(found)
        return
    terminal.say(f"{found.source}: {counted(found.rows, 'row')}", "bold")
    terminal.bullets(found.assumed + found.notes)
    count = len(found.findings)
    terminal.heading(counted(count, "finding") if count else "Nothing to mend.")
    for finding in found.findings:
        terminal.bullets([finding.message])
        if finding.option:
            terminal.say(f"  To remove: {finding.option}", "cyan")
