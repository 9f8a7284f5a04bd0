"""Marker strings are planted all over the data, and only those that may pass leave the study."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import sweepscope as ss
from tests.study.released.make import HERE, WORDS
from tests.support.model_server import ModelServer
from tests.support.planted import blobs
from tests.support.reports import contents
from tests.support.tuning import steady_account, steady_model

ROWS = 90
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MARKERS = {
    "person": "qqid",
    "email": "qqmail",
    "kind": "qqkind",
    "body": "qqword",
    "plan": "qqplan",
    "ward": "qqward",
    "income": "income",
    "height": "height",
}
"""What gives each column away: a part of its values, or the name of a column of numbers."""
NEVER = {"qqgone", "qqspare", "qqfoot"}
"""In a row that is left out, an entry of a joined table that matches no row, and a footnote."""


def markers_in(content):
    text = content.decode("latin-1") if isinstance(content, bytes) else content
    return {each for each in (*MARKERS.values(), *NEVER) if each in text}


def model_at(server):
    return {"model": "local", "base_url": server.url}


@pytest.fixture(scope="module")
def people():
    rng = np.random.default_rng(0)
    values, group = blobs(rng, [ROWS // 3] * 3, width=4, gap=9)
    table = pd.DataFrame(values.round(3), columns=["height", "weight", "lon", "lat"]).assign(
        person=[f"qqid{row}" for row in range(ROWS)],
        email=[f"qqmail{row}@example.org" for row in range(ROWS)],
        kind=[f"qqkind{each}" for each in group],
        plan=[f"qqplan{each % 2}" for each in group],
        income=(100 * values[:, 2] + rng.normal(size=ROWS)).round(2),
        body=[f"qqword{'abc'[each]} qqword{'defgh'[rng.integers(5)]} <<qqword>>" for each in group],
    )
    # A repeated row and an empty text, whose ids a finding and a note will list.
    repeated = ["height", "weight", "plan", "body"]
    table.loc[1, repeated] = table.loc[0, repeated]
    table.loc[2, "body"] = ""
    table.loc[ROWS] = {name: f"qqgone {name}" for name in ("person", "email", "kind", "body")}
    return table


@pytest.fixture(scope="module", params=["column", "index"])
def study(request, people, tmp_path_factory):
    """Sweeps of features and of texts and a tuning, with ids in a column or in a named index."""
    folder = tmp_path_factory.mktemp("gate")
    if request.param == "column":
        path, ids = folder / "people.csv", {"id": "person"}
        path.write_text(people.to_csv(index=False) + "\nSource: qqfoot\n")
    else:
        path, ids = folder / "people.parquet", {}
        people.set_index("person").to_parquet(path)
    wards = pd.DataFrame({"person": [*people["person"][3:], "qqspare"], "ward": "qqward"})
    roles = {"columns": ["height", "weight", "plan"], "label": "kind", "text": "body"}
    data, out = ss.load(path, join=wards, **roles, **ids), folder / "people.study"
    with ModelServer(always=steady_account) as server:
        sweep = ss.sweep(data, "kmeans", k=[2, 3, 4], out=out)
        sweep.verdict(**model_at(server), exemplars=True)
    assert markers_in(server.requests[0].raw) == {"height", "qqplan", "qqword"}
    ss.sweep(data, "nmf", k=[2, 3], out=out)
    tuning = ss.tune(data, "pacmap", max_trials=1, out=out)
    assert markers_in(str(tuning.notes)) >= {"qqid", "qqgone", "qqspare"}
    return ss.open_study(out)


columns = st.sets(st.sampled_from(sorted(MARKERS)), max_size=4)


@settings(max_examples=4)
@given(include=columns, exclude=columns)
@example(include=set(), exclude=set())
@example(include=set(MARKERS), exclude={"person"})
def test_a_report_holds_just_the_columns_that_pass(study, include, exclude):
    path = study.report(study.path.with_suffix(".html"), include=include, exclude=exclude)
    passing = ({"person", "height", "plan", "kind", "body"} | include) - exclude
    assert markers_in(contents(path)) == {MARKERS[name] for name in passing}


def test_a_star_leaves_out_everything(study, capsys):
    assert not markers_in(contents(study.report(study.path.with_suffix(".html"), exclude="*")))
    assert "It holds no column." in capsys.readouterr().err


def test_a_sweep_of_places_tells_of_no_other_column(people, tmp_path):
    data = ss.load(people, id="person", lon="lon", lat="lat")
    sweep = ss.sweep(data, "kmeans", k=[3, 4, 5])
    assert "income" in set(sweep[3].markers()["name"]) and "income" in repr(sweep.verdict())
    with ModelServer(always=steady_account) as server:
        sweep.verdict(**model_at(server))
    (request,) = server.requests
    assert not markers_in(request.raw) and "high lon" in request.prompt
    held = contents(sweep.report(tmp_path / "places.html"))
    assert markers_in(held) == {"qqid"} and b"Kind 2" in held


@pytest.mark.parametrize(("color_by", "sent"), [("person", set()), ("kind", {"qqkind"})])
def test_a_model_is_told_no_label_of_a_single_row(people, monkeypatch, tmp_path, color_by, sent):
    from matplotlib.text import Text

    drawn, set_text = [], Text.set_text
    monkeypatch.setattr(Text, "set_text", lambda self, s: (drawn.append(s), set_text(self, s)))
    data = ss.load(people, id="person", columns=["height", "weight"])
    with ModelServer(always=steady_model) as server:
        tuning = ss.tune(data, "pacmap", color_by=color_by, max_trials=2, **model_at(server))
    assert all(request.image for request in server.requests)
    assert markers_in(str([request.prompt for request in server.requests])) == sent
    assert markers_in(str(drawn)) == sent
    path = tuning.report(tmp_path / "map.html", exclude=color_by)
    assert MARKERS[color_by] not in markers_in(contents(path))


def test_leaving_out_numbered_ids_keeps_what_is_said_of_numbered_labels(people, tmp_path):
    table = people[:ROWS].assign(person=range(1, ROWS + 1), kind=np.arange(ROWS) // 23 + 1)
    data = ss.load(table, id="person", label="kind", columns=["height", "weight"])
    tuning = ss.tune(data, "pacmap", max_trials=1)
    held = contents(tuning.report(tmp_path / "map.html", exclude="person"))
    assert tuning.final.diagnosis.score_rationale.encode() in held


def test_what_an_earlier_release_stored_goes_through_the_gate_too(tmp_path):
    shutil.unpack_archive(HERE / "v1.zip", tmp_path / "old.study")
    study = ss.open_study(tmp_path / "old.study")
    table = study.data.table
    secrets = {*" ".join(WORDS).split(), *table["id"], *table["truth"]}
    found = re.compile(rb'[" ](%s)[" ,.]' % "|".join(secrets).encode())
    whole = contents(study.report(tmp_path / "whole.html"))
    assert {each.decode() for each in found.findall(whole)} == secrets
    part = study.report(tmp_path / "part.html", exclude=["id", "words", "truth"])
    assert not found.findall(contents(part))


def test_nothing_printed_holds_a_control_character(people, tmp_path, cli):
    odd = "\x1b[2J\x9b\x7f"
    table = people[:ROWS].assign(kind=people["kind"] + odd, person=people["person"] + odd)
    table = table.assign(fixed=1.0, other=table["plan"]).add_suffix(odd)
    features = [f"{name}{odd}" for name in ("height", "weight", "fixed")]
    data = ss.load(table, id=f"person{odd}", batch=f"kind{odd}", columns=features)
    sweep = ss.sweep(data, "kmeans", k=[2, 3, 4], out=tmp_path / "odd.study")
    imported = ss.sweep(data, "labels", label_columns=[f"plan{odd}", f"kind{odd}"], out=sweep.path)
    with pytest.raises(ss.InputError) as refusal:
        ss.load(table, id="persona")
    verdict = imported.verdict()
    shown = [data, sweep.verdict(), sweep[3].cross_table(), *sweep.findings, refusal.value]
    shown += [imported, *imported, verdict, *verdict.evidence, ss.open_study(sweep.path)]
    shown += [cli(line)[1] for line in ("show odd.study", "show odd.study --json")]
    shown += cli("report odd.study")[1:]
    assert [each for each in shown if CONTROL.search(str(each))] == []
