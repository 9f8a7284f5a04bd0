"""What all summaries share."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from sweepscope.data.check import Finding
from sweepscope.gate import Gate
from sweepscope.rounds import gated
from sweepscope.rounds.round import Round


class Summary(BaseModel):
    """`.model_dump_json()` gives what `--json` prints."""

    model_config = ConfigDict(frozen=True, from_attributes=True, defer_build=True)

    @classmethod
    def of(cls, record: object, **given: Any) -> Self:
        """The fields that are not given are taken from the record's attributes."""
        rest = (name for name in cls.model_fields if name not in given and hasattr(record, name))
        return cls(**{name: getattr(record, name) for name in rest}, **given)


class RoundSummary(Summary):
    round: int
    finished: bool
    method: str
    title: str
    """The method's name for people."""
    rows: int
    notes: list[str] = []
    findings: list[Finding]
    measures: dict[str, str]
    """The title of each metric, by key."""


def about(round: Round, gate: Gate) -> dict[str, Any]:
    """The fields that every kind of round fills alike."""
    where = {"round": round.number, "finished": round.finished}
    return where | {"rows": len(round.data), "findings": gated.findings(round, gate)}
