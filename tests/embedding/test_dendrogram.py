import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy

from sweepscope.embedding.dendrogram import compare_dendrograms, newick
from sweepscope.embedding.reference import Reference

NAMES = list("abcdef")
LINE = np.array([0, 1, 3, 20, 21.5, 25.0])


def trees(in_data, on_map, names=NAMES):
    places = [np.column_stack([each, np.zeros(len(each))]) for each in (in_data, on_map)]
    return compare_dendrograms(Reference(places[0]), places[1], np.arange(len(in_data)), names)


def test_it_is_scipys_upgma_of_the_centroids_of_the_labels_that_have_rows():
    generator = np.random.default_rng(0)
    values, codes = generator.normal(size=(90, 5)), generator.choice([-1, 0, 1, 3, 4, 5], 90)
    found = compare_dendrograms(Reference(values), values[:, :2], codes, NAMES)
    means = pd.DataFrame(values).groupby(codes).mean().drop(-1).to_numpy()
    assert found.leaves == tuple("abdef")
    np.testing.assert_allclose(found.in_data, hierarchy.average(means))
    np.testing.assert_allclose(found.on_map, hierarchy.average(means[:, :2]))


def test_a_rescaled_map_agrees_in_full():
    found = trees(LINE, -7 * LINE)
    assert (found.cophenetic, found.shared_branches, found.moved) == (pytest.approx(1), 1, ())


def test_only_the_leaf_that_moved_is_blamed():
    (move,) = trees(LINE, [0, 25.5, 3, 20, 21.5, 25]).moved
    assert (move.leaf, move.beside_in_data, move.beside_on_map) == (1, (0,), (5,))


def test_newick_quotes_names():
    found = trees([0.0, 1, 4.5], [0.0, 1, 4.5], ["T (naive)", "it's", "a,b;"])
    text = "('a,b;':1.00,('T (naive)':0.25,'it''s':0.25):0.75);"
    assert newick(found.in_data, found.leaves) == text


def test_one_label_is_a_tree_of_one_leaf():
    found = trees([0.0], [0.0], ["a"])
    assert (newick(found.in_data, found.leaves), found.cophenetic) == ("'a';", None)
