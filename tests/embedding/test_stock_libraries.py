"""A setting means the same here as in the method's own library, which runs our snippet."""

from dataclasses import asdict

import numba
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits

from sweepscope.embedding.graphs import affinities, fuzzy_graph
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.methods.umap import curve
from sweepscope.embedding.neighbors import nearest
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.reference import Reference

VALUES, LABELS = (each[:600] for each in load_digits(return_X_y=True))
UNTIED = VALUES + np.random.default_rng(0).normal(0, 0.01, VALUES.shape)
# Room for what a change of seed does in either library.
TOLERANCES = {
    "trustworthiness": 0.01,
    "continuity": 0.01,
    "neighbor_recall": 0.025,
    "silhouette": 0.1,
    "stress": 0.04,
    "spearman": 0.1,
}
SETTINGS = [
    ("pca", {}),
    ("tsne", {}),
    ("tsne", {"perplexity": 8, "n_pcs": 10, "learning_rate": 200, "n_iter": 300}),
    ("tsne", {"perplexity": 70, "exaggeration": 3, "early_exaggeration": 4}),
    ("umap", {}),
    ("umap", {"n_neighbors": 5, "min_dist": 0.8, "spread": 2, "n_pcs": 10}),
    ("umap", {"n_neighbors": 60, "repulsion_strength": 5, "init": "pca", "n_epochs": 200}),
    ("pacmap", {}),
    ("pacmap", {"n_neighbors": 4, "mn_ratio": 3, "fp_ratio": 6}),
    ("pacmap", {"n_neighbors": 30, "mn_ratio": 0.2, "fp_ratio": 1, "n_pcs": 10}),
    ("localmap", {}),
    ("localmap", {"n_neighbors": 6, "low_dist_thres": 25}),
]


@pytest.fixture(autouse=True)
def one_numba_thread():
    """On rows this few, pacmap's threads only wait for each other."""
    before = numba.get_num_threads()
    numba.set_num_threads(1)
    yield
    numba.set_num_threads(before)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "params"), SETTINGS, ids=str)
def test_the_snippet_gives_a_map_of_the_same_quality_and_size(name, params):
    method, reference, scope = find_method(name), Reference(UNTIED), {"X": UNTIED}
    exec(method.snippet(reference, params), scope)
    stock, ours = np.asarray(scope["embedding"]), method.embed(reference, params).coordinates
    expected, found = (asdict(metrics_of(reference, each, LABELS)) for each in (stock, ours))
    for metric, tolerance in TOLERANCES.items():
        assert found[metric] == pytest.approx(expected[metric], abs=tolerance), metric
    assert np.median(pdist(ours)) == pytest.approx(np.median(pdist(stock)), rel=0.25)


def test_affinities_equal_opentsnes():
    from openTSNE.affinity import PerplexityBasedNN

    expected = PerplexityBasedNN(UNTIED, 20, method="exact").P
    found = affinities(nearest(UNTIED, 60), 20, np.arange(len(UNTIED)))
    assert abs(found - expected).sum() < 1e-3


@pytest.mark.filterwarnings("ignore")
def test_the_fuzzy_graph_and_the_curve_equal_umap_learns():
    from umap import UMAP
    from umap.umap_ import find_ab_params

    expected = UMAP(n_neighbors=12, transform_mode="graph").fit(UNTIED).graph_
    assert abs(fuzzy_graph(nearest(UNTIED, 11)) - expected).max() < 1e-3
    for spread, min_dist in [(1, 0.1), (3, 0), (0.5, 0.5)]:
        assert curve(spread, min_dist) == pytest.approx(find_ab_params(spread, min_dist), rel=1e-3)
