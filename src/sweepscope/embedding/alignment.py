"""Lays one map over another, so that what differs between them is structure and not pose."""

import numpy as np


def aligned(coordinates: np.ndarray, onto: np.ndarray) -> np.ndarray:
    """The map centred, at a mean square radius of 1, and turned or mirrored to match `onto`."""
    moving, fixed = _standard(coordinates), _standard(onto)
    left, _, right = np.linalg.svd(moving.T @ fixed)
    return (moving @ (left @ right)).astype(np.float32)


def _standard(coordinates: np.ndarray) -> np.ndarray:
    centred = coordinates - coordinates.mean(axis=0, dtype=float)
    return centred / (np.sqrt((centred**2).sum(axis=1).mean()) or 1)
