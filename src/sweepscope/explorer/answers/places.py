"""What the map and the space-time cube draw."""

from typing import TypedDict

from sweepscope.explorer.atlas import Backdrop, backdrops
from sweepscope.explorer.geography import Geography, locate
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.tiles import tile_template


class Places(TypedDict):
    rows: Geography
    backdrops: list[Backdrop]
    tiles: str | None


@request("places")
def places(site: Site, round: int) -> Places:
    found = locate(site.data(round))
    return {
        "rows": found,
        "backdrops": backdrops(found.home) if found.on_earth and found.home else [],
        # A report requests nothing, so it has no tiles to offer.
        "tiles": tile_template() if site.live else None,
    }
