"""Grades the shots of played games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native, _tables
from ._loose import Findings, PriorLike, prior_text, watched
from ._progress import Progress, ProgressLike
from ._values import Cells, Pair, RulesLike, Ships

if TYPE_CHECKING:
    from pandas import DataFrame

Games: TypeAlias = str | _native.View | Iterable[str | _native.View]
_OWN_KEYWORDS = (
    "player",
    "game",
    "games",
    "std_err",
    "seed",
    "threads",
    "out",
    "force",
)


class Review(Findings):
    """The grades of some games. It prints as the command does."""

    def __init__(self, findings: _native.LooseFindings) -> None:
        super().__init__(findings)
        (_, volleys), (_, games) = findings["tables"]
        #: A row for each shot, or for each Salvo volley, with its `shots_lost`.
        self.review: DataFrame = _tables.of_columns(volleys, ())
        #: A row for each game, with its `luck` and `adjusted_shots`.
        self.reviewed: DataFrame = _tables.of_columns(games, ())


def review(
    file: os.PathLike[str] | Games | None = None,
    rules: RulesLike | None = None,
    *,
    shots: Games | None = None,
    prior: PriorLike | None = None,
    player: str | None = None,
    game: int | None = None,
    games: int | str | None = None,
    std_err: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool | None = None,
    progress: ProgressLike = None,
    board: Pair | None = None,
    fleet: Ships | None = None,
    touching: str | None = None,
    answers: str | None = None,
    turns: str | None = None,
    flips: bool | None = None,
    blocked: Cells | None = None,
    wrecks: str | None = None,
    salvo_size: int | str | None = None,
    equal_turns: bool | None = None,
) -> Review:
    """Grades each shot of some games against `admiral2`, and tells luck from skill.

    `file` is a `shots.csv` or its folder, the JSON of `replay`, or has a game on each line.
    `shots`, which may also come first, is a game's answers as text, a view, or a list of games.
    `player`, `game` and `games` choose among them. `std_err` is the largest standard error
    of a grade, by default 0.25. `out` is a folder for the tables.
    `prior` is a fleets file of the opponent's past boards, or `"people"`. The rest are as in `Rules`.
    """
    return _review(**locals())


def _review(
    file: Any, shots: Any, prior: Any, progress: ProgressLike, **keywords: Any
) -> Review:
    if (file is None) == (shots is None):
        raise TypeError("give the games either in a file or as shots=")
    own = {key: keywords.pop(key) for key in _OWN_KEYWORDS}
    own["prior"] = None if prior is None else prior_text(prior)
    is_given = any(value is not None for value in keywords.values())
    rules = _native.Rules(**keywords) if is_given else None
    source: Path | list[str]
    if _is_path(file):
        source = Path(file)
    else:
        source, rules = _texts(file if shots is None else shots, rules)
    return watched(
        Review,
        lambda watch: _native.review(source, rules, own, watch),
        Progress(progress, "shots"),
    )


def _is_path(value: object) -> bool:
    """Every shot is written with an equals sign, and few paths are."""
    if isinstance(value, str):
        return bool(value) and ("=" not in value or os.path.exists(value))
    return isinstance(value, os.PathLike)


def _texts(
    games: Any, rules: _native.Rules | None
) -> tuple[list[str], _native.Rules | None]:
    """The text of each game, and their rules, which a view brings with it."""
    is_many = isinstance(games, Iterable | _native.Views) and not isinstance(games, str)
    texts = []
    for game in games if is_many else [games]:
        if isinstance(game, _native.View):
            rules = rules or game.rules
            if game.rules != rules:
                raise ValueError(
                    f"a view has the rules {game.rules.name}, and not {rules.name}"
                )
            game = game.shots
        if not isinstance(game, str):
            raise TypeError(
                f'a game is a view, or text such as "E5=miss", and not {game!r}'
            )
        texts.append(game)
    return texts, rules
