"""The rows as density methods see them: features, and times if a window is given."""

import math
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError
from sweepscope.grouping.density.hierarchy import Hierarchy, Neighborhoods
from sweepscope.grouping.density.points import Points, index_points

SECONDS = {
    ("s", "sec", "second"): 1,
    ("min", "minute"): 60,
    ("h", "hr", "hour"): 3_600,
    ("d", "day"): 86_400,
    ("w", "week"): 7 * 86_400,
    # The longest month and year, so that a window of one always reaches the next.
    ("mo", "month"): 31 * 86_400,
    ("y", "year"): 366 * 86_400,
}


@dataclass(frozen=True, eq=False)
class DensitySpace(Prepared):
    """With a window, `values` ends in a time column. Scores use it; searches use `times`."""

    times: np.ndarray | None = None
    """In milliseconds, as the window is; NaN where missing."""
    window: float = math.inf
    _latest: dict[int, Hierarchy] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def points(self) -> Points:
        features = self.values if self.times is None else self.values[:, :-1]
        return index_points(features, self.metric, self.times, self.window)

    @property
    def dimensions(self) -> int:
        """Places have three coordinates, and lie on a surface."""
        return self.values.shape[1] - (self.metric == "great_circle")

    def hierarchy(self, min_samples: int) -> Hierarchy:
        """The latest one is kept, since choosing a range and sweeping it both need it."""
        found = self._latest.get(min_samples)
        if found is None:
            found = Neighborhoods(self.points, [min_samples]).hierarchy(min_samples)
            self._latest.clear()
            self._latest[min_samples] = found
        return found

    def take(self, rows: np.ndarray) -> Self:
        times = None if self.times is None else self.times[rows]
        return replace(self, values=self.values[rows], times=times)


def density_space(data: Dataset, time_window: str | None) -> DensitySpace:
    prepared = data.prepared
    space = DensitySpace(**vars(prepared))
    if time_window is None:
        return space
    window, times = window_length(time_window), milliseconds(data)
    known = ~np.isnan(times)
    if not known.any():
        raise InputError(f"time_window needs times, but {data.roles.time!r} has none in any row.")
    centred = np.where(known, times - times[known].mean(), 0)
    spread = math.sqrt(prepared.values.var(axis=0, dtype=float).sum() / space.dimensions)
    notes = [
        f"Rows are neighbours only if their times are within {time_window}. In scores and "
        "medoids, time is one more column, with the same spread as the others."
    ]
    if not known.all():
        notes.append(f"Having no time, {counted(int((~known).sum()), 'row')} can only be noise.")
    return replace(
        space,
        values=np.column_stack([prepared.values, centred * (spread or 1) / (centred.std() or 1)]),
        names=(*prepared.names, str(data.roles.time)),
        notes=(*prepared.notes, *notes),
        times=times,
        window=window,
    )


def milliseconds(data: Dataset) -> np.ndarray:
    if data.times is None:
        raise InputError(f"time_window needs times: name their column with {option('time')}.")
    return np.where(np.isnat(data.times), np.nan, data.times.astype(np.int64))


def window_length(text: str) -> float:
    """A length of time such as "3d" or "1.5 hours", in milliseconds."""
    if parts := re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]+?)s?\s*", text.lower()):
        for names, seconds in SECONDS.items():
            if parts[2] in names:
                return round(float(parts[1]) * seconds * 1000, 3)
    units = ", ".join(names[0] for names in SECONDS)
    raise InputError(
        f"time_window must be a number and a unit ({units}), such as 12h or 3d, not {text!r}."
    )
