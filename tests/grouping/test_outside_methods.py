"""Methods that are not part of the package, and the two that wrap a library."""

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering, Birch, KMeans, MeanShift
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import sweepscope as ss
from tests.support import planted

ROWS, TRUTH = planted.blobs(np.random.default_rng(0), [40] * 4, 3, gap=9)


class Chains(ss.Method):
    """Single linkage with odd labels, as code from elsewhere may give."""

    name, title = "chains", "Chains"
    parameters = (ss.Parameter("pieces", "int", "The number of groups.", low=1, varies=True),)

    def fit(self, space, params):
        model = AgglomerativeClustering(params["pieces"], linkage="single")
        return ss.Fit(10 * model.fit_predict(space.values) + 5, params)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        (Birch(threshold=0.2), {"n_clusters": range(2, 8)}),
        (MeanShift(bin_seeding=True), {"bandwidth": np.array([0.5, 0.8, 1, 5])}),
        (Chains(), {"pieces": iter(range(2, 8))}),
        (make_pipeline(StandardScaler(), KMeans()), {"kmeans__n_clusters": range(2, 7)}),
        (AgglomerativeClustering(4), {"linkage": ["ward", "average"]}),
    ],
    ids=["Birch", "MeanShift", "Method", "Pipeline", "text"],
)
def test_it_is_judged_and_opens_without_its_code(method, options, tmp_path, cli):
    sweep = ss.sweep(ss.load(ROWS, scale="standard"), method, out=tmp_path / "s", **options)
    (opened,) = ss.open_study(tmp_path / "s").rounds
    verdict = opened.verdict()
    chosen = opened[verdict.setting]
    assert adjusted_rand_score(TRUTH, chosen.labels) > 0.95 and verdict.separated
    assert set(verdict.groups["trust"]) == {"highly stable"}
    assert sweep.verdict().setting == verdict.setting
    assert np.mean(chosen.predict(ROWS + 0.01) == chosen.labels) > 0.99
    assert all(len(opened.stability(each).jaccard) for each in opened.settings)
    assert opened.flows(*opened.settings[:2])["count"].sum() == len(ROWS)
    assert cli("report s -o r.html")[0] == 0 and cli("show s")[0] == 0
    kinds = {each.suffix for each in (tmp_path / "s" / "rounds").rglob("[!.]*.*")}
    assert kinds == {".json", ".npy", ".parquet"}


@pytest.mark.parametrize(
    ("method", "options", "said"),
    [
        (Birch, {"n_clusters": [2]}, "such as Birch"),
        (Birch(), {"k": [2, 3]}, "n_clusters"),
        (Birch(), {}, "a parameter to sweep"),
    ],
)
def test_misuse_is_explained(method, options, said):
    with pytest.raises(ss.InputError, match=said):
        ss.sweep(ROWS, method, **options)


def test_ward_cuts_are_scikit_learns():
    sweep = ss.sweep(ss.load(ROWS, scale="none"), "ward", k=range(2, 12))
    for each in sweep:
        theirs = AgglomerativeClustering(each.setting).fit_predict(ROWS)
        assert adjusted_rand_score(theirs, each.labels) == 1


def test_a_mixture_gives_probabilities_and_its_bic_finds_the_number():
    rows, _ = planted.blobs(np.random.default_rng(0), [300] * 3, gap=3.5)
    sweep = ss.sweep(ss.load(rows, scale="none"), "gmm", k=range(2, 7), ridge=1e-9)
    theirs = GaussianMixture(3, random_state=0).fit(rows).predict_proba(rows).max(axis=1)
    assert np.abs(sweep[3].membership - theirs).mean() < 0.01 < theirs.std() / 5
    assert sweep.metrics["bic"].idxmin() == 3 and "bic" in sweep.verdict().ranking
