"""The command works where nothing but its own folder is writable, and under any code page."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import sweepscope as ss
from tests.support.samples import COMMAND, four_groups, run_cli

NAMES = {"a": "TNFα", "b": "größe", "c": "🧬"}
SWEEP = ["sweep", "rows.csv", "kmeans", "--k", "3:5", "-o", "s.study"]


@pytest.fixture(autouse=True)
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    four_groups().rename(columns=NAMES).to_csv("rows.csv", index=False)


def test_a_run_needs_no_writable_package_or_home(tmp_path, monkeypatch):
    # A file in a folder's place stops even root, whom permissions do not.
    package = tmp_path / "site" / "sweepscope"
    shutil.copytree(Path(ss.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "kernels" / "__pycache__").touch()
    (tmp_path / "home").touch()
    for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    done = run_cli(*SWEEP)
    assert done.returncode == 0, done.stderr
    assert ss.open_study("s.study").round(1).verdict().setting == 4
    assert (package / "__pycache__").is_dir(), "the copy is what ran"


def printed(line, variables):
    done = subprocess.run([*COMMAND, *line], capture_output=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("variables", "encoding", "spelled"),
    [
        ({"PYTHONIOENCODING": "cp1252"}, "cp1252", r"TNF\u03b1"),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}, "utf-8", "TNFα"),
    ],
    ids=["a code page that was asked for", "the system's code page"],
)
def test_redirected_output_keeps_every_name(variables, encoding, spelled):
    for line in (SWEEP, ["check", "rows.csv"]):
        text = printed(line, variables).decode(encoding)
        assert spelled in text and "größe" in text
    shown = json.loads(printed(["show", "s.study", "--json"], variables).decode(encoding))
    assert all(name in str(shown) for name in NAMES.values())
