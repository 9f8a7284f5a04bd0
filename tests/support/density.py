"""Inputs for the tests of density methods."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_blobs

LABELLED_SETS = (
    "aggregation",
    "chainlink",
    "chameleon_t4_8k",
    "chameleon_t8_8k",
    "d31",
    "hdbscan",
    "jain",
    "s1",
    "s3",
)


def labelled_set(shared_data, name):
    table = pd.read_csv(shared_data / "shapes" / f"{name}.csv.gz")
    return table.drop(columns="label").to_numpy(float), table["label"].to_numpy()


def noisy_blobs(rows=600, columns=2, seed=0):
    """Four groups of unequal spread, with a tenth of the rows scattered among them."""
    values, _ = make_blobs(
        rows - rows // 10, columns, centers=4, cluster_std=[0.4, 0.6, 0.8, 1], random_state=seed
    )
    rng = np.random.default_rng(seed)
    return rng.permutation(np.vstack([values, rng.uniform(-11, 11, (rows // 10, columns))]))


def same_partition(left, right):
    pairs = len(set(zip(left, right, strict=True)))
    return pairs == len(set(left)) == len(set(right)) and np.array_equal(left < 0, right < 0)
