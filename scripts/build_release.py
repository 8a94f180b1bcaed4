#!/usr/bin/env python3
"""Builds this system's files of a release into a folder: an archive of the program, and a wheel.

It needs Rust, and `pip install -r scripts/requirements-release.txt`. Both are kept only if they play the pinned games.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXE = ".exe" if os.name == "nt" else ""
# The manual, and all that it links to.
MANUAL = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE",
    "docs",
    "examples",
    "harness/examples",
    "results",
]
COMPLETIONS = {
    "bash": "gunnery.bash",
    "zsh": "_gunnery",
    "fish": "gunnery.fish",
    "powershell": "gunnery.ps1",
}


def run(*words: object) -> None:
    subprocess.run(list(map(str, words)), check=True, cwd=ROOT)


def output(*words: object) -> str:
    return subprocess.check_output(list(map(str, words)), cwd=ROOT, encoding="utf-8")


def maturin(target: str, *words: object) -> None:
    """The program is built by maturin too, so that it gets the wheel's linker and shares its libraries."""
    # The library that ends bots with their parent needs glibc 2.30.
    old_glibc = ["--zig", "--compatibility=manylinux_2_31"] if "linux" in target else []
    flags = ["--release", "--locked", "--strip", f"--target={target}", *old_glibc]
    run(sys.executable, "-m", "maturin", "build", *flags, *words)


def build_program(target: str, scratch: Path) -> Path:
    maturin(target, "-m", "harness/Cargo.toml", "--bindings=bin", "--out", scratch)
    cargo = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
    return Path(cargo["target_directory"], target, "release", f"gunnery{EXE}")


def pack(program: Path, target: str, scratch: Path) -> Path:
    """The program with its manual, its man pages and its completions."""
    folder = scratch / "-".join([*output(program, "--version").split(), target])
    for name in output("git", "ls-files", *MANUAL).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    shutil.copy(program, folder)
    index = output(program, "man")
    commands = re.findall(r"^gunnery\\-(\w+)\(1\)$", index, re.MULTILINE)
    files = {"man/man1/gunnery.1": index}
    files |= {f"man/man1/gunnery-{it}.1": output(program, "man", it) for it in commands}
    for shell, name in COMPLETIONS.items():
        files[f"completions/{name}"] = output(program, "completions", shell)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    form = "zip" if EXE else "gztar"
    return Path(shutil.make_archive(str(folder), form, scratch, folder.name))


def check_wheel(wheel: Path, scratch: Path) -> None:
    venv.create(scratch, with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(scratch)}))
    run(scripts / f"python{EXE}", "-m", "pip", "install", "--quiet", wheel)
    run(sys.executable, "scripts/check_signatures.py", scripts / f"gunnery{EXE}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder")
    out = parser.parse_args().out
    target = output("rustc", "--print=host-tuple").strip()
    # maturin looks there for Zig, and for itself.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ["PATH"]]
    )
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        program = build_program(target, scratch / "unused")
        run(sys.executable, "scripts/check_signatures.py", program)
        archive = pack(program, target, scratch)
        maturin(target, "-m", "python/Cargo.toml", "--out", scratch / "wheel")
        [wheel] = (scratch / "wheel").iterdir()
        check_wheel(wheel, scratch / "venv")
        out.mkdir(parents=True, exist_ok=True)
        for file in [archive, wheel]:
            print(shutil.move(file, out / file.name))


if __name__ == "__main__":
    main()
