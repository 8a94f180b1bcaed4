"""Tells an installed library's code from the user's own."""

import functools
import importlib.metadata
import importlib.util
import sys
import sysconfig
from pathlib import Path
from types import FunctionType

_INSTALLED = {"site-packages", "dist-packages"}


@functools.cache
def library_of(module: str) -> str | None:
    """The name and version of the library that has a module, unless it is the user's."""
    package = module.partition(".")[0]
    path = None if package == "__main__" else _path(package)
    if path is None:
        return None
    is_installed = not _INSTALLED.isdisjoint(path.parts)
    if is_installed or package == "gunnery":
        return " ".join([package, *_versions(package)])
    is_standard = path.name in ("built-in", "frozen") or path.is_relative_to(
        sysconfig.get_path("stdlib")
    )
    return "Python {}.{}".format(*sys.version_info) if is_standard else None


def library_of_function(function: FunctionType) -> str | None:
    """A decorator's wrapper takes the `__module__` of what it wraps, but not its globals."""
    return library_of(function.__globals__.get("__name__") or "__main__")


def _path(package: str) -> Path | None:
    """Where a package is, without importing it."""
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return None
    places = [spec.origin, *(spec.submodule_search_locations or [])] if spec else []
    return next((Path(place) for place in places if place), None)


def _versions(package: str) -> list[str]:
    try:
        return [importlib.metadata.version(package)]
    except importlib.metadata.PackageNotFoundError:
        # This reads every distribution's list of files, which can take seconds.
        names = importlib.metadata.packages_distributions().get(package, [])
        return [importlib.metadata.version(name) for name in sorted(set(names))]
