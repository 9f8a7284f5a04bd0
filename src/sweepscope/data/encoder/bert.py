"""BERT (Devlin and others, 2019) from safetensors weights, in NumPy.

Most small sentence encoders are BERTs, and a model that a user has trained has no ONNX export.
"""

from pathlib import Path
from typing import Any

import numpy as np


def is_bert(config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class Bert:
    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        from safetensors.numpy import load_file

        self._weights = {
            name.removeprefix("bert."): values.astype(np.float32, copy=False)
            for name, values in load_file(weights).items()
        }
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        """Pieces x tokens x width, for pieces of one length, which need no mask."""
        words, places, kinds = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = words[ids] + places[: ids.shape[1]] + kinds[0]
        states = self._normed(states.reshape(ids.size, -1), "embeddings")
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._attention(states, f"{layer}.attention.self", ids.shape)
            states = self._added(states, attended, f"{layer}.attention.output")
            widened = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, widened, f"{layer}.output")
        return states.reshape(*ids.shape, -1)

    def _attention(self, states: np.ndarray, name: str, shape: tuple[int, ...]) -> np.ndarray:
        query, key, value = (
            self._linear(states, f"{name}.{part}").reshape(*shape, self._heads, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        # Keys run down the columns, along which NumPy reduces much faster.
        weights = key @ (query * query.shape[-1] ** -0.5).mT
        weights -= weights.max(axis=2, keepdims=True)
        np.exp(weights, out=weights)
        weights /= weights.sum(axis=2, keepdims=True)
        return (weights.mT @ value).swapaxes(1, 2).reshape(states.shape)

    def _added(self, states: np.ndarray, branch: np.ndarray, name: str) -> np.ndarray:
        return self._normed(states + self._linear(branch, f"{name}.dense"), name)

    def _linear(self, states: np.ndarray, name: str) -> np.ndarray:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normed(self, states: np.ndarray, name: str) -> np.ndarray:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.vecdot(states, states) / states.shape[1] + self._epsilon)[:, None]
        states *= self._weights[f"{name}.LayerNorm.weight"]
        states += self._weights[f"{name}.LayerNorm.bias"]
        return states


def _gelu(values: np.ndarray) -> np.ndarray:
    """The tanh form (Hendrycks and Gimpel, 2016), since erf would take longer than all else."""
    gate = values * values
    gate *= 0.044715 * (2 / np.pi) ** 0.5
    gate += (2 / np.pi) ** 0.5
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate
