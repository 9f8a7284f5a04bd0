"""What an assistant may say of a file and of a method. Anything else is refused."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from sweepscope.api.sharing.leave import Leave
from sweepscope.errors import InputError
from sweepscope.grouping.methods import find_method, method_names
from sweepscope.grouping.sweeping import REFITS
from sweepscope.mcp.folder import Folder
from sweepscope.parameters import find_parameter

Names = list[str] | str | None
Params = Annotated[
    dict[str, bool | int | float | str | list[int | float | str]] | None,
    Field(description='As `list_methods` names them. A list, or a range like "2:10", is swept.'),
]


class Options(BaseModel):
    """How to read the file. Roles that are left out are guessed."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    columns: Names = None
    """The features: names, or a pattern such as "PC*"."""
    exclude: Names = None
    id: str | None = None
    label: str | None = None
    """A column of known classes."""
    batch: str | None = None
    text: Names = None
    lon: str | None = None
    lat: str | None = None
    x: str | None = None
    y: str | None = None
    time: str | None = None
    use: str | None = None
    """A matrix to take the features from, such as X_pca."""
    encoder: Literal["auto", "none"] | None = None
    """Texts by meaning, if the user has downloaded the encoder; or "none" to count words."""
    scale: str | None = None
    """standard, log, robust or none."""
    metric: str | None = None
    n_pcs: int | None = None
    graph: str | None = None
    correct: str | None = None
    """"harmony" removes the differences between batches."""
    drop_duplicates: bool | None = None
    missing: list[float | str] | str | None = None
    """Numbers that stand for a missing value."""
    join: str | None = None
    """A second table in the folder, whose columns are added by id."""
    join_id: str | None = None
    shapes: str | None = None
    """A file of outlines in the folder."""
    shapes_id: str | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    yearfirst: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    header: int | None = None
    sheet: str | int | None = None
    # It names a subfolder.
    genome: Annotated[str, Field(pattern=r"^\w[\w.+-]*$")] | None = None
    keep_totals: bool | None = None


def load_options(options: Options | None, folder: Folder, leave: Leave) -> dict[str, Any]:
    given = options.model_dump(exclude_none=True) if options else {}
    if given.get("header") and not leave.rows:
        raise InputError(
            "header= would send that row as the names of the columns. Leave it out, or ask the "
            "user to put the names in the file's first row."
        )
    return given | {key: folder.path(given[key]) for key in ("join", "shapes") if key in given}


def method_params(method: str | None, params: dict[str, Any] | None) -> dict[str, Any]:
    """Only what a method declares, so never `out` or `scheduler`."""
    methods = [method] if method else method_names()
    declared = [REFITS, *(each for name in methods for each in find_method(name).parameters)]
    return {
        name: parameter.parse(value) if isinstance(value, str) else value
        for name, value in (params or {}).items()
        if (parameter := find_parameter(declared, name))
    }
