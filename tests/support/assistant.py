"""The official client, as an assistant would use it."""

import json
from base64 import b64decode
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client


class Refused(Exception):
    pass


class Assistant:
    """Calls tools by name, and keeps all the text that it was sent."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.heard, self.progress = [], []

    def __call__(self, tool, /, **arguments):
        steps = []

        async def note(done, total, message):
            steps.append(done)
            self.heard.append(message)

        result = self.portal.call(self.client.call_tool, tool, arguments, None, note)
        self.progress.append(steps)
        (content,) = result.content
        if content.type == "image":
            return b64decode(content.data)
        self.heard.append(content.text)
        if result.is_error:
            raise Refused(content.text)
        return json.loads(content.text)


@contextmanager
def assistant_of(server):
    """`server` is a server in this process, or the parameters that start one on stdio."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Assistant(portal, client)
