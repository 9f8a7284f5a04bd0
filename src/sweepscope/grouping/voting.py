"""Groups for new rows, for methods that keep no model of their groups."""

import numpy as np

from sweepscope.data.arrays.metric import norm_order
from sweepscope.data.dataset import Prepared
from sweepscope.execution import cores


def vote(space: Prepared, labels: np.ndarray, new: np.ndarray, neighbors: int) -> np.ndarray:
    """The label of each new row's neighbours, the nearer counting more. A copy keeps its label."""
    from sklearn.neighbors import KNeighborsClassifier

    # The search multiplies rows, which loses digits far from the origin.
    centre = space.values.mean(axis=0, dtype=float)
    voters = KNeighborsClassifier(
        min(neighbors, len(labels)), weights="distance", p=norm_order(space.metric), n_jobs=cores()
    )
    return voters.fit(space.values - centre, labels).predict(new - centre).astype(np.int32)
