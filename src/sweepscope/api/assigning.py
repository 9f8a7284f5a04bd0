"""New rows' final groups as a table, and as a file."""

from pathlib import Path
from typing import Any

import pandas as pd

from sweepscope.data.check.drift import moved_shares
from sweepscope.data.columns.names import distinct
from sweepscope.errors import InputError, listed
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.final.assigning import assigned
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.new_rows import NewRows, warn_of
from sweepscope.study.outputs import PathLike, replacing

COLUMNS = ("group", "name", "confidence", "unfamiliar")


def assign(
    final: FinalGroups, names: dict[int, str], new_rows: Any, out: PathLike | None
) -> pd.DataFrame:
    new = NewRows(final.round, new_rows)
    labels, confidence = assigned(final, new)
    drift = new.drift
    if moved := moved_shares(*(pd.Series(each).value_counts() for each in (final.labels, labels))):
        where = "No group fits" if moved[0] == NOISE else f"{names[moved[0]]!r} takes"
        drift.append(f"{where} {moved[1]}.")
    labels, ids = new.for_every_row(labels), new.data.whole_table.index[new.given]
    values = (
        labels,
        pd.Categorical(pd.Series(labels).map(names), list(dict.fromkeys(names.values()))),
        new.for_every_row(confidence, 0),
        new.for_every_row(new.unfamiliar, True),
    )
    (title,) = distinct([str(new.data.roles.id or ids.name or "id")], COLUMNS)
    table = pd.DataFrame(dict(zip(COLUMNS, values, strict=True)), ids.rename(title))
    if out is not None:
        read = [*final.round.study.inputs, *new.data.source.files, *new.data.recipe.files]
        _write(table, Path(out).expanduser(), read)
    table.attrs["drift"] = drift
    warn_of(drift)
    return table


def _write(table: pd.DataFrame, target: Path, inputs: list[str]) -> None:
    from sweepscope.study.export.tables import TABLE_FORMATS, write_table
    from sweepscope.study.export.workbook import write_workbook

    formats = (*TABLE_FORMATS, ".xlsx")
    ending = next((each for each in formats if target.name.lower().endswith(each)), None)
    if ending is None:
        raise InputError(f"Cannot write {target.name}. End it in one of: {listed(formats)}.")
    with replacing(target, inputs) as partial:
        if ending == ".xlsx":
            write_workbook({"Rows": table.reset_index()}, partial)
        else:
            write_table(table, partial, ending)
