"""Works out the roles of a dataset's columns, for a user who has named none."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from sweepscope.data.columns import names
from sweepscope.data.columns.numbers import is_numeric_text
from sweepscope.data.columns.places import as_places
from sweepscope.data.columns.times import as_times
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.prepare.settle import settled
from sweepscope.data.readers import read
from sweepscope.data.readers.options import Reading
from sweepscope.data.selection.basis import holds_packed_dates, is_whole, measurements
from sweepscope.data.selection.choices import with_roles
from sweepscope.data.selection.recipe import COLUMNS, NONE, PLACES, Recipe, Roles
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed, written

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
    unsettled = None
    if not isinstance(source, Dataset):
        reading = {name: given.pop(name) for name in vars(Reading()) if name in given}
        rows = read(source, Reading(**reading))
        source = Dataset(rows, with_roles(rows, Recipe(decimal=reading.get("decimal")), {}))
        unsettled = source
    # Last, since it needs the text, which may have to be guessed.
    encoder = given.pop("encoder", None)
    # Joins go by id, so the id comes first.
    spoken = {"text": source.roles.text} | given
    guesses = {} if "id" in given or source.roles.id else _id(source.whole_table, spoken)
    data = load(source, **given, **guesses)
    stated = data.roles
    doubts: list[str] = []
    others = _other_roles(data, doubts)
    data, guesses = load(data, **others), guesses | others
    if encoder not in (None, NONE):
        data = load(data, encoder=encoder, columns=given.get("columns"), use=given.get("use"))
    elif choice := _features(data, stated):
        data = load(data, **choice)
    data = load(data, encoder=NONE) if encoder == NONE else data
    if data is unsettled:
        data = settled(Dataset, data.source, data.recipe)
    said = [
        MEANINGS[role].format(listed(found) if role == "text" else found)
        for role, found in guesses.items()
    ]
    return data, (*said, *doubts, _features_said(data))


def _id(table: pd.DataFrame, given: dict[str, Any]) -> dict[str, Any]:
    if not is_numbered(table.index):
        return {}
    named = [name for name in table if names.names_an_id(name)]
    first = [name for name in table.columns[:1] if _words(table[name]) == 1]
    first = [name for name in first if not is_numeric_text(table[name])]
    spoken = [given.get(role) for role in ("columns", "label", "batch", "text", "time", "x", "y")]
    taken = names.mentioned(spoken, named + first)
    for name in (name for name in named + first if name not in taken):
        column = table[name]
        dated = names.words(name) in names.TIME_NAMES
        if column.dtype.kind in "iuO" and column.is_unique and not column.hasnans and not dated:
            return {"id": name}
    return {}


def _other_roles(data: Dataset, doubts: list[str]) -> dict[str, Any]:
    roles, table = data.roles, data.whole_table
    taken = {roles.id, roles.label, roles.batch, roles.time, *roles.text, *roles.place}
    taken |= {*roles.columns, *data.recipe.exclude}
    free = {name: names.words(name) for name in table if name not in taken}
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
            read = as_times(column, data.recipe.date_order)
        except InputError:
            return False
        if read.doubt:
            doubts.append(f"No time is used. {written(read.doubt, 'a date')}")
        return column.nunique() > 1 and read.counts in (None, "month") and not read.doubt

    cell_types = [name for name, said in free.items() if "celltype" in said.replace(" ", "")]
    vague = ["y"] if data.source.kind == "array" else []
    take(
        "label",
        called(names.LABEL_NAMES[:3]) + cell_types + called([*names.LABEL_NAMES, *vague]),
        _are_classes,
    )
    take("batch", called(names.BATCH_NAMES), _are_classes)
    dated = [name for name in free if table[name].dtype.kind == "M"]
    worded = [name for name in holding(TIME_WORDS) if table[name].dtype.kind == "O"]
    worded += [name for name in holding(TIME_WORDS) if holds_packed_dates(table[name])]
    take("time", dict.fromkeys(dated + called(names.TIME_NAMES) + worded), is_time)
    lon, lat = holding(LON_WORDS), holding(LAT_WORDS)
    if not roles.place and lon and lat and _are_places(table[[lon[0], lat[0]]], data.decimal):
        found |= {"lon": lon[0], "lat": lat[0]}
    prose = [name for name in free if _words(table[name]) >= FEWEST_WORDS]
    prose = [name for name in prose if not _are_classes(table[name]) and name not in found.values()]
    if prose and not roles.text and data.source.kind != "cells":
        found["text"] = prose
    return found


def _features(data: Dataset, stated: Roles) -> dict[str, Any]:
    """Options that settle whether columns, places or text are what the rows are grouped by.

    What the user has `stated` is grouped by, and only what is left open is weighed.
    """
    roles, recipe = data.roles, data.recipe
    if roles.columns or recipe.use or data.basis.key or (stated.text and not stated.place):
        return {}
    if stated.place and not stated.text:
        return {"use": PLACES} if roles.text else {}
    measured = measurements(data.whole_table, roles, recipe.exclude)[0]
    if not roles.text and not roles.place:
        axes = {name.lower(): name for name in measured}
        return axes if axes.keys() == {"x", "y"} and len(measured) == 2 else {}
    if roles.text and data.has_features:
        return {}
    # A scale or a metric says that the features are numbers.
    numeric = bool(recipe.scale or recipe.metric)
    words = sum(_words(data.whole_table[name]) for name in roles.text)
    if words >= WORDS_OF_A_DOCUMENT and not numeric:
        return {}
    fewest = 1 if numeric and not roles.place else FEWEST_MEASUREMENTS
    if len(measured) >= fewest and not stated.place and recipe.metric != "great_circle":
        return {"use": COLUMNS}
    return {"use": PLACES} if roles.text and roles.place else {}


def _features_said(data: Dataset) -> str:
    basis = data.basis
    used = data.prepared.transform.inputs if basis.kind == "columns" else ()
    what = basis.key or ("place" if basis.kind == "places" else listed(used)) or "text"
    if not data.has_features and not data.roles.text:
        return f"No column holds measurements or text. Name the features with {option('columns')}."
    return (
        f"Rows are compared by {what}. To change that: {option('use' if basis.key else 'columns')}."
    )


def _words(column: pd.Series) -> float:
    """About how many words a typical field has; in an unspaced script, one for two characters."""
    if column.dtype.kind != "O":
        return 0
    fields = column.iloc[:: len(column) // SAMPLE_ROWS + 1].dropna().astype(str).str[:2_000]
    if fields.empty:
        return 0
    unspaced = fields.str.count("[\u3040-\u30ff\u4e00-\u9fff]") // 2
    return float((fields.str.count(r"\S+") + unspaced).median())


def _are_classes(column: pd.Series) -> bool:
    return is_whole(column) and 2 <= column.nunique() <= min(MOST_CLASSES, len(column) / 2)


def _are_places(pair: pd.DataFrame, decimal: str | None) -> bool:
    try:
        return pair.columns.is_unique and not pd.isna(as_places(pair, True, decimal)).all()
    except InputError:
        return False
