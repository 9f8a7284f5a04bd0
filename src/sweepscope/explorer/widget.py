"""The explorer in a notebook. Its requests travel over the kernel's own connection."""

from typing import Any

import numpy as np
import pandas as pd
import traitlets
from anywidget import AnyWidget

from sweepscope.errors import InputError, listed, plain
from sweepscope.explorer import bundle
from sweepscope.explorer.requests import respond
from sweepscope.explorer.site import Site
from sweepscope.study.folder import StoredStudy

HEIGHT = 720


class ExplorerWidget(AnyWidget):
    """`selection` holds the ids of the selected rows, in row order. It can be set and observed."""

    _esm = bundle.script()

    height = traitlets.Int(HEIGHT, min=300).tag(sync=True)
    selection = traitlets.TraitType[Any, Any](())
    # The round that is open, and a byte for each of its rows; no bytes while none is selected.
    _shown = traitlets.Dict().tag(sync=True)

    def __init__(self, study: StoredStudy, round: int | None = None) -> None:
        self._site = Site(study)
        numbers = [each.number for each in self._site.rounds()]
        number = max(numbers, default=None) if round is None else self._site.round(round).number
        super().__init__(_shown={"round": number, "mask": b""})
        self.selection = []
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return plain(
            f"Explorer of {self._site.study.source.name}, {len(self.selection):,} rows selected"
        )

    def close(self) -> None:
        if hasattr(self, "_site"):
            self._site.jobs.cancel()
        super().close()

    def _answer(self, _widget: object, content: dict[str, Any], buffers: list[Any]) -> None:
        self.send({"id": content["id"]}, [respond(self._site, bytes(buffers[0]))])

    def _ids(self) -> pd.Index:
        number = self._shown["round"]
        return pd.Index([] if number is None else self._site.round(number).data.ids)

    def _selected_ids(self) -> list[Any]:
        flags = np.frombuffer(self._shown["mask"], np.uint8)
        return self._ids()[np.flatnonzero(flags)].tolist()

    @traitlets.observe("_shown")
    def _follow_page(self, _change: object) -> None:
        self.selection = self._selected_ids()

    @traitlets.validate("selection")
    def _in_row_order(self, proposal: Any) -> list[Any]:
        given, ids = proposal["value"], self._ids()
        if given is None:
            return []
        wanted = pd.Index(list(given) if pd.api.types.is_list_like(given) else [given])
        if len(unknown := wanted[~wanted.isin(ids)]):
            raise InputError(
                f"A selection is a list of row ids, and these are not: {listed(unknown)}."
            )
        return ids[ids.isin(wanted)].tolist()

    @traitlets.observe("selection")
    def _tell_page(self, _change: object) -> None:
        if self.selection != self._selected_ids():
            self._shown = {**self._shown, "mask": self._ids().isin(self.selection).tobytes()}
