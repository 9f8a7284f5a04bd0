"""A setting means the same here as in the method's own library, which runs our snippet."""

from importlib.metadata import version

import numba
import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits

from sweepscope.embedding.graphs import affinities, fuzzy_graph
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.embedding.methods.umap import curve
from sweepscope.embedding.neighbors import nearest
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.reference import Reference

VALUES, LABELS = (each[:600] for each in load_digits(return_X_y=True))
UNTIED = VALUES + np.random.default_rng(0).normal(0, 0.01, VALUES.shape)
METRICS = ("trustworthiness", "continuity", "neighbor_recall", "silhouette", "stress", "spearman")
SEEDS = 5
APPROXIMATION = 0.003
"""Room for the libraries' approximate forces, where seeds change next to nothing."""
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


def stock_map(name, values, params, seed=0, dimensions=2):
    scope = {"X": values}
    exec(find_method(name).snippet(Reference(values), params, seed, dimensions), scope)
    return np.asarray(scope["embedding"])


def measured(reference, maps, labels=None, names=METRICS):
    found = [metrics_of(reference, each, labels) for each in maps]
    return np.array([[getattr(each, name) for name in names] for each in found])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("name", "params"), SETTINGS, ids=str)
def test_the_snippet_gives_a_map_of_the_same_quality_and_size(name, params):
    """The library's map must be one that a further seed of ours could have given."""
    reference, stock = Reference(UNTIED), stock_map(name, UNTIED, params)
    ours = [find_method(name).embed(reference, params, seed).coordinates for seed in range(SEEDS)]
    (expected,), found = measured(reference, [stock], LABELS), measured(reference, ours, LABELS)
    # The 99% prediction interval for one more seed.
    noise = stats.t.ppf(0.995, SEEDS - 1) * np.sqrt(1 + 1 / SEEDS) * found.std(axis=0, ddof=1)
    np.testing.assert_array_less(abs(found.mean(axis=0) - expected), noise + APPROXIMATION)
    assert np.median(pdist(ours[0])) == pytest.approx(np.median(pdist(stock)), rel=0.25)


@pytest.mark.filterwarnings("ignore")
def test_umaps_global_layout_is_as_good_as_umap_learns():
    """The interval must be narrow enough to see a gap of 0.04."""
    reference, umap = Reference(UNTIED), find_method("umap")
    sides = (
        [umap.embed(reference, {}, seed).coordinates for seed in range(12)],
        [stock_map("umap", UNTIED, {}, seed) for seed in range(6)],
    )
    ours, stock = (measured(reference, maps, names=["spearman"])[:, 0] for maps in sides)
    low, high = stats.ttest_ind(ours, stock).confidence_interval(0.99)
    assert high > 0 and high - low < 2 * 0.04


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["umap", "pacmap", "pca"])
def test_a_snippet_takes_repeated_rows_and_more_axes_than_columns(name):
    values = np.tile(np.random.default_rng(0).normal(size=(60, 2)), (3, 1))
    stock = stock_map(name, values, {}, dimensions=3)
    assert stock.shape == (180, 3)
    np.testing.assert_array_equal(stock[:60], stock[120:])
    assert metrics_of(Reference(values), stock).trustworthiness > 0.9


@pytest.mark.parametrize("name", method_names())
def test_a_snippet_names_the_release_that_these_tests_run(name):
    method = find_method(name)
    library, release = method.library.split()
    assert method.library in method.snippet(Reference(UNTIED), {})
    assert version(library) == release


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
