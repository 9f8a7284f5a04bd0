"""Reads a folder of text files: a row for each."""

from pathlib import Path

import pandas as pd

from sweepscope.data.readers.assemble import assemble, require_size
from sweepscope.data.readers.content import ending, require_unpacked, text_of
from sweepscope.data.readers.options import Reading
from sweepscope.data.source import TEXT, Source
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed

ENDINGS = (".txt", ".text", ".md", ".rst", "")


def read_documents(folder: Path, reading: Reading) -> Source:
    """The id is the file's path in the folder. Subfolders, if any, make a column `folder`."""
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = [path for path in found if not any(part.startswith(".") for part in path.parts)]
    require_size(len(shown), 1)
    sizes = ((folder / path).stat().st_size for path in shown if ending(path) in ENDINGS)
    require_unpacked(sum(sizes), folder.name)
    texts, skipped, guessed = {}, [], []
    for path in sorted(shown, key=Path.as_posix):
        if ending(path) not in ENDINGS or path.suffix == ".zip":
            skipped.append(path.as_posix())
            continue
        text, doubt = text_of(folder / path, reading.encoding)
        texts[path.as_posix()] = text.replace("\r\n", "\n").strip()
        guessed += [path.as_posix()] * len(doubt)
    if not texts:
        raise InputError(
            f"The folder {folder.name} holds no text files (.txt, .md), 10x matrix or exprMatrix. "
            + (f"Name one of its files: {listed(skipped, 5)}." if skipped else "It is empty.")
        )
    table = pd.DataFrame({TEXT: list(texts.values())}, pd.Index(list(texts), name="file"))
    if any("/" in name for name in texts):
        table["folder"] = [name.rpartition("/")[0] or None for name in texts]
    notes = []
    if skipped:
        notes.append(
            f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped, 5)}."
        )
    if guessed:
        notes.append(
            f"The encoding of {listed(guessed, 5)} was a guess. If letters look wrong, give "
            f"{option('encoding')}."
        )
    return assemble(folder.name, table, notes=notes, kind="documents")
