"""Times each feature beside its peer: python -m benchmarks.run [--large] [--no-peers] [NAME ...]"""

import argparse
import importlib
import json
import pkgutil
import resource
import subprocess
import sys
import time
import warnings
from fnmatch import fnmatch

from benchmarks import cases
from benchmarks.case import Case

RESULT = "result: "


def all_cases() -> dict[str, tuple[str, Case]]:
    modules = [f"{cases.__name__}.{each.name}" for each in pkgutil.iter_modules(cases.__path__)]
    return {
        case.name: (name, case) for name in modules for case in importlib.import_module(name).CASES
    }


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


def run_side(module: str, name: str, side: str) -> dict:
    command = [sys.executable, "-m", "benchmarks.run", "--side", module, name, side]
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


def row(module: str, case: Case, peers: bool) -> str:
    ours, theirs, ratio = run_side(module, case.name, "ours"), "", ""
    if case.peer and peers:
        peer = run_side(module, case.name, "peer")
        theirs = f"{case.peer_name}: {cell(peer)}"
        if "seconds" in ours and "seconds" in peer:
            ratio = "over " * bool(peer.get("capped")) + f"{peer['seconds'] / ours['seconds']:.3g}x"
    return f"| `{case.name}` | {case.work} | {cell(ours)} | {theirs} | {ratio} | {case.target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="cases to run; * matches any text")
    parser.add_argument("--large", action="store_true", help="also run the large inputs")
    parser.add_argument("--no-peers", action="store_true", help="time only Sweepscope")
    parser.add_argument("--list", action="store_true", help="name the cases and stop")
    parser.add_argument("--side", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.side:
        print(RESULT + json.dumps(time_side(*options.side), default=float))
        return
    if not options.list:
        print("| Case | Work | Sweepscope | Peer | Ratio | Target |\n|---|---|---|---|---|---|")
    for name, (module, case) in all_cases().items():
        if options.list:
            print(f"{name}{' (large)' * case.large}: {case.work}")
        elif any(fnmatch(name, each) for each in options.names) or (
            not options.names and (options.large or not case.large)
        ):
            print(row(module, case, not options.no_peers), flush=True)


if __name__ == "__main__":
    main()
