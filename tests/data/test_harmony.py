"""Batch correction, on simulated batches whose shift is larger than that between types."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score as ari

import sweepscope as ss
from sweepscope.execution import using
from tests.support.cells import batched_cells
from tests.support.samples import in_shell


def corrected(cells):
    return ss.load(cells, batch="donor", correct="harmony")


def test_groups_follow_batches_before_and_types_after(tmp_path, capsys):
    cells = batched_cells(600)[0]
    cells.write_h5ad(tmp_path / "cells.h5ad")
    line = ["sweep", tmp_path / "cells.h5ad", "kmeans", "--k", 3, "--batch", "donor"]
    for more in ([], ["--correct", "harmony"]):
        assert in_shell(*line, "--n-init", 5, *more, "-o", tmp_path / "s.study") == 0
    assert "Harmony corrected the features for donor (3 batches)" in capsys.readouterr().out
    before, after = ss.open_study(tmp_path / "s.study").rounds
    assert ari(cells.obs["donor"], before.labels[3]) > 0.95
    assert ari(cells.obs["type"], after.labels[3]) > 0.95
    with using(1):
        np.testing.assert_array_equal(corrected(cells).features, after.data.features)


def test_new_rows_of_known_and_new_batches_join_their_types(tmp_path):
    cells = batched_cells(900)[0]
    donor, kind = cells.obs["donor"].to_numpy(), cells.obs["type"].to_numpy()
    old = (donor != "d2") & (np.arange(900) < 750)
    ss.sweep(corrected(cells[old]), "kmeans", k=[3], n_init=5, out=tmp_path)
    data = ss.open_study(tmp_path).data
    np.testing.assert_allclose(data.like(cells[old]).features, data.features, atol=1e-3)
    centres = {each: data.features[kind[old] == each].mean(axis=0) for each in set(kind)}

    def distance_from_own_type(features, rows):
        return np.linalg.norm(features - [centres[each] for each in kind[rows]], axis=1).mean()

    usual = distance_from_own_type(data.features, old)
    for rows in (~old & (donor != "d2"), donor == "d2", np.flatnonzero(~old & (donor == "d0"))[:1]):
        assert distance_from_own_type(cells.obsm["X_pca"][rows], rows) > 1.5 * usual
        assert distance_from_own_type(data.like(cells[rows]).features, rows) < 1.25 * usual
    with pytest.raises(ss.InputError, match="5 rows of the new batch 'd2'"):
        _ = data.like(cells[donor == "d2"][:5]).features


@pytest.mark.parametrize("rows", [8, 20, 50])
def test_few_rows_and_rows_with_no_batch_stay_finite(rows):
    cells = batched_cells(rows)[0]
    cells.obs.loc[cells.obs_names[0], "donor"] = None
    data = corrected(cells)
    assert data.features.shape == (rows, 20) and np.isfinite(data.features).all()
    alone = data.subset(np.asarray(data.batches == "d1"))
    assert "nothing was corrected" in alone.prepared.notes[-1]


def test_mistakes_name_their_fix():
    cells = batched_cells(30)[0]
    for options, message in (
        ({"correct": "harmony"}, "--batch"),
        ({"correct": "harmny", "batch": "donor"}, "Did you mean 'harmony'"),
        ({"correct": "harmony", "batch": np.arange(30)}, "names no batches"),
    ):
        with pytest.raises(ss.InputError, match=message):
            _ = ss.load(cells, **options).features
    undone = ss.load(corrected(cells), correct="none")
    np.testing.assert_array_equal(undone.features, cells.obsm["X_pca"])
