"""One request to one model, through pydantic-ai."""

import time
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from anyio.from_thread import start_blocking_portal
from httpx2 import URL, QueryParams
from pydantic_ai import BinaryContent, exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse, UserContent, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.providers import infer_provider_class

from sweepscope.errors import ModelError
from sweepscope.llm.endpoint import Endpoint
from sweepscope.llm.failures import RejectedError, explained
from sweepscope.llm.question import Question
from sweepscope.llm.records import Call
from sweepscope.llm.transport import NO_KEY, Connection

PROBLEMS = {
    "length": "it ran out of tokens before the end",
    "content_filter": "it refused to answer",
}
APIS = {"openai": ("openai-chat", "openai-responses"), "azure": ("azure", "azure-responses")}
"""Some of these providers' models have only the second."""
SCHEMA_IN_WORDS = (
    "Reply with one JSON object, and nothing else. It must fit this schema:\n\n{schema}"
)


class Route(NamedTuple):
    api: str
    prompted: bool
    """The schema goes only in the instructions, even where the model is thought to take it."""


class Client:
    """Asks in each way that the provider has until one is accepted, and keeps to that way."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        apis = APIS.get(endpoint.provider, [endpoint.provider])
        self.routes = [Route(api, prompted) for api in apis for prompted in (False, True)]

    def send(self, question: Question, schema: dict[str, Any]) -> Call:
        """The reply, usable or not. Raises ModelError where there is none."""
        rejections: list[RejectedError] = []
        for at, route in enumerate(self.routes):
            try:
                call = _send(self.endpoint, route, question, schema)
            except RejectedError as error:
                rejections.append(error)
            else:
                self.routes = self.routes[at:]
                return call
        telling = [each for each in rejections if not each.not_found] or rejections[:1]
        raise ModelError(" Asked another way, ".join(dict.fromkeys(map(str, telling)))) from None


def _send(endpoint: Endpoint, route: Route, question: Question, schema: dict[str, Any]) -> Call:
    started, connection = time.perf_counter(), Connection(endpoint)
    asked = Call(
        question.topic, endpoint.model, question.instructions, question.prompt, question.image, ""
    )
    try:
        # The portal has its own event loop, so this works inside a notebook's too.
        with start_blocking_portal() as portal:
            response = portal.call(partial(_request, connection, route, question, schema))
    except exceptions.ContentFilterError:
        return replace(asked, problem=PROBLEMS["content_filter"])
    except (exceptions.AgentRunError, exceptions.UserError) as error:
        # The original can hold the key.
        if connection.redirected:
            raise ModelError(
                f"{endpoint.model} answered with a redirect. Give the new address as base_url."
            ) from None
        raise explained(endpoint, error, question.image is not None) from None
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


async def _request(
    connection: Connection, route: Route, question: Question, schema: dict[str, Any]
) -> ModelResponse:
    endpoint = connection.endpoint
    content: list[UserContent] = [question.prompt]
    if question.image is not None:
        content.append(BinaryContent(question.image, media_type="image/png"))
    settings: Any = {
        "max_retries": 0,
        "request_timeout": endpoint.timeout,
        "framing_announcement": "never",
    }
    if route.api.endswith("responses"):
        settings["openai_store"] = False  # Or the provider keeps the prompt and the image.
    schema = question.bounded(schema) if endpoint.self_run else schema
    async with connection:
        model = _model(connection, route.api)
        native = not route.prompted and model.profile.get("supports_json_schema_output", False)
        return await model_request(
            model,
            [ModelRequest([UserPromptPart(content)], instructions=question.instructions)],
            model_settings=settings,
            model_request_parameters=ModelRequestParameters(
                output_mode="native" if native else "prompted",
                output_object=OutputObjectDefinition(schema, schema["title"], strict=True),
                # Such servers never show the model a native schema, and some ignore it.
                prompted_output_template=SCHEMA_IN_WORDS if endpoint.self_run else None,
            ),
            instrument=False,
        )


def _model(connection: Connection, api: str) -> Model:
    endpoint = connection.endpoint
    place = {"base_url": connection.address}
    if endpoint.provider == "azure":
        version = QueryParams(connection.raw_query).get("api-version")
        resource = (connection.address or "").rstrip("/")
        # Azure's portal gives the bare resource, and only its v1 API needs no version.
        path = "" if version or URL(resource).path != "/" else "/openai/v1"
        place = {"azure_endpoint": resource + path, "api_version": version}
    kind: Any = infer_provider_class(api)
    provider = kind(api_key=endpoint.key or NO_KEY, http_client=connection, **place)
    return infer_model(f"{api}:{endpoint.name}", lambda _: provider)


def _cost(response: ModelResponse) -> float | None:
    """What the server says that it charged, or else the list price."""
    if response.usage.cost is not None:
        return float(response.usage.cost)
    try:
        return float(response.cost().total_price)
    except LookupError, ValueError:
        return None
