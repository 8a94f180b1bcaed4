import ast
import graphlib
from pathlib import Path

PYTHON = Path(__file__).resolve().parents[1]


def imported_by(file):
    """The package's files that a file imports, at any depth of its code."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = file.parents[node.level - 1].joinpath(
                *(node.module or "").split(".")
            )
            for name in node.names:
                places = [
                    it for stem in (base / name.name, base) for it in files_of(stem)
                ]
                yield next(it for it in places if it.is_file())


def files_of(module):
    return module.with_suffix(".py"), module.with_suffix(".pyi"), module / "__init__.py"


def test_no_import_goes_in_a_circle():
    files = [*PYTHON.glob("gunnery/**/*.py"), *PYTHON.glob("gunnery/*.pyi")]
    graphlib.TopologicalSorter({it: set(imported_by(it)) for it in files}).prepare()


def test_the_compiled_half_imports_nothing_of_the_package():
    for file in PYTHON.glob("src/*.rs"):
        assert 'import("gunnery' not in file.read_text(encoding="utf-8"), file
