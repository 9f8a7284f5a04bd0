# /// script
# requires-python = "==3.13.*"  # gensim does not compile on 3.14.
# dependencies = ["gensim==4.4.0", "scikit-learn"]
# ///
"""The peer of a topic sweep. It times itself, so that starting its Python is off the clock."""

import json
import sys
import time

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from scipy import sparse
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer


def mean_coherence(texts, ks):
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
    for k in ks:
        model = NMF(k, init="nndsvda", random_state=0).fit(tfidf)
        tops = terms[np.argsort(-model.components_)[:, :10]].tolist()
        coherence = CoherenceModel(topics=tops, texts=tokens, dictionary=dictionary, topn=10)
        means.append(coherence.get_coherence())
    return np.mean(means)


if __name__ == "__main__":
    texts, ks = json.load(sys.stdin)
    mean_coherence(texts[:100], ks[:1])  # The warm-up.
    began = time.perf_counter()
    mean = mean_coherence(texts, ks)
    json.dump({"seconds": time.perf_counter() - began, "mean C_V": mean}, sys.stdout)
