"""The official client drives the real command."""

import os
import socket
import sys
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from mcp import StdioServerParameters

import sweepscope as ss
from tests.support.assistant import Refused, assistant_of
from tests.support.reports import contents

CENTRES = {"ash": (0, 0, 0), "elm": (30, 0, 40), "oak": (0, 30, 60), "yew": (0, 30, 85)}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Stands where an encoder would be downloaded from, with none in the cache."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{listening.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "encoders"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield listening


def test_a_whole_study_and_a_path_outside(tmp_path, cli, hub):
    folder, kinds = tmp_path / "shared", np.repeat(list(CENTRES), 30)
    folder.mkdir()
    values = np.random.default_rng(0).normal([CENTRES[each] for each in kinds])
    table = pd.DataFrame(values, columns=["height", "girth", "age"]).assign(label=kinds)
    for path in (folder / "trees.csv", tmp_path / "private.csv"):
        table.to_csv(path, index=False)
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "sweepscope", "mcp", str(folder)], env=dict(os.environ)
    )
    with assistant_of(command) as ask:

        def on(tool, **given):
            return ask(tool, study="trees.study", **given)

        def kinds_in(final):
            found = (on("describe", groups=[each["group"]]) for each in final["groups"])
            return {" ".join(sorted(e["categories"]["label"])): e["groups"][0] for e in found}

        assert list(ask("list_files")["entries"]) == ["trees.csv"]
        with pytest.raises(Refused, match="outside the folder"):
            ask("check", file="../private.csv")
        assert ask("check", file="trees.csv")["rows"] == 120
        with pytest.raises(Refused, match="not on this machine"):
            on("explore", file="trees.csv", options={"text": "label", "encoder": "auto"})
        with pytest.raises(BlockingIOError):
            hub.accept()
        assert "k" in ask("list_methods")["sweep"]["kmeans"]
        swept = on("sweep", file="trees.csv", method="kmeans", params={"k": "2:5", "refits": 3})
        assert ask.progress[-1] and ask.progress[-1] == sorted(set(ask.progress[-1]))
        assert [each["setting"] for each in swept["iterations"]] == [2, 3, 4, 5]
        assert swept["verdict"]["separated"] and on("verdict")["verdict"] == swept["verdict"]
        leaves = [each for each in on("tree")["nodes"] if each["size"] == 30]
        assert len(leaves) == 4

        on("reject", setting=5, reason="It halves a kind.")
        groups = kinds_in(on("choose", setting=3, reason="Coarse first."))
        assert groups.keys() == {"ash", "elm", "oak yew"}
        split = on("split", group=groups["oak yew"], params={"k": [2, 3], "refits": 3})
        groups = kinds_in(split["final"])
        assert groups.keys() == CENTRES.keys()
        yew, oak = on("compare", groups=[groups["yew"]], versus=[groups["oak"]])
        ages = table.groupby("label")["age"].mean()
        assert yew["markers"][0]["name"] == "age"
        assert yew["markers"][0]["mean_in"] == pytest.approx(ages["yew"], rel=1e-3)
        assert oak["markers"][0]["mean_in"] == pytest.approx(ages["oak"], rel=1e-3)
        on("name", names={number: kind for kind, number in groups.items()})
        merged = on("merge", groups=[groups["ash"], groups["elm"]], reason="A slip.")
        assert len(merged["groups"]) == 3 and len(on("undo")["final"]["groups"]) == 4

        tuned = on("tune", method="pacmap", max_trials=1)
        assert on("trials")["trials"] == tuned["trials"] and tuned["trials"][0]["diagnosis"]
        on("choose", setting="trial=0", reason="Good enough.")
        for kind in ("map", "markers", "metrics", "flows", "trial", "trajectory"):
            assert imread(BytesIO(on("figure", kind=kind))).std() > 0.02
        on("note", text="Four kinds.")
        on("report", file="brief.html")
        on("report", file="whole.html", rows=True)
        with pytest.raises(Refused, match="exists"):
            on("report", file="brief.html")

        study = ss.open_study(folder / "trees.study")
        assert {each.by for each in study.journal} == {"assistant"}
        assert [study.final.names[each] for each in study.final.labels] == list(kinds)
        study.rename({"ash": "Ash"})
        with pytest.raises(Refused, match="the analyst's"):
            on("undo")
        assert [each["by"] for each in on("show")["journal"]][-2:] == ["assistant", ""]

    shown = " ".join(cli("show shared/trees.study --details")[1].split())
    assert "(chosen by an assistant)" in shown and "note (by an assistant): Four kinds." in shown
    brief = (folder / "brief.html").read_text()
    assert "An assistant chose k = 3" in brief and "An assistant named 4" in brief
    assert b'"by":"assistant"' in contents(folder / "whole.html").replace(b" ", b"")
