import shutil

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from tests.support.browser import browser, explore, page  # noqa: F401
from tests.support.planted import blobs
from tests.support.shops import nested


@pytest.fixture(scope="session")
def shops():
    """Four blobs in three columns, with ids, a label and a column that is no feature."""
    rng = np.random.default_rng(0)
    values, planted = blobs(rng, [90, 70, 50, 30], width=3, gap=8)
    return pd.DataFrame(values.round(3), columns=["sales", "staff", "floor"]).assign(
        shop=[f"S{at:03}" for at in range(len(values))],
        kind=np.array(["bakery", "florist", "grocer", "kiosk"])[planted],
        opened=rng.integers(1990, 2020, len(values)),
    )


@pytest.fixture
def shop_sweep(shops, tmp_path):
    data = ss.load(shops, id="shop", label="kind", columns=["sales", "staff", "floor"])
    return ss.sweep(data, "kmeans", k=range(2, 9), out=tmp_path / "shops.study")


@pytest.fixture(scope="session")
def _towns(tmp_path_factory):
    out, data = tmp_path_factory.mktemp("towns") / "towns.study", nested()
    ss.sweep(data, "kmeans", k=range(2, 9), out=out).verdict()
    ss.sweep(data, "ward", k=[2, 3], out=out).verdict()
    ss.open_study(out).round(1).choose(6, "Six towns")
    return out


@pytest.fixture
def towns(_towns, tmp_path):
    """A study to edit: k-means with k = 6 chosen in round 1, and Ward in round 2."""
    return ss.open_study(shutil.copytree(_towns, tmp_path / "towns.study"))
