"""Turns the measurements of a map into findings. Each sentence says only what was measured."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from sweepscope.errors import listed
from sweepscope.tuning.inspection import FEWEST_ROWS, OUTLIER_LOF, Inspection
from sweepscope.tuning.records import Finding

MOST_OF_A_KIND = 3
DOMINANT_SHARE = 0.5
CROWDED_AREA = 0.03
CROWDING_NEEDS_ROWS = 400
TRUSTED = 0.95
DUBIOUS_SHARE = 0.01
OVERLAP = 0.15
OUTLIER_SHARE = 0.01
LARGEST_NAMED_BRANCH = 4


def find(inspection: Inspection) -> tuple[Finding, ...]:
    kinds = (_false_neighbors, fragments, overlaps, _dominant, _crowding, _moved, _outliers)
    return tuple(each for kind in kinds for each in islice(kind(inspection), MOST_OF_A_KIND))


def _false_neighbors(seen: Inspection) -> Iterator[Finding]:
    metrics, rows = seen.quality.metrics, seen.quality.rows
    if metrics.trustworthiness >= TRUSTED and rows.dubious.mean() < DUBIOUS_SHARE:
        return
    by_label = seen.mean_by_label(rows.trustworthiness)
    worst = int(np.argmin(by_label + (seen.sizes < FEWEST_ROWS)))
    name = seen.labels.names[worst]
    yield Finding(
        "false_neighbors",
        f"False neighbours: {1 - metrics.neighbor_recall:.0%} of a row's {metrics.k} nearest on "
        f"the map are not among its {metrics.k} nearest in the data. Trustworthiness is "
        f"{metrics.trustworthiness:.3f}, and {by_label[worst]:.3f} within {name}.",
        (name,),
    )


def fragments(seen: Inspection) -> Iterator[Finding]:
    split = np.flatnonzero(seen.piece_counts > 1)
    torn, apart = [], []
    for code in split[np.argsort(-seen.sizes[split], kind="stable")]:
        name, count, tears = seen.labels.names[code], seen.piece_counts[code], seen.tears[code]
        lies = f"{name} lies in {count} pieces on the map"
        if tears:
            joined = "they are connected" if tears == count - 1 else f"they make {count - tears}"
            torn.append(Finding("fragmented", f"{lies}, though {joined} in the data.", (name,)))
        else:
            text = f"{lies}, and they are apart in the data too."
            apart.append(Finding("split_in_data", text, (name,)))
    yield from torn + apart


def overlaps(seen: Inspection) -> Iterator[Finding]:
    in_data, on_map = seen.mixing
    pairs = on_map.tocoo()
    mixed = (pairs.row != pairs.col) & (pairs.data >= OVERLAP)
    mixed &= seen.sizes[pairs.row] >= FEWEST_ROWS
    found: dict[frozenset[int], Finding] = {}
    for at in sorted(np.flatnonzero(mixed), key=lambda at: -pairs.data[at]):
        own, other, drawn = pairs.row[at], pairs.col[at], pairs.data[at]
        true = in_data[own, other]
        one, two = seen.labels.names[own], seen.labels.names[other]
        made = true < drawn / 2
        text = (
            f"{one} overlaps {two}, {'mostly on the map alone' if made else 'in the data too'}: "
            f"{drawn:.0%} of its neighbours on the map are {two}, and {true:.0%} in the data."
        )
        finding = Finding("overlap_on_map" if made else "overlap_in_data", text, (one, two))
        found.setdefault(frozenset((own, other)), finding)
    yield from sorted(found.values(), key=lambda finding: finding.kind == "overlap_in_data")


def _dominant(seen: Inspection) -> Iterator[Finding]:
    code = int(seen.sizes.argmax())
    rows = seen.labels.codes == code
    # Of two labels, one always holds half.
    if len(seen.sizes) > 1 and rows.mean() >= max(DOMINANT_SHARE, 1.5 / len(seen.sizes)):
        squares, _ = seen.squares
        area = len(np.unique(squares[rows])) / len(np.unique(squares))
        name = seen.labels.names[code]
        text = (
            f"{name} holds {rows.mean():.0%} of the rows and covers {area:.0%} of the drawn area."
        )
        yield Finding("dominant", text, (name,))


def _crowding(seen: Inspection) -> Iterator[Finding]:
    squares, count = seen.squares
    filled = np.cumsum(np.sort(np.bincount(squares))[::-1])
    area = (np.searchsorted(filled, len(squares) / 2) + 1) / count
    if len(squares) >= CROWDING_NEEDS_ROWS and area <= CROWDED_AREA:
        yield Finding("crowding", f"Crowding: half of the rows lie in {area:.1%} of the plot.")


def _moved(seen: Inspection) -> Iterator[Finding]:
    leaves = seen.dendrograms.leaves
    for move in seen.dendrograms.moved:
        in_data, on_map = (
            _branch([leaves[leaf] for leaf in company])
            for company in (move.beside_in_data, move.beside_on_map)
        )
        name = leaves[move.leaf]
        text = f"{name} joins {in_data} in the data's tree, but {on_map} in the map's."
        yield Finding("moved_branch", text, (name,))


def _branch(names: list[str]) -> str:
    if len(names) > LARGEST_NAMED_BRANCH:
        return f"a branch of {len(names)} labels"
    return names[0] if len(names) == 1 else f"the branch ({listed(names)})"


def _outliers(seen: Inspection) -> Iterator[Finding]:
    if seen.outliers.mean() >= OUTLIER_SHARE:
        both = int((seen.outliers & seen.outliers_in_data).sum())
        yield Finding(
            "outliers",
            f"Rows with a LOF above {OUTLIER_LOF}: {seen.outliers.sum():,} on the map "
            f"({seen.outliers.mean():.1%}), of which {both:,} in the data too.",
        )
