"""The commands that play games, as functions.

Each lists its keywords, so that `help` and editors show them, and hands them all to `play`.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from datetime import timedelta
from typing import Any

from ._play import play
from ._players import Placement, Players, Strategy
from ._progress import ProgressLike
from ._result import Result
from ._values import Bots, Cells, Count, File, Pair, RulesLike, Ships, Time
from ._vary import Vary


def run(
    strategies: Players | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    per_shot: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    entrants: File | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Shots to sink a fleet, each strategy on the same fleets.

    A strategy is a name such as `"parity:smart=true"`, a function or a class. Give one,
    a list, or a dict by name. Each keyword is the flag of `gunnery run` that has its name,
    and `None` leaves it to the `config` file or to the command's default.

    games: for each strategy, as in `100_000`, `1e6` or `"250k"`.
    seed: the same seed gives the same games.
    placement: how fleets are hidden: a name, the `Path` of a file, a function or a class.
    match_length: the games within which players may remember the earlier ones.
    luck_adjusted: adds figures with the luck taken out, which need far fewer games.
    on_fault: `"stop"`, or `"forfeit"` to score a fault and go on.
    shard: plays only one part of the games, such as `(1, 4)`.
    config: a settings file or a result folder. Keywords override it.
    rules, board, fleet, touching, answers, turns, flips, blocked, wrecks, salvo_size,
        equal_turns: as `Rules` takes them.
    out: the result folder, which the same call resumes. Without it nothing is written.
    per_game, per_shot: add the tables `games` and `shots`.
    force: starts afresh in a folder that holds a finished or different run.
    same_players: goes on from saved games although a player seems to have changed.
    dry_run: checks the settings and returns them, with no tables.
    max_time: stops by then, with the figures so far.
    checkpoint_every: the seconds between checkpoints.
    bot: a dict of commands by name. They run with your rights.
    entrants: a folder of bots, each with a `bot.toml`.
    allow_bots: lets the `config` file start the bots that it names.
    move_timeout, greeting_timeout: a bot's time for each reply, and for starting.
    log_protocol: a file for every line that is exchanged with bots.

    These never change a result:

    threads, simd, device: what plays the games on this machine.
    batch_size: the games that a `@batched` strategy is shown at once.
    executor: a `concurrent.futures` executor or a Dask client, to play the games.
    progress: whether to draw a line, or a function of the games played and due.

    Raises ValueError for bad settings, StrategyError for a fault of a player in Python,
    and ExperimentError for any other failure. Ctrl-C saves the games so far, and its
    KeyboardInterrupt holds their figures as `result`.
    """
    return play("run", locals())


def compare(
    strategies: Players | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    until_decided: bool | None = None,
    margin: float | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    per_shot: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    entrants: File | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Paired differences from the first strategy, with a verdict.

    until_decided: stops once every difference has a verdict or lies within the margin.
    margin: for that, a difference in mean shots too small to matter.

    The other keywords are as in `run`.
    """
    return play("compare", locals())


def tournament(
    players: Players | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    until_decided: bool | None = None,
    margin_elo: float | None = None,
    gauntlet: bool | None = None,
    dealing: str | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    replace: str | Iterable[str] | None = None,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    entrants: File | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Round-robin duels, with ratings.

    A player with a placement of its own is `"density@edges"`, a pair
    `(strategy, placement)`, or a class that has both `shoot` and `place`.

    until_decided: stops once every pairing has a verdict or lies within the margin.
    margin_elo: for that, a lead too small to matter.
    gauntlet: the first player meets each of the others, who do not meet.
    dealing: `"shared"` gives every pairing the same fleets and seeds. `"fresh"` draws them
        for each game of each pairing, and is the default for pairings with a bot.
    replace: the players whose saved pairings are to be played again.

    The other keywords are as in `run`.
    """
    return play("tournament", locals())


def analyse(
    strategy: Players | None = None,
    against: Strategy | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    per_shot: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Says where a strategy loses its shots to another, which by default is `density`.

    The tables are `spending`, `handover` and `blunders`. The keywords are as in `run`.
    """
    if against is None and config is None:
        # So that a player of that name is not taken for the built-in one.
        against = "density"
    return play("analyse", locals())


def sweep(
    strategies: Players | None = None,
    vary: Vary | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """A `run` for each combination of some values. The table is `sweep`.

    `vary` gives the values of options, parts of the rules or `placement`, as in
    `{"board": ["8x8", "10x10"], "weight": "0..100:25"}`. `games` is for each combination.

    `per_game` serves only to override a `config` file.
    The other keywords are as in `run`.
    """
    return play("sweep", locals())


def tune(
    strategy: Players | None = None,
    vary: Vary | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Finds a strategy's best options with `games` in all, and tests them on fresh fleets.

    In `vary`, a tuple of two numbers is a range and a list is a choice, as in
    `{"weight": (0.0, 100.0), "depth": [1, 2, 4]}`. `(0.01, 100.0, "log")` is searched on a
    logarithmic scale. The table is `tuned`, and `best` is the strategy, ready to play.

    `per_game` and `shard` serve only to override a `config` file.
    The other keywords are as in `run`.
    """
    return play("tune", locals())


def exploit(
    strategy: Players | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Finds the fleets that a strategy is slowest to sink, with `games` in all.

    The table is `exploits`, hardest first.

    `placement`, `match_length`, `per_game` and `shard` serve only to override a `config` file.
    The other keywords are as in `run`.
    """
    return play("exploit", locals())


def train(
    *,
    start: str | None = None,
    games: Count | None = None,
    seed: int | str | None = None,
    placement: Placement | None = None,
    match_length: Count | None = None,
    luck_adjusted: bool | None = None,
    on_fault: str | None = None,
    shard: Pair | None = None,
    config: File | None = None,
    rules: RulesLike | None = None,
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
    out: File | None = None,
    per_game: bool | None = None,
    force: bool = False,
    same_players: bool = False,
    dry_run: bool = False,
    max_time: Time | None = None,
    checkpoint_every: float | timedelta | None = None,
    bot: Bots | None = None,
    allow_bots: bool = False,
    move_timeout: Time | None = None,
    greeting_timeout: Time | None = None,
    log_protocol: File | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    executor: Executor | Any = None,
    progress: ProgressLike = None,
) -> Result:
    """Fits `admiral2` to the rules and the placement, and tests it on fresh fleets.

    It learns from `games`, and with `start="scratch"` uses no shipped weights. The tables
    are `trained` and `training`. `best` is the strategy, `admiral2:weights=FOLDER`.
    Without `out`, that folder is under `results/runs`.

    `match_length`, `per_game` and `shard` serve only to override a `config` file.
    The other keywords are as in `run`.
    """
    return play("train", locals())
