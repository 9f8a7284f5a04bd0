"""The built page, and the HTML that carries it."""

import hashlib
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Literal

from sweepscope.errors import InputError
from sweepscope.explorer.tiles import tile_origin

SCRIPT = Path(__file__).parent / "static" / "explorer.js"

ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' "
    "stroke='%234269d0' stroke-width='3'%3E%3Cpath d='M2 9c9 0 11-5 20-5M2 12h20M2 15c9 0 11 5 "
    "20 5'/%3E%3C/svg%3E"
)


def script() -> str:
    """The page as one ES module."""
    if not SCRIPT.is_file():
        raise InputError("The page is not built. Run `npm ci && npm run build` in web/.")
    return SCRIPT.read_text(encoding="utf-8")


def page(title: str, host: Literal["server", "report"]) -> str:
    """A document that runs the bundle and no other script. Elements may be appended to it."""
    code = script()
    digest = b64encode(hashlib.sha256(code.encode()).digest()).decode()
    # Street tiles, which the user must switch on, are the only images from elsewhere.
    online = f" {escape(tile_origin())}; connect-src 'self'" if host == "server" else ""
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        f"img-src data: blob:{online}; base-uri 'none'; form-action 'none'"
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=1100">
<title>{escape(title)} · Sweepscope</title>
<link rel="icon" href="{ICON}">
<body style="margin: 0">
<div id="sweepscope-page" data-host="{host}"
  style="height: 100vh; min-height: 600px; min-width: 1000px"></div>
<noscript>This page draws its charts with JavaScript, which is switched off.</noscript>
<script type="module">{code}</script>
"""
