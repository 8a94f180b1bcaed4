"""Strategies and helpers that several tests share."""

import gunnery

PRESETS = ["classic", "hasbro", "paper", "russian", "german", "salvo", "salvo-hidden"]
# Between them these have every kind of ship and every house rule.
HOUSE_RULES = [
    {"rules": "planes"},
    {"board": "6x6", "fleet": ["HX/X.", "2x2", 2], "flips": True, "touching": "none"},
    {
        "board": "6x7",
        "fleet": ["XHX/.X.", "X.X"],
        "blocked": "A1,C3-C5",
        "wrecks": "shown",
    },
    {
        "rules": "salvo",
        "board": "7x7",
        "salvo_size": 3,
        "wrecks": "shown",
        "equal_turns": True,
    },
]
SMALL = {"board": "5x6", "fleet": [3, 2]}


def one(view, weight=50.0):
    noise = view.random() / 2
    return noise + sum(
        view.afloat(n) * (view.cover(n) + weight * view.cover(n, hits=1))
        for n in view.lengths
    )


@gunnery.batched
def many(views, weight=50.0):
    noise = views.random() / 2
    return noise + sum(
        views.afloat(n)[:, None, None]
        * (views.cover(n) + weight * views.cover(n, hits=1))
        for n in views.lengths
    )


def games(strategy, **settings):
    """The rows of a strategy's games, under a fixed name."""
    return gunnery.run({"mine": strategy}, per_game=True, **settings).games


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
