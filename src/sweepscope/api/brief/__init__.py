"""A short page on the final groups for people who will not open the explorer. It holds no rows."""

from sweepscope.api.brief.page import write_brief

__all__ = ["write_brief"]
