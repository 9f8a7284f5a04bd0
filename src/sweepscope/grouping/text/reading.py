"""Reads documents down to the words that carry their subject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sweepscope.grouping.text.cleaning import cleaned, normalised
from sweepscope.grouping.text.languages import detect_languages, document_languages
from sweepscope.grouping.text.stop_words import stop_words
from sweepscope.grouping.text.tokens import Tokens, carries_meaning, split_words, tokenise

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


def read_words(texts: Sequence[str], reading: Reading) -> tuple[Tokens, Reading]:
    """Tokens whose words are sorted, and the reading with its languages filled in.

    Stop words and punctuation keep their places, as DROPPED.
    """
    own = {normalised(word).strip() for word in reading.stop_words}
    phrases = [phrase for phrase in own if len(split_words(phrase)) > 1]
    tokens = tokenise(cleaned(texts, [*reading.remove, *phrases]))
    reading = replace(reading, languages=reading.languages or detect_languages(tokens))
    meaningful = [
        word if carries_meaning(word) and word not in own else "" for word in tokens.words
    ]

    spellings = []
    for code in reading.languages:
        dropped = stop_words(code) | own
        kept = ["" if word in dropped else word for word in meaningful]
        if reading.lemmatize and has_lemmas(code):
            kept = ["" if lemma in dropped else lemma for lemma in _lemmas(kept, code)]
        spellings.append(kept)

    words = sorted(set().union(*spellings) - {""})
    numbers = {word: at for at, word in enumerate(words)} | {"": DROPPED}
    renumbered = np.array([[numbers[word] for word in kept] for kept in spellings], np.int32)
    languages = document_languages(tokens, reading.languages).astype(np.uint8)
    ids = renumbered[np.repeat(languages, np.diff(tokens.starts)), tokens.ids]
    return Tokens(tuple(words), ids, tokens.starts), reading


def has_lemmas(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return LEMMA_CODES.get(code, code) in SUPPORTED_LANGUAGES


def _lemmas(words: list[str], code: str) -> list[str]:
    from simplemma import lemmatize

    return [word and lemmatize(word, LEMMA_CODES.get(code, code)).lower() for word in words]
