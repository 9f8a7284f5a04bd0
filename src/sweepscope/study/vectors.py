"""A study keeps the vector of each text that it has encoded, for all its rounds."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.data.encoder.vectors import KEY_BYTES, known_vectors
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.study.outputs import PathLike
from sweepscope.study.store import FolderStore, Store

VECTORS = "vectors"


@dataclass(frozen=True, eq=False)
class Vectors:
    keys: np.ndarray
    """A row of bytes for each text: its digest."""
    values: np.ndarray


def recall_vectors(study: StoredStudy | PathLike | None, data: Dataset) -> None:
    """Give `data` the vectors that the study has, if there is one yet."""
    if study is not None and (encoder := data.recipe.encoder):
        store = (
            study.store if isinstance(study, StoredStudy) else FolderStore(Path(study).expanduser())
        )
        known_vectors(data.source, encoder).update(_stored(store, encoder.revision))


def keep_vectors(study: StoredStudy, data: Dataset) -> None:
    if encoder := data.recipe.encoder:
        known, stored = known_vectors(data.source, encoder), _stored(study.store, encoder.revision)
        if new := sorted(known.keys() - stored.keys()):
            keys = np.frombuffer(b"".join(new), np.uint8).reshape(-1, KEY_BYTES)
            record = Vectors(keys, np.array([known[key] for key in new]))
            study.store.put(f"{_folder(encoder.revision)}/{digest(keys)[:16]}", record)


def _folder(revision: str) -> str:
    return f"{VECTORS}/{digest(revision)[:16]}"


def _stored(store: Store, revision: str) -> dict[bytes, np.ndarray]:
    folder = _folder(revision)
    parts = [store.get(f"{folder}/{name}", Vectors) for name in sorted(store.children(folder))]
    return {
        key.tobytes(): vector
        for part in parts
        for key, vector in zip(part.keys, part.values, strict=True)
    }
