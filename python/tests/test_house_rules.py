"""Shaped ships, heads, blocked cells, shown wrecks, fixed salvos and equal turns."""

import pickle

import gunnery
import numpy as np
import pytest
from gunnery import Game, Rules
from gunnery.envs import observe
from players import HOUSE_RULES, games, many, one

TUG = Rules(board="3x4", fleet=[("Tug", "HX/X."), 2], blocked="C4", wrecks="shown")


def all_fleets(rules, placed=()):
    if len(placed) == len(rules.ships):
        yield placed
    for place in rules.next_places(placed):
        yield from all_fleets(rules, (*placed, place))


@pytest.mark.parametrize("settings", HOUSE_RULES)
def test_rules_are_remade_from_their_attributes_and_their_pickle(settings):
    rules = Rules(**settings)
    keys = "board touching answers turns flips blocked wrecks salvo_size equal_turns"
    remade = Rules(fleet=rules.ships, **{it: getattr(rules, it) for it in keys.split()})
    assert remade.to_toml().partition("\n")[2] == rules.to_toml().partition("\n")[2]
    assert {pickle.loads(pickle.dumps(rules))} == {rules}
    assert rules != Rules(rules, flips=not rules.flips)


def test_rules_show_the_house_rules_in_use():
    rules = Rules(TUG, flips=True, turns="salvo", salvo_size=2, equal_turns=True)
    assert repr(rules).endswith(
        "fleet ['HX/X.', 2], touching any, answers sunk-name, turns salvo, "
        "flips, blocked C4, wrecks shown, salvo_size 2, equal_turns>"
    )
    assert repr(Rules()).endswith(
        "[5, 4, 3, 3, 2], touching any, answers sunk-name, turns single>"
    )
    assert (rules.open_cells, rules.has_heads) == (11, True)
    plain = Rules(rules, blocked=[], salvo_size="afloat")
    assert (plain.blocked, plain.salvo_size) == ([], None)


@pytest.mark.parametrize(
    "fleet",
    [
        [("Tug", "XX/X."), ("Raft", 2)],
        {"Tug": "XX/X.", "Raft": np.int8(2)},
        [{"name": "Tug", "shape": "XX/X."}, {"name": "Raft", "length": 2}],
    ],
)
def test_a_fleet_may_name_its_shapes(fleet):
    assert Rules(fleet=fleet).ships == [("Tug", "XX/X."), ("Raft", 2)]


def test_a_fleet_may_mix_lengths_rectangles_and_drawings():
    rules = Rules(fleet=[5, "3x2", "X./XX"])
    assert rules == Rules(fleet="5,3x2,X./XX")
    assert (rules.kinds, rules.fleet) == (
        ["5", "3x2", "X./XX"],
        [5, "XX/XX/XX", "X./XX"],
    )


@pytest.mark.parametrize(
    "blocked",
    [
        "A1,B2",
        ["B2", (0, 0)],
        {"A1", "B2"},
        np.eye(2, dtype=bool),
        np.argwhere(np.eye(2)),
    ],
)
def test_blocked_cells_are_text_pairs_or_a_mask(blocked):
    assert Rules(blocked=blocked).blocked == ["A1", "B2"]
    assert Rules(blocked=(1, 2)).blocked == ["B3"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"fleet": ["HX/XH"]}, "fleet: .*2 heads"),
        ({"fleet": [(3, 2)]}, "fleet: .*a shape in quotes"),
        ({"blocked": [5]}, "blocked: 5 is not a cell"),
        ({"blocked": [(0, -1)]}, "blocked: .* is not a cell"),
        ({"blocked": np.ones((30, 30), bool)}, "larger than any board"),
        ({"blocked": [(10, 0)]}, "K1 is off the 10x10 board"),
        ({"wrecks": "shown", "answers": "hit"}, "announce no sinking"),
        ({"salvo_size": 3}, "salvo"),
    ],
)
def test_rules_that_cannot_be_meant_name_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**settings)


def test_a_view_and_its_pickle_show_blocked_cells_and_wrecks():
    game = Game(TUG, "A1/A2/B1 B3-B4")
    with pytest.raises(ValueError, match="blocked"):
        game.fire("C4")
    game.fire("A2")
    (shot,) = game.fire("A1")
    assert repr(shot) == "<Shot A1 hit sunk:Tug@A1/A2/B1>"
    assert pickle.loads(pickle.dumps(shot)).wrecks == ["A1/A2/B1"]
    for view in (game.view(), pickle.loads(pickle.dumps(game.view()))):
        assert repr(view).splitlines()[1:] == [
            "A  #  #  .  .",
            "B  +  .  .  .",
            "C  .  .  .  ^",
        ]
        assert (view.blocked.sum(), view.wrecks.sum(), view.untried.sum()) == (1, 3, 9)
        assert (view.untried & ~view.unknown == view.wrecks & ~view.hits).all()
        assert view.history == game.history()
        assert (observe(view) == observe(game.view())).all()
    assert 'title="wreck"' in game._repr_html_()


def test_cover_adds_up_every_shape_of_a_size():
    view = Game(Rules(board="3x3", fleet=[3, "XX/X."]), "C1-C3 A1/A2/B1").view()
    assert (view.lengths, view.afloat(3)) == ((3,), 2)
    assert view.cover(3).tolist() == [[5, 8, 5], [8, 14, 8], [5, 8, 5]]
    view = Game(Rules(board="3x3", fleet=["3x2"]), "A1/A2/A3/B1/B2/B3").view()
    assert view.cover(6).sum() == 4 * 6


def test_odds_and_heatmaps_are_those_of_the_fleets_that_fit():
    heads, fleets = np.zeros((3, 4)), 0
    for fleet in all_fleets(TUG):
        game = Game(TUG, fleet)
        if [(it.hit, it.sunk) for it in game.fire("B2")] == [(True, [])]:
            head, view = fleet[0][:2], game.view()
            heads["ABC".index(head[0]), int(head[1]) - 1] += 1
            fleets += 1
    table = gunnery.heatmap(TUG, shots="B2=hit")
    assert gunnery.count(TUG, shots="B2=hit") == fleets
    assert np.allclose(view.head_odds(), heads / fleets)
    assert np.allclose(table.head_probability, view.head_odds().flat)
    assert np.allclose(table.probability, view.odds().flat)
    assert gunnery.count("planes") == 66_816


def test_a_heatmap_takes_wrecks_and_has_the_commands_columns(command, tmp_path):
    (tmp_path / "tug.toml").write_text(TUG.to_toml())
    shots = "A1=sunk:Tug@A1/A2/B1"
    printed = command("heatmap", "--rules=tug.toml", "--shots", shots, "--format=csv")
    table = gunnery.heatmap(TUG, shots=shots)
    assert printed.stdout.split()[0] == ",".join(table.columns)
    assert list(table.cell[table.probability == 1]) == ["A1", "A2", "B1"]


@pytest.mark.parametrize("wrecks", ["hidden", "shown"])
def test_odds_are_estimated_for_more_shapes_than_can_be_counted_or_drawn(wrecks):
    fleet = ["HX/X.", "XHX/.X.", "2x2", 3] * 8
    rules = Rules(
        board="26x26", fleet=fleet, turns="salvo", blocked="A1-A9", wrecks=wrecks
    )
    game = Game(rules, rules.random_fleet(gunnery.Stream(1)))
    cells = np.random.default_rng(0).permutation(range(9, 26 * 26)).tolist()
    for _ in range(10):
        game.fire([cells.pop() for _ in range(game.shots_due)])
    view = game.view()
    odds, heads = view.odds(), view.head_odds()
    assert odds.sum() == pytest.approx(rules.ship_cells, rel=0.05)
    assert heads.sum() == pytest.approx(16, rel=0.1)
    assert (heads <= odds).all() and (odds[view.hits | view.wrecks] == 1).all()
    assert not odds[view.misses | view.blocked].any()


@pytest.mark.parametrize("settings", HOUSE_RULES)
def test_a_strategy_made_of_covers_plays_alike_alone_and_batched(settings):
    rows = games(many, games=40, **settings)
    assert rows.equals(games(one, games=40, **settings))
    assert rows.shots.mean() < 0.8 * games("random", games=40, **settings).shots.mean()


def test_a_placer_gives_a_shape_as_text_or_as_cells_with_the_head_first():
    def fleets(*ships):
        played = games(
            "density", rules=TUG, games=2, placement=lambda rules: list(ships)
        )
        return set(played.fleet)

    cells = [(1, 1), (0, 1), "B1"]
    assert (
        fleets("B2/A2/B1", "A3-A4") == fleets(cells, ["A3", "A4"]) == {"B2/A2/B1 A3-A4"}
    )
    with pytest.raises(gunnery.StrategyError, match="head first"):
        fleets(cells[::-1], "A3-A4")


def test_a_duel_with_equal_turns_can_be_drawn():
    game = Game.duel(Rules(board="1x3", fleet=[1], equal_turns=True), ["A1", "A2"])
    game.fire("A2")
    assert (game.is_over, game.winner, game.mover) == (False, None, 1)
    lost, drawn = game, pickle.loads(pickle.dumps(game))
    lost.fire("A3")
    drawn.fire("A1")
    assert (lost.winner, lost.is_drawn) == (0, False)
    assert (drawn.is_over, drawn.winner, drawn.is_drawn) == (True, None, True)
    assert repr(drawn).count("the fleet is sunk") == 2


def test_a_tournament_counts_draws_and_tells_the_players():
    endings = set()

    class Reader:
        def shoot(self, view):
            return view.untried.argmax()

        def end_game(self, debrief):
            endings.add((debrief.won, debrief.is_drawn))

    rules = Rules(board="1x3", fleet=[1], equal_turns=True)
    # In matches of one game, duels are worked out from solo games.
    result = gunnery.tournament(
        [Reader, "random"], rules=rules, games=60, match_length=2
    )
    assert endings >= {(True, False), (False, False), (False, True)}
    assert list(result.standings.draws) == [result.pairings.draws[0]] * 2
    assert 0 < result.pairings.draws[0] < 60


def test_a_sweep_varies_shapes_and_house_rules():
    vary = {
        "fleet": [[3, "2x2"], ["HX/X."]],
        "blocked": [[], ["A1", (1, 1)]],
        "flips": [False, True],
    }
    result = gunnery.sweep("density", vary, board="5x5", games=20)
    assert len(result.sweep) == 8
    assert set(result.sweep.blocked) == {"none", "A1,B2"}
    assert len(result.plot().lines) == 4


def test_a_player_that_holds_other_house_rules_is_an_edit(tmp_path):
    def run(held):
        def mine(view):
            return view.untried * held.rows

        return gunnery.run(mine, rules=TUG, games=4, out=tmp_path)

    assert run(TUG).summary.equals(run(Rules(TUG)).summary)
    with pytest.raises(ValueError, match="same_players"):
        run(Rules(TUG, blocked="C1"))
