import multiprocessing
import os
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import gunnery
import numpy as np
import pytest
from distributed import Client
from pandas.testing import assert_frame_equal
from players import SMALL, files


def local_cluster(workers):
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return Client(n_workers=workers, threads_per_worker=1, **private)


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    start = {
        "threads": lambda: ThreadPoolExecutor(2),
        "processes": lambda: ProcessPoolExecutor(
            2, multiprocessing.get_context("spawn")
        ),
        "dask": lambda: local_cluster(2),
    }
    with start[request.param]() as executor:
        yield executor


@pytest.mark.parametrize("function", [gunnery.compare, gunnery.tournament])
def test_an_executor_writes_the_same_bytes(executor, function, tmp_path):
    players = {
        "mine": gunnery.batched(lambda views: views.cover(2)),
        "density": "density",
    }
    (fleets := tmp_path / "fleets.txt").write_text("A1-A3 C1-C2\nB2-D2 E5-E6\n")
    settings = {"games": 3000, "per_game": True, "placement": fleets, **SMALL}
    function(players, out=tmp_path / "here", **settings)
    function(players, out=tmp_path / "there", executor=executor, **settings)
    assert files(tmp_path / "there") == files(tmp_path / "here")


def test_copies_of_a_generator_do_not_repeat_each_other(executor):
    generator = np.random.default_rng(0)

    def hide(rules):
        return rules.random_fleet(gunnery.Stream(generator.integers(2**63)))

    settings = {"placement": hide, "games": 20, "per_game": True, "executor": executor}
    fleets = [gunnery.run("random", **settings).games.fleet for _ in range(2)]
    assert len({*fleets[0], *fleets[1]}) == 40


def test_a_workers_exception_comes_back_with_its_traceback(executor):
    def broken(view):
        return 1 / 0

    with pytest.raises(
        gunnery.StrategyError, match=r"in game \d+, broken raised Zero"
    ) as caught:
        gunnery.run(broken, executor=executor)
    assert "in broken" in "".join(traceback.format_exception(caught.value))


def test_a_lost_dask_worker_costs_no_game(tmp_path):
    def fatal_once(view):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return view.untried

    with local_cluster(1) as client:
        spread = gunnery.run(fatal_once, games=50, executor=client, **SMALL)
    assert (tmp_path / "died").exists()
    assert_frame_equal(
        spread.summary, gunnery.run(fatal_once, games=50, **SMALL).summary
    )


def test_an_executor_plays_the_trials_of_a_study():
    settings = {"games": 5000, **SMALL}
    with ThreadPoolExecutor(2) as executor:
        spread = gunnery.exploit("density", executor=executor, **settings)
    assert_frame_equal(spread.exploits, gunnery.exploit("density", **settings).exploits)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_that_fork_during_a_call_do_not_keep_its_folder_locked(tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as executor:
        for games in (10, 20):
            result = gunnery.run("random", games=games, out=tmp_path, executor=executor)
    assert result.summary.games[0] == 20
