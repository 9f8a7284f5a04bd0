import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.rounds import descriptions
from tests.support.planted import blobs

SUBJECTS = ["cats purr", "stars shine", "rivers flow"]


@pytest.fixture(scope="module")
def table():
    rows, truth = blobs(np.random.default_rng(0), [60, 50, 40], gap=12)
    columns = {"emb_0": rows[:, 0], "emb_1": rows[:, 1], "truth": truth}
    columns["text"] = [f"{'The report. ' * (at % 3)}{SUBJECTS[g]}" for at, g in enumerate(truth)]
    columns["plate"] = np.where(truth == 2, "p3", np.resize(["p1", "p2"], len(truth)))
    return pd.DataFrame(columns, index=[f"r{at}" for at in range(len(truth))])


@pytest.fixture(scope="module")
def sweep(table):
    return ss.sweep(ss.load(table, text="text", label="truth", batch="plate"), "kmeans", k=[1, 3])


def test_exemplars_and_profiles_measure_from_the_centre(sweep, table):
    at = sweep[3]
    for group, rows in table[["emb_0", "emb_1"]].groupby(at.labels):
        distances = np.square(rows - rows.mean()).sum(axis=1) ** 0.5
        chosen = at.exemplars(3).set_index("group").loc[group]
        assert (
            chosen.id.tolist()
            == table.text[distances.sort_values().index].drop_duplicates().index.tolist()
        )
        expected = distances.quantile([0, 0.5, 1])
        np.testing.assert_allclose(at.distance_profiles().loc[group, [0, 50, 100]], expected, 1e-5)


def test_document_vectors_are_described_by_their_text(sweep, table):
    for group, truth in set(zip(sweep[3].labels, table.truth, strict=True)):
        own = {*SUBJECTS[truth].split(), SUBJECTS[truth].replace(" ", "_")}
        assert set(sweep[3].terms(3).set_index("group").term[group]) == own
        assert set(sweep[3].markers(3).set_index("group").name[group]) == own


def test_terms_lost_and_gained(sweep):
    cats = sweep[3].labels[0]
    changes = descriptions.term_changes(sweep._round, 1, 0, 3, cats).set_index("term")
    assert set(changes.index[changes.change > 0]) == {"cats", "purr", "cats_purr"}
    assert changes.change["stars"] == -changes.before["stars"] < 0
    with pytest.raises(ss.InputError, match="no group 7"):
        descriptions.term_changes(sweep._round, 1, 0, 3, 7)


def test_cross_tables_flag_batches_but_not_labels(sweep, table):
    by_label, by_batch = sweep[3].cross_table(), sweep[3].cross_table("Plate")
    assert (by_label.column, by_label.ari, by_label.single_batch) == ("truth", 1, {})
    assert by_batch.single_batch == {sweep[3].labels[-1]: "p3"}
    assert by_batch.ari == pytest.approx(adjusted_rand_score(table.plate, sweep[3].labels))
    np.testing.assert_array_equal(by_batch.counts, pd.crosstab(sweep[3].labels, table.plate))


def test_rows_with_no_label_are_counted_apart(table):
    partly = table.assign(kind=table.truth.where(np.arange(len(table)) % 3 > 0))
    at = ss.sweep(ss.load(partly, columns=["emb_0", "emb_1"]), "kmeans", k=3)[3]
    assert (at.cross_table("kind").ari, at.cross_table("kind").unlabelled) == (1, 50)
    assert at.terms().empty
    with pytest.raises(ss.InputError, match="Name a column"):
        at.cross_table()


def test_topics_are_described_too(table, tmp_path):
    texts = pd.DataFrame({"text": [*table.text, ""]})
    ss.sweep(ss.load(texts, text="text"), "nmf", k=3, out=tmp_path / "s")[3].markers()
    at = ss.open_study(tmp_path / "s").rounds[0][3]
    assert at.terms(3).query("group == 0").term.tolist() == at.groups.terms[0][:3]
    assert set(at.markers(3).query("group == 0").name) == set(at.groups.terms[0][:3])
    vectors = at._round.space.tfidf[at.labels == 0]
    assert at.distance_profiles().loc[0, 100] == pytest.approx(1 - min(vectors @ at.H[0]), abs=1e-6)


def test_known_genes_mark_blood_cells(shared_data):
    sweep = ss.sweep(
        shared_data / "singlecell" / "pbmc3k_counts.h5ad", "labels", columns="cell_type"
    )
    at = sweep["cell_type"]
    genes = at.markers(5).groupby("group").name.agg(set).rename(at.groups.category)
    assert "CD79A" in genes["B"] and "GZMB" in genes["NK"] and "PPBP" in genes["Platelet"]
