"""`sweepscope demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import sweepscope as ss
from sweepscope.api.examples import NAMES, find_example
from sweepscope.cli import terminal
from sweepscope.cli.options import Jobs, Out
from sweepscope.cli.page import Page
from sweepscope.cli.show import show_round

TRIALS = 4


def demo(
    name: Annotated[str, typer.Argument(metavar="NAME", help=", ".join(NAMES))] = "digits",
    out: Out = None,
    n_jobs: Jobs = None,
) -> None:
    """Try Sweepscope on data that needs no download, and write a report in this folder."""
    from sweepscope.api.running import working

    chosen = find_example(name)
    with TemporaryDirectory() as scratch:
        path = out or Path(scratch) / f"{name}.study"
        with working(n_jobs):
            sweep = ss.sweep(chosen.data, chosen.method, out=path, **chosen.params)
            show_round(Page(details=False), sweep.summary())
            if chosen.tune:
                tuning = ss.tune(chosen.data, chosen.tune, max_trials=TRIALS, out=path)
                terminal.say()
                show_round(Page(details=False), tuning.summary())
            ss.open_study(path).report(f"sweepscope-{name}.html")
        if terminal.interactive():
            if out is None:
                terminal.say("Notes made in the explorer are kept only with -o NAME.study.")
            sweep.view(wait=True)
