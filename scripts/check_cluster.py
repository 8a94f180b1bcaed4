#!/usr/bin/env python3
"""Checks cluster.py against a real scheduler and two workers, all on 127.0.0.1.

Usage: check_cluster.py PATH_TO_GUNNERY
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

CLUSTER = Path(__file__).resolve().with_name("cluster.py")
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
RUN = ["run", "density", "parity", "--rules=salvo", "--games=60k", "--per-game"]
TOURNAMENT = ["tournament", "density", "parity@edges", "random", "--games=2000"]
SHARDS = 60
PATIENCE = 300

Process = subprocess.Popen[bytes]


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"FAIL  {complaint}")


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        require(time.monotonic() < deadline, f"timed out waiting for {what}")
        time.sleep(0.005)


class Rig:
    """A scratch folder, in which each process has a folder and a log of its own."""

    def __init__(self, gunnery: Path, scratch: Path) -> None:
        self.gunnery, self.scratch = str(gunnery), scratch

    @contextmanager
    def start(self, name: str, *words: str) -> Iterator[Process]:
        home = self.scratch / "homes" / name
        home.mkdir(parents=True, exist_ok=True)
        with (home / "log").open("wb") as log:
            command = [sys.executable, *words]
            process = subprocess.Popen(command, cwd=home, stdout=log, stderr=log)
            try:
                yield process
            finally:
                process.kill()
                process.wait()

    def log(self, name: str) -> str:
        return (self.scratch / "homes" / name / "log").read_text(errors="replace")

    @contextmanager
    def dask(self) -> Iterator[tuple[str, list[Process]]]:
        """A scheduler's address, and its two workers."""
        file = self.scratch / "scheduler.json"
        scheduler = ["scheduler", "--port=0", f"--scheduler-file={file}", *LOOPBACK]
        with ExitStack() as stack:
            stack.enter_context(self.start("scheduler", "-m", "dask", *scheduler))
            wait_until(lambda: file.exists() and file.read_text().endswith("}"), "Dask")
            address = json.loads(file.read_text())["address"]
            worker = ["worker", address, "--nthreads=1", "--no-nanny", *LOOPBACK]
            starts = [self.start(name, "-m", "dask", *worker) for name in "ab"]
            workers = [stack.enter_context(start) for start in starts]
            wait_until(
                lambda: all("Registered" in self.log(w) for w in "ab"), "workers"
            )
            yield address, workers

    @contextmanager
    def cluster(self, name: str, *words: str) -> Iterator[Process]:
        flags = [f"--gunnery={self.gunnery}", f"--out={self.scratch / name}"]
        with self.start(name, str(CLUSTER), *flags, *words) as process:
            yield process

    def shards(self, name: str) -> int:
        folders = (self.scratch / f"{name}.shards").glob("*")
        return sum(folder.name.isdecimal() for folder in folders)

    def kill_midway(self, name: str, script: Process, victim: Process) -> int:
        """Kills a process once some shards are in, and says how many were."""
        wait_until(
            lambda: self.shards(name) >= 5 or script.poll() is not None, "shards"
        )
        victim.kill()
        victim.wait()
        kept = self.shards(name)
        require(5 <= kept < SHARDS, f"the kill was not mid-run:\n{self.log(name)}")
        return kept

    def compare(self, name: str, script: Process, experiment: list[str]) -> None:
        """Requires the files of one run on one thread, byte for byte."""
        require(script.wait(PATIENCE) == 0, f"cluster.py failed:\n{self.log(name)}")
        plain = self.scratch / f"plain-{experiment[0]}"
        command = [self.gunnery, *experiment, "--threads=1", f"--out={plain}"]
        subprocess.run(command, check=True, capture_output=True)
        expected, found = contents(plain), contents(self.scratch / name)
        require(sum(file.endswith(".csv") for file in expected) >= 2, "no tables")
        different = [f for f in expected | found if expected.get(f) != found.get(f)]
        require(not different, f"{name}: {different} differ from a plain run's")


def contents(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def check_remote(rig: Rig, address: str, workers: list[Process]) -> None:
    remote = [f"--scheduler={address}", f"--shards={SHARDS}", "--worker-gunnery"]

    other = rig.scratch / "other-gunnery"
    other.write_text("#!/bin/sh\necho gunnery 0.0.0\n")
    other.chmod(0o755)
    with rig.cluster("mixed", *remote, str(other), "--", *RUN) as script:
        refused = script.wait(PATIENCE) == 1 and "has gunnery 0.0.0" in rig.log("mixed")
        require(refused, f"another version was not refused:\n{rig.log('mixed')}")
    print("pass  workers with another version are refused")

    words = [*remote, rig.gunnery, "--", *RUN]
    with rig.cluster("resumed", *words) as script:
        kept = rig.kill_midway("resumed", script, script)
    with rig.cluster("resumed", *words) as script:
        rig.compare("resumed", script, RUN)
    require(f"resuming with {kept} of" in rig.log("resumed"), "it did not resume")
    print(f"pass  cluster.py, killed after {kept} shards, resumes to the same bytes")

    with rig.cluster("bereaved", *words) as script:
        kept = rig.kill_midway("bereaved", script, workers[0])
        rig.compare("bereaved", script, RUN)
    print(f"pass  a worker killed after {kept} shards changes no byte")


def main() -> None:
    require(len(sys.argv) == 2, "give the path of the gunnery program")
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(Path(sys.argv[1]).resolve(), Path(scratch))
        with rig.dask() as (address, workers):
            check_remote(rig, address, workers)
        with rig.cluster("local", "--workers=2", "--", *TOURNAMENT) as script:
            rig.compare("local", script, TOURNAMENT)
        print("pass  a tournament on a local cluster gives the same bytes")


if __name__ == "__main__":
    main()
