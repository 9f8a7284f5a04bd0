import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.api.examples import find_example
from sweepscope.api.examples.outbreak import BACKGROUND


def swept(name):
    example = find_example(name)
    return ss.sweep(example.data, example.method, **example.params)


def test_the_verdict_recovers_the_outbreaks_planted_clusters():
    sweep = swept("outbreak")
    assert sweep.notes[0].startswith("Simulated")
    labels, planted = sweep[sweep.verdict().setting].labels, sweep.data.labels
    assert labels.max() + 1 == len(planted.categories) - 1 == 7
    for name in planted.categories.drop(BACKGROUND):
        rows = planted == name
        overlaps = [(rows & (labels == g)).sum() / (rows | (labels == g)).sum() for g in range(7)]
        assert max(overlaps) > 0.8, name
    river = np.bincount(labels[(planted == "river") & (labels >= 0)]).argmax()
    terms = sweep[sweep.verdict().setting].terms()
    assert "nausea" in set(terms.term[terms.group == river])


@pytest.mark.parametrize("name", ["regions", "cells"])
def test_the_verdict_recovers_planted_kinds(name):
    sweep = swept(name)
    assert sweep.notes[0].startswith("Simulated")
    assert adjusted_rand_score(sweep.data.labels, sweep[sweep.verdict().setting].labels) > 0.95


def test_the_topics_of_a_real_manual_follow_its_subjects():
    topics = ss.sweep(ss.example("topics"), "nmf", k=12)[12]
    assert topics.cross_table().ari > 0.15
    assert {"matrix", "filter", "distribution"} <= set(topics.terms(3).term)
