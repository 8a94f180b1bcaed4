"""What the commands share that make tables, but no result folder."""

from __future__ import annotations

import html
import os
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from . import _native
from ._progress import Progress

PriorLike: TypeAlias = str | os.PathLike[str]
Watcher: TypeAlias = Callable[[int, int, str | None], object]


class Findings:
    """Some tables, which print as their command does."""

    def __init__(self, findings: _native.LooseFindings) -> None:
        #: The names of its tables.
        self.tables = tuple(name.removesuffix(".csv") for name, _ in findings["tables"])
        #: A sentence for each limit of the figures.
        self.caveats = findings["caveats"]
        #: False if it was stopped, and has only what was found by then.
        self.finished = findings["is_finished"]
        self._text = findings["text"]

    def __repr__(self) -> str:
        return "\n".join([self._text.rstrip(), *self.caveats])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


Found = TypeVar("Found", bound=Findings)


def watched(
    kind: type[Found],
    work: Callable[[Watcher], tuple[_native.LooseFindings, BaseException | None]],
    display: Progress,
) -> Found:
    """Does some work behind a progress line. An exception that stops it has the `result` so far."""
    try:
        findings, stop = work(display.update)
    finally:
        display.clear()
    result = kind(findings)
    if stop is not None:
        setattr(stop, "result", result)  # noqa: B010
        raise stop
    for caveat in result.caveats:
        display.note(caveat)
    return result


def read_prior(prior: PriorLike | None, rules: _native.Rules) -> _native.Prior | None:
    """Reads a prior, and says what it has learnt."""
    if prior is None:
        return None
    read = _native.Prior(prior_text(prior), rules)
    for note in read.notes:
        Progress(False).note(note)
    return read


def prior_text(prior: object) -> str:
    if isinstance(prior, os.PathLike):
        # A path is never the name `people`.
        return os.path.join(os.curdir, prior)
    if not isinstance(prior, str):
        advice = 'give the path of a fleets file, or "people"'
        raise TypeError(f"prior is {prior!r:.60}: {advice}")
    return prior
