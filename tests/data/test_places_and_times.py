import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import haversine_distances

from sweepscope.data.arrays.metric import EARTH_RADIUS, from_straight
from sweepscope.data.load import load
from sweepscope.errors import InputError

PLACES = pd.DataFrame({"lon": [179.999, -179.999, -0.1, 151.2], "lat": [10, 10, 51.5, -33.9]})
MOMENTS = pd.to_datetime(["2024-01-02 09:30", "2024-03-25 17:05", "2023-12-01 00:00"])


def test_distances_are_metres_across_the_180th_meridian():
    data = load(PLACES, lon="lon", lat="lat")
    straight = np.linalg.norm(data.features[:, None] - data.features, axis=2)
    expected = haversine_distances(np.radians(PLACES[["lat", "lon"]])) * EARTH_RADIUS
    np.testing.assert_allclose(from_straight(straight, data.prepared.metric), expected, atol=1e-3)
    assert data.prepared.unit == "metres"


def test_swapped_coordinates_are_refused_by_name():
    with pytest.raises(InputError, match=r"'lon' is given as latitude.*swapped"):
        load(PLACES, lon="lat", lat="lon")


def test_other_spellings_of_degrees():
    table = pd.DataFrame({"lon": ["0°07′30″W", "3,5 E", "1e-5"], "lat": ["51.5N", "S 2", "−1"]})
    expected = [[-0.125, 51.5], [3.5, -2], [1e-5, -1]]
    np.testing.assert_allclose(load(table, lon="lon", lat="lat").places, expected)
    assert load({"a": [350], "b": [0]}, lon="a", lat="b").places[0, 0] == -10


def test_unplaced_rows_are_left_out_only_when_places_are_the_features():
    table = PLACES.assign(lat=[10, np.nan, 51.5, 0], size=[1.0, 2, 3, 4], post=list("abcd"))
    by_place = load(table, lon="lon", lat="lat")
    assert list(by_place.rows) == [0, 2, 3]
    assert "1 row with no usable coordinates (id 1)" in by_place.notes[0]
    by_size = load(by_place, columns="size")
    assert len(by_size) == 4 and by_size.prepared.names == ("size",)
    assert not load(by_place, text="post").has_features
    assert load(by_place, text="post", use="places").prepared.metric == "great_circle"


def times_of(values, name="when", **options):
    return load(pd.DataFrame({name: values, "v": 1.0}), time=name, **options).times


@pytest.mark.parametrize(
    "values",
    [
        MOMENTS,
        MOMENTS.tz_localize("UTC").tz_convert("Asia/Kolkata"),
        MOMENTS.tz_localize("UTC").tz_convert("Europe/Berlin").map(pd.Timestamp.isoformat),
        *map(
            MOMENTS.strftime,
            ["%Y-%m-%dT%H:%MZ", "%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p", "%d.%m.%Y, %H:%M:%S"],
        ),
        *map(MOMENTS.strftime, ["%Y/%m/%d %H:%M", "%d %b %Y %H:%M", "%a %b %d %H:%M:%S +0000 %Y"]),
        ["2024-01-02 09:30", "03/25/2024 17:05", "December 1, 2023"],
        (MOMENTS - pd.Timestamp(0)) // pd.Timedelta("1s"),
        (MOMENTS - pd.Timestamp(0)) // pd.Timedelta("1ms"),
        (MOMENTS - pd.Timestamp("1899-12-30")) / pd.Timedelta("1D"),
    ],
)
def test_spellings_of_times(values):
    np.testing.assert_array_equal(times_of(values), MOMENTS.to_numpy())


def test_years_and_packed_dates():
    assert times_of([1990, None]).astype("datetime64[D]").astype(str).tolist() == [
        "1990-01-01",
        "NaT",
    ]
    assert times_of([20240131])[0] == np.datetime64("2024-01-31")


def test_ambiguous_dates_name_the_option():
    dates = ["01/02/2024", "03/04/2024"]
    with pytest.raises(InputError, match=r"01/02/2024.*--dayfirst"):
        times_of(dates)
    assert times_of(dates, dayfirst=True)[0] == np.datetime64("2024-02-01")
    assert times_of(dates, dayfirst=False)[0] == np.datetime64("2024-01-02")
    with pytest.raises(InputError, match="one order"):
        times_of(["13/01/2024", "01/13/2024"])


def test_a_stray_date_is_named():
    data = load({"day": [*["2024-01-02"] * 4, "May"], "v": 1.0}, time="day")
    assert np.isnat(data.times[4]) and "1 row (id 4)" in data.notes[0]


def test_earthquakes_with_mixed_dates(shared_data):
    path = shared_data / "spacetime/earthquakes_world_23k.csv.gz"
    expected = pd.to_datetime(pd.read_csv(path)["Date"], format="mixed", utc=True)
    np.testing.assert_array_equal(load(path, time="date").times, expected.dt.tz_convert(None))
