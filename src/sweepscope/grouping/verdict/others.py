"""The settings that were not recommended: which are real too, and why the rest are not."""

from dataclasses import replace

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.choice import Choice, alike, metric_peaks
from sweepscope.grouping.verdict.differences import MORE_NOISE, difference
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Option

MOST_ALTERNATIVES = 3
MOST_ROWS_UNSTABLE = 0.1
SETTINGS_SEARCHED = 12


def weigh_others(
    sweep: SweepEvidence, choice: Choice
) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """The alternatives, best first, and the rejected settings in the order of the sweep."""
    if sweep.of_seeds:
        return _other_seeds(sweep, choice.best)
    also = [at for at in choice.rivals if _sound(sweep, choice, at)][:MOST_ALTERNATIVES]
    near = [*choice.rivals[:MOST_ALTERNATIVES], *_neighbours(sweep, choice.best)]
    claims = dict.fromkeys(near, "")
    complete = sweep.archetypes.complete if sweep.archetypes else []
    if complete and sweep.setting(choice.best) not in complete:
        first = sweep.ranking["setting"].tolist().index(complete[0])
        claims[first] = "is the first to hold every archetype, but "
    titles = {measure.key: measure.title for measure in sweep.method.metrics}
    for key, at in metric_peaks(sweep).items():
        title = (
            titles[key] if titles[key][:2].isupper() else titles[key][0].lower() + titles[key][1:]
        )
        claims[at] = f"has the best {title} ({sweep.metric(key)[at]:.2f}), but "
    kept = choice.best, *also
    rejected = [at for at in sorted(claims) if not any(alike(sweep, at, one) for one in kept)]
    return (
        tuple(_option(sweep, choice, at, _level(sweep, choice.best, at)) for at in also),
        tuple(_option(sweep, choice, at, claims[at]) for at in rejected),
    )


def _sound(sweep: SweepEvidence, choice: Choice, at: int) -> bool:
    noisier = sweep.noise(at) - sweep.noise(choice.best) > MORE_NOISE
    unstable = sweep.unstable(at) >= MOST_ROWS_UNSTABLE
    if noisier or unstable or sweep.counts[at] < 2 or wastebaskets(sweep.iterations[at]):
        return False
    if not choice.separated:
        return True
    if choice.ground == "finest stable":
        return bool(sweep.counts[at] < sweep.counts[choice.best])
    finest = max((labels.max() + 1 for labels in sweep.readings), default=np.inf)
    if sweep.method.can.any_shape and sweep.counts[at] > finest:
        return False
    # Cutting a real group in two can be perfectly stable, so a cut must be no worse than ours.
    return _undivided(sweep, at) <= _undivided(sweep, choice.best)


def _undivided(sweep: SweepEvidence, at: int) -> float:
    touching = sum(dip.strength < DIVIDED for _, dip in sweep.dips(at).values())
    return touching / sweep.counts[at]


def _level(sweep: SweepEvidence, best: int, at: int) -> str:
    level = "coarser" if sweep.counts[at] < sweep.counts[best] else "finer"
    return f"is a {level} level, with {counted(int(sweep.counts[at]), sweep.noun)}: it "


def _neighbours(sweep: SweepEvidence, best: int) -> list[int]:
    """On each side, the nearest setting with other groups; and the first new wastebasket."""
    found = []
    for side in range(best - 1, -1, -1), range(best + 1, len(sweep.iterations)):
        found.append(next((at for at in side if not alike(sweep, at, best)), best))
    later = range(best + 1, len(sweep.iterations))[:SETTINGS_SEARCHED]
    ours = len(wastebaskets(sweep.iterations[best]))
    return [
        *found,
        next((at for at in later if len(wastebaskets(sweep.iterations[at])) > ours), best),
    ]


def _option(sweep: SweepEvidence, choice: Choice, at: int, opening: str) -> Option:
    best, figures = choice.best, {}
    if at in sweep.stability and sweep.counts[at]:
        figures["mean Jaccard"] = sweep.mean_jaccard(at), sweep.mean_jaccard(best)
    if choice.ground == "support":
        figures["support"] = tuple(sweep.ranking["support"].iloc[[at, best]])
    compared = [f"{title} {its:.2f} against {ours:.2f}" for title, (its, ours) in figures.items()]
    compared = compared or [f"ARI {sweep.likeness(at, best):.2f} with {sweep.name(best)}"]
    if "support" in figures and np.subtract(*np.round(figures["support"], 2)) > 0:
        compared.append(_why_support_lost(sweep, best, at))
    found = difference(sweep, best, at)
    text = f"{sweep.name(at)} {opening}{found.text} ({'; '.join(compared)})."
    why = sweep.sentence(text, "flows", best, at, groups=found.groups)
    return Option(sweep.setting(at), replace(why, quoted=found.quoted))


def _why_support_lost(sweep: SweepEvidence, best: int, at: int) -> str:
    if at not in sweep.stability:
        return "it was not among the rivals resampled"
    its, ours = sweep.unstable(at), sweep.unstable(best)
    shares = f", with {its:.0%} of the rows in unstable {sweep.noun}s against {ours:.0%}"
    return "it loses on stability" + shares * (its > ours)


def _other_seeds(sweep: SweepEvidence, best: int) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """Another solution that several seeds reach is an alternative; the oddest seed is rejected."""

    def option(at: int, claim: str) -> Option:
        text = f"{sweep.name(at)} {claim} (ARI {sweep.similarity.agreement[best, at]:.2f} with "
        return Option(
            sweep.setting(at),
            sweep.sentence(f"{text}{sweep.name(best)}).", "flows", best, at),
        )

    families = [kin for kin in sweep.similarity.families if best not in kin]
    shared = [kin for kin in families if len(kin) > 1][:MOST_ALTERNATIVES]
    alone = [kin[0] for kin in families if len(kin) == 1]
    oddest = np.argsort(sweep.ranking["support"].to_numpy()[alone], kind="stable")
    return (
        tuple(
            option(kin[0], f"stands for another solution that {len(kin)} seeds reach")
            for kin in shared
        ),
        tuple(
            option(alone[at], "gives a solution that no other seed reaches")
            for at in oddest[:MOST_ALTERNATIVES]
        ),
    )
