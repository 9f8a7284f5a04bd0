"""`sweepscope explore`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.model_options import MaxTrials
from sweepscope.cli.options import Details, Jobs, Refits, Scheduler, option, output
from sweepscope.cli.page import Page, Section
from sweepscope.cli.show_sweep import show_sweep
from sweepscope.cli.show_tuning import map_section
from sweepscope.cli.view import view

MAP_LINES = 4
BROWSER = "Open the explorer. By default, only at a terminal."


@with_data
def explore(
    data: Data,
    method: Annotated[str | None, option("NAME", "The grouping method, if you know it.")] = None,
    out: Annotated[Path | None, output("STUDY", "By default, the data's name + .study.")] = None,
    map: Annotated[bool, option(None, "Tune a map of the rows, after the verdict.")] = True,
    max_trials: MaxTrials = 5,
    refits: Refits = None,
    browser: Annotated[bool | None, option(None, BROWSER)] = None,
    details: Details = False,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Start here: find the groups in your data, map them, and open the explorer."""
    from sweepscope.api.running import working
    from sweepscope.data.encoder.files import INSTALL

    path = out or Path(f"{Path(data.path).resolve().name.lstrip('.').split('.')[0]}.study")
    saved = f"Saved. To see it all again: sweepscope view {shlex.quote(str(path))}"
    with working(n_jobs, scheduler):
        found = ss.explore(
            data.path,
            method,
            map=False,
            out=path,
            max_trials=max_trials,
            refits=refits,
            **data.options,
        )
        page = Page(details, saved, MAP_LINES * map)
        sweep, said = found.sweep.summary(), len(found.assumed)
        # What an extra would give must not be crowded off the screen.
        hints = [each for each in found.assumed if each.endswith(INSTALL)]
        assumed = [each for each in found.assumed if each not in hints]
        show_sweep(page, sweep, assumed=assumed, more=[Section("To do better", hints, "yellow")])
    if map:
        with working(n_jobs, scheduler):
            tuning = found.add_map()
            check = map_section(tuning.summary().map_check if tuning else None)
        page.left += MAP_LINES
        page.sections([replace(check, lines=[*check.lines, *found.assumed[said:]])])
    page.end()
    if terminal.interactive() if browser is None else browser:
        view(path, sweep.round, browser=True)
