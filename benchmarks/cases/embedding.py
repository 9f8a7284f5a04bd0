"""Scoring a map, and each method beside its own library."""

import time
from functools import partial

import numpy as np

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.inputs import blobs
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.reference import Reference


def mapped(rows):
    values = blobs(rows, 20)
    return values, ss.embed(values, "pca")


def our_scores(given):
    score = ss.score(*given)
    return {"T": score.trustworthiness, "C": score.continuity}


def zadu_scores(given):
    from zadu.zadu import ZADU

    values, drawn = given
    ranks, _ = ZADU([{"id": "tnc", "params": {"k": 10}}, {"id": "stress"}], values).measure(drawn)
    return {"T": ranks["trustworthiness"], "C": ranks["continuity"]}


def divergence(values, drawn):
    """The exact KL divergence of a map from the affinities at perplexity 30."""
    from scipy.spatial.distance import cdist

    from sweepscope.embedding.graphs import affinities

    links = affinities(Reference(values).neighbors(90), 30, np.arange(len(values))).tocoo()
    drawn = drawn.astype(float)
    blocks = np.array_split(drawn, len(drawn) // 100 + 1)
    total = sum((1 / (1 + cdist(block, drawn, "sqeuclidean"))).sum() for block in blocks) - len(
        drawn
    )
    squares = ((drawn[links.row] - drawn[links.col]) ** 2).sum(axis=1)
    shares = links.data[links.data > 0].astype(float)
    return shares @ np.log(shares * (1 + squares[links.data > 0]) * total)


def judged(draw, method, values):
    """The time that `draw` takes, and the quality of its map, which is not timed."""
    began = time.perf_counter()
    drawn = np.asarray(draw(values, method))
    figures = {"seconds": time.perf_counter() - began}
    score = ss.score(values, drawn)
    figures |= {"recall": score.neighbor_recall, "Spearman": score.spearman}
    return figures | ({"KL": divergence(values, drawn)} if method == "tsne" else {})


def stock_map(values, method, params=None):
    """The method's own library on all cores. A seed would hold UMAP and PaCMAP to one."""
    snippet = find_method(method).snippet(Reference(values), params or {})
    unseeded = {"tsne": "random_state=0, n_jobs=-1"}.get(method, "random_state=None")
    before, _, after = snippet.rpartition("random_state=0")
    scope = {"X": values}
    exec(before + unseeded + after, scope)
    return np.asarray(scope["embedding"])


LIBRARIES = {"tsne": "openTSNE", "umap": "umap-learn", "pacmap": "pacmap", "localmap": "pacmap"}

CASES = [
    *(
        Case(
            name=name,
            work=f"`ss.score`, {rows:,} x 20; the peer has only T, C and stress",
            make=partial(mapped, rows),
            warm_up=partial(mapped, 300),
            ours=our_scores,
            peer=zadu_scores,
            peer_name="ZADU",
            target=target,
        )
        for name, rows, target in [("score-small", 1_500, ""), ("score", 10_000, "20x")]
    ),
    *(
        Case(
            name=f"score-{name}",
            work=f"`ss.score`, {rows:,} x 20",
            make=partial(mapped, rows),
            warm_up=partial(mapped, 13_000),
            ours=our_scores,
            target=target,
            large=True,
        )
        for name, rows, target in [("50k", 50_000, ""), ("500k", 500_000, "15x 50k")]
    ),
    *(
        Case(
            name=method + suffix,
            work=f"{find_method(method).title}, {rows:,} x 20",
            make=partial(blobs, rows, 20),
            # Past the sizes at which either side changes to other compiled code.
            warm_up=partial(blobs, 300 if suffix else 12_001, 20),
            ours=partial(judged, ss.embed, method),
            peer=partial(judged, stock_map, method),
            peer_name=library,
            target="6x, KL within 1%" if (method, suffix) == ("tsne", "") else "",
        )
        for method, library in LIBRARIES.items()
        for suffix, rows in [("-small", 1_500), ("", 27_000)]
    ),
    *(
        Case(
            name=f"{method}-270k",
            work=f"{find_method(method).title}, 270,000 x 20",
            make=partial(blobs, 270_000, 20),
            warm_up=partial(blobs, 12_001, 20),
            ours=partial(ss.embed, method=method),
            large=True,
        )
        for method in LIBRARIES
    ),
]
