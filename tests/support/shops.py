"""A table whose groups have groups within them."""

import numpy as np
import pandas as pd

import sweepscope as ss


def nested():
    """Two far families of three groups, with a place, a time and some missing takings."""
    rng = np.random.default_rng(0)
    kinds = np.repeat(np.arange(6), [60, 50, 40, 55, 45, 30])
    centres = np.array([[0, 0], [8, 0], [4, 8], [40, 30], [48, 30], [44, 38]])
    values = centres[kinds] + rng.normal(size=(len(kinds), 2))
    years = np.where(kinds == 5, rng.integers(2016, 2021, len(kinds)), 2010 + np.arange(280) % 11)
    table = pd.DataFrame(values, columns=["sales", "staff"]).assign(
        shop=[f"S{at:03}" for at in range(len(kinds))],
        town=np.array(["Köln", "=Bonn", "Łódź", "Gent", "Graz", "Lund"])[kinds],
        opened=[f"{year}-06-01T09:00:00+02:00" for year in years],
        lon=5 + values[:, 0] / 10,
        lat=48 + values[:, 1] / 10,
    )
    roles = {"id": "shop", "label": "town", "time": "opened", "lon": "lon", "lat": "lat"}
    return ss.load(table, columns=["sales", "staff"], scale="none", **roles)
