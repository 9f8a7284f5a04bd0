import json
import shutil
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sweepscope as ss
from sweepscope.study.store import FolderStore
from tests.support.samples import four_groups


@pytest.fixture
def study(tmp_path):
    four_groups().to_csv(tmp_path / "rows.csv", index=False)
    ss.sweep(ss.load(tmp_path / "rows.csv", id="id"), "kmeans", k=[3, 4], out=tmp_path / "s.study")
    return tmp_path / "s.study"


def test_it_opens_after_being_moved_with_the_source_gone(study, tmp_path):
    labels = ss.open_study(study).rounds[0].labels
    (tmp_path / "rows.csv").unlink()
    moved = ss.open_study(study.rename(tmp_path / "elsewhere"))
    pd.testing.assert_frame_equal(moved.rounds[0].labels, labels)
    assert moved.data.ids.tolist() == four_groups().id.tolist()
    assert ss.sweep(moved.data, "kmeans", k=[5], out=moved.path).number == 2


def test_it_is_readable_without_sweepscope_and_names_no_folder(study):
    fit = study / "rounds/1/fits/1"
    record = json.loads((fit / "record.json").read_text())
    labels = np.load(fit / record["labels"]["$array"])
    np.testing.assert_array_equal(labels, ss.open_study(study).rounds[0][4].labels)
    files = [file for file in study.rglob("[!.]*") if file.is_file()]
    assert {file.suffix for file in files} <= {".json", ".npy", ".parquet"}
    assert not any(str(study.parent).encode() in file.read_bytes() for file in files)


def test_a_result_lives_in_memory_until_saved(study, tmp_path):
    sweep = ss.sweep(ss.load(tmp_path / "rows.csv", id="id"), "kmeans", k=[2, 5])
    sweep.choose(5, "clearest")
    assert sweep.path is None
    sweep.save(study).note("after saving")
    sweep.save(study)
    opened = ss.open_study(study)
    assert [each.settings for each in opened.rounds] == [[3, 4], [2, 5]]
    assert [(each.kind, each.round, each.setting, each.text) for each in opened.journal] == [
        ("choice", 2, 5, "clearest"),
        ("note", 2, None, "after saving"),
    ]
    copy = opened.save(tmp_path / "copy")
    assert copy.path.name == "copy" and copy.journal == ss.open_study(study).journal
    pd.testing.assert_frame_equal(copy.rounds[1].metrics, sweep.metrics)


def test_other_roles_add_a_round_but_other_rows_are_refused(study, tmp_path):
    again = ss.load(tmp_path / "rows.csv", columns=["a", "b"], label="truth")
    assert ss.sweep(again, "kmeans", k=[2], out=study).number == 2
    with pytest.raises(ss.InputError, match="holds other rows"):
        ss.sweep(four_groups(seed=1), "kmeans", k=[2], out=study)
    assert len(ss.open_study(study).rounds) == 2


@pytest.mark.parametrize("target", ["", "source/notes.txt"])
def test_what_is_not_a_study_is_left_alone(tmp_path, target):
    (tmp_path / "source").mkdir()
    (tmp_path / "source/notes.txt").write_text("mine")
    with pytest.raises(ss.InputError, match="not a study"):
        ss.sweep(four_groups(), "kmeans", k=[2], out=tmp_path / target)
    assert [each.name for each in tmp_path.rglob("*")] == ["source", "notes.txt"]
    assert (tmp_path / "source/notes.txt").read_text() == "mine"


def test_a_newer_study_asks_for_an_upgrade(study):
    (study / "study.json").write_text('{"format": "sweepscope-study", "version": 2}')
    with pytest.raises(ss.InputError, match="newer Sweepscope"):
        ss.open_study(study)


def read_everything(path):
    (sweep,) = ss.open_study(path).rounds
    return sweep.labels, sweep.metrics, sweep.data.features, sweep._study.inputs


@pytest.mark.parametrize("damage", ["cut", "delete"])
def test_every_damaged_file_gets_a_clear_message(study, damage):
    for file in [each for each in study.rglob("[!.]*") if each.is_file()]:
        if file.parent.name == "done":
            continue
        whole = file.read_bytes()
        file.write_bytes(whole[: len(whole) // 2]) if damage == "cut" else file.unlink()
        with pytest.raises(ss.InputError, match=r"damaged|not a study"):
            read_everything(study)
        file.write_bytes(whole)


def test_a_lost_iteration_is_noticed(study):
    shutil.rmtree(study / "rounds/1/fits/0")
    with pytest.raises(ss.InputError, match="iterations are gone"):
        read_everything(study)


def test_damaged_evidence_is_computed_again(study):
    count = ss.open_study(study).rounds[0].archetypes().count
    (study / "rounds/1/derived/archetypes/record.json").write_text("{")
    assert ss.open_study(study).rounds[0].archetypes().count == count


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_opening_never_unpickles(study, tmp_path):
    labels = next((study / "rounds/1/fits/0").glob("*labels.npy"))
    np.save(labels, np.array([Touches(tmp_path / "ran")]), allow_pickle=True)
    with pytest.raises(ss.InputError, match="damaged"):
        read_everything(study)
    assert not (tmp_path / "ran").exists()


def test_nothing_outside_the_study_is_read(study, tmp_path):
    record = study / "rounds/1/fits/0/record.json"
    np.save(tmp_path / "outside.npy", np.zeros(240, "i4"))
    record.write_text(record.read_text().replace("0-labels.npy", str(tmp_path / "outside.npy")))
    with pytest.raises(ss.InputError, match="points outside"):
        read_everything(study)


@dataclass
class Anything:
    value: object


keys = st.sampled_from(["$array", "$$", "$float"]) | st.text(max_size=5)
leaves = st.none() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary(max_size=9)


@given(
    st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=8)
)
def test_any_record_comes_back_equal(tmp_path_factory, value):
    store = FolderStore(tmp_path_factory.mktemp("records"))
    store.put("one", Anything(value))
    assert store.get("one", Anything) == Anything(value)


@given(st.integers(0, 1000), st.integers(3, 40), st.integers(1, 5), st.sampled_from([1e-6, 1, 1e9]))
def test_any_sweep_has_scores_in_range_and_opens_equal(
    tmp_path_factory, seed, rows, columns, scale
):
    values = np.random.default_rng(seed).normal(size=(rows, columns)).round(1) * scale
    sweep = ss.sweep(values, "kmeans", k=[1, 2, 5], out=tmp_path_factory.mktemp("any"))
    (opened,) = ss.open_study(sweep.path).rounds
    pd.testing.assert_frame_equal(opened.metrics, sweep.metrics)
    assert sweep.metrics.silhouette.dropna().between(-1, 1).all()
    assert sweep.metrics.variance_explained_pct.dropna().between(0, 100).all()
    for iteration in sweep:
        for name in ("membership", "outlier"):
            scores = getattr(iteration, name)
            assert ((scores >= 0) & (scores <= 1)).all()
            np.testing.assert_array_equal(getattr(opened[iteration.setting], name), scores)
