"""The generated inputs."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.case import SEED_VARIABLE

GENES = 20_000
GENES_A_CELL = 1_000


def generator(stream: int) -> np.random.Generator:
    """Another seed gives inputs of the same kinds that nothing was tuned on."""
    return np.random.default_rng(stream + 100 * int(os.environ.get(SEED_VARIABLE, 0)))


def blobs(rows: int, columns: int, centres: int = 12, seed: int = 0) -> np.ndarray:
    """Gaussian groups of unequal size and spread, some of them overlapping."""
    rng = generator(seed)
    group = rng.choice(centres, rows, p=rng.dirichlet(np.full(centres, 4.0)))
    values = rng.normal(size=(rows, columns))
    values *= rng.uniform(0.7, 1.5, centres)[group, None]
    values += rng.normal(scale=9 / np.sqrt(columns), size=(centres, columns))[group]
    return values


def city(rows):
    """Forty hot spots of unequal spread, with a fifth of the points scattered among them."""
    rng = generator(1)
    spot = rng.integers(40, size=rows * 4 // 5)
    centres, spreads = rng.uniform(0, 100, (40, 2)), rng.uniform(0.3, 2.5, (40, 1))
    clustered = centres[spot] + rng.normal(size=(len(spot), 2)) * spreads[spot]
    return rng.permutation(np.vstack([clustered, rng.uniform(0, 100, (rows - len(spot), 2))]))


def documents(count, topics=20, words=30_000, length=150):
    """Mixtures of topics, each with its own Zipf law over made-up words."""
    rng = generator(0)
    letters = rng.choice(list("abcdefghijklmnopqrstuvwxyz"), (words, 7))
    lexicon = np.array(["".join(word) for word in letters], object)
    orders = np.array([rng.permutation(words) for _ in range(topics)])
    zipf = np.cumsum(1 / np.arange(2, words + 2))
    texts = []
    for mixture in rng.dirichlet(np.full(topics, 0.1), count):
        ranks = np.searchsorted(zipf, zipf[-1] * rng.random(length))
        texts.append(" ".join(lexicon[orders[rng.choice(topics, length, p=mixture), ranks]]))
    return texts


def counts(cells):
    """Thirty kinds of cell, each with its own use of the genes; about 5% of counts are not 0."""
    import anndata

    rng = generator(0)
    rates = rng.lognormal(0, 1.5, GENES) * rng.lognormal(0, 0.7, (30, GENES))
    each, draws = cells // 30 + 1, int(1.35 * GENES_A_CELL)
    blocks = []
    for kind in rates / rates.sum(axis=1, keepdims=True):
        pool = rng.choice(GENES, 2**20, p=kind).astype(np.int32)
        genes = pool[rng.integers(len(pool), size=each * draws)]
        parts = (
            np.ones(len(genes), np.float32),
            genes,
            np.arange(each + 1, dtype=np.int32) * draws,
        )
        blocks.append(sparse.csr_array(parts, (each, GENES)))
        blocks[-1].sum_duplicates()
    blocks[-1] = blocks[-1][: cells - 29 * each]
    return anndata.AnnData(sparse.vstack(blocks, format="csr"))


def table(rows, columns=20):
    frame = pd.DataFrame(blobs(rows, columns).round(5)).add_prefix("measure ")
    return frame.assign(key=[f"row {at}" for at in range(rows)])


def csv_file(rows, columns=20):
    import pyarrow as pa
    from pyarrow import csv

    path = scratch("table.csv")
    csv.write_csv(pa.Table.from_pandas(table(rows, columns)), path)
    return path


def scratch(name):
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder, name)
