"""Topic sweeps with all scores."""

from functools import partial
from pathlib import Path

import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import documents
from tests.support.scripts import run_script

KS = range(5, 26)


def vis_papers():
    table = pd.read_csv(SHARED_DATA / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    texts = table.title + ". " + table.abstract.fillna("")
    return texts.str.replace("&lt;&lt;ETX&gt;&gt;", "").tolist()


def nmf(texts):
    sweep = ss.sweep(ss.load(pd.DataFrame({"text": texts}), text="text"), "nmf", k=KS)
    return {"mean C_V": sweep.metrics.coherence_cv.mean()}


def scikit_learn_and_gensim(texts):
    return run_script(Path(__file__).parents[1] / "gensim_topics.py", [texts, list(KS)])


CASES = [
    Case(
        name="nmf-small",
        work="NMF, K 5..25, 500 documents of 150 words, all scores",
        make=partial(documents, 500),
        warm_up=partial(documents, 100),
        ours=nmf,
        peer=scikit_learn_and_gensim,
        peer_name="scikit-learn + gensim, C_V only",
    ),
    Case(
        name="nmf",
        work="NMF, K 5..25, IEEE VIS, from text to all scores",
        make=vis_papers,
        warm_up=partial(documents, 100),
        ours=nmf,
        peer=scikit_learn_and_gensim,
        peer_name="scikit-learn + gensim, C_V only",
        target="5x",
    ),
    *(
        Case(
            name=f"nmf-{count // 1000}k",
            work=f"NMF, K 5..25, {count:,} documents of 150 words, all scores",
            make=partial(documents, count),
            warm_up=partial(documents, 100),
            ours=nmf,
            target=target,
            large=True,
        )
        for count, target in [(10_000, ""), (100_000, "under 4 GB, 15x 10k")]
    ),
]
