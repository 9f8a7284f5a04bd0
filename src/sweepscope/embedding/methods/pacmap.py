"""PaCMAP (Wang, Huang, Rudin and Shaposhnik 2021), with the pacmap library's defaults."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from sweepscope.embedding.method import (
    N_PCS,
    PCA_SOLVER,
    EmbeddingMethod,
    Hyperparams,
    Span,
    as_places,
    call,
    space_of,
    steps,
    stock_metric,
)
from sweepscope.embedding.neighbors import require_links
from sweepscope.embedding.reference import WIDEST, Reference
from sweepscope.execution import run_slices
from sweepscope.kernels import pacmap as kernel
from sweepscope.parameters import Parameter

PHASE_STEPS = 100
"""The length of the first phase and of the second. The third takes the remaining steps."""
ALL_STEPS = 450
EXTRA_CANDIDATES = 50
MID_NEAR_DRAWS = 6
START_SCALE = 0.01
START_JITTER = 1e-4
FAR_TRIES = 10_000
MOST_SLICES = 4
FEWEST_SLICE_ROWS = 2_500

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


@dataclass(frozen=True, eq=False)
class Pairs:
    """Each row's partners of the three kinds, a column for each."""

    near: np.ndarray
    mid_near: np.ndarray
    far: np.ndarray


class Force(NamedTuple):
    """The arguments of `kernel.add_forces` for one kind of pair."""

    partners: np.ndarray
    weight: float
    reach: float = 10.0
    fading: bool = False


class PaCMAP(EmbeddingMethod):
    name = "pacmap"
    title = "PaCMAP"
    parameters: tuple[Parameter, ...] = (N_PCS, PCA_SOLVER, *PARAMETERS)

    def spans(self, rows: int) -> dict[str, Span]:
        return {"n_neighbors": (3, 40), "mn_ratio": (0.1, 4), "fp_ratio": (0.5, 8)}

    def effort(self, params: Hyperparams) -> Any:
        return params["n_neighbors"] * (1 + params["mn_ratio"] / 2 + params["fp_ratio"])

    def ceilings(self, rows: int, params: Hyperparams) -> dict[str, tuple[float, str]]:
        most = max((rows - 1) // (1 + params["mn_ratio"] + params["fp_ratio"]), 1)
        return {"n_neighbors": (most, "a row's pairs of all kinds must be fewer than the rows")}

    def lay_out(
        self,
        reference: Reference,
        params: Hyperparams,
        random: np.random.Generator,
        dimensions: int,
    ) -> np.ndarray:
        space = space_of(reference, params)
        start = space.start(dimensions) * START_SCALE
        start += random.normal(0, START_JITTER * (start[:, 0].std() or 1), start.shape)
        places = as_places(start)
        pairs = _pairs(space, params, places, random)
        # A pair pushes both of its rows, so each slice of the rows adds to a gradient of its own.
        size = max(-(-len(space) // MOST_SLICES), FEWEST_SLICE_ROWS)
        gradients = np.zeros((-(-len(space) // size), *places.shape), np.float32)
        axes, slopes = tuple(places), [tuple(gradient) for gradient in gradients]
        mean, square = np.zeros((2, places.size), np.float32)

        def add(forces: list[Force], start: int, stop: int) -> None:
            for force in forces:
                kernel.add_forces(start, stop, axes, *force, slopes[start // size])

        for step in steps(self.title, ALL_STEPS, len(space)):
            if step < 2 * PHASE_STEPS:
                early = max(1 - step / PHASE_STEPS, 0)
                near, mid_near = 2.0 if early else 3.0, 1000 * early + 3 * (1 - early)
                forces = [Force(pairs.near, 20 * near), Force(pairs.mid_near, 2e4 * mid_near, 1e4)]
            else:
                forces = [self.last_attraction(step, places, pairs, params, random)]
            run_slices(partial(add, [*forces, Force(pairs.far, -2.0, 1.0)]), len(space), size)
            kernel.adam_step(places.ravel(), gradients.reshape(len(slopes), -1), mean, square, step)
        return places[:dimensions].T

    def last_attraction(
        self,
        step: int,
        places: np.ndarray,
        pairs: Pairs,
        params: Hyperparams,
        random: np.random.Generator,
    ) -> Force:
        """The attraction at a step of the last phase."""
        return Force(pairs.near, 20.0)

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


def _pairs(
    space: Reference, params: Hyperparams, places: np.ndarray, random: np.random.Generator
) -> Pairs:
    count, k = len(space), params["n_neighbors"]
    require_links(count, round(k * (1 + params["mn_ratio"] + params["fp_ratio"])))
    near = np.ascontiguousarray(near_partners(space, k), np.uint32)
    rows = np.arange(count)[:, None]
    mid_near = np.empty((count, min(round(k * params["mn_ratio"]), count - 1)), np.uint32)
    for slot in mid_near.T:
        drawn = (rows + random.integers(1, count, (count, MID_NEAR_DRAWS))) % count
        second_nearest = np.argsort(space.points.powers(rows, drawn), axis=1)[:, 1:2]
        slot[:] = drawn[rows, second_nearest].ravel()
    far = np.zeros((count, np.clip(round(k * params["fp_ratio"]), 1, count - 1 - k)), np.uint32)
    kernel.draw_far(places, near, far, 1e15, FAR_TRIES, int(random.integers(2**32)))
    return Pairs(near, mid_near, far)


METHOD = PaCMAP()
