import json
import os
import pty
import re
import signal
import subprocess
import sys
from urllib.request import urlopen

import pandas as pd
import pytest

import sweepscope as ss
from sweepscope.parameters import Parameter
from tests.support.samples import COMMAND, four_groups, hear_ctrl_c, run_cli


@pytest.fixture
def cli(cli):
    four_groups().to_csv("rows.csv", index=False)
    return cli


def test_sweep_show_and_export_agree_with_the_api(cli):
    code, printed, _ = cli("sweep rows.csv kmeans --k 2:6:2 --id id --columns a,b,c -o s.study")
    assert code == 0 and "standardised" in printed and "Saved as round 1" in printed
    expected = ss.sweep(ss.load("rows.csv", id="id", columns=list("abc")), "kmeans", k=[2, 4, 6])

    (round,) = json.loads(cli("show s.study --json")[1])["rounds"]
    metrics = pd.DataFrame(round["iterations"]).set_index("setting").rename_axis("k")
    pd.testing.assert_frame_equal(metrics, expected.metrics)
    assert round["verdict"]["setting"] == expected.verdict().setting == 4

    ss.open_study("s.study").rounds[0].reject(6, "[bold]too fine\x1b[2J")
    shown = cli("show s.study --details")[1]
    assert f"{expected.metrics.silhouette[4]:.3f}" in shown
    assert "rejection 6: [bold]too fine" in shown and "\x1b" not in shown

    assert cli("export s.study -o out.csv --settings 4")[0] == 0
    assert pd.read_csv("out.csv").kmeans_k_4.tolist() == expected[4].labels.tolist()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sweep rows.csv kmeanz --k 2:4", "Did you mean 'kmeans'"),
        ("sweep rows.csv kmeans --seeds 2:4", "--seed"),
        ("sweep rows.csv kmeans --k 2:1000000000", "the limit is 1,000"),
        ("sweep rows.csv kmeans --k 9:2", "from low to high"),
        ("sweep rows.csv kmeans --k two", "not a number"),
        ("sweep rows.csv dbscan --eps 0.1:0.5", "needs a step"),
        ("sweep rows.csv kmeans --columns a,truht", "Did you mean 'truth'"),
        ("sweep missing.csv kmeans", "missing.csv"),
        ("sweep rows.csv kmeans -o rows.csv", "not a study"),
        ("show nowhere", "no such folder"),
        ("demo digts", "Did you mean 'digits'"),
    ],
)
def test_a_mistake_exits_with_2_and_its_cause(cli, line, message):
    code, printed, errors = cli(line)
    assert (code, printed) == (2, "") and message in errors


def test_ranges_include_both_ends_and_stay_tidy():
    eps = Parameter("eps", "float", "")
    assert eps.parse("0.05:0.3:0.05") == [0.05, 0.1, 0.15, 0.2, 0.25, 0.3]
    assert (eps.parse("3:5"), eps.parse("1, 4"), eps.parse("2.5")) == ([3, 4, 5], [1, 4], 2.5)


def test_help_lists_the_declared_parameters(cli):
    printed = cli("sweep --help")[1]
    assert all(flag in printed for flag in ("--k", "--eps", "--resolution", "--lon"))


def test_import_and_help_load_nothing_heavy():
    code = """
import sys, sweepscope.cli
try:
    sweepscope.cli.main(["--help"])
except SystemExit:
    print(sorted({"numpy", "pandas", "numba", "sklearn", "pydantic"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "sweep" in done.stdout and done.stdout.endswith("[]\n")


def test_the_demo_sweeps_tunes_and_writes_its_report(tmp_path):
    done = run_cli("demo", cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    assert "K-means" in done.stdout and "UMAP" in done.stdout
    assert [each.name for each in tmp_path.iterdir()] == ["sweepscope-digits.html"]


def test_at_a_terminal_the_demo_ends_in_the_explorer(tmp_path):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "demo", "regions"],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        cwd=tmp_path,
        env={**os.environ, "BROWSER": "true"},
        preexec_fn=hear_ctrl_c,
    ) as demo:
        os.close(terminal)
        try:
            printed = b""
            while not (address := re.search(rb"(http://127\.0\.0\.1\S+) until", printed)):
                printed += os.read(screen, 10_000)
            assert b"<title>regions" in urlopen(address[1].decode()).read()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_slow_work_shows_a_bar_with_the_time_left():
    code = """
import time
from sweepscope.api.running import working
from sweepscope.execution import run_tasks
with working(1):
    list(run_tasks(lambda _, __: time.sleep(0.1), None, range(12), title="Waiting"))
"""
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    done = subprocess.run(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=terminal, env=environment
    )
    drawn = os.read(screen, 100_000).decode(errors="ignore")
    assert done.stdout == b"" and "Waiting" in drawn and "/12" in drawn and "left" in drawn
