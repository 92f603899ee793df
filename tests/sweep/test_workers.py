import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from agents import UsageError, loads
from agents.tools.sweep import sweep
from agents.tools.sweep.workers import processes
from tests.sweep.worlds import COIN, heads

QUESTION = {"seeds": 30, "ask": "heads", "vary": "guests = 0, 1"}  # some seeds fault


@pytest.fixture(scope="module")
def alone():
    return sweep(loads(COIN), **QUESTION).to_json()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_give_the_same_result_and_are_gone_afterwards(alone, method, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none=False: method)
    before = multiprocessing.active_children()
    with processes(2) as executor:
        assert sweep(loads(COIN), executor=executor, **QUESTION).to_json() == alone
    assert multiprocessing.active_children() == before


def test_a_callers_executor_gives_the_same_result_and_is_left_open(alone):
    with ThreadPoolExecutor(3) as executor:
        assert sweep(loads(COIN), executor=executor, **QUESTION).to_json() == alone
        assert executor.submit(abs, -1).result() == 1


def test_a_dask_cluster_gives_the_same_result(alone):
    import distributed  # slow, so only here

    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local, **quiet) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert sweep(loads(COIN), executor=client.get_executor(), **QUESTION).to_json() == alone


def test_functions_that_cannot_be_pickled_need_threads_or_one_job():
    world = loads(COIN, functions={"lucky": lambda answer: answer})
    with pytest.raises(UsageError, match="cannot be sent to another process"):
        sweep(world, jobs=2)
    with ThreadPoolExecutor(2) as executor:
        found = sweep(world, seeds=9, ask="lucky(heads)", executor=executor)
    assert list(found.cases[0].asks[0].times) == heads(range(9))


def test_progress_is_told_and_ctrl_c_keeps_what_finished():
    told = []

    def progress(done, total):
        told.append((done, total))
        if len(told) == 3:
            raise KeyboardInterrupt

    found = sweep(loads(COIN), seeds=5000, ask="heads", progress=progress)
    assert told[-1] == (found.cases[0].finished, 5000)
    assert found.stopped == "interrupted"
    assert list(found.cases[0].asks[0].times) == heads(range(told[-1][0]))


def test_a_lost_worker_keeps_what_finished():
    class Dying(Executor):
        lives = 4 * os.cpu_count() + 1

        def submit(self, work, *arguments):
            self.lives -= 1
            if self.lives < 0:
                raise BrokenProcessPool
            future = Future()
            future.set_result(work(*arguments))
            return future

    found = sweep(loads(COIN), seeds=100_000, executor=Dying())
    assert found.stopped == "worker lost"
    assert found.cases[0].finished > 0


#: Says when a seed has finished, so that the signal is sent at a known stage and not after a sleep.
ANNOUNCING = """
import sys
from agents.cli import main, sweep

def announce(done, total, said=[]):
    if not said:
        said.append(print("under way", file=sys.stderr, flush=True))

sweep.PROGRESS.count = announce
main(["sweep", sys.argv[1], "--seeds", "1000000", "--jobs", "2"])
"""


@pytest.fixture
def sweeping(tmp_path):
    if os.name != "posix":
        pytest.skip("needs process groups")
    (tmp_path / "coin.yaml").write_text(COIN)
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING, tmp_path / "coin.yaml"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stderr.readline() == "under way\n"
            yield process
        finally:
            process.kill()


def test_ctrl_c_stops_the_workers_and_reports_the_seeds_that_finished(sweeping):
    os.killpg(sweeping.pid, signal.SIGINT)
    out, err = sweeping.communicate(timeout=60)  # the workers hold the pipes open while they live
    assert (sweeping.returncode, err) == (130, "")
    assert "Interrupted: this is from the" in out
    assert "Hours in" in out


def test_workers_do_not_outlive_a_parent_that_is_killed(sweeping):
    sweeping.kill()
    assert sweeping.communicate(timeout=60)[0] == ""


HOST = """
import multiprocessing, signal, sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
import agents

def signals():
    return signal.pthread_sigmask(signal.SIG_BLOCK, []), signal.getsignal(signal.SIGINT)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    world, before = agents.load("forager"), signals()
    agents.sweep(world, seeds=4, days=0.1, jobs=2)
    print(signals() == before)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    for kind in ProcessPoolExecutor, ThreadPoolExecutor:
        with kind(1) as executor:
            agents.sweep(world, seeds=4, days=0.1, executor=executor)
            print(executor.submit(signals).result()[0])
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="needs signal masks")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_sweep_leaves_the_signals_of_the_host_and_its_processes_alone(method, tmp_path):
    (script := tmp_path / "host.py").write_text(HOST, encoding="utf-8")
    done = subprocess.run([sys.executable, script, method], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["True", "set()", "set()"], "")


TYPED = """
import multiprocessing, agents
multiprocessing.set_start_method("spawn")
def mood(): return 1
text = "{characters: Ann, actions: {nap: {base: mood(), goal: {takes: 'random(9, 99)'}}}}"
try:
    agents.sweep(agents.loads(text, functions={"mood": mood}), seeds=4, jobs=2)
except agents.UsageError as error:
    print(error)
    assert error.__cause__ is None
"""


@pytest.mark.parametrize("arguments", [["-c", TYPED], ["-"]], ids=["command", "standard input"])
def test_a_function_that_no_worker_can_import_gets_a_hint_and_no_traceback(arguments):
    done = subprocess.run([sys.executable, *arguments], input=TYPED, capture_output=True, text=True)
    assert ("or use one job" in done.stdout, done.stderr) == (True, "")
