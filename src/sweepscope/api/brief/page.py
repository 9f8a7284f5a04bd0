"""Puts the page together, from what passes the gate and holds for several rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from string.templatelib import Template

import numpy as np

from sweepscope.api.brief.averages import Column, telling
from sweepscope.api.brief.markup import html
from sweepscope.api.brief.outline import outlines
from sweepscope.api.decisions import decisions
from sweepscope.api.figures.style import final_colours
from sweepscope.data.arrays.components import principal_components
from sweepscope.data.columns import names
from sweepscope.data.wording import counted
from sweepscope.errors import InputError, plain
from sweepscope.gate import FEWEST_DESCRIBED, Gate, columns_of
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import trust
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.naming import Description, describe
from sweepscope.rounds.gated import gate_of
from sweepscope.rounds.row_maps import find_map
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import verdict_of
from sweepscope.study.outputs import PathLike, page_at, replacing
from sweepscope.version import __version__

NATURES = {
    True: "The rows fall into separate groups. The table says how far to trust each.",
    False: "The rows shade into one another. These groups are one way to divide them, and "
    "their borders could be drawn elsewhere.",
    None: "",
}
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def write_brief(
    final: FinalGroups, path: PathLike, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> str:
    """Write the page, and say what it holds."""
    target, round = page_at(path), final.round
    added, left_out = (names.find_all(each, columns_of(round.data)) for each in (include, exclude))
    gate = gate_of(round, added, left_out)
    said = describe(final, lambda each: gate_of(each, added, left_out), common=True)
    small = [number for number, each in final.groups.items() if len(each.rows) < FEWEST_DESCRIBED]
    said |= {
        number: replace(said[number], name="Too small to describe", traits=[]) for number in small
    }
    noun, colours = round.method.can.noun, final_colours(final)
    source = round.data.source
    title = f"{counted(len(said), noun)} in {counted(len(round.data), 'row')}"
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    head = (
        t'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        t'<meta name="viewport" content="width=device-width">'
        t'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    )
    steps = [t"<li>{each}</li>" for each in decisions(final)]
    body = (
        t"<body><h1>{title}</h1><small>{source.name if source.files else ''}</small>"
        t"<p>{_nature(round)}</p>"
        t"{_groups(final, said, colours)}{_averages(telling(final, gate, added), said, colours)}"
        t"{_map(final, gate, {n: colour for n, colour in colours.items() if n not in small})}"
        t"<h2>How they were chosen</h2><ul>{steps}</ul>"
        t"<footer>Trust tells how reliably a {noun} comes back when the work is repeated on part "
        t"of the rows. This page holds no rows, and describes no {noun} of fewer than "
        t"{FEWEST_DESCRIBED}. Made with Sweepscope {__version__}.</footer></body></html>"
    )
    with replacing(target, round.study.inputs) as partial:
        partial.write_text(f"{html(head)}<style>{style}</style>{html(body)}\n", "utf-8")
    return plain(f"Wrote {target}. It holds no rows: only {noun}s, and your names and reasons.")


def _nature(round: SweepRound) -> str:
    verdict = verdict_of(round)
    if cause := verdict.cause:
        return cause.text.replace(cause.quoted, "")
    return NATURES[verdict.separated]


def _groups(final: FinalGroups, said: dict[int, Description], colours: dict[int, str]) -> Template:
    total, ungrouped = len(final.labels), int((final.labels == NOISE).sum())

    def row(start: Template, size: int, firm: str = "", traits: Sequence[str] = ()) -> Template:
        return (
            t'<tr>{start}<td>{size:,}</td><td>{size / total:.1%}</td><td class="trust">{firm}</td>'
            t'<td class="words">{", ".join(traits)}</td></tr>'
        )

    rows = [
        row(_name(n, said, colours), len(group.rows), trust(group.jaccard), said[n].traits)
        for n, group in sorted(final.groups.items())
    ]
    rest = row(t'<td></td><td class="words">In none</td>', ungrouped) if ungrouped else ""
    return (
        t'<table><thead><tr><th></th><th class="words">Name</th><th>Rows</th><th>Share</th>'
        t'<th class="trust">Trust</th><th class="words">Set apart by</th></tr></thead>'
        t"<tbody>{rows}</tbody><tfoot>{rest}</tfoot></table>"
    )


def _name(number: int, said: dict[int, Description], colours: dict[int, str]) -> Template:
    return (
        t'<td class="number"><i style="background:{colours[number]}"></i>{number}</td>'
        t'<th class="words" scope="row">{said[number].name}</th>'
    )


def _averages(
    columns: list[Column], said: dict[int, Description], colours: dict[int, str]
) -> Template | str:
    def row(number: int) -> Template:
        entries = (each.entries.get(number, ("", "")) for each in columns)
        shown = [t'<td class="{side}">{text}</td>' for text, side in entries]
        return t"<tr>{_name(number, said, colours)}{shown}</tr>"

    if not columns:
        return ""
    # A long name may break after any of its underscores.
    parts = ([t"{part}<wbr>" for part in re.split("(?<=_)", each.name)] for each in columns)
    titles, overall = [t"<th>{p}</th>" for p in parts], [t"<td>{c.overall}</td>" for c in columns]
    return (
        t'<h2>Averages</h2><table><thead><tr><th colspan="2"></th>{titles}</tr></thead>'
        t"<tbody>{map(row, sorted({n for each in columns for n in each.entries}))}</tbody>"
        t'<tfoot><tr><td></td><td class="words">Together</td>{overall}</tr></tfoot></table>'
    )


def _map(final: FinalGroups, gate: Gate, colours: dict[int, str]) -> Template | str:
    """A map is made of the features or the places, so none is drawn if any is withheld."""
    data, places = final.round.data, None
    same_maps = gate.data.embeddings.keys() == data.embeddings.keys()
    if not (gate.passes_features and gate.passes(*data.roles.place) and same_maps):
        return ""
    with suppress(InputError):
        places = find_map(final.round)
    if places is None and data.has_features and data.features.shape[1] > 2:
        places = principal_components(np.asarray(data.features), 2)
    if places is None or not (drawn := outlines(places, final.labels, colours)):
        return ""
    caption = "Each outline holds most of a group. Rows that are alike lie close together."
    return t"<figure>{drawn}<figcaption>{caption}</figcaption></figure>"
