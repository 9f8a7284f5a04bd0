"""Splits documents into numbered words. Each distinct string is looked at once."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
import regex

from sweepscope.data.text.cleaning import IN_WORD, UNSPACED

PUNCTUATION = "."
SHORT_WORDS = 60
"""In a shorter text, too few words recur for counts of them to show its subject."""
TEXTS_MEASURED = 1_000

# A hyphen or an apostrophe matches neither branch, so high-dimensional can be a bigram.
_WORD_OR_PUNCTUATION = regex.compile(
    rf"([a-z](?:\+\+|#(?![{IN_WORD}]))|[{IN_WORD}]+)|[^{IN_WORD}'\u2010-]+"
)
_NEGATED = regex.compile(r"\b(?:cannot|[a-z]+n't)\b")
_HAN = regex.compile(r"\p{Han}")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LETTER = regex.compile(r"\p{L}")
_ONE_SIGN_WORD = regex.compile(r"[\p{Han}\p{Hangul}]")
_JAPANESE_ENDING = regex.compile(r"\p{Hiragana}{1,2}")


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of all documents, end to end."""

    words: tuple[str, ...]
    ids: np.ndarray
    """Positions in `words`."""
    starts: np.ndarray
    """Document i is `ids[starts[i]:starts[i + 1]]`."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def owners(self) -> np.ndarray:
        """The document of each token."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def take(self, rows: np.ndarray) -> Self:
        lengths = np.diff(self.starts)[rows]
        starts = np.append(0, np.cumsum(lengths))
        positions = np.repeat(self.starts[:-1][rows] - starts[:-1], lengths)
        positions += np.arange(len(positions))
        return type(self)(self.words, self.ids[positions], starts)


def tokenise(texts: Iterable[str]) -> Tokens:
    """Words in order, with PUNCTUATION wherever signs stand between them."""
    pieces = _numbered(texts, str.split)
    words = _numbered(pieces.words, split_words).take(pieces.ids)
    return Tokens(words.words, words.ids, words.starts[pieces.starts])


def split_words(text: str) -> list[str]:
    """Can't and doesn't are read as not, since their verbs say nothing."""
    text = _NEGATED.sub("not", text)
    if text.isascii() and text.isalnum():
        return [text]
    words = [word or PUNCTUATION for word in _WORD_OR_PUNCTUATION.findall(text)]
    if text.isascii() or not _UNSPACED.search(text):
        return words
    return [part for word in words for part in _segmented(word)]


def _segmented(run: str) -> list[str]:
    """ICU knows few words of simplified Chinese, and jieba no others. Fewer parts are better."""
    import rjieba
    from icu4py.breakers import WordBreaker

    parts = list(WordBreaker(run, "und"))
    return min(parts, rjieba.cut(run, False), key=len) if _HAN.search(run) else parts


def are_short(texts: Sequence[str]) -> bool:
    """Whether the typical text, empty ones aside, is a title, a ticket or an answer."""
    some = filter(None, texts[:: len(texts) // TEXTS_MEASURED + 1])
    # Two signs make a word in a script without spaces.
    starts = (text[: 20 * SHORT_WORDS] for text in some)
    lengths = [len(text.split()) + len(_UNSPACED.findall(text)) / 2 for text in starts]
    return bool(np.median(lengths or [0]) < SHORT_WORDS)


def carries_meaning(word: str) -> bool:
    """False for punctuation, numbers, single letters and Japanese inflections."""
    if len(word) == 1:
        return bool(_ONE_SIGN_WORD.match(word))
    if word.isascii() and word.isalpha():
        return True
    return bool(_LETTER.search(word)) and not _JAPANESE_ENDING.fullmatch(word)


def _numbered(texts: Iterable[str], split: Callable[[str], list[str]]) -> Tokens:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids, starts = array("i"), array("q", [0])
    for text in texts:
        ids.extend(map(numbers.__getitem__, split(text)))
        starts.append(len(ids))
    return Tokens(tuple(numbers), np.array(ids, np.int32), np.array(starts, np.int64))
