"""The speed of the position tools on `classic`, on one core, in CPU time.

    python python/benches/positions.py

It needs a release build of the package, and `rustc`. The positions are those of real games.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import gunnery
from speed import build_yardstick, report, seconds_a_game

YARDSTICK_GAME = "the yardstick's density game"


@gunnery.batched
def likeliest(views: gunnery.Views) -> Any:
    return views.odds()


def played(strategy: str, games: int) -> list[list[str]]:
    """Each game's shots, as `--shots` writes them."""
    rows = gunnery.run(strategy, games=games, per_shot=True, seed=7).shots
    answers = ("sunk:" + rows.sunk).fillna(rows.hit.map({0: "miss", 1: "hit"}))
    return [list(game) for _, game in (rows.cell + "=" + answers).groupby(rows.game)]


def seconds_each(work: Callable[[Any], object], items: Sequence[Any]) -> float:
    began = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - began) / len(items)


def main(yardstick: Path) -> None:
    density, games = build_yardstick(yardstick), played("admiral2", 256)
    moves = [
        (gunnery.position(",".join(game[:shot])), *game[shot].split("="))
        for game in games[:100]
        for shot in range(len(game))
    ]
    for length in [2_000, 20_000]:
        report(
            f"views.odds() as a strategy, a game of {length:,}",
            partial(seconds_a_game, likeliest, length),
            partial(seconds_a_game, "exact", length),
            1.5,
            "one of exact",
        )
    report(
        "view.sample(1000)",
        lambda: seconds_each(lambda move: move[0].sample(1000), moves),
        density,
        10,
        YARDSTICK_GAME,
    )
    report(
        "view.after(...)",
        lambda: seconds_each(lambda move: move[0].after(move[1], move[2]), 20 * moves),
        density,
        1 / 20,
        YARDSTICK_GAME,
    )
    teacher = gunnery.strategy("admiral2")
    report(
        "teacher.choose as a batched strategy, a game",
        partial(seconds_a_game, gunnery.batched(lambda it: teacher.choose(it)), 3_000),
        partial(seconds_a_game, "admiral2", 3_000),
        3,
        "one of admiral2",
    )
    for strategy in ["admiral2", "density", "hunt-target", "random"]:
        texts = [",".join(game) for game in played(strategy, 10)[:3]]
        report(
            f"review of a game of {strategy}",
            partial(seconds_each, partial(gunnery.review, threads=1), texts),
            density,
            50_000,
            YARDSTICK_GAME,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "yardstick"))
