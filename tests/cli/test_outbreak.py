from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.cli.demos.outbreak import BACKGROUND, outbreak


def test_the_outbreak_is_labelled_as_simulated_and_its_clusters_are_recovered():
    demo = outbreak()
    assert "Simulated" in demo.about and "simulated" in demo.data.source.name
    sweep, planted = ss.sweep(demo.data, demo.method, **demo.params), demo.data.labels
    best = max(sweep.labels, key=lambda eps: adjusted_rand_score(planted, sweep.labels[eps]))
    labels = sweep[best].labels
    assert labels.max() + 1 == len(planted.categories) - 1 == 7
    for name in planted.categories.drop(BACKGROUND):
        rows = planted == name
        overlaps = [(rows & (labels == g)).sum() / (rows | (labels == g)).sum() for g in range(7)]
        assert max(overlaps) > 0.85, name
