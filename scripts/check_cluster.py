#!/usr/bin/env python3
"""Checks cluster.py against a real scheduler and two workers, all on 127.0.0.1.

Usage: check_cluster.py PATH_TO_GUNNERY [OTHER_PYTHON]

OTHER_PYTHON is another version of Python that has Dask. Without it, a worker only
claims to have another version.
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
CLAIM_OTHER_PYTHON = """
import runpy
from distributed import versions
real = versions.get_system_info
versions.get_system_info = lambda: real() | {"python": "3.0.1.final.0"}
runpy.run_module("dask", run_name="__main__")
"""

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
    def start(
        self, name: str, *words: str, python: str = sys.executable
    ) -> Iterator[Process]:
        home = self.scratch / "homes" / name
        home.mkdir(parents=True, exist_ok=True)
        with (home / "log").open("wb") as log:
            command = [python, *words]
            process = subprocess.Popen(
                command, cwd=home, stdout=subprocess.DEVNULL, stderr=log
            )
            try:
                yield process
            finally:
                process.kill()
                process.wait()

    def log(self, name: str) -> str:
        return (self.scratch / "homes" / name / "log").read_text(errors="replace")

    def require_line(self, name: str, words: str) -> None:
        """Requires one line with these words, and nothing else but progress."""
        usual = (" s left", "resuming with", "merged ")
        lines = self.log(name).splitlines()
        said = [line for line in lines if not any(part in line for part in usual)]
        clear = len(said) == 1 and words in said[0]
        require(clear, f"expected one line with {words!r}:\n{self.log(name)}")

    @contextmanager
    def dask(self) -> Iterator[tuple[str, list[Process]]]:
        """A scheduler's address, and its process followed by those of two workers."""
        file = self.scratch / "scheduler.json"
        scheduler = ["scheduler", "--port=0", f"--scheduler-file={file}", *LOOPBACK]
        with ExitStack() as stack:
            head = stack.enter_context(
                self.start("scheduler", "-m", "dask", *scheduler)
            )
            wait_until(lambda: file.exists() and file.read_text().endswith("}"), "Dask")
            address = json.loads(file.read_text())["address"]
            worker = ["worker", address, "--nthreads=1", "--no-nanny", *LOOPBACK]
            starts = [self.start(name, "-m", "dask", *worker) for name in "ab"]
            workers = [stack.enter_context(start) for start in starts]
            wait_until(
                lambda: all("Registered" in self.log(w) for w in "ab"), "workers"
            )
            yield address, [head, *workers]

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


def check_remote(rig: Rig, address: str, processes: list[Process]) -> None:
    scheduler, worker, _ = processes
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
        kept = rig.kill_midway("bereaved", script, worker)
        rig.compare("bereaved", script, RUN)
    rig.require_line("bereaved", "lost worker tcp://127.0.0.1")
    print(f"pass  a worker killed after {kept} shards gets a line, and changes no byte")

    check_other_python(rig, address, words)

    with rig.cluster("headless", *words) as script:
        kept = rig.kill_midway("headless", script, scheduler)
        require(script.wait(PATIENCE) == 1, "a lost scheduler is not exit status 1")
    rig.require_line("headless", "error: lost the scheduler")
    require(rig.shards("headless") >= kept, "shards were lost with the scheduler")
    print("pass  a lost scheduler gets a line, and the finished shards stay")


def check_other_python(rig: Rig, address: str, words: list[str]) -> None:
    worker = ["worker", address, "--nthreads=1", "--no-nanny", *LOOPBACK]
    if len(sys.argv) == 3:
        start = rig.start("c", "-m", "dask", *worker, python=sys.argv[2])
    else:
        start = rig.start("c", "-c", CLAIM_OTHER_PYTHON, *worker)
    with start:
        wait_until(lambda: "Registered" in rig.log("c"), "a third worker")
        with rig.cluster("foreign", *words) as script:
            require(script.wait(PATIENCE) == 1, "another Python was not refused")
    rig.require_line("foreign", "has Python 3.")
    print("pass  a worker on another Python gets a line")


def check_finished(rig: Rig) -> None:
    with (rig.scratch / "local" / "run.toml").open("a") as settings:
        settings.write("# Other text, and the same run.\n")
    with rig.cluster("local", "--", *TOURNAMENT) as script:
        require(script.wait(PATIENCE) == 0, f"it was refused:\n{rig.log('local')}")
    with rig.cluster("local", "--", *TOURNAMENT, "--seed=2") as script:
        require(script.wait(PATIENCE) == 2, "another run was let into the folder")
    rig.require_line("local", "holds another run")
    print("pass  a finished folder is known by its settings")


def main() -> None:
    require(len(sys.argv) in (2, 3), "give the path of the gunnery program")
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(Path(sys.argv[1]).resolve(), Path(scratch))
        with rig.dask() as (address, processes):
            check_remote(rig, address, processes)
        with rig.cluster("local", "--workers=2", "--", *TOURNAMENT) as script:
            rig.compare("local", script, TOURNAMENT)
        print("pass  a tournament on a local cluster gives the same bytes")
        check_finished(rig)


if __name__ == "__main__":
    main()
