"""Class columns: each row's class by where it came from or went. Other rows have no class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sweepscope.errors import InputError, listed
from sweepscope.grouping.records import NOISE, Iteration, Setting
from sweepscope.parameters import shown

NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Classes:
    title: str
    codes: np.ndarray
    """For each row, its position in `names`, or NO_CLASS."""
    names: tuple[str, ...]
    groups: tuple[tuple[Setting, int] | None, ...]
    """For each class, the group whose colour it takes, if any."""

    def categorical(self) -> pd.Categorical:
        return pd.Categorical.from_codes(self.codes, list(self.names))


def group_name(setting: Setting, group: int) -> str:
    """`20:10` is group 10 at setting 20."""
    return f"{shown(setting)}:{'noise' if group == NOISE else group}"


def members(iteration: Iteration, group: int) -> np.ndarray:
    """Which rows are in a group, as a mask."""
    known = iteration.scores.groups.index
    if group not in known:
        raise InputError(
            f"Setting {shown(iteration.setting)} has no group {group}. It has: {listed(known)}."
        )
    return iteration.labels == group


def transitions_from(origin: Iteration, group: int, other: Iteration) -> Classes:
    """The rows of a group, by the group of `other` that they go to."""
    name = group_name(origin.setting, group)
    title = f"From {name} to {shown(other.setting)}"
    return _by_group(title, other, members(origin, group), f"{name} → ", "")


def transitions_to(destination: Iteration, group: int, other: Iteration) -> Classes:
    """The rows of a group, by the group of `other` that they come from."""
    name = group_name(destination.setting, group)
    title = f"From {shown(other.setting)} to {name}"
    return _by_group(title, other, members(destination, group), "", f" → {name}")


def transition_details(left: Iteration, source: int, right: Iteration, target: int) -> Classes:
    """The rows of the two ends of one flow: left only, shared or right only."""
    in_left, in_right = members(left, source), members(right, target)
    return Classes(
        title=f"{group_name(left.setting, source)} → {group_name(right.setting, target)}",
        codes=np.select([in_left & in_right, in_left, in_right], [1, 0, 2], NO_CLASS).astype("i4"),
        names=("left only", "shared", "right only"),
        groups=(None, None, None),
    )


def _by_group(title: str, by: Iteration, rows: np.ndarray, before: str, after: str) -> Classes:
    present = np.flatnonzero(np.bincount(by.labels[rows] + 1)) - 1
    groups = sorted(present.tolist(), key=lambda group: group == NOISE)
    # The extra last entry is where the noise label points.
    code_of = np.full(by.group_count + 1, NO_CLASS, np.int32)
    code_of[groups] = np.arange(len(groups))
    return Classes(
        title=title,
        codes=np.where(rows, code_of[by.labels], NO_CLASS),
        names=tuple(f"{before}{group_name(by.setting, group)}{after}" for group in groups),
        groups=tuple((by.setting, group) for group in groups),
    )
