"""Real datasets for the planner: those that it is judged on, and those of its priors."""

import gzip
from pathlib import Path

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA

FASHION = Path("/usr/share/datasets/fashion-mnist")
"""Debian's dataset-fashion-mnist."""


def cut(values, labels, rows):
    """A dataset of `rows` random rows, with features as given."""
    chosen = np.sort(np.random.default_rng(0).permutation(len(values))[:rows])
    return ss.load(values[chosen], label=None if labels is None else np.asarray(labels)[chosen])


def cells(name, label):
    data = ss.load(SHARED_DATA / "singlecell" / name, label=label)
    return data.features, data.labels


def mnist():
    with np.load(SHARED_DATA / "shapes/mnist_10k.npz") as stored:
        return stored["X"].astype(np.float32), stored["y"]


def melanoma():
    table = pd.read_parquet(SHARED_DATA / "singlecell/melanoma_immune_16k_pca10.parquet")
    return table.filter(like="PC").to_numpy(), None


def turning_objects(objects=12, angles=72, side=20):
    """Made-up pictures of objects of eight blurred beads. Each turns full circle, making a ring."""
    random, pictures = np.random.default_rng(0), []
    across, down = (each.reshape(-1, 1) for each in np.meshgrid(*[np.linspace(-1, 1, side)] * 2))
    for _ in range(objects):
        x, y, height = random.uniform(-0.6, 0.6, (8, 3)).T
        width, brightness = random.uniform(0.12, 0.3, 8), random.uniform(0.4, 1, 8)
        for angle in np.arange(angles) * 2 * np.pi / angles:
            turned = (x + 1j * y) * np.exp(-1j * angle)
            beads = np.exp(-((across - turned.real) ** 2 + (down - height) ** 2) / (2 * width**2))
            pictures.append(beads @ (brightness * (1 + turned.imag / 2)))
    noise = random.normal(0, 0.03, (len(pictures), side**2))
    return np.array(pictures) + noise, np.repeat(np.arange(objects), angles)


def fashion_mnist():
    def read(kind, header):
        parts = [(FASHION / f"{part}-{kind}-ubyte.gz").read_bytes() for part in ("train", "t10k")]
        return np.concatenate([np.frombuffer(gzip.decompress(p), np.uint8)[header:] for p in parts])

    return read("images-idx3", 16).reshape(-1, 784).astype(np.float32), read("labels-idx1", 8)


def digits():
    from sklearn.datasets import load_digits

    return load_digits(return_X_y=True)


def tumours():
    from sklearn.datasets import load_breast_cancer

    values, labels = load_breast_cancer(return_X_y=True)
    return (values - values.mean(axis=0)) / values.std(axis=0), labels


def papers():
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    table = pd.read_csv(SHARED_DATA / "text/ieee_vis_papers.csv.gz").dropna(subset="abstract")
    words = TfidfVectorizer(stop_words="english", min_df=5).fit_transform(table.abstract)
    return normalize(TruncatedSVD(50, random_state=0).fit_transform(words)), table.conference


def regions():
    table = pd.read_csv(SHARED_DATA / "regions/nuts3_age_structure_2019.csv")
    shares = table.filter(like="pct_")
    return ((shares - shares.mean()) / shares.std()).to_numpy(), table.country


def mammoth():
    return pd.read_csv(SHARED_DATA / "shapes/mammoth_10k.csv.gz")[["x", "y", "z"]].to_numpy(), None


JUDGED_ON = {
    "pbmc": lambda: cells("pbmc3k_counts.h5ad", "cell_type"),
    "kidney": lambda: cells("kidney_immune_stewart2019_1k.h5ad", "celltype"),
    "cbmc": lambda: cells("cbmc_citeseq_8k_counts.h5ad", "cell_type"),
    "melanoma": melanoma,
    "mnist": mnist,
    "rings": turning_objects,
}
LEARNT_FROM = {
    "fashion": (fashion_mnist, 1_500),
    "digits": (digits, 1_000),
    "tumours": (tumours, 569),
    "papers": (papers, 1_000),
    "regions": (regions, 800),
    "mammoth": (mammoth, 1_000),
}
