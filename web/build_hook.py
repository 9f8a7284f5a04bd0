"""Builds the page while the package is built, with the machine's Node."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = Path("src/sweepscope/explorer/static")
INSTALL = ["ci", "--omit=dev", "--no-audit", "--no-fund"]


class PageBuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        root = Path(self.root)
        node, npm = find_node(root / "web" / "package.json")
        # A copy is built, so that a developer's node_modules stays as it is.
        with tempfile.TemporaryDirectory() as scratch:
            web = Path(scratch) / "web"
            shutil.copytree(root / "web", web, ignore=shutil.ignore_patterns("node_modules"))
            subprocess.run([npm, *INSTALL], cwd=web, check=True)
            subprocess.run([node, "build.js"], cwd=web, check=True)
            shutil.copytree(Path(scratch) / STATIC, root / STATIC, dirs_exist_ok=True)


def find_node(manifest: Path) -> tuple[str, str]:
    """The paths of node and npm, or an exit with one line if they are missing or too old."""
    needed = int(json.loads(manifest.read_bytes())["engines"]["node"].removeprefix(">="))
    node, npm = shutil.which("node"), shutil.which("npm")
    found = f"no {'npm' if node else 'Node'}"
    if node and npm:
        release = subprocess.check_output([node, "--version"], text=True).strip().removeprefix("v")
        if int(release.split(".")[0]) >= needed:
            return node, npm
        found = f"Node {release}"
    sys.exit(
        f"Building Sweepscope from source needs Node {needed} or later, but the PATH has {found}: "
        "install it from https://nodejs.org, or install a Sweepscope wheel, which needs none."
    )
