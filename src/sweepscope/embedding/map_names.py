"""Writes each label's name on a map: on its rows where they stay visible, or else beside them."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.patches import ConnectionPatch
from matplotlib.transforms import offset_copy

MOST_NAMED, LONGEST_LINE = 40, 28
LETTER, LINE = 0.6, 1.3
"""In font sizes."""
PROBED_ROWS = 150
MAY_HIDE = 0.2
"""The share of a label's rows that a name may cover."""
MARGINS = 1.1
TURNS = np.exp(2j * np.pi * (np.arange(16) / 16 + 1 / 4))
STEPS = np.r_[0, np.outer([6, 12, 20, 30, 42, 56, 75, 100, 130], TURNS).ravel()]
SHIFTS = np.column_stack([STEPS.real, STEPS.imag])
"""The places to try, in points."""


def name_labels(axes: Axes, places: np.ndarray, codes: np.ndarray, names: Sequence[str]) -> None:
    """Only the largest labels are named. A name that had to move gets a line to its rows."""
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    named = np.argsort(-sizes, kind="stable")[: min(MOST_NAMED, np.count_nonzero(sizes))]
    frame = np.array(axes.bbox.size) * 72 / axes.figure.dpi
    font = float(np.clip(frame.min() / 32 - len(named) / 12, 6, 9))
    scale = (frame / MARGINS / np.maximum(np.ptp(places, axis=0), 1e-30)).min()
    points = (places - (places.min(axis=0) + places.max(axis=0)) / 2) * scale
    members = [np.flatnonzero(codes == code) for code in named]
    probes = [points[rows[:: len(rows) // PROBED_ROWS + 1]] for rows in members]
    taken = np.empty((0, 2, 2))
    for at, rows in enumerate(members):
        lines = textwrap.wrap(names[named[at]], LONGEST_LINE, max_lines=2, placeholder="…") or [""]
        half = np.array([max(map(len, lines)) * LETTER, len(lines) * LINE]) * font / 2
        # On a row, since the middle of a label in two pieces is empty.
        own = points[rows]
        anchor = rows[np.linalg.norm(own - np.median(own, axis=0), axis=1).argmin()]
        tried = points[anchor] + SHIFTS
        hidden = np.array([_within(tried, each, half + 2).mean(axis=1) for each in probes])
        cost = 20 * (hidden - MAY_HIDE).clip(0).sum(axis=0) + 2 * np.delete(hidden, at, 0).sum(0)
        cost += 100 * _within(tried, taken[:, 0], taken[:, 1] + half).sum(axis=1)
        cost += (np.abs(tried) + half - frame / 2).clip(0).sum(axis=1) + np.abs(STEPS) / 80
        best = cost.argmin()
        taken = np.concatenate([taken, [[tried[best], half]]])
        axes.annotate(
            "\n".join(lines),
            places[anchor],
            SHIFTS[best],
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=font,
            parse_math=False,
            path_effects=[patheffects.withStroke(linewidth=2.5, foreground="white")],
        ).set_in_layout(False)
        edge = np.clip(0, SHIFTS[best] - half, SHIFTS[best] + half)
        if np.hypot(*edge) > font / 2:
            _lead(axes, places[anchor], edge)


def _within(centres: np.ndarray, points: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Centres x points: whether the point lies in a box around the centre."""
    return np.asarray((np.abs(centres[:, None] - points) < reach).all(axis=2))


def _lead(axes: Axes, place: np.ndarray, shift: np.ndarray) -> None:
    moved = offset_copy(axes.transData, axes.get_figure(root=True), shift[0], shift[1], "points")
    start = tuple(place)
    line = ConnectionPatch(start, start, axes.transData, moved, shrinkA=2, color="0.3", lw=0.5)
    axes.add_artist(line).set_in_layout(False)
