"""What is installed without the pins is what was tested with them, or says what it lacks."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def test_every_floor_is_the_pinned_release():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    floors = {
        each.name: str(each.specifier)
        for each in map(Requirement, project["dependencies"] + extras)
    }
    pins = map(Requirement, (ROOT / "requirements/dev.txt").read_text().splitlines())
    assert floors == {
        pin.name: str(pin.specifier).replace("==", ">=") for pin in pins if pin.name in floors
    }


@pytest.mark.parametrize(
    ("programs", "found"),
    [([], "no Node"), (["node"], "no npm"), (["node", "npm"], "Node 24.1.0")],
)
def test_a_build_without_node_26_ends_in_one_line(tmp_path, programs, found):
    for name in programs:
        (tmp_path / name).write_text("#!/bin/sh\necho v24.1.0\n")
        (tmp_path / name).chmod(0o755)
    build = f"import hatchling.build; hatchling.build.build_wheel({str(tmp_path)!r})"
    done = subprocess.run(
        [sys.executable, "-c", build],
        cwd=ROOT,
        env=os.environ | {"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "needs Node 26 or later" in line and found in line
