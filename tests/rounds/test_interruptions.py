"""Real processes, stopped in the middle of a sweep."""

import resource
import signal
import subprocess
import time

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from tests.support.samples import COMMAND, hear_ctrl_c, run_cli

SETTINGS = range(2, 26)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "rows.npy"
    np.save(path, np.random.default_rng(0).normal(size=(1500, 6)))
    return path


@pytest.fixture(scope="module")
def expected(rows):
    return ss.sweep(rows, "kmeans", k=SETTINGS, n_init=8)


def arguments(rows, study):
    return ["sweep", str(rows), "kmeans", "--k", "2:25", "--n-init", "8", "-o", str(study)]


def start(rows, study):
    return subprocess.Popen(
        [*COMMAND, *arguments(rows, study)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=hear_ctrl_c,
    )


def saved_fits(study):
    return {each: each.stat().st_mtime_ns for each in study.glob("rounds/1/fits/[0-9]*")}


def assert_resumes(rows, study, expected):
    kept = saved_fits(study)
    (partial,) = ss.open_study(study).rounds
    assert not partial.finished and len(partial) == len(kept)
    pd.testing.assert_frame_equal(partial.labels, expected.labels[partial.settings])

    assert "Resumed" in run_cli(*arguments(rows, study)).stdout
    (whole,) = ss.open_study(study).rounds
    assert whole.finished and kept.items() <= saved_fits(study).items()
    pd.testing.assert_frame_equal(whole.labels, expected.labels)
    pd.testing.assert_frame_equal(whole.metrics, expected.metrics)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_sweep_opens_and_resumes(rows, expected, tmp_path, stop):
    with start(rows, tmp_path) as process:
        while len(saved_fits(tmp_path)) < 3 and process.poll() is None:
            time.sleep(0.002)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
    assert 3 <= len(saved_fits(tmp_path)) < len(SETTINGS)
    assert_resumes(rows, tmp_path, expected)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_takes_no_more_loses_nothing(rows, expected, tmp_path):
    with start(rows, tmp_path) as process:
        while len(saved_fits(tmp_path)) < 3 and process.poll() is None:
            time.sleep(0.002)
        # From here on, every write past a file's first 1,000 bytes fails as on a full disk.
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        errors = process.communicate()[1]
    assert process.returncode == 1 and "is kept" in errors and "Traceback" not in errors
    assert not list(tmp_path.rglob(".partial*"))
    assert_resumes(rows, tmp_path, expected)


def test_two_processes_add_to_one_study(rows, expected, tmp_path):
    study = tmp_path / "new.study"
    with start(rows, study) as first, start(rows, study) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    rounds = ss.open_study(study).rounds
    assert [each.number for each in rounds] == [1, 2]
    for each in rounds:
        pd.testing.assert_frame_equal(each.labels, expected.labels)
