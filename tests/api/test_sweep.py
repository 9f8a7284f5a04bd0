import itertools

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from sweepscope.grouping.methods.kmeans import KMeans
from tests.support.samples import four_groups


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("kmean", {}, "Did you mean 'kmeans'"),
        ("kmeans", {"seeds": 3}, "Did you mean 'seed'"),
        ("kmeans", {"k": [2, 3], "seed": [1, 2]}, "One parameter is swept at a time"),
        ("kmeans", {"k": [0, 1]}, "at least 1"),
        ("kmeans", {"k": [2.5]}, "whole number"),
        ("kmeans", {"k": []}, "at least one setting"),
        ("kmeans", {"k": "many"}, "must be a finite number"),
        ("kmeans", {"k": range(2, 10**12)}, "limit of 1,000"),
        ("kmeans", {"k": itertools.count(2)}, "limit of 1,000"),
        ("kmeans", {"seed": range(3)}, "give k"),
        ("kmeans", {"k": 3, "n_init": [1, 2]}, "can sweep: k, seed"),
        ("kmeans", {"k": 3, "n_jobs": 0}, "n_jobs"),
    ],
)
def test_a_mistake_names_its_cause_and_makes_no_study(method, params, message, tmp_path):
    with pytest.raises(ss.InputError, match=message):
        ss.sweep(four_groups(), method, out=tmp_path / "s.study", **params)
    assert not list(tmp_path.iterdir())


def test_settings_are_ordered_by_number_and_tidy():
    eps = (np.arange(12, 0, -1) * 0.05).tolist()
    sweep = ss.sweep(four_groups(), "dbscan", eps=eps, min_samples=5)
    assert [repr(each) for each in sweep.settings[:4]] == ["0.05", "0.1", "0.15", "0.2"]
    assert sweep[0.15].setting == sweep[3 * 0.05].setting == sweep[np.float32(0.15)].setting
    with pytest.raises(ss.InputError, match=r"no eps = 0\.17"):
        sweep[0.17]


def test_results_are_immutable_and_the_input_is_untouched():
    values = four_groups()[list("abcd")].to_numpy(copy=True)
    before = values.copy()
    sweep = ss.sweep(values, "kmeans", k=[3, 4])
    np.testing.assert_array_equal(values, before)
    assert values.flags.writeable
    with pytest.raises(ValueError, match="read-only"):
        sweep[4].labels[0] = 9
    for table in (sweep.labels, sweep.metrics, sweep[4].groups, sweep[4].centres):
        table.iloc[0, 0] = 999
    values[:] = 0
    for table in (sweep.labels, sweep.metrics, sweep[4].groups, sweep[4].centres):
        assert table.iloc[0, 0] != 999
    np.testing.assert_array_equal(sweep.data.features, before)


def test_one_failing_setting_is_recorded_and_the_rest_go_on(monkeypatch, tmp_path):
    fit = KMeans.fit
    monkeypatch.setattr(
        KMeans, "fit", lambda self, shared, p: fit(self, shared, p) if p["k"] != 3 else 1 / 0
    )
    ss.sweep(four_groups(), "kmeans", k=[2, 3, 4], out=tmp_path)
    (sweep,) = ss.open_study(tmp_path).rounds
    assert sweep.finished and sweep.settings == [2, 4]
    assert sweep.failed == {3: "ZeroDivisionError: division by zero"}
    with pytest.raises(ss.InputError, match="k = 3 failed"):
        sweep[3]
    with pytest.raises(ss.InputError, match="No setting could be fitted"):
        ss.sweep(four_groups(), "kmeans", k=[3])


def test_export_picks_rounds_and_settings_and_keeps_every_row(tmp_path):
    table = four_groups()
    data = ss.load(table, id="id")
    first = ss.sweep(data, "kmeans", k=[3, 4], out=tmp_path / "s")
    second = ss.sweep(data.subset(np.arange(100, 160)), "kmeans", k=[2], out=tmp_path / "s")
    first[4].rename(first[4].labels[0], "northern")
    study = ss.open_study(tmp_path / "s")

    rows = pd.read_csv(study.export(tmp_path / "all.csv"), index_col="id")
    assert rows.index.tolist() == table.id.tolist()
    assert rows.kmeans_k_4_r1.tolist() == first[4].labels.tolist()
    np.testing.assert_allclose(rows.kmeans_k_3_outlier_r1, first[3].outlier, atol=1e-6)
    assert rows.kmeans_k_2_r2.dropna().to_dict() == second.labels[2].to_dict()
    assert ((rows.kmeans_k_4_name_r1 == "northern") == (rows.truth == "north")).all()

    some = pd.read_parquet(study.export(tmp_path / "some.parquet", rounds=[1], settings=[3]))
    assert [name for name in some if "kmeans" in name] == [
        "kmeans_k_3_r1",
        "kmeans_k_3_membership_r1",
        "kmeans_k_3_outlier_r1",
    ]
