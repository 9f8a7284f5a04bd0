"""Counts of rows along the line between two centres, and the significance of a dip in them."""

import numpy as np

from sweepscope.kernels.compiling import jit

STEPS = 12
"""Bins between the two centres."""
MARGIN = 3
"""Bins beyond each centre."""
BINS = STEPS + 2 * MARGIN


@jit(error_model="numpy")
def shortfall(valley: float, valley_width: float, peak: float, peak_width: float) -> float:
    """How many standard errors fewer rows a valley holds than a peak would put there.

    The signed root of the Poisson likelihood ratio.
    """
    rate = (valley + peak) / (valley_width + peak_width)
    ratio = 0.0
    if valley > 0:
        ratio += valley * np.log(valley / (rate * valley_width))
    if peak > 0:
        ratio += peak * np.log(peak / (rate * peak_width))
    root = np.sqrt(2 * max(ratio, 0.0))
    return root if valley * peak_width < peak * valley_width else -root


@jit(error_model="numpy")
def deepest_dip(counts: np.ndarray) -> tuple[float, float]:
    """The most significant dip below both centres, and the density there over the lower peak's."""
    below = np.zeros(len(counts) + 1)
    for at in range(len(counts)):
        below[at + 1] = below[at] + counts[at]
    left, right = MARGIN, MARGIN + STEPS
    best, level = -np.inf, 1.0
    for start in range(left + 1, right - 1):
        for stop in range(start + 1, right):
            valley, width = below[stop] - below[start], stop - start
            weaker, peak = np.inf, np.inf
            for centre, room in ((left, start - left), (right, right - stop)):
                strongest, height = -np.inf, 0.0
                for half in range(1, min(room, MARGIN) + 1):
                    rows = below[centre + half] - below[centre - half]
                    score = shortfall(valley, width, rows, 2 * half)
                    if score > strongest:
                        strongest, height = score, rows / (2 * half)
                weaker, peak = min(weaker, strongest), min(peak, height)
            if weaker > best:
                best, level = weaker, valley / width / peak if peak > 0 else 1.0
    return best, level


@jit(error_model="numpy")
def along_line(
    norms: np.ndarray,
    labels: np.ndarray,
    products: np.ndarray,
    gram: np.ndarray,
    sizes: np.ndarray,
    a: int,
    b: int,
) -> np.ndarray:
    """Count the rows of groups a and b in bins along the line between their centres.

    A row is left out of its own centre, which would otherwise lean towards it and open a gap.
    `products[g, i]` is the dot product of row i with the sum of group g's rows, `gram` holds
    those between sums, and `norms` those of each row with itself.
    """
    counts = np.zeros(BINS, np.int64)
    for row in range(len(norms)):
        if labels[row] != a and labels[row] != b:
            continue
        xx, xa, xb = norms[row], products[a, row], products[b, row]
        aa, ab, bb, in_a, in_b = gram[a, a], gram[a, b], gram[b, b], sizes[a], sizes[b]
        if labels[row] == a and in_a > 1:
            aa, ab, xa, in_a = aa - 2 * xa + xx, ab - xb, xa - xx, in_a - 1
        elif labels[row] == b and in_b > 1:
            bb, ab, xb, in_b = bb - 2 * xb + xx, ab - xa, xb - xx, in_b - 1
        aa, ab, bb = aa / (in_a * in_a), ab / (in_a * in_b), bb / (in_b * in_b)
        place = (xb / in_b - xa / in_a - ab + aa) / (aa - 2 * ab + bb) * STEPS + MARGIN
        if 0 <= place < BINS:
            counts[int(place)] += 1
    return counts
