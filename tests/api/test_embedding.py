import subprocess
import sys

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import make_blobs
from sklearn.manifold import trustworthiness

import sweepscope as ss

VALUES, LABELS = make_blobs(150, 6, centers=3, cluster_std=4, random_state=0)
DRAWN = VALUES[:, :2]
IDS = [f"cell {at}" for at in range(len(VALUES))]


def test_embed_takes_any_source_and_leaves_it_alone():
    given = VALUES.copy()
    drawn = ss.embed(given, "pacmap", n_neighbors=5, seed=1, dimensions=3)
    assert drawn.shape == (150, 3)
    np.testing.assert_array_equal(given, VALUES)
    again = ss.embed(ss.load(VALUES), "pacmap", n_neighbors=5, seed=1, dimensions=3, n_jobs=1)
    np.testing.assert_array_equal(again, drawn)


def test_embed_says_what_it_clamped():
    with pytest.warns(UserWarning, match=r"perplexity is 2\.33, not 30"):
        ss.embed(VALUES[:8], "tsne")


def test_a_parameter_is_checked_before_the_file_is_read():
    with pytest.raises(ss.InputError, match="n_neighbors must be at least 2"):
        ss.embed("absent.csv", "umap", n_neighbors=1)


def test_no_heavy_library_is_imported():
    program = (
        "import sys, numpy, sweepscope as ss\n"
        "values = numpy.random.default_rng(0).normal(size=(50, 4))\n"
        "ss.score(values, ss.embed(values, 'pacmap'))\n"
        "print(sorted({'sklearn', 'umap', 'pacmap', 'openTSNE'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, sparse.csr_matrix, np.ndarray.tolist])
def test_features_are_taken_as_given(form):
    uneven = VALUES * [1, 1, 1, 1, 1, 100]
    expected = trustworthiness(uneven, DRAWN, n_neighbors=7)
    assert ss.score(form(uneven), DRAWN, k=7).trustworthiness == pytest.approx(expected, abs=1e-6)


def test_tables_are_matched_by_id():
    features, drawn = pd.DataFrame(VALUES, IDS), pd.DataFrame(DRAWN, IDS)
    found = ss.score(features, drawn[::-1], pd.Series(LABELS, IDS).sort_values())
    assert found == ss.score(VALUES, DRAWN, LABELS)
    assert list(found.rows.index) == IDS
    assert found.rows.trustworthiness.mean() == pytest.approx(found.trustworthiness)


def test_a_dataset_brings_its_labels_and_its_stored_maps():
    cells = anndata.AnnData(
        obs=pd.DataFrame({"kind": LABELS.astype(str)}, IDS), obsm={"X_pca": VALUES, "X_umap": DRAWN}
    )
    data = ss.load(cells, label="kind")
    assert ss.score(data, "X_umap") == ss.score(VALUES, DRAWN, LABELS)
    with pytest.raises(ss.InputError, match="Did you mean 'X_umap'"):
        ss.score(data, "umap")


def test_labels_may_be_text_missing_noise_or_unused():
    noisy = np.where(np.arange(150) < 9, -1, LABELS)
    named = pd.Categorical.from_codes(noisy, ["a", "b", "c", "never used"])
    expected = ss.score(VALUES[9:], DRAWN[9:], LABELS[9:]).silhouette
    for labels in (noisy, named, [None if pd.isna(each) else each for each in named]):
        assert ss.score(VALUES, DRAWN, labels).silhouette == pytest.approx(expected, abs=1e-6)
    assert ss.score(VALUES, DRAWN, np.zeros(150)).silhouette is None
    assert ss.score(VALUES, DRAWN).silhouette is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((VALUES, DRAWN[1:]), "150 rows, but there are 149 in the embedding"),
        ((VALUES, DRAWN, LABELS[1:]), "149 in the labels"),
        ((VALUES, np.where(np.eye(150, 2, -1), np.nan, DRAWN)), "in 2 rows .* position 1"),
        ((pd.DataFrame({"name": IDS}), DRAWN), "features must hold only numbers"),
        ((VALUES, DRAWN, "kind"), "one value for each row"),
        ((VALUES, DRAWN, None, 0), "k must be at least 1"),
        ((VALUES[:1], DRAWN[:1]), "at least 2 rows"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(ss.InputError, match=message):
        ss.score(*arguments)
