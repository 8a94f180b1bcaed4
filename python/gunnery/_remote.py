"""Plays ranges of games on the workers of an executor."""

import functools
import pickle
import secrets
import threading
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeAlias

from . import _generators, _native
from ._players import Roster
from ._tasks import ClusterError, Tasks

# The settings that `run.toml` leaves out: the instruction set, and the bots' timeouts.
Unstored: TypeAlias = tuple[str, timedelta, timedelta]

_PLANNING = threading.Lock()


class Remote:
    """What the compiled half calls to have ranges played elsewhere."""

    def __init__(
        self, executor: Any, roster: Roster, note: Callable[[str], None]
    ) -> None:
        import cloudpickle  # type: ignore[import-untyped]

        if not callable(getattr(executor, "submit", None)) or isinstance(
            executor, type
        ):
            advice = "give a concurrent.futures executor or a Dask client"
            raise ValueError(f"{executor!r:.60} is not an executor: {advice}")  # noqa: TRY004
        try:
            # Unlike pickle, it can send a lambda, and a function from a notebook.
            self._roster: bytes = cloudpickle.dumps(roster)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(
                f"the players cannot be sent to workers: {error}"
            ) from error
        self._tasks: Tasks[tuple[int, int]] = Tasks(
            executor, note, "call again to go on"
        )
        self._job: tuple[Any, ...] = ()

    def start(self, settings: str, unstored: Unstored) -> int:
        """Takes in what is to be played, and says how many ranges can be at once."""
        # The token keeps a worker from reusing the players of an earlier call.
        token = uuid.uuid4().hex
        self._job = (_native.__version__, token, settings, unstored, self._roster)
        return self._explained(self._tasks.wait_for_workers)  # type: ignore[no-any-return]

    def submit(self, start: int, end: int) -> None:
        """Queues a range."""
        task = functools.partial(_play, *self._job)
        self._explained(self._tasks.submit, (start, end), task, start, end)

    def wait(self, timeout: float) -> tuple[int, int, timedelta, bytes] | None:
        """The next range to end, its time and its tally, unless none ends in time."""
        ended = self._explained(self._tasks.next, timeout)
        return ended and (*ended[0], *ended[1])

    def stop(self) -> None:
        """Gives up the ranges that are still out."""
        self._tasks.cancel()

    @staticmethod
    def _explained(call: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return call(*arguments)
        except ClusterError as error:
            raise _native.ExperimentError(str(error)) from None


def _play(
    version: str,
    token: str,
    settings: str,
    unstored: Unstored,
    roster: bytes,
    start: int,
    end: int,
) -> tuple[timedelta, bytes]:
    if version != _native.__version__:
        cause = f"a worker has gunnery {_native.__version__}, not {version}"
        raise _native.ExperimentError(f"{cause}: install one version everywhere")
    with _PLANNING:
        plan = _plan(token, settings, unstored, roster)
    return plan.play(start, end)


@functools.lru_cache(maxsize=2)
def _plan(
    token: str, settings: str, unstored: Unstored, roster: bytes
) -> _native.RemotePlan:
    """Building players can take seconds, so a worker does it once for a call."""
    players: Roster = pickle.loads(roster)
    own = [it.player for it in players.strategies + players.placements]
    # Every worker's copies would otherwise draw the same numbers.
    _generators.reseed(_generators.held_by(own), _native.Stream(secrets.randbits(64)))
    return _native.RemotePlan(settings, unstored, players)
