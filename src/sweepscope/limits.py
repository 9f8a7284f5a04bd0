"""Limits on input size. Each is checked before anything of that size is allocated."""

from sweepscope.errors import InputError

ROWS = 20_000_000
COLUMNS = 1_000_000
DENSE_VALUES = 2_000_000_000
TEXT_BYTES = 4 * 2**30
SHEET_FIELDS = 200_000_000
SETTINGS = 1_000
TRIALS = 200
REQUEST_BYTES = 64 * 2**20


def require_within(count: int, limit: int, things: str, fix: str) -> None:
    """Refuse `count` `things` if that is past `limit`."""
    if count > limit:
        raise InputError(f"That is {count:,} {things}; the limit is {limit:,}. {fix}")
