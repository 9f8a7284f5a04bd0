"""Makes and measures the maps of one tuning."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sweepscope.embedding.methods import find_method
from sweepscope.embedding.records import Metrics
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.tuning.confirmation import impacts_of
from sweepscope.tuning.diagnosis import diagnose
from sweepscope.tuning.follow_ups import follow_up
from sweepscope.tuning.inspection import Inspection
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import (
    FailedTrial,
    FollowUpResult,
    Impact,
    Labels,
    Proposal,
    Run,
    Trial,
)


@dataclass(frozen=True, eq=False)
class TrialRunner:
    reference: Reference
    labels: Labels
    objective: Objective
    dimensions: int
    seed: int

    def attempt(
        self, index: int, proposal: Proposal, earlier: Sequence[Trial], repeats: Sequence[Metrics]
    ) -> Trial | FailedTrial:
        """One trial. `repeats` are the baseline's metrics on other seeds."""
        try:
            return self._trial(index, proposal, earlier, repeats)
        except Exception as error:
            cause = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            return FailedTrial(index, proposal, f"{cause}{error}")

    def repeat(self, run: tuple[Proposal, int]) -> Run | None:
        """A setting on another seed; None if that fails."""
        proposal, seed = run
        try:
            method = find_method(proposal.method)
            made = method.embed(self.reference, proposal.params, seed, self.dimensions)
            return Inspection.of(self.reference, self.labels, made.coordinates).run
        except Exception:
            return None

    def _trial(
        self, index: int, proposal: Proposal, earlier: Sequence[Trial], repeats: Sequence[Metrics]
    ) -> Trial:
        started = time.perf_counter()
        method = find_method(proposal.method)
        made = method.embed(self.reference, proposal.params, self.seed, self.dimensions)
        seen = Inspection.of(self.reference, self.labels, made.coordinates)
        quality = seen.quality
        diagnosis = diagnose(seen, self.objective)
        impacts: tuple[Impact, ...] = ()
        follow_ups: tuple[FollowUpResult, ...] = ()
        if earlier:
            last = earlier[-1]
            parent = next((each for each in earlier if each.index == proposal.parent), last)
            impacts = impacts_of(proposal.expectations, parent.metrics, quality.metrics, repeats)
            before = Inspection(self.reference, self.labels, last.embedding, last.quality)
            follow_ups = follow_up(last.diagnosis.follow_up_metrics, before, seen)
        return Trial(
            index=index,
            method=made.method,
            params=made.params,
            seed=made.seed,
            proposal=proposal,
            embedding=made.coordinates,
            quality=quality,
            dendrograms=seen.dendrograms,
            diagnosis=diagnosis,
            composite=diagnosis.quality_score,
            score=diagnosis.quality_score,
            impacts=impacts,
            follow_ups=follow_ups,
            notes=made.notes,
            seconds=time.perf_counter() - started,
            tears=seen.run.tears,
        )
