"""What every grouping method promises."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.grouping.methods import method_names
from tests.support.samples import four_groups

THEMES = {
    "north": "glacier tundra reindeer aurora fjord blizzard walrus lichen",
    "east": "bamboo monsoon lantern pagoda lotus teapot silk dumpling",
    "south": "savanna baobab zebra drought acacia lion termite gazelle",
    "west": "canyon cactus rodeo prairie bison saloon mesa coyote",
}
# The swept parameter, its settings, and one that finds the four groups.
SWEEPS = {
    "kmeans": ("k", [2, 3, 4, 6], 4),
    "ward": ("k", [2, 3, 4, 6], 4),
    "gmm": ("k", [2, 3, 4, 6], 4),
    "dbscan": ("eps", [0.01, 0.3, 0.8, 50], 0.8),
    "optics": ("max_eps", [0.01, 0.8, 50], 0.8),
    "hdbscan": ("min_cluster_size", [5, 20, 40, 200], 20),
    "leiden": ("resolution", [0.1, 0.4, 3], 0.4),
    "meaning": ("resolution", [0.1, 0.4, 3], 0.4),
    "nmf": ("k", [2, 3, 4, 6], 4),
    "labels": ("label_columns", ["halves", "truth"], "truth"),
}
OF_TEXT = ("meaning", "nmf")
FIXED = {"dbscan": {"min_samples": 5}, "optics": {"min_samples": 30}}


def table(seed=0):
    rng, rows = np.random.default_rng(seed), four_groups(seed=seed)
    words = [" ".join(rng.choice(THEMES[theme].split(), 12)) for theme in rows.truth]
    return rows.assign(words=words, halves=np.where(rows.truth < "o", "first", "second"))


def run(method, settings=None, **options):
    roles = {"text": "words"} if method in OF_TEXT else {"columns": list("abcd")}
    parameter, every, _ = SWEEPS[method]
    params = {parameter: settings or every, **FIXED.get(method, {})}
    return ss.sweep(ss.load(table(), id="id", **roles), method, **params, **options)


@pytest.fixture(scope="module", params=method_names())
def sweep(request, tmp_path_factory):
    return run(request.param, out=tmp_path_factory.mktemp("contract") / "s.study")


def test_it_finds_planted_groups(sweep):
    assert adjusted_rand_score(table().truth, sweep[SWEEPS[sweep.method][2]].labels) > 0.95


def test_rows_and_groups_agree(sweep):
    assert sweep.settings == SWEEPS[sweep.method][1]
    for iteration in sweep:
        labels, groups = iteration.labels, iteration.groups
        count = sweep.metrics.groups[iteration.setting]
        assert groups.index.tolist() == [*range(count), *[-1] * bool((labels == -1).any())]
        assert groups["size"].tolist() == [(labels == group).sum() for group in groups.index]
        assert iteration.centres.shape == (count, len(sweep.dimensions))
        for scores in (iteration.membership, iteration.outlier):
            assert scores.shape == labels.shape and ((scores >= 0) & (scores <= 1)).all()
        assert (iteration.membership[labels == -1] == 0).all()
        assert (iteration.outlier[labels == -1] == 1).all()
        assert np.isnan(sweep.metrics.silhouette[iteration.setting]) == (count < 2)
    assert not np.isinf(sweep.metrics.to_numpy(float)).any()


def test_a_setting_run_alone_on_one_core_gives_the_same(sweep):
    for setting in sweep.settings[-2:]:
        alone = run(sweep.method, [setting], n_jobs=1)[setting]
        np.testing.assert_array_equal(alone.labels, sweep[setting].labels)
        np.testing.assert_allclose(alone.membership, sweep[setting].membership, atol=1e-5)
        metrics = pd.Series(alone.metrics, dtype=float)[sweep.metrics.columns]
        np.testing.assert_allclose(metrics, sweep.metrics.loc[setting], rtol=1e-5, atol=1e-6)


def test_it_opens_as_it_was_saved(sweep):
    (opened,) = ss.open_study(sweep.path).rounds
    pd.testing.assert_frame_equal(opened.metrics, sweep.metrics)
    pd.testing.assert_frame_equal(opened.labels, sweep.labels)
    for iteration in sweep:
        pd.testing.assert_frame_equal(opened[iteration.setting].groups, iteration.groups)
        assert opened[iteration.setting].params == iteration.params
    assert opened.notes == sweep.notes


def test_new_rows_join_the_right_groups(sweep):
    good = ss.open_study(sweep.path).rounds[0][SWEEPS[sweep.method][2]]
    # Row i of either table is drawn from the same group.
    assert np.mean(good.predict(table(seed=1).iloc[:100]) == good.labels[:100]) > 0.9


def test_it_has_evidence_across_iterations(sweep):
    groups = int(sweep.metrics.groups.sum())
    assert sweep.colours().by_item.str.fullmatch("#[0-9a-f]{6}").sum() == groups
    for dimensions in (1, 2):
        assert np.isfinite(sweep.layout(dimensions=dimensions)).sum().sum() == groups * dimensions


@pytest.mark.parametrize("method", sorted(set(method_names()) - {"labels"}))
def test_it_chooses_a_range_and_says_so(method):
    roles = {"text": "words"} if method in OF_TEXT else {"columns": list("abcd")}
    sweep = ss.sweep(ss.load(table(), **roles), method)
    assert any("No range was given" in note for note in sweep.notes)
    assert max(adjusted_rand_score(table().truth, each.labels) for each in sweep) > 0.9


@pytest.mark.parametrize("method", sorted(set(method_names()) - {"labels", *OF_TEXT}))
@pytest.mark.parametrize("shape", [(8, 300), (68, 249)])
def test_few_wide_rows_finish(method, shape):
    sweep = ss.sweep(np.random.default_rng(0).normal(size=shape), method)
    assert len(sweep) > 0 and not sweep.failed
