"""`sweepscope view` and `sweepscope report`."""

from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.edit import grouped
from sweepscope.cli.options import Rounds, StudyPath, option, output, running

BROWSER = "Open a browser. By default, only at a terminal."
INCLUDE = "Columns to add to the ids, features and roles."
EXCLUDE = "Columns to leave out, with all that quotes them."
ROWS = "With --no-rows, a short printable page on the final groups."


def view(
    study: StudyPath,
    round: Annotated[int | None, option("N", "By default, the one with the final groups.")] = None,
    port: Annotated[int, option("N", "The port on 127.0.0.1; 0 takes a free one.")] = 0,
    browser: Annotated[bool | None, option(None, BROWSER)] = None,
) -> None:
    """Explore a study in the browser."""
    opened, opens = ss.open_study(study), terminal.interactive() if browser is None else browser
    shown = opened if round is None else opened.round(round)
    server = shown.view(port=port, open_browser=opens, wait=False)
    # Printed plainly, so that no terminal's width breaks the address.
    print(f"The explorer is at {server.url}")
    print(
        f"From another machine, first run: ssh -L {server.port}:127.0.0.1:{server.port} HOST\n"
        "Press Ctrl-C to stop.",
        flush=True,
    )
    server.wait()


@running
def report(
    study: StudyPath,
    out: Annotated[Path | None, output("FILE", "By default, the study's name + .html.")] = None,
    round: Rounds = None,
    include: Annotated[list[str] | None, option("A,B", INCLUDE)] = None,
    exclude: Annotated[list[str] | None, option("A,B", EXCLUDE)] = None,
    rows: Annotated[bool, option(None, ROWS)] = True,
) -> None:
    """Write the explorer as one HTML file that needs no server and no network."""
    from sweepscope.explorer.report import write_report
    from sweepscope.study.folder import StoredStudy

    stem = study.resolve().name.removesuffix(".study")
    target = out or f"{stem}{'-summary' * (not rows)}.html"
    columns = {"include": include or (), "exclude": exclude or ()}
    if rows:
        terminal.say(write_report(StoredStudy.open(study), target, rounds=round or None, **columns))
    elif round and len(round) > 1:
        raise ss.InputError("A page with no rows describes one sweep, so give --round once.")
    else:
        terminal.say(grouped(study, round[0] if round else None)._report(target, rows, **columns))
