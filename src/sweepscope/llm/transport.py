"""The connection under every SDK, which decides what a request may carry to its address.

An SDK fills its headers from the environment: keys, organisations, a gateway's secrets. They are
meant for its own provider, so a request to any other address gets its headers written afresh.
"""

from httpx2 import AsyncClient, Headers, Request, Timeout

from sweepscope.llm.endpoint import Endpoint

NO_KEY = "no-key"
"""Stands for a missing key, without which no SDK starts."""
CONNECT_SECONDS = 10.0


def http_client(endpoint: Endpoint) -> AsyncClient:
    async def rewrite(request: Request) -> None:
        headers = Headers(_protocol_headers(endpoint.provider, endpoint.key or NO_KEY))
        headers["Host"] = request.url.netloc.decode()
        headers["Content-Length"] = str(len(await request.aread()))
        if request.url.userinfo:
            # httpx has just written this one, from the address itself.
            headers["Authorization"] = request.headers["Authorization"]
        request.headers = headers

    return AsyncClient(
        timeout=Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
        # A redirect would take the key and the prompt to an address that nobody named.
        follow_redirects=False,
        event_hooks={"request": [] if endpoint.hosted else [rewrite]},
    )


def _protocol_headers(protocol: str, key: str) -> dict[str, str]:
    own = {
        "openai": {"Authorization": f"Bearer {key}"},
        "anthropic": {"X-Api-Key": key, "Anthropic-Version": "2023-06-01"},
        "google": {"X-Goog-Api-Key": key},
    }
    json = "application/json"
    return {"Accept": json, "Content-Type": json, "User-Agent": "sweepscope"} | own[protocol]
