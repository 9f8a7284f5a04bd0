"""Runs a peer that cannot be installed beside Sweepscope, in an environment of its own."""

import json
import subprocess

from uv import find_uv_bin


def run_script(path, given):
    """The script declares its Python and packages (PEP 723), reads JSON and prints JSON."""
    command = [find_uv_bin(), "run", "--quiet", "--system-certs", "--script", path]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))
