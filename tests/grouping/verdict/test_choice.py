"""The recommended setting, against planted groups."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support import planted

SETS = planted.BLOB_SETS | planted.SHAPE_SETS


def made(name):
    return SETS[name](np.random.default_rng(7))


@pytest.mark.parametrize(
    ("method", "name"),
    [
        ("kmeans", "3 blobs, 60 rows"),
        ("kmeans", "15 small blobs"),
        ("kmeans", "unequal spreads"),
        ("kmeans", "10 blobs in 50D"),
        ("dbscan", "2 spirals"),
        ("dbscan", "3 thin spirals"),
        ("dbscan", "core and shell"),
        ("dbscan", "blobs in noise"),
        ("hdbscan", "moons"),
        ("hdbscan", "nested blobs"),
        ("optics", "3 blobs, 60 rows"),
        ("leiden", "5 blobs in 10D"),
    ],
)
def test_the_recommended_setting_is_nearly_the_best(method, name):
    rows, truth = made(name)
    sweep = ss.sweep(rows, method)
    ari = {each.setting: adjusted_rand_score(truth, each.labels) for each in sweep}
    verdict = sweep.verdict()
    assert verdict.separated is True
    assert ari[verdict.setting] >= 0.95 * max(ari.values())


@pytest.mark.parametrize("width", [2, 20])
@pytest.mark.parametrize("name", planted.CONTINUA)
@pytest.mark.parametrize("method", ["kmeans", "hdbscan"])
def test_a_continuum_has_no_real_groups_but_a_segmentation(method, name, width):
    sweep = ss.sweep(planted.CONTINUA[name](np.random.default_rng(7), 300, width), method)
    verdict = sweep.verdict()
    assert verdict.separated is False and "no real groups" in verdict.headline
    assert verdict.setting in sweep


def test_rounding_and_copies_do_not_make_groups():
    cloud = np.random.default_rng(0).normal(size=(1500, 2))
    for rows in np.round(1.5 * cloud), np.repeat(cloud[:150], 10, axis=0):
        assert ss.sweep(rows, "kmeans", k=range(2, 6)).verdict().separated is False


def test_a_few_values_repeated_are_groups():
    rng = np.random.default_rng(0)
    rows = np.repeat(planted.blobs(rng, [1] * 7, 3)[0], 300, axis=0)
    verdict = ss.sweep(rows, "kmeans", k=range(2, 11)).verdict()
    assert verdict.separated and len(verdict.groups) == 7


def test_rings_are_real_groups_even_where_the_method_misses_them():
    verdict = ss.sweep(made("3 rings")[0], "kmeans", k=range(2, 8)).verdict()
    assert verdict.separated and any("No setting matches" in each for each in verdict.doubts)
    assert verdict.next_round.method == "hdbscan"


@pytest.mark.parametrize("name", ["jain", "chainlink", "s3", "hdbscan"])
def test_public_sets_with_groups_are_never_a_continuum(shared_data, name):
    rows = pd.read_csv(shared_data / "shapes" / f"{name}.csv.gz").drop(columns="label")
    assert ss.sweep(rows, "kmeans", k=[2, 3]).verdict().separated


def test_a_seed_sweep_gets_its_most_typical_seed():
    sweep = ss.sweep(made("nested blobs")[0], "kmeans", k=6, seed=range(8))
    labels = sweep.labels
    typical = {a: sum(adjusted_rand_score(labels[a], labels[b]) for b in labels) for a in labels}
    assert typical[sweep.verdict().setting] == pytest.approx(max(typical.values()))


def test_imported_labels_with_and_without_features():
    rows, truth = planted.blobs(np.random.default_rng(0), [60] * 4, gap=9)
    halves = 2 * truth + (np.arange(240) % 2)
    table = pd.DataFrame({"res1": truth // 2, "res2": truth, "res3": truth, "res4": halves})
    bare = ss.sweep(table, "labels", prefix="res").verdict()
    full = ss.sweep(table.assign(a=rows[:, 0], b=rows[:, 1]), "labels", prefix="res").verdict()
    assert (bare.separated, full.separated) == (None, True)
    assert len(bare.groups) == len(full.groups) == 4
    assert not full.stability and full.next_round is None


@pytest.mark.parametrize("topics", [2, 5, 9])
def test_the_number_of_planted_topics_is_found(topics):
    texts, _ = planted.planted_texts(np.random.default_rng(0), topics, 360)
    verdict = ss.sweep(texts, "nmf", k=range(2, 13)).verdict()
    assert (verdict.setting, verdict.separated) == (topics, True)


def test_text_without_topics_has_none():
    texts, _ = planted.planted_texts(np.random.default_rng(0), 1, 300)
    assert ss.sweep(texts, "nmf", k=range(2, 8)).verdict().separated is False


def test_a_planted_wastebasket_is_named():
    rng = np.random.default_rng(0)
    texts, _ = planted.planted_texts(rng, 5, 400, general=0.1)
    filler = ["lorem", "ipsum", "dolor", "amet", "elit", "tempor", "magna", "aliqua"]
    texts[:40] = [f"{text} {' '.join(rng.choice(filler, 60))}" for text in texts[:40]]
    sweep = ss.sweep(texts, "nmf", k=range(2, 10))
    verdict = sweep.verdict()
    assert verdict.setting == 5
    why = {each.setting: each.why for each in verdict.rejected}[6]
    assert "wastebasket" in why.text and why.quoted.strip(" ()").split(",")[0] in filler
    flows = sweep.flows(5, 6)
    assert flows.loc[flows["kind"] == "wastebasket", "count"].sum() == 40


def test_a_range_short_of_the_topics_points_past_its_end():
    texts, _ = planted.planted_texts(np.random.default_rng(0), 9, 300)
    verdict = ss.sweep(texts, "nmf", k=range(2, 7)).verdict()
    assert verdict.setting == 6 and 9 in verdict.next_round.options["k"]


def test_copies_of_one_document_have_no_real_topics():
    assert ss.sweep(["red apple pie"] * 30, "nmf", k=range(2, 5)).verdict().separated is False
