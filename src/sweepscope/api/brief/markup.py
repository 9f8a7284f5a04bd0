"""HTML from template strings, in which every value is text unless it is HTML already."""

from collections.abc import Iterable
from html import escape
from string.templatelib import Template

from sweepscope.errors import plain


def html(part: object, spec: str = "") -> str:
    if isinstance(part, Template):
        return "".join(p if isinstance(p, str) else html(p.value, p.format_spec) for p in part)
    if isinstance(part, Iterable) and not isinstance(part, str):
        return "".join(map(html, part))
    return escape(plain(format(part, spec)))
