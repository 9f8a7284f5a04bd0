import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

import sweepscope as ss
from sweepscope.grouping.label_columns import settings_of
from tests.support.planted import blobs


@pytest.fixture
def table():
    rows, truth = blobs(np.random.default_rng(0), [40] * 4, gap=9)
    groupings = {"res_10": truth, "res_0.5": truth // 2, "res_2": np.minimum(truth, 2)}
    return pd.DataFrame({"a": rows[:, 0], "b": rows[:, 1], **groupings})


@pytest.mark.parametrize(
    ("columns", "settings"),
    [
        (["RNA_snn_res.1", "RNA_snn_res.0.8"], [0.8, 1]),
        (["leiden_res0_25", "leiden_res0_5"], [0.25, 0.5]),
        (["leiden_1_5", "leiden_2_0", "leiden_1_0"], [1, 1.5, 2]),
        (["K10", "K2"], [2, 10]),
        (["run1_10", "run1_20"], [10, 20]),
        (["pca30_0.5_v2", "pca30_1.0_v2"], [0.5, 1]),
        (["fine", "coarse"], ["fine", "coarse"]),
        (["louvain_1", "leiden_2"], ["louvain_1", "leiden_2"]),
        (["k1", "k01"], ["k1", "k01"]),
    ],
)
def test_settings_are_the_numbers_in_the_names(columns, settings):
    assert list(settings_of(columns)) == settings


@pytest.mark.parametrize("choice", [{"prefix": "res_"}, {"columns": "res_*"}, {}])
def test_columns_become_iterations_and_never_features(table, choice):
    sweep = ss.sweep(table, "labels", **choice)
    assert sweep.settings == [0.5, 2, 10] and sweep.dimensions == ["a", "b"]
    np.testing.assert_array_equal(sweep[2].labels, table.res_2)
    scaled = (table[["a", "b"]] - table[["a", "b"]].mean()) / table[["a", "b"]].std()
    assert sweep.metrics.silhouette[10] == pytest.approx(
        silhouette_score(scaled, table.res_10), 1e-4
    )
    assert set(sweep[10].markers().name) == {"a", "b"}
    np.testing.assert_array_equal(sweep[10].predict(table[["a", "b"]] + 0.01), table.res_10)


def test_groupings_that_are_left_out_are_no_features_either(table):
    sweep = ss.sweep(table, "labels", prefix="res", grouping="2")
    assert sweep.settings == [2]
    assert ss.sweep(table, "labels", columns=["res_2", "res_10"]).dimensions == ["a", "b"]


def test_names_are_kept_and_missing_labels_are_noise():
    table = pd.DataFrame(
        {
            "kind": ["T", "B", None, "T", "B"],
            "number": [10, 2, -1, np.nan, 2],
            "text": pd.Categorical(["10", "2", "-1", "2", "2"], ["-1", "10", "2", "unused"]),
            "nothing": [None] * 5,
        }
    )
    sweep = ss.sweep(table, "labels", columns=list(table))
    assert sweep.settings == list(table)
    assert sweep["kind"].groups.category.tolist() == ["B", "T", "noise"]
    assert sweep["number"].labels.tolist() == [1, 0, -1, -1, 0]
    assert sweep["text"].groups.category.tolist() == ["2", "10", "noise"]
    assert sweep.metrics.groups["nothing"] == 0


def test_without_features_groups_are_alike_by_their_rows(tmp_path):
    rng = np.random.default_rng(0)
    truth = np.append(rng.integers(4, size=5000), [4, 4])
    table = pd.DataFrame({f"k{run}": rng.permutation(5)[truth] for run in range(6)})
    ss.sweep(table, "labels", prefix="k", out=tmp_path / "s")
    sweep = ss.open_study(tmp_path / "s").rounds[0]
    assert sweep.metrics.drop(columns="groups").isna().all(axis=None)
    assert sweep.archetypes().count == 5 and sweep.archetypes().complete == list(range(6))
    assert len(sweep.colours()) == 30
    assert sweep[0].markers().empty and sweep[0].distance_profiles().empty
    assert len(sweep[0].exemplars(2)) == 10
    with pytest.raises(ss.InputError, match="without features"):
        sweep[0].predict(table)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"prefix": "leiden"}, "No column of labels begins with 'leiden'"),
        ({"columns": ["a"]}, "holds measurements"),
        ({"columns": ["res_3"]}, "Did you mean"),
        ({"prefix": "res", "grouping": "7"}, "no grouping '7'"),
    ],
)
def test_mistakes_are_named(table, choice, message):
    with pytest.raises(ss.InputError, match=message):
        ss.sweep(table, "labels", **choice)


def test_groupings_are_not_guessed_from_any_numbered_columns():
    with pytest.raises(ss.InputError, match="--prefix"):
        ss.sweep(pd.DataFrame({"x1": [1, 2, 2], "x2": [3, 3, 4]}), "labels")
