"""Stable, separated groups that are not what they seem."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support import planted
from tests.support.cells import batched_cells


def verdict_on(rows, **options):
    return ss.explore(rows, map=False, refits=3, **options).verdict()


@pytest.mark.parametrize("name", planted.OTHER_STRUCTURELESS)
def test_coarse_values_are_no_groups(name):
    rows = planted.OTHER_STRUCTURELESS[name](np.random.default_rng(0), 400, 6)
    assert ss.sweep(rows, "kmeans", k=[2, 3], refits=2).verdict().separated is False


def test_a_lone_flag_makes_no_groups():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(400, 4)), columns=list("abcd"))
    table["member"] = rng.integers(2, size=400)
    assert verdict_on(table, columns=list(table)).separated is False


def test_shuffled_columns_are_named_as_the_cause_and_whole_ones_are_not():
    flowers, rng = load_iris(as_frame=True).data, np.random.default_rng(0)
    flowers = pd.concat([flowers] * 3, ignore_index=True) + rng.normal(0, 0.05, (450, 4))
    shuffled = verdict_on(flowers.apply(rng.permutation))
    assert "petal" in shuffled.cause.quoted and shuffled.headline.startswith(shuffled.cause.text)
    assert verdict_on(flowers).cause is None


def test_rings_are_not_blamed_on_a_column():
    rows, truth = planted.rings(np.random.default_rng(0), 250, 2)
    verdict = verdict_on(rows)
    assert verdict.cause is None and adjusted_rand_score(truth, verdict.level.labels) > 0.95


def test_skewed_amounts_get_a_usable_segmentation():
    table = pd.DataFrame(np.random.default_rng(0).lognormal(3, 1.2, (600, 4)), columns=list("abcd"))
    found = ss.explore(table, map=False, refits=3)
    assert found.verdict().separated is False and found.final.groups["share"].min() > 0.05
    assert any("log" in note for note in found.sweep.notes)


def test_a_tight_spot_and_strays_are_one_group_and_noise():
    rng = np.random.default_rng(0)
    found = ss.explore(np.r_[rng.normal(0, 0.05, (200, 2)), rng.uniform(3, 9, (8, 2))], map=False)
    assert found.verdict().headline.startswith("One group and 8 stray rows")
    assert found.final.labels.tolist() == [0] * 200 + [-1] * 8


def test_a_group_needs_enough_rows_to_be_judged():
    sweep = ss.sweep(np.random.default_rng(0).normal(size=(22, 3)), "kmeans", k=range(3, 31))
    assert sweep.verdict().setting <= 4 and np.isnan(sweep.stability(22).jaccard).all()


def test_groups_that_follow_the_batch_are_the_headline_and_harmony_is_offered():
    cells, _ = batched_cells(450)
    data = ss.load(cells, batch="donor")
    verdict = ss.sweep(data, "leiden", resolution=[0.2, 0.5], refits=2).verdict()
    assert verdict.headline.startswith("The groups follow the batch")
    proposal = verdict.next_round
    again = ss.sweep(data, proposal.method, **proposal.options).verdict()
    assert again.cause is None and adjusted_rand_score(cells.obs["type"], again.level.labels) > 0.9
