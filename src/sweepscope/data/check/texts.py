"""Finds markup and boilerplate that many documents repeat, and that would become a topic."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import cast

import numpy as np

from sweepscope.data.check.finding import Finding, Kind, finding

SAMPLE_DOCUMENTS = 5_000
END_CHARACTERS = 2_000
FEWEST_DOCUMENTS = 5
SMALLEST_SHARE = 0.02
MOST_FINDINGS = 5
FEWEST_WORDS = 4
FEWEST_OPENING_WORDS = 8
MOST_WORDS = 40

# Ordinary HTML tags are not among these, since the topic method drops them anyway.
MARKUP = re.compile(
    r"(?:&lt;|<){2,4}/?[A-Za-z][\w-]{0,30}(?:&gt;|>){2,4}"
    r"|\[/?(?:[A-Z][A-Z_]{2,20}|deleted|removed|quote|url|img|edit|citation needed)\]"
    r"|\{\{[\w .|=-]{1,30}\}\}|\\[a-z]{3,20}(?=\{)|_x000[AD]_"
)
SENTENCE = re.compile(r"[^\n.!?。！？]{8,400}[.!?。！？]?")
UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{8}")


def check_texts(texts: list[str]) -> Iterator[Finding]:
    some = np.random.default_rng(0).choice(len(texts), min(len(texts), SAMPLE_DOCUMENTS), False)
    # A document that is there twice is a duplicate, and does not make its sentences boilerplate.
    documents = list(dict.fromkeys(texts[at] for at in np.sort(some)))
    fewest = max(FEWEST_DOCUMENTS, SMALLEST_SHARE * len(documents))
    among = f"{len(documents):,} " + ("sampled" if len(texts) > len(some) else "distinct")

    def reported(kind: Kind, phrases: list[str]) -> Iterator[Finding]:
        for phrase in phrases[:MOST_FINDINGS]:
            count = sum(phrase in each for each in documents)
            message = f"{phrase!r} is in {count:,} of {among} documents, and may form a topic."
            yield finding(kind, message, remove=[phrase])

    ends = [_ends(each) for each in documents]
    markup = _common(Counter(m for each in ends for m in set(MARKUP.findall(each))), fewest / 2)
    yield from reported("markup", markup)
    for each in markup:
        ends = [text.replace(each, "\n") for text in ends]
    yield from reported("boilerplate", _boilerplate(ends, fewest))


def repeated_phrases(texts: list[str]) -> list[str]:
    """All the markup and boilerplate that the check finds."""
    return [phrase for _, phrase in _phrases(texts)]


def closings_and_markup(texts: list[str]) -> list[str]:
    """Of short texts, a sentence that many repeat may be their very subject, unless it is only
    added at the end of something said."""

    def closes(phrase: str) -> bool:
        before = [text.partition(phrase)[0] for text in texts if phrase in text]
        return bool(np.median([len(text.split()) for text in before]) >= FEWEST_WORDS)

    return [phrase for kind, phrase in _phrases(texts) if kind == "markup" or closes(phrase)]


def _phrases(texts: list[str]) -> Iterator[tuple[Kind, str]]:
    for found in check_texts(texts):
        (phrase,) = cast(list[str], found.options["remove"])
        yield found.kind, phrase


def _ends(text: str) -> str:
    """Headers and footers are what repeats, so the middle of a long text is passed over."""
    long = len(text) > 2 * END_CHARACTERS
    return f"{text[:END_CHARACTERS]}\n{text[-END_CHARACTERS:]}" if long else text


def _common(counts: Counter[str], fewest: float) -> list[str]:
    found = [each for each, count in counts.items() if count >= max(fewest, FEWEST_DOCUMENTS)]
    return sorted(found, key=lambda each: (-counts[each], each))


def _boilerplate(texts: list[str], fewest: float) -> list[str]:
    """Repeated sentences, endings and openings, without those that only vary a commoner one."""
    counts = Counter(each for text in texts for each in set(map(str.strip, SENTENCE.findall(text))))
    for each in [each for each in counts if each.count(" ") < FEWEST_WORDS - 1]:
        if not UNSPACED.search(each):
            del counts[each]
    counts |= _edges(texts, fewest, FEWEST_WORDS, True)
    counts |= _edges(texts, fewest, FEWEST_OPENING_WORDS, False)
    phrases = _common(counts, fewest)[:200]
    # A phrase gives way to a longer one that goes with it nearly always.
    whole = [
        each
        for each in phrases
        if not any(each in o and each != o and counts[o] >= 0.8 * counts[each] for o in phrases)
    ]
    return [each for at, each in enumerate(whole) if not any(o in each for o in whole[:at])]


def _edges(texts: list[str], fewest: float, shortest: int, last: bool) -> Counter[str]:
    """The common runs of words that end, or else open, a text."""
    counts: Counter[str] = Counter()
    lines = [text.strip().rsplit("\n", 1)[-1] if last else text.split("\n", 1)[0] for text in texts]
    rows = [line.split(" ") for line in lines]
    for length in range(shortest, MOST_WORDS):
        rows = [words for words in rows if len(words) >= length]
        runs = [" ".join(words[-length:] if last else words[:length]) for words in rows]
        common = {run: count for run, count in Counter(runs).items() if count >= fewest}
        rows = [words for words, run in zip(rows, runs, strict=True) if run in common]
        counts.update(common)
    return counts
