"""The contract that every embedding method keeps."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from sweepscope.embedding.descent import pacmap
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.execution import run_tasks, using


@pytest.fixture(params=method_names())
def method(request):
    return find_method(request.param)


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_groups_stay_apart(method, dimensions):
    values, labels = make_blobs(240, 8, centers=3, random_state=2)
    reference = Reference(values)
    drawn = method.embed(reference, dimensions=dimensions).coordinates
    assert drawn.shape == (240, dimensions)
    assert drawn.std(axis=0).min() > 0
    assert metrics_of(reference, drawn, labels).label_accuracy > 0.98


def test_the_seed_alone_decides_the_map(method, monkeypatch):
    monkeypatch.setattr(pacmap, "FEWEST_SLICE_ROWS", 100)
    values = noise(1_500, 6)
    quick = {"tsne": {"n_iter": 20}, "umap": {"n_epochs": 30}}.get(method.name, {})

    def draw(reference, seed):
        return method.embed(reference, quick, seed).coordinates

    with using(1):
        alone = draw(Reference(values), 3)
    np.testing.assert_array_equal(draw(Reference(values), 3), alone)
    used = Reference(values)
    used.neighbors(200)
    side_by_side = dict(run_tasks(draw, used, [3, 4]))
    np.testing.assert_array_equal(side_by_side[0], alone)
    assert np.array_equal(side_by_side[1], alone) == (method.name == "pca")


@pytest.mark.parametrize(("distinct", "copies"), [(60, 100), (7, 3_000), (2, 50), (1, 9)])
def test_identical_rows_share_a_position(method, distinct, copies):
    copied = np.random.default_rng(0).integers(0, min(distinct, 7), copies)
    values = noise(distinct, 4)[np.concatenate([np.arange(distinct), copied])]
    drawn = method.embed(Reference(values)).coordinates
    np.testing.assert_array_equal(drawn[distinct:], drawn[copied])
    assert len(np.unique(drawn, axis=0)) == distinct


@pytest.mark.parametrize(
    "values",
    [
        noise(1, 3),
        noise(3, 1),
        noise(5, 2),
        noise(8, 300),
        noise(68, 249),
        np.eye(50),
        noise(40, 1),
    ],
    ids=lambda values: "x".join(map(str, values.shape)),
)
def test_awkward_shapes_give_finite_maps_and_usable_ranges(method, values):
    reference = Reference(values)
    for end in ("default", "low", "high"):
        params = {each.name: getattr(each, end) for each in method.ranges(reference)}
        made = method.embed(reference, params, dimensions=3)
        assert np.isfinite(made.coordinates).all()
        assert method.settle(reference, made.params) == (made.params, [])


@pytest.mark.parametrize(
    ("name", "parameter", "used"),
    [("tsne", "perplexity", 2.33), ("umap", "n_neighbors", 7), ("pacmap", "n_neighbors", 2)],
)
def test_clamped_values_are_recorded(name, parameter, used):
    made = find_method(name).embed(Reference(noise(8, 5)), {"n_pcs": 50})
    assert (made.params["n_pcs"], made.params[parameter]) == (5, used)
    assert [note.split(",")[0] for note in made.notes] == ["n_pcs is 5", f"{parameter} is {used}"]


def test_groups_that_are_very_far_apart_keep_their_own_structure():
    values = np.concatenate([noise(50, 2), noise(50, 2)[::-1] + 1e9])
    for name in ("tsne", "umap", "pacmap"):
        drawn = find_method(name).embed(Reference(values)).coordinates
        assert metrics_of(Reference(values), drawn, k=5).trustworthiness > 0.95


def test_n_pcs_hides_the_later_components():
    labels = np.arange(200) % 2
    values = noise(200, 3) * [9, 6, 0.1] + np.outer(labels, [0, 0, 8])
    reference, tsne = Reference(values), find_method("tsne")
    every, two = (tsne.embed(reference, {"n_pcs": n}).coordinates for n in (3, 2))
    assert metrics_of(reference, every, labels).label_accuracy > 0.9
    assert metrics_of(reference, two, labels).label_accuracy < 0.7


def test_mistakes_are_named():
    reference = Reference(noise(20, 3))
    with pytest.raises(InputError, match="Did you mean 'tsne'"):
        find_method("t-sne")
    with pytest.raises(InputError, match="Did you mean 'perplexity'"):
        find_method("tsne").embed(reference, {"perplexty": 5})
    with pytest.raises(InputError, match="dimensions must be at most 3"):
        find_method("umap").embed(reference, dimensions=4)


@pytest.mark.parametrize(
    ("name", "params"),
    [("tsne", {"perplexity": 9_000}), ("pacmap", {"n_neighbors": 300, "fp_ratio": 90})],
)
def test_a_graph_too_large_for_memory_is_refused(name, params):
    with pytest.raises(InputError, match="links between rows; the limit is 500,000,000"):
        find_method(name).embed(Reference(noise(30_000, 2)), params)
