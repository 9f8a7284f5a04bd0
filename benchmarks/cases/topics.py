"""Topic sweeps with all scores."""

from functools import partial

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import documents

KS = range(5, 26)


def vis_papers():
    table = pd.read_csv(SHARED_DATA / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    texts = table.title + ". " + table.abstract.fillna("")
    return texts.str.replace("&lt;&lt;ETX&gt;&gt;", "").tolist()


def nmf(texts):
    sweep = ss.sweep(ss.load(pd.DataFrame({"text": texts}), text="text"), "nmf", k=KS)
    return {"mean C_V": sweep.metrics.coherence_cv.mean()}


def scikit_learn_and_gensim(texts):
    from gensim.corpora import Dictionary
    from gensim.models import CoherenceModel
    from scipy import sparse
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

    counters = [
        CountVectorizer(stop_words="english", min_df=2, ngram_range=(n, n), max_features=most)
        for n, most in [(1, 300), (2, 200)]
    ]
    counts = sparse.hstack([counter.fit_transform(texts) for counter in counters])
    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    terms = np.concatenate([counter.get_feature_names_out() for counter in counters])
    split, bigrams = counters[0].build_analyzer(), set(terms[300:])
    tokens = []
    for words in map(split, texts):
        tokens.append([])
        for before, word in zip(["", *words], words, strict=False):
            tokens[-1] += [word, pair] if (pair := f"{before} {word}") in bigrams else [word]
    dictionary, means = Dictionary(tokens), []
    for k in KS:
        model = NMF(k, init="nndsvda", random_state=0).fit(tfidf)
        tops = terms[np.argsort(-model.components_)[:, :10]].tolist()
        coherence = CoherenceModel(topics=tops, texts=tokens, dictionary=dictionary, topn=10)
        means.append(coherence.get_coherence())
    return {"mean C_V": np.mean(means)}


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
