"""The settings that were not recommended: which are real too, and why the rest are not."""

from dataclasses import replace

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.verdict.choice import Choice, alike, metric_peaks
from sweepscope.grouping.verdict.differences import MORE_NOISE, difference
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.doubts import wastebaskets
from sweepscope.grouping.verdict.inquiry import Inquiry
from sweepscope.grouping.verdict.records import Option

MOST_ALTERNATIVES = 3
MOST_ROWS_UNSTABLE = 0.1
SETTINGS_SEARCHED = 12


def weigh_others(inquiry: Inquiry, choice: Choice) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """The alternatives, best first, and the rejected settings in the order of the sweep."""
    if inquiry.of_seeds:
        return _other_seeds(inquiry, choice.best)
    also = [at for at in choice.rivals if _sound(inquiry, choice, at)][:MOST_ALTERNATIVES]
    near = [*choice.rivals[:MOST_ALTERNATIVES], *_neighbours(inquiry, choice.best)]
    claims = dict.fromkeys(near, "")
    complete = inquiry.archetypes.complete if inquiry.archetypes else []
    if complete and inquiry.setting(choice.best) not in complete:
        first = inquiry.ranking["setting"].tolist().index(complete[0])
        claims[first] = "is the first to hold every archetype, but "
    titles = {measure.key: measure.title for measure in inquiry.method.metrics}
    for key, at in metric_peaks(inquiry).items():
        title = (
            titles[key] if titles[key][:2].isupper() else titles[key][0].lower() + titles[key][1:]
        )
        claims[at] = f"has the best {title} ({inquiry.metric(key)[at]:.2f}), but "
    kept = choice.best, *also
    rejected = [at for at in sorted(claims) if not any(alike(inquiry, at, one) for one in kept)]
    return (
        tuple(_option(inquiry, choice, at, _level(inquiry, choice.best, at)) for at in also),
        tuple(_option(inquiry, choice, at, claims[at]) for at in rejected),
    )


def _sound(inquiry: Inquiry, choice: Choice, at: int) -> bool:
    noisier = inquiry.noise(at) - inquiry.noise(choice.best) > MORE_NOISE
    unstable = inquiry.unstable(at) >= MOST_ROWS_UNSTABLE
    if noisier or unstable or inquiry.counts[at] < 2 or wastebaskets(inquiry.iterations[at]):
        return False
    if not choice.separated:
        return True
    if choice.ground == "finest stable":
        return bool(inquiry.counts[at] < inquiry.counts[choice.best])
    finest = max((labels.max() + 1 for labels in inquiry.readings), default=np.inf)
    if inquiry.method.family == "density" and inquiry.counts[at] > finest:
        return False
    # Cutting a real group in two can be perfectly stable, so a cut must be no worse than ours.
    return _undivided(inquiry, at) <= _undivided(inquiry, choice.best)


def _undivided(inquiry: Inquiry, at: int) -> float:
    touching = sum(dip.strength < DIVIDED for _, dip in inquiry.dips(at).values())
    return touching / inquiry.counts[at]


def _level(inquiry: Inquiry, best: int, at: int) -> str:
    level = "coarser" if inquiry.counts[at] < inquiry.counts[best] else "finer"
    return f"is a {level} level, with {counted(int(inquiry.counts[at]), inquiry.noun)}: it "


def _neighbours(inquiry: Inquiry, best: int) -> list[int]:
    """On each side, the nearest setting with other groups; and the first new wastebasket."""
    found = []
    for side in range(best - 1, -1, -1), range(best + 1, len(inquiry.iterations)):
        found.append(next((at for at in side if not alike(inquiry, at, best)), best))
    later = range(best + 1, len(inquiry.iterations))[:SETTINGS_SEARCHED]
    ours = len(wastebaskets(inquiry.iterations[best]))
    return [
        *found,
        next((at for at in later if len(wastebaskets(inquiry.iterations[at])) > ours), best),
    ]


def _option(inquiry: Inquiry, choice: Choice, at: int, opening: str) -> Option:
    best, figures = choice.best, {}
    if at in inquiry.stability and inquiry.counts[at]:
        figures["mean Jaccard"] = inquiry.mean_jaccard(at), inquiry.mean_jaccard(best)
    if choice.ground == "support":
        figures["support"] = tuple(inquiry.ranking["support"].iloc[[at, best]])
    compared = [f"{title} {its:.2f} against {ours:.2f}" for title, (its, ours) in figures.items()]
    compared = compared or [f"ARI {inquiry.likeness(at, best):.2f} with {inquiry.name(best)}"]
    if "support" in figures and np.subtract(*np.round(figures["support"], 2)) > 0:
        compared.append(_why_support_lost(inquiry, best, at))
    found = difference(inquiry, best, at)
    text = f"{inquiry.name(at)} {opening}{found.text} ({'; '.join(compared)})."
    why = inquiry.sentence(text, "flows", best, at, groups=found.groups)
    return Option(inquiry.setting(at), replace(why, quoted=found.quoted))


def _why_support_lost(inquiry: Inquiry, best: int, at: int) -> str:
    if at not in inquiry.stability:
        return "it was not among the rivals resampled"
    its, ours = inquiry.unstable(at), inquiry.unstable(best)
    shares = f", with {its:.0%} of the rows in unstable {inquiry.noun}s against {ours:.0%}"
    return "it loses on stability" + shares * (its > ours)


def _other_seeds(inquiry: Inquiry, best: int) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """Another solution that several seeds reach is an alternative; the oddest seed is rejected."""

    def option(at: int, claim: str) -> Option:
        text = f"{inquiry.name(at)} {claim} (ARI {inquiry.similarity.agreement[best, at]:.2f} with "
        return Option(
            inquiry.setting(at),
            inquiry.sentence(f"{text}{inquiry.name(best)}).", "flows", best, at),
        )

    families = [kin for kin in inquiry.similarity.families if best not in kin]
    shared = [kin for kin in families if len(kin) > 1][:MOST_ALTERNATIVES]
    alone = [kin[0] for kin in families if len(kin) == 1]
    oddest = np.argsort(inquiry.ranking["support"].to_numpy()[alone], kind="stable")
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
