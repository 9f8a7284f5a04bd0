"""What a report's views are given when columns are left out."""

import numpy as np
import pytest

import sweepscope as ss
from sweepscope.explorer.embedded import embedded
from sweepscope.explorer.requests import answer
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import pack
from tests.support.tuning import NAMES, cells

DRAWN = ("lon", "UMAP_1", "gene_a")


@pytest.fixture(scope="module")
def tuning():
    table = cells()
    others = np.random.default_rng(1).uniform(40, 41, (4, len(table)))
    table = table.assign(**dict(zip(("lon", "lat", "UMAP_1", "UMAP_2"), others, strict=True)))
    genes = [name for name in table if name.startswith("gene")]
    data = ss.load(table, id="id", label="kind", columns=genes, lon="lon", lat="lat")
    return ss.tune(data, "pacmap", max_trials=2)


def held(tuning, *exclude):
    site = Site(tuning._study, live=False, exclude=exclude)
    return b"".join(pack(answer(site, name, args)) for name, args in embedded(site))


@pytest.mark.parametrize("column", DRAWN)
def test_a_left_out_column_reaches_no_view(tuning, column):
    value = np.float32(tuning.data.table[column].iloc[7]).tobytes()
    assert value in held(tuning)
    assert value not in held(tuning, column)


def test_left_out_labels_are_named_nowhere_in_a_tunings_history(tuning):
    assert all(name.encode() in held(tuning) for name in NAMES)
    assert not any(name.encode() in held(tuning, "kind") for name in NAMES)
