"""Holds BLAS and OpenMP to one thread, because their sums change with the thread count."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_holders = 0
_blas_limits: dict[ThreadpoolController, Any] = {}


@lru_cache(maxsize=1)
def _controller(modules_imported: int) -> ThreadpoolController:
    # Finding the native libraries is slow, and only an import can add one.
    return ThreadpoolController()


@contextmanager
def one_native_thread() -> Iterator[None]:
    """Import the libraries that the block uses first: only loaded ones are limited."""
    global _holders
    with _lock:
        controller = _controller(len(sys.modules))
        # BLAS has one setting for the process, so it is restored when the last holder leaves.
        if controller not in _blas_limits:
            _blas_limits[controller] = controller.select(user_api="blas").limit(limits=1)
        _holders += 1
    try:
        with controller.select(user_api="openmp").limit(limits=1):
            yield
    finally:
        with _lock:
            _holders -= 1
            while not _holders and _blas_limits:
                _blas_limits.popitem()[1].restore_original_limits()
