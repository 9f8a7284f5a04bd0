"""`sweepscope view` and `sweepscope report`."""

from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.options import StudyPath


def view(
    study: StudyPath,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="By default, the one with the final groups.")
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", help="The port on 127.0.0.1; 0 takes a free one.")
    ] = 0,
    browser: Annotated[
        bool | None, typer.Option(help="Open a browser. By default, only at a terminal.")
    ] = None,
) -> None:
    """Explore a study in the browser."""
    from sweepscope.explorer.server import serve
    from sweepscope.study.folder import StoredStudy

    opens = terminal.interactive() if browser is None else browser
    server = serve(StoredStudy.open(study), round, port=port, open_browser=opens)
    # Printed plainly, so that no terminal's width breaks the address.
    print(f"The explorer is at {server.url}")
    print(
        f"From another machine, first run: ssh -L {server.port}:127.0.0.1:{server.port} HOST\n"
        "Press Ctrl-C to stop.",
        flush=True,
    )
    server.wait()


def report(
    study: StudyPath,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="By default, the study's name + .html."),
    ] = None,
    round: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Only this round. It can be repeated.")
    ] = None,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Columns to add to the ids, features and roles."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Columns to leave out, with all that quotes them."),
    ] = None,
) -> None:
    """Write the explorer as one HTML file that needs no server and no network."""
    from sweepscope.api.running import working
    from sweepscope.explorer.report import write_report
    from sweepscope.study.folder import StoredStudy

    stored = StoredStudy.open(study)
    target = out or f"{study.resolve().name.removesuffix('.study')}.html"
    with working():
        said = write_report(
            stored, target, rounds=round or None, include=include or (), exclude=exclude or ()
        )
    terminal.say(said)
