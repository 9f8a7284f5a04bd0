"""A study's figures as PNG images. Without leave, no dot in one is a row."""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from sweepscope.api.figures import style
from sweepscope.api.figures.embedding import map_axes
from sweepscope.api.figures.flows import plot_flows
from sweepscope.api.figures.markers import plot_markers
from sweepscope.api.sharing.leave import Leave
from sweepscope.api.sharing.studies import find_sweep, find_tuning
from sweepscope.api.study import Study
from sweepscope.embedding.plot import draw_map, palette_of
from sweepscope.errors import InputError
from sweepscope.gate import group_names
from sweepscope.rounds import gated
from sweepscope.rounds.row_maps import find_map

Kind = Literal["map", "markers", "metrics", "flows", "trial", "trajectory"]
LONGEST_PIXELS = 1_100
MARKERS_PER_GROUP = 3
ADRIFT = 0.03
"""Of the map's width. A mean this far from all its rows would show a place where there is none."""


def picture(
    study: Study,
    kind: Kind,
    leave: Leave,
    round: int | None = None,
    trial: int | None = None,
    names: Sequence[str] | None = None,
) -> bytes:
    match kind:
        case "map":
            figure = _groups_map(study, round, leave)
        case "markers":
            final = study._groups()
            said, among = leave.described(final), leave.variables(final.round)
            if not said:
                raise InputError("No group is large enough to describe.")
            figure = plot_markers(final, names, MARKERS_PER_GROUP, None, said, among)
        case "metrics":
            figure = find_sweep(study, round).plot_metrics()
        case "flows":
            figure = plot_flows(find_sweep(study, round)._round, said=leave.described)
        case "trial":
            figure = _trial_map(study, round, trial, leave)
        case "trajectory":
            figure = find_tuning(study, round).plot_trajectory()
    image = BytesIO()
    dpi = LONGEST_PIXELS / max(figure.get_size_inches())
    figure.savefig(image, format="png", dpi=dpi, bbox_inches="tight")
    return image.getvalue()


def _groups_map(study: Study, tuning: int | None, leave: Leave) -> Figure:
    final = study._groups()
    said, colours = leave.described(final), style.final_colours(final)
    codes = pd.Index(said).get_indexer(final.labels)
    names = [f"{number}: {each.name}" for number, each in said.items()]
    title, places = f"{final.round.method.title}, {final.title}", find_map(final.round, tuning)
    return _map(title, places, codes, names, [colours[number] for number in said], leave)


def _trial_map(study: Study, number: int | None, index: int | None, leave: Leave) -> Figure:
    tuning = find_tuning(study, number)
    trial, labels = tuning.final if index is None else tuning[index], tuning._history.labels
    codes, names = labels.codes, labels.names
    if not leave.gate(tuning._round).passes(*gated.label_columns(tuning._round)):
        codes, names = np.full_like(codes, -1), ()
    elif not leave.rows:
        names = group_names(codes, names)
    title = f"{trial.method}, trial {trial.index}"
    return _map(title, trial.embedding, codes, names, list(palette_of(len(names))), leave)


def _map(
    title: str,
    places: np.ndarray,
    codes: np.ndarray,
    names: Sequence[str],
    colours: Sequence[str],
    leave: Leave,
) -> Figure:
    placed = np.isfinite(places).all(axis=1)
    places, codes, note = np.asarray(places[placed, :2], float), codes[placed], ""
    if not leave.rows:
        places, codes = pooled(places, codes, leave.fewest)
        note = f"each dot is the mean of {leave.fewest} rows or more"
    if not len(codes):
        raise InputError(f"No {leave.fewest} rows of one group are on this map.")
    axes = map_axes(title, note, None)
    draw_map(axes, places, codes, names, colours)
    return style.figure_of(axes)


def pooled(places: np.ndarray, codes: np.ndarray, fewest: int) -> tuple[np.ndarray, np.ndarray]:
    """The means of near rows that share a code, each of at least `fewest`, with their codes."""
    pending = [np.flatnonzero(codes == code) for code in np.unique(codes)]
    pools, reach = [], ADRIFT * np.ptp(places, axis=0).max() if len(places) else 0
    while pending:
        if len(rows := pending.pop()) >= 2 * fewest:
            along = places[rows, np.ptp(places[rows], axis=0).argmax()]
            order = np.argsort(along, kind="stable")
            # At the widest gap near the middle, so that few dots fall between islands.
            least = max(fewest, len(rows) // 10)
            cut = least + np.diff(along[order])[least - 1 : len(rows) - least].argmax()
            pending += np.split(rows[order], [cut])
        elif len(rows) >= fewest:
            away = np.linalg.norm(places[rows] - places[rows].mean(axis=0), axis=1)
            pools += [rows] if away.min() <= reach else []
    means = np.array([places[rows].mean(axis=0) for rows in pools]).reshape(-1, 2)
    return means, codes[[rows[0] for rows in pools]]
