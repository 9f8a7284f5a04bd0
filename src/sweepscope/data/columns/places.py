"""Reads two columns as places, and lays out longitude and latitude in metres."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from sweepscope.data.arrays.metric import EARTH_RADIUS
from sweepscope.data.columns.numbers import as_numbers
from sweepscope.data.wording import option
from sweepscope.errors import InputError

_DEGREES = re.compile(
    r"\s*([NSEW])?\s*(-)?([\d.,]+)\s*[°º]?\s*(?:([\d.,]+)\s*['′’]\s*)?"
    r"(?:([\d.,]+)\s*(?:[\"″”]|'')\s*)?([NSEW])?\s*"
)


def as_places(pair: pd.DataFrame, on_earth: bool, decimal: str | None) -> np.ndarray:
    """An (n, 2) array, NaN in both columns where either is missing."""
    columns = [_coordinate(column, on_earth, decimal) for _, column in pair.items()]
    places = np.column_stack(columns).astype(float, copy=False)
    places[~np.isfinite(places).all(axis=1)] = np.nan
    if on_earth:
        _require_degrees(places, *pair.columns)
        places[places[:, 0] > 180, 0] -= 360
    return places


def earth_centred(places: np.ndarray) -> np.ndarray:
    """Longitude and latitude in degrees as x, y and z in metres from the Earth's centre."""
    lon, lat = np.radians(places).T
    ring = np.cos(lat)
    return EARTH_RADIUS * np.column_stack([ring * np.cos(lon), ring * np.sin(lon), np.sin(lat)])


def _coordinate(column: pd.Series, on_earth: bool, decimal: str | None) -> np.ndarray:
    if on_earth and column.dtype.kind == "O":
        codes, spellings = pd.factorize(column)
        numbers = np.array([*map(_degrees, spellings), np.nan])[codes]
        if np.isfinite(numbers).any():
            return numbers
    elif (read := as_numbers(column, decimal)) is not None:
        return read
    raise InputError(f"Column {column.name!r} holds no numbers, so it cannot be a coordinate.")


def _degrees(text: str) -> float:
    """Degrees from forms such as -0.13, 51,5 N and 51°30'26"N."""
    with suppress(ValueError):
        return float(text)
    parts = _DEGREES.fullmatch(text.replace("−", "-").replace("+", "").upper())
    if parts is None:
        return np.nan
    before, minus, *sixtieths, after = parts.groups("")
    try:
        size = sum(float(p.replace(",", ".") or 0) / 60**at for at, p in enumerate(sixtieths))
    except ValueError:
        return np.nan
    return -size if minus or before + after in ("S", "W") else size


def _require_degrees(places: np.ndarray, lon: str, lat: str) -> None:
    west_east, south_north = np.abs(places).T
    planar = f"For projected coordinates, use {option('x')} and {option('y')}."
    if (beyond := np.flatnonzero(south_north > 90)).size:
        swapped = np.nanmax(west_east) <= 90 and np.nanmax(south_north) <= 360
        raise InputError(
            t"Column {lat!r} is given as latitude, but row {beyond[0] + 1:,} holds "
            t"{places[beyond[0], 1]:g,row}, beyond 90 degrees. "
            + (t"Are lon ({lon!r}) and lat ({lat!r}) swapped?" if swapped else t"{planar}")
        )
    if (beyond := np.flatnonzero((places[:, 0] < -180) | (places[:, 0] > 360))).size:
        raise InputError(
            t"Column {lon!r} is given as longitude, but row {beyond[0] + 1:,} holds "
            t"{places[beyond[0], 0]:g,row}, outside -180 to 360 degrees. {planar}"
        )
