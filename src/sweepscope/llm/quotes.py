"""Compares the numbers in a model's text with the numbers that it was given."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sweepscope.llm.records import QuotedNumber

# Not the digits of a name such as CD14, L3, Stress-1, 2D or group 20:10.
NUMBER = re.compile(
    r"(?<![\w.,:])(?<![^\W\d]-)(?P<number>(?:(?<![\w%])[-−])?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))"
    r"(?:\.(?P<decimals>\d+))?)(?![\w]|[.,:]\d)(?P<percent>\s?%)?"
)
BOUND = re.compile(r"(above|below|over|under|than|least|most|exceeds?|[<>≤≥]=?)\s*$", re.I)
LINKING_WORDS = (
    "score|value|correlation|median|is|was|are|were|of|at|only|just|now|still|a|an|and|very|low|"
    "high|about|stands|remains|stays|fell|rose|dropped|improved|increased|decreased|from|to|by"
)
LINK = rf"(?:[\s:=(),~≈]|-1\b|\bk\s?=\s?\d+\b|\b(?:{LINKING_WORDS})\b)*"
# Whole numbers this small are mostly the model's own counting: "2 islands", "7 out of 10".
SMALLEST_CHECKED = 11
CONTEXT = 40


def check_quotes(
    texts: Iterable[str], evidence: Any, metrics: Mapping[str, str] | None = None
) -> tuple[QuotedNumber, ...]:
    """Each number in `texts`, and whether `evidence` holds it, to the digits quoted.

    `metrics` gives a pattern for each metric's name, in prose and in the evidence's keys. A number
    beside such a name must be a value under such a key, or the change from the first to another.
    """
    metrics = metrics or {}
    given = list(_numbers(evidence, ""))
    quotes = []
    for text in texts:
        for match in NUMBER.finditer(text):
            quoted, before = _value(match), text[: match.start()]
            small = not match["decimals"] and abs(quoted) < SMALLEST_CHECKED
            if (small and not match["percent"]) or BOUND.search(before):
                continue
            named = _named(before, text[match.end() :], metrics)
            if re.search(r"\bk\s?=\s?$", before):
                named = []
            values = [
                value
                for key in named
                for path, value in given
                if re.search(metrics[key], path, re.I)
            ]
            changes = [abs(values[0] - value) for value in values[1:]]
            pool = values + changes or [value for _, value in given]
            quotes.append(
                QuotedNumber(
                    text[max(match.start() - CONTEXT, 0) : match.end() + CONTEXT].strip(),
                    quoted,
                    any(_rounds_to(value, match) for value in pool),
                    named[0] if values else None,
                    values[0] if values else None,
                )
            )
    return tuple(quotes)


def _named(before: str, after: str, metrics: Mapping[str, str]) -> list[str]:
    """The metrics that a number belongs to, nearest first: "recall and stress are 0.4"."""
    if not metrics:
        return []
    names = "|".join(metrics.values())
    run = re.search(rf"(?:\b(?:{names})\b{LINK})+$", before[-4 * CONTEXT :], re.I)
    following = re.match(rf" (?:{names})\b", after, re.I)
    words = following or run
    if not words:
        return []
    found = {key: re.search(rf"\b(?:{name})\b", words[0], re.I) for key, name in metrics.items()}
    places = {key: place.start() for key, place in found.items() if place}
    return sorted(places, key=lambda key: -places[key])


def _value(match: re.Match[str]) -> float:
    return float(match["number"].replace(",", "").replace("−", "-"))


def _rounds_to(value: float, match: re.Match[str]) -> bool:
    # One unit in the last place allows for cutting off as well as for rounding.
    unit = 10.0 ** -len(match["decimals"] or "")
    readings = (value, 100 * value) if match["percent"] else (value,)
    return any(abs(reading - _value(match)) < unit * 0.999 for reading in readings)


def _numbers(evidence: Any, path: str) -> Iterator[tuple[str, float]]:
    if isinstance(evidence, Mapping):
        for key, part in evidence.items():
            yield from _numbers(part, f"{path}/{key}")
    elif isinstance(evidence, list | tuple):
        for part in evidence:
            yield from _numbers(part, path)
    elif isinstance(evidence, str):
        yield from ((path, _value(match)) for match in NUMBER.finditer(evidence))
    elif isinstance(evidence, int | float) and not isinstance(evidence, bool):
        yield path, float(evidence)
