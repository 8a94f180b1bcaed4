import functools
import traceback

import gunnery
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from players import PRESETS, SMALL, games, many, one


@pytest.mark.parametrize("rules", PRESETS)
def test_both_forms_play_the_same_games_at_any_batch_size(rules):
    plain = games(one, rules=rules, games=12)
    for size in (1, 5, None):
        assert_frame_equal(games(many, rules=rules, games=12, batch_size=size), plain)
    duels = [
        gunnery.tournament(
            {"mine": it, "other": "parity@edges"}, rules=rules, games=6, per_game=True
        )
        for it in (one, many)
    ]
    assert_frame_equal(duels[0].games, duels[1].games)


@pytest.mark.parametrize("board", ["1x7", "12x13", "26x26"])
def test_equal_scores_play_the_games_of_random(board):
    settings = {"games": 5, "board": board, "fleet": [3, 2]}
    expected = games("random", **settings)
    assert_frame_equal(games(lambda view: view.untried, **settings), expected)
    assert_frame_equal(
        games(gunnery.batched(lambda views: views.hits), **settings), expected
    )


def first_untried(view):
    return int(view.untried.argmax())


DESCENDING = np.arange(30, 0, -1).reshape(5, 6)


@pytest.mark.parametrize(
    "strategy",
    [
        lambda view: view.untried.argmax(),
        lambda view: divmod(first_untried(view), 6),
        lambda view: np.argwhere(view.untried)[0],
        lambda view: (
            "ABCDE"[first_untried(view) // 6] + str(first_untried(view) % 6 + 1)
        ),
        lambda view: DESCENDING.tolist(),
        lambda view: DESCENDING.ravel(),
        lambda view: np.asfortranarray(DESCENDING),
        lambda view: DESCENDING.astype(">f4"),
        lambda view: DESCENDING.astype(np.uint64) + np.uint64(2**63 - 9),
        lambda view: np.where(view.untried, DESCENDING, np.nan),
        lambda view: np.ma.masked_where(
            DESCENDING < 30 - len(view.history), -DESCENDING
        ),
        gunnery.batched(lambda views: views.untried.reshape(len(views), -1).argmax(1)),
        gunnery.batched(lambda views: [first_untried(view) for view in views]),
        gunnery.batched(lambda views: np.broadcast_to(DESCENDING, views.untried.shape)),
    ],
)
def test_every_way_of_naming_a_shot_is_read_alike(strategy):
    assert_frame_equal(
        games(strategy, games=6, **SMALL), games(first_untried, games=6, **SMALL)
    )


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda view: None, "returned None"),
        (lambda view: True, "returned True"),
        (lambda view: 1.5, r"shape \(\)"),
        (
            lambda view: np.zeros((6, 5)),
            r"shape \(6, 5\): give scores of shape \(5, 6\)",
        ),
        (lambda view: np.zeros((5, 6), complex), "returned array"),
        (lambda view: np.full((5, 6), np.nan), "A1 a score that is not a number"),
        (lambda view: "A1", "fired at A1 twice"),
        (lambda view: "Z9", "off the board"),
        (lambda view: "nowhere", "not a cell"),
        (lambda view: (-1, 0), "off the 5x6 board"),
        (lambda view: 30, "give 0 to 29"),
        (lambda view: 10**30, "returned 1000"),
        (lambda view: view.cover(0), "length from 1"),
        (gunnery.batched(lambda views: views.untried[0]), r"shape \(5, 6\)"),
        (gunnery.batched(lambda views: np.zeros(len(views))), "whole numbers"),
        (gunnery.batched(lambda views: np.zeros(len(views), int)), "fired at A1 twice"),
    ],
)
def test_a_bad_move_names_the_strategy_and_the_game(strategy, message):
    with pytest.raises(gunnery.StrategyError, match=f"in game 0, mine .*{message}"):
        games(strategy, games=3, **SMALL)


def fussy(view):
    if (
        view.hits[..., 0, 0] & view.hits[..., 1, 0] & (view.random()[..., 0, 0] < 0.5)
    ).any():
        raise ZeroDivisionError("a corner")
    return view.untried


def test_an_exception_keeps_its_traceback_and_the_saved_games(tmp_path):
    with pytest.raises(
        gunnery.StrategyError, match=r"game \d+, fussy raised Zero.*corner"
    ) as caught:
        gunnery.run(fussy, games=500, out=tmp_path, **SMALL)
    assert "in fussy" in "".join(traceback.format_exception(caught.value))
    seen = []
    mended = {"fussy": lambda view: (view.random(), view.untried)[1]}
    settings = {"same_players": True, "progress": lambda games, _: seen.append(games)}
    gunnery.run(mended, games=500, out=tmp_path, **settings, **SMALL)
    assert seen[0] > 0


def test_an_exception_in_a_batch_forfeits_only_its_own_game():
    settings = {"games": 150, "on_fault": "forfeit", **SMALL}
    assert gunnery.run(fussy, **settings).summary.faults[0] > 0
    in_batches = gunnery.batched(lambda views: fussy(views))
    assert_frame_equal(games(in_batches, **settings), games(fussy, **settings))


@pytest.mark.parametrize("wrap", [gunnery.batched, lambda it: it])
def test_arrays_and_views_that_are_kept_never_change(wrap):
    kept = []

    def hoarder(view):
        untried = view.untried
        kept.append((view, untried, untried.copy()))
        view.untried[...] = False
        return untried

    assert_frame_equal(
        games(wrap(hoarder), games=8, **SMALL), games("random", games=8, **SMALL)
    )
    for view, untried, copy in kept:
        assert (untried == copy).all()
        assert (view.untried == copy).all()


def test_keyword_parameters_are_options():
    seen = set()

    def mine(view, Depth=1, rate: float = 1, eager=False, style="a", limit=None):
        seen.add((Depth, rate, eager, style, limit))
        return view.untried

    typed = "mine:depth=2,rate=0.5,eager=true,style=b,limit=7"
    result = gunnery.run(
        [mine, typed, functools.partial(mine, Depth=3)], games=1, **SMALL
    )
    assert seen == {
        (1, 1, False, "a", None),
        (2, 0.5, True, "b", 7),
        (3, 1, False, "a", None),
    }
    assert result.summary.strategy[2] == "mine:depth=3"
    with pytest.raises(ValueError, match="whole number"):
        gunnery.run([mine, "mine:depth=0.5"])


class Learner:
    """Fires first where it has found ships before, and always hides in one place."""

    def __init__(self):
        self.found = np.zeros((5, 6))

    def shoot(self, view, stream):
        scores = np.where(view.untried, self.found, -1)
        return stream.pick(scores == scores.max())

    def end_game(self, debrief):
        for shot in debrief.own_shots or []:
            self.found[shot.row, shot.column] += shot.hit

    def place(self, rules, game, stream):
        return ["A1-A3", "E5-E6"]


@pytest.mark.parametrize("learner", [Learner, Learner()])
def test_a_class_remembers_its_match_and_no_more(learner):
    shots = games(learner, placement=learner, games=12, match_length=3, **SMALL).shots
    assert [shots[game] == 5 for game in range(12)] == [False, True, True] * 4


def test_a_class_may_choose_a_whole_volley():
    class Rows:
        def shoot(self, view):
            raise AssertionError("the volley was chosen")

        def volley(self, view, size):
            return np.flatnonzero(view.untried)[:size]

    settings = {"turns": "salvo", "games": 6, **SMALL}
    assert_frame_equal(games(Rows, **settings), games(first_untried, **settings))


def test_a_placement_is_a_function_and_is_refereed():
    def uniform_again(rules, stream):
        return rules.random_fleet(stream)

    assert_frame_equal(
        games("random", placement=uniform_again, games=9), games("random", games=9)
    )
    with pytest.raises(
        gunnery.StrategyError, match="in game 0, lambda placed an illegal fleet"
    ):
        gunnery.run("random", placement=lambda rules: "A1-A3 A1-A2", **SMALL)


def test_a_player_of_a_tournament_may_bring_its_placement():
    def corner(rules):
        fleet = []
        while places := rules.next_places(fleet):
            fleet.append(places[0])
        return fleet

    result = gunnery.tournament([(many, corner), Learner, "random"], games=4, **SMALL)
    assert set(result.standings.player) == {"many@corner", "Learner@Learner", "random"}


def test_threads_change_no_game():
    assert_frame_equal(
        games(many, games=40, threads=2, **SMALL), games(many, games=40, **SMALL)
    )


def test_analyse_takes_a_strategy_in_python():
    spending = gunnery.analyse(many, against=first_untried, games=20, **SMALL).spending
    assert set(spending.strategy) == {"many", "first_untried"}


@pytest.mark.parametrize("byte", [1, 2, 255])
def test_any_byte_but_zero_is_true_as_it_is_to_numpy(byte):
    def beside_hits(view):
        return np.sign(view.cover(2, hits=1))

    def flagged(views):
        return (beside_hits(views) * byte).astype(np.uint8).view(bool)

    wanted = games(beside_hits, games=20).shots
    assert games(gunnery.batched(flagged), games=20).shots.equals(wanted)
