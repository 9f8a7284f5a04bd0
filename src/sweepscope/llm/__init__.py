"""The one door to language models."""

from sweepscope.errors import ModelError
from sweepscope.llm.chat import Answer, Chat
from sweepscope.llm.endpoint import Endpoint
from sweepscope.llm.question import Question
from sweepscope.llm.quotes import check_quotes
from sweepscope.llm.records import Call, QuotedNumber, Usage

__all__ = [
    "Answer",
    "Call",
    "Chat",
    "Endpoint",
    "ModelError",
    "Question",
    "QuotedNumber",
    "Usage",
    "check_quotes",
]
