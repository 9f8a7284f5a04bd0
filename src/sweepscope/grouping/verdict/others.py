"""The settings that were not recommended: which are real too, and why the rest are not."""

from dataclasses import replace

import numpy as np

from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.choice import Choice, alike, metric_peaks
from sweepscope.grouping.verdict.differences import Drivers, difference
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Level, Option

MOST_ALTERNATIVES = 3
SETTINGS_SEARCHED = 12
LESS_STABLE = 0.05


def weigh_others(
    sweep: SweepEvidence,
    choice: Choice,
    levels: tuple[Level, ...],
    archetypes: Archetypes | None,
    drivers: Drivers,
) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """The settings that are other levels, and the rejected ones in the order of the sweep."""
    best, settings = choice.best, [each.setting for each in sweep.iterations]
    if sweep.of_seeds:
        return _other_seeds(sweep, best)
    kept = [settings.index(each.setting) for each in levels if each.setting is not None]
    claims = dict.fromkeys(_neighbours(sweep, best), "")
    complete = archetypes.complete if archetypes else []
    if complete and settings[best] not in complete:
        claims[settings.index(complete[0])] = "is the first to hold every archetype, but "
    titles = {measure.key: measure.title for measure in sweep.method.metrics}
    for key, at in metric_peaks(sweep).items():
        title = (
            titles[key] if titles[key][:2].isupper() else titles[key][0].lower() + titles[key][1:]
        )
        claims[at] = f"has the best {title} ({sweep.metric(key)[at]:.2f}), but "

    def option(at: int, opening: str, closing: str) -> Option:
        found = difference(sweep, best, at, drivers)
        text = f"{sweep.name(at)} {opening}{found.text}{closing}."
        why = sweep.sentence(text, "flows", best, at, groups=found.groups)
        return Option(settings[at], replace(why, quoted=found.quoted))

    rejected = [at for at in sorted(claims) if not any(alike(sweep, at, one) for one in kept)]
    return (
        tuple(option(at, "", "") for at in kept if at != best),
        tuple(option(at, claims[at], _less_stable(sweep, best, at)) for at in rejected),
    )


def _less_stable(sweep: SweepEvidence, best: int, at: int) -> str:
    its, ours = sweep.mean_jaccard(at), sweep.mean_jaccard(best)
    worse = sweep.counts[at] > 1 and its <= ours - LESS_STABLE
    return f", and refits find it less well ({its:.0%} overlap against {ours:.0%})" if worse else ""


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
