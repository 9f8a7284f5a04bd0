"""The built-in planner's search for the next setting."""

from sweepscope.tuning.search.proposing import propose

__all__ = ["propose"]
