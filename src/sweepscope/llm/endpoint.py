"""Which model to call, where, and with which key."""

import math
import os
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from sweepscope.errors import InputError, unknown
from sweepscope.llm.providers import ALIASES, PROVIDERS, compatible_at

OWN_SERVER_KEY = "SWEEPSCOPE_API_KEY"
DEFAULT_TIMEOUT = 300.0
HIDDEN = "[hidden]"
# Shorter "keys" are placeholders such as "ollama", and hiding them would damage ordinary text.
SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Endpoint:
    """A model that is ready to be called. Only `model` and `server` may be stored or shown."""

    provider: str
    name: str
    base_url: str | None = field(repr=False)
    address: str | None = field(repr=False)
    """`base_url`, or else the provider's variable for it. None for the provider's own."""
    hosted: bool
    """Whether this is the one address that the provider's variables are meant for."""
    key: str | None = field(repr=False)
    timeout: float = DEFAULT_TIMEOUT

    @classmethod
    def of(cls, model: str, base_url: str | None = None, timeout: float | None = None) -> Self:
        """Check `PROVIDER:NAME` and find its key, without touching the network."""
        provider, name = _split(model, own_server=base_url is not None)
        if timeout is not None and not 0 < timeout < math.inf:
            raise InputError(f"timeout must be a number of seconds above 0, not {timeout!r}.")
        if provider == "openai" and base_url is not None:
            provider = compatible_at(origin(base_url))
        known = PROVIDERS[provider]
        moved = os.environ.get(known.url_variable or "")
        hosted = base_url is None or (origin(base_url) == known.origin and not moved)
        address = base_url or moved or None
        if address is None and (known.local or known.origin is None):
            raise InputError(
                f"{provider} needs an address: give base_url, or set {known.url_variable}."
            )
        key = _key(known.key_variables * hosted + (OWN_SERVER_KEY,) * (base_url is not None))
        if key is None and hosted and not known.local:
            raise InputError(
                f"There is no key for {provider}: set {' or '.join(known.key_variables)}. "
                "Or name no model, and everything is done on this machine."
            )
        return cls(provider, name, base_url, address, hosted, key, timeout or DEFAULT_TIMEOUT)

    @property
    def model(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def server(self) -> str | None:
        """Scheme, host and port of `base_url`. Its other parts can hold credentials."""
        return None if self.base_url is None else origin(self.base_url)

    @property
    def self_run(self) -> bool:
        """Whether the server may be anyone's, with a small model and a loose hold on the schema."""
        return PROVIDERS[self.provider].local or (self.provider == "openai" and not self.hosted)

    def scrub(self, text: str) -> str:
        """`text` without the key or any part of the address that could be one."""
        url = urlsplit(self.address or "")
        values = (pair.split("=", 1)[-1] for pair in url.query.split("&"))
        in_url = [url.username, url.password, *url.path.split("/"), *values]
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


def _key(variables: tuple[str, ...]) -> str | None:
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{variable} holds characters that no key has. Set it again.")
            return key
    return None
