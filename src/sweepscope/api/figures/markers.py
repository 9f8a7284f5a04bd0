"""A dot plot: the groups against the genes, terms or features that set them apart."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from sweepscope.api.figures import style
from sweepscope.data.arrays import dense
from sweepscope.data.columns import names
from sweepscope.errors import InputError
from sweepscope.rounds import descriptions
from sweepscope.rounds.descriptions import is_counted, profile_of
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.naming import Description, describe

CELL_INCHES, LETTER_INCHES = 0.26, 0.065
LARGEST_DOT = 170
LONGEST_NAME = 40


def plot_markers(
    final: FinalGroups,
    wanted: Sequence[str] | None,
    top: int,
    ax: Axes | None,
    said: dict[int, Description] | None = None,
    among: set[str] | None = None,
) -> Figure:
    """Only the groups in `said` and the variables in `among` are shown; by default all."""
    said = describe(final) if said is None else said
    round, groups = final.round, sorted(said)
    known, values = profile_of(round)
    if wanted is None:
        table = descriptions.markers(round, final.labels, top, among)
        wanted = table.loc[table["group"].isin(groups), "name"].tolist()
    asked = [wanted] if isinstance(wanted, str) else wanted
    offered = [each for each in known if among is None or each in among]
    shown = list(
        dict.fromkeys(names.find(each, offered, "gene, term or feature") for each in asked)
    )
    if not shown:
        raise InputError("Nothing sets a group apart here, so name the genes, terms or features.")
    block, counted = dense(values[:, list(map(known.index, shown))]), is_counted(round)
    present = block > 0 if counted else np.ones(block.shape)
    means, shares = (
        np.array([each[final.labels == group].mean(axis=0) for group in groups])
        for each in (block, present)
    )
    titles = [textwrap.shorten(said[each].name, LONGEST_NAME, placeholder="…") for each in groups]
    axes = ax or style.new_axes(
        CELL_INCHES * len(shown) + LETTER_INCHES * max(map(len, titles)) + 2,
        CELL_INCHES * max(len(groups), 6) + LETTER_INCHES * max(map(len, shown)) + 0.6,
    )
    down, across = np.indices(means.shape).reshape(2, -1)
    # Each column has its own scale, or the few highest would take all the colour.
    low = np.minimum(means.min(axis=0), 0) if counted else means.min(axis=0)
    scaled = (means - low) / (means.max(axis=0) - low).clip(1e-300)
    sizes, colours = LARGEST_DOT * shares.ravel(), scaled.ravel()
    dots = axes.scatter(across, down, sizes, colours, cmap=style.RAMP, vmin=0, vmax=1, lw=0)
    axes.set_xticks(range(len(shown)), shown, rotation=90, parse_math=False)
    axes.set_yticks(range(len(groups)), titles, parse_math=False)
    axes.set(xlim=(-0.7, len(shown) - 0.3), ylim=(len(groups) - 0.3, -0.7))
    style.quiet(axes)
    axes.grid(False)
    _keys(axes, dots, counted)
    return style.figure_of(axes)


def _keys(axes: Axes, dots: PathCollection, counted: bool) -> None:
    small = style.FONT_SIZE - 1
    if counted:
        for each in (0.25, 0.5, 1):
            axes.scatter([], [], LARGEST_DOT * each, style.QUIET, lw=0, label=f"{each:.0%}")
        options = {
            "fontsize": small,
            "title_fontsize": small,
            "frameon": False,
            "labelspacing": 0.9,
        }
        axes.legend(
            title="Share that have it",
            loc="upper left",
            bbox_to_anchor=(1, 1),
            alignment="left",
            **options,
        )
    # In inches from the corner, so that the bar lies under the legend at any size.
    figure = style.figure_of(axes)
    corner = figure.dpi_scale_trans + ScaledTranslation(1, 1, axes.transAxes)  # type: ignore[arg-type]
    bar = axes.inset_axes((0.3, -1.35 if counted else -0.35, 0.7, 0.08), transform=corner)
    key = figure.colorbar(dots, cax=bar, orientation="horizontal")
    key.set_ticks([0, 1], labels=["none" if counted else "lowest", "highest"], fontsize=small)
    bar.set_title("Mean", fontsize=small, loc="left", pad=3)
    bar.spines[:].set_visible(False)
