"""Runs tasks side by side on threads, processes or a Dask cluster, with the same results."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from numbers import Integral
from typing import Any

import joblib

from sweepscope.errors import InputError
from sweepscope.execution.cluster import Cluster, connected
from sweepscope.execution.progress import listening, stage
from sweepscope.execution.threads import one_native_thread


@dataclass(frozen=True)
class _Resources:
    cores: int
    cluster: Cluster | None = None


_resources: ContextVar[_Resources | None] = ContextVar("resources", default=None)


@cache
def _machine() -> _Resources:
    return _Resources(joblib.cpu_count())


def _current() -> _Resources:
    return _resources.get() or _machine()


@contextmanager
def _holding(resources: _Resources) -> Iterator[None]:
    token = _resources.set(resources)
    try:
        yield
    finally:
        _resources.reset(token)


def cores() -> int:
    """How many cores the calling code may keep busy."""
    return _current().cores


@contextmanager
def using(n_jobs: int | None = None, scheduler: Any = None) -> Iterator[None]:
    """Do this block's work on `n_jobs` cores, or on a Dask client or scheduler address.

    As in scikit-learn, -1 is every core and -2 all but one. None keeps the enclosing choice.
    """
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}.")
    outer, available = _current(), _machine().cores
    count = outer.cores if n_jobs is None else n_jobs if n_jobs > 0 else available + 1 + n_jobs
    with (
        connected(outer.cluster if scheduler is None else scheduler) as cluster,
        _holding(_Resources(min(max(count, 1), available), cluster)),
    ):
        yield


def run_tasks[Shared, Item, Result](
    task: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Sequence[Item],
    *,
    title: str | None = None,
    processes: bool = False,
    here: bool = False,
) -> Iterator[tuple[int, Result]]:
    """Yield (position in `items`, `task(shared, item)`) as each one finishes.

    Everything must pickle, and `task` must not change `shared`. Set `processes` for work that
    holds the GIL or draws on global random state. A `title` shows progress. Tasks that run `here`
    never go to a cluster, so on threads nothing need pickle.
    """
    resources = _current()
    workers = min(resources.cores, len(items))
    alone = partial(_run_alone, task, resources.cores // max(workers, 1))
    if resources.cluster is not None and not here:
        results = resources.cluster.run(partial(_run_alone, task, 1), shared, items)
    elif workers <= 1:
        results = ((index, alone(shared, item)) for index, item in enumerate(items))
    elif processes:
        results = _on_processes(alone, shared, items, workers)
    else:
        results = _on_threads(alone, shared, items, workers)
    yield from _reported(results, title, len(items))


def run_slices[Result](
    work: Callable[[int, int], Result], count: int, size: int, *, title: str | None = None
) -> list[Result]:
    """Call `work(start, stop)` over `range(count)` in slices of `size`, on this machine's threads.

    For kernels that release the GIL. The slices do not depend on the number of cores, so sums
    over the results do not either.
    """
    starts = range(0, count, size)
    stops = [min(start + size, count) for start in starts]
    mapper: Any = _slice_pool(cores(), os.getpid()).map if min(cores(), len(starts)) > 1 else map
    return list(_reported(mapper(work, starts, stops), title, len(starts)))


@cache
def _slice_pool(threads: int, process: int) -> ThreadPoolExecutor:
    # Kept, since an optimiser asks for slices at every step. Threads do not survive a fork.
    return ThreadPoolExecutor(threads, initializer=_resources.set, initargs=(_Resources(1),))


def _reported[Result](results: Iterator[Result], title: str | None, total: int) -> Iterator[Result]:
    if title is None:
        yield from results
        return
    with stage(title, total) as advance:
        for result in results:
            yield result
            advance()


def _run_alone[Shared, Item, Result](
    task: Callable[[Shared, Item], Result], own_cores: int, shared: Shared, item: Item
) -> Result:
    with _holding(_Resources(own_cores)), listening(None), one_native_thread():
        return task(shared, item)


def _on_threads[Shared, Item, Result](
    task: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], workers: int
) -> Iterator[tuple[int, Result]]:
    pool = ThreadPoolExecutor(workers)
    try:
        pending = {pool.submit(task, shared, item): index for index, item in enumerate(items)}
        for future in as_completed(pending):
            yield pending.pop(future), future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _numbered[Result](index: int, task: Callable[..., Result], *args: Any) -> tuple[int, Result]:
    return index, task(*args)


def _on_processes[Shared, Item, Result](
    task: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], workers: int
) -> Iterator[tuple[int, Result]]:
    # Copy-on-write maps keep arrays writable, so numba does not compile read-only variants.
    parallel = joblib.Parallel(workers, return_as="generator_unordered", mmap_mode="c")
    calls = (joblib.delayed(_numbered)(at, task, shared, item) for at, item in enumerate(items))
    yield from parallel(calls)
