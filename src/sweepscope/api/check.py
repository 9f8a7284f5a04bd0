"""`check`."""

from typing import Any

from sweepscope.data import check as checking
from sweepscope.data.load import load


def check(data: Any) -> list[checking.Finding]:
    """Find what would distort a result, each with the option that removes it.

    It looks for duplicates, missing values, columns that add nothing, and repeated text.
    """
    return list(checking.check(load(data)))
