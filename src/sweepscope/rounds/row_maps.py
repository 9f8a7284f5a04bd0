"""A tuning's map, seen from another round of the same study."""

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.embedding.alignment import aligned
from sweepscope.rounds.tuning import TuningRound, read_story


def final_map(tuning: TuningRound, data: Dataset) -> np.ndarray:
    """The tuning's final map at the rows of `data`, with NaN at those that it did not map."""
    coordinates = aligned(tuning.final.embedding, read_story(tuning).trials[0].embedding)
    everywhere = np.full((len(data.source.table), coordinates.shape[1]), np.nan, np.float32)
    everywhere[tuning.data.rows] = coordinates
    return everywhere[data.rows]
