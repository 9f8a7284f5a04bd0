import os
import threading
import time

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from sweepscope import execution


def native_threads():
    return {pool["num_threads"] for pool in threadpool_info()}


def observe(offset, item):
    time.sleep(0.02)
    return offset + item, (os.getpid(), threading.get_ident()), native_threads()


@pytest.mark.parametrize(("n_jobs", "processes"), [(1, False), (2, False), (2, True)])
def test_tasks_use_the_cores_allowed_and_one_native_thread_each(n_jobs, processes):
    np.ones((2, 2)) @ np.ones((2, 2))
    before = native_threads()
    with execution.using(n_jobs):
        results = dict(execution.run_tasks(observe, 100, range(6), processes=processes))
    sums, workers, threads = zip(*(results[at] for at in range(6)), strict=True)
    assert sums == tuple(range(100, 106))
    assert len(set(workers)) <= n_jobs
    assert max(set().union(*threads)) == 1 and native_threads() == before


def test_slices_cover_the_range_in_order():
    slices = execution.run_slices(lambda start, stop: (start, stop), 10, 4)
    assert slices == [(0, 4), (4, 8), (8, 10)]


def test_a_listener_sees_progress_and_can_cancel():
    seen, finished = [], []

    def listener(progress):
        seen.append((progress.title, progress.done, progress.total))
        if progress.done == 2:
            raise execution.Cancelled

    with execution.listening(listener), pytest.raises(execution.Cancelled):
        finished.extend(execution.run_tasks(observe, 0, range(50), title="Adding"))
    assert seen == [("Adding", done, 50) for done in range(3)] and len(finished) == 2
