import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("python", r"adjusted_verdict\n0 +mine +\S+ +(better|worse)"),
        ("tutorial", r"mine +[56]\.\d+ +worse(.|\n)*pull=[234]\S* +-[45]\.\d+ +better"),
        ("notebooks", r"mine:weight=\S+ & \d+\.\d+ & \["),
        ("environments", r"1 +2 +3 +4 +5 +6"),
        ("positions", r"'sunk:Destroyer': 0.027548(.|\n)*look_ahead +-?0\.\d+"),
        ("teachers", r"pupil +4[4-6]\.\d+(.|\n)*illegal_replies"),
    ],
)
def test_the_examples_of_a_page_run_in_order(name, printed, tmp_path):
    page = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    (tmp_path / "examples.py").write_text("\n".join(examples), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "examples.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert re.search(printed, done.stdout), done.stdout


def test_the_readme_shows_the_example_that_is_run():
    readme, page = (
        (ROOT / name).read_text(encoding="utf-8")
        for name in ["README.md", "docs/python.md"]
    )
    assert f"```{page.split('```')[1]}```" in readme
