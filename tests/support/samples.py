"""Small generated inputs, and the command line run as users run it."""

import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from sweepscope.cli import main

CENTRES = np.array([[0, 0, 0, 0], [9, 0, 0, 3], [0, 9, 3, 0], [9, 9, 9, 9]])
COMMAND = [sys.executable, "-m", "sweepscope"]


def four_groups(rows=240, seed=0):
    """A table with an id, the true group and four features."""
    rng = np.random.default_rng(seed)
    truth = np.arange(rows) % 4
    table = pd.DataFrame(CENTRES[truth] + rng.normal(size=(rows, 4)), columns=list("abcd"))
    table.insert(0, "id", [f"r{row}" for row in range(rows)])
    return table.assign(truth=np.array(["north", "east", "south", "west"])[truth])


def hear_ctrl_c():
    """For a child process: a test run in the background would pass on its deafness to Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def run_cli(*args, **options):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, **options)


def in_shell(*args):
    """A command's exit status, without the cost of a new process."""
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, args)))
    return stop.value.code


def words_in(corpus):
    """The words of each document, as coherence reads them."""
    spelled = np.array(corpus.tokens.words, object)[corpus.tokens.ids]
    return [part.tolist() for part in np.split(spelled, corpus.tokens.starts[1:-1])]
