"""What is done with a finished sweep: evidence, saving, opening, report and export."""

import tempfile
from functools import partial
from pathlib import Path

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.inputs import blobs


def swept(rows, top_k, saved):
    folder = tempfile.TemporaryDirectory()
    out = Path(folder.name) / "s.study" if saved else None
    return ss.sweep(blobs(rows, 20, seed=1), "kmeans", k=range(3, top_k + 1), out=out), folder


STEPS = {
    "archetypes": ("Archetypes at all thresholds, and colours", lambda sweep, _: sweep.colours()),
    "layouts": ("1D and 2D layouts", lambda sweep, _: (sweep.layout(dimensions=1), sweep.layout())),
    "save": ("Saving", lambda sweep, folder: sweep.save(folder / "s.study")),
    "open": ("Opening", lambda sweep, _: ss.open_study(sweep.path).rounds[0].metrics),
    "report": ("A report", lambda sweep, folder: sweep.report(folder / "s.html")),
    "export": ("Export to Parquet", lambda sweep, folder: sweep.export(folder / "s.parquet")),
}


def take(step, given):
    sweep, folder = given
    step(sweep, Path(folder.name))


CASES = [
    Case(
        name=f"result-{name}{'-large' * large}",
        work=f"{work}: K 3..{top_k}, {rows:,} x 20",
        make=partial(swept, rows, top_k, name == "open"),
        warm_up=partial(swept, 300, 8, name == "open"),
        ours=partial(take, step),
        large=large,
    )
    for name, (work, step) in STEPS.items()
    for rows, top_k, large in [(2_000, 50, False), (200_000, 22, True)]
]
