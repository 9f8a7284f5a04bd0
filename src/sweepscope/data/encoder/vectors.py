"""Chooses an encoder, and gives texts their vectors. A text that is known is not encoded again."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sweepscope.data.encoder.files import locate
from sweepscope.data.encoder.model import Model
from sweepscope.data.source import Source
from sweepscope.data.text.cleaning import cleaned
from sweepscope.data.text.languages import DOCUMENTS_READ, is_english
from sweepscope.data.wording import option
from sweepscope.errors import InputError

AUTO = "auto"
ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
KEY_BYTES = 16


@dataclass(frozen=True)
class Encoder:
    name: str
    """On the hub, or the absolute path of a folder."""
    revision: str
    """The hub's commit, or a digest of the folder's files."""
    remove: tuple[str, ...] = ()
    """Strings that are taken out of the texts first."""

    @property
    def title(self) -> str:
        """Notes travel in reports, which have no business with a folder's path."""
        path = Path(self.name)
        return f"{path.name if path.is_absolute() else self.name} (revision {self.revision[:7]})"


_known: WeakKeyDictionary[Source, dict[str, dict[bytes, np.ndarray]]] = WeakKeyDictionary()
_model = lru_cache(maxsize=1)(Model)


def choose_encoder(asked: object, texts: Sequence[str]) -> Encoder:
    """For "auto", a name on the hub, or a folder. The model is fetched if need be."""
    if not isinstance(asked, str | PathLike) or not str(asked).strip():
        raise InputError(f"{option('encoder')} takes auto, a model's name on the hub, or a folder.")
    name, folder = str(asked), Path(asked).expanduser()
    if isinstance(asked, str) and name.lower() == AUTO:
        some = texts[:: len(texts) // DOCUMENTS_READ + 1]
        name = ENGLISH if is_english(some) else MULTILINGUAL
    elif isinstance(asked, PathLike) or folder.is_dir() or name.startswith((".", "~")):
        name = str(folder.resolve())
    return Encoder(name, locate(name)[2])


def known_vectors(source: Source, encoder: Encoder) -> dict[bytes, np.ndarray]:
    """By the digest of each text. They last as long as the source, and a study adds its own."""
    return _known.setdefault(source, {}).setdefault(encoder.revision, {})


def encode(texts: Sequence[str], encoder: Encoder, known: dict[bytes, np.ndarray]) -> np.ndarray:
    """A vector of unit length for each text. The new ones are added to `known`."""
    bare, whole = (cleaned(texts, remove, as_prose=True) for remove in (encoder.remove, ()))
    # A text that is all boilerplate means just that.
    prose = [
        text if any(map(str.isalnum, text)) else full
        for text, full in zip(bare, whole, strict=True)
    ]
    keys = [hashlib.blake2b(text.encode(), digest_size=KEY_BYTES).digest() for text in prose]
    if new := {key: text for key, text in zip(keys, prose, strict=True) if key not in known}:
        vectors = _model(encoder.name, encoder.revision).encode(list(new.values()))
        known.update(zip(new, vectors, strict=True))
    return np.array([known[key] for key in keys])
