"""The wide benchmark's jobs for the Python package: `package.py JOB SIZE` prints the job's CPU seconds.

Each job prepares, and returns the work to time.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import gunnery
import gymnasium
import numpy as np

Work = Callable[[], object]
POSITION = "E5=miss,F6=miss,D4=miss,C4=hit"


def playing(strategy: Any, games: int) -> Work:
    return lambda: gunnery.run(strategy, games=games, threads=1, progress=False)


def built_in(games: int) -> Work:
    return playing("density", games)


def mine(views: Any) -> Any:
    covers = {n: views.cover(n) + 50.0 * views.cover(n, hits=1) for n in views.lengths}
    return sum(views.afloat(n)[:, None, None] * covers[n] for n in covers)


def readme_strategy(games: int) -> Work:
    return playing(gunnery.batched(mine), games)


class Ready:
    """Some views' arrays, worked out beforehand."""

    def __init__(self, views: Any) -> None:
        self.lengths, self.games = views.lengths, len(views)
        self.covers = {
            (n, hits): views.cover(n, hits=hits).copy()
            for n in self.lengths
            for hits in [0, 1]
        }
        self.ships = {n: views.afloat(n).copy() for n in self.lengths}

    def cover(self, length: int, hits: int = 0) -> Any:
        return self.covers[length, hits]

    def afloat(self, length: int) -> Any:
        return self.ships[length]


def readme_numpy_alone(games: int) -> Work:
    """The same arithmetic with no Gunnery, on as many positions, in batches of a run's largest size."""
    seen: list[Ready] = []

    def noting(views: Any) -> Any:
        if len(views) > max((it.games for it in seen), default=0):
            seen.append(Ready(views))
        return mine(views)

    result: Any = playing(gunnery.batched(noting), games)()
    batches = round(games * result.summary["mean"][0] / seen[-1].games)
    return lambda: sum(len(mine(seen[-1])) for _ in range(batches))


def batched_untried(games: int) -> Work:
    return playing(gunnery.batched(lambda views: views.untried), games)


def one_position_untried(games: int) -> Work:
    return playing(lambda view: view.untried, games)


def odds_as_strategy(games: int) -> Work:
    return playing(gunnery.batched(lambda views: views.odds()), games)


def teacher_as_strategy(games: int) -> Work:
    teacher = gunnery.strategy("admiral2")
    return playing(gunnery.batched(lambda views: teacher.choose(views)), games)


def vector_step(steps: int) -> Work:
    """Each game fires at the cells in turn."""
    envs = gymnasium.make_vec(gunnery.envs.ID, 4096)
    envs.reset(seed=1)

    def work() -> None:
        cells = np.zeros(envs.num_envs, int)
        for _ in range(steps // envs.num_envs):
            _, _, terminated, _, _ = envs.step(cells.clip(0))
            cells = np.where(terminated, -1, cells + 1)

    return work


def random_german_fleet(fleets: int) -> Work:
    rules = gunnery.Rules("german")
    stream = gunnery.Stream(1)
    return lambda: [rules.random_fleet(stream) for _ in range(fleets)]


def sample_1000(calls: int) -> Work:
    view = gunnery.position(POSITION)
    return lambda: sum(len(view.sample(1000)) for _ in range(calls))


def after(calls: int) -> Work:
    view = gunnery.position(POSITION)
    return lambda: all(view.after("C5", "miss") is not view for _ in range(calls))


def dataset(games: int) -> Work:
    return lambda: gunnery.dataset("density", games=games, labels=["choice", "scores"])


if __name__ == "__main__":
    work: Work = globals()[sys.argv[1]](int(sys.argv[2]))
    began = time.process_time()
    work()
    print(time.process_time() - began)
