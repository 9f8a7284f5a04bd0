"""`load`: any source, with roles, as a dataset."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Literal

from sweepscope.data.dataset import Dataset
from sweepscope.data.prepare.settle import settled
from sweepscope.data.readers import read
from sweepscope.data.readers.options import Reading
from sweepscope.data.selection.choices import with_choices, with_roles
from sweepscope.data.selection.join import with_table
from sweepscope.data.selection.recipe import NONE, Recipe, Scale
from sweepscope.data.shapes import with_shapes
from sweepscope.errors import InputError

Names = str | Sequence[str] | None


def load(
    source: Any,
    *,
    columns: Names = None,
    id: Any = None,
    label: Any = None,
    batch: Any = None,
    text: Names = None,
    lon: str | None = None,
    lat: str | None = None,
    x: str | None = None,
    y: str | None = None,
    time: Any = None,
    shapes: Any = None,
    use: str | None = None,
    encoder: str | PathLike[str] | None = None,
    scale: Scale | Literal["auto"] | None = None,
    metric: str | None = None,
    n_pcs: int | None = None,
    graph: str | None = None,
    correct: Literal["harmony", "none"] | None = None,
    exclude: Names = None,
    drop_duplicates: bool | None = None,
    missing: float | Sequence[float] | str | None = None,
    join: Any = None,
    join_id: str | None = None,
    shapes_id: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    header: int | None = None,
    sheet: str | int | None = None,
    genome: str | None = None,
    keep_totals: bool | None = None,
) -> Dataset:
    """Read rows and give their columns roles. The input is never changed.

    Args:
        source: A file or folder, DataFrame, array, sparse matrix, AnnData or list of documents.
            A Dataset keeps its rows and roles, except for the options given here.
        columns: The features: a list, "a,b,c" or a pattern such as "PC*". By default, every
            column of numbers or categories that is not an id, label, time or row number.
        id, label, batch, time: A column's name, or a value for each row.
        text: The columns that make up each row's document.
        lon, lat: Degrees. As features, their distances are great-circle metres.
        x, y: Coordinates on a plane.
        shapes: GeoJSON, TopoJSON, a Shapefile or a GeoPackage, joined by id.
        use: An .obsm key, layer or vector column to take the features from. Or "places", or
            "columns" for a table's default columns where it also has places or text.
        encoder: Makes the meanings of the texts the features: "auto", a sentence encoder's name on
            the Hugging Face hub, or its folder. It needs the `text` extra, and runs locally.
        scale: "standard", "log", "robust" or "none". By default ("auto") each column of a
            table gets the scale that fits it, and vectors are taken as they are.
        metric: "euclidean", "manhattan", "cosine", "correlation", or "jaccard" for sets.
        n_pcs: How many principal components, or first columns of an .obsm entry, to keep.
        graph: An AnnData's neighbour graph, for Leiden; what it was built on gives the features.
            By default the one of `scanpy.pp.neighbors`. "none" leaves it aside.
        correct: "harmony" removes the differences between batches from the features.
        exclude: Columns that must not be features.
        drop_duplicates: Leave out rows whose features and text repeat an earlier row's.
        missing: Numbers that stand for a missing value, beside far-off nines such as -999.
            "none" keeps every number.
        join: A second table, whose columns are added by id.
        join_id, shapes_id: Their column or property of ids, if it is not found by itself.
        decimal: "." or ",", where a file does not show which.
        dayfirst: Whether 01/02/2024 is in February, where a column does not show it.
        yearfirst: Whether 24-01-23 is in 2024, likewise.
        delimiter, encoding: Of a text file, if they are not found by themselves.
        header: The row that names the columns, counted from 1; 0 if none does.
        sheet: A workbook's sheet, by name or counted from 1.
        genome: The genome to read from a 10x file that has several.
        keep_totals: Read a file's rows of totals, subtotals and averages as data.
    """
    reading = Reading(decimal, delimiter, encoding, header, sheet, genome, keep_totals)
    roles = {"id": id, "columns": columns, "label": label, "batch": batch, "text": text}
    roles |= {"lon": lon, "lat": lat, "x": x, "y": y, "time": time}
    choices: dict[str, Any] = {"use": use, "scale": scale, "metric": metric, "exclude": exclude}
    choices |= {"drop_duplicates": drop_duplicates, "decimal": decimal, "missing": missing}
    choices |= {"dayfirst": dayfirst, "yearfirst": yearfirst}
    choices |= {"n_pcs": n_pcs, "graph": graph, "correct": correct, "encoder": encoder}
    roles, choices = ({k: v for k, v in each.items() if v is not None} for each in (roles, choices))
    features = {"columns": columns, "use": use, "encoder": None if encoder == NONE else encoder}
    if len(both := [name for name, value in features.items() if value is not None]) > 1:
        raise InputError(f"Give either {' or '.join(both)}: each says what the features are.")
    if isinstance(source, Dataset):
        if replace(reading, decimal=None) != Reading():
            raise InputError("This dataset is already read. Give reading options with its file.")
        if not roles and not choices and join is None and shapes is None:
            return source
        rows, recipe = source.source, source.recipe
    else:
        rows, recipe = read(source, reading), Recipe()
    if "id" in roles:
        recipe = with_roles(rows, recipe, {"id": roles.pop("id")})
    if join is not None:
        recipe = with_table(rows, recipe, join, join_id, Reading(decimal))
    recipe = with_choices(rows, with_roles(rows, recipe, roles), choices)
    if shapes is not None:
        recipe = with_shapes(rows, recipe, shapes, shapes_id)
    data = settled(Dataset, rows, recipe)
    if "time" in roles and data.timing and data.timing.doubt:
        raise InputError(data.timing.doubt)
    return data
