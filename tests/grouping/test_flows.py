import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.grouping.flows import adjusted_rand, overlap
from tests.support.samples import four_groups

labels = st.integers(-1, 4) | st.integers(-1, 400)
label_pairs = st.lists(st.tuples(labels, labels), min_size=1, max_size=200).map(np.array)


@given(label_pairs)
def test_flows_conserve_rows(pairs):
    flows = overlap(*pairs.T)
    counted = dict(zip(zip(flows.source, flows.target, strict=True), flows.count, strict=True))
    assert counted == pd.DataFrame(pairs).value_counts().to_dict()


@given(label_pairs)
def test_agreement_matches_scikit_learn(pairs):
    assert adjusted_rand(*pairs.T) == pytest.approx(adjusted_rand_score(*pairs.T))


@pytest.fixture(scope="module")
def sweep():
    return ss.sweep(ss.load(four_groups(), id="id"), "kmeans", k=[2, 4, 7])


def test_flows_join_any_two_iterations(sweep):
    flows = sweep.flows(2, 7)
    assert flows.columns.tolist() == ["source", "target", "count", "kind"]
    expected = sweep.labels.value_counts([2, 7])
    assert flows.set_index(["source", "target"])["count"].to_dict() == expected.to_dict()


def test_transition_classes_are_columns_of_rows(sweep):
    labels = sweep.labels
    onward = sweep.transitions_from(4, 1)
    assert onward.dropna().to_dict() == {
        row: f"4:1 → 7:{group}" for row, group in labels[7][labels[4] == 1].items()
    }
    back = sweep.transitions_to(4, 1)
    assert back.dropna().to_dict() == {
        row: f"2:{group} → 4:1" for row, group in labels[2][labels[4] == 1].items()
    }
    details = sweep.transition_details((2, labels[2].iloc[0]), (7, labels[7].iloc[0]))
    left, right = labels[2] == labels[2].iloc[0], labels[7] == labels[7].iloc[0]
    assert ((details == "shared") == (left & right)).all()
    assert ((details == "left only") == (left & ~right)).all()
    assert (details.isna() == ~(left | right)).all()
    with pytest.raises(ss.InputError, match="no group 9"):
        sweep.transitions_from(4, 9)
