"""Finds rows of totals, subtotals and averages by arithmetic, whatever they are called.

Evidence is in decimal digits: 3 means that chance gives such a match once in 1,000 times.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

END_ROWS = 2
"""A table may open, and close, with so many rows on the whole of it: a total and an average."""
GROUP_ROWS = (64, 512, 4_096)
"""How far a subtotal is looked for, nearest first."""
OUTER_GROUPS = 200
ENOUGH = 2.0
"""The evidence needed at an end of the table, where there are few rows to try."""
CERTAIN = 7.0
WAYS = (np.add, np.add, np.minimum, np.maximum)


@dataclass(frozen=True)
class Figures:
    values: np.ndarray
    """The numeric columns, with 0 for an empty field."""
    filled: np.ndarray
    steps: np.ndarray
    """For each column, the step of which all its values are multiples."""
    gaps: np.ndarray
    """For each row, the evidence in its leaving empty what most rows fill, such as a name."""

    @property
    def parts(self) -> tuple[np.ndarray, ...]:
        """What `WAYS` turn into the sum, count, least and greatest value."""
        return self.values, self.filled, self.values, self.values

    def __getitem__(self, rows: slice | np.ndarray | list[int]) -> Figures:
        return Figures(self.values[rows], self.filled[rows], self.steps, self.gaps[rows])


def summary_rows(numbers: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """Positions of the rows that sum or average others. `empty` flags the fields of any columns."""
    filled = np.abs(numbers) < 1e300
    values = np.where(filled, numbers, 0.0)
    gaps = empty[:, empty.mean(axis=0) < 0.5].any(axis=1).astype(float)
    table = Figures(values, filled, np.array([_step(each) for each in values.T]), gaps)
    rows = np.arange(len(values))
    readings = [_at_ends(table)]
    for way, skipped in product((1, -1), range(END_ROWS + 1)):
        order = rows[::way]
        found, evidence = _subtotals(table[::way][skipped:])
        # The third row of a rising series is the sum of the first two, to every digit.
        certain = bool(found) and evidence >= CERTAIN * len(found) and found[-1] > 3
        if evidence < ENOUGH or not (certain or skipped + found[-1] + END_ROWS + 1 >= len(rows)):
            continue
        inner = order[skipped:][found]
        rest = np.delete(rows, inner)
        outer = np.sort(np.r_[inner, rest[_at_ends(table[rest])]])
        throughout = np.isin([*order[:skipped], *order[skipped + found[-1] :]], outer).all()
        if certain or (throughout and np.ptp(gaps[inner]) == 0):
            readings.append(outer)
    return max(readings, key=len)


def _at_ends(table: Figures) -> np.ndarray:
    """The first and last rows that are each the sum or the mean of all that lie between them."""
    count = len(table.values)
    rim = np.unique(np.r_[:END_ROWS, count - END_ROWS : count])
    middle = table[END_ROWS:-END_ROWS]
    inside = [
        way.reduce(part, keepdims=True) if len(part) else part
        for way, part in zip(WAYS, middle.parts, strict=True)
    ]
    for top, bottom in sorted(product(range(END_ROWS + 1), repeat=2), key=sum)[:0:-1]:
        if count - top - bottom < 2:
            continue
        ends = np.r_[:top, count - bottom : count]
        rows, others = table[ends], table[rim[~np.isin(rim, ends)]]
        body = _running(*map(np.vstack, zip(inside, others.parts, strict=True)))
        total, present, low, high = (each[-1] for each in body)
        digit = _last_digit(rows.values)
        as_sums = _as_sums(rows, total, present, low, high, np.maximum(table.steps, digit))
        as_means = _as_means(rows, total / np.maximum(present, 1), high - low, digit)
        evidence = np.maximum(as_sums, as_means)
        if evidence.mean() >= ENOUGH and evidence.min() >= ENOUGH / 2:
            return ends
    return np.zeros(0, int)


def _subtotals(table: Figures) -> tuple[list[int], float]:
    """The rows that close each group in turn, from the first row on, and the evidence for all."""
    found: list[int] = []
    evidence, start, groups = 0.0, 0, np.zeros((0, 4, len(table.steps)))
    while start < len(table.values) and len(found) < 10 + 10 * evidence:
        # Straight after a subtotal may come the total of the last groups, or of all of them.
        outer = _running(*groups[::-1].transpose(1, 0, 2))
        scores = _as_sums(table[[start]], *outer, table.steps)[1:]
        if scores.max(initial=0) > ENOUGH:
            size, score = 0, scores.max()
        else:
            size, score = _group(table[start:])
            if not size:
                break
            own = _running(*table[start : start + size].parts)
            groups = np.concatenate([groups, [[each[-1] for each in own]]])
            if len(groups) > OUTER_GROUPS:
                groups[1] = [each[1] for each in _running(*groups[:2].transpose(1, 0, 2))]
                groups = groups[1:]
        found.append(start + size)
        evidence, start = evidence + score, start + size + 1
    return found, evidence


def _group(table: Figures) -> tuple[int, float]:
    """How many of the first rows the next one sums, and the evidence. 0 if there is no such row."""
    # The total of one row repeats it, which by itself is no evidence.
    pair = table.values[:2]
    alone = len(pair) == 2 and (pair[0] == pair[1])[table.filled[1]].all()
    # Where that row has a 0, the next group adds up whether or not it is counted in.
    steps = np.where(alone & (pair[0] == 0), 1e200, table.steps)
    for reach in GROUP_ROWS:
        later = table[1 : reach + 1]
        scores = _as_sums(later, *_running(*table[: len(later.values)].parts), steps)
        scores -= np.log10(np.arange(len(scores)) + 1) / 2  # The more are tried, the more match.
        if scores.max(initial=0) > (ENOUGH if alone else 0):
            return int(scores.argmax()) + 1, scores.max()
    return int(alone), 0.0


def _running(*parts: np.ndarray) -> list[np.ndarray]:
    return [way.accumulate(part, dtype=float) for way, part in zip(WAYS, parts, strict=True)]


def _as_sums(rows: Figures, *block: np.ndarray) -> np.ndarray:
    """The evidence that each row totals its block. Rates and years may lie within the block's."""
    total, count, low, high, steps = block
    error, size = np.abs(rows.values - total), np.abs(total)
    largest = np.maximum(np.maximum(-low, high), steps)
    rounding = np.minimum(steps * np.sqrt(count), size / 200)
    summed = (error <= rounding) & (size > 0) & (count > 1) & (total != high) & (total != low)
    # A sum far above its largest part is unlikely to be one more value like them.
    with np.errstate(all="ignore"):
        digits = np.log10(size / (2 * error + steps) * np.maximum(size / largest, 1) ** 2)
    beyond = rows.filled & ~summed & ((rows.values < low) | (rows.values > high))
    # Among many columns one will match, and each further one counts for a little more.
    tried = np.log10(rows.values.shape[1]) / 2
    digits = np.fmax(digits - tried, 0)
    evidence = np.where(summed, digits, 0).sum(axis=1) - beyond.sum(axis=1) - tried
    return evidence + rows.gaps * (evidence > 0)


def _as_means(rows: Figures, mean: np.ndarray, spread: np.ndarray, digit: np.ndarray) -> np.ndarray:
    """The evidence that each row holds the means. Any value may lie near the mean."""
    digits = np.log10(np.maximum(spread / digit / 20, 1))
    wrong = rows.filled & (np.abs(rows.values - mean) > 0.501 * digit)
    return np.where(wrong.any(axis=1), 0, (digits * rows.filled).sum(axis=1) + rows.gaps)


def _step(column: np.ndarray) -> float:
    some = column[np.flatnonzero(column)[:1_000]]
    finest = 10 ** (np.floor(np.log10(np.abs(some).max(initial=1e-290))) - 10)
    return finest * max(np.gcd.reduce(np.rint(some / finest).astype(np.int64)), 1)


def _last_digit(values: np.ndarray) -> np.ndarray:
    """What each value may have been rounded to: 0.01 for 2.75, and 1 for whole numbers."""
    digits = 10.0 ** -np.arange(10)
    scaled = np.clip(values, -1e15, 1e15)[..., None] / digits
    fits = np.abs(scaled - np.rint(scaled)) <= 1e-12 * np.abs(scaled)
    return np.maximum(np.where(fits, digits, 0).max(axis=-1), np.abs(values) * 1e-9 + 1e-290)
