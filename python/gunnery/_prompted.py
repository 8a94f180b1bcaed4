"""A strategy that is asked for its shots in words."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass

from ._native import View, prompted_shot

_MOST_RETRIES = 255


@dataclass(frozen=True)
class Prompted:
    """What `prompted` returns. Called with a view, it gives the flat index of a legal shot."""

    ask: Callable[[str], str]
    retries: int

    def __call__(self, view: View) -> int:
        if not isinstance(view, View):
            raise TypeError("a prompted strategy takes one view, and not a batch")
        return prompted_shot(self, view)


def prompted(ask: Callable[[str], str], retries: int = 2) -> Prompted:
    """A strategy from a function that takes text and returns text, as a language model does.

    A prompt is `view.text()` and a question, and the shot is the last cell in the reply.
    After an illegal reply it says what was wrong and asks again, up to `retries` times,
    and then fires at random. Results count both, as `illegal_replies` and `random_shots`.
    """
    if not callable(ask):
        raise TypeError(f"prompted takes a function from text to text, not {ask!r:.60}")
    if not isinstance(retries, numbers.Integral) or not 0 <= retries <= _MOST_RETRIES:
        advice = f"give a whole number from 0 to {_MOST_RETRIES}"
        raise ValueError(f"retries is {retries!r:.60}: {advice}")
    return Prompted(ask, int(retries))
