"""A loopback server that stands in for a model provider, following a script."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.model_protocols import JSON, PROTOCOLS

MODELS = {
    "openai": "openai:gpt-5.2",
    "anthropic": "anthropic:claude-sonnet-4-6",
    "google": "google:gemini-3.8-flash",
}


@dataclass
class Request:
    instructions: str
    prompt: str
    image: bytes | None
    schema: dict | None
    key: str
    raw: str
    """Path, headers and body as they arrived."""

    @property
    def path(self):
        return self.raw.partition("\n")[0]

    @property
    def evidence(self):
        return json.loads(self.prompt)


@dataclass
class Text:
    text: str
    outcome: str = "stop"


@dataclass
class Failure:
    status: int
    message: str = "Something went wrong."
    headers: dict = field(default_factory=lambda: {"Retry-After": "0.01"})


@dataclass
class Raw:
    body: object
    status: int = 200


REFUSAL = Text("", "refused")
TRUNCATION = Text('{"quality_sc', "truncated")
EMPTY = Text("")
SILENCE = object()


class ModelServer(ThreadingHTTPServer):
    """Answers with each step of `script` in turn, and then with `always`.

    A step is a dict (sent as JSON), a Text, a Failure, a Raw body, SILENCE, or a function of the
    Request that gives one of those. The path of a request decides which protocol is spoken.
    """

    def __init__(self, *script, always=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = list(script)
        self.always = always or Failure(400, "The script has run out.")
        self.requests = []
        self.silent = threading.Event()
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, path = self.server, urlsplit(self.path).path
        protocol = next(each for each in PROTOCOLS if path.endswith(each.path))
        raw = self.rfile.read(int(self.headers["Content-Length"])).decode()
        body = json.loads(raw)
        request = Request(*protocol.read(body, self.headers), f"{self.path}\n{self.headers}{raw}")
        server.requests.append(request)
        step = server.script.pop(0) if server.script else server.always
        step = step(request) if callable(step) else step
        if step is SILENCE:
            server.silent.set()
            server.closing.wait()
        elif isinstance(step, Failure):
            error = json.dumps(protocol.error(step.status, step.message))
            self._send(step.status, JSON, error, step.headers.items())
        elif isinstance(step, Raw):
            self._send(step.status, JSON, json.dumps(step.body))
        else:
            step = step if isinstance(step, Text) else Text(json.dumps(step))
            self._send(200, *protocol.reply(body, step.text, step.outcome))

    def _send(self, status, content_type, text, headers=()):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass
