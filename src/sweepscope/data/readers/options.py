"""The options that settle how a file is read."""

import codecs
from dataclasses import dataclass

from sweepscope.errors import InputError


@dataclass(frozen=True)
class Reading:
    """None lets the reader work it out."""

    decimal: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    header: int | None = None
    sheet: str | int | None = None
    genome: str | None = None
    keep_totals: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.delimiter in ("tab", "\\t"):
            object.__setattr__(self, "delimiter", "\t")
        if self.delimiter is not None and not (
            len(self.delimiter) == 1 and self.delimiter.isascii()
        ):
            raise InputError(f"delimiter must be one character or 'tab', not {self.delimiter!r}.")
        if self.header is not None and (not isinstance(self.header, int) or self.header < 0):
            raise InputError(f"header must be a row number, or 0 for none, not {self.header!r}.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise InputError(
                f"There is no encoding {self.encoding!r}. Usual ones are utf-8, cp1252 and utf-16."
            ) from None
