"""Results of long benchmarks, kept on disk so that a run resumes."""

import json
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / ".benchmark_cache"


def kept(name, make=None, again=False):
    """The JSON value stored under `name`, made first if there is none and `make` is given."""
    path = FOLDER / f"{name}.json"
    if make and (again or not path.exists()):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(make()))
        partial.replace(path)
    return json.loads(path.read_text()) if path.exists() else None
