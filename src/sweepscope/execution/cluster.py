"""Runs tasks on dask.distributed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sweepscope.errors import InputError

CONNECT_SECONDS = 10


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """The Dask client for an address, closed afterwards. A client or None passes through."""
    if not isinstance(scheduler, str):
        yield scheduler
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except ImportError as error:
        raise InputError("A scheduler needs Dask: install Sweepscope's `dask` extra.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        yield client


class _Opaque:
    """Keeps Dask from searching the shared data for keys, or splitting it up."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _call(task: Callable[[Any, Any], Any], shared: _Opaque, item: _Opaque) -> Any:
    return task(shared.value, item.value)


def run_on(
    client: Any, task: Callable[[Any, Any], Any], shared: Any, items: Sequence[Any]
) -> Iterator[tuple[int, Any]]:
    """Yield (position, result) as tasks finish. Each worker is sent `shared` once."""
    from distributed import as_completed

    client.wait_for_workers(1)
    sent = client.scatter(_Opaque(shared), broadcast=True, hash=False)
    pending = {
        client.submit(_call, task, sent, _Opaque(item), pure=False): index
        for index, item in enumerate(items)
    }
    try:
        for future in as_completed(list(pending), loop=client.loop):
            yield pending.pop(future), future.result()
    finally:
        client.cancel([*pending, sent])
