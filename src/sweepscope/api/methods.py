"""The paragraph for a paper's methods section, with its references."""

import platform
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, version

import numpy as np

from sweepscope import citations
from sweepscope.api.decisions import decisions, swept
from sweepscope.citations import Citation
from sweepscope.data.wording import counted
from sweepscope.embedding.methods import find_method
from sweepscope.errors import InputError, listed, plain
from sweepscope.grouping.records import NOISE
from sweepscope.parameters import Params, shown
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.rounds.verdict import verdict_of
from sweepscope.version import __version__

LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba")
NATURES = {
    True: "The data has separate groups, with lower density between them.",
    False: "No dip in density was found, so the groups segment a continuum.",
    None: "",
}


class _Cited(list[Citation]):
    def __call__(self, *works: Citation | None) -> str:
        self.extend(filter(None, works))
        return f" ({said})" if (said := "; ".join(each.short for each in works if each)) else ""


def methods_text(final: FinalGroups | None, tunings: Sequence[TuningRound]) -> str:
    rounds: list[Round] = [*(each.round for each in final.walk())] if final else []
    if not (rounds := [*rounds, *tunings]):
        raise InputError("There is no method to describe yet. Run a sweep or a tuning first.")
    cite, data = _Cited(), rounds[0].data
    unit = "cell" if data.source.kind == "cells" else "row"
    of = f" of the {len(data.source.table):,}" * (len(data) < len(data.source.table))
    releases = listed(dict.fromkeys(each.header.made_by for each in rounds))
    said = [f"We analysed {len(data):,}{of} {unit}s with Sweepscope {releases}."]
    said += _preparation(rounds[0], cite)
    said += _grouping(final, cite) if final else []
    said += [_map(each, cite) for each in tunings]
    # A study keeps only Sweepscope's own release, so the others are known only if that is this one.
    said += [_software(final)] * (releases == __version__)
    references = "\n".join(sorted({each.full for each in cite}))
    return plain(" ".join(filter(None, said)) + f"\n\nReferences\n{references}" * bool(cite))


def _preparation(round: Round, cite: _Cited) -> list[str]:
    if not round.has("prepared"):
        # The first says how texts become vectors, and the parameters say the rest.
        return list(round.space.notes[:1]) if isinstance(round, SweepRound) else []
    data = round.data
    sentences = (each for note in data.prepared.notes for each in re.split(r"(?<=\.) ", note))
    # One that names an option is advice to the user.
    said, transform = [each for each in sentences if " (--" not in each], data.prepared.transform
    if data.basis.kind == "expression":
        some = len(transform.inputs) < len(data.source.names_of(data.basis.key))
        if some and not {*transform.inputs} <= {*data.recipe.prior.genes}:
            said.append(f"Genes were ranked by dispersion{cite(citations.VARIABLE_GENES)}.")
    if transform.correction:
        said.append(f"The correction was Harmony's{cite(citations.HARMONY)}.")
    return said


def _grouping(final: FinalGroups, cite: _Cited) -> Iterator[str]:
    round, verdict = final.round, verdict_of(final.round)
    before = _preparation(round, cite)

    def run_again(part: SweepRound) -> str:
        changed = (each for each in _preparation(part, cite) if each not in before)
        return " ".join([*changed, _run(part, cite)])

    if verdict.comparison is not None:
        titles = listed(verdict.comparison.index)
        yield f"Of the methods tried ({titles}), {round.method.title} was best supported."
    yield _run(round, cite)
    for tested in verdict.stability[:1]:
        yield (
            f"Stability was each group's mean Jaccard index with its best match in "
            f"{tested.resamples} refits on {tested.rows:,} rows{cite(citations.STABILITY)}."
        )
    yield verdict.cause.text if verdict.cause else NATURES[verdict.separated]
    yield from decisions(final, run_again)[1:]
    sizes = [len(each.rows) for each in final.groups.values()] or [0]
    found = f"{counted(len(final.groups), round.method.can.noun)} of {_span(sizes, ',')} rows"
    jaccards = [each.jaccard for each in final.groups.values() if np.isfinite(each.jaccard)]
    found += f", with a stability of {_span(jaccards, '.2f')}" if jaccards else ""
    found += f" for the {len(jaccards)} tested" * (0 < len(jaccards) < len(sizes))
    noise = int((final.labels == NOISE).sum())
    yield f"This gave {found}{f'; {counted(noise, "row")} stayed in none' * (noise > 0)}."


def _run(round: SweepRound, cite: _Cited) -> str:
    fixed, source = _listed(round.plan.fixed), cite(round.method.citation)
    return f"{swept(round, source)}{f' ({fixed})' * bool(fixed)}."


def _map(round: TuningRound, cite: _Cited) -> str:
    trial, history = round.final, read_history(round)
    method, choice = find_method(trial.method), round.study.journal.choice(round.number)
    how = "chosen by us from" if choice else "the best scored of"
    planner = f", proposed by the language model {round.spec.model}" * bool(round.spec.model)
    return (
        f"The map is {method.title}{cite(method.citation)} with "
        f"{_listed({**trial.params, 'seed': trial.seed})}, {how} "
        f"{counted(len(history.trials), 'trial')}{planner}"
        f"{f': {choice.text.rstrip(".")}' if choice and choice.text else ''}. "
        f"Its trustworthiness is {trial.metrics.trustworthiness:.2f}."
    )


def _software(final: FinalGroups | None) -> str:
    used = [each.round.method for each in final.walk()] if final else []
    own = [name for each in used for name in each.libraries]
    found = []
    for name in dict.fromkeys([*LIBRARIES, *own]):
        try:
            found.append(f"{name} {version(name)}")
        except PackageNotFoundError:
            found.append(name)
    return f"The software was Python {platform.python_version()}, {listed(found)}."


def _listed(params: Params) -> str:
    given = ((name, value) for name, value in params.items() if value not in (None, [], ""))
    return ", ".join(f"{name} = {shown(value)}" for name, value in given)


def _span(values: Sequence[float], spec: str) -> str:
    return " to ".join(dict.fromkeys(format(each, spec) for each in (min(values), max(values))))
