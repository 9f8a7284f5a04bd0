"""One request to one model, through pydantic-ai. No other module imports it."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from anyio.from_thread import start_blocking_portal
from httpx2 import AsyncClient
from pydantic_ai import BinaryContent, exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse, UserContent, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition

from sweepscope.errors import ModelError
from sweepscope.llm.endpoint import OWN_SERVER_KEY, Endpoint
from sweepscope.llm.question import Question
from sweepscope.llm.records import Call
from sweepscope.llm.transport import NO_KEY, http_client

LONGEST_ERROR = 400
PROBLEMS = {
    "length": "it ran out of tokens before the end",
    "content_filter": "it refused to answer",
}


class PassingError(ModelError):
    """A failure that waiting may cure."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def send(endpoint: Endpoint, question: Question, schema: dict[str, Any]) -> Call:
    """The reply, usable or not. Raises ModelError where there is none."""
    started = time.perf_counter()
    asked = Call(
        question.topic, endpoint.model, question.instructions, question.prompt, question.image, ""
    )
    try:
        # The portal has its own event loop, so this works inside a notebook's too.
        with start_blocking_portal() as portal:
            response = portal.call(partial(_request, endpoint, question, schema))
    except exceptions.ContentFilterError:
        return replace(asked, problem=PROBLEMS["content_filter"])
    except exceptions.AgentRunError as error:
        # The original can hold the key.
        raise _explained(endpoint, error, question) from None
    reply = endpoint.scrub(response.text or "")
    empty = None if reply.strip() else "its reply was empty"
    return replace(
        asked,
        reply=reply,
        problem=PROBLEMS.get(response.finish_reason or "", empty),
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
        cost=_cost(response),
        seconds=time.perf_counter() - started,
    )


async def _request(endpoint: Endpoint, question: Question, schema: dict[str, Any]) -> ModelResponse:
    content: list[UserContent] = [question.prompt]
    if question.image is not None:
        content.append(BinaryContent(question.image, media_type="image/png"))
    if endpoint.provider == "openai" and endpoint.base_url is not None:
        schema = question.bounded(schema)
    async with http_client(endpoint) as http:
        model = _model(endpoint, http)
        native = model.profile.get("supports_json_schema_output", False)
        return await model_request(
            model,
            [ModelRequest([UserPromptPart(content)], instructions=question.instructions)],
            model_settings={
                "max_retries": 0,
                "request_timeout": endpoint.timeout,
                "framing_announcement": "never",
            },
            model_request_parameters=ModelRequestParameters(
                output_mode="native" if native else "prompted",
                output_object=OutputObjectDefinition(schema, schema["title"], strict=True),
            ),
            instrument=False,
        )


def _model(endpoint: Endpoint, http: AsyncClient) -> Model:
    # Each SDK takes about a second to import.
    access: dict[str, Any] = {"api_key": endpoint.key or NO_KEY, "base_url": endpoint.base_url}
    access["http_client"] = http
    if endpoint.provider == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(endpoint.name, provider=AnthropicProvider(**access))
    if endpoint.provider == "google":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(endpoint.name, provider=GoogleProvider(**access))
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    return OpenAIChatModel(endpoint.name, provider=OpenAIProvider(**access))


def _cost(response: ModelResponse) -> float | None:
    try:
        return float(response.cost().total_price)
    except LookupError, ValueError:
        return None


def _explained(endpoint: Endpoint, error: Exception, question: Question) -> ModelError:
    said = endpoint.scrub(str(getattr(error, "body", None) or error))[:LONGEST_ERROR]
    status = getattr(error, "status_code", None)
    rejected = status is not None and status < 500 and status not in (408, 409, 429)
    lasting = rejected or isinstance(error, exceptions.ModelQuotaExceededError)
    fix = ""
    if isinstance(error, exceptions.ModelRequestTimeout | exceptions.ModelTimeoutError):
        cause, fix = f"did not answer within {endpoint.timeout:g} s", "Raise timeout."
    elif isinstance(error, exceptions.ModelConnectionError):
        cause = f"could not be reached at {endpoint.server or 'its provider'}"
    elif status in (401, 403):
        cause = "did not accept the key"
        fix = f"The key for a base_url is read from {OWN_SERVER_KEY}." if endpoint.base_url else ""
    elif status == 429:
        cause = "is past its rate limit or quota"
    elif question.image is not None and "image" in said.lower():
        # llama-server says this with a 500, which would otherwise be tried again.
        cause, fix, lasting = "takes no images", "Pass vision=False (--no-vision).", True
    else:
        cause = f"answered with HTTP {status}" if status else "failed"
    message = f"{endpoint.model} {cause} ({said}). {fix}".strip()
    return (
        ModelError(message)
        if lasting
        else PassingError(message, getattr(error, "retry_after", None))
    )
