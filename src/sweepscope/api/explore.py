"""`explore`, and its result."""

from collections.abc import Sequence
from typing import Any, Self

from sweepscope.api.running import working
from sweepscope.api.study import Study
from sweepscope.api.sweep import Sweep
from sweepscope.api.tuning import Tuning
from sweepscope.data.guess import guess_roles
from sweepscope.errors import plain
from sweepscope.grouping.methods import find_method
from sweepscope.grouping.verdict.records import Verdict
from sweepscope.rounds.exploring import first_sweep
from sweepscope.rounds.final.folding import prefer
from sweepscope.rounds.first_map import first_map
from sweepscope.rounds.map_check import map_check_of
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.folder import PathLike, require_usable
from sweepscope.tuning.groups_on_map import MapCheck
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.spec import AUTO, make_spec

TRIALS = 5


def explore(
    data: Any,
    method: str | None = None,
    *,
    map: bool = True,
    out: PathLike | None = None,
    max_trials: int = TRIALS,
    refits: int | None = None,
    n_jobs: int | None = None,
    scheduler: Any = None,
    **options: Any,
) -> Exploration:
    """Guess the roles, sweep the methods that suit the rows, and tune a map.

    `.sweep` is that of the method trusted most. `options` are those of `load`, and overrule the
    guesses. Printing the result shows what was assumed and found; `.view()` opens the explorer.
    The map takes most of the time: `map=False` leaves it to `.add_map()`.
    """
    spec = make_spec(AUTO, max_trials=max_trials)
    if method is not None:
        find_method(method)
    if out is not None:
        require_usable(out)
    with working(n_jobs, scheduler):
        dataset, guessed = guess_roles(data, **options)
        sweep, chosen = first_sweep(dataset, method, out, refits)
        prefer(sweep)
        found = Exploration(sweep, spec, [*guessed, *chosen])
        if map:
            found.add_map()
    return found


class Exploration(Study):
    """The study that `explore` made."""

    def __init__(self, sweep: SweepRound, spec: TuningSpec, assumed: Sequence[str]):
        super().__init__(sweep.study)
        self.sweep = Sweep(sweep)
        self.tuning: Tuning | None = None
        """None where the rows need no map, or none was asked for."""
        self.assumed = list(assumed)
        self._spec = spec

    def add_map(self) -> Tuning | None:
        """Tune a map coloured by the stable groups, if the rows need one."""
        with working():
            tuning, assumed = first_map(self.sweep._round, self._spec)
        self.tuning = Tuning(tuning) if tuning else None
        self.assumed += assumed
        return self.tuning

    def _leading(self) -> SweepRound:
        return self.sweep._round

    def save(self, path: PathLike) -> Self:
        numbers = [each.number for each in self.rounds]
        # The copies come last, and later decisions must go to them.
        copies = dict(zip(numbers, super().save(path).rounds[-len(numbers) :], strict=True))
        self.sweep = copies[self.sweep.number]
        self.tuning = self.tuning and copies[self.tuning.number]
        return self

    def verdict(self) -> Verdict:
        return self.sweep.verdict()

    def map_check(self) -> MapCheck | None:
        """Which stable groups the map tears apart or overlays, and which islands match none."""
        return None if self.tuning is None else map_check_of(self.tuning._round, self.sweep._round)

    def __repr__(self) -> str:
        assumed = "\n".join(["Assumed:", *(f"- {each}" for each in self.assumed)])
        final = self.final
        verdict = self.verdict()
        advice = final.summary().recommended and verdict
        parts = verdict.cause, final, advice, self.map_check(), assumed
        return plain("\n\n".join(str(part) for part in parts if part))
