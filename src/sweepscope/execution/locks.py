"""Locks by name, for objects that must still pickle."""

import threading
from typing import Any


class Locks(dict[Any, threading.Lock]):
    """Each is made on first use. A copy starts with none held."""

    def __missing__(self, name: Any) -> threading.Lock:
        return self.setdefault(name, threading.Lock())

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()
