"""Runs tasks on dask.distributed. Workers need no disk in common with the caller."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from sweepscope.errors import InputError

CONNECT_SECONDS = 10
WORKER_SECONDS = 600
FRUITLESS_ATTEMPTS = 4


class _Opaque:
    """Keeps Dask from searching a value for keys, or splitting it up."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _call(task: _Opaque, item: _Opaque, together: bool, *parts: _Opaque) -> Any:
    shared = tuple(part.value for part in parts) if together else parts[0].value
    return task.value(shared, item.value)


class Cluster:
    """A Dask client, and the data that its workers already hold."""

    def __init__(self, client: Any) -> None:
        self._client = client
        # By id. The value is kept too, or its id could be reused.
        self._sent: dict[int, tuple[Any, Any]] = {}

    def run(
        self, task: Callable[[Any, Any], Any], shared: Any, items: Sequence[Any]
    ) -> Iterator[tuple[int, Any]]:
        """Yield (position, result) as tasks finish. Those lost with their workers run again."""
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError
        from distributed.comm import CommClosedError

        left, fruitless = dict(enumerate(items)), 0
        while left:
            try:
                for at, result in self._attempt(task, shared, dict(left)):
                    del left[at]
                    fruitless = 0
                    yield at, result
            except (FutureCancelledError, KilledWorker, CommClosedError) as error:
                # Dask cannot make scattered data again, so it cancels all that depends on it.
                self._sent.clear()
                if (fruitless := fruitless + 1) == FRUITLESS_ATTEMPTS:
                    raise ConnectionError(
                        f"The Dask workers were lost {fruitless} times in a row with no result. "
                        "They may need more memory"
                    ) from error

    def _attempt(
        self, task: Callable[[Any, Any], Any], shared: Any, items: dict[int, Any]
    ) -> Iterator[tuple[int, Any]]:
        from distributed import as_completed

        client = self._client
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError("The Dask scheduler has no workers. Start some.") from error
        # Callers pack lasting data into a new tuple for each batch of tasks.
        together = type(shared) is tuple
        parts = [self._send(part) for part in (shared if together else [shared])]
        pending = {
            client.submit(_call, _Opaque(task), _Opaque(item), together, *parts, pure=False): at
            for at, item in items.items()
        }
        try:
            for future in as_completed(list(pending), loop=client.loop):
                yield pending.pop(future), future.result()
        finally:
            client.cancel(list(pending))

    def _send(self, value: Any) -> Any:
        if id(value) not in self._sent or self._sent[id(value)][1].status != "finished":
            future = self._client.scatter(_Opaque(value), broadcast=True, hash=False)
            self._sent[id(value)] = value, future
        return self._sent[id(value)][1]


@contextmanager
def connected(scheduler: Any) -> Iterator[Cluster | None]:
    """The cluster behind a Dask client, or behind an address, which is disconnected afterwards."""
    if scheduler is None or isinstance(scheduler, Cluster):
        yield scheduler
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A scheduler needs Dask: install Sweepscope's `dask` extra.") from error
    if not isinstance(scheduler, str | Client):
        raise InputError(f"scheduler must be a Dask client or an address, not {scheduler!r}.")
    with ExitStack() as stack:
        if isinstance(scheduler, str):
            try:
                client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from error
            scheduler = stack.enter_context(client)
        yield Cluster(scheduler)
