"""Marker strings are planted in the rows, and none is in a reply without leave."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

import sweepscope as ss
from sweepscope.api.sharing.pictures import pooled
from sweepscope.mcp.server import build_server
from tests.support.assistant import Refused, assistant_of
from tests.test_gate import NEVER, ROWS, markers_in, people  # noqa: F401

EXTREME = 7654
RARE = {"qqrarekind", "qqrareplan", "qqrareword", "qqsaid", str(EXTREME)}
"""Of two rows that make a group of their own, and in what the analyst wrote."""
ROLES = {"id": "person", "columns": ["height", "weight", "plan"], "label": "kind", "text": "body"}


def secrets_in(heard):
    text = " ".join(heard)
    private = {"qqid", "qqmail", "qqward", *NEVER}
    return markers_in(text) & private | {each for each in RARE if each in text}


@pytest.fixture(scope="module")
def folder(people, tmp_path_factory):  # noqa: F811
    """With a study that the analyst began, whose stored notes quote rows."""
    folder, table = tmp_path_factory.mktemp("rows"), people.copy()
    rare = [EXTREME, "qqrarekind", "qqrareplan", "qqrareword qqrareword qqworda"]
    table.loc[[5, 6], ["height", "kind", "plan", "body"]] = rare
    (folder / "people.csv").write_text(table.to_csv(index=False) + "\nSource: qqfoot\n")
    wards = pd.DataFrame({"person": [*table["person"][3:], "qqspare"], "ward": "qqward"})
    wards.to_csv(folder / "wards.csv", index=False)
    data, out = ss.load(folder / "people.csv", join=wards, **ROLES), folder / "s.study"
    ss.sweep(data, "kmeans", k=[3, 4], refits=2, out=out).choose(4, "qqsaid")
    ss.sweep(data, "nmf", k=[3, 4], min_df=1, stop_words=["qqsaid"], refits=2, out=out)
    ss.sweep(data, "labels", label_columns=["kind", "plan"], out=out)
    ss.tune(data, "pacmap", max_trials=1, out=out).note("qqsaid")
    return folder


@pytest.mark.parametrize("rows", [False, True])
def test_rows_are_sent_only_with_leave(folder, monkeypatch, rows):
    drawn, dots, set_text, scatter = [], [], Text.set_text, Axes.scatter
    monkeypatch.setattr(Text, "set_text", lambda at, s: (drawn.append(str(s)), set_text(at, s)))
    monkeypatch.setattr(
        Axes,
        "scatter",
        lambda at, x, *a, **k: (dots.append(np.size(x)), scatter(at, x, *a, **k))[1],
    )
    monkeypatch.setattr(Figure, "savefig", lambda *_, **__: None)
    with assistant_of(build_server(folder, rows=rows)) as ask:

        def on(tool, **given):
            return ask(tool, study="s.study", **given)

        ask("check", file="people.csv", options=ROLES | {"join": "wards.csv"})
        on("show"), on("trials"), on("figure", kind="trial")
        for round, setting in ((1, 4), (2, 4), (3, "kind")):
            on("verdict", round=round), on("tree", round=round)
            final = on("choose", setting=setting, round=round, reason="")
            for group in final["groups"]:
                with suppress(Refused):
                    on("describe", groups=[group["group"]], top=200)
            for kind in ("map", "markers", "flows") if not rows or round == 1 else ():
                on("figure", kind=kind)
            with pytest.raises(Refused, match="There is no gene"):
                on("figure", kind="markers", names=["qqrare_"])
        assert min(each["size"] for each in final["groups"]) == 2
    assert {"height", "qqplan", "qqword", "qqkind"} <= markers_in(" ".join(ask.heard))
    if rows:
        assert secrets_in(ask.heard) >= RARE | {"qqid", "qqgone", "qqspare"} and max(dots) == ROWS
    else:
        assert not secrets_in(ask.heard + drawn)
        assert ROWS not in dots


SECRET = "qqsecret"
MISTAKES = {
    "repeated ids": ({"v": [SECRET] * 60}, {"id": "v"}, SECRET),
    "many categories": ({"v": [f"{SECRET}{n}" for n in range(600)]}, {"columns": "v"}, SECRET),
    "no dates": ({"v": [SECRET] * 60}, {"time": "v"}, SECRET),
    "wrong date": ({"v": ["27/01/1961"] * 60}, {"time": "v", "dayfirst": False}, "1961"),
    "no latitude": ({"v": [4321] * 60}, {"lon": "a", "lat": "v"}, "4321"),
    "huge value": ({"v": [4.321e200, *range(59)]}, {"columns": ["a", "v"]}, "4.321"),
    "no match": ({"v": [f"{SECRET}{n}" for n in range(60)]}, {"id": "v", "join": "b.csv"}, SECRET),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_an_error_quotes_a_row_only_with_leave(tmp_path, mistake):
    columns, options, secret = MISTAKES[mistake]
    table = pd.DataFrame(columns)
    table.assign(a=np.linspace(0, 1, len(table))).to_csv(tmp_path / "a.csv", index=False)
    (tmp_path / "b.csv").write_text("key,more\nnone,1\nother,2\n")
    for rows in (False, True):
        with assistant_of(build_server(tmp_path, rows=rows)) as ask, pytest.raises(Refused) as no:
            ask("check", file="a.csv", options=options)
        assert (secret in str(no.value)) == rows and ("[withheld]" in str(no.value)) != rows


def test_no_row_is_sent_as_a_header_and_no_document_by_its_name(folder):
    (folder / "letters").mkdir()
    for at in range(5):
        (folder / f"letters/qqid{at}.txt").write_text("Dear all")
    with assistant_of(build_server(folder)) as ask:
        assert ask("list_files", folder="letters") == {"entries": {}, "unlisted": 5}
        for given in (
            {"file": "people.csv", "options": {"header": 7}},
            {"file": "letters/id1.txt"},
        ):
            with pytest.raises(Refused):
                ask("check", **given)
    assert not secrets_in(ask.heard)


def test_each_dot_stands_for_five_to_nine_rows_of_one_group():
    # Each row is its own power of two, so a sum tells which rows are in it.
    places, codes = 2.0 ** np.arange(40)[:, None] * [1, 1], np.arange(40) % 2
    codes[:3] = 2
    means, of = pooled(places, codes, 5)
    seen = []
    for mean, code in zip(means[:, 0], of, strict=True):
        (rows,) = (
            rows
            for count in range(5, 10)
            if len(rows := np.flatnonzero(round(mean * count) >> np.arange(40) & 1)) == count
            and places[rows, 0].mean() == mean
        )
        assert {*codes[rows]} == {code}
        seen += rows.tolist()
    assert 25 <= len(seen) == len({*seen}) and min(seen) == 3
