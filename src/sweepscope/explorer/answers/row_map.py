"""The rows' own embedding: a tuning's final map, or one that came with the data."""

from collections.abc import Iterator

import numpy as np

from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site, steps
from sweepscope.explorer.wire import Floats
from sweepscope.rounds.round import Round
from sweepscope.rounds.row_maps import find_map
from sweepscope.rounds.tuning import TuningRound


@request("row_map")
def row_map(site: Site, round: int, source: int | str) -> Floats:
    """`source` is the number of a tuning round, or the key of one of the data's embeddings."""
    return find_map(site.round(round), source).astype(np.float32)


@embeds
def _every_map(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    others = (each for each in site.rounds() if each.number != round.number)
    tunings = [each.number for each in others if isinstance(each, TuningRound) and steps(each)]
    for source in (*tunings, *site.data(round.number).embeddings):
        yield "row_map", {"round": round.number, "source": source}
