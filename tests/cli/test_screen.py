"""A result fits one screen, with the conclusion first."""

import sys

import numpy as np
import pandas as pd

from tests.support import planted


def test_many_groups_with_long_names_fit_35_lines(cli, monkeypatch):
    rows, _ = planted.blobs(np.random.default_rng(0), [12] * 40, 6, 30)
    names = [f"a rather long name\nfor measurement {at}" for at in range(6)]
    pd.DataFrame(np.vstack([rows, rows[:30]]), columns=names).to_csv("rows.csv", index=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "70")
    monkeypatch.setenv("TERM", "xterm")
    lines = {
        "explore rows.csv --method kmeans --no-map --no-browser -o s": "groups: K-means",
        "tune rows.csv pca -o s": "The baseline stands",
        "sweep rows.csv kmeans --k 39:41 -o s": "groups: K-means",
        "choose s k=40": "40 groups",
        "show s": "40 groups",
    }
    for line, conclusion in lines.items():
        code, printed, _ = cli(line)
        assert code == 0 and conclusion in printed.splitlines()[0]
        assert len(printed.splitlines()) <= 35, line
    brief, whole = cli("show s")[1], cli("show s --details")[1]
    assert "more with --details" in brief and "more with --details" not in whole
    assert "Archetypes" in whole and "stock library" in whole
