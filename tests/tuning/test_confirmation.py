from dataclasses import replace

import numpy as np
from scipy import stats

from sweepscope.tuning.confirmation import confirm, impacts_of
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Run
from sweepscope.tuning.report import Expectation

USUAL = Run(0.9, 0.9, 0.4, 0.4, 0.6, 1.0, None, None, 1.0, 10)
RECALL = Objective.of({"neighbor_recall": 1})


def runs(recalls, **others):
    return {at: replace(USUAL, neighbor_recall=each, **others) for at, each in enumerate(recalls)}


def test_a_gain_is_real_exactly_when_scipys_t_test_says_so():
    generator, verdicts = np.random.default_rng(0), []
    for gain in np.linspace(-0.03, 0.06, 40):
        old, new = generator.normal([[0.4], [0.4 + gain]], 0.01, (2, 3))
        test = stats.ttest_ind(new, old)
        verdicts.append(confirm(RECALL, 1, runs(old), runs(new)).real)
        assert verdicts[-1] == (test.pvalue < 0.05 and test.statistic > 0)
    assert 5 < sum(verdicts) < 35


def test_a_loss_on_a_metric_that_was_not_optimised_is_shown():
    confirmation = confirm(RECALL, 1, runs([0.4, 0.41, 0.39]), runs([0.6, 0.61, 0.59], stress=0.5))
    changes = {each.metric: (each.optimised, each.change) for each in confirmation.metrics}
    assert changes["neighbor_recall"] == (True, "better")
    assert changes["stress"] == (False, "worse")
    assert changes["spearman"] == (False, "same")
    assert "6.00 of 10 on fresh seeds, against the baseline's 4.00" in confirmation.headline
    assert confirmation.headline.endswith("at a cost in stress.")
    assert "real, at a cost in stress (0.400 to 0.500)." in confirmation.summary


def test_an_expectation_is_confirmed_only_beyond_seed_noise():
    up = [Expectation(metric="neighbor_recall", direction="up")]
    repeats = list(runs([0.39, 0.40, 0.41]).values())
    found = [impacts_of(up, USUAL, after, repeats)[0] for after in runs([0.5, 0.405, 0.3]).values()]
    assert [each.confirmed for each in found] == [True, False, False]
    assert [each.within_noise for each in found] == [False, True, False]
