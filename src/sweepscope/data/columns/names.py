"""Finds the column that a user means, and what a column's name says about it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from sweepscope.errors import InputError, listed, unknown

ID_WORDS = {"ids", "uid", "uuid", "guid", "doi", "geoid", "fips", "zip", "plz", "sku", "no", "nr"}
SERIAL_WORDS = {"number", "num", "phone", "telephone", "tel", "mobile", "fax", "isbn", "ean", "upc"}
"""These name an id only if the values look like one: a number of visits is none."""
ID_NAMES = {"index", "idx", "row", "rownum", "row number", "key", "level 0"}
LABEL_NAMES = (
    *("cell type", "celltype", "cell types", "label", "labels", "class", "target", "species"),
    *("annotation", "cell ontology class", "bulk labels", "category", "cluster", "clusters"),
    *("group", "type", "leiden", "louvain", "seurat clusters"),
)
TIME_NAMES = ("datetime", "date time", "timestamp", "date", "time", "created at", "year", "month")
VECTOR_STEMS = {
    *("pc", "pca", "dim", "umap", "tsne", "emb", "embed", "embedding", "vec", "vector", "svd"),
    *("component", "comp", "latent", "factor", "lsi", "harmony", "scvi", "pixel", "dc", "ic"),
}
BATCH_NAMES = ("batch", "sample", "sample id", "donor", "donor id", "patient", "orig ident")
LONG_VECTOR = 64
_PLAIN_ENDING = re.compile(
    r"(of code|[aou]id|acid|rapid|lipid|[ao]lid|grid|hybrid|humid|covid|\b(bid|kid|mid|did))$"
)
_MAP_AXIS = re.compile(r"(?:X_)?(umap|tsne|pacmap|localmap)[ _.-]?(?:\d+|[xyz])", re.IGNORECASE)


@lru_cache(maxsize=2**16)
def words(name: str) -> str:
    """A name as lower-case words: `cellType` and `Cell_Type` are both `cell type`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.split(r"[\s_.-]+", spaced.casefold())).strip()


def names_an_id(name: str) -> bool:
    said = words(name)
    parts = said.split() or [""]
    # Endings count, since CUSTOMERID and zipcode are one word each.
    ending = parts[-1].endswith(("id", "code")) and not _PLAIN_ENDING.search(said)
    return ending or parts[-1] in ID_WORDS or parts[0] in ("id", "unnamed:") or said in ID_NAMES


def vector_among(names: Sequence[str]) -> tuple[str, ...]:
    """The longest run of names that are components of one vector, such as PC1, PC2, ..."""
    families: dict[str, list[str]] = {}
    for name in names:
        if numbered := re.fullmatch(r"(?:x )?(\D*?) ?\d+", words(name)):
            families.setdefault(numbered[1].replace(" ", ""), []).append(name)
    vectors = [
        members
        for stem, members in families.items()
        if len(members) >= (2 if stem in VECTOR_STEMS else LONG_VECTOR)
    ]
    longest: list[str] = max(vectors, key=len, default=[])
    return tuple(longest)


def share_a_unit(names: Sequence[str]) -> bool:
    """Whether columns are the components of one vector, or the axes of one space."""
    axes = {name.lower() for name in names} in ({"x", "y"}, {"x", "y", "z"})
    return axes or vector_among(names) == tuple(names)


def maps_among(names: Iterable[str]) -> dict[str, list[str]]:
    """The axes of each 2D or 3D map, such as UMAP_1 and UMAP_2, by the map's name."""
    maps: dict[str, list[str]] = {}
    for name in names:
        if axis := _MAP_AXIS.fullmatch(name):
            maps.setdefault(f"X_{axis[1].lower()}", []).append(name)
    return {key: sorted(axes) for key, axes in maps.items() if len(axes) in (2, 3)}


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def alike(name: object, known: Iterable[str]) -> list[str]:
    """The name itself, or else those that differ from it only in case and spacing."""
    names, wanted = list(known), str(name)
    return [wanted] if wanted in names else [n for n in names if folded(n) == folded(wanted)]


def find(name: object, known: Sequence[str], kind: str = "column") -> str:
    matches = alike(name, known)
    if len(matches) > 1:
        raise InputError(f"{name!r} could be any of {listed(matches)}. Give the exact name.")
    if not matches:
        raise unknown(kind, name, known)
    return matches[0]


def find_all(names: Any, known: Sequence[str]) -> tuple[str, ...]:
    """Columns given as a list, as `a,b,c`, or by patterns such as `PC*`."""
    several = isinstance(names, Iterable) and not isinstance(names, str)
    exact = set(known)
    found: list[str] = []
    for name in map(str, names if several else [names]):
        if name in exact:
            found.append(name)
        elif "," in name and not alike(name, known):
            found += find_all(filter(None, map(str.strip, name.split(","))), known)
        else:
            fitting = [n for n in known if "*" in name and fnmatchcase(folded(n), folded(name))]
            found += fitting or [find(name, known)]
    return tuple(dict.fromkeys(found))


def mentioned(options: Iterable[Any], known: Sequence[str]) -> set[str]:
    """Those of the known names that any of the options' values refers to."""
    typed = [
        each
        for value in options
        for each in (value if isinstance(value, list | tuple) else [value])
    ]
    parts = {folded(p) for each in typed if isinstance(each, str) for p in (each, *each.split(","))}
    return {name for name in known if any(fnmatchcase(folded(name), part) for part in parts)}


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with `_2`, `_3`, ... added to those that repeat or are taken."""
    seen, result = set(taken), []
    for name in names:
        fresh, count = name, 1
        while fresh in seen:
            count += 1
            fresh = f"{name}_{count}"
        seen.add(fresh)
        result.append(fresh)
    return result
