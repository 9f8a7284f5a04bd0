"""How far rows lie from the centres of their groups."""

import numpy as np

from sweepscope.kernels.compiling import jit


@jit(fastmath=True)
def offsets(values: np.ndarray, labels: np.ndarray, centres: np.ndarray, order: int) -> np.ndarray:
    """The L1 or L2 norm from each row to its centre; 0 for a negative label."""
    norms = np.zeros(len(values))
    for row in range(len(values)):
        if labels[row] >= 0:
            total = 0.0
            for column in range(values.shape[1]):
                difference = values[row, column] - centres[labels[row], column]
                total += abs(difference) if order == 1 else difference * difference
            norms[row] = total if order == 1 else np.sqrt(total)
    return norms
