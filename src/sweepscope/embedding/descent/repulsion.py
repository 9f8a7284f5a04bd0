"""t-SNE's repulsion between all pairs of rows: exact, on a mesh, or between boxes of rows."""

import numpy as np

from sweepscope.embedding.neighbors import spatial_order
from sweepscope.kernels import mesh
from sweepscope.kernels.tsne import repel, repel_boxes

EXACT_ROWS = {1: 2_000, 2: 4_000, 3: 6_000}
"""By the map's dimensions, the most rows for which every pair is the fastest way."""
PAIRS_PER_JOB = 2_000_000
MESH_SPACING = 0.4
"""At 0.5, maps of a few thousand rows end 1% above openTSNE's divergence."""
MESH_NODES = (32, 1_000_000)
"""The fewest nodes along the longer side, and the most in all."""
MESH_MARGIN = 8
BOX_ROWS = 32
BOXES_PER_JOB = 128
STEPS_PER_BOXING = 10


def repulsion_for(places: np.ndarray, push: np.ndarray, dimensions: int) -> Exact:
    if places.shape[1] <= EXACT_ROWS[dimensions]:
        return Exact(places, push)
    return Boxes(places, push) if dimensions == 3 else Mesh(places, push, dimensions)


class Exact:
    """Every pair. Each step is `prepare`, then all the jobs in any order or side by side."""

    def __init__(self, places: np.ndarray, push: np.ndarray) -> None:
        self.places, self.push = places, push
        self.axes = tuple(places)
        self.count = places.shape[1]
        self.jobs = -(-(self.count**2) // PAIRS_PER_JOB)
        self.masses = np.ones(self.count, np.float32)

    def prepare(self, step: int) -> None:
        pass

    def run(self, job: int) -> float:
        """Write this job's share of `push`, and return its share of the sum of similarities."""
        rows = np.arange(job * self.count // self.jobs, (job + 1) * self.count // self.jobs)
        return repel(rows, self.axes, self.axes, self.masses, self.push)


class Mesh(Exact):
    """Smooth particle mesh (Essmann et al. 1995).

    The repulsion is minus half the gradient of the summed similarities, so one convolution gives
    both the forces and their normaliser.
    """

    def __init__(self, places: np.ndarray, push: np.ndarray, dimensions: int) -> None:
        super().__init__(places, push)
        self.jobs, self.dimensions = 1, dimensions
        self._layout: tuple[tuple[int, ...], float] | None = None

    def run(self, job: int) -> float:
        from scipy import fft

        corner = self.places.min(axis=1).astype(np.float64)
        extent = self.places.max(axis=1) - corner
        spacing = min(
            MESH_SPACING, 2 ** np.floor(np.log2(max(extent.max(), 1e-12) / MESH_NODES[0]))
        )
        while np.prod(extent / spacing + 4) > MESH_NODES[1]:
            spacing *= 1.25
        nodes = (extent / spacing).astype(int) + 4
        shape = tuple(_fast_length(2 * side + MESH_MARGIN) for side in nodes)
        if self._layout != (shape, spacing):
            self._layout = (shape, spacing)
            self._spectrum, self._floor = _spectrum(shape, spacing)
            self._own = fft.irfft2(self._spectrum, shape)[:4, :4].astype(np.float64)

        grid = np.zeros(nodes, np.float32)
        mesh.spread(self.places, corner, spacing, grid)
        # Axis by axis, so that the rows of padding are never transformed.
        waves = fft.fft(fft.rfft(grid, shape[1]), shape[0], axis=0, overwrite_x=True)
        waves *= self._spectrum
        potential = fft.irfft(fft.ifft(waves, axis=0, overwrite_x=True)[: nodes[0]], shape[1])
        total = mesh.gather(self.places, corner, spacing, potential, self._own, self.push)
        self.push *= -0.5
        self.push[self.dimensions :] = 0
        return total + self._floor * self.count * (self.count - 1)


def _fast_length(least: int) -> int:
    """Only a few lengths in each octave, so that the kernel's spectrum seldom changes."""
    octave = 2 ** max(int(np.log2(least)) - 3, 0)
    return next(n * octave for n in (8, 9, 10, 12, 14, 16) if n * octave >= least)


def _spectrum(shape: tuple[int, ...], spacing: float) -> tuple[np.ndarray, float]:
    """The similarity's transform with the splines' blur undone, and the constant left out of it."""
    from scipy import fft

    across, down = (fft.fftfreq(side, 1 / side) * spacing for side in shape)
    similarity = 1 / (1 + across[:, None] ** 2 + down**2)
    # In a small map all similarities are nearly 1, and float32 would lose their differences.
    floor = float(similarity.min())
    blur = [(2 + np.cos(2 * np.pi * fft.fftfreq(side))) / 3 for side in shape]
    spectrum = fft.rfft2(similarity - floor).real
    spectrum /= np.outer(blur[0], blur[1][: spectrum.shape[1]]) ** 2
    return spectrum.astype(np.float32), floor


class Boxes(Exact):
    """Rows in boxes of 32. A box that is far for its size acts as one mass at its centre."""

    def __init__(self, places: np.ndarray, push: np.ndarray) -> None:
        super().__init__(places, push)
        self.starts = np.arange(0, self.count, BOX_ROWS)
        self.sizes = np.diff(self.starts, append=self.count).astype(np.float32)
        self.jobs = -(-len(self.starts) // BOXES_PER_JOB)

    def prepare(self, step: int) -> None:
        if step % STEPS_PER_BOXING == 0:
            self.order = spatial_order(self.places.T, BOX_ROWS)
        self.sorted = np.ascontiguousarray(self.places[:, self.order])
        self.centres = np.add.reduceat(self.sorted, self.starts, axis=1) / self.sizes
        offsets = self.sorted - np.repeat(self.centres, BOX_ROWS, axis=1)[:, : self.count]
        self.radii = np.sqrt(np.add.reduceat((offsets**2).sum(axis=0), self.starts) / self.sizes)

    def run(self, job: int) -> float:
        first, last = job * BOXES_PER_JOB, min((job + 1) * BOXES_PER_JOB, len(self.starts))
        boxes = (BOX_ROWS, self.order, self.sorted, self.centres, self.radii, self.sizes)
        return repel_boxes(first, last, self.axes, *boxes, self.push)
