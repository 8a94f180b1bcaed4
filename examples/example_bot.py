#!/usr/bin/env python3
"""A Gunnery bot that fires beside its hits, and hides its ships at random.

gunnery compare density mine --bot "mine=python3 example_bot.py" --games 1000
"""

import random
import sys

Cell = tuple[int, int]  # Row and column, from 0.


def spell(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def shoot(untried: list[Cell], hits: set[Cell]) -> Cell:
    """Your strategy goes here."""
    beside = [(r, c) for r, c in untried if hits & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}]
    return random.choice(beside or untried)


def place(board: list[Cell], lengths: list[int], touching: str) -> list[list[Cell]]:
    """Lays one ship after another, and starts again if one has no room."""
    reach = {"any": 0, "corners": 1, "none": 2}[touching]
    berth = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if abs(r) + abs(c) <= reach]
    while True:
        free, fleet = set(board), []
        for length in lengths:
            ships = [[(r + i * down, c + i * (1 - down)) for i in range(length)] for r, c in board for down in (0, 1)]
            if not (ships := [ship for ship in ships if free.issuperset(ship)]):
                break
            fleet.append(random.choice(ships))
            free -= {(r + dr, c + dc) for r, c in fleet[-1] for dr, dc in berth}
        else:
            return fleet


lengths: list[int] = []
hits: set[Cell] = set()
for line in sys.stdin:
    word, *rest = line.split()
    if word == "board":
        board = [(r, c) for r in range(int(rest[0])) for c in range(int(rest[1]))]
    elif word == "touching":
        touching = rest[0]
    elif word == "ship":
        lengths.append(int(rest[0]))
    elif word == "ready?":
        print("ready shoot place", flush=True)
    elif word == "game":
        random.seed(int(rest[0]))
        untried, hits = board.copy(), set()
    elif word == "hit":
        hits.add((ord(rest[0][0]) - ord("A"), int(rest[0][1:]) - 1))
    elif word == "shoot":
        volley = [untried.pop(untried.index(shoot(untried, hits))) for _ in range(int(rest[0]))]
        print(*map(spell, volley), flush=True)
    elif word == "place":
        print(*(f"{spell(ship[0])}-{spell(ship[-1])}" for ship in place(board, lengths, touching)), flush=True)
