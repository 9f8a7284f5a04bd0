"""A sweep's groups as bars, with the rows that they share as bands between them."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from sweepscope.api.figures import style
from sweepscope.errors import InputError
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import NOISE
from sweepscope.parameters import shown
from sweepscope.rounds import evidence
from sweepscope.rounds.final.folding import FinalGroups, final_of
from sweepscope.rounds.final.groupings import at_setting
from sweepscope.rounds.final.naming import Description, describe
from sweepscope.rounds.sweep import SweepRound

GAPS = 0.18
"""The share of the height that lies between the bars of the iteration with most groups."""
BAR = 0.16
CURVE = np.linspace(0, 1, 17)
MOST_NAMED_AXES = 8
LEAST_NAMED_HEIGHT = 0.02
MOST_TICKS = 25

Describe = Callable[[FinalGroups], dict[int, Description]]
LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class _Axis:
    """One iteration. Arrays go by group number with noise last, so that -1 finds it."""

    labels: np.ndarray
    tops: np.ndarray
    heights: np.ndarray
    colours: np.ndarray


def plot_flows(
    round: SweepRound,
    settings: Sequence[Any] | None = None,
    ax: Axes | None = None,
    said: Describe = describe,
) -> Figure:
    """The flows between some settings, or all. Similar groups lie together, and noise last."""
    everything = range(len(round.iterations))
    positions = everything if settings is None else [round.position(each) for each in settings]
    if not positions:
        raise InputError("There is no iteration to plot: name a setting, or finish one first.")
    gap = GAPS / max(round.iterations[at].group_count + 1 for at in positions)
    columns = [_axis(round, at, gap) for at in positions]
    axes = ax or style.new_axes(float(np.clip(0.9 * len(columns) + 4, 6.5, 14)), 5)
    for place, pair in enumerate(pairwise(columns)):
        _draw_bands(axes, place, *pair)
    for place, column in enumerate(columns):
        _draw_bars(axes, place, column, named=len(columns) <= MOST_NAMED_AXES)
    step = -(-len(columns) // MOST_TICKS)
    names = [shown(round.iterations[at].setting) for at in positions]
    axes.set_xticks(range(0, len(columns), step), names[::step], parse_math=False)
    axes.set(xlim=(-BAR, len(columns) - 1 + BAR), ylim=(1.01, -0.01), yticks=[])
    style.quiet(axes, f"{round.method.title}: heights are rows, of {len(round.data):,}")
    axes.spines[:].set_visible(False)
    axes.set_xlabel(round.plan.parameter, fontsize=style.FONT_SIZE + 1)
    _name_groups(axes, round, positions[-1], columns[-1], said)
    return style.figure_of(axes)


def _name_groups(
    axes: Axes, round: SweepRound, position: int, column: _Axis, said: Describe
) -> None:
    """Beside the last iteration. Where there is no room for all, the larger groups go first."""
    grouping = at_setting(round, round.iterations[position].setting, test=False)
    names = {n: f"{n}  {each.name}" for n, each in said(final_of(round, grouping=grouping)).items()}
    names |= {NOISE: "in no group"} if column.heights[NOISE] else {}
    line = style.FONT_SIZE * axes.figure.dpi / 72 / axes.bbox.height
    places: dict[float, str] = {}
    for group in sorted(names, key=lambda group: -column.heights[group]):
        middle = column.tops[group] + column.heights[group] / 2
        if all(abs(middle - each) >= line for each in places):
            places[middle] = textwrap.shorten(names[group], LONGEST_NAME, placeholder="…")
    axes.yaxis.tick_right()
    axes.set_yticks(list(places), list(places.values()), parse_math=False)
    axes.tick_params(axis="y", length=0, labelsize=style.FONT_SIZE - 1)
    axes.grid(False)


def _axis(round: SweepRound, position: int, gap: float) -> _Axis:
    iteration = round.iterations[position]
    slots = iteration.group_count + 1
    heights = (1 - GAPS) * np.bincount(iteration.labels % slots, minlength=slots) / len(round.data)
    line = evidence.layout_of(round, 1).coordinates[evidence.pool_of(round).span(position), 0]
    order = np.r_[np.argsort(line, kind="stable"), slots - 1]
    steps = np.where(heights > 0, heights + gap, 0)[order]
    tops = np.empty(slots)
    tops[order] = np.cumsum(steps) - steps + (1 + gap - steps.sum()) / 2
    colours = np.array([*style.group_colours(round, position), style.NOISE_COLOUR])
    return _Axis(iteration.labels, tops, heights, colours)


def _draw_bars(axes: Axes, place: int, column: _Axis, *, named: bool) -> None:
    across = place + BAR / 2 * np.array([-1, 1, 1, -1])
    down = column.tops[:, None] + column.heights[:, None] * [0, 0, 1, 1]
    bars = [np.column_stack([across, each]) for each in down]
    axes.add_collection(PolyCollection(bars, facecolors=column.colours, linewidths=0, gid="bars"))
    for group in np.flatnonzero(named & (column.heights[:NOISE] >= LEAST_NAMED_HEIGHT)):
        middle, size = down[group].mean(), style.FONT_SIZE - 2
        axes.text(place, middle, str(group), color="white", size=size, ha="center", va="center")


def _draw_bands(axes: Axes, place: int, left: _Axis, right: _Axis) -> None:
    flows = overlap(left.labels, right.labels)
    widths = (1 - GAPS) * flows.count / len(left.labels)
    starts = _stacked(left.tops[flows.source], right.tops[flows.target], widths)
    ends = _stacked(right.tops[flows.target], left.tops[flows.source], widths)
    across = place + BAR / 2 + (1 - BAR) * np.r_[CURVE, CURVE[::-1]]
    upper = starts[:, None] + (ends - starts)[:, None] * (3 - 2 * CURVE) * CURVE**2
    outlines = np.hstack([upper, upper[:, ::-1] + widths[:, None]])
    bands = [np.column_stack([across, each]) for each in outlines]
    colours = left.colours[flows.source]
    axes.add_collection(
        PolyCollection(bands, facecolors=colours, alpha=0.38, linewidths=0, gid="bands")
    )


def _stacked(own: np.ndarray, other: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """Where each band meets the bar whose top is `own`, in the order of their other ends."""
    order = np.lexsort((other, own))
    above = np.cumsum(widths[order]) - widths[order]
    edges = np.empty(len(order))
    edges[order] = own[order] + above - above[np.searchsorted(own[order], own[order])]
    return edges
