"""The requests whose answers a report holds: all that its views can ask without Python."""

from collections.abc import Iterator
from itertools import pairwise

from sweepscope.errors import InputError
from sweepscope.explorer.answers.variables import variables
from sweepscope.explorer.requests import Args
from sweepscope.explorer.site import Site, steps
from sweepscope.parameters import SEED
from sweepscope.rounds.gated import label_columns
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound
from sweepscope.rounds.verdict import verdict_of

EMBEDDED_SCORES = 4_000_000
"""Above this many rows times iterations, a report holds row scores for the chosen one only."""

type Asked = Iterator[tuple[str, Args]]


def embedded(site: Site) -> Asked:
    yield from (("study", {}), ("journal", {}))
    for round in site.rounds():
        for name, args in _of_round(site, round):
            yield name, {"round": round.number, **args}


def _of_round(site: Site, round: Round) -> Asked:
    data = site.data(round.number)
    maps = [each.number for each in site.rounds() if isinstance(each, TuningRound) and steps(each)]
    yield from (("check", {}), ("ids", {}))
    yield from (("column", {"name": name}) for name in data.whole_table)
    yield from (("row_map", {"source": s}) for s in (*maps, *data.embeddings) if s != round.number)
    if data.roles.place or data.recipe.shapes:
        yield "places", {}
    if steps(round) and data.roles.text:
        yield "term_counts", {}
    if steps(round) and data.has_features:
        yield "variables", {}
        yield from (("variable", {"name": n}) for n in variables(site, round.number)["names"])
    if isinstance(round, TuningRound):
        yield from _of_tuning(round)
    elif steps(round):
        yield from (("map_check", {"source": number}) for number in maps)
        yield from _of_sweep(site, site.sweep(round.number))
        yield from _of_verdict(site.sweep(round.number))
        judged = [n.number for n in site.rounds() if isinstance(n, SweepRound) and n.finished]
        if round.finished:
            yield from (("comparison", {"other": n}) for n in judged if n != round.number)


def _of_tuning(round: TuningRound) -> Asked:
    yield "tuning", {}
    if round.history is not None:
        yield "neighbors", {}
        yield "map_check", {"source": round.number, "trial": round.final.index}
        for trial in round.history.trials:
            yield from ((name, {"trial": trial.index}) for name in ("trial_map", "trial_rows"))


def _of_sweep(site: Site, round: SweepRound) -> Asked:
    if not site.gate(round.number).passes(*label_columns(round)):
        raise InputError(
            f"Round {round.number} compares label columns, so it cannot be shown without "
            "one of them. Keep them, or report the other rounds only."
        )
    roles, choice = site.data(round.number).roles, site.study.journal.choice(round.number)
    yield from ((name, {}) for name in ("sweep", "paths", "evidence", "violins", "tracks"))
    yield from (("layouts", {"dimensions": dimensions}) for dimensions in (1, 2))
    if round.plan.parameter == SEED.name or isinstance(round.plan.settings[0], str):
        yield "similarity", {}
    if roles.text:
        yield "topic_weights", {}
    small = len(round.iterations) * len(round.data) <= EMBEDDED_SCORES
    for at, iteration in enumerate(round.iterations):
        yield "groups", {"at": at}
        yield from (("agreement", {"at": at, "column": c}) for c in (roles.label, roles.batch) if c)
        if small or (choice and choice.setting == iteration.setting):
            yield "row_scores", {"at": at}


def _of_verdict(round: SweepRound) -> Asked:
    pairs = set(pairwise(range(len(round.iterations))))
    if round.finished:
        yield from ((name, {}) for name in ("verdict", "final", "tree", "final_nodes"))
        judged = verdict_of(round)
        yield from (("stability", {"at": round.position(s.setting)}) for s in judged.stability)
        tested = {judged.setting, *(each.setting for each in judged.stability)}
        yield from (("separation", {"at": at}) for at in sorted(map(round.position, tested)))
        # The settings that the verdict compares with the recommended one.
        for option in (*judged.alternatives, *judged.rejected):
            left, right = sorted(map(round.position, (judged.setting, option.setting)))
            pairs.add((left, right))
            yield "step", {"left": left, "right": right}
    for left, right in sorted(pairs):
        yield "changes", {"left": left, "right": right}
        if right > left + 1:
            yield "flows", {"left": left, "right": right}
