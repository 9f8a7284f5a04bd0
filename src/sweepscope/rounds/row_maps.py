"""The maps of a round's rows: those that the study's tunings made, and those the data brought."""

import numpy as np

from sweepscope.embedding.alignment import aligned
from sweepscope.errors import InputError, unknown
from sweepscope.rounds.opening import open_rounds
from sweepscope.rounds.round import Round
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.study.folder import StoredStudy


def tunings_of(study: StoredStudy) -> list[TuningRound]:
    """Those that have a map, oldest first."""
    rounds = open_rounds(study)
    return [each for each in rounds if isinstance(each, TuningRound) and each.numbered("trials")]


def _map_of(tuning: TuningRound) -> np.ndarray:
    """Its final map, turned as its first was, with a row for each source row."""
    coordinates = aligned(tuning.final.embedding, read_history(tuning).trials[0].embedding)
    everywhere = np.full((len(tuning.data.source.table), coordinates.shape[1]), np.nan, np.float32)
    everywhere[tuning.data.rows] = coordinates
    return everywhere


def find_map(round: Round, source: int | str | None = None) -> np.ndarray:
    """The final map of the tuning with that number, or the data's embedding with that key.

    Rows that a map lacks are NaN. By default it is the latest tuning's, else the data's first
    embedding, else the rows' places, else their features if there are two.
    """
    data = round.data
    if isinstance(source, str):
        if source not in data.embeddings:
            raise unknown("embedding", source, data.embeddings)
        return data.embeddings[source]
    tunings = {each.number: each for each in tunings_of(round.study)}
    if source is not None and source not in tunings:
        raise unknown("tuning round", source, tunings)
    if tunings:
        return _map_of(tunings[source or max(tunings)])[data.rows]
    if data.embeddings:
        return next(iter(data.embeddings.values()))
    if data.places is not None:
        # A degree of longitude shrinks toward the poles.
        across = np.cos(np.radians(np.nanmedian(data.places[:, 1]))) if data.roles.lon else 1
        return data.places * [across, 1]
    if data.has_features and data.features.shape[1] == 2:
        return data.features
    raise InputError(
        "There is no map of these rows. Tune one in the same study, or pass embedding=, such as "
        "ss.embed(data, 'pacmap')."
    )
