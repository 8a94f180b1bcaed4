#!/usr/bin/env python3
"""A Gunnery bot that fires beside its hits, and hides its ships at random."""

import random
import sys

DOWN = 64  # A cell is DOWN * row + column, so A1 is 1 and B1 is 65.
SIDES, CORNERS = [1, -1, DOWN, -DOWN], [DOWN + 1, DOWN - 1, 1 - DOWN, -1 - DOWN]
TURNS = [(DOWN, 1), (-1, DOWN), (-DOWN, -1), (1, -DOWN)]  # Steps down and across.
NAMES = {DOWN * r + c: f"{chr(65 + r)}{c}" for r in range(26) for c in range(1, 27)}
CELLS = {name: cell for cell, name in NAMES.items()}


def shoot(untried: list[int], hits: set[int]) -> int:
    """Your strategy goes here."""
    beside = {hit + side for hit in hits for side in SIDES}
    return random.choice([cell for cell in untried if cell in beside] or untried)


def forms(ship: str) -> list[list[int]]:
    """Each way to turn a length or a drawing, as steps from its head or first cell."""
    if ship.isdigit():
        return [[step * n for n in range(int(ship))] for step in (1, DOWN)]
    lines = enumerate(ship.split("/"))
    marks = sorted((mark, r, c) for r, line in lines for c, mark in enumerate(line))
    cells = [(r, c) for mark, r, c in marks if mark != "."]  # H sorts before X.
    top, left = cells[0]
    ways = TURNS + [(across, down) for down, across in TURNS if flips]
    return [[(r - top) * a + (c - left) * b for r, c in cells] for a, b in ways]


def place(board: list[int], ships: list[str], berth: list[int]) -> list[str]:
    """Lays one ship after another, and starts again if one has no room."""
    free, fleet = set(board), list[str]()
    while len(fleet) < len(ships):
        ship = ships[len(fleet)]
        ways = forms(ship)
        places = [[cell + step for step in form] for cell in board for form in ways]
        if not (places := [cells for cells in places if free.issuperset(cells)]):
            free, fleet = set(board), []
            continue
        cells = random.choice(places)
        free -= {cell + step for cell in cells for step in [0, *berth]}
        names = [NAMES[cell] for cell in cells]
        fleet.append(f"{names[0]}-{names[-1]}" if ship.isdigit() else "/".join(names))
    return fleet


ships: list[str] = []
flips = False
for word, *rest in map(str.split, sys.stdin):
    if word == "board":
        rows, columns = map(int, rest)
        board = [DOWN * r + c + 1 for r in range(rows) for c in range(columns)]
    elif word == "touching":
        berth = {"any": [], "corners": SIDES, "none": SIDES + CORNERS}[rest[0]]
    elif word == "ship":
        ships.append(rest[0])
    elif word == "shape":
        ships[-1] = rest[0]
    elif word == "flips":
        flips = True
    elif word == "blocked":
        board = [cell for cell in board if NAMES[cell] not in rest]
    elif word == "ready?":
        print("ready shoot place shapes blocked", flush=True)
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
        print(*place(board, ships, berth), flush=True)
