"""The connection under every SDK, which decides what a request may carry to its address.

An SDK fills its headers from the environment: keys, organisations, a gateway's secrets. They are
meant for its own provider, so a request to any other address gets its headers written afresh.
"""

from contextlib import suppress
from urllib.parse import urlsplit

from httpx2 import URL, AsyncClient, Headers, Request, Response, Timeout

from sweepscope.llm.endpoint import Endpoint
from sweepscope.llm.providers import WITH_OWN_SDK

NO_KEY = "no-key"
"""Stands for a missing key, without which no SDK starts."""
CONNECT_SECONDS = 10.0
JSON = "application/json"


class Connection(AsyncClient):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(
            timeout=Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
            # A redirect would take the key and the prompt to an address that nobody named.
            follow_redirects=False,
            event_hooks={"request": [self._sending], "response": [self._received]},
        )
        self.endpoint = endpoint
        self.redirected = False
        # The SDKs append their paths to the address as text, so the query is put back later.
        self.address = (
            endpoint.address and urlsplit(endpoint.address)._replace(query="", fragment="").geturl()
        )
        self.raw_query = URL(endpoint.address or "").query

    async def _sending(self, request: Request) -> None:
        if self.raw_query:
            pairs = dict.fromkeys([*self.raw_query.split(b"&"), *request.url.query.split(b"&")])
            request.url = request.url.copy_with(query=b"&".join(filter(None, pairs)))
        if not (self.endpoint.hosted and self.endpoint.provider in WITH_OWN_SDK):
            await request.aread()
            request.headers = _fresh_headers(request, self.endpoint.key or NO_KEY)

    async def _received(self, response: Response) -> None:
        self.redirected = response.is_redirect
        if response.is_success and response.headers.get("Content-Type", "").startswith(JSON):
            await response.aread()
            # A router that has already sent its 200 can only put the real status in the body.
            with suppress(ValueError):
                match response.json():
                    case {"error": {"code": int(status)}} if 400 <= status < 600:
                        response.status_code = status


def _fresh_headers(request: Request, key: str) -> Headers:
    """What HTTP and the protocols need. The SDK chooses among the latter, but gives no value."""
    of_protocols = dict.fromkeys(["Api-Key", "X-Api-Key", "X-Goog-Api-Key"], key)
    of_protocols |= {"Authorization": f"Bearer {key}", "Anthropic-Version": "2023-06-01"}
    headers = Headers(
        {"Host": request.url.netloc.decode(), "User-Agent": "sweepscope", "Accept": JSON}
    )
    headers.update({"Content-Type": JSON, "Content-Length": str(len(request.content))})
    headers.update({name: value for name, value in of_protocols.items() if name in request.headers})
    if request.url.userinfo:
        # httpx has just written this one, from the address itself.
        headers["Authorization"] = request.headers["Authorization"]
    return headers
