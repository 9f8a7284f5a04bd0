"""What may be told to someone who does not hold the study."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sweepscope.data.check import Finding
from sweepscope.data.check.outliers import count_outliers
from sweepscope.errors import WITHHELD
from sweepscope.gate import FEWEST_DESCRIBED, Gate, id_column
from sweepscope.rounds import gated
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.markers import common_variables
from sweepscope.rounds.final.naming import Description, describe
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.journal import Entry


@dataclass(frozen=True)
class Leave:
    """Without `rows`: only the columns in use, no id, and only what holds for several rows."""

    rows: bool = False

    @property
    def fewest(self) -> int:
        """The fewest rows that anything is said of."""
        return 1 if self.rows else FEWEST_DESCRIBED

    def gate(self, round: Round, exclude: Iterable[str] = ()) -> Gate:
        if self.rows:
            return Gate(round.data)
        return gated.gate_of(round, exclude=[*filter(None, [id_column(round.data)]), *exclude])

    def variables(self, round: SweepRound) -> set[str] | None:
        """The features, genes or terms that may be named. None if all may."""
        if self.rows:
            return None
        passed, common = gated.variables(round, self.gate(round)), common_variables(round)
        return common if passed is None else passed & common

    def described(self, final: FinalGroups) -> dict[int, Description]:
        """The final groups that are large enough to be described."""
        said = describe(final, self.gate, common=not self.rows)
        return {n: said[n] for n in sorted(said) if len(final.groups[n].rows) >= self.fewest}

    def findings(self, found: Iterable[Finding], gate: Gate) -> list[Finding]:
        """An extreme value is a row's own, so without leave they are only counted."""
        if self.rows:
            return list(found)
        return [*(each for each in found if each.kind != "outliers"), *count_outliers(gate.data)]

    def entry(self, entry: Entry) -> Entry:
        """What the analyst wrote may quote anything."""
        if self.rows or entry.by:
            return entry
        return replace(entry, text=entry.text and WITHHELD, name=entry.name and WITHHELD)
