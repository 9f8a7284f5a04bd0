import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.embedding.quality import measure
from sweepscope.embedding.reference import Reference
from sweepscope.rounds.map_check import label_inks
from sweepscope.tuning.groups_on_map import check_map
from tests.support import planted


@pytest.fixture(scope="module")
def table():
    rows, truth = planted.blobs(np.random.default_rng(0), [50] * 4, 5, 12)
    named = pd.DataFrame(rows, columns=list("abcde"))
    return named.assign(sample_id=[f"s{n}" for n in range(200)], label=truth)


def test_explore_finds_the_groups_and_colours_an_unbiased_map(table):
    found = ss.explore(table, max_trials=2)
    labels = found.sweep[found.verdict().setting].labels
    assert adjusted_rand_score(table["label"], labels) > 0.95
    history = found.tuning._round.history
    assert adjusted_rand_score(history.labels.codes, labels) == 1
    assert not history.objective.weights.get("silhouette")
    assert "sample_id" in repr(found) and "4 stable groups" in found.map_check().summary


def test_documents_get_topics_and_a_map_that_survive_reopening(tmp_path):
    texts, _ = planted.planted_texts(np.random.default_rng(0), 3, 150)
    found = ss.explore(pd.DataFrame({"abstract": [*texts, ""]}), out=tmp_path / "s", max_trials=1)
    assert (found.sweep.method, found.verdict().setting) == ("nmf", 3)
    assert ss.open_study(tmp_path / "s").rounds[1].best.embedding.shape == (151, 2)


def test_places_are_swept_by_density_and_need_no_map():
    rows, _ = planted.blobs(np.random.default_rng(0), [60] * 3, gap=12)
    found = ss.explore(pd.DataFrame(rows / 100 + (2, 48), columns=["longitude", "latitude"]))
    assert (found.sweep.method, found.tuning, len(found.verdict().groups)) == ("hdbscan", None, 3)


def test_the_command_prints_its_assumptions_and_saves(table, cli):
    table.to_csv("rows.csv", index=False)
    for line in "explore rows.csv --max-trials 1", "show rows.study":
        code, printed, _ = cli(line)
        assert code == 0 and printed.startswith("4 groups") and "4 stable groups" in printed
        assert ("identified by sample_id" in printed) == line.startswith("explore")


def test_a_map_is_held_to_the_stable_groups():
    rows, labels = planted.blobs(np.random.default_rng(0), [100] * 5, gap=20)
    labels[400:] = -1
    reference = Reference.of(ss.load(rows).prepared)

    def findings(coordinates):
        found = check_map(reference, coordinates, measure(reference, coordinates), labels, "group")
        return {(each.kind, frozenset(each.groups)): each.rows for each in found}

    faithful = findings(rows)
    assert list(faithful) == [("island", frozenset())]
    assert faithful["island", frozenset()].min() >= 400
    joined = np.where(labels == 1, 0, labels)
    found = check_map(reference, rows, measure(reference, rows), joined, "group")
    assert next(each.kind for each in found if each.groups == (0,)) == "divided"
    spoilt = rows.copy()
    spoilt[:40] += 500
    spoilt[100:200] += rows[200:300].mean(axis=0) - rows[100:200].mean(axis=0)
    assert findings(spoilt).keys() - faithful.keys() == {
        ("torn", frozenset([0])),
        ("island", frozenset([0])),
        ("overlaid", frozenset([1, 2])),
    }


def test_several_methods_are_tried_and_the_most_trusted_leads(table, tmp_path):
    found = ss.explore(table, map=False, refits=2)
    verdict = found.verdict()
    assert {each.method for each in found.rounds} == {"gmm", "kmeans", "leiden", "ward"}
    assert f"{verdict.comparison.index[0]} is trusted over" in repr(found)
    assert "All 4 methods find every group." in verdict.reasons
    assert found.final.summary().round == found.sweep.number
    columns = pd.read_csv(found.export(tmp_path / "all.csv")).filter(regex=r"_r\d$").columns
    assert {name[-1] for name in columns} == {str(found.sweep.number)}


def test_run_again_after_a_kill_it_adds_no_second_sweep(table, tmp_path):
    first = ss.explore(table, map=False, out=tmp_path / "s", refits=2)
    again = ss.explore(table, out=tmp_path / "s", max_trials=1, refits=2)
    assert again.sweep.number == first.sweep.number and len(again.rounds) == 5


def test_the_map_is_held_to_the_winner_and_wears_its_colours(table):
    found = ss.explore(table, max_trials=1, refits=2)
    assert found.sweep.number < 4 and found.tuning.map_check().sweep == found.sweep.number
    labels = found.tuning._round.history.labels
    worn = found.sweep.colours().loc[found.verdict().setting, "distinct"].to_numpy()
    inks = np.array(label_inks(found.tuning._round, labels.codes, len(labels.names)))
    assert inks[labels.codes].tolist() == worn[found.final.labels].tolist()
