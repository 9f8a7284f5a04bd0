"""Finds an encoder's files: in a folder, in the hub's cache, or on the hub."""

import hashlib
import sys
from importlib.util import find_spec
from pathlib import Path

from sweepscope.data.wording import option
from sweepscope.errors import InputError

WEIGHTS = ("onnx/model.onnx", "model.onnx", "model.safetensors")
"""In the order of preference, since ONNX runs twice as fast."""
CONFIG, TOKENIZER = "config.json", "tokenizer.json"
POOLING, LENGTH, MODULES = "1_Pooling/config.json", "sentence_bert_config.json", "modules.json"
SETTINGS = (CONFIG, TOKENIZER, POOLING, LENGTH, MODULES)
LIBRARIES = ("huggingface_hub", "onnxruntime", "safetensors", "tokenizers")
INSTALL = "pip install 'sweepscope[text]'"


def installed() -> bool:
    return all(map(find_spec, LIBRARIES))


def locate(name: str, revision: str | None = None) -> tuple[Path, Path, str]:
    """The model's folder, its weights and its revision: a commit, or a digest of a folder."""
    if not installed():
        raise InputError(f"An encoder needs the `text` extra: {INSTALL}")
    folder = Path(name)
    if not folder.is_absolute():
        return _from_hub(name, revision)
    if not folder.is_dir():
        raise InputError(f"The encoder's folder {name} does not exist.")
    weights = _weights_among(
        name, [each for each in WEIGHTS + SETTINGS if (folder / each).exists()]
    )
    digest = hashlib.sha256()
    for path in (*sorted(folder.glob(f"{weights}*")), *(folder / each for each in SETTINGS)):
        if path.is_file():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    if revision not in (None, digest.hexdigest()):
        raise InputError(
            f"The model in {name} has changed since these texts were encoded, so new vectors "
            "would not fit the old ones. Restore it, or load and group the texts again."
        )
    return folder, folder / weights, digest.hexdigest()


def _weights_among(name: str, files: list[str]) -> str:
    weights = next((each for each in WEIGHTS if each in files), None)
    if weights is None or CONFIG not in files or TOKENIZER not in files:
        raise InputError(
            f"{name} is no encoder that can be run. It needs {CONFIG}, {TOKENIZER}, and one of "
            f"{', '.join(WEIGHTS)}."
        )
    return weights


def _from_hub(name: str, revision: str | None) -> tuple[Path, Path, str]:
    """A model that is in the cache needs no network."""
    import httpx2
    from huggingface_hub import errors

    others = f"give a model's folder as {option('encoder')}, or {option('encoder', 'none')}"
    try:
        folder, weights = _cached(name, revision) or _download(name, revision)
    except (errors.HFValidationError, errors.HfHubHTTPError) as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        answer = f"answered {status} for it" if status else "has no such name"
        raise InputError(
            f"The encoder {name} is no folder, and the Hugging Face hub {answer}. Check the name, "
            f"or {others}."
        ) from error
    except (OSError, httpx2.TransportError) as error:
        raise InputError(
            f"The encoder {name} is not on this machine, and could not be downloaded from the "
            f"Hugging Face hub ({type(error).__name__}). Go online once, or {others}."
        ) from error
    return folder, folder / weights, folder.name


def _wanted(name: str, files: list[str]) -> list[str]:
    """The weights first, then their other parts and the settings."""
    weights = _weights_among(name, files)
    others = (file for file in files if file in SETTINGS or file.startswith(f"{weights}_"))
    return [weights, *others]


def _cached(name: str, revision: str | None) -> tuple[Path, str] | None:
    """Only if it is whole: another program may have fetched the weights without the pooling."""
    from huggingface_hub import errors, get_cached_repo_tree, try_to_load_from_cache

    try:
        wanted = _wanted(
            name, [each.path for each in get_cached_repo_tree(name, revision=revision)]
        )
    except errors.CachedRepoTreeNotFoundError:
        return None
    paths = {file: try_to_load_from_cache(name, file, revision=revision) for file in wanted}
    whole = all(isinstance(path, str) for path in paths.values())
    return (Path(str(paths[CONFIG])).parent, wanted[0]) if whole else None


def _download(name: str, revision: str | None) -> tuple[Path, str]:
    from huggingface_hub import HfApi, constants, snapshot_download

    listing = HfApi().model_info(name, revision=revision, files_metadata=True).siblings or []
    sizes = {each.rfilename: each.size or 0 for each in listing}
    wanted = _wanted(name, list(sizes))
    print(
        f"Downloading the encoder {name} ({sum(map(sizes.__getitem__, wanted)) / 1e6:,.0f} MB) "
        f"to {constants.HF_HUB_CACHE}, once. Your texts stay on this machine.",
        file=sys.stderr,
        flush=True,
    )
    return Path(snapshot_download(name, revision=revision, allow_patterns=wanted)), wanted[0]
