"""LocalMAP (Wang, Sun, Huang and Rudin 2025): PaCMAP, with a last phase that sharpens edges."""

import numpy as np

from sweepscope.embedding.method import Hyperparams, Span
from sweepscope.embedding.methods.pacmap import PHASE_STEPS, Force, PaCMAP, Pairs
from sweepscope.kernels import pacmap as kernel
from sweepscope.parameters import Parameter

STEPS_PER_REDRAW = 10
NEARBY_TRIES = 100

LOW_DIST_THRES = Parameter(
    "low_dist_thres",
    "float",
    "In the last phase, far pairs are drawn from within this distance on the map.",
    10.0,
    low=0.1,
    high=1_000,
    log=True,
    varies=True,
)


class LocalMAP(PaCMAP):
    name = "localmap"
    title = "LocalMAP"
    parameters = (*PaCMAP.parameters, LOW_DIST_THRES)

    def spans(self, rows: int) -> dict[str, Span]:
        return super().spans(rows) | {"low_dist_thres": (2, 30)}

    def last_attraction(
        self,
        step: int,
        places: np.ndarray,
        pairs: Pairs,
        params: Hyperparams,
        random: np.random.Generator,
    ) -> Force:
        within = params["low_dist_thres"]
        if step % STEPS_PER_REDRAW == 0 and step > 2 * PHASE_STEPS:
            counter = int(random.integers(2**32))
            kernel.draw_far(places, pairs.near, pairs.far, within, NEARBY_TRIES, counter)
        return Force(pairs.near, 10 * within, fading=True)


METHOD = LocalMAP()
