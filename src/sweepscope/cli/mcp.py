"""`sweepscope mcp`."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli.options import Jobs, option
from sweepscope.errors import InputError

FOLDER = "The only folder that the assistant may read and write."
SEND_ROWS = "Let replies hold ids, example rows, small groups and maps of single rows."


def mcp(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=FOLDER)],
    send_rows: Annotated[bool, option(None, SEND_ROWS, "Options", "--send-rows")] = False,
    n_jobs: Jobs = None,
) -> None:
    """Let an assistant supervise studies in one folder, by the Model Context Protocol on stdio."""
    if find_spec("mcp") is None:
        raise InputError("Assistants need mcp. Install the `mcp` extra, or: pip install mcp")
    # An encoder that is not yet on this machine would be downloaded to outside the folder.
    os.environ["HF_HUB_OFFLINE"] = "1"
    from sweepscope.mcp.server import build_server

    build_server(folder, rows=send_rows, n_jobs=n_jobs).run("stdio")
