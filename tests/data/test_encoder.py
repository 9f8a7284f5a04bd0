"""Real encoders, from the hub and from folders."""

import json
import os
import socket
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from sweepscope.data.encoder import files
from sweepscope.data.encoder.vectors import ENGLISH, MULTILINGUAL
from sweepscope.data.text.languages import is_english
from tests.support.tickets import tickets

ORIGINAL = "sentence-transformers/all-MiniLM-L6-v2"


def vectors(texts, encoder="auto"):
    return ss.load(list(texts), encoder=encoder).features


def folder_copy(path):
    """The default model, as a folder of the user's."""
    folder, weights, _ = files.locate(ENGLISH)
    (path / "model.onnx").symlink_to(weights)
    for name in (files.CONFIG, files.TOKENIZER):
        (path / name).write_bytes((folder / name).read_bytes())
    return path


def test_our_bert_gives_what_onnx_runtime_gives(tmp_path):
    from huggingface_hub import hf_hub_download

    for name in ("model.safetensors", files.CONFIG, files.TOKENIZER):
        (tmp_path / name).symlink_to(hf_hub_download(ORIGINAL, name))
    texts = [*tickets().body[::6], " ".join(tickets().body)]
    np.testing.assert_allclose(vectors(texts, tmp_path), vectors(texts), atol=1e-3)


def test_vectors_depend_neither_on_order_nor_on_how_the_text_was_saved():
    plain = tickets().body
    saved = "@helpdesk <p>" + plain.str.replace(" ", "&nbsp;") + "</p> https://t.co/x1"
    np.testing.assert_array_equal(vectors(saved[::-1])[::-1], vectors(plain))


def test_the_end_of_a_long_text_counts():
    start = "The committee met and discussed the agenda. " * 70
    ends = ["Lions and zebras roam the savanna. " * 30, "Bake the cake with flour and eggs. " * 30]
    found = vectors([start + ends[0], start + ends[1], "wildlife in Africa", "a dessert recipe"])
    alike = found[:2] @ found[2:].T
    assert alike[0, 0] > alike[1, 0] + 0.1 and alike[1, 1] > alike[0, 1] + 0.1


def test_other_languages_get_a_model_that_joins_translations():
    texts = [
        "Ich habe mein Passwort vergessen und komme nicht in das Konto",
        "Das Paket ist noch nicht bei mir angekommen",
        "He olvidado mi contraseña y no puedo entrar en la cuenta",
        "我的包裹还没有到",
    ]
    data = ss.load(texts, encoder="auto")
    assert data.recipe.encoder.name == MULTILINGUAL
    assert (data.features[:2] @ data.features[2:].T).argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("texts", "english"),
    [
        (["password reset", "late parcel", "C# generics"], True),
        (["пароль забыт", "посылка потеряна"], False),
        (["ik kan niet inloggen op de site", "waar is mijn pakket", "het is te duur"], False),
        (["Rückerstattung", "Passwort vergessen", "Paket verspätet"], False),
    ],
)
def test_english_is_told_from_the_rest(texts, english):
    assert is_english(texts) == english


def test_rows_without_text_are_left_out_and_named():
    data = ss.load(
        pd.DataFrame({"a": ["a cat", None, " ", "@you", "a dog"]}), text="a", encoder="auto"
    )
    assert data.ids.tolist() == [0, 4] and "3 rows with no text" in data.notes[0]


def test_a_model_that_has_changed_is_not_mixed_with_the_old(tmp_path):
    folder = folder_copy(tmp_path)
    data = ss.load(["a cat", "a dog"], encoder=folder)
    assert str(tmp_path) not in " ".join(data.prepared.notes)
    (folder / files.LENGTH).write_text('{"max_seq_length": 16}')
    with pytest.raises(ss.InputError, match="has changed"):
        files.locate(data.recipe.encoder.name, data.recipe.encoder.revision)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        (files.TOKENIZER, "{", "cannot be run"),
        (files.MODULES, json.dumps([{"type": "models.Dense"}]), "pooling"),
    ],
)
def test_a_model_that_cannot_be_run_is_refused(tmp_path, file, content, cause):
    (folder_copy(tmp_path) / file).write_text(content)
    with pytest.raises(ss.InputError, match=cause):
        vectors(["a cat"], tmp_path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoder": "auto"}, "--text"),
        ({"text": "body", "encoder": "./nowhere"}, "does not exist"),
        ({"text": "body", "encoder": "auto", "columns": "subject"}, "either columns or encoder"),
        ({"text": "body", "encoder": "auto", "scale": "log"}, "take no scale"),
    ],
)
def test_options_that_cannot_work_are_refused(options, cause):
    with pytest.raises(ss.InputError, match=cause):
        ss.load(tickets(), **options)


def fresh_process(**environment):
    code = "import sweepscope as ss; ss.load(['a cat'], encoder='auto')"
    env = os.environ | environment
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)


def test_a_download_is_announced_and_needed_only_once(tmp_path):
    cache = {"HF_HUB_CACHE": str(tmp_path)}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "NO_PROXY": "*"}
        said = fresh_process(**cache, **offline).stderr
        assert "InputError" in said and "Go online once" in said
        assert f"Downloading the encoder {ENGLISH} (91 MB)" in fresh_process(**cache).stderr
        again = fresh_process(**cache, **offline)
    assert again.returncode == 0 and not again.stderr
