"""A tuning's scores over its trials, and each raw metric (Figure 4 of Susam and Mu)."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sweepscope.api.figures import style
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.tuning.history import History
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import Trial

COLUMNS = 3
PANEL_INCHES = (3.0, 1.15)
SCORES_HEIGHT = 2
"""In panels."""


def plot_trajectory(round: TuningRound, ax: Axes | None = None) -> Figure:
    """The scores on top, with the final trial marked, and the metrics in a grid below."""
    history = read_history(round)
    if ax is not None:
        draw_trajectory(ax, history, round.final)
        ax.set_xlabel("Trial", fontsize=style.FONT_SIZE)
        return style.figure_of(ax)
    keys = list(values_of(history.trials[0].metrics))
    rows = math.ceil(len(keys) / COLUMNS)
    figure = style.PaperFigure(COLUMNS * PANEL_INCHES[0], (rows + SCORES_HEIGHT) * PANEL_INCHES[1])
    grid = figure.add_gridspec(rows + 1, COLUMNS, height_ratios=[SCORES_HEIGHT] + [1] * rows)
    draw_trajectory(figure.add_subplot(grid[0, :]), history, round.final)
    for at, key in enumerate(keys):
        _draw_metric(figure.add_subplot(grid[1 + at // COLUMNS, at % COLUMNS]), history, key)
    figure.supxlabel("Trial", fontsize=style.FONT_SIZE + 1)
    return figure


def trajectory_figure(histories: Mapping[str, History]) -> Figure:
    """A column for each tuning, with the same scale along each row."""
    measured = {
        key for history in histories.values() for key in values_of(history.trials[0].metrics)
    }
    keys = [key for key in REPORTED if key in measured]
    width, height = PANEL_INCHES
    figure = style.PaperFigure(len(histories) * width + 1, (len(keys) + SCORES_HEIGHT) * height)
    ratios = [SCORES_HEIGHT] + [1] * len(keys)
    grid = figure.subplots(
        len(ratios), len(histories), sharex="col", sharey="row", squeeze=False, height_ratios=ratios
    )
    for (name, history), column in zip(histories.items(), grid.T, strict=True):
        draw_trajectory(column[0], history, title=name)
        for axes, key in zip(column[1:], keys, strict=True):
            _draw_metric(axes, history, key)
    figure.supxlabel("Trial", fontsize=style.FONT_SIZE + 1)
    return figure


def draw_trajectory(
    axes: Axes, history: History, final: Trial | None = None, title: str = "Score, out of 10"
) -> None:
    """The composite and the model's own score, with the gap between them shaded."""
    indices = [trial.index for trial in history.trials]
    composite = np.array([trial.composite for trial in history.trials])
    judged = np.array([trial.model_score for trial in history.trials], float)
    axes.plot(indices, composite, "o-", color=style.COOL, markersize=3.5, label="Composite")
    if np.isfinite(judged).any():
        axes.plot(indices, judged, "s-", color=style.WARM, markersize=3.5, label="Model's score")
        axes.fill_between(indices, composite, judged, color=style.QUIET, alpha=0.25, linewidth=0)
    marked, name = (history.best, "Best") if final is None else (final, "Final")
    axes.axvline(marked.index, color=style.QUIET, linestyle="--", linewidth=0.9, label=name)
    axes.legend(fontsize=style.FONT_SIZE - 1, frameon=False)
    style.quiet(axes, title)
    _whole_trials(axes)


def _draw_metric(axes: Axes, history: History, key: str) -> None:
    values = np.array([getattr(trial.metrics, key) for trial in history.trials], float)
    indices = [trial.index for trial in history.trials]
    axes.plot(indices, values, "o-", color=style.INK, markersize=2.5, linewidth=1, gid=key)
    style.quiet(axes, REPORTED[key].title, style.DIRECTIONS[REPORTED[key].better])
    axes.yaxis.set_major_locator(MaxNLocator(3))
    axes.ticklabel_format(axis="y", useOffset=False)
    _whole_trials(axes)


def _whole_trials(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
