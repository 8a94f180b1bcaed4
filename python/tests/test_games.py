import copy
import pickle

import gunnery
import numpy as np
import pytest
from gunnery import Game, Rules


def test_rules_compare_hash_and_pickle():
    rules = Rules("russian", board=(9, 11))
    assert (rules.board, rules.touching, rules.fleet[:3]) == (
        (9, 11),
        "none",
        [4, 3, 3],
    )
    assert {pickle.loads(pickle.dumps(rules))} == {rules} != {Rules.preset("russian")}
    assert Rules() == Rules.classic()
    with pytest.raises(ValueError, match="corners"):
        Rules(touching="corner")


def test_a_view_shows_the_answers_and_what_follows():
    game = Game(Rules(board="2x4", fleet=[3, 2]), "A1-A3 B3-B4")
    for cell in ("B1", (0, 1), 6, "B4"):
        game.fire(cell)
    view = game.view()
    assert repr(view) == "   1  2  3  4\nA  .  X  .  .\nB  o  .  #  #"
    assert (view.lengths, view.afloat(3), view.afloat(2)) == ((3, 2), 1, 0)
    assert view.cover(3, hits=1).tolist() == [[1, 2, 2, 1], [0, 0, 0, 0]]
    assert view.odds().tolist() == [[0.5, 1, 1, 0.5], [0, 0, 1, 1]]
    assert not view.cover(10**9).any()
    history = pickle.loads(pickle.dumps(view.history))
    assert [(it.cell, it.hit, it.sunk) for it in history[::3]] == [
        ("B1", False, []),
        ("B4", True, ["2"]),
    ]
    assert view._repr_html_().count("<td") == 8


def test_a_refused_shot_changes_nothing_and_a_copy_is_independent():
    game = Game(Rules(board="1x3", fleet=[2]), ["A1-A2"])
    game.fire("A1")
    for cells in ("A1", "B1", ["A2", "A3"], None, (0, -1), 2**70):
        with pytest.raises(ValueError, match="the player"):
            game.fire(cells)
    other = copy.deepcopy(game)
    other.fire("A2")
    assert (game.is_over, game.score().shots, other.winner) == (False, 1, 0)
    with pytest.raises(ValueError, match="no player 1"):
        game.view(1)


def test_a_salvo_duel_shrinks_with_the_fleet():
    game = Game.duel(
        Rules(board="3x3", fleet=[1, 1], turns="salvo"), ["A1 C3", "A2 C2"], 1
    )
    assert [shot.hit for shot in game.fire(["A1", "B1"])] == [True, False]
    assert (game.mover, game.shots_due, game.enemy_afloat(1)) == (0, 1, 1)
    assert game._repr_html_().count("<table") == 2


def test_counts_are_the_known_ones_and_the_commands(command):
    assert gunnery.count() == 30_093_975_536
    flags = {"board": "6x6", "fleet": "3,2", "shots": "B3=miss,C4=hit"}
    words = [f"--{name}={value}" for name, value in flags.items()]
    rows = [
        it.split(",")
        for it in command("heatmap", *words, "--format=csv").stdout.split()
    ]
    table = gunnery.heatmap(**flags)
    assert list(table.columns) == rows[0]
    assert list(table.fleets) == [int(row[1]) for row in rows[1:]]
    assert np.isclose(table.probability.sum(), 5)


def test_impossible_answers_name_the_shot():
    with pytest.raises(ValueError, match="no fleet explains shot 2, A2=miss"):
        gunnery.count(board="1x3", fleet=[2], shots=["A1=hit", "A2=miss"])


def test_odds_are_estimated_where_no_fleet_can_be_counted_or_drawn():
    rules = gunnery.Rules("salvo", board="26x26", fleet=[5, 4, 3, 2] * 8)
    game = gunnery.Game(rules, rules.random_fleet(gunnery.Stream(1)))
    cells = np.random.default_rng(0).permutation(26 * 26).tolist()
    for _ in range(10):
        game.fire([cells.pop() for _ in range(game.shots_due)])
    view = game.view()
    odds = view.odds()
    while not game.is_over:
        game.fire([cells.pop() for _ in range(game.shots_due)])
    assert odds.sum() == pytest.approx(rules.ship_cells, rel=0.02)
    assert (odds[~view.untried] == view.hits[~view.untried]).all()
    truth, guess = game.view().hits[view.untried], odds[view.untried]
    assert ((guess - truth) ** 2).mean() < 0.7 * truth.var()
