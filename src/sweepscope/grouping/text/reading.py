"""Reads documents down to the words that carry their subject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sweepscope.data.text.cleaning import cleaned, normalised
from sweepscope.data.text.function_words import NEGATIONS
from sweepscope.data.text.languages import detect_languages, document_languages
from sweepscope.data.text.stop_words import stop_words
from sweepscope.data.text.tokens import (
    PUNCTUATION,
    Tokens,
    are_short,
    carries_meaning,
    split_words,
    tokenise,
)

DROPPED = -1
LEMMA_CODES = {"no": "nb", "hr": "hbs"}
"""Where simplemma names a language otherwise."""


@dataclass(frozen=True)
class Reading:
    languages: tuple[str, ...] = ()
    """Codes. Without any they are detected."""
    stop_words: tuple[str, ...] = ()
    """The user's own."""
    remove: tuple[str, ...] = ()
    lemmatize: bool = False
    keep: tuple[str, ...] = ()
    """Words that no rule drops."""
    negations: bool | None = None
    """Whether they are kept. By default in short texts, where "not working" is the whole point."""


def read_words(texts: Sequence[str], reading: Reading) -> tuple[Tokens, Reading]:
    """Tokens whose words are sorted, and the reading with its languages filled in.

    Stop words and punctuation keep their places, as DROPPED.
    """
    own = {normalised(word).strip() for word in reading.stop_words}
    phrases = [phrase for phrase in own if len(split_words(phrase)) > 1]
    tokens = tokenise(cleaned(texts, [*reading.remove, *phrases]))
    reading = replace(reading, languages=reading.languages or detect_languages(tokens))
    if reading.negations is None:
        reading = replace(reading, negations=are_short(texts))
    keep = set(kept_words(reading))
    numerals = np.array(
        [len(w) > 1 and w.isdecimal() and w not in keep for w in tokens.words], bool
    )
    meaningful = [
        word if numeral or word in keep or carries_meaning(word) else ""
        for word, numeral in zip(tokens.words, numerals, strict=True)
    ]

    spellings = []
    for code in reading.languages:
        negations = NEGATIONS.get(code, "").split() if reading.negations else ()
        dropped = (stop_words(code).difference(negations) | own) - keep
        kept = ["" if word in dropped else word for word in meaningful]
        if reading.lemmatize and has_lemmas(code):
            lemmas = zip(kept, _lemmas(kept, code), strict=True)
            kept = [w if w in keep else "" if lemma in dropped else lemma for w, lemma in lemmas]
        spellings.append(kept)

    words = sorted(set().union(*spellings) - {""})
    numbers = {word: at for at, word in enumerate(words)} | {"": DROPPED}
    renumbered = np.array([[numbers[word] for word in kept] for kept in spellings], np.int32)
    languages = document_languages(tokens, reading.languages).astype(np.uint8)
    ids = renumbered[np.repeat(languages, np.diff(tokens.starts)), tokens.ids]
    # A number counts only where it names something, as in "error 404".
    numeral, named = numerals[tokens.ids], np.zeros(len(ids) + 1, bool)
    named[1:] = (ids != DROPPED) & ~numeral
    named[tokens.starts] = False
    ids[numeral & ~named[:-1]] = DROPPED
    return Tokens(tuple(words), ids, tokens.starts), reading


def kept_words(reading: Reading) -> list[str]:
    parts = (part for each in reading.keep for part in normalised(each).split())
    return [word for part in parts for word in split_words(part) if word != PUNCTUATION]


def has_lemmas(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return LEMMA_CODES.get(code, code) in SUPPORTED_LANGUAGES


def _lemmas(words: list[str], code: str) -> list[str]:
    from simplemma import lemmatize

    return [word and lemmatize(word, LEMMA_CODES.get(code, code)).lower() for word in words]
