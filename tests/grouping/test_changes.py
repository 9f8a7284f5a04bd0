import numpy as np
import pytest

import sweepscope as ss
from sweepscope.grouping.changes import flow_kinds, name_changes
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.tracks import track_groups


def labelings(flows):
    """Two labelings with these (source, target): count."""
    return np.repeat(np.array(list(flows), np.int32), list(flows.values()), axis=0).T


@pytest.mark.parametrize(
    ("flows", "expected"),
    [
        ({(0, 1): 50, (1, 0): 50}, {("persists", (0,), (1,)), ("persists", (1,), (0,))}),
        ({(0, 0): 60, (0, 1): 40}, {("clean split", (0,), (0, 1))}),
        ({(0, 0): 30, (1, 0): 70}, {("merge", (1, 0), (0,))}),
        ({(-1, 0): 30, (-1, -1): 5}, {("born from noise", (-1,), (0,))}),
        ({(0, -1): 30}, {("lost to noise", (0,), (-1,))}),
        ({(0, 0): 20, (-1, 0): 80}, {("persists", (0,), (0,))}),
        (
            {(0, 0): 25, (0, 1): 25, (1, 0): 25, (1, 1): 25},
            {("reshuffle", (0, 1), (0,)), ("reshuffle", (0, 1), (1,))},
        ),
        (
            {(g, g): 90 for g in range(4)} | {(g, 4): 10 for g in range(4)},
            {("persists", (g,), (g,)) for g in range(4)} | {("wastebasket", (0, 1, 2, 3), (4,))},
        ),
    ],
)
def test_each_change_gets_its_name(flows, expected):
    changes = name_changes(overlap(*labelings(flows)))
    assert {(each.kind, each.sources, each.targets) for each in changes} == expected


def test_a_few_stray_rows_do_not_spoil_a_clean_split():
    flows = overlap(*labelings({(0, 0): 50, (0, 1): 45, (1, 1): 5, (1, 2): 90, (1, -1): 3}))
    assert flow_kinds(flows).tolist() == [
        *["clean split"] * 2,
        "reshuffle",
        "persists",
        "lost to noise",
    ]


@pytest.mark.parametrize("seed", range(30))
def test_every_group_is_in_some_change(seed):
    rng = np.random.default_rng(seed)
    left = rng.integers(-1, 6, 80)
    right = np.where(
        rng.random(80) < rng.random(), rng.integers(-1, 6, 7)[left], rng.integers(-1, 6, 80)
    )
    changes = name_changes(overlap(left, right))
    assert {g for each in changes for g in each.sources} >= set(left) - {-1}
    assert {g for each in changes for g in each.targets} >= set(right) - {-1}


def test_a_split_names_the_feature_that_drives_it():
    rows = np.random.default_rng(0).normal(size=(300, 4))
    rows[:100, 0] += 30
    rows[200:, 2] += 9
    sweep = ss.sweep(rows, "kmeans", k=[2, 3])
    changes = sweep.changes(2, 3).set_index("kind")
    assert changes.loc["clean split", "drivers"] == [sweep.dimensions[2]]
    assert changes["rows"].to_dict() == {"clean split": 200, "persists": 100}


def test_tracks_follow_groups_whatever_their_numbers():
    steps = [[0] * 6 + [1] * 4, [1] * 6 + [0] * 4, [0] * 3 + [1] * 3 + [2] * 3 + [-1]]
    table = track_groups(np.array(steps), [2, 2, 3]).set_index(["position", "group"])
    assert table["lifespan"].tolist() == [2, 3, 3, 2, 1, 1, 3]
    assert table.loc[(0, 1), "track"] == table.loc[(2, 2), "track"]
    assert table.loc[(1, 0), "persistence"] == pytest.approx((1 + 3 / 4) / 2)
    assert table.loc[(1, 1), ["first", "last"]].tolist() == [0, 1]
