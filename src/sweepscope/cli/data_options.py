"""The options of `load`, declared once for every command that reads data."""

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sweepscope as ss
from sweepscope.cli.options import Command, extended, option

ROLES, FEATURES, READING = "Roles", "Features", "Reading the file"
DATA_HELP = (
    "A table (CSV, Excel, Parquet, JSON Lines), matrix (npy, npz), h5ad, Zarr, 10x or text folder."
)

# Name, type, what is typed, help panel, help.
OPTIONS: tuple[tuple[str, Any, str | None, str, str], ...] = (
    ("id", str, "COLUMN", ROLES, "The rows' ids."),
    ("label", str, "COLUMN", ROLES, "Known classes, such as cell types."),
    ("batch", str, "COLUMN", ROLES, "The sample or batch of each row."),
    ("text", list[str], "A,B", ROLES, "The columns that make up each document."),
    ("lon", str, "COLUMN", ROLES, "Longitude in degrees. Distances are then in metres."),
    ("lat", str, "COLUMN", ROLES, "Latitude in degrees."),
    ("x", str, "COLUMN", ROLES, "First coordinate on a plane."),
    ("y", str, "COLUMN", ROLES, "Second coordinate on a plane."),
    ("time", str, "COLUMN", ROLES, "Dates, times or years."),
    ("shapes", str, "FILE", ROLES, "GeoJSON, TopoJSON, Shapefile or GeoPackage, joined by id."),
    ("shapes_id", str, "NAME", ROLES, "The property of the shapes that holds their ids."),
    ("join", str, "FILE", ROLES, "A second table, whose columns are added by id."),
    ("join_id", str, "COLUMN", ROLES, "The column of that table that holds its ids."),
    ("columns", list[str], "A,B", FEATURES, "The features, or a pattern such as 'PC*'."),
    ("exclude", list[str], "A,B", FEATURES, "Columns that must not be features."),
    ("use", str, "KEY", FEATURES, "An .obsm key, a layer, a vector column, places or columns."),
    ("encoder", str, "MODEL", FEATURES, "Compare texts by meaning: auto, a hub name or a folder."),
    ("scale", str, "HOW", FEATURES, "standard, log, robust or none. By default, what fits."),
    ("metric", str, "NAME", FEATURES, "euclidean, manhattan, cosine, correlation or jaccard."),
    ("n_pcs", int, "N", FEATURES, "How many principal components to keep."),
    ("graph", str, "KEY", FEATURES, "The .obsp graph for Leiden, or none. By default, scanpy's."),
    ("correct", str, "HOW", FEATURES, "harmony removes the differences between batches."),
    ("drop_duplicates", bool, None, FEATURES, "Leave out rows that repeat an earlier one."),
    ("missing", list[str], "A,B", FEATURES, "Numbers that mean missing; none keeps even -999."),
    ("decimal", str, "MARK", READING, "'.' or ',', where the file does not show which."),
    ("dayfirst", bool, None, READING, "Whether 01/02/2024 is in February."),
    ("yearfirst", bool, None, READING, "Whether 24-01-23 is in 2024."),
    ("delimiter", str, "MARK", READING, "What separates fields, such as ';' or tab."),
    ("encoding", str, "NAME", READING, "The text encoding, such as cp1252."),
    ("header", int, "ROW", READING, "The row that names the columns, from 1; 0 if none does."),
    ("keep_totals", bool, None, READING, "Read rows of totals and averages as data."),
    ("sheet", str, "NAME", READING, "The workbook's sheet."),
    ("genome", str, "NAME", READING, "The genome to read from a 10x file that has several."),
)


@dataclass(frozen=True)
class DataInput:
    """The DATA argument with its options. The API calls it once the rest has been checked."""

    path: str
    options: dict[str, Any]

    def __call__(self) -> ss.Dataset:
        return ss.load(self.path, **self.options)


if TYPE_CHECKING:
    Data = DataInput
else:
    Data = Annotated[str, typer.Argument(metavar="DATA", help=DATA_HELP)]


def with_data(command: Command) -> Command:
    """Add the options of `load` that a command does not declare itself, and pass them in `data`."""
    own = inspect.signature(command).parameters
    added = {row[0]: _annotation(*row) for row in OPTIONS if row[0] not in own}

    def run(data: str, **given: Any) -> Any:
        values = {name: given.pop(name) for name in added}
        options = {name: value for name, value in values.items() if value not in (None, [])}
        return command(data=DataInput(data, options), **given)

    return extended(command, run, added)


def _annotation(name: str, kind: Any, metavar: str | None, panel: str, text: str) -> Any:
    flag = "--" + name.replace("_", "-") + f"/--no-{name}" * (name == "dayfirst")
    return Annotated[kind | None, option(metavar, text, panel, flag)]
