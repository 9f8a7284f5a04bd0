"""A map as a matplotlib scatter plot, and as the image that a model sees."""

from collections.abc import Sequence
from io import BytesIO
from itertools import combinations

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import hsv_to_rgb, to_rgba_array
from matplotlib.figure import Figure

from sweepscope.embedding.map_names import name_labels

IMAGE_PIXELS = 1024
IMAGE_INCHES = 8
UNLABELLED = (0.75, 0.75, 0.75)
GOLDEN_RATIO = 0.618034


def draw_map(
    axes: Axes,
    coordinates: np.ndarray,
    codes: np.ndarray,
    names: Sequence[str],
    colors: Sequence[str] | None = None,
) -> None:
    """The first two coordinates, coloured by label, with the largest labels named in place."""
    # Shuffled, or the last label would hide the others; rows with no label go behind.
    order = np.random.default_rng(0).permutation(len(codes))
    order = order[np.argsort(codes[order] >= 0, kind="stable")]
    palette = palette_of(len(names)) if colors is None else to_rgba_array(list(colors))[:, :3]
    fills = np.vstack([palette, UNLABELLED])[codes[order]]
    size = float(np.clip(20_000 / len(codes), 0.5, 30))
    xs, ys = coordinates[order, :2].T
    axes.scatter(xs, ys, s=size, c=fills, linewidths=0, rasterized=True)
    name_labels(axes, coordinates[:, :2], codes, names)
    axes.set(xticks=[], yticks=[])
    axes.set_aspect("equal", adjustable="datalim")


def map_image(coordinates: np.ndarray, codes: np.ndarray, names: Sequence[str]) -> bytes:
    """A PNG of the map, with a panel for each pair of axes."""
    # The default font lacks most scripts, and the number is enough to look a name up.
    marks = [name if name.isascii() else f"#{at}" for at, name in enumerate(names)]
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


def palette_of(count: int) -> np.ndarray:
    if count <= 18:
        # Without the two greys, which would pass for rows in no group.
        strong_first = np.r_[0:14:2, 16, 18, 1:14:2, 17, 19]
        return colormaps["tab20"](strong_first[:count])[:, :3]
    at = np.arange(count)
    shades = [at * GOLDEN_RATIO % 1, 0.9 - 0.25 * (at % 3), 0.95 - 0.25 * (at % 2)]
    return hsv_to_rgb(np.column_stack(shades))
