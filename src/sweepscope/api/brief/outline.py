"""The groups' outlines on a map, as SVG. No row has a mark, and no few rows make an island."""

from string.templatelib import Template

import numpy as np
import shapely
from scipy import ndimage

from sweepscope.gate import FEWEST_DESCRIBED

WIDTH, HEIGHT, MARGIN, CELL = 640, 300, 20, 2
BLUR = 3.5
"""In cells."""
ENCLOSED = 0.93
BADGE = 10


def outlines(places: np.ndarray, labels: np.ndarray, colours: dict[int, str]) -> Template | None:
    """Of the groups in `colours`, each with its number. None if no group has an outline."""
    kept = np.isfinite(places).all(axis=1) & np.isin(labels, list(colours))
    places, labels = places[kept, :2].astype(float) * [1, -1], labels[kept]
    if len(places) < 2 * FEWEST_DESCRIBED:
        return None
    # Not the extremes, which are single rows.
    low, high = np.sort(places, axis=0)[[FEWEST_DESCRIBED - 1, -FEWEST_DESCRIBED]]
    frame = np.array([WIDTH, HEIGHT])
    scale = ((frame - 2 * MARGIN) / (high - low).clip(1e-30)).min()
    points = (places - (low + high) / 2) * scale + frame / 2
    shapes = {group: _outline(points[labels == group]) for group in colours}
    by_area = sorted((g for g in shapes if not shapes[g].is_empty), key=lambda g: -shapes[g].area)
    if not by_area:
        return None
    paths = [
        t'<path d="{_path(shapes[g])}" fill="{colours[g]}" stroke="{colours[g]}"/>' for g in by_area
    ]
    badges: list[Template] = []
    taken = shapely.Polygon()
    for group in by_area:
        others = shapely.union_all([shapes[each] for each in by_area if each != group])
        x, y = _badge_place(shapes[group], others, taken)
        taken = taken.union(shapely.Point(x, y).buffer(2 * BADGE))
        badges.append(
            t'<circle cx="{x:.0f}" cy="{y:.0f}" r="{BADGE - 1}" stroke="{colours[group]}"/>'
            t'<text x="{x:.0f}" y="{y:.0f}">{group}</text>'
        )
    return (
        t'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="The groups on a map">'
        t"{paths}{badges}</svg>"
    )


def _outline(points: np.ndarray) -> shapely.Geometry:
    edges = [np.arange(0, side + 1, CELL) for side in (WIDTH, HEIGHT)]
    counts = np.histogram2d(points[:, 0], points[:, 1], bins=edges)[0]
    if counts.sum() < FEWEST_DESCRIBED:
        return shapely.Polygon()
    # Wider for rows that lie thinly, or each of them would make a bump.
    spacing = np.median(np.abs(points - np.median(points, axis=0))) / len(points) ** 0.2
    blur = max(BLUR, spacing / CELL)
    density = ndimage.gaussian_filter(counts, blur, mode="constant")
    at_rows = np.repeat(density.ravel(), counts.ravel().astype(int))
    alone = 1 / (2 * np.pi * blur**2)
    inside = density >= max(np.quantile(at_rows, 1 - ENCLOSED) * 0.8, 1.2 * alone)
    islands, count = ndimage.label(inside)
    held = ndimage.sum_labels(counts, islands, range(count + 1))
    x, y = np.argwhere(inside & (held >= FEWEST_DESCRIBED)[islands]).T * CELL
    whole = shapely.coverage_union_all(shapely.box(x, y, x + CELL, y + CELL))
    return whole.simplify(CELL * 0.75).buffer(2 * CELL).buffer(-4 * CELL).buffer(2 * CELL)


def _badge_place(
    shape: shapely.Geometry, others: shapely.Geometry, taken: shapely.Geometry
) -> tuple[float, float]:
    """Inside the group if it is large enough to show around its number, or else at its side."""
    roomy = shape.buffer(-1.3 * BADGE)
    beside = shape.buffer(BADGE + 2).difference(shape.buffer(BADGE - 2))
    frame = shapely.box(BADGE, BADGE, WIDTH - BADGE, HEIGHT - BADGE).difference(taken)
    tried = roomy.difference(others), roomy, beside.difference(others.buffer(BADGE)), beside
    free = next((each & frame for each in tried if (each & frame).area), shape)
    point = max(shapely.get_parts(free), key=shapely.area).representative_point()
    return point.x, point.y


def _path(shape: shapely.Geometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(0.2)))
    return "".join(f"M{' '.join(f'{x:.1f},{y:.1f}' for x, y in each.coords)}Z" for each in rings)
