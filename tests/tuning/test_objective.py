from types import SimpleNamespace

import pytest

from sweepscope.errors import InputError
from sweepscope.tuning.objective import NAMED_WEIGHTS, Objective

PAPERS_BASELINE = SimpleNamespace(
    trustworthiness=0.9952, silhouette=0.0556, spearman=0.5564, stress=0.5863, lof_median=1.013
)


@pytest.mark.parametrize(
    ("preset", "printed"),
    [("gpt-5.2", 6.80), ("claude-opus-4-5", 7.06), ("gemini-3-pro-preview", 7.02)],
)
def test_the_presets_give_the_scores_of_table_2(preset, printed):
    assert Objective.of(preset).score(PAPERS_BASELINE) == pytest.approx(printed, abs=0.006)


@pytest.mark.parametrize("name", NAMED_WEIGHTS)
def test_weights_sum_to_one_with_and_without_labels(name):
    unlabelled = Objective.of(name).without_labels().weights
    assert sum(Objective.of(name).weights.values()) == pytest.approx(1)
    assert sum(unlabelled.values()) == pytest.approx(1)
    assert "silhouette" not in unlabelled


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("balancd", "Did you mean 'balanced'"),
        ({"stres": 1}, "Did you mean 'stress'"),
        ({"stress": -1}, "0 or more"),
        ({"stress": float("nan")}, "0 or more"),
        ({"stress": 0}, "above 0"),
        (3, "a name, or weights"),
    ],
)
def test_bad_goals_are_refused(goal, message):
    with pytest.raises(InputError, match=message):
        Objective.of(goal)
