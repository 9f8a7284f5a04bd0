"""The rows' own embedding: a tuning's final map, or one that came with the data."""

import numpy as np

from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Floats
from sweepscope.rounds.row_maps import find_map


@request("row_map")
def row_map(site: Site, round: int, source: int | str) -> Floats:
    """`source` is the number of a tuning round, or the key of one of the data's embeddings."""
    return find_map(site.round(round), source).astype(np.float32)
