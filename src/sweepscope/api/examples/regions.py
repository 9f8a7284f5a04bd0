"""Simulated districts with an age structure and an outline each. No row is real."""

import numpy as np
import pandas as pd

from sweepscope.api.examples import Example
from sweepscope.data.load import load

AGES = ["pct_0_14", "pct_15_24", "pct_25_44", "pct_45_64"]
KINDS = {
    "city core": (12, 15, 36, 22),
    "suburb": (20, 10, 28, 26),
    "college town": (13, 23, 26, 22),
    "farmland": (16, 9, 21, 30),
    "retirement coast": (10, 7, 17, 28),
}
COLUMNS, ROWS, SEATS = 30, 20, 25
CELL_DEGREES = 0.1
# In the open Atlantic, so that no one takes them for real districts.
CORNER = (-35.0, 10.0)


def regions() -> Example:
    rng = np.random.default_rng(0)
    cells = np.indices((COLUMNS, ROWS)).reshape(2, -1).T
    seats = rng.uniform(0, (COLUMNS, ROWS), (SEATS, 2))
    kind = np.linalg.norm(cells[:, None] - seats, axis=2).argmin(axis=1) % len(KINDS)
    shares = np.array(list(KINDS.values()))[kind] + rng.normal(size=(len(cells), len(AGES)))
    table = pd.DataFrame(shares.round(1), columns=AGES)
    table.insert(0, "district", [f"D{number:03}" for number in range(len(cells))])
    table["planted"] = np.array(list(KINDS))[kind]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    rings = ((cells[:, None] + square) * CELL_DEGREES + CORNER).round(4).tolist()
    outlines = [
        {"type": "Feature", "id": name, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for name, ring in zip(table.district, rings, strict=True)
    ]
    shapes = {"type": "FeatureCollection", "features": outlines}
    return Example(
        about=(
            f"Simulated data: the age structure of {len(table)} invented districts, of "
            f"{len(KINDS)} kinds. The column 'planted' tells which is which."
        ),
        data=load(table, id="district", label="planted", shapes=shapes),
        method="kmeans",
        params={"k": range(2, 16)},
    )
