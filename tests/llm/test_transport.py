"""What is meant for one service reaches no other address."""

import base64
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from sweepscope.llm import Chat, Endpoint, ModelError
from tests.llm.test_chat import BLUE, KEY, QUESTION, Colour, chat_with, each_provider
from tests.support.model_server import MODELS, Failure, ModelServer

MARKER = "meant-for-the-gateway"
HEADERS = ("X-Gateway", "Authorization", "X-Api-Key", "User-Agent", "Anthropic-Beta", "Host")


@pytest.fixture(scope="module")
def variables():
    """Each variable that the SDKs' source names, so that a new one is tested when it appears."""
    found = set()
    for sdk in ("openai", "anthropic", "google.genai"):
        for file in Path(find_spec(sdk).origin).parent.rglob("*.py"):
            found |= set(
                re.findall(
                    rb"""["']((?:OPENAI|ANTHROPIC|GOOGLE|GEMINI)_\w+)["']""", file.read_bytes()
                )
            )
    # These two choose among a few fixed values: an HTTP library, and the protocol's version.
    return {name.decode() for name in found} - {
        "GOOGLE_GENAI_HTTP_CLIENT",
        "GOOGLE_GENAI_API_VERSION",
    }


@pytest.mark.parametrize("model", [*MODELS.values(), "ollama:any", "openrouter:any/any"])
def test_no_variable_of_an_sdk_reaches_another_server(model, variables, monkeypatch):
    assert {"OPENAI_ORG_ID", "ANTHROPIC_CUSTOM_HEADERS", "GEMINI_API_KEY"} <= variables
    lines = "\n".join(f"{name}: {MARKER}" for name in HEADERS)
    for name in variables:
        monkeypatch.setenv(name, lines if name.endswith("HEADERS") else MARKER)
    monkeypatch.setenv("SWEEPSCOPE_API_KEY", KEY)
    with ModelServer(BLUE) as server:
        chat_with(server, model).ask(QUESTION, Colour)
    assert MARKER not in server.requests[0].raw
    assert server.requests[0].key == KEY


@pytest.mark.parametrize(
    ("provider", "url_variable"),
    [
        ("openai", "OPENAI_BASE_URL"),
        ("anthropic", "ANTHROPIC_BASE_URL"),
        ("google", "GOOGLE_GEMINI_BASE_URL"),
    ],
)
def test_a_gateway_named_by_the_sdks_variable_gets_the_others(provider, url_variable, monkeypatch):
    with ModelServer(BLUE) as server:
        monkeypatch.setenv(url_variable, server.url)
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
        monkeypatch.setenv(f"{provider.upper()}_CUSTOM_HEADERS", f"X-Gateway: {MARKER}")
        Chat(Endpoint.of(MODELS[provider])).ask(QUESTION, Colour)
    assert server.requests[0].key == KEY
    assert (MARKER in server.requests[0].raw) == (provider != "google")


def test_a_gateways_key_does_not_go_to_the_provider_behind_it(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert Endpoint.of("any", "https://api.openai.com/v1").key == KEY
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:8080/v1")
    assert Endpoint.of("any", "https://api.openai.com/v1").key is None


@each_provider
def test_a_redirect_is_not_followed(model):
    with ModelServer(BLUE) as other:
        moved = Failure(307, headers={"Location": f"{other.url}/chat/completions"})
        with ModelServer(always=moved) as server, pytest.raises(ModelError, match="redirect"):
            chat_with(server, model).ask(QUESTION, Colour)
    assert not other.requests


@each_provider
def test_a_password_in_the_address_is_sent(model):
    with ModelServer(BLUE) as server:
        Chat(Endpoint.of(model, server.url.replace("//", "//me:word@"))).ask(QUESTION, Colour)
    assert f"Basic {base64.b64encode(b'me:word').decode()}" in server.requests[0].raw


@each_provider
def test_a_query_in_the_address_arrives_as_it_was_written(model):
    query = "tenant=a%2Bb&flag&sig=x/y=="
    with ModelServer(BLUE) as server:
        Chat(Endpoint.of(model, f"{server.url}/gateway?{query}")).ask(QUESTION, Colour)
    path, _, sent = server.requests[0].path.partition("?")
    assert path.startswith("/gateway/") and sent.removesuffix("&beta=true") == query
