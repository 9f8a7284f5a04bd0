"""Tells the languages of documents from the stop words that they use."""

from collections.abc import Sequence

import numpy as np
import regex
from scipy import sparse

from sweepscope.data.text.cleaning import cleaned
from sweepscope.data.text.stop_words import LANGUAGES, common_words
from sweepscope.data.text.tokens import Tokens, tokenise

DOCUMENTS_READ = 5_000
TELLING_WORDS = 3
TELLING_SHARE = 0.15
"""A document shows its language by this many distinct stop words, making up this share of it."""
RAREST_LANGUAGE = 0.02
FAINTEST_SHARE = 0.08
MOST_FOREIGN = 0.1
"""Up to this share of documents in other languages, a corpus counts as English."""

_FOREIGN_LETTER = regex.compile(r"[^\P{L}a-z]")


def is_english(texts: Sequence[str]) -> bool:
    """Titles and keywords have no stop words to tell by, so letters count too."""
    texts = list(cleaned(texts))
    if sum(bool(_FOREIGN_LETTER.search(text[:200])) for text in texts) > MOST_FOREIGN * len(texts):
        return False
    codes = detect_languages(tokens := tokenise(texts))
    others = np.count_nonzero(document_languages(tokens, codes))
    return codes[0] == "en" and bool(others <= MOST_FOREIGN * len(texts))


def detect_languages(tokens: Tokens) -> tuple[str, ...]:
    """Codes, commonest first. Text with hardly any stop words is taken to be English."""
    codes = tuple(LANGUAGES)
    sample = tokens.take(np.arange(0, len(tokens), len(tokens) // DOCUMENTS_READ + 1))
    counts, listed_in = _word_counts(sample), _listed_in(sample, codes)
    hits, distinct = (counts @ listed_in).toarray(), (counts.sign() @ listed_in).toarray()
    best = hits.argmax(axis=1)
    own = np.arange(len(best)), best
    telling = distinct[own] >= TELLING_WORDS
    telling &= hits[own] >= TELLING_SHARE * np.diff(sample.starts)
    votes = np.bincount(best[telling], minlength=len(codes))
    # Titles and keywords are too short to tell one by one, so the whole has a say too.
    varied = (counts.count_nonzero(axis=0) > 0) @ listed_in >= TELLING_WORDS
    totals = hits.sum(axis=0) * varied
    main = totals.argmax() if totals.max() > FAINTEST_SHARE * len(sample.ids) else codes.index("en")
    common = votes > max(RAREST_LANGUAGE * np.count_nonzero(np.diff(sample.starts)), 1)
    others = [at for at in np.argsort(-votes, kind="stable") if common[at] and at != main]
    return tuple(codes[at] for at in (main, *others))


def document_languages(tokens: Tokens, codes: Sequence[str]) -> np.ndarray:
    """For each document, the position in `codes` of its language; the first if in doubt."""
    if len(codes) == 1:
        return np.zeros(len(tokens), np.intp)
    return (_word_counts(tokens) @ _listed_in(tokens, codes)).toarray().argmax(axis=1)


def _word_counts(tokens: Tokens) -> sparse.csr_array:
    entries = np.ones(len(tokens.ids), np.float32), (tokens.owners(), tokens.ids)
    return sparse.csr_array(entries, shape=(len(tokens), len(tokens.words)))


def _listed_in(tokens: Tokens, codes: Sequence[str]) -> sparse.csr_array:
    """Words x languages. Some lists hold digits and the whole alphabet, which tell nothing."""
    numbers = {w: at for at, w in enumerate(tokens.words) if not w.isascii() or w[1:].isalpha()}
    found = [[numbers[word] for word in common_words(code) if word in numbers] for code in codes]
    rows = np.array([at for each in found for at in each], np.intp)
    columns = np.repeat(np.arange(len(codes)), [len(each) for each in found])
    shape = len(tokens.words), len(codes)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)
