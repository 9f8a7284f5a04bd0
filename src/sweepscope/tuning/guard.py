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
    """How many labels most of `runs` tear more than any of the baseline's maps does."""
    if not all(run.tears for run in (*baseline, *runs)):
        return 0
    most = np.max([run.tears for run in baseline], axis=0)
    return int((np.median([run.tears for run in runs], axis=0) > most).sum())
