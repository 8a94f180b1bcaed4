"""The commands that play games, as functions."""

import tempfile
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from . import _commands, _flags, _native
from ._players import Players, Roster, Strategy
from ._progress import Progress, ProgressLike
from ._remote import Remote
from ._result import Result
from ._vary import Vary, spell_vary


def run(strategies: Players | None = None, **settings: Any) -> Result:
    """Shots to sink a fleet, each strategy on the same fleets.

    A strategy is a name such as `"parity:smart=true"`, a function or a class. Give one,
    a list, or a dict by name. Every flag of `gunnery run` is a keyword, as in
    `games=100_000, rules="salvo", seed=1, per_game=True, out="study"`. Without `out`,
    nothing is written. Three more keywords never change a result:

    batch_size: the games that a `@batched` strategy is shown at once.
    executor: a `concurrent.futures` executor or a Dask client, to play the games.
    progress: whether to draw a line, or a function of the games played and due.

    Raises ValueError for bad settings, StrategyError for a fault of a player in Python,
    and ExperimentError for any other failure. Ctrl-C saves the games so far, and its
    KeyboardInterrupt holds their figures as `result`.
    """
    return _play("run", strategies, **settings)


def compare(strategies: Players | None = None, **settings: Any) -> Result:
    """Paired differences from the first strategy, with a verdict.

    It takes what `run` takes, and `until_decided=True` and `margin=`.
    """
    return _play("compare", strategies, **settings)


def tournament(players: Players | None = None, **settings: Any) -> Result:
    """Round-robin duels, with ratings.

    It takes what `run` takes, and the flags of `gunnery tournament`. A player with a
    placement of its own is `"density@edges"`, a pair `(strategy, placement)`, or a class
    that has both `shoot` and `place`.

    dealing: `"shared"` gives every pairing the same fleets and seeds. `"fresh"` draws them
        for each game of each pairing, and is the default for pairings with a bot.
    """
    return _play("tournament", players, **settings)


def analyse(
    strategy: Players | None = None, against: Strategy | None = None, **settings: Any
) -> Result:
    """Says where a strategy loses its shots to another, which by default is `density`.

    It takes what `run` takes. The tables are `spending`, `handover` and `blunders`.
    """
    if against is None and "config" not in settings:
        against = "density"
    return _play("analyse", strategy, against=against, **settings)


def sweep(
    strategies: Players | None = None, vary: Vary | None = None, **settings: Any
) -> Result:
    """A `run` for each combination of some values. The table is `sweep`.

    `vary` gives the values of options, rules flags or `placement`, as in
    `{"board": ["8x8", "10x10"], "weight": "0..100:25"}`. `games` is for each combination.
    """
    return _play("sweep", strategies, vary=vary, **settings)


def tune(
    strategy: Players | None = None, vary: Vary | None = None, **settings: Any
) -> Result:
    """Finds a strategy's best options with `games` in all, and tests them on fresh fleets.

    In `vary`, a tuple of two numbers is a range and a list is a choice, as in
    `{"weight": (0.0, 100.0), "depth": [1, 2, 4]}`. The table is `tuned`.
    """
    return _play("tune", strategy, vary=vary, **settings)


def exploit(strategy: Players | None = None, **settings: Any) -> Result:
    """Finds the fleets that a strategy is slowest to sink, with `games` in all.

    The table is `exploits`, hardest first.
    """
    return _play("exploit", strategy, **settings)


def _play(
    command: str,
    players: Players | None,
    *,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
    **settings: Any,
) -> Result:
    roster = Roster(batch_size)
    operands = roster.add_players(players, in_duels=command == "tournament")
    if players is not None and not operands:
        raise ValueError("the list of players is empty: give at least one")
    for key, role in (("placement", "place"), ("against", "shoot")):
        if settings.get(key) is not None:
            settings[key] = roster.add(settings[key], role)
    if isinstance(settings.get("vary"), Mapping):
        settings["vary"] = spell_vary(settings["vary"], roster, command == "tune")

    if command == "tournament" and settings.get("placement") is None:
        roster.keep_default_placement()

    display = Progress(progress)
    try:
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            flags = _flags.spell(_flags.with_rules_file(settings, scratch))
            stack.enter_context(roster.playing(settings.get("out") is not None))
            stack.callback(display.clear)
            remote = (
                None if executor is None else Remote(executor, roster, display.note)
            )
            played = _native.play((command, operands, flags), roster, remote, display)
        return _conclude(*played, display)
    except _native.ExperimentError as error:
        error.args = (_commands.for_a_function(str(error), roster.has_own_players),)
        raise


def _conclude(
    findings: "_native.Findings", stop: BaseException | None, display: Progress
) -> Result:
    result = Result(findings)
    if stop is None:
        for caveat in result.caveats:
            display.note(caveat)
        if findings["is_out_of_time"]:
            display.note(f"out of time: {result.how_to_resume()}")
        return result
    if isinstance(stop, KeyboardInterrupt):
        setattr(stop, "result", result)  # noqa: B010
        stop.add_note(result.how_to_resume())
    raise stop
