"""Works out the server's replies on threads, and gives them up when the server closes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sweepscope.execution import Cancelled, Progress, listening
from sweepscope.explorer.requests import answer, respond
from sweepscope.explorer.site import Site

THREADS = 8
"""More than the requests that a browser has open at once, so no quick one waits for a slow one."""
GLANCE_SECONDS = 0.2


class Replies:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._closed = False
        # Python waits for these at exit. A daemon thread caught in native code aborts the process.
        self._threads = ThreadPoolExecutor(THREADS)

    def warm_up(self, round: int | None) -> None:
        """Import and read what the first view needs while the browser starts.

        A failure is left for the page's own request to show.
        """

        def work() -> None:
            leading = answer(self._site, "study", {})["leading"]
            answer(self._site, "sweep", {"round": round or leading})

        self._threads.submit(work)

    async def to(self, message: bytes) -> bytes | None:
        """None if the server closes first, so that closing never waits for a slow answer."""
        if self._closed:
            return None
        task = asyncio.wrap_future(self._threads.submit(self._respond, message))
        while not task.done() and not self._closed:
            await asyncio.wait([task], timeout=GLANCE_SECONDS)
        return None if task.cancel() else task.result()

    def close(self) -> None:
        self._closed = True

    def _respond(self, message: bytes) -> bytes | None:
        with suppress(Cancelled), listening(self._stop_if_closed):
            return respond(self._site, message)
        return None

    def _stop_if_closed(self, _: Progress) -> None:
        if self._closed:
            raise Cancelled
