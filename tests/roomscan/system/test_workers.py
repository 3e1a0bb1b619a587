import os
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest
from pebble import ProcessExpired

from roomscan.system.workers import map_in_order, start_pool


def kill(pid):
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).kill()


@pytest.mark.parametrize("pause", [0, 0.3])  # the next work comes before the pool has noticed, or after
def test_work_goes_on_after_an_idle_worker_died(pause):
    with start_pool(1) as pool:
        first = pool.schedule(os.getpid).result(60)
        kill(first)
        time.sleep(pause)
        later = [pool.schedule(partial(abs, -number)) for number in range(3)]
        assert [future.result(60) for future in later] == [0, 1, 2]


def test_a_death_between_tasks_costs_no_task():
    outcomes = map_in_order(eval, ["__import__('os').getpid()"] * 6, 1, 30)
    first = next(outcomes)
    time.sleep(0.3)  # the worker runs out of the tasks in flight
    kill(first)
    rest = list(outcomes)
    assert [type(outcome) for outcome in rest] == [int] * 5
    assert rest[-1] != first


def test_a_task_that_kills_its_worker_fails_alone():
    with start_pool(1) as pool:
        fatal, harmless = pool.schedule(partial(os._exit, 9)), pool.schedule(int)
        with pytest.raises(ProcessExpired):
            fatal.result(60)
        assert harmless.result(60) == 0
