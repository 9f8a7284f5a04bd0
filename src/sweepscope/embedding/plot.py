"""A map as a matplotlib scatter plot, and as the image that a model sees."""

from collections.abc import Sequence
from io import BytesIO
from itertools import combinations

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.colors import hsv_to_rgb, to_rgba_array
from matplotlib.figure import Figure

IMAGE_PIXELS = 1024
IMAGE_INCHES = 8
MOST_NAMED = 40
LONGEST_NAME = 28
FONT_POINTS, LETTER_POINTS, LINE_POINTS = 9, 6, 11
SHIFTS = sorted(range(-3 * LINE_POINTS, 3 * LINE_POINTS + 1), key=abs)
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
    palette = _palette(len(names)) if colors is None else to_rgba_array(list(colors))[:, :3]
    fills = np.vstack([palette, UNLABELLED])[codes[order]]
    size = float(np.clip(20_000 / len(codes), 0.5, 30))
    xs, ys = coordinates[order, :2].T
    axes.scatter(xs, ys, s=size, c=fills, linewidths=0, rasterized=True)
    _name_labels(axes, coordinates[:, :2], codes, names)
    axes.set(xticks=[], yticks=[])
    axes.set_aspect("equal", adjustable="datalim")


def _name_labels(axes: Axes, places: np.ndarray, codes: np.ndarray, names: Sequence[str]) -> None:
    """Each name on its rows, moved up or down where a larger label's is there."""
    points = np.array(axes.bbox.size) * 72 / axes.figure.dpi
    scale = (points / np.maximum(np.ptp(places, axis=0), 1e-30)).min()
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    taken: list[tuple[float, float, float]] = []
    for code in np.argsort(-sizes, kind="stable")[: min(MOST_NAMED, np.count_nonzero(sizes))]:
        # On a row, since the middle of a label in two pieces is empty.
        own = places[codes == code]
        place = own[np.linalg.norm(own - np.median(own, axis=0), axis=1).argmin()]
        name = names[code]
        name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        (x, y), half = place * scale, len(name) * LETTER_POINTS / 2
        beside = [level for middle, level, reach in taken if abs(middle - x) < half + reach]
        free = (s for s in SHIFTS if all(abs(y + s - level) >= LINE_POINTS for level in beside))
        shift = next(free, 0)
        taken.append((x, y + shift, half))
        axes.annotate(
            name,
            place,
            (0, shift),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=FONT_POINTS,
            parse_math=False,
            path_effects=[patheffects.withStroke(linewidth=2.5, foreground="white")],
        )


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


def _palette(count: int) -> np.ndarray:
    if count <= 20:
        strong_first = np.r_[0:20:2, 1:20:2]
        return colormaps["tab20"](strong_first[:count])[:, :3]
    at = np.arange(count)
    shades = [at * GOLDEN_RATIO % 1, 0.9 - 0.25 * (at % 3), 0.95 - 0.25 * (at % 2)]
    return hsv_to_rgb(np.column_stack(shades))
