"""Asks for structured replies, retries, and never pays for the same reply twice."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from sweepscope.errors import ModelError
from sweepscope.execution import pause
from sweepscope.llm.endpoint import Endpoint
from sweepscope.llm.question import Question
from sweepscope.llm.records import Call

if TYPE_CHECKING:
    from sweepscope.llm.client import Client

UNUSABLE_REPLIES = 3
SEND_BACKS = 2
WAITS = (2.0, 8.0, 30.0)
"""Seconds before each new try after a rate limit, a time-out or a server's error."""
LONGEST_WAIT = 120.0


@dataclass(frozen=True)
class Answer[Reply: BaseModel]:
    reply: Reply
    sent_back: tuple[str, ...]
    """Objections to earlier replies. The last reply is returned even if some still stand."""


class Chat:
    """A model and its transcript. With no endpoint it can only replay stored calls."""

    def __init__(
        self,
        endpoint: Endpoint | None,
        stored: Iterable[Call] = (),
        keep: Callable[[Call], object] = lambda call: None,
    ) -> None:
        """`keep` gets each new call as soon as it is back."""
        self.endpoint = endpoint
        self.calls = list(stored)
        self._keep = keep
        self._client: Client | None = None

    def ask[Reply: BaseModel](
        self,
        question: Question,
        kind: type[Reply],
        objections: Callable[[Reply], list[str]] = lambda reply: [],
    ) -> Answer[Reply]:
        """A reply of that kind. One that draws objections is sent back with them."""
        stored: Iterator[Call] = iter([call for call in self.calls if call.topic == question.topic])
        sent_back: list[str] = []
        rounds = unusable = 0
        asked = question
        while True:
            fresh = (call := next(stored, None)) is None
            call = call or self._call(asked, kind)
            if call.problem:
                unusable += fresh
                if unusable == UNUSABLE_REPLIES:
                    raise ModelError(
                        f"{call.model} gave no usable reply in {unusable} tries: {call.problem}."
                    )
                faults = [f"Unusable: {call.problem}. Give a short, complete reply."]
            else:
                reply = _parsed(call.reply, kind)
                faults = objections(reply)
                if not faults or rounds == SEND_BACKS:
                    return Answer(reply, tuple(sent_back))
                rounds += 1
                sent_back += faults
            mend = {"faults_in_your_earlier_replies": list(dict.fromkeys(sent_back + faults))}
            asked = replace(question, evidence=question.evidence | mend)

    def _call(self, question: Question, kind: type[BaseModel]) -> Call:
        call = self._send(question, kind)
        if not call.problem:
            try:
                _parsed(call.reply, kind)
            except ValidationError as error:
                first = error.errors()[0]
                place = ".".join(map(str, first["loc"])) or "reply"
                call = replace(call, problem=f"it broke the schema ({place}: {first['msg']})")
        self._keep(call)
        self.calls.append(call)
        return call

    def _send(self, question: Question, kind: type[BaseModel]) -> Call:
        if self.endpoint is None:
            raise ModelError(
                f"No reply about {question.topic} is stored, so it cannot be replayed."
            )
        from sweepscope.llm.client import Client
        from sweepscope.llm.failures import PassingError

        self._client = self._client or Client(self.endpoint)
        waits = iter(WAITS)
        while True:
            try:
                return self._client.send(question, kind.model_json_schema())
            except PassingError as error:
                if (wait := next(waits, None)) is None:
                    raise
                pause("Waiting for the model", min(max(error.retry_after or 0, wait), LONGEST_WAIT))


def _parsed[Reply: BaseModel](text: str, kind: type[Reply]) -> Reply:
    try:
        # A model that is not held to the schema tends to put a code fence around its JSON.
        return kind.model_validate_json(text[max(text.find("{"), 0) : text.rfind("}") + 1])
    except ValidationError:
        # Where a chat template opens the thinking, the reply holds only the closing tag.
        _, closed, answer = text.rpartition("</think>")
        if not closed:
            raise
        return _parsed(answer, kind)
