"""A real scheduler and real worker processes, on loopback."""

import json
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import sweepscope as ss
from sweepscope import execution
from sweepscope.api.running import working
from tests.support.samples import four_groups, run_cli

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    def start(module, *args):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *args]
        folder = tmp_path_factory.mktemp("apart")
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    processes, contact = [], tmp_path_factory.mktemp("dask") / "scheduler.json"
    try:
        start("dask_scheduler", "--port", "0", "--scheduler-file", str(contact))
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        for _ in range(2):
            start("dask_worker", address, "--nthreads", "1", "--no-nanny")
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("method", ["kmeans", "hdbscan"])
def test_a_sweep_and_its_verdict_equal_the_local_ones(cluster, method):
    client, _ = cluster
    before = tasks_run(client)
    local, remote = (
        ss.sweep(four_groups(), method),
        ss.sweep(four_groups(), method, scheduler=client),
    )
    assert tasks_run(client) == before + len(remote)
    pd.testing.assert_frame_equal(remote.labels, local.labels)
    pd.testing.assert_frame_equal(remote.metrics, local.metrics)
    pd.testing.assert_frame_equal(remote.verdict(scheduler=client).groups, local.verdict().groups)
    assert tasks_run(client) > before + len(remote)


def test_a_tuning_equals_the_local_one(cluster):
    client, _ = cluster
    before = tasks_run(client)
    local = ss.tune(four_groups(), "pacmap", max_trials=3)
    remote = ss.tune(four_groups(), "pacmap", max_trials=3, scheduler=client)
    assert tasks_run(client) > before
    assert [each.params for each in remote.trials] == [each.params for each in local.trials]
    np.testing.assert_array_equal(remote.best.embedding, local.best.embedding)


def test_the_command_line_takes_an_address(cluster, tmp_path):
    client, _ = cluster
    four_groups().to_csv(tmp_path / "rows.csv", index=False)
    before, address = tasks_run(client), client.scheduler.address
    done = run_cli("sweep", tmp_path / "rows.csv", "kmeans", "--k", "2:5", "--scheduler", address)
    assert done.returncode == 0 and tasks_run(client) >= before + 4


def test_shared_data_is_sent_once(cluster):
    sent = []

    class Counted:
        def __reduce__(self):
            sent.append(1)
            return int, (7,)

    data = Counted()
    with execution.using(scheduler=cluster[0]):
        for batch in range(3):
            results = dict(
                execution.run_tasks(lambda shared, n: shared[0] * n, (data, batch), [1, 2])
            )
            assert results == {0: 7, 1: 14}
            if batch == 0:
                at_first = len(sent)
    assert len(sent) == at_first


def test_a_worker_killed_mid_sweep_changes_nothing(cluster):
    client, workers = cluster
    values = np.random.default_rng(0).normal(size=(1500, 6))
    options = {"k": range(2, 30), "n_init": 5}

    def kill_one(progress):
        if progress.done == 3:
            workers[0].kill()

    with working(scheduler=client), execution.listening(kill_one):
        remote = ss.sweep(values, "kmeans", **options)
    assert workers[0].wait(10) != 0 and not remote.failed
    pd.testing.assert_frame_equal(remote.labels, ss.sweep(values, "kmeans", **options).labels)


def test_a_restart_of_the_only_worker_changes_nothing():
    values = np.random.default_rng(0).normal(size=(1500, 6))
    options = {"k": range(2, 30), "n_init": 5}
    alone = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}

    def restart(progress):
        if progress.done == 3 and not restarted:
            restarted.update(client.restart_workers(list(client.nthreads())))

    restarted = {}
    with LocalCluster(n_workers=1, **alone) as one, Client(one, set_as_default=False) as client:
        with working(scheduler=client), execution.listening(restart):
            remote = ss.sweep(values, "kmeans", **options)
        assert list(restarted.values()) == ["OK"] and tasks_run(client) > 0
    assert not remote.failed
    pd.testing.assert_frame_equal(remote.labels, ss.sweep(values, "kmeans", **options).labels)
