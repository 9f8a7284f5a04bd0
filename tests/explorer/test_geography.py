import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path

import sweepscope as ss
from sweepscope.explorer.atlas import backdrops
from sweepscope.explorer.geography import locate

ON_LAND = {
    "Greenwich": ((0.0, 51.48), True),
    "the Channel": ((0.0, 50.2), False),
    "Viti Levu": ((178.0, -17.8), True),
    "the Koro Sea, east of 180": ((180.5, -17.6), False),
    "Chukotka, east of 180": ((184.0, 67.0), True),
    "Chukotka, west of -180": ((-186.0, 67.0), True),
    "Antarctica": ((30.0, -80.0), True),
    "the Pacific": ((220.0, 0.0), False),
}


def lines(pairs):
    ends = np.flatnonzero(np.isnan(pairs[:, 0]))
    return [line[:-1] for line in np.split(pairs, ends + 1)[:-1]]


def square(west, south, side=1):
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    return [[[(west + side * x + 180) % 360 - 180, south + side * y] for x, y in corners]]


def with_shapes(**geometries):
    features = [{"type": "Feature", "id": id, "geometry": each} for id, each in geometries.items()]
    table = pd.DataFrame({"code": [*geometries, "none"], "a": np.arange(len(geometries) + 1) ** 2})
    return ss.load(table, id="code", shapes={"type": "FeatureCollection", "features": features})


@pytest.mark.parametrize(("place", "on_land"), ON_LAND.values(), ids=ON_LAND)
def test_land_is_where_it_should_be_at_every_scale(place, on_land):
    lon, lat = place
    found = backdrops((lon - 0.1, lat - 0.1, lon + 0.1, lat + 0.1))
    assert len(found) == 3
    for backdrop in found:
        rings = sum(Path(ring).contains_point(place) for ring in lines(backdrop.land))
        assert rings % 2 == on_land
    assert len(found[0].land) < 5_000


def test_a_region_across_the_180th_meridian_stays_whole_and_beside_its_neighbour():
    found = locate(
        with_shapes(
            across={"type": "Polygon", "coordinates": square(179.5, 10)},
            east={"type": "MultiPolygon", "coordinates": [square(182, 10, 2), square(181, 5, 0.1)]},
            dot={"type": "Point", "coordinates": [178, 11, 250]},
        )
    )
    assert found.outlines.rows.tolist() == [0, 1, 1]
    np.testing.assert_allclose(found.places, [[180, 10.5], [183, 11], [178, 11], [np.nan] * 2])
    assert found.home == (178, 10, 184, 12)


def test_a_few_far_rows_do_not_shrink_the_map():
    places = np.vstack([np.random.default_rng(0).uniform(50, 51, (500, 2)), [[0, 0]]])
    found = locate(ss.load(pd.DataFrame(places, columns=["lon", "lat"]), lon="lon", lat="lat"))
    assert found.home == pytest.approx((50, 50, 51, 51), abs=0.02)
    assert found.places[-1].tolist() == [0, 0]
