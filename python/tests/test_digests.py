import functools
import logging
import os
import subprocess
import sys
import threading

import gunnery
import numpy as np
import pytest
from gunnery._digest import digest, playing
from players import SMALL

HELPERS = """
import numpy as np
SCALE = 2.0
def scaled(x):
    return x * SCALE
def unused():
    return 100
"""

SCRIPT = """
import collections, dataclasses, enum, functools, logging, re, threading
import numpy as np
import pandas as pd
import gunnery, helpers
from gunnery._digest import digest

LOG, LOCK, LOGGER = open("log.txt", "a"), threading.Lock(), logging.getLogger("mine")
NAMES = {"alpha", "beta", "gamma", "delta", ("x", 11)}
TABLE = np.arange(5000.0)
FRAME = pd.DataFrame({"a": [12.0], "b": ["x"]})
Pair = collections.namedtuple("Pair", "a b", defaults=[13])

class Mode(enum.Enum):
    HUNT = 14
    TARGET = "t"

class Tensor:
    def __init__(self, value): self.value = value
    def detach(self): return self
    def cpu(self): return self
    def numpy(self): return np.array(self.value)
    def __reduce__(self): return Tensor, (id(self),)

@functools.cache
def cached(n):
    return n + 15

class Base:
    @property
    def bias(self): return 16
    @staticmethod
    def step(): return [n + 17 for n in range(3)]

@dataclasses.dataclass
class Player(Base):
    weights: Tensor
    depth: int = 18
    seen: list = dataclasses.field(default_factory=list)
    def shoot(self, view, bonus=19, *, other=20):
        import late
        print("shot", file=LOG)
        return (NAMES, TABLE, FRAME, Pair, {Mode.HUNT, Mode.TARGET}, LOCK, LOGGER, cached(1),
            helpers.scaled(1), inner, re.compile, np.maximum, RULES, view in {"p", "q", "r"})

def make(captured):
    return lambda view, given: captured

inner = functools.partial(make(21), given=22)
RULES = gunnery.Rules(board="23x9")
player = Player(Tensor([24]))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "helpers.py").write_text(HELPERS)
    (tmp_path / "late.py").write_text("LATE = 25")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return tmp_path


def digest_of(script):
    scope = {}
    exec(script, scope)  # noqa: S102
    with scope["LOG"]:
        found = digest(scope["player"])
    del sys.modules["helpers"], sys.modules["late"]
    assert found is not None
    return found


def test_a_digest_is_the_same_in_a_new_process(folder):
    def in_a_process(hash_seed, prefix):
        (folder / "mine.py").write_text(f"{prefix}{SCRIPT}print(digest(player))")
        settings = os.environ | {"PYTHONHASHSEED": hash_seed}
        return int(subprocess.check_output([sys.executable, "mine.py"], env=settings))

    assert in_a_process("1", "") == in_a_process("2", "# A comment\n\n")


@pytest.mark.parametrize("value", [*map(str, range(11, 25)), "5000"])
def test_each_edit_to_what_a_player_refers_to_changes_its_digest(folder, value):
    assert SCRIPT.count(value) == 1
    assert digest_of(SCRIPT.replace(value, str(int(value) + 1))) != digest_of(SCRIPT)


@pytest.mark.parametrize(
    ("file", "value", "matters"),
    [("helpers", "2.0", True), ("late", "25", True), ("helpers", "100", False)],
)
def test_a_module_counts_as_far_as_it_is_used(folder, file, value, matters):
    before, path = digest_of(SCRIPT), folder / f"{file}.py"
    path.write_text(path.read_text().replace(value, "7"))
    assert (digest_of(SCRIPT) != before) == matters


def test_a_library_counts_by_its_version(monkeypatch):
    before = digest(np.median)
    gunnery._libraries.library_of.cache_clear()
    monkeypatch.setattr("importlib.metadata.version", lambda name: "99")
    after = digest(np.median)
    gunnery._libraries.library_of.cache_clear()
    assert before != after


def for_a_call(player):
    with playing(player) as found:
        return found


def test_what_a_player_does_to_itself_is_no_edit(tmp_path):
    calls, cache, weights = 0, {}, np.ones((5, 6))
    lock, logger = threading.Lock(), logging.getLogger("mine")

    @functools.cache
    def square(n):
        return n * n

    def mine(view):
        nonlocal calls
        with lock:
            calls += 1
        logger.info("%s", cache.setdefault(calls, square(calls)))
        print(calls, file=log)
        return weights

    with (tmp_path / "log").open("a") as log:
        before = for_a_call(mine)
        gunnery.run(mine, games=2, **SMALL)
        gunnery.run(mine, games=2, out=tmp_path / "out", **SMALL)
        assert calls > 0
        assert for_a_call(mine) == before
        weights[4, 5] = 2
        assert for_a_call(mine) != before


def test_a_player_that_cannot_be_read_always_differs():
    hidden = (n for n in range(3))
    assert for_a_call(lambda view: hidden) != for_a_call(lambda view: hidden)


@pytest.mark.parametrize("bug", [8, 11, 13])
def test_a_sweep_refuses_an_edit_that_changes_one_board(bug, tmp_path):
    def make(bug):
        def mine(view, weight=1.0):
            k = -weight if view.rules.rows == bug else weight
            return view.cover(2) + k * view.cover(2, hits=1)

        return mine

    settings = {"vary": {"board": "8..13", "weight": [20, 50]}, "games": 10}
    gunnery.sweep(make(bug), out=tmp_path, **settings)
    assert gunnery.sweep(make(bug), out=tmp_path, **settings).finished
    with pytest.raises(ValueError, match="mine"):
        gunnery.sweep(make(None), out=tmp_path, **settings)


def test_a_folder_refuses_an_edit_that_no_trial_game_shows(tmp_path):
    def make(rare):
        return lambda view: view.untried * (len(view.history) != rare)

    gunnery.run({"mine": make(98)}, games=10, out=tmp_path, **SMALL)
    with pytest.raises(ValueError, match="mine"):
        gunnery.run({"mine": make(99)}, games=10, out=tmp_path, **SMALL)


OUTSIDE = """
import functools, os, sys, threading
from pathlib import Path
import numpy as np

class Loader:
    def __init__(self): self.weights = np.load("w.npy")
    def shoot(self, view): note()

def note():
    with open("notes.txt", "a") as notes: print("shot", file=notes)

@functools.cache
def cached(): return (FOLDER / "k.txt").read_text()

FOLDER, ARCHIVE, LOCAL = Path("data"), np.load("w.npz"), threading.local()
LOCAL.value = VALUE
vectorised = np.frompyfunc(lambda x: VALUE, 1, 1)
"""


@pytest.mark.parametrize(
    "used",
    [
        *("Loader", "cached()", "ARCHIVE", "LOCAL.value", "vectorised(1)"),
        *("sys.argv[1]", "os.environ['DEPTH']", "os.getenv('DEPTH')"),
    ],
)
def test_what_a_player_reads_counts_and_what_it_writes_does_not(
    used, folder, monkeypatch
):
    (folder / "data").mkdir()

    def with_value(value):
        np.save("w.npy", [value])
        np.savez("w.npz", a=[value])
        (folder / "data/k.txt").write_text(str(value))
        monkeypatch.setenv("DEPTH", str(value))
        monkeypatch.setattr(sys, "argv", ["mine.py", str(value)])
        scope = {"VALUE": value}
        exec(f"{OUTSIDE}player = lambda view: (note(), {used})", scope)  # noqa: S102
        scope["note"]()
        with scope["ARCHIVE"]:
            return digest(scope["player"])

    assert with_value(1) == with_value(1) != with_value(2)


@pytest.mark.parametrize(
    ("read", "is_named"),
    [("{}.VALUE", True), ("getattr({}, 'VALUE')", True), ("getattr({}, view)", False)],
)
def test_a_global_counts_when_it_is_read_through_its_module(read, is_named):
    read = read.format("sys.modules[__name__]")

    def with_value(value, other=0):
        scope = {"sys": sys, "VALUE": value, "OTHER": other}
        exec(f"player = lambda view: {read}", scope)  # noqa: S102
        return digest(scope["player"])

    assert with_value(1) == with_value(1) != with_value(2)
    assert (with_value(1, other=1) == with_value(1)) == is_named
