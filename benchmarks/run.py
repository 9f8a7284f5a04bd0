"""Times each feature beside its peer: python -m benchmarks.run [--large] [--no-peers] [NAME ...]"""

import argparse
import importlib
import json
import os
import pkgutil
import resource
import subprocess
import sys
import time
import warnings
from fnmatch import fnmatch
from types import SimpleNamespace
from typing import Any

from benchmarks import cases
from benchmarks.case import SEED_VARIABLE, Case

RESULT = "result: "


def all_cases() -> dict[str, tuple[str, Case]]:
    modules = [f"{cases.__name__}.{each.name}" for each in pkgutil.iter_modules(cases.__path__)]
    return {
        case.name: (name, case) for name in modules for case in importlib.import_module(name).CASES
    }


def describe() -> list[dict]:
    """The cases as JSON values."""
    return [
        {"module": module, "has_peer": case.peer is not None}
        | {key: value for key, value in vars(case).items() if isinstance(value, str | bool)}
        for module, case in all_cases().values()
    ]


def time_side(module: str, name: str, side: str) -> dict:
    (case,) = (each for each in importlib.import_module(module).CASES if each.name == name)
    work = getattr(case, side)
    warnings.simplefilter("ignore")
    if case.warm_up:
        work(case.warm_up())
    given = case.make()
    began = time.perf_counter()
    figures = work(given)
    seconds = time.perf_counter() - began
    users = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = max(resource.getrusage(who).ru_maxrss for who in users)
    gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    return {"seconds": seconds, "gb": gigabytes, **(figures if isinstance(figures, dict) else {})}


def in_new_process(*args: str) -> Any:
    """A process inherits its parent's peak memory, so this one never imports a case itself."""
    command = [sys.executable, "-m", "benchmarks.run", *args]
    done = subprocess.run(command, capture_output=True, text=True)
    for line in done.stdout.splitlines():
        if line.startswith(RESULT):
            return json.loads(line.removeprefix(RESULT))
    return {"error": (done.stderr.strip().splitlines() or [f"exit code {done.returncode}"])[-1]}


def cell(result: dict) -> str:
    if "error" in result:
        return f"failed: {result['error']}"
    extra = "".join(
        f", {key} {value:.4g}" if isinstance(value, float) else f", {key} {value}"
        for key, value in result.items()
        if key not in ("seconds", "gb", "capped")
    )
    over = "over " * bool(result.get("capped"))
    return f"{over}{result['seconds']:.3g} s, {result['gb']:.2f} GB{extra}"


def row(case: SimpleNamespace, peers: bool) -> str:
    ours, theirs, ratio = in_new_process("--side", case.module, case.name, "ours"), "", ""
    if case.has_peer and peers:
        peer = in_new_process("--side", case.module, case.name, "peer")
        theirs = f"{case.peer_name}: {cell(peer)}"
        if "seconds" in ours and "seconds" in peer:
            ratio = "over " * bool(peer.get("capped")) + f"{peer['seconds'] / ours['seconds']:.3g}x"
    return f"| `{case.name}` | {case.work} | {cell(ours)} | {theirs} | {ratio} | {case.target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="cases to run; * matches any text")
    parser.add_argument("--large", action="store_true", help="also run the large inputs")
    parser.add_argument("--no-peers", action="store_true", help="time only Sweepscope")
    parser.add_argument("--seed", type=int, default=0, help="draw other generated inputs")
    parser.add_argument("--list", action="store_true", help="name the cases and stop")
    parser.add_argument("--side", nargs=3, help=argparse.SUPPRESS)
    parser.add_argument("--describe", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.side or options.describe:
        result = time_side(*options.side) if options.side else describe()
        print(RESULT + json.dumps(result, default=float))
        return
    os.environ[SEED_VARIABLE] = str(options.seed)
    described = in_new_process("--describe")
    if isinstance(described, dict):
        sys.exit(described["error"])
    if not options.list:
        print("| Case | Work | Sweepscope | Peer | Ratio | Target |\n|---|---|---|---|---|---|")
    for case in (SimpleNamespace(**each) for each in described):
        if options.list:
            print(f"{case.name}{' (large)' * case.large}: {case.work}")
        elif any(fnmatch(case.name, each) for each in options.names) or (
            not options.names and (options.large or not case.large)
        ):
            print(row(case, not options.no_peers), flush=True)


if __name__ == "__main__":
    main()
