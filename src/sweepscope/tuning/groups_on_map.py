"""Holds a map to a sweep's stable groups: which it tears or overlays, and what it makes up."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.embedding.records import Quality
from sweepscope.embedding.reference import Reference
from sweepscope.errors import plain
from sweepscope.grouping.records import NOISE, Setting
from sweepscope.tuning import findings
from sweepscope.tuning.inspection import FEWEST_ROWS, Inspection, islands
from sweepscope.tuning.records import Labels

SMALLEST_ISLAND = 0.005
"""As a share of the rows."""
MOST_ISLANDS = 10

Kind = Literal["torn", "divided", "overlaid", "island"]
KINDS: dict[str, Kind] = {"fragmented": "torn", "split_in_data": "divided"}


@dataclass(frozen=True, eq=False)
class MapFinding:
    kind: Kind
    text: str
    groups: tuple[int, ...]
    rows: np.ndarray
    """Positions among the map's rows."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class MapCheck:
    sweep: int
    """The number of the sweep's round."""
    setting: Setting
    summary: str
    findings: tuple[MapFinding, ...]

    def __str__(self) -> str:
        return plain("\n".join([self.summary, *(f"- {finding}" for finding in self.findings)]))


def check_map(
    reference: Reference, coordinates: np.ndarray, quality: Quality, labels: np.ndarray, noun: str
) -> tuple[MapFinding, ...]:
    """`labels` holds each row's stable group, and NOISE for a row in none."""
    numbers, codes = np.unique(np.append(labels, NOISE), return_inverse=True)
    by_name = {f"{noun} {number}": number for number in numbers[1:].tolist()}
    found = []
    if by_name:
        named = Labels((codes[:-1] - 1).astype(np.int32), tuple(by_name), "unweighted")
        seen = Inspection(reference, named, coordinates, quality)
        for finding in (*findings.fragments(seen), *findings.overlaps(seen)):
            groups = tuple(by_name[name] for name in finding.labels)
            text = finding.text[0].upper() + finding.text[1:]
            rows = np.flatnonzero(np.isin(labels, groups))
            found.append(MapFinding(KINDS.get(finding.kind, "overlaid"), text, groups, rows))
    return (*found, *_stray_islands(coordinates, labels, noun))


def _stray_islands(coordinates: np.ndarray, labels: np.ndarray, noun: str) -> list[MapFinding]:
    """An island is matched when most of its rows are in groups that lie mostly on it."""
    island, count = islands(coordinates), len(labels)
    sizes, totals = np.bincount(island), np.bincount(labels - NOISE)
    large = np.flatnonzero(sizes >= max(FEWEST_ROWS, SMALLEST_ISLAND * count))
    found = []
    for each in large[np.argsort(-sizes[large], kind="stable")] if len(large) > 1 else ():
        rows = np.flatnonzero(island == each)
        held = np.bincount(labels[rows] - NOISE, minlength=len(totals))
        if 2 * held[1:][2 * held[1:] > totals[1:]].sum() > len(rows):
            continue
        group = int(held.argmax()) + NOISE
        source = f"noise or in unstable {noun}s" if group == NOISE else f"from {noun} {group}"
        text = f"An island of {counted(len(rows), 'row')} matches no stable {noun}: "
        text += f"{held.max() / len(rows):.0%} of them are {source}."
        found.append(MapFinding("island", text, () if group == NOISE else (group,), rows))
    return found[:MOST_ISLANDS]
