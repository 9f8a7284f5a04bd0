"""PaCMAP (Wang, Huang, Rudin and Shaposhnik 2021), with the pacmap library's defaults."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from sweepscope import citations
from sweepscope.embedding.descent import descend
from sweepscope.embedding.descent.pacmap import Pairs, optimise
from sweepscope.embedding.method import (
    N_PCS,
    PCA_SOLVER,
    EmbeddingMethod,
    Hyperparams,
    Span,
    call,
    space_of,
    stock_metric,
)
from sweepscope.embedding.neighbors import require_links
from sweepscope.embedding.reference import WIDEST, Reference
from sweepscope.parameters import Parameter

ALL_STEPS = 450
EXTRA_CANDIDATES = 50
MID_NEAR_DRAWS = 6
START_SCALE = 0.01
START_JITTER = 1e-4

PARAMETERS = (
    Parameter(
        "n_neighbors",
        "int",
        "Neighbours that attract each row. Larger favours coarser structure.",
        10,
        low=1,
        log=True,
        varies=True,
    ),
    Parameter(
        "mn_ratio",
        "float",
        "Mid-near pairs for each neighbour. They set the overall layout.",
        0.5,
        low=0,
        high=100,
        log=True,
        varies=True,
    ),
    Parameter(
        "fp_ratio",
        "float",
        "Far pairs for each neighbour. They push unrelated rows apart.",
        2.0,
        low=0.01,
        high=100,
        log=True,
        varies=True,
    ),
)


class PaCMAP(EmbeddingMethod):
    name = "pacmap"
    title = "PaCMAP"
    citation = citations.PACMAP
    library = "pacmap 0.9.1"
    parameters: tuple[Parameter, ...] = (N_PCS, PCA_SOLVER, *PARAMETERS)

    def spans(self, rows: int) -> dict[str, Span]:
        return {"n_neighbors": (3, 40), "mn_ratio": (0.1, 4), "fp_ratio": (0.5, 8)}

    def effort(self, params: Hyperparams) -> Any:
        return params["n_neighbors"] * (1 + params["mn_ratio"] / 2 + params["fp_ratio"])

    def ceilings(self, rows: int, params: Hyperparams) -> dict[str, tuple[float, str]]:
        most = max((rows - 1) // (1 + params["mn_ratio"] + params["fp_ratio"]), 1)
        return {"n_neighbors": (most, "a row's pairs of all kinds must be fewer than the rows")}

    def lay_out(
        self, reference: Reference, params: Hyperparams, random: Generator, dimensions: int
    ) -> np.ndarray:
        space = space_of(reference, params)
        start = space.start(dimensions) * START_SCALE
        start += random.normal(0, START_JITTER * (start[:, 0].std() or 1), start.shape)
        pairs = _pairs(space, params, random)
        optimiser = partial(optimise, pairs, self.local_radius(params), ALL_STEPS, random)
        return descend(start, optimiser, ALL_STEPS, self.title)

    def local_radius(self, params: Hyperparams) -> float | None:
        """The distance on the map within which the last phase draws far pairs anew, if it does."""
        return None

    def stock_code(
        self, reference: Reference, params: Hyperparams, seed: int, dimensions: int
    ) -> tuple[str, str]:
        reducer = call(
            self.title,
            n_components=dimensions,
            n_neighbors=params["n_neighbors"],
            MN_ratio=params["mn_ratio"],
            FP_ratio=params["fp_ratio"],
            low_dist_thres=params.get("low_dist_thres"),
            distance=stock_metric(reference),
            apply_pca=False if params["n_pcs"] > WIDEST else None,
            random_state=seed,
        )
        return f"from pacmap import {self.title}", f"{reducer}.fit_transform(X)"


def near_partners(space: Reference, k: int) -> np.ndarray:
    """Each row's k nearest, by distances scaled to the density at both ends."""
    indices, distances = space.neighbors(k + EXTRA_CANDIDATES, with_room=True)
    distances = distances / (distances.max() or 1)
    density = np.maximum(distances[:, 3:6].mean(axis=1), 1e-10)
    chosen = np.argsort(distances**2 / density[indices], axis=1)[:, :k]
    return np.take_along_axis(indices, chosen, axis=1)


def _pairs(space: Reference, params: Hyperparams, random: Generator) -> Pairs:
    count, k = len(space), params["n_neighbors"]
    require_links(count, round(k * (1 + params["mn_ratio"] + params["fp_ratio"])))
    near = np.ascontiguousarray(near_partners(space, k), np.uint32)
    rows = np.arange(count)[:, None]
    mid_near = np.empty((count, min(round(k * params["mn_ratio"]), count - 1)), np.uint32)
    for slot in mid_near.T:
        drawn = (rows + random.integers(1, count, (count, MID_NEAR_DRAWS))) % count
        second_nearest = np.argsort(space.points.powers(rows, drawn), axis=1)[:, 1:2]
        slot[:] = drawn[rows, second_nearest].ravel()
    return Pairs(near, mid_near, np.clip(round(k * params["fp_ratio"]), 1, count - 1 - k))


METHOD = PaCMAP()
