"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit


def jit(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Numba's `njit`, without the GIL, and cached on disk wherever that is possible."""

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:
            # No folder of numba's is writable. The temporary one will not do: the cache is
            # code, and other users write there too.
            return njit(nogil=True, **options)(function)

    return decorate
