"""A sweep's metrics over its settings, a panel for each."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sweepscope.api.figures import style
from sweepscope.errors import InputError, unknown
from sweepscope.grouping.cluster_scores import SILHOUETTE
from sweepscope.grouping.records import Setting
from sweepscope.rounds.evidence import archetypes_of
from sweepscope.rounds.sweep import SweepRound

COLUMNS = 3
PANEL_INCHES = (3.1, 1.9)
LOG_RATIO = 30
"""Settings that span this ratio in growing steps stand on a logarithmic axis."""
COLOURS = {"higher": style.WARM, "lower": style.COOL, None: style.INK}


def plot_metrics(round: SweepRound, metrics: Sequence[str] | None = None, ax: Any = None) -> Figure:
    """Warm lines are better high and cool ones low. Dots are filled at complete iterations."""
    known = {measure.key: measure for measure in round.method.metrics}
    values = {
        key: np.array([each.scores.metrics.get(key) for each in round.iterations], float)
        for key in known
    }
    defined = [key for key in known if np.isfinite(values[key]).any()]
    keys = defined if metrics is None else [metrics] if isinstance(metrics, str) else list(metrics)
    for key in keys:
        if key not in known:
            raise unknown("metric", key, known)
    if not keys:
        raise InputError("There is no metric to plot: name one, or finish an iteration first.")
    settings = [each.setting for each in round.iterations]
    complete = np.isin(settings, archetypes_of(round).complete)
    columns = min(COLUMNS, len(keys))
    rows = math.ceil(len(keys) / columns)
    if ax is None:
        figure = style.PaperFigure(columns * PANEL_INCHES[0], rows * PANEL_INCHES[1] + 0.3)
        note = "Filled dots: iterations that hold every archetype." if complete.any() else ""
        figure.supxlabel(note, fontsize=style.FONT_SIZE, color=style.QUIET)
        panels = [figure.add_subplot(rows, columns, at + 1) for at in range(len(keys))]
    elif len(panels := list(np.ravel(ax))) < len(keys) and metrics is not None:
        raise InputError(f"Give ax= an Axes for each of the {len(keys)} metrics.")
    elif len(panels) < len(keys):
        # Those that judge a setting go before those that only describe it.
        keys = sorted(keys, key=lambda key: (key != SILHOUETTE.key, known[key].better != "higher"))
    for place, (axes, key) in enumerate(zip(panels, keys, strict=False), 1):
        measure = known[key]
        colour, across = COLOURS[measure.better], _settings_axis(axes, settings)
        joined = "none" if round.plan.parameter == "seed" or isinstance(settings[0], str) else "-"
        axes.plot(across, values[key], color=colour, linewidth=1.3, linestyle=joined, gid=key)
        fills = np.where(complete, colour, "white")
        axes.scatter(across, values[key], 9, fills, edgecolors=colour, linewidths=0.7, zorder=3)
        style.quiet(axes, measure.title, style.DIRECTIONS.get(measure.better or "", ""))
        if ax is not None or place > len(keys) - columns:
            axes.set_xlabel(round.plan.parameter, fontsize=style.FONT_SIZE)
    return style.figure_of(panels[0])


def _settings_axis(axes: Axes, settings: Sequence[Setting]) -> np.ndarray:
    """Prepares the x axis, and gives each setting's place on it."""
    if isinstance(settings[0], str):
        axes.set_xticks(range(len(settings)), map(str, settings), rotation=45, parse_math=False)
        return np.arange(len(settings))
    places = np.array(settings)
    steps = np.diff(places)
    if 0 < LOG_RATIO * places[0] <= places[-1] and steps[-1] > 3 * steps[0]:
        axes.set_xscale("log")
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=places.dtype.kind == "i"))
    return places
