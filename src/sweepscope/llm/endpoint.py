"""Which model to call, where, and with which key."""

import math
import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from sweepscope.errors import InputError, unknown

OWN_SERVER_KEY = "SWEEPSCOPE_API_KEY"
DEFAULT_TIMEOUT = 300.0
HIDDEN = "[hidden]"
# Shorter "keys" are placeholders such as "ollama", and hiding them would damage ordinary text.
SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Provider:
    origin: str
    url_variable: str
    key_variables: tuple[str, ...]


PROVIDERS = {
    "openai": Provider("https://api.openai.com", "OPENAI_BASE_URL", ("OPENAI_API_KEY",)),
    "anthropic": Provider(
        "https://api.anthropic.com", "ANTHROPIC_BASE_URL", ("ANTHROPIC_API_KEY",)
    ),
    "google": Provider(
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    ),
}
ALIASES = {"gemini": "google", "google-gla": "google", "claude": "anthropic"}


@dataclass(frozen=True)
class Endpoint:
    """A model that is ready to be called. Only `model` and `server` may be stored or shown."""

    provider: str
    name: str
    base_url: str | None = field(repr=False)
    key: str | None = field(repr=False)
    timeout: float = DEFAULT_TIMEOUT

    @classmethod
    def of(cls, model: str, base_url: str | None = None, timeout: float | None = None) -> Self:
        """Check `PROVIDER:NAME` and find its key, without touching the network."""
        provider, name = _split(model, own_server=base_url is not None)
        if timeout is not None and not 0 < timeout < math.inf:
            raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}.")
        return cls(provider, name, base_url, _key(provider, base_url), timeout or DEFAULT_TIMEOUT)

    @property
    def model(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def server(self) -> str | None:
        """Scheme, host and port of `base_url`. Its other parts can hold credentials."""
        return None if self.base_url is None else origin(self.base_url)

    @property
    def hosted(self) -> bool:
        return _hosted(self.provider, self.base_url)

    def scrub(self, text: str) -> str:
        """`text` without the key or any part of `base_url` that could be one."""
        url = urlsplit(self.base_url or "")
        in_url = [url.username, url.password, *re.split("[/&=]", f"{url.path}/{url.query}")]
        secrets = [self.key, *in_url, *(unquote(part) for part in in_url if part)]
        for secret in secrets:
            if secret and len(secret) >= SHORTEST_SECRET:
                text = text.replace(secret, HIDDEN)
        return text


def origin(base_url: str) -> str:
    try:
        url = urlsplit(base_url)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("base_url must be a web address, such as http://127.0.0.1:8080/v1.")
    return f"{url.scheme}://{url.netloc.rpartition('@')[2].lower()}"


def _split(model: str, own_server: bool) -> tuple[str, str]:
    prefix, colon, name = model.strip().partition(":")
    provider = ALIASES.get(prefix.lower(), prefix.lower())
    if name and provider in PROVIDERS:
        return provider, name
    if own_server and prefix:
        # Local names have colons of their own, as in llama3.2:3b.
        return "openai", model.strip()
    if colon and name:
        error = unknown("provider", prefix, PROVIDERS)
        raise InputError(f"{error} For any other OpenAI-compatible server, give base_url.")
    raise InputError(
        f"Write the model as PROVIDER:NAME, not {model!r}. Providers: {', '.join(PROVIDERS)}. "
        "For a server of your own, give base_url."
    )


def _hosted(provider: str, base_url: str | None) -> bool:
    """Whether this is the one address that the provider's variables are meant for."""
    known = PROVIDERS[provider]
    moved = os.environ.get(known.url_variable)
    return base_url is None or (origin(base_url) == known.origin and not moved)


def _key(provider: str, base_url: str | None) -> str | None:
    """A provider's key goes only to that provider. Any other server has a variable of its own."""
    hosted = _hosted(provider, base_url)
    variables = PROVIDERS[provider].key_variables if hosted else (OWN_SERVER_KEY,)
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{variable} holds characters that no key has. Set it again.")
            return key
    if hosted:
        raise InputError(
            f"There is no key for {provider}: set {' or '.join(variables)}. "
            "Or name no model, and everything is done on this machine."
        )
    return None
