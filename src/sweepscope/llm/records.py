"""What is kept of each call to a model. Keys never are."""

from dataclasses import dataclass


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
