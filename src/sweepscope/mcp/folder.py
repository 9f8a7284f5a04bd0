"""The one folder that an assistant may read and write."""

import os
from pathlib import Path

from sweepscope.data.readers.content import ending
from sweepscope.data.readers.documents import ENDINGS
from sweepscope.errors import InputError
from sweepscope.gate import FEWEST_DESCRIBED
from sweepscope.study.outputs import MANIFEST

MOST_LISTED = 200


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        if not self.root.is_dir():
            raise InputError(f"There is no folder {str(root)!r}.")

    def path(self, name: str) -> Path:
        """Where a name really leads, once nothing that is read with it leads outside."""
        path = self._inside(name)
        if path.is_dir():
            self._require_no_way_out(path, set())
        elif "matrix" in path.name.casefold() or path.suffix.lower() == ".shp":
            # The parts of a 10x matrix, an exprMatrix or a Shapefile lie beside it.
            for each in path.parent.glob("*"):
                self._inside(each)
        return path

    def _inside(self, name: str | Path) -> Path:
        if "\0" in str(name):
            raise InputError("A path cannot hold a null character.")
        # Refused before any look-up, since on Windows to resolve a share's path is to connect.
        path = Path(os.path.normpath(self.root / name))
        if not (path.is_relative_to(self.root) and path.resolve().is_relative_to(self.root)):
            shown = "A link in it or beside it" if isinstance(name, Path) else repr(name)
            raise InputError(f"{shown} leads outside the folder. Only what is inside can be used.")
        return path.resolve()

    def _require_no_way_out(self, folder: Path, seen: set[Path]) -> None:
        seen.add(folder)
        for each in folder.rglob("*"):
            if each.is_symlink() or each.is_junction():
                target = self._inside(each)
                if target.is_dir() and target not in seen:
                    self._require_no_way_out(target, seen)

    def listing(self, name: str, rows: bool) -> dict[str, object]:
        """Without `rows`, documents are only counted: their names are their ids."""
        if not (folder := self._inside(name)).is_dir():
            raise InputError(f"There is no folder {name!r}.")
        found = [p for p in sorted(folder.glob("[!.]*")) if p.resolve().is_relative_to(self.root)]
        documents = {each for each in found if each.is_file() and ending(each) in ENDINGS}
        documents = set() if rows or len(documents) < FEWEST_DESCRIBED else documents
        found = [each for each in found if each not in documents and each.exists()]
        return {
            "entries": {self.name_of(each): _kind(each) for each in found[:MOST_LISTED]},
            "unlisted": len(documents) + len(found[MOST_LISTED:]),
        }

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def _kind(path: Path) -> str:
    if path.is_dir():
        return "study" if (path / MANIFEST).is_file() else "folder"
    return f"{path.stat().st_size:,} bytes"
