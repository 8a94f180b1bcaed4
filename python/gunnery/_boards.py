"""Draws what a shooter knows: as text, as HTML and as pixels."""

from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from ._native import Game, View

# The mark, colour and name of each state of a cell.
_STATES = (
    (".", (226, 236, 246), "untried"),
    ("o", (110, 150, 196), "miss"),
    ("X", (232, 96, 60), "hit"),
    ("#", (120, 120, 128), "sunk"),
    ("?", (244, 200, 80), "pending"),
)
_CELL_PIXELS = 24


def _states(view: View) -> NDArray[np.int_]:
    return np.select(
        [view.misses, view.open_hits, view.hits, view.pending], [1, 2, 3, 4]
    )


def as_text(view: View) -> str:
    """A grid of marks: `.` untried, `o` a miss, `X` a hit, `#` sunk and `?` pending."""
    states = _states(view)
    lines = [" " + "".join(f"{column + 1:3}" for column in range(states.shape[1]))]
    for letter, row in zip(ascii_uppercase, states, strict=False):
        lines.append(letter + "".join(f"{_STATES[state][0]:>3}" for state in row))
    return "\n".join(lines)


def as_html(view: View) -> str:
    """A table of coloured cells."""
    states = _states(view)
    style = "width:1.7em;height:1.7em;padding:0;text-align:center"

    def heading(text: object) -> str:
        return f'<th style="{style}">{text}</th>'

    def cell(state: int) -> str:
        mark, colour, name = _STATES[state]
        look = f"{style};border:1px solid white;color:black;background:rgb{colour}"
        return f'<td title="{name}" style="{look}">{mark.strip(".")}</td>'

    rows = ["".join(map(heading, ["", *range(1, states.shape[1] + 1)]))]
    for letter, row in zip(ascii_uppercase, states, strict=False):
        rows.append(heading(letter) + "".join(map(cell, row)))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table style="border-collapse:collapse">{body}</table>'


def as_pixels(view: View) -> NDArray[np.uint8]:
    """An RGB image, with a square for each cell."""
    colours = np.array([colour for _, colour, _ in _STATES], np.uint8)
    image = colours[_states(view)].repeat(_CELL_PIXELS, 0).repeat(_CELL_PIXELS, 1)
    image[::_CELL_PIXELS] = image[:, ::_CELL_PIXELS] = 255
    return image


def _captioned(game: Game) -> list[tuple[str, View]]:
    def caption(player: int) -> str:
        who = f"Player {player}: " if game.players > 1 else ""
        ending = ", and the fleet is sunk" if game.winner == player else ""
        shots = game.score(player).shots
        return f"{who}{shots} shot{'' if shots == 1 else 's'}{ending}"

    return [(caption(player), game.view(player)) for player in range(game.players)]


def game_as_text(game: Game) -> str:
    """Each player's shots. It never shows a fleet."""
    return "\n\n".join(f"{text}\n{as_text(view)}" for text, view in _captioned(game))


def game_as_html(game: Game) -> str:
    """The same, side by side."""
    boards = (
        f"<div><p>{text}</p>{as_html(view)}</div>" for text, view in _captioned(game)
    )
    return f'<div style="display:flex;gap:2em">{"".join(boards)}</div>'
