"""Reads a column as times."""

import numpy as np
import pandas as pd


def as_times(column: pd.Series, dayfirst: bool | None = None) -> np.ndarray:
    if column.dtype.kind in "iuf":
        return pd.to_datetime(column, format="%Y").to_numpy("datetime64[ms]")
    times = pd.to_datetime(column, format="mixed", utc=True, dayfirst=bool(dayfirst))
    return times.dt.tz_localize(None).to_numpy("datetime64[ms]")
