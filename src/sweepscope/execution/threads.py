"""Holds BLAS and OpenMP to one thread, because their sums change with the thread count."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from threadpoolctl import LibController, OpenBLASController, ThreadpoolController

_lock = threading.Lock()
_holders = 0
_original_threads: dict[str, tuple[LibController, int]] = {}


@lru_cache(maxsize=1)
def _controller(modules_imported: int) -> ThreadpoolController:
    # Finding the native libraries is slow, and only an import can add one.
    return ThreadpoolController()


def _set_blas_threads(library: LibController, count: int) -> None:
    # OpenBLAS is left to one "controlling" thread, but any of ours may be first in or last out.
    OpenBLASController.clear_controlling_thread(force=True)
    library.set_num_threads(count)
    OpenBLASController.clear_controlling_thread()


@contextmanager
def one_native_thread() -> Iterator[None]:
    """Import the libraries that the block uses first: only loaded ones are limited."""
    global _holders
    with _lock:
        controller = _controller(len(sys.modules))
        # BLAS has one setting for the process, so it is restored when the last holder leaves.
        for library in controller.select(user_api="blas").lib_controllers:
            if (threads := library.num_threads) != 1:
                _original_threads.setdefault(library.filepath, (library, threads))
                _set_blas_threads(library, 1)
        _holders += 1
    try:
        with controller.select(user_api="openmp").limit(limits=1):
            yield
    finally:
        with _lock:
            _holders -= 1
            while not _holders and _original_threads:
                _set_blas_threads(*_original_threads.popitem()[1])
