"""Whole commands, as typed: starting Python, importing and reading are all timed."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.case import SHARED_DATA, Case, run_command

REGIONS = (
    f"sweep {SHARED_DATA}/regions/nuts3_age_structure_2019.csv kmeans --k 3:50 --id nuts_id "
    "--columns pct_female,pct_0_14,pct_15_24,pct_25_44,pct_45_64 -o s.study"
)
PAPERS = (
    f"sweep {SHARED_DATA}/text/ieee_vis_papers.csv.gz nmf --text title,abstract --time year "
    "--k 5:25 --remove etx -o s.study"
)
LONDON = (
    f"sweep {SHARED_DATA}/spacetime/london_crimes.parquet dbscan --lon longitude --lat latitude "
    "--time month --eps 25:500:25 --min-samples 150 -o s.study"
)
PBMC = f"{SHARED_DATA}/singlecell/pbmc3k_counts.h5ad"
CELLS = f"tune {PBMC} tsne --label cell_type -o s.study"
ON_A_STUDY = {
    "show": "show s.study",
    "report": "report s.study -o s.html",
    "export": "export s.study -o s.csv",
}
ON_A_TABLE = {
    "check": "check table.csv --id key",
    "sweep": "sweep table.csv kmeans --k 2:21 --id key -o s.study",
    "explore": "explore table.csv -o s.study",
}


def folder_after(*lines):
    folder = tempfile.TemporaryDirectory()
    for line in lines:
        run(line, folder)
    return folder


def run(line, folder):
    run_command(*line.split(), cwd=Path(folder.name))


def first_run(folder):
    os.environ["NUMBA_CACHE_DIR"] = str(Path(folder.name) / "kernels")
    run(REGIONS, folder)


def write_table(rows):
    """In another process, so that its memory is not counted as the command's."""
    folder = tempfile.TemporaryDirectory()
    code = f"from benchmarks.inputs import *; shutil.move(csv_file({rows}), {folder.name!r})"
    subprocess.run([sys.executable, "-c", code], check=True)
    return folder


def import_package(_):
    subprocess.run([sys.executable, "-c", "import sweepscope"], check=True)


def command(name, work, line, before=(), **more):
    make = partial(folder_after, *before)
    return Case(f"shell-{name}", work, make, partial(run, line), warm_up=make, **more)


CASES = [
    Case("shell-import", "`import sweepscope`", list, import_package, warm_up=list, target="0.3 s"),
    command("help", "`sweepscope --help`", "--help", target="0.5 s"),
    command("regions", "NUTS-3, K 3..50, with verdict and saving", REGIONS, target="5 s"),
    Case(
        "shell-first-run", "The same, compiling all kernels", folder_after, first_run, target="30 s"
    ),
    command("papers", "IEEE VIS, K 5..25, with verdict and saving", PAPERS),
    command("cells", "pbmc3k from counts, t-SNE tuned and saved", CELLS),
    command("london", "London, 20 eps, with verdict and saving", LONDON, large=True),
    command("score", "`score` on the UMAP of pbmc3k, from counts", f"score {PBMC}"),
    *(
        command(f"{name}{suffix}", f"`{name}` on {study}", line, [before], large=bool(suffix))
        for suffix, study, before in [
            ("", "the NUTS-3 study", REGIONS),
            ("-london", "the London study", LONDON),
        ]
        for name, line in ON_A_STUDY.items()
    ),
    *(
        Case(
            name=f"shell-{name}{suffix}",
            work=f"`{name}` on a CSV file, {rows:,} x 20",
            make=partial(write_table, rows),
            warm_up=partial(write_table, 2_000),
            ours=partial(run, line),
            large=bool(suffix),
        )
        for suffix, rows in [("", 2_000), ("-large", 200_000)]
        for name, line in ON_A_TABLE.items()
    ),
]
