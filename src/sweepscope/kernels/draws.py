"""Random rows from a counter, so that draws need no shared state and can run in vector lanes."""

import numpy as np

from sweepscope.kernels.compiling import jit


@jit()
def drawn_row(counter: int, rows: int) -> np.uint32:
    """A row under `rows`, by a 32-bit integer hash of `counter`."""
    bits = np.uint32(counter)
    bits = np.uint32(np.uint32(bits ^ (bits >> np.uint32(16))) * np.uint32(0x7FEB352D))
    bits = np.uint32(np.uint32(bits ^ (bits >> np.uint32(15))) * np.uint32(0x846CA68B))
    bits = np.uint32(bits ^ (bits >> np.uint32(16)))
    return np.uint32((np.uint64(bits) * np.uint64(np.uint32(rows))) >> np.uint64(32))
