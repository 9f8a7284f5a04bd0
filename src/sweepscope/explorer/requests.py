"""The table of what the page can ask. Each module in `answers/` adds to it."""

import importlib
import logging
import threading
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from sweepscope import limits
from sweepscope.errors import InputError, unknown
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import pack, unpack
from sweepscope.registry import names_in

ANSWERS = "sweepscope.explorer.answers"

Args = dict[str, Any]

_handlers: dict[str, Callable[..., Any]] = {}
_loading = threading.Lock()
_log = logging.getLogger(__name__)


def request[Handler: Callable[..., Any]](name: str) -> Callable[[Handler], Handler]:
    """Answer `name` with a function of the site and the arguments, checked by annotation."""

    def add(handler: Handler) -> Handler:
        config = ConfigDict(arbitrary_types_allowed=True, defer_build=True)
        _handlers[name] = validate_call(config=config)(handler)
        return handler

    return add


def answer(site: Site, name: str, args: Mapping[str, Any]) -> Any:
    if name not in handlers():
        raise unknown("request", name, _handlers)
    # The second of two equal requests then finds the first one's work stored.
    with site.lock(name, *sorted(map(str, args.items()))):
        return _handlers[name](site, **args)


def respond(site: Site, message: bytes) -> bytes:
    """The reply to a message from a live page: its answer, or an error for the page to show."""
    try:
        return pack({"answer": answer(site, *_read(message))})
    except InputError as error:
        problem = str(error)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{' '.join(map(str, first['loc']))}: {first['msg']}."
    except OSError as error:
        problem = f"The study could not be read or written: {error.strerror or error}."
    except Exception as error:
        _log.exception("The explorer could not answer a request.")
        problem = f"{type(error).__name__}: {error}"
    return pack({"error": problem})


def require_small(size: int) -> None:
    limits.require_within(size, limits.REQUEST_BYTES, "bytes in one request", "Send less at once.")


def _read(message: bytes) -> tuple[str, Args]:
    require_small(len(message))
    try:
        asked = unpack(message)
        return str(asked["name"]), dict(asked["args"])
    except ValueError, TypeError, KeyError, OverflowError, RecursionError:
        raise InputError("That is not a request of the explorer's page.") from None


@cache
def handlers() -> dict[str, Callable[..., Any]]:
    # Two threads that import the same libraries at once can each see a half-made module.
    with _loading:
        for name in names_in(ANSWERS):
            importlib.import_module(f"{ANSWERS}.{name}")
    return _handlers
