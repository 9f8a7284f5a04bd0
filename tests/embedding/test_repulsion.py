import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_digits

from sweepscope.embedding.descent import as_places, repulsion
from sweepscope.embedding.graphs import affinities
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.reference import Reference


@pytest.mark.parametrize("spread", [1e-4, 1, 12])
@pytest.mark.parametrize("dimensions", [1, 2, 3])
@pytest.mark.parametrize(("most_exact", "within"), [(5_000, 1e-4), (0, 0.05)])
def test_forces_match_the_sum_over_all_pairs(monkeypatch, dimensions, spread, most_exact, within):
    monkeypatch.setitem(repulsion.EXACT_ROWS, dimensions, most_exact)
    places = as_places(np.random.default_rng(0).normal(0, spread, (1_500, dimensions)))
    push = np.zeros_like(places)
    repel = repulsion.repulsion_for(places, push, dimensions)
    repel.prepare(0)
    total = sum(repel.run(job) for job in range(repel.jobs))

    exact = places.T.astype(float)
    similarities = squareform(1 / (1 + pdist(exact, "sqeuclidean")))
    forces = (similarities**2).sum(axis=1)[:, None] * exact - similarities**2 @ exact
    assert total == pytest.approx(similarities.sum(), rel=within)
    assert np.linalg.norm(push.T - forces) < within * np.linalg.norm(forces)


def test_a_row_does_not_push_itself_on_the_mesh():
    places = as_places(np.array([[0.0, 0.0], [30.1, 40.1]]))
    push = np.zeros_like(places)
    similarity = 1 / (1 + 30.1**2 + 40.1**2)
    total = repulsion.Mesh(places, push, 2).run(0)
    assert total == pytest.approx(2 * similarity, rel=0.01)
    assert push[:2, 1] == pytest.approx(similarity**2 * np.array([30.1, 40.1]), abs=1e-6)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_approximate_repulsion_reaches_the_divergence_of_exact(monkeypatch, dimensions):
    reference = Reference(load_digits().data)
    links = affinities(reference.neighbors(90), 30, np.arange(1_797)).tocoo()

    def divergence():
        drawn = find_method("tsne").embed(reference, dimensions=dimensions).coordinates
        similarities = squareform(1 / (1 + pdist(drawn, "sqeuclidean")))
        drawn_links = similarities[links.row, links.col] / similarities.sum()
        return links.data @ np.log(links.data / drawn_links)

    exact = divergence()
    monkeypatch.setitem(repulsion.EXACT_ROWS, dimensions, 0)
    assert divergence() == pytest.approx(exact, rel=0.03)
