"""What is kept of each call to a model. Keys never are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Call:
    """One request and its reply."""

    topic: str
    model: str
    instructions: str
    prompt: str
    image: bytes | None
    reply: str
    problem: str | None = None
    """Why the reply could not be used: a refusal, a truncation, the wrong shape."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars; None where the model's price is not known."""
    seconds: float = 0.0


@dataclass(frozen=True)
class QuotedNumber:
    """A number in a model's text, compared with those that it was given."""

    text: str
    quoted: float
    supported: bool
    metric: str | None = None
    measured: float | None = None


@dataclass(frozen=True)
class Usage:
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars; None unless every call has a known price."""

    @classmethod
    def of(cls, calls: Sequence[Call]) -> Self:
        costs = [call.cost for call in calls if call.cost is not None]
        return cls(
            len(calls),
            sum(call.input_tokens for call in calls),
            sum(call.output_tokens for call in calls),
            sum(costs) if len(costs) == len(calls) else None,
        )

    def __str__(self) -> str:
        price = "price not known" if self.cost is None else f"about ${self.cost:.3f}"
        return (
            f"{self.calls} model calls, {self.input_tokens:,} tokens in, "
            f"{self.output_tokens:,} out, {price}"
        )
