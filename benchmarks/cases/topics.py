"""Topic sweeps with all scores, Leiden sweeps, and markers."""

from functools import partial

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import blobs

KS = range(5, 26)
RESOLUTIONS = [step / 10 for step in range(1, 21)]


def vis_papers():
    table = pd.read_csv(SHARED_DATA / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    texts = table.title + ". " + table.abstract.fillna("")
    return texts.str.replace("&lt;&lt;ETX&gt;&gt;", "").tolist()


def documents(count, topics=20, words=30_000, length=150):
    """Mixtures of topics, each with its own Zipf law over made-up words."""
    rng = np.random.default_rng(0)
    letters = rng.choice(list("abcdefghijklmnopqrstuvwxyz"), (words, 7))
    lexicon = np.array(["".join(word) for word in letters], object)
    orders = np.array([rng.permutation(words) for _ in range(topics)])
    zipf = np.cumsum(1 / np.arange(2, words + 2))
    texts = []
    for mixture in rng.dirichlet(np.full(topics, 0.1), count):
        ranks = np.searchsorted(zipf, zipf[-1] * rng.random(length))
        texts.append(" ".join(lexicon[orders[rng.choice(topics, length, p=mixture), ranks]]))
    return texts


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


def leiden(values):
    sweep = ss.sweep(values, "leiden", resolution=RESOLUTIONS)
    return {"best silhouette": sweep.metrics.silhouette.max()}


def scanpy_loop(values):
    import scanpy as sc
    from sklearn.metrics import silhouette_samples

    cells, means = sc.AnnData(values), []
    sc.pp.neighbors(cells, use_rep="X")
    for resolution in RESOLUTIONS:
        sc.tl.leiden(cells, resolution, flavor="igraph", n_iterations=2)
        if cells.obs.leiden.nunique() > 1:
            means.append(silhouette_samples(values, cells.obs.leiden).mean())
    return {"best silhouette": max(means)}


def clustered_cells():
    return ss.sweep(SHARED_DATA / "singlecell" / "pbmc3k_counts.h5ad", "kmeans", k=8)


def markers(sweep):
    return {"markers": len(sweep[8].markers(top=100))}


def scanpy_markers(sweep):
    import scanpy as sc

    groups = pd.DataFrame({"group": pd.Categorical(sweep[8].labels.astype(str))})
    cells = sc.AnnData(sweep.data.profile_matrix()[1], groups.rename(index=str))
    sc.tl.rank_genes_groups(cells, "group", method="t-test", n_genes=100, pts=True)


CASES = [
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
    Case(
        name="leiden",
        work="Leiden, 20 resolutions, 20,000 x 30, all scores",
        make=partial(blobs, 20_000, 30),
        warm_up=partial(blobs, 300, 30),
        ours=leiden,
        peer=scanpy_loop,
        peer_name="scanpy loop + silhouettes",
    ),
    Case(
        name="markers",
        work="Markers of 8 groups, 2,638 cells x 13,714 genes",
        make=clustered_cells,
        warm_up=clustered_cells,
        ours=markers,
        peer=scanpy_markers,
        peer_name="scanpy t-test",
    ),
]
