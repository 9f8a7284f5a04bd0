"""Each fault is planted in a map that is otherwise perfect, and must be the one that is found."""

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss

CENTRES = np.array([[0, 0], [9, 0], [0, 14], [24, 20.0]])
KINDS = np.repeat(list("abcd"), 150)
ROWS = np.repeat(CENTRES, 150, axis=0) + np.random.default_rng(0).uniform(-3, 3, (600, 2))


def found(drawn, rows=ROWS, kinds=KINDS):
    findings = ss.diagnose(ss.load(rows, label=kinds), drawn).diagnosis.findings
    return {(finding.kind, *sorted(finding.labels)) for finding in findings}


def moved(rows, by, values=ROWS):
    return values + np.outer(rows, by)


def test_a_faithful_map_draws_no_complaint():
    result = ss.diagnose(ss.load(ROWS, label=KINDS), 3 * ROWS[:, ::-1])
    assert result.diagnosis.findings == ()
    assert result.diagnosis.overall_assessment.key_weaknesses == []
    assert result.diagnosis.dendrogram_comparison.agreement_level == "high"


def test_a_torn_label_is_told_from_one_that_is_split_in_the_data():
    half = (KINDS == "d") & (np.arange(600) % 2 == 0)
    torn = moved(half, [10, 0])
    assert ("fragmented", "d") in found(torn)
    assert found(torn, rows=torn) == {("split_in_data", "d")}


def test_an_overlap_is_put_down_to_the_map_or_to_the_data():
    laid_over = moved(KINDS == "b", [-9, 0])
    assert {("overlap_on_map", "a", "b")} == {f for f in found(laid_over) if "overlap" in f[0]}
    assert found(laid_over, rows=laid_over) == {("overlap_in_data", "a", "b")}


def test_a_branch_that_moved_is_named():
    assert ("moved_branch", "b") in found(moved(KINDS == "b", [24, 20]))


def test_a_dominant_label_is_named():
    assert ("dominant", "a") in found(ROWS, kinds=np.where(KINDS == "d", "d", "a"))


def test_crowding_is_found():
    squeezed = np.where((KINDS != "d")[:, None], ROWS / 20, ROWS)
    assert ("crowding",) in found(squeezed)


def test_scattered_rows_are_false_neighbours_and_outliers():
    drawn = ROWS.copy()
    drawn[::10] = np.random.default_rng(1).uniform(-10, 40, (60, 2))
    assert {"false_neighbors", "outliers"} <= {finding[0] for finding in found(drawn)}


def test_rows_with_no_label_and_labels_with_no_rows_break_nothing():
    kinds = pd.Categorical(np.where(np.arange(600) % 7, KINDS, None), list("abcde"))
    result = ss.diagnose(ss.load(ROWS, label=kinds), ROWS)
    assert result.dendrograms.leaves == tuple("abcd")
    assert result.diagnosis.findings == ()


def test_it_agrees_with_score_and_derives_labels_that_get_no_weight():
    drawn = ROWS + np.random.default_rng(2).normal(size=ROWS.shape)
    result, plain = ss.diagnose(ROWS, drawn), ss.score(ROWS, drawn)
    assert result.metrics.trustworthiness == pytest.approx(plain.trustworthiness)
    assert any("derived" in note for note in result.notes)
    assert "Silhouette" not in result.diagnosis.score_rationale


@pytest.mark.parametrize("id_role", [None, "cell"])
def test_a_file_of_coordinates_is_joined_by_id(id_role, tmp_path):
    table = pd.DataFrame(ROWS, columns=["a", "b"]).assign(cell=[f"c{at}" for at in range(600)])
    data, path = ss.load(table, id=id_role, scale="none"), tmp_path / "map.csv"
    table.sample(frac=1, random_state=0).to_csv(path, index=False)
    assert ss.diagnose(data, path).metrics.stress == pytest.approx(0, abs=1e-6)
    table.iloc[2:].to_csv(path, index=False)
    with pytest.raises(ss.InputError, match="no coordinates for 2 rows: c0, c1"):
        ss.diagnose(data, path)


def test_row_names_are_ids_and_ids_that_do_not_match_are_refused(tmp_path):
    table = pd.DataFrame(ROWS, columns=["a", "b"], index=[f"c{at}" for at in range(600)])
    data, path = ss.load(table, scale="none"), tmp_path / "map.csv"
    table.sample(frac=1, random_state=0).to_csv(path)
    assert ss.diagnose(data, path).metrics.stress == pytest.approx(0, abs=1e-6)
    table.rename(index="{}-1".format).to_csv(path)
    with pytest.raises(ss.InputError, match="c0-1, c1-1 and 598 more, but the data's are c0"):
        ss.diagnose(data, path)
