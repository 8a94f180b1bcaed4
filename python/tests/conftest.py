import signal
import subprocess
import sys

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture
def command(tmp_path):
    """Runs the command line in the test's folder."""

    def run(*words, program=("-m", "gunnery")):
        words = [sys.executable, *program, *map(str, words)]
        return subprocess.run(
            words, cwd=tmp_path, capture_output=True, text=True, check=False
        )

    return run


def pytest_configure():
    # A background job starts with SIGINT ignored, and a test of Ctrl-C would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
