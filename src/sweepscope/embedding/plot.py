"""A map as a matplotlib scatter plot, and as the image that a model sees."""

from collections.abc import Sequence
from io import BytesIO
from itertools import combinations

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.colors import hsv_to_rgb
from matplotlib.figure import Figure

IMAGE_PIXELS = 1024
IMAGE_INCHES = 8
MOST_NAMED = 40
LONGEST_NAME = 28
UNLABELLED = (0.75, 0.75, 0.75)
GOLDEN_RATIO = 0.618034


def draw_map(axes: Axes, coordinates: np.ndarray, codes: np.ndarray, names: Sequence[str]) -> None:
    """The first two coordinates, coloured by label, with the largest labels named in place."""
    # In file order, the last label would hide all the others.
    order = np.random.default_rng(0).permutation(len(codes))
    colors = np.vstack([_palette(len(names)), UNLABELLED])[codes[order]]
    size = float(np.clip(20_000 / len(codes), 0.5, 30))
    axes.scatter(*coordinates[order, :2].T, s=size, c=colors, linewidths=0, rasterized=True)
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    for code in np.argsort(-sizes, kind="stable")[: min(MOST_NAMED, np.count_nonzero(sizes))]:
        x, y = np.median(coordinates[codes == code, :2], axis=0)
        name = names[code]
        axes.text(
            x,
            y,
            name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…",
            ha="center",
            va="center",
            fontsize=9,
            parse_math=False,
            path_effects=[patheffects.withStroke(linewidth=2.5, foreground="white")],
        )
    axes.set(xticks=[], yticks=[])
    axes.set_aspect("equal", adjustable="datalim")


def map_image(coordinates: np.ndarray, codes: np.ndarray, names: Sequence[str]) -> bytes:
    """A PNG of the map, with a panel for each pair of axes. Each label shows its number."""
    # The default font lacks most scripts, and the number is enough to look a name up.
    marks = [f"{at} {name}" if name.isascii() else str(at) for at, name in enumerate(names)]
    pairs = list(combinations(range(coordinates.shape[1]), 2))
    figure = Figure((IMAGE_INCHES, IMAGE_INCHES), layout="constrained")
    side = 1 if len(pairs) == 1 else 2
    for place, pair in enumerate(pairs, 1):
        axes = figure.add_subplot(side, side, place)
        draw_map(axes, coordinates[:, pair], codes, marks)
        axes.set(xlabel=f"axis {pair[0] + 1}", ylabel=f"axis {pair[1] + 1}")
    image = BytesIO()
    figure.savefig(image, format="png", dpi=IMAGE_PIXELS / IMAGE_INCHES)
    return image.getvalue()


def _palette(count: int) -> np.ndarray:
    if count <= 20:
        strong_first = np.r_[0:20:2, 1:20:2]
        return colormaps["tab20"](strong_first[:count])[:, :3]
    at = np.arange(count)
    shades = [at * GOLDEN_RATIO % 1, 0.9 - 0.25 * (at % 3), 0.95 - 0.25 * (at % 2)]
    return hsv_to_rgb(np.column_stack(shades))
