"""Runs an encoder. A long text is cut into even pieces, whose vectors are averaged."""

import json
from collections.abc import Callable, Sequence
from itertools import batched, groupby
from pathlib import Path
from typing import Any

import numpy as np

from sweepscope.data.arrays import unit_rows
from sweepscope.data.encoder import files
from sweepscope.data.encoder.bert import Bert, is_bert
from sweepscope.errors import InputError
from sweepscope.execution import one_native_thread, run_slices

LONGEST_PIECE = 256
"""In tokens. Few sentence encoders are trained on more, and attention's cost is quadratic."""
BATCH_TOKENS = 512
POOLINGS = ("pooling_mode_mean_tokens", "pooling_mode_cls_token")


class Model:
    def __init__(self, name: str, revision: str) -> None:
        folder, weights, _ = files.locate(name, revision)
        try:
            self._open(folder, weights)
        # Each library has errors of its own for a damaged file, with no base but this one.
        except Exception as error:
            raise InputError(f"The encoder {name} cannot be run: {error}") from error

    def _open(self, folder: Path, weights: Path) -> None:
        from tokenizers import Tokenizer

        def settings(file: str) -> Any:
            return json.loads((folder / file).read_bytes()) if (folder / file).exists() else {}

        config = settings(files.CONFIG)
        modes = [k for k, on in settings(files.POOLING).items() if "mode_" in k and on is True]
        modes += [each["type"] for each in settings(files.MODULES) if "Dense" in each["type"]]
        if len(modes) > 1 or not set(modes) <= set(POOLINGS):
            raise ValueError(f"it has {' and '.join(modes)}, not mean or first-token pooling.")
        if weights.suffix != ".onnx" and not is_bert(config):
            raise ValueError("only a BERT runs from safetensors. Name the model's ONNX export.")
        self._first_only = modes == [POOLINGS[1]]
        trained: int = settings(files.LENGTH).get("max_seq_length") or LONGEST_PIECE
        self._longest = min(trained, LONGEST_PIECE)
        self._tokenizer = Tokenizer.from_file(str(folder / files.TOKENIZER)).compile()
        self._run = _onnx(weights) if weights.suffix == ".onnx" else Bert(weights, config)
        framed, bare = self._ids("a", framed=True), self._ids("a")
        start = framed.index(bare[0])
        self._opening, self._closing = framed[:start], framed[start + len(bare) :]
        self._width = self._pooled([tuple(framed)]).shape[1]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Float32 rows of unit length, which depend neither on the order of texts nor on cores."""
        pieces = [(ids, at) for at, text in enumerate(texts) for ids in self._pieces(text)]
        pieces.sort(key=lambda piece: (len(piece[0]), piece[0]))
        # Pieces of one length need no padding.
        batches = [
            batch
            for length, alike in groupby(pieces, lambda piece: len(piece[0]))
            for batch in batched(alike, max(BATCH_TOKENS // length, 1), strict=False)
        ]
        with one_native_thread():
            pooled = run_slices(
                lambda at, _: self._pooled([ids for ids, _ in batches[at]]),
                len(batches),
                1,
                title=f"Encoding {len(texts):,} texts",
            )
        vectors = np.zeros((len(texts), self._width), np.float32)
        for batch, found in zip(batches, pooled, strict=True):
            np.add.at(vectors, [at for _, at in batch], found)
        return unit_rows(vectors)

    def _ids(self, text: str, framed: bool = False) -> list[int]:
        # A text that holds "[SEP]" is only text.
        return self._tokenizer.encode(
            text,
            add_special_tokens=framed,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def _pieces(self, text: str) -> list[tuple[int, ...]]:
        ids = self._ids(text)
        room = self._longest - len(self._opening) - len(self._closing)
        parts = np.array_split(np.array(ids), max(-(-len(ids) // room), 1))
        return [(*self._opening, *part.tolist(), *self._closing) for part in parts]

    def _pooled(self, pieces: list[tuple[int, ...]]) -> np.ndarray:
        states = self._run(np.array(pieces, np.int64))
        return unit_rows(states[:, 0] if self._first_only else states.mean(axis=1))


def _onnx(weights: Path) -> Callable[[np.ndarray], np.ndarray]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    wanted = [each.name for each in session.get_inputs()]

    def run(ids: np.ndarray) -> np.ndarray:
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, {name: given[name] for name in wanted})[0]

    return run
