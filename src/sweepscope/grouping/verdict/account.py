"""Has a language model name the groups and tell the verdict's evidence in six phases."""

from typing import Any

from pydantic import BaseModel, Field

from sweepscope.grouping.verdict.records import Account, Verdict
from sweepscope.llm import Chat, Question, Usage, check_quotes

LONGEST_NAME = 60
LONGEST_TEXT = 900

TASK = """You explain a parameter sweep of a clustering or topic model to an analyst.
The verdict was computed from measurements. Report it; do not overrule it.
Give each listed group a distinct name of at most four words, from its terms or features alone.
Then write two or three plain sentences for each phase. Use only the evidence, and quote its numbers
as given. Where it says nothing on a phase, say so. If `separated` is false, the groups are
segments of a continuum: do not call them real."""


class GroupName(BaseModel):
    group: int
    name: str


class Phases(BaseModel):
    metrics: str = Field(description="Which settings the metrics favour.")
    transitions: str = Field(description="How groups persist, split and merge near the setting.")
    confidence: str = Field(description="How stable and well separated the groups are.")
    content: str = Field(description="What the groups are.")
    archetypes: str = Field(description="Whether the setting holds the recurring groups.")
    decision: str = Field(description="The recommendation, and why others were rejected.")


class SweepAccount(BaseModel):
    names: list[GroupName]
    phases: Phases


def write_account(chat: Chat, model: str, verdict: Verdict, evidence: dict[str, Any]) -> Account:
    """A reply that misses groups or misquotes numbers is sent back; what remains is flagged."""
    wanted = {group["group"] for group in evidence["groups"]}

    def objections(reply: SweepAccount) -> list[str]:
        quotes = check_quotes(dict(reply.phases).values(), evidence)
        faults = [f"{q.quoted:g} is not in the evidence." for q in quotes if not q.supported]
        missing = wanted - {each.group for each in reply.names if each.name.strip()}
        return faults + [f"These groups have no name: {sorted(missing)}."] * bool(missing)

    question = Question(
        "account", TASK, evidence, longest_list=max(len(wanted), 1), longest_text=LONGEST_TEXT
    )
    reply = chat.ask(question, SweepAccount, objections).reply
    names = {each.group: " ".join(each.name.split())[:LONGEST_NAME] for each in reply.names}
    return Account(
        model=model,
        setting=verdict.setting,
        named=tuple((group, names[group]) for group in sorted(wanted) if names.get(group)),
        phases=dict(reply.phases),
        quotes=check_quotes(dict(reply.phases).values(), evidence),
        usage=Usage.of(chat.calls),
        transcript=tuple(chat.calls),
    )
