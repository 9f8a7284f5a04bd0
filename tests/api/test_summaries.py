import json

import pytest

import sweepscope as ss
from sweepscope import execution
from tests.support.samples import four_groups


@pytest.fixture(scope="module")
def data():
    table = four_groups()
    return ss.load(table.assign(id="secret-" + table["id"].astype(str)), id="id", columns="a,b,c")


def test_a_summary_survives_json_and_holds_no_rows(data, cli):
    sweep = ss.sweep(data, "kmeans", k=[3, 4], out="s")
    ss.tune(data, "pca", max_trials=1, out=sweep)
    summary = ss.open_study("s").summary()
    text = summary.model_dump_json()
    assert type(summary).model_validate_json(text).model_dump_json() == text
    assert json.loads(cli("show s --json")[1]) == json.loads(text)
    assert [each.kind for each in summary.rounds] == ["sweep", "tuning"] and "secret" not in text


def test_a_round_joins_a_study_in_memory_but_only_with_its_rows(data):
    first = ss.sweep(data, "kmeans", k=[3])
    assert ss.sweep(data.subset(range(100)), "kmeans", k=[2], out=first).number == 2
    with pytest.raises(ss.InputError, match="other rows"):
        ss.sweep(four_groups(), "kmeans", k=[2], out=first)


def test_a_listener_hears_the_progress_and_can_cancel(data):
    def stop_halfway(progress):
        if progress.title.startswith("Fitting") and progress.done == 2:
            raise execution.Cancelled

    first = ss.sweep(data, "kmeans", k=[3])
    with execution.listening(stop_halfway), pytest.raises(execution.Cancelled):
        ss.sweep(data, "kmeans", k=range(2, 9), out=first)
    assert ss.sweep(data, "kmeans", k=range(2, 9), out=first).resumed


def test_explore_shows_the_verdict_before_the_map_and_can_skip_it(cli, monkeypatch):
    four_groups().to_csv("rows.csv", index=False)
    assert cli("explore rows.csv --no-map")[0] == 0
    assert all(isinstance(each, ss.Sweep) for each in ss.open_study("rows.study").rounds)

    def interrupted(*_):
        raise ss.InputError("Stopped at the map.")

    monkeypatch.setattr("sweepscope.api.explore.first_map", interrupted)
    _, printed, errors = cli("explore rows.csv -o other")
    assert "k = 4" in printed and "Stopped at the map." in errors
