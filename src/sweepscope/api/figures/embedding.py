"""A map of the rows, coloured by labels, groups, a column, a gene or the map's own quality."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sweepscope.api.figures import style
from sweepscope.data.arrays import dense
from sweepscope.data.columns import names
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.plot import draw_map
from sweepscope.errors import InputError
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.naming import describe
from sweepscope.rounds.row_maps import find_map
from sweepscope.rounds.tuning import TuningRound, read_history

QUALITIES = {"reliability": True, "neighbor_recall": True, "lof": False}
"""Each row's scores, and whether it is the low values that should stand out."""
INCHES = (5.6, 5)


def plot_embedding(
    round: TuningRound,
    trial: int | None = None,
    color_by: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A trial's map, by default the final one, coloured by a row score, a column or a gene."""
    history = read_history(round)
    found = round.final if trial is None else history.trial(trial)
    title = f"{find_method(found.method).title}, trial {found.index}"
    axes = map_axes(title, f"score {found.score:.2f} of 10", ax)
    if color_by is None:
        draw_map(axes, found.embedding, history.labels.codes, history.labels.names)
    elif color_by in QUALITIES:
        _shade(
            axes,
            found.embedding,
            getattr(found.quality.rows, color_by),
            color_by,
            QUALITIES[color_by],
        )
    elif (values := _values(round.data, color_by)).dtype.kind in "iuf":
        _shade(axes, found.embedding, values.to_numpy(float, na_value=np.nan), color_by, low=False)
    else:
        categories = as_categories(values)
        draw_map(axes, found.embedding, categories.codes, list(categories.categories))
    return style.figure_of(axes)


def plot_groups(final: FinalGroups, embedding: Any = None, ax: Axes | None = None) -> Figure:
    """Groups on a map of the rows.

    `embedding` is an array, a tuning's round number or a key such as "X_umap". By default it is
    the study's latest tuning, else the data's first embedding, else the rows' two coordinates.
    """
    round = final.round
    if embedding is None or isinstance(embedding, int | str):
        coordinates = find_map(round, embedding)
    else:
        coordinates = np.asarray(embedding, float)
    if coordinates.shape not in ((len(round.data), 2), (len(round.data), 3)):
        raise InputError(
            f"An embedding needs {len(round.data):,} rows and 2 or 3 columns; this one has the "
            f"shape {coordinates.shape}."
        )
    placed = np.isfinite(coordinates).all(axis=1)
    title = f"{round.method.title}, {final.title}"
    axes = map_axes(
        title, "" if placed.all() else f"{(~placed).sum():,} rows are not on this map", ax
    )
    colours = style.final_colours(final)
    titles = [each.name for each in describe(final).values()]
    codes = pd.Index(final.groups).get_indexer(final.labels)
    draw_map(axes, coordinates[placed], codes[placed], titles, [colours[n] for n in final.groups])
    return style.figure_of(axes)


def map_axes(title: str, note: str, ax: Axes | None) -> Axes:
    axes = ax or style.new_axes(*INCHES)
    style.quiet(axes, title, note)
    axes.spines[:].set_visible(False)
    return axes


def _values(data: Dataset, name: str) -> pd.Series:
    """A column, or else a feature or gene."""
    if name in data.whole_table:
        return data.column(name)
    variables, matrix = data.profile_matrix()
    name = names.find(name, list(dict.fromkeys([*data.whole_table, *variables])), "column or gene")
    if name in data.whole_table:
        return data.column(name)
    return pd.Series(dense(matrix[:, [variables.index(name)]]).ravel())


def _shade(axes: Axes, coordinates: np.ndarray, values: np.ndarray, title: str, low: bool) -> None:
    """The values that stand out are drawn last."""
    order = np.argsort(np.nan_to_num(-values if low else values, nan=-np.inf), kind="stable")
    dots = axes.scatter(
        coordinates[order, 0],
        coordinates[order, 1],
        s=float(np.clip(20_000 / len(values), 0.5, 30)),
        c=values[order],
        cmap=style.RAMP.reversed() if low else style.RAMP,
        linewidths=0,
        rasterized=True,
        plotnonfinite=True,
    )
    axes.set(xticks=[], yticks=[])
    axes.set_aspect("equal", adjustable="datalim")
    key = style.figure_of(axes).colorbar(dots, ax=axes, shrink=0.4, aspect=14)
    key.set_label(title, fontsize=style.FONT_SIZE, parse_math=False)
    key.ax.tick_params(labelsize=style.FONT_SIZE)
    key.ax.spines[:].set_visible(False)
