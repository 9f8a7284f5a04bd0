"""Works out the roles of a dataset's columns, for a user who has named none."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from sweepscope.data import names
from sweepscope.data.basis import is_whole, measurements
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.places import as_places
from sweepscope.data.readers import read
from sweepscope.data.readers.options import Reading
from sweepscope.data.recipe import PLACES, Recipe
from sweepscope.data.times import as_times
from sweepscope.data.values import is_numbered
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed

BATCH_NAMES = ("batch", "sample", "sample id", "donor", "donor id", "patient", "orig ident")
LON_WORDS = {"lon", "lng", "long", "longitude"}
LAT_WORDS = {"lat", "latitude"}
TIME_WORDS = {"date", "time", "timestamp", "datetime"}
MOST_CLASSES = 200
SAMPLE_ROWS = 1_000
FEWEST_WORDS = 5
WORDS_OF_A_DOCUMENT = 30
FEWEST_MEASUREMENTS = 3

MEANINGS = {
    "id": "Rows are identified by {}.",
    "label": "Known classes are in {}.",
    "batch": "Batches are in {}.",
    "text": "Documents are in {}.",
    "time": "Times are in {}.",
    "lon": "Longitude is in {}.",
    "lat": "Latitude is in {}.",
}


def guess_roles(source: Any, **options: Any) -> tuple[Dataset, tuple[str, ...]]:
    """Load with `options`, and guess each role that they leave open. Says what was assumed."""
    given = {name: value for name, value in options.items() if value is not None}
    if not isinstance(source, Dataset):
        reading = {name: given.pop(name) for name in vars(Reading()) if name in given}
        source = Dataset(read(source, Reading(**reading)), Recipe(decimal=reading.get("decimal")))
    # Joins go by id, so the id comes first.
    guesses = {} if "id" in given or source.roles.id else _id(source.whole_table)
    data = load(source, **given, **guesses)
    doubts: list[str] = []
    others = _other_roles(data, doubts)
    data, guesses = load(data, **others), guesses | others
    if choice := _features(data):
        data = load(data, **choice)
    said = [
        MEANINGS[role].format(listed(found) if role == "text" else found)
        for role, found in guesses.items()
    ]
    return data, (*said, *doubts, _features_said(data))


def _id(table: pd.DataFrame) -> dict[str, Any]:
    if not is_numbered(table.index):
        return {}
    named = [name for name in table if names.names_an_id(name)]
    first = [name for name in table.columns[:1] if _words(table[name]) == 1]
    for name in named + first:
        column = table[name]
        dated = names.words(name) in names.TIME_NAMES
        if column.dtype.kind in "iuO" and column.is_unique and not column.hasnans and not dated:
            return {"id": name}
    return {}


def _other_roles(data: Dataset, doubts: list[str]) -> dict[str, Any]:
    roles, table = data.roles, data.whole_table
    taken = {roles.id, roles.label, roles.batch, roles.time, *roles.text, *roles.place}
    free = {n: names.words(n) for n in table if n not in taken and n not in roles.columns}
    found: dict[str, Any] = {}

    def take(role: str, candidates: Iterable[str], fits: Callable[[pd.Series], bool]) -> None:
        if not getattr(roles, role) and (
            name := next((n for n in candidates if fits(table[n])), "")
        ):
            found[role] = name
            del free[name]

    def called(wanted: Iterable[str]) -> list[str]:
        return [name for each in wanted for name, said in free.items() if said == each]

    def holding(wanted: set[str]) -> list[str]:
        return [name for name, said in free.items() if wanted & set(said.split())]

    def is_time(column: pd.Series) -> bool:
        try:
            # Plain numbers under a name such as "time" are as likely to be durations.
            notes = as_times(column, data.recipe.dayfirst)[1]
            return column.nunique() > 1 and not any("from 1 January" in note for note in notes)
        except InputError as error:
            if "ambiguous" in str(error):
                doubts.append(f"No time is used. {error}")
            return False

    cell_types = [name for name, said in free.items() if "celltype" in said.replace(" ", "")]
    vague = ["y"] if data.source.kind == "array" else []
    take(
        "label",
        called(names.LABEL_NAMES[:3]) + cell_types + called([*names.LABEL_NAMES, *vague]),
        _are_classes,
    )
    take("batch", called(BATCH_NAMES), _are_classes)
    dated = [name for name in free if table[name].dtype.kind == "M"]
    worded = [name for name in holding(TIME_WORDS) if table[name].dtype.kind == "O"]
    take("time", dict.fromkeys(dated + called(names.TIME_NAMES) + worded), is_time)
    lon, lat = holding(LON_WORDS), holding(LAT_WORDS)
    if not roles.place and lon and lat and _are_places(table[[lon[0], lat[0]]], data.decimal):
        found |= {"lon": lon[0], "lat": lat[0]}
    prose = [name for name in free if _words(table[name]) >= FEWEST_WORDS]
    prose = [name for name in prose if not _are_classes(table[name]) and name not in found.values()]
    if prose and not roles.text and data.source.kind != "cells":
        found["text"] = prose
    return found


def _features(data: Dataset) -> dict[str, Any]:
    """Options that settle whether columns, places or text are what the rows are grouped by."""
    roles = data.roles
    if roles.columns or data.recipe.use or data.basis.key:
        return {}
    measured = measurements(data.whole_table, roles, data.recipe.exclude)[0]
    if not roles.text and not roles.place:
        axes = {name.lower(): name for name in measured}
        return axes if axes.keys() == {"x", "y"} and len(measured) == 2 else {}
    if (roles.text and data.has_features) or (
        sum(_words(data.whole_table[name]) for name in roles.text) >= WORDS_OF_A_DOCUMENT
    ):
        return {}
    if len(measured) >= FEWEST_MEASUREMENTS:
        return {"columns": measured}
    return {"use": PLACES} if roles.text and roles.place else {}


def _features_said(data: Dataset) -> str:
    basis = data.basis
    what = basis.key or ("place" if basis.kind == "places" else listed(basis.columns)) or "text"
    if not data.has_features and not data.roles.text:
        return f"No column holds measurements or text. Name the features with {option('columns')}."
    return (
        f"Rows are compared by {what}. To change that: {option('use' if basis.key else 'columns')}."
    )


def _words(column: pd.Series) -> float:
    """About how many words a typical cell has; in an unspaced script, one for two characters."""
    if column.dtype.kind != "O":
        return 0
    cells = column.iloc[:: len(column) // SAMPLE_ROWS + 1].dropna().astype(str).str[:2_000]
    if cells.empty:
        return 0
    unspaced = cells.str.count("[\u3040-\u30ff\u4e00-\u9fff]") // 2
    return float((cells.str.count(r"\S+") + unspaced).median())


def _are_classes(column: pd.Series) -> bool:
    return is_whole(column) and 2 <= column.nunique() <= min(MOST_CLASSES, len(column) / 2)


def _are_places(pair: pd.DataFrame, decimal: str | None) -> bool:
    try:
        return pair.columns.is_unique and not pd.isna(as_places(pair, True, decimal)).all()
    except InputError:
        return False
