"""What a tuned map must keep of the baseline: its continuity, its labels, and their pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.tuning.metrics import SMALLEST_CHANGE, in_words, moved, spread
from sweepscope.tuning.records import Comparison, Run

GUARDED = ("continuity", "label_accuracy")
DEVIATIONS = 3
"""How many of the baseline's standard deviations between seeds still count as seed noise."""
MORE_TEARS = 0.4
"""On average over seeds. One unlucky map of the baseline's must not excuse a habit of tearing."""


@dataclass(frozen=True)
class Guard:
    baseline: tuple[Run, ...]
    """The baseline's maps: on the tuning's own seed, and on the fresh ones."""

    @property
    def floors(self) -> dict[str, float]:
        """The least that each guarded metric may be."""
        values = {name: [getattr(run, name) for run in self.baseline] for name in GUARDED}
        return {
            name: float(np.mean(seen)) - max(DEVIATIONS * spread(seen), SMALLEST_CHANGE)
            for name, seen in values.items()
            if None not in seen
        }

    def breaches(self, runs: Sequence[Run], tested: Sequence[Comparison] = ()) -> str:
        """What these maps of one setting do that they may not, as a clause; empty if nothing.

        A metric that `tested` shows to be worse is a breach even above its floor.
        """
        worse, lowered = {each.metric for each in tested if each.change == "worse"}, []
        for name, floor in self.floors.items():
            before, after = (
                float(np.mean([getattr(run, name) for run in side]))
                for side in (self.baseline, runs)
            )
            if after < floor or name in worse:
                lowered.append(moved(name, before, after))
        clauses = [f"lowers {in_words(lowered)}"] if lowered else []
        if torn := torn_further(self.baseline, runs):
            clauses.append(f"tears {counted(torn, 'label')}")
        return ", and ".join(clauses)


def torn_further(baseline: Sequence[Run], runs: Sequence[Run]) -> int:
    """How many labels `runs` mostly tear more than the baseline ever does, or far more often."""
    if not all(run.tears for run in (*baseline, *runs)):
        return 0
    before, after = (np.array([run.tears for run in side]) for side in (baseline, runs))
    further = np.median(after, axis=0) > before.max(axis=0)
    if len(runs) > 1:
        further |= after.mean(axis=0) - before.mean(axis=0) > MORE_TEARS
    return int(further.sum())
