"""Simulated rows with known groups (label -1 is noise), and rows with no groups at all."""

import numpy as np


def _stack(parts, rng=None, noise=0):
    """Parts as rows and labels, with `noise` uniform rows over their box."""
    rows = np.concatenate(parts)
    labels = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    if noise:
        scattered = rng.uniform(rows.min(axis=0), rows.max(axis=0), (noise, rows.shape[1]))
        rows, labels = np.concatenate([rows, scattered]), np.append(labels, [-1] * noise)
    return rows, labels


def _centres(rng, count, width, gap):
    """Random centres packed about as tightly as a least distance of `gap` allows."""
    side, centres = gap * count ** (1 / width) / width, []
    while len(centres) < count:
        centre = rng.uniform(-side / 2, side / 2, width)
        if all(np.linalg.norm(centre - other) >= gap for other in centres):
            centres.append(centre)
        side *= 1.0005
    return centres


def blobs(rng, sizes, width=2, gap=6.0, spreads=1.0, stretch=1.0, noise=0):
    parts = []
    spreads = np.broadcast_to(spreads, len(sizes))
    for size, spread, centre in zip(
        sizes, spreads, _centres(rng, len(sizes), width, gap), strict=True
    ):
        turn = np.linalg.qr(rng.normal(size=(width, width)))[0]
        axes = spread * np.geomspace(stretch**0.5, stretch**-0.5, width)
        parts.append(centre + (rng.normal(size=(size, width)) * axes) @ turn)
    return _stack(parts, rng, noise)


def _arc(rng, size, radius, blur, turns=1.0, at=(0, 0), start=0.0):
    angle = 2 * np.pi * (start + turns * rng.random(size))
    return at + radius * np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, blur, (size, 2))


def _disc(rng, size, radius, at):
    return at + _arc(rng, size, radius, 0) * np.sqrt(rng.random((size, 1)))


def _box(rng, size, low, high):
    return rng.uniform(low, high, (size, len(low)))


def rings(rng, size=400, count=3, blur=0.08, noise=0):
    return _stack([_arc(rng, size, at + 1, blur) for at in range(count)], rng, noise)


def moons(rng, sizes=(300, 300), blur=0.07, noise=0):
    upper = _arc(rng, sizes[0], 1, blur, 0.5)
    return _stack([upper, _arc(rng, sizes[1], 1, blur, 0.5, (1, 0.5), 0.5)], rng, noise)


def spirals(rng, size=500, arms=2, blur=0.03):
    along = np.linspace(0.25, 1.5, size)
    angles = [2 * np.pi * (along + arm / arms) for arm in range(arms)]
    curves = [2 * along[:, None] * np.c_[np.cos(angle), np.sin(angle)] for angle in angles]
    return _stack([curve + rng.normal(0, blur, curve.shape) for curve in curves])


def stripes(rng, size=300, count=4, gap=0.5):
    return _stack([_box(rng, size, (0, at), (8, at + 1 - gap)) for at in range(count)])


def shell(rng, size=400):
    outer = rng.normal(size=(size, 3))
    outer *= rng.normal(8, 0.3, (size, 1)) / np.linalg.norm(outer, axis=1, keepdims=True)
    return _stack([rng.normal(0, 0.8, (size, 3)), outer])


def touching_discs(rng, size=250):
    places = [(0, 0), (2.05, 0), (5.5, 0), (5.5, 2.05), (1, 3.5)]
    return _stack([_disc(rng, size, 1, at) for at in places])


def face(rng, noise=0):
    eyes = [rng.normal(at, 0.15, (100, 2)) for at in [(-1.2, 1), (1.2, 1)]]
    mouth = _arc(rng, 200, 2, 0.07, 0.3, start=0.6)
    return _stack([*eyes, mouth, _arc(rng, 600, 3.5, 0.07)], rng, noise)


def boxes(rng):
    corners = [((0, 0), (4, 1)), ((0, 1.6), (1, 5)), ((2, 2.2), (4, 4.2))]
    return _stack([_box(rng, 140, low, high) for low, high in corners])


def nested(rng):
    """Three far-apart families, each of three nearer groups."""
    places = [
        family + each for family in _centres(rng, 3, 2, 30) for each in _centres(rng, 3, 2, 7)
    ]
    return _stack([rng.normal(at, 1, (100, 2)) for at in places])


BLOB_SETS = {
    "3 blobs, 60 rows": lambda rng: blobs(rng, [20] * 3),
    "4 blobs, 120 rows": lambda rng: blobs(rng, [30] * 4, gap=5),
    "2 overlapping blobs": lambda rng: blobs(rng, [1500] * 2, gap=3.2),
    "7 blobs in 3D": lambda rng: blobs(rng, [30] * 7, 3, 8),
    "15 small blobs": lambda rng: blobs(rng, [40] * 15),
    "12 overlapping blobs": lambda rng: blobs(rng, [300] * 12, gap=3.7),
    "35 blobs": lambda rng: blobs(rng, [150] * 35, gap=5),
    "unequal sizes": lambda rng: blobs(rng, [1500] * 3 + [80] * 4, gap=9),
    "unequal spreads": lambda rng: blobs(rng, [200] * 5, gap=7, spreads=[0.3, 0.6, 1, 1.3, 1.6]),
    "stretched blobs": lambda rng: blobs(rng, [200] * 5, gap=8, stretch=4),
    "nested blobs": nested,
    "5 blobs in 10D": lambda rng: blobs(rng, [100] * 5, 10),
    "10 blobs in 50D": lambda rng: blobs(rng, [150] * 10, 50, 8),
    "blobs in noise": lambda rng: blobs(rng, [250] * 6, gap=9, noise=300),
}
SHAPE_SETS = {
    "3 rings": rings,
    "2 rings in noise": lambda rng: rings(rng, 500, 2, 0.06, noise=80),
    "moons": moons,
    "unequal moons": lambda rng: moons(rng, (90, 300)),
    "2 spirals": spirals,
    "3 thin spirals": lambda rng: spirals(rng, 110, 3, 0.01),
    "stripes": stripes,
    "core and shell": shell,
    "touching discs": touching_discs,
    "face": face,
    "face in noise": lambda rng: face(rng, 150),
    "boxes": boxes,
}


def diamonds(rng):
    """Two grids that meet at a corner."""
    grid = np.mgrid[:20, :20].reshape(2, -1).T @ [[1, 1], [1, -1]] / 19
    return _stack([grid + np.array([at, 0]) + rng.normal(0, 0.01, grid.shape) for at in (0, 2.05)])


def wings(rng):
    """Two boxes across a narrow gap, each densest where the other is sparsest."""
    wing = np.c_[0.1 + 2 * rng.random(500), 3 * rng.random(500) ** 1.6]
    return _stack([wing, (0, 3) - wing])


def bullseye(rng):
    corners = [rng.normal((x, y), 0.05, (3, 2)) for x in (-3, 3) for y in (-3, 3)]
    return _stack([_disc(rng, 400, 0.5, (0, 0)), _arc(rng, 360, 1.6, 0.1), *corners])


def zigzags(rng):
    along = [rng.uniform(0, 6, 200) for _ in range(3)]
    lines = [np.c_[x, np.abs(x % 2 - 1) + at] for at, x in enumerate(along)]
    return _stack([line + rng.normal(0, 0.03, line.shape) for line in lines])


def cup(rng):
    """A disc that sits in a thick arc."""
    return _stack([_disc(rng, 90, 0.9, (0, 0.2)), _arc(rng, 160, 1.7, 0.2, 0.4, start=0.55)])


FURTHER_BLOB_SETS = {
    "4 close blobs in 3D": lambda rng: blobs(rng, [100] * 4, 3, 4.5),
    "20 blobs": lambda rng: blobs(rng, [150] * 20, gap=4.5),
    "3 blobs, one tiny": lambda rng: blobs(rng, [400, 400, 25], gap=7),
    "6 blobs in 20D": lambda rng: blobs(rng, [300, 200, 100, 100, 50, 50], 20, 7),
    "2 blobs, 40 rows": lambda rng: blobs(rng, [20] * 2, gap=7),
    "diamonds": diamonds,
}
FURTHER_SHAPE_SETS = {
    "wings": wings,
    "bullseye": bullseye,
    "zigzags": zigzags,
    "cup": cup,
    "4 rings": lambda rng: rings(rng, 1000, 4, 0.1),
    "moons in noise": lambda rng: moons(rng, (500, 500), 0.06, 100),
}
"""These and FURTHER_BLOB_SETS are for measuring the verdict, never for fitting its constants."""


def _correlated(rng, rows, width):
    return rng.normal(size=(rows, width)) @ rng.normal(size=(width, width))


CONTINUA = {
    "uniform": lambda rng, rows, width: rng.random((rows, width)),
    "Gaussian": lambda rng, rows, width: rng.normal(size=(rows, width)),
    "correlated Gaussian": _correlated,
    "log-normal": lambda rng, rows, width: rng.lognormal(size=(rows, width)),
}


def _answers(rng, rows, width):
    shares = rng.dirichlet([2, 4, 6, 4, 2] * np.array(3), width)
    return np.column_stack([rng.choice(5, rows, p=each) + 1 for each in shares])


def _one_cell_type(rng, rows, width):
    import anndata

    rates = rng.lognormal(-1.5, 1.2, 40 * width) * rng.lognormal(0, 0.35, (rows, 1))
    return anndata.AnnData(rng.poisson(rates * rng.gamma(5, 0.2, rates.shape)).astype(np.float32))


OTHER_STRUCTURELESS = {
    "0/1": lambda rng, rows, width: (rng.random((rows, width)) < rng.uniform(0.1, 0.6, width)) * 1,
    "survey answers": _answers,
    "one cell type": _one_cell_type,
}


def planted_texts(rng, topics, documents=600, length=60, general=0.3):
    """Documents of one topic each, where a share `general` of the words belongs to no topic."""
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aiou"]
    words = np.array([f"{a}{b}x" for a in syllables for b in syllables])
    rng.shuffle(words)
    zipf = 1 / np.arange(3, 63) / (1 / np.arange(3, 63)).sum()
    labels = np.arange(documents) % topics
    texts = []
    for label in labels:
        vocabulary = np.where(rng.random(length) < general, topics, label)
        texts.append(" ".join(words[60 * vocabulary + rng.choice(60, length, p=zipf)]))
    return texts, labels
