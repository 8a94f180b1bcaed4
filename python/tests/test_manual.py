import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_examples_of_the_manual_run_in_order(tmp_path):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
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
    assert re.search(r"adjusted_verdict\n0 +mine +\S+ +(better|worse)", done.stdout)


def test_the_readme_shows_the_example_that_is_run():
    readme, page = (
        (ROOT / name).read_text(encoding="utf-8")
        for name in ["README.md", "docs/python.md"]
    )
    assert f"```{page.split('```')[1]}```" in readme
