"""Where street tiles come from, once the user switches them on."""

import os
from urllib.parse import urlsplit

VARIABLE = "SWEEPSCOPE_TILES"
OPENSTREETMAP = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"


def tile_template() -> str:
    return os.environ.get(VARIABLE) or OPENSTREETMAP


def tile_origin() -> str:
    """The one origin that a served page may load images from."""
    address = urlsplit(tile_template())
    return f"{address.scheme}://{address.netloc}"
