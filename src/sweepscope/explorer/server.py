"""Serves the explorer on loopback. It has two routes, and reads no file by a requested name."""

import re
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from sweepscope.errors import InputError
from sweepscope.explorer import bundle
from sweepscope.explorer.answers.study import study_name
from sweepscope.explorer.replies import Replies
from sweepscope.explorer.requests import require_small
from sweepscope.explorer.site import Site
from sweepscope.study.folder import StoredStudy

LOOPBACK = "127.0.0.1"
# Any port, because the near end of an SSH forward may have another one.
LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server:
    """A running explorer. It stops with `close`, or with the process."""

    def __init__(self, site: Site, round: int | None, port: int) -> None:
        token = secrets.token_urlsafe(24)
        self._replies = Replies(site)
        config = uvicorn.Config(
            _application(site, token, self._replies),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        try:
            listener = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError) as error:
            raise InputError(
                f"The explorer cannot use port {port} ({error}). Name another, or none."
            ) from None
        # Inherited by each connection. Without it a small reply waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/?token={token}"
        self.url += "" if round is None else f"&round={round}"
        self._site = site
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        self._replies.warm_up(round)

    def __repr__(self) -> str:
        return f"Explorer at {self.url}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self) -> None:
        """Block until Ctrl-C or `close`."""
        with self, suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)

    def close(self) -> None:
        self._replies.close()
        self._site.jobs.cancel()
        self._server.should_exit = True
        self._thread.join()


def serve(
    study: StoredStudy, round: int | None = None, *, port: int = 0, open_browser: bool = True
) -> Server:
    """Start the explorer, on `round` or else on the latest one."""
    site = Site(study)
    if round is not None:
        site.round(round)
    server = Server(site, round, port)
    if open_browser:
        # Some browsers hold the caller until they are closed.
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    return server


def _application(site: Site, token: str, replies: Replies) -> Starlette:
    html = bundle.page(study_name(site.study), "server")

    def refusal(request: Request, given: str) -> Response | None:
        host = request.headers.get("host", "")
        own = f"http://{host}"
        if not LOCAL_HOST.fullmatch(host) or request.headers.get("origin", own) != own:
            return PlainTextResponse("The explorer answers only its own page, on localhost.", 403)
        if not secrets.compare_digest(given.encode(), token.encode()):
            message = "Open the whole address that Sweepscope printed. Each run has its own token."
            return PlainTextResponse(message, 403)
        return None

    async def page(request: Request) -> Response:
        refused = refusal(request, request.query_params.get("token", ""))
        return refused or HTMLResponse(html, headers=HEADERS)

    async def ask(request: Request) -> Response:
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        if refused := refusal(request, given):
            return refused
        message = bytearray()
        try:
            require_small(int(request.headers.get("content-length", 0)))
            async for chunk in request.stream():
                message += chunk
                require_small(len(message))
        except InputError as error:
            return PlainTextResponse(str(error), 413)
        except ClientDisconnect:
            return Response(status_code=400)
        reply = await replies.to(bytes(message))
        if reply is None:
            return PlainTextResponse("The explorer has stopped.", 503)
        return Response(reply, media_type="application/octet-stream", headers=HEADERS)

    return Starlette(routes=[Route("/", page), Route("/ask", ask, methods=["POST"])])
