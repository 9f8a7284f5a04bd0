"""What the map and the space-time cube draw."""

from collections.abc import Iterator
from typing import Any

from sweepscope.explorer.atlas import backdrops
from sweepscope.explorer.geography import locate
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.explorer.tiles import tile_template
from sweepscope.rounds.round import Round


@request("places")
def places(site: Site, round: int) -> dict[str, Any]:
    data = site.round(round).data
    found = locate(data, places=site.shows(*data.roles.place), shapes=site.shows(data.roles.id))
    return {
        **vars(found),
        "backdrops": backdrops(found.home) if found.on_earth and found.home else [],
        # A report requests nothing, so it has no tiles to offer.
        "tiles": tile_template() if site.live else None,
    }


@embeds
def _places(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    roles = round.data.roles
    if (roles.place and site.shows(*roles.place)) or (
        round.data.recipe.shapes and site.shows(roles.id)
    ):
        yield "places", {"round": round.number}
