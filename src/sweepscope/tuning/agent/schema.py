"""The report's schema for one tuning, which names the parameters that the methods declare."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import WithJsonSchema, create_model

from sweepscope.embedding.methods import find_method
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.report import Recommendation, Report


def report_for(state: SearchState) -> type[Report]:
    """Only the schema is narrowed. A reply that ignores it still parses, and is sent back."""
    declared = {
        parameter.name: parameter
        for method in state.methods
        for parameter in find_method(method).ranges(state.reference)
    }
    choices = {name: each.choices for name, each in declared.items() if not each.numeric}
    if len(state.methods) > 1:
        choices["method"] = state.methods
    kinds = [_kind(f"Set_{name}", [name], _one_of(words)) for name, words in choices.items()]
    if numeric := [name for name in declared if name not in choices]:
        kinds.insert(0, _kind("Set_number", numeric, {"type": "number"}))
    any_kind: Any = reduce(or_, kinds)
    field = (list[any_kind], Report.model_fields["recommendations"])
    return create_model(Report.__name__, __base__=Report, recommendations=field)


def _kind(title: str, names: list[str], value: dict[str, Any]) -> Any:
    """A recommendation for parameters that take the same kind of value."""
    return create_model(
        title,
        __base__=Recommendation,
        parameter=(Annotated[str, WithJsonSchema(_one_of(names))], ...),
        suggested_value=(Annotated[str, WithJsonSchema(value)], ...),
    )


def _one_of(words: Sequence[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(words)}
