#!/usr/bin/env python3
"""A Gunnery bot that fires beside its hits, and hides its ships at random."""

import random
import sys

DOWN = 32  # A cell is DOWN * row + column, so A1 is 1 and B1 is 33.
SIDES, CORNERS = [1, -1, DOWN, -DOWN], [DOWN + 1, DOWN - 1, 1 - DOWN, -1 - DOWN]
NAMES = {DOWN * r + c: f"{chr(65 + r)}{c}" for r in range(26) for c in range(1, 27)}
CELLS = {name: cell for cell, name in NAMES.items()}


def shoot(untried: list[int], hits: set[int]) -> int:
    """Your strategy goes here."""
    beside = {hit + side for hit in hits for side in SIDES}
    return random.choice([cell for cell in untried if cell in beside] or untried)


def place(board: list[int], lengths: list[int], berth: list[int]) -> list[range]:
    """Lays one ship after another, and starts again if one has no room."""
    free, fleet = set(board), []
    for length in lengths:
        ships = [range(c, c + length * step, step) for c in board for step in (1, DOWN)]
        if not (ships := [ship for ship in ships if free.issuperset(ship)]):
            return place(board, lengths, berth)
        fleet.append(random.choice(ships))
        free -= {cell + step for cell in fleet[-1] for step in [0, *berth]}
    return fleet


lengths = []
for word, *rest in map(str.split, sys.stdin):
    if word == "board":
        rows, columns = map(int, rest)
        board = [DOWN * r + c + 1 for r in range(rows) for c in range(columns)]
    elif word == "touching":
        berth = {"any": [], "corners": SIDES, "none": SIDES + CORNERS}[rest[0]]
    elif word == "ship":
        lengths.append(int(rest[0]))
    elif word == "ready?":
        print("ready shoot place", flush=True)
    elif word == "game":
        random.seed(int(rest[0]))
        untried, hits = board.copy(), set[int]()
    elif word == "hit":
        hits.add(CELLS[rest[0]])
    elif word == "shoot":
        for _ in range(int(rest[0])):
            untried.remove(cell := shoot(untried, hits))
            print(NAMES[cell], end=" ")
        print(flush=True)
    elif word == "place":
        fleet = place(board, lengths, berth)
        print(*(f"{NAMES[ship[0]]}-{NAMES[ship[-1]]}" for ship in fleet), flush=True)
