"""Short texts to groups, given their vectors."""

from functools import partial, wraps

import pandas as pd
import psutil
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.texts import SETS, labelled

WARM_UP_ROWS = 300


def encoded(name, rows=None):
    table = labelled(name).sample(frac=1, random_state=0)[:rows] if rows else labelled(name)
    vectors = ss.load(table, text="text", encoder="auto").features
    return table.reset_index(drop=True), vectors.copy()


def cpu_seconds():
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))


def scored(group):
    """Adds the ARI, and the CPU time, which means more on a busy machine."""

    @wraps(group)
    def run(given):
        began = cpu_seconds()
        labels = group(*given)
        return {
            "CPU s": cpu_seconds() - began,
            "ARI": adjusted_rand_score(given[0].label, labels),
        }

    return run


@scored
def sweep_and_verdict(table, vectors):
    rows = pd.DataFrame(vectors).add_prefix("emb_").assign(text=table.text)
    return ss.sweep(ss.load(rows, text="text", metric="cosine"), "meaning").final.labels


@scored
def umap_then_hdbscan(table, vectors):
    """BERTopic's default steps and parameters."""
    from hdbscan import HDBSCAN
    from umap import UMAP

    reduced = UMAP(15, 5, metric="cosine", min_dist=0.0).fit_transform(vectors)
    return HDBSCAN(min_cluster_size=10).fit_predict(reduced)


CASES = [
    Case(
        name=f"meaning-{name.lower()}",
        work=f"{name}, given the vectors: the whole sweep, its terms and the verdict",
        make=partial(encoded, name),
        warm_up=partial(encoded, name, WARM_UP_ROWS),
        ours=sweep_and_verdict,
        peer=umap_then_hdbscan,
        peer_name="UMAP then HDBSCAN, one setting",
        target="2x",
    )
    for name in SETS
]
