"""The report's schema for one tuning, which names the parameters that the methods declare."""

from typing import Annotated

from pydantic import WithJsonSchema, create_model

from sweepscope.embedding.methods import find_method
from sweepscope.tuning.planner import Situation
from sweepscope.tuning.records import shown_value
from sweepscope.tuning.report import Recommendation, Report


def report_for(situation: Situation) -> type[Report]:
    """Only the schema is narrowed. A reply that ignores it still parses, and is sent back."""
    declared = [
        parameter
        for method in situation.methods
        for parameter in find_method(method).ranges(situation.reference)
    ]
    names = [parameter.name for parameter in declared]
    words = [choice for parameter in declared for choice in parameter.choices]
    words += [shown_value(None) for parameter in declared if parameter.default is None]
    if len(situation.methods) > 1:
        names, words = [*names, "method"], [*words, *situation.methods]
    value = {"anyOf": [{"type": "number"}, _one_of(words)]} if words else {"type": "number"}
    recommendation = create_model(
        Recommendation.__name__,
        __base__=Recommendation,
        parameter=(Annotated[str, WithJsonSchema(_one_of(names))], ...),
        suggested_value=(Annotated[str, WithJsonSchema(value)], ...),
    )
    listed = (list[recommendation], Report.model_fields["recommendations"])  # type: ignore[valid-type]
    return create_model(Report.__name__, __base__=Report, recommendations=listed)


def _one_of(words: list[str]) -> dict[str, object]:
    return {"type": "string", "enum": list(dict.fromkeys(words))}
