"""Writes the explorer as one HTML file that holds every answer its views need."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Sequence

from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed, plain
from sweepscope.execution import run_tasks
from sweepscope.explorer import bundle
from sweepscope.explorer.answers.study import study_name
from sweepscope.explorer.embedded import embedded
from sweepscope.explorer.requests import Args, answer
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import pack
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.study.outputs import page_at, replacing

COMPRESSION = 3
COLUMNS_LISTED = 40


def write_report(
    study: StoredStudy,
    path: PathLike,
    *,
    rounds: Sequence[int] | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> str:
    """Write the report of some or all rounds, and say what it holds."""
    target = page_at(path)
    site = Site(study, live=False, rounds=rounds, include=include, exclude=exclude)
    if not site.rounds():
        raise InputError("There is no round to report. Run a sweep or a tuning first.")
    requests = list(embedded(site))
    index: list[tuple[str, Args, str]] = []
    blocks: dict[str, bytes] = {}
    with (
        replacing(target, study.inputs) as partial,
        partial.open("w", encoding="utf-8", newline="") as file,
    ):
        file.write(bundle.page(study_name(study), "report"))
        done = run_tasks(_compressed, site, requests, title="Writing the report", here=True)
        for at, block in sorted(done):
            # Rounds over the same rows have the same columns, which are stored once.
            key = hashlib.sha256(block).hexdigest()[:20]
            blocks[key] = block
            index.append((*requests[at], key))
        file.writelines(_block(key, b64encode(block).decode()) for key, block in blocks.items())
        file.write(_block("index", json.dumps(index).replace("<", "\\u003c")))
    return plain(f"Wrote {target} ({target.stat().st_size / 1e6:,.1f} MB). {_contents(site)}")


def _contents(site: Site) -> str:
    held, left_out = site.columns()
    said = (
        f"It holds every row of: {listed(held, COLUMNS_LISTED)}." if held else "It holds no column."
    )
    if left_out:
        said += f" Left out: {listed(left_out, COLUMNS_LISTED)}."
    return f"{said} To change that, give {option('include')} or {option('exclude')}."


def _compressed(site: Site, request: tuple[str, Args]) -> bytes:
    return zlib.compress(pack(answer(site, *request)), COMPRESSION)


def _block(key: str, text: str) -> str:
    return f'<script type="text/plain" id="{key}">{text}</script>\n'
