"""Says why a setting is proposed: what was measured, and apart from that, what is predicted."""

from dataclasses import replace

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.records import Metrics
from sweepscope.tuning.metrics import name_of
from sweepscope.tuning.objective import TERMS
from sweepscope.tuning.planner import SearchState, changes_from
from sweepscope.tuning.records import Change, Proposal, Trial
from sweepscope.tuning.report import Expectation
from sweepscope.tuning.search.choosing import Choice
from sweepscope.tuning.search.screening import Screening
from sweepscope.tuning.search.surrogate import Surrogate, points_per_term, terms_of

LEAST_SHOWN = 0.005
NOTABLE_POINTS = 0.02
MOST_EXPECTATIONS = 3
NAMES = tuple(TERMS)


def explained(
    choice: Choice, best: Trial, state: SearchState, screening: Screening, surrogate: Surrogate
) -> Proposal:
    points = points_per_term(state.objective)
    space = surrogate.surfaces[choice.method].space
    (terms,), (doubt,) = surrogate.predict(choice.method, space.position(choice.params)[None])
    moves = (terms - terms_of(best.metrics)) * points
    # LOF is best at 1, so a better term does not say which way it moves.
    notable = [
        at
        for at in np.argsort(-np.abs(moves))
        if abs(moves[at]) >= max(NOTABLE_POINTS, state.noise / 2) and NAMES[at] != "lof_median"
    ]
    expectations = tuple(
        Expectation.model_validate({"metric": NAMES[at], "direction": _direction(at, moves[at])})
        for at in notable[:MOST_EXPECTATIONS]
    )
    impact = f"Predicted score: {terms @ points:.2f} ± {doubt:.2f}"
    if expectations:
        impact += ", with " + ", ".join(f"{name_of(e.metric)} {e.direction}" for e in expectations)
    evidence = _from_screening(choice, best, state, screening) if screening.outcomes else ""
    reason = [_standing(best, points, state), _lesson(points, state) or evidence]
    if choice.method != best.method and evidence not in reason:
        reason.append(evidence)
    changes = changes_from(best, choice.method, choice.params)
    return Proposal(
        choice.method,
        choice.params,
        " ".join(filter(None, reason)),
        f"{impact}.",
        expectations,
        parent=best.index,
        changes=tuple(
            replace(each, rationale=_effect(each, choice, surrogate)) for each in changes
        ),
    )


def _direction(term: int, move: float) -> str:
    return "up" if (move > 0) != (NAMES[term] == "stress") else "down"


def _standing(best: Trial, points: np.ndarray, state: SearchState) -> str:
    weakest = NAMES[int(((1 - terms_of(best.metrics)) * points).argmax())]
    value = getattr(best.metrics, weakest)
    who = f"Trial {best.index} leads with" if len(state.trials) > 1 else "The baseline scores"
    lost = "" if value is None else f" and loses most on {name_of(weakest)} ({value:.3f})"
    return f"{who} {best.composite:.2f}{lost}."


def _difference(before: Metrics, after: Metrics, points: np.ndarray) -> str:
    """How much a score changed, and the metric that did most of that."""
    moves = (terms_of(after) - terms_of(before)) * points
    name = NAMES[int((moves * np.sign(moves.sum())).argmax())]
    old, new = getattr(before, name), getattr(after, name)
    if abs(moves.sum()) < LEAST_SHOWN:
        return "scored the same"
    change = f"{'gained' if moves.sum() >= 0 else 'lost'} {abs(moves.sum()):.2f}"
    if old is None or new is None:
        return change
    return f"{change}, most of all in {name_of(name)} ({old:.3f} to {new:.3f})"


def _lesson(points: np.ndarray, state: SearchState) -> str:
    """What the latest trial showed."""
    last = state.trials[-1]
    for parent in state.trials:
        if parent.index == last.proposal.parent:
            difference = _difference(parent.metrics, last.metrics, points)
            lesson = f"Against trial {parent.index}, trial {last.index} {difference}."
            return f"{lesson} {last.set_aside}".strip()
    return ""


def _from_screening(choice: Choice, best: Trial, state: SearchState, screening: Screening) -> str:
    points = points_per_term(state.objective)
    defaults = next(each for each in screening.outcomes if each.method == best.method)
    own = [each for each in screening.outcomes if each.method == choice.method]
    leader = max(own, key=lambda each: state.objective.score(each.metrics))
    title, held = find_method(choice.method).title, find_method(best.method).title
    where = f"In screening {counted(len(own), f'{title} setting')} on {screening.rows:,} rows"
    if leader is defaults:
        return f"{where}, none beat the defaults."
    difference = _difference(defaults.metrics, leader.metrics, points)
    return f"{where}, the best {difference}, against {held}'s defaults."


def _effect(change: Change, choice: Choice, surrogate: Surrogate) -> str:
    """What the surrogate predicts of this change, given the others."""
    surface = surrogate.surfaces[choice.method]
    if change.parameter == "method":
        return "It has the highest expected improvement."
    if change.parameter not in surface.space.names:
        return "The search keeps this at the library's default."
    settings = (choice.params | {change.parameter: change.before}, choice.params)
    positions = np.array([surface.space.position(each) for each in settings])
    (without, with_it), _ = surrogate.predict(choice.method, positions)
    moves = (with_it - without) * surface.points
    if moves.sum() < LEAST_SHOWN:
        return "Explored, with no gain predicted."
    return (
        f"Predicted to add {moves.sum():.2f}, most of all in {name_of(NAMES[int(moves.argmax())])}."
    )
