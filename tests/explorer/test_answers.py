import numpy as np
import pytest
from scipy.stats import gaussian_kde, iqr

import sweepscope as ss
from sweepscope.data.arrays import narrowed
from sweepscope.explorer.requests import answer
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import pack, unpack


def ask(result, name, **args):
    return unpack(pack(answer(Site(result._study), name, {"round": 1, **args})))


@pytest.mark.parametrize("score", ["membership", "outlier"])
def test_violins_are_scipys_densities_at_one_silverman_bandwidth(shop_sweep, score):
    violins = ask(shop_sweep, "violins")[score]
    groups = [getattr(it, score)[it.labels == g] for it in shop_sweep for g in it.groups.index]
    pooled = np.concatenate(groups)
    spread = min(pooled.std(), iqr(pooled) / 1.34)
    bandwidth = 0.9 * spread * (len(pooled) / len(groups)) ** -0.2
    assert violins["bandwidth"] == pytest.approx(bandwidth, rel=0.01)

    points = np.linspace(0, 1, violins["points"])
    curves = violins["curves"].reshape(len(groups), -1) * violins["peaks"][:, None] / 255
    for values, curve, quartiles in zip(
        groups, curves, violins["quartiles"].reshape(-1, 3), strict=True
    ):
        density = gaussian_kde(values, violins["bandwidth"] / values.std(ddof=1))
        mirrored = density(points) + density(-points) + density(2 - points)
        assert curve == pytest.approx(mirrored, abs=0.01 * mirrored.max())
        assert quartiles == pytest.approx(np.quantile(values, [0.25, 0.5, 0.75]), abs=6e-4)


def test_paths_hold_every_label_of_a_sweep_too_long_for_one_integer():
    sweep = ss.sweep(np.random.default_rng(0).random((300, 2)), "kmeans", k=range(20, 45))
    paths = ask(sweep, "paths")
    rebuilt = np.column_stack([labels[paths["ofRow"]] for labels in paths["labels"]])
    assert (rebuilt == sweep.labels.to_numpy()).all()
    assert len(paths["sizes"]) == len(sweep.labels.drop_duplicates())


def test_ids_too_large_for_javascript_travel_as_text(shops):
    table = shops.assign(shop=2**60 + np.arange(len(shops)))
    ids = ask(ss.sweep(ss.load(table, id="shop"), "kmeans", k=2), "ids")
    assert [int(ids["names"][code]) for code in ids["codes"]] == list(table["shop"])


def test_messages_keep_values_and_drop_what_json_cannot_hold():
    sent = {
        "small": narrowed(np.array([-1, 127])),
        "large": np.array([2**40]),
        "gap": [np.nan, "é"],
    }
    got = unpack(pack(sent))
    assert (got["small"].dtype, list(got["small"])) == (np.int8, [-1, 127])
    assert (list(got["large"]), got["gap"]) == ([2**40], [None, "é"])
    assert narrowed(np.array([128]))[0] == 128
