"""Keeps text that a spreadsheet would run as a formula as text, by a leading apostrophe."""

from typing import Any

import pyarrow.compute as pc

_FORMULA = r"'*(?:[\s\v\p{Z}\x{FEFF}]*[=+\-@＝＋－＠]|[\t\r])"
_NUMBER = r"^[-+]\d+(\.\d+)?$"


def defused(fields: Any) -> Any:
    marked = pc.replace_substring_regex(fields, f"^({_FORMULA})", r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(fields, _NUMBER), fields, marked)


def restored(fields: Any) -> Any:
    """The fields as they were before `defused`, so that an export joins back by id."""
    if not pc.any(pc.starts_with(fields, "'")).as_py():
        return fields
    return pc.replace_substring_regex(fields, f"^'({_FORMULA})", r"\1", max_replacements=1)
