"""One dataset for the export of several rounds, each of which may have joined other values."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from sweepscope.data.columns.names import distinct
from sweepscope.data.dataset import Dataset


def merged(by_round: Mapping[int, Dataset]) -> Dataset:
    """Every joined column once. One that differs between rounds comes for each, as `name_r2`."""
    versions: dict[str, dict[int, pd.Series]] = {}
    for number, data in by_round.items():
        for name, column in () if data.recipe.joined is None else data.recipe.joined.items():
            versions.setdefault(str(name), {})[number] = column
    # Ids, shapes and places come from a round that can be drawn on a map, if there is one.
    number, data = max(
        by_round.items(), key=lambda each: (bool(each[1].recipe.shapes), bool(each[1].roles.lon))
    )
    joined, roles = {}, vars(data.roles)
    for name, columns in versions.items():
        first = next(iter(columns.values()))
        if all(map(first.equals, columns.values())):
            joined[name] = first
            continue
        names = distinct((f"{name}_r{each}" for each in columns), [*data.source.table, *versions])
        joined |= zip(names, columns.values(), strict=True)
        own = dict(zip(columns, names, strict=True)).get(number)
        roles = {role: own if given == name else given for role, given in roles.items()}
    table = pd.DataFrame(joined) if joined else None
    recipe = replace(data.recipe, joined=table, roles=replace(data.roles, **roles))
    return Dataset(data.source, recipe)
