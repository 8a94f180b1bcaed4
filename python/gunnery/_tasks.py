"""Hands tasks to an executor, collects them as they end, and watches a Dask cluster.

`scripts/cluster.py` loads this file alone, so it imports nothing else of the package.
"""

import os
import queue
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

# The seconds between two looks at who is in a cluster.
POLL = 0.5

_Label = TypeVar("_Label")


class ClusterError(RuntimeError):
    """The workers cannot go on. The message says why, and what to do."""


class Tasks(Generic[_Label]):
    """The tasks that are out with a `concurrent.futures` executor or a Dask client."""

    def __init__(
        self,
        executor: Any,
        note: Callable[[str], None],
        resume: str,
        check_workers: Callable[[list[str]], None] | None = None,
    ) -> None:
        """`resume` tells the user how to go on. Each Dask worker is checked as it joins."""
        # A client's own executor hides the workers, which are worth watching.
        self._client = getattr(executor, "_client", executor)
        if not hasattr(self._client, "nthreads"):
            self._client = None
        self._executor = executor
        self._note, self._resume, self._check_workers = note, resume, check_workers
        self._threads: dict[str, int] = {}
        self._looked = 0.0
        self._out: dict[Any, _Label] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def __len__(self) -> int:
        return len(self._out)

    def wait_for_workers(self) -> int:
        """How many tasks can run at once. An empty cluster is waited for."""
        if self._client is None:
            return getattr(self._executor, "_max_workers", None) or os.cpu_count() or 1
        with self._explaining_losses():
            self._look()
            if not self._threads:
                self._note("waiting for a worker to join")
            while not self._threads:
                time.sleep(POLL)
                self._look()
        return sum(self._threads.values())

    def submit(
        self, label: _Label, task: Callable[..., Any], *arguments: Any, retries: int = 0
    ) -> None:
        """Queues a call. Dask repeats a lost worker's itself: `retries` are for errors."""
        with self._explaining_losses():
            if self._client is self._executor:
                options = {"pure": False, "retries": retries}
                future = self._client.submit(task, *arguments, **options)
            else:
                future = self._executor.submit(task, *arguments)
            self._out[future] = label
            future.add_done_callback(self._ended.put)

    def next(self, timeout: float = POLL) -> tuple[_Label, Any] | None:
        """The label and result of a task that ends in time. A task's error is raised."""
        with self._explaining_losses():
            if self._client is not None and time.monotonic() > self._looked + POLL:
                self._look()
            try:
                future = self._ended.get(timeout=timeout)
            except queue.Empty:
                return None
            label, error = self._out.pop(future), future.exception()
            if isinstance(error, OSError):
                raise ClusterError(f"a worker could not play its games: {error}")
            return label, future.result()

    def cancel(self) -> None:
        """Gives up the tasks that are still out."""
        out, self._out, self._ended = list(self._out), {}, queue.SimpleQueue()
        for future in out:
            # A cluster that is gone has nothing left to cancel.
            with suppress(CancelledError, OSError, RuntimeError):
                future.cancel()

    def _look(self) -> None:
        if self._client.status != "running":
            raise CancelledError
        threads = self._client.nthreads()
        for worker in sorted(self._threads.keys() - threads.keys()):
            sequel = "the others play its games" if threads else "waiting for another"
            self._note(f"lost worker {worker}: {sequel}")
        if joined := sorted(threads.keys() - self._threads.keys()):
            self._check_python()
            if self._check_workers:
                self._check_workers(joined)
        self._threads, self._looked = threads, time.monotonic()

    def _check_python(self) -> None:
        """Tasks travel as bytecode, which can crash any other version of Python."""
        found = self._client.get_versions()
        hosts = {f"worker {name}": host for name, host in found["workers"].items()}
        ours = "{}.{}".format(*sys.version_info)
        for name, host in {"the scheduler": found["scheduler"], **hosts}.items():
            theirs = "{}.{}".format(*host["host"]["python"].split("."))
            if theirs != ours:
                cause = f"{name} has Python {theirs}, and this script has {ours}"
                raise ClusterError(f"{cause}: use one version everywhere")

    @contextmanager
    def _explaining_losses(self) -> Iterator[None]:
        if self._client is None:
            yield
            return
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            last = error.last_worker.address
            cause = f"every worker that took one task died, last {last}"
            advice = f"check its memory and its log, then {self._resume}"
            raise ClusterError(f"{cause}: {advice}") from None
        except (CancelledError, OSError):
            advice = f"start it again, then {self._resume}"
            raise ClusterError(f"lost the scheduler: {advice}") from None
