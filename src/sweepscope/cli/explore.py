"""`sweepscope explore`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import Jobs, Scheduler
from sweepscope.cli.tuning_options import MaxTrials
from sweepscope.cli.view import view


@with_data
def explore(
    data: DataInput,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="The grouping method, if you know it.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="STUDY", help="By default, the data's name + .study."),
    ] = None,
    max_trials: MaxTrials = 5,
    browser: Annotated[
        bool | None, typer.Option(help="Open the explorer. By default, only at a terminal.")
    ] = None,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Start here: find the groups in your data, map them, and open the explorer."""
    from sweepscope.api import explore as exploring
    from sweepscope.api.running import working
    from sweepscope.cli.show import show_findings
    from sweepscope.cli.show_verdict import show_map_check, show_verdict
    from sweepscope.rounds.findings import findings_of

    path = out or Path(f"{Path(data.path).resolve().name.lstrip('.').split('.')[0]}.study")
    with working(n_jobs, scheduler):
        found = exploring.explore(
            data.path, method, out=path, max_trials=max_trials, **data.options
        )
        sweep = found.sweep._round
        terminal.heading("Assumed")
        terminal.bullets([*found.assumed, *sweep.notes])
        show_findings(findings_of(sweep))
        show_verdict(sweep)
        if found.tuning is not None:
            show_map_check(found.map_check())
    terminal.say()
    terminal.say(f"Saved. To see it all again: sweepscope view {shlex.quote(str(path))}")
    if terminal.interactive() if browser is None else browser:
        view(path, sweep.number, browser=True)
