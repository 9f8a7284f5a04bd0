import pickle
import warnings

import anndata
import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import sweepscope as ss
from sweepscope.api.final import Final
from sweepscope.rounds.final.folding import final_of
from sweepscope.rounds.final.groupings import Grouping
from tests.support.customers import customers

pytestmark = pytest.mark.filterwarnings("error::sweepscope.DriftWarning")
KNOWN, KINDS = customers()
NEW, NEW_KINDS = customers(340, seed=1)
COLUMNS = ["age", "income", "spend", "visits"]


def swept(method="kmeans", setting=4, **params):
    sweep = ss.sweep(ss.load(KNOWN, id="customer_id"), method, **(params or {"k": [2, 3, 4, 5]}))
    sweep.choose(setting)
    return sweep


@pytest.fixture(scope="module")
def sweep():
    return swept()


def quietly(final, rows):
    with warnings.catch_warnings(action="ignore", category=ss.DriftWarning):
        return final.assign(rows)


def test_new_rows_get_the_groups_that_scikit_learn_gives_them(sweep):
    found = sweep.final.assign(NEW.iloc[::-1, ::-1])[::-1]
    assert list(found) == ["group", "name", "confidence", "unfamiliar"]
    assert found.index.name == "customer_id" and list(found.index) == list(NEW.customer_id)
    model = KMeans(4, init=sweep[4].centres.to_numpy(), n_init=1).fit(sweep.data.features)
    np.testing.assert_array_equal(found.group, model.predict(sweep.data.like(NEW).features))
    assert list(found.name) == [sweep.final.names[each] for each in found.group]
    assert found.unfamiliar.mean() < 0.03 and found.attrs["drift"] == []
    assert found.confidence.mean() == pytest.approx(sweep.final.confidence.mean(), abs=0.03)


@pytest.mark.parametrize(
    ("method", "setting", "params"),
    [
        ("gmm", 4, {"k": [3, 4]}),
        ("ward", 4, {"k": [3, 4]}),
        ("hdbscan", 15, {"min_cluster_size": [15, 40]}),
        ("dbscan", 0.25, {"eps": [0.25, 0.5]}),
    ],
)
def test_known_rows_keep_their_group_and_confidence(method, setting, params):
    final = swept(method, setting, **params).final
    found = final.assign(KNOWN)
    np.testing.assert_array_equal(found.group, final.labels)
    np.testing.assert_allclose(found.confidence, final.confidence, atol=1e-3)
    assert not found.unfamiliar.any()


def test_merges_and_splits_are_followed_in_a_reopened_study(tmp_path):
    sweep = swept().save(tmp_path / "s")
    sweep.merge({sweep.final.labels[k == KINDS][0] for k in ("regulars", "patrons")}, "Older")
    sweep.split("Older", k=[2, 3]).choose(2)
    final = ss.open_study(tmp_path / "s").final
    np.testing.assert_array_equal(final.assign(KNOWN).group, final.labels)
    assert adjusted_rand_score(NEW_KINDS, final.assign(NEW).group) > 0.95
    assert final.assign(NEW[:1]).group.item() == final.assign(NEW).group.iloc[0]

    across = [final.labels[kind == KINDS][0] for kind in ("starters", "regulars")]
    final = ss.open_study(tmp_path / "s").merge(across, "Middle")
    np.testing.assert_array_equal(final.assign(KNOWN).group, final.labels)
    middle = np.isin(NEW_KINDS, ["starters", "regulars"])
    assert np.mean((final.assign(NEW).name == "Middle") == middle) > 0.97


def test_groups_that_come_from_several_settings(sweep):
    young = sweep[2].labels == sweep[2].labels[KINDS == "students"][0]
    labels = np.unique(np.where(young, -1, sweep[5].labels), return_inverse=True)[1]
    mixed = Grouping("a level", labels, np.full(labels.max() + 1, np.nan), None)
    final = Final(final_of(sweep._round, grouping=mixed))
    np.testing.assert_array_equal(final.assign(KNOWN).group, labels)
    expected = np.where(np.isin(NEW_KINDS, ["students", "starters"]), -1, sweep[5].predict(NEW))
    assert adjusted_rand_score(expected, final.assign(NEW).group) == 1


def test_topics():
    data = ss.example("topics")
    final = ss.sweep(data, "nmf", k=[4, 5]).final
    found = quietly(final, [*data.texts[:50], "quokka zither"])
    np.testing.assert_array_equal(found.group, [*final.labels[:50], -1])
    np.testing.assert_allclose(found.confidence, [*final.confidence[:50], 0], atol=1e-4)
    assert found.unfamiliar.iloc[-1] and found.unfamiliar.sum() <= 2


@pytest.mark.parametrize(
    ("change", "said", "flagged"),
    [
        ({"income": NEW.income * 100}, r"'income' has moved.*100 times larger", 340),
        ({"income": NEW.income / 1000}, r"'income' has moved.*1,000 times smaller", 340),
        ({"spend": np.nan}, "'spend' is empty in every row", 340),
        ({"channel": None}, "'channel' is empty in every row", 340),
        ({"channel": ["app", *NEW.channel[1:]]}, "'channel' holds .* 1 row: 'app'", 1),
        ({"region": ["Mars", *NEW.region[1:]]}, "'region' holds .* 1 row: 'Mars'", 1),
    ],
)
def test_faults_in_new_rows_do_not_pass_in_silence(sweep, change, said, flagged):
    rows = NEW.assign(**change)
    with pytest.warns(ss.DriftWarning, match=said) as caught:
        found = sweep.final.assign(rows)
    assert caught[0].filename == __file__
    assert found.unfamiliar.iloc[:flagged].mean() > 0.98
    for some in (rows, rows[:1]):
        with pytest.warns(ss.DriftWarning):
            sweep[4].predict(some)


def test_a_changed_mix_is_drift_though_every_row_is_familiar(sweep):
    with pytest.warns(ss.DriftWarning, match="takes 100% of the rows, against 1"):
        found = sweep.final.assign(NEW[NEW_KINDS == "patrons"])
    assert found.unfamiliar.mean() < 0.1


def test_a_row_with_no_values_gets_no_group(sweep):
    rows = NEW.astype(dict.fromkeys(COLUMNS, float))
    rows.loc[3, [*COLUMNS, "channel"]] = np.nan
    with pytest.warns(ss.DriftWarning, match="no group: 1 row .id C1-0003"):
        found = sweep.final.assign(rows)
    assert found.iloc[3].drop("name").tolist() == [-1, 0, True] and pd.isna(found.name.iloc[3])
    np.testing.assert_array_equal(np.delete(found.group, 3), np.delete(sweep[4].predict(NEW), 3))


def test_the_shell_writes_the_table_and_spares_the_new_file(cli, tmp_path):
    swept().save(tmp_path / "s").rename({0: "=1+1"})
    NEW.assign(income=NEW.income * 100).to_csv("next.csv", index=False)
    code, out, err = cli("assign s next.csv -o groups.csv")
    assert (code, err) == (0, "") and "another unit" in out and len(out.splitlines()) <= 35
    NEW.to_csv("next.csv", index=False, sep=";", decimal=",")
    assert "No drift" in cli("assign s next.csv -o groups.csv")[1]
    found = pd.read_csv("groups.csv")
    assert list(found) == ["customer_id", "group", "name", "confidence", "unfamiliar"]
    assert adjusted_rand_score(NEW_KINDS, found.group) > 0.9 and "=1+1" not in set(found.name)
    code, _, err = cli("assign s next.csv -o next.csv")
    assert code == 2 and "never overwritten" in err


@pytest.mark.parametrize("saved", [False, True])
def test_results_pickle_after_use(saved, tmp_path):
    study = ss.explore(KNOWN[:200], "kmeans", max_trials=1, out=tmp_path / "s" if saved else None)
    study = ss.open_study(tmp_path / "s") if saved else study
    sweep, tuning = study.rounds
    expected = quietly(study.final, NEW)
    study.summary(), study.widget(), sweep.widget(), tuning.summary(), tuning.best.embedding
    for each in (study, sweep):
        assert quietly(pickle.loads(pickle.dumps(each)).final, NEW).equals(expected)
    assert pickle.loads(pickle.dumps(sweep.final)).names == sweep.final.names
    assert pickle.loads(pickle.dumps(tuning)).metrics.equals(tuning.metrics)


@pytest.mark.filterwarnings("ignore::sweepscope.DriftWarning")
def test_the_sweeper_passes_scikit_learns_checks():
    check_estimator(ss.Sweeper("kmeans", {"k": [3], "refits": 2}, n_jobs=1), on_skip=None)


def test_the_sweeper_works_in_a_pipeline():
    rows, truth = make_blobs(400, 3, centers=4, cluster_std=0.6, random_state=2)
    model = make_pipeline(StandardScaler(), ss.Sweeper()).fit(rows[:300])
    assert adjusted_rand_score(truth[:300], model[-1].labels_) == 1
    assert adjusted_rand_score(truth, pickle.loads(pickle.dumps(model)).predict(rows)) == 1
    assert model[-1].n_clusters_ == 4 and model[-1].sweep_.verdict().separated


def test_the_sweeper_takes_a_table_with_categories_and_any_index():
    known, new = (each.set_index("region").drop(columns="customer_id") for each in (KNOWN, NEW))
    model = ss.Sweeper("kmeans", {"k": [2]}).fit(known)
    older = np.isin(NEW_KINDS, ["regulars", "patrons"])
    assert adjusted_rand_score(older, model.predict(new)) == 1


def test_a_type_of_cell_that_was_never_seen_is_unfamiliar(shared_data):
    cells = anndata.read_h5ad(shared_data / "singlecell/pbmc3k_counts.h5ad")[::2]
    is_b, held = (cells.obs.cell_type == "B").to_numpy(), np.arange(len(cells)) % 2 == 0
    final = ss.sweep(cells[~held & ~is_b].copy(), "kmeans", k=[3]).final
    with pytest.warns(ss.DriftWarning, match="CD79A"):
        flagged = final.assign(cells[held].copy()).unfamiliar.to_numpy()
    assert flagged[is_b[held]].mean() > 0.7 and flagged[~is_b[held]].mean() < 0.05
