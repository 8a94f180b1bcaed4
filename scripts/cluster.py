#!/usr/bin/env python3
"""Runs one gunnery experiment on Dask distributed, and leaves the merged folder.

    cluster.py --workers 8 --out study -- run density --games 1e9
    cluster.py --scheduler tcp://head:8786 --out study -- tournament density parity

Finished shards wait in OUT.shards, so the same command resumes after a kill.
"""

# Dask's client has few annotations.
# mypy: allow-untyped-calls

import argparse
import ctypes
import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import psutil  # type: ignore[import-untyped]
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster
from distributed.versions import VersionMismatchWarning

if TYPE_CHECKING:
    from gunnery._tasks import ClusterError, Tasks
else:
    # This is the code behind the Python package's `executor=`. It is plain Python, so
    # the package need not be built, and the workers need only the program.
    sys.path.append(str(Path(__file__).resolve().parents[1] / "python" / "gunnery"))
    from _tasks import ClusterError, Tasks

# Enough that the last shards leave few threads idle, and a lost one costs little.
SHARDS_PER_THREAD = 16
PR_SET_PDEATHSIG = 1
# The bytes to allow for a local worker: its Python, and one gunnery.
WORKER_MEMORY = 250_000_000
RESUME = "run the same command to go on"


class Failure(Exception):
    """A message for the user, and an exit status: 2 for bad input, else 1."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Job:
    """Everything that a worker needs. It travels with each task."""

    program: str
    version: str
    command: str
    config: str
    flags: tuple[str, ...]

    def check_version(self) -> str:
        """Says what is wrong with this machine's program, or nothing."""
        try:
            found = call(self.program, "--version").strip()
        except Failure as failure:
            return str(failure)
        return "" if found == self.version else f"has {found}, not {self.version}"

    def matches(self, settings: Path) -> bool:
        """Whether a folder or a settings file is of this run, as the program sees it."""
        words = [self.command, "--config", str(settings), *self.flags, "--dry-run"]
        try:
            return call(self.program, *words) == self.config
        except Failure:
            return False

    def play(self, shard: int, shards: int) -> dict[str, bytes]:
        """Plays one shard on one thread, and returns its files, compressed."""
        # A worker may have joined since the first check.
        if problem := self.check_version():
            raise Failure(f"a worker {problem}")
        with tempfile.TemporaryDirectory(prefix="gunnery-") as scratch:
            config, out = Path(scratch, "run.toml"), Path(scratch, "out")
            config.write_text(self.config, encoding="utf-8")
            part = ["--shard", f"{shard}/{shards}", "--threads", "1", "--out", str(out)]
            call(
                self.program, self.command, "--config", str(config), *part, *self.flags
            )
            files = (file for file in out.iterdir() if file.is_file())
            return {file.name: zlib.compress(file.read_bytes(), 1) for file in files}


def call(*words: str) -> str:
    """Runs a program and returns its output, or fails with its errors."""
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            preexec_fn=tie_to_parent(),
            check=False,
        )
    except OSError as error:
        raise Failure(f"cannot start {words[0]}: {error.strerror}", 2) from None
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("error: ")
        status = 2 if done.returncode == 2 else 1
        raise Failure(message or f"{words[0]} ended with {done.returncode}", status)
    return done.stdout


def tie_to_parent() -> Callable[[], object] | None:
    """On Linux, a hook by which a shard stops when its worker is killed."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(signal.SIGTERM))


class Shelf:
    """The folder of finished shards. A shard appears in it whole or not at all."""

    def __init__(self, out: Path, job: Job) -> None:
        self.folder = out.with_name(f"{out.name}.shards")
        self.plan = self.folder / "plan.json"
        self.config = job.config
        self.shards = 0
        if self.plan.exists():
            try:
                plan = json.loads(self.plan.read_text(encoding="utf-8"))
                self.shards, config = int(plan["shards"]), str(plan["config"])
            except (ValueError, KeyError, TypeError):
                raise Failure(f"{self.plan} is damaged: remove its folder", 2) from None
            with tempfile.TemporaryDirectory(prefix="gunnery-") as scratch:
                settings = Path(scratch, "run.toml")
                settings.write_text(config, encoding="utf-8")
                same = job.matches(settings)
            if not same:
                advice = "remove it, or give another --out"
                raise Failure(f"{self.folder} holds a different run: {advice}", 2)
        elif any(file.suffix != ".part" for file in self.folder.glob("*")):
            raise Failure(f"{self.folder} holds other files: give another --out", 2)

    def begin(self, shards: int) -> None:
        self.shards = shards
        self.folder.mkdir(parents=True, exist_ok=True)
        part = self.plan.with_suffix(".part")
        plan = {"shards": shards, "config": self.config}
        part.write_text(json.dumps(plan), encoding="utf-8")
        part.replace(self.plan)

    def paths(self) -> list[Path]:
        return [self.folder / str(shard) for shard in range(1, self.shards + 1)]

    def missing(self) -> list[int]:
        return [int(path.name) for path in self.paths() if not path.exists()]

    def keep(self, shard: int, files: dict[str, bytes]) -> None:
        part = self.folder / f"{shard}.part"
        part.mkdir(exist_ok=True)
        for name, packed in files.items():
            (part / Path(name).name).write_bytes(zlib.decompress(packed))
        part.rename(self.folder / str(shard))

    def discard(self) -> None:
        # The rename is one step, so a kill never leaves a shelf with half a shard.
        with tempfile.TemporaryDirectory(dir=self.folder.parent) as bin_:
            self.folder.rename(Path(bin_, "shards"))


def free_memory() -> int:
    """The bytes that the machine, and every cgroup around this process, can spare."""
    free = [int(psutil.virtual_memory().available)]
    membership = Path("/proc/self/cgroup")
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controllers, group = line.split(":", 2)
        if not controllers:
            mount, prefix, names = "", "", ("max", "current")
        elif "memory" in controllers.split(","):
            mount, prefix, names = (
                "memory",
                "total_",
                ("limit_in_bytes", "usage_in_bytes"),
            )
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (Path("/sys/fs/cgroup", mount, up) for up in (own, *own.parents)):
            # A group with no limit lacks the files, or says "max".
            with suppress(OSError, ValueError, KeyError):
                limit, used = (int((folder / f"memory.{n}").read_text()) for n in names)
                lines = (folder / "memory.stat").read_text().splitlines()
                stat = dict(map(str.split, lines))
                cache = (stat[f"{prefix}{age}_file"] for age in ("active", "inactive"))
                free.append(limit - used + sum(map(int, cache)))
    return min(free)


def local_workers() -> int:
    """One for each core that affinity and quota allow, as far as memory goes."""
    return max(1, min(CPU_COUNT, free_memory() // WORKER_MEMORY))


@contextmanager
def connect(args: argparse.Namespace) -> Iterator[Client]:
    """A client of the given scheduler, or of a cluster that only this machine sees."""
    if args.scheduler:
        try:
            client = Client(args.scheduler)
        except (OSError, ValueError):
            advice = "check the address, and that it is running"
            raise Failure(
                f"no scheduler answers at {args.scheduler}: {advice}"
            ) from None
        with client:
            yield client
        return
    with (
        LocalCluster(
            n_workers=args.workers or local_workers(),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def gather(client: Client, job: Job, shelf: Shelf, shards: int | None) -> None:
    """Has the workers play every shard that the shelf lacks."""
    tasks: Tasks[int] = Tasks(
        client, note, RESUME, partial(check_programs, client, job)
    )
    threads = tasks.wait_for_workers()
    if not shelf.shards:
        shelf.begin(shards or SHARDS_PER_THREAD * threads)
    missing, start = shelf.missing(), time.monotonic()
    for shard in missing:
        tasks.submit(shard, job.play, shard, shelf.shards, retries=2)
    while tasks:
        if ended := tasks.next():
            shelf.keep(*ended)
            done = len(missing) - len(tasks)
            show_progress(done, len(missing), shelf.shards, time.monotonic() - start)


def check_programs(client: Client, job: Job, workers: list[str]) -> None:
    problems = client.run(job.check_version, workers=workers, on_error="ignore")
    for worker, problem in sorted(problems.items()):
        if problem:
            advice = "install the same version, or name it with --worker-gunnery"
            raise Failure(f"worker {worker}: {problem}; {advice}")


def show_progress(done: int, due: int, shards: int, seconds: float) -> None:
    left = due - done
    line = f"{shards - left} of {shards} shards, {seconds / done * left:.0f} s left"
    if sys.stderr.isatty():
        print(f"\r{line:60}", end="" if left else "\n", file=sys.stderr, flush=True)
    elif done * 10 // due > (done - 1) * 10 // due:
        note(line)


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def run(args: argparse.Namespace) -> None:
    program, out = shutil.which(args.gunnery), args.out.resolve()
    if program is None:
        raise Failure(f"cannot find {args.gunnery}: give its path with --gunnery", 2)
    program = os.path.abspath(program)
    config = call(program, *args.experiment, "--dry-run")
    flags = worker_flags(args.experiment)
    remote = args.worker_gunnery or ("gunnery" if args.scheduler else program)
    version = call(program, "--version").strip()
    job = Job(program, version, args.experiment[0], config, flags)

    shelf = Shelf(out, job)
    if not shelf.shards and out.exists() and any(out.iterdir()):
        if not job.matches(out):
            raise Failure(
                f"{out} holds another run or other files: give a new --out", 2
            )
        note(f"{out} already holds this run")
        print(call(program, *args.experiment, "--out", str(out)), end="")
        return
    if shelf.shards:
        kept = shelf.shards - len(shelf.missing())
        note(f"resuming with {kept} of {shelf.shards} shards from {shelf.folder}")
    if not shelf.shards or shelf.missing():
        with connect(args) as client:
            gather(client, replace(job, program=remote), shelf, args.shards)
    print(call(program, "merge", *map(str, shelf.paths()), "--out", str(out)), end="")
    shelf.discard()
    note(f"merged {shelf.shards} shards into {out}")


def worker_flags(experiment: list[str]) -> tuple[str, ...]:
    """The experiment's flags that run.toml does not carry."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    passed_on = ["--simd", "--device", "--move-timeout", "--greeting-timeout"]
    for flag in [*passed_on, "--bot", "--out", "--shard"]:
        parser.add_argument(flag, dest=flag)
    parser.add_argument("--allow-bots", action="store_true")
    given = vars(parser.parse_known_args(experiment)[0])
    if given["--out"] or given["--shard"]:
        raise Failure("give --out and --shards to this script, before the --", 2)
    # A bot named on this command line is one that the user allows.
    allow = ["--allow-bots"] if given["--bot"] or given["allow_bots"] else []
    return (*allow, *(f"{flag}={given[flag]}" for flag in passed_on if given[flag]))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, where = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where("--workers", type=positive, help="local workers (default: one a core)")
    add("--out", type=Path, required=True, help="the result folder")
    add("--shards", type=positive, help="the parts (default: 16 a worker thread)")
    add("--gunnery", default="gunnery", metavar="PATH", help="the program here")
    add("--worker-gunnery", metavar="PATH", help="the program on the workers")
    add("experiment", nargs="+", help="after --: run, compare or tournament, and flags")
    args = parser.parse_args()
    if args.experiment[0] not in ("run", "compare", "tournament"):
        parser.error("the experiment starts with run, compare or tournament")
    return args


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Dask tells of these troubles in tables and tracebacks. This script gives a line.
    warnings.simplefilter("ignore", VersionMismatchWarning)
    logging.disable(logging.ERROR)
    try:
        run(parse_arguments())
    except (Failure, ClusterError, OSError) as error:
        note(f"error: {error}")
        return error.status if isinstance(error, Failure) else 1
    except KeyboardInterrupt:
        note(f"interrupted: {RESUME}")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
