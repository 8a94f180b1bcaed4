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
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

# Enough that the last shards leave few threads idle, and a lost one costs little.
SHARDS_PER_THREAD = 16
PR_SET_PDEATHSIG = 1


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

    def __init__(self, out: Path, config: str) -> None:
        self.folder = out.with_name(f"{out.name}.shards")
        self.plan = self.folder / "plan.json"
        self.config = config
        self.shards = 0
        if self.plan.exists():
            try:
                plan = json.loads(self.plan.read_text(encoding="utf-8"))
                self.shards, same = int(plan["shards"]), plan["config"] == config
            except (ValueError, KeyError, TypeError):
                raise Failure(f"{self.plan} is damaged: remove its folder", 2) from None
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


@contextmanager
def connect(args: argparse.Namespace) -> Iterator[Client]:
    """A client of the given scheduler, or of a cluster that only this machine sees."""
    if args.scheduler:
        with Client(args.scheduler) as client:
            yield client
        return
    with (
        LocalCluster(
            n_workers=args.workers or os.cpu_count(),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def gather(client: Client, job: Job, shelf: Shelf, shards: int | None) -> None:
    """Has the workers play every shard that the shelf lacks."""
    if not client.nthreads():
        note("waiting for a worker to join")
        client.wait_for_workers(1)
    for worker, problem in sorted(client.run(job.check_version).items()):
        if problem:
            advice = "install the same version, or name it with --worker-gunnery"
            raise Failure(f"worker {worker}: {problem}; {advice}")
    if not shelf.shards:
        shelf.begin(shards or SHARDS_PER_THREAD * sum(client.nthreads().values()))
    missing, start = shelf.missing(), time.monotonic()
    # Dask itself plays a lost worker's shards again. The retries are for errors.
    futures = client.map(job.play, missing, shards=shelf.shards, pure=False, retries=2)
    numbers = dict(zip(futures, missing, strict=True))
    for done, future in enumerate(as_completed(futures), 1):
        shelf.keep(numbers[future], future.result())
        future.release()
        show_progress(done, len(missing), shelf.shards, time.monotonic() - start)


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
    job = Job(remote, version, args.experiment[0], config, flags)

    shelf, settings = Shelf(out, config), out / "run.toml"
    if not shelf.shards and out.exists() and any(out.iterdir()):
        if not settings.exists() or settings.read_text(encoding="utf-8") != config:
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
            gather(client, job, shelf, args.shards)
    print(call(program, "merge", *map(str, shelf.paths()), "--out", str(out)), end="")
    shelf.discard()
    note(f"merged {shelf.shards} shards into {out}")


def worker_flags(experiment: list[str]) -> tuple[str, ...]:
    """The experiment's flags that run.toml does not carry."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    passed_on = ["--simd", "--move-timeout", "--greeting-timeout"]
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
    try:
        run(parse_arguments())
    except (Failure, OSError) as error:
        note(f"error: {error}")
        return error.status if isinstance(error, Failure) else 1
    except KeyboardInterrupt:
        note("interrupted: run the same command to go on")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
