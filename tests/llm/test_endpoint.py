import pytest

from sweepscope.errors import InputError
from sweepscope.llm import Endpoint


@pytest.mark.parametrize(
    ("model", "base_url", "message"),
    [
        ("openai:any", None, "set OPENAI_API_KEY"),
        ("ollama:any", None, "give base_url, or set OLLAMA_BASE_URL"),
        ("opnai:any", None, "Did you mean 'openai'"),
        ("any", None, "PROVIDER:NAME"),
        ("any", "127.0.0.1:8080", "must be a web address"),
        ("any", "http://127.0.0.1:port", "must be a web address"),
    ],
)
def test_mistakes_name_their_fix(model, base_url, message, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(InputError, match=message):
        Endpoint.of(model, base_url)


def test_a_local_name_keeps_its_colon():
    assert Endpoint.of("llama3.2:3b", "http://127.0.0.1:11434/v1").model == "openai:llama3.2:3b"


def test_credentials_in_the_address_are_never_shown():
    url = "http://me:pass%40word1@127.0.0.1:8080/token-in-path/v1?key=token-in-query"
    endpoint = Endpoint.of("any", url)
    assert endpoint.server == "http://127.0.0.1:8080"
    shown = repr(endpoint) + endpoint.scrub(f"{url} rejected pass@word1")
    assert "word1" not in shown
    assert "token-in" not in shown
