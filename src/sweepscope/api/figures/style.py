"""The look that all figures share, and the colours of a sweep's groups."""

from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from sweepscope.rounds.colours import inks_at
from sweepscope.rounds.final.colours import final_inks
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.sweep import SweepRound

WARM, COOL, INK, QUIET, GRID = "#d9622b", "#2757d6", "#1a1f29", "#98a0ad", "#e6e8ec"
NOISE_COLOUR = "#c3c7ce"
RAMP = LinearSegmentedColormap.from_list(
    "quiet to strong", ["#d3d7de", "#f3bd62", "#e4633c", "#a01f6e", "#34115f"]
).with_extremes(bad=GRID)
FONT_SIZE = 8
DIRECTIONS = {"higher": "higher is better", "lower": "lower is better", "near 1": "1 is best"}


class PaperFigure(Figure):
    """A figure that a notebook shows although pyplot, which would keep it alive, never saw it."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__((width, height), dpi=150, layout="constrained")

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def new_axes(width: float, height: float) -> Axes:
    return PaperFigure(width, height).add_subplot()


def figure_of(axes: Axes) -> Figure:
    figure = axes.get_figure(root=True)
    assert figure is not None
    return figure


def quiet(axes: Axes, title: str = "", note: str = "") -> None:
    """Light axes. Titles may hold the user's text, so a dollar sign is not read as mathematics."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(QUIET)
    axes.tick_params(labelsize=FONT_SIZE, color=QUIET, length=2.5)
    axes.grid(axis="y", color=GRID, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.set_title(title, loc="left", fontsize=FONT_SIZE + 1, parse_math=False)
    axes.set_title(note, loc="right", fontsize=FONT_SIZE - 1, color=QUIET, parse_math=False)


def group_colours(round: SweepRound, position: int) -> list[str]:
    """By group number, as the explorer colours them."""
    return inks_at(round, position)


def final_colours(final: FinalGroups) -> dict[int, str]:
    return dict(zip(sorted(final.groups), final_inks(final), strict=True))
