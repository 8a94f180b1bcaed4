//! Holds the lockstep form to the plain form's games, shot for shot.

use gunnery_engine::{
    Answers, Attack, Board, Cell, Fleet, Keys, PackedFleets, Purpose, Rules, Sampler, Stream, Turns, Wrecks,
    duel,
};
use proptest::{prelude::*, sample::select};

use super::{
    bits::Bits,
    grid::Block,
    lanes::{Lanes, LockstepResult},
    packed_games::PackedGames,
    referee::Referee,
    vector::{Vector, with_bits},
};
use crate::{Registry, Simd};

#[path = "../../tests/textbook/cases.rs"]
mod cases;
use cases::{NAMES, roomy_rules, rules_with, seeded};

const SHAPES: &[&str] =
    &["1", "2", "3", "XX/X.", "2x2", "X./X./XX", "XX./.XX", "X.X", ".X./X.X", "X..../..X.X", "3x2"];

/// For each game, each side's shots.
type Shots = Vec<Vec<Vec<Cell>>>;

fn lockstep<B: Bits>(
    rules: &Rules,
    names: &[&str],
    packed: &[&PackedGames],
    bits: B,
) -> (Shots, Vec<LockstepResult>) {
    let forms: Vec<_> =
        names.iter().map(|name| Registry::new().strategy(name, rules).unwrap().textbook.unwrap()).collect();
    let mut shots = vec![vec![Vec::new(); names.len()]; packed[0].games()];
    let mut finish = Vec::new();
    let watch = |lanes: &Lanes<B>, side: usize| {
        for shot in lanes.sides[side].referee.volley().shots {
            for (row, in_row) in shot.cell.rows.iter().enumerate() {
                in_row.for_each_lane(|word, bit| {
                    let column =
                        shot.cell.columns.iter().position(|lanes| lanes.words()[word] >> bit & 1 == 1);
                    shots[lanes.games[word * 64 + bit]][side].push(Cell::new(row, column.unwrap()));
                });
            }
        }
    };
    Lanes::new(rules, &forms, bits).play_watched(packed, &|| false, &mut finish, watch).unwrap();
    assert!(finish.iter().zip(&shots).all(|(finish, shots)| usize::from(finish.shots) == shots[0].len()));
    (shots, finish)
}

fn assert_same_games(rules: &Rules, names: &[&str], games: u64, seed: u64) {
    let sampler = Sampler::new(rules).unwrap();
    let gunner = |name| Registry::new().strategy(name, rules).unwrap().gunner(rules).unwrap();
    let mut attacks: Vec<_> = names.iter().map(|name| Attack::new(rules, gunner(name))).collect();
    let mut dealt = vec![(Vec::new(), PackedFleets::new(rules)); names.len()];
    let (mut plain, mut winners) = (Shots::new(), Vec::new());
    for game in 0..games {
        for (seat, (attack, (keys, fleets))) in (0..).zip(attacks.iter_mut().zip(&mut dealt)) {
            let key = |purpose| Keys::new(seed, purpose, game).next_key();
            let fleet = sampler.sample(game, &mut Stream::new(key(Purpose::Fleet(seat))));
            keys.push(key(Purpose::Shots(seat)));
            fleets.push(&fleet);
            attack.begin(&fleet, key(Purpose::Shots(seat))).unwrap();
        }
        winners.push(match &mut attacks[..] {
            [first, second] => Some(duel([first, second], 0)).filter(|it| it.fault.is_none()).unwrap().winner,
            alone => alone[0].finish().map(|_| Some(0)).unwrap(),
        });
        plain.push(
            attacks
                .iter()
                .map(|attack| attack.history().shots().iter().map(|s| s.cell()).collect())
                .collect(),
        );
    }
    let mut packed = vec![PackedGames::new(rules); names.len()];
    for level in Simd::available() {
        packed.iter_mut().zip(&dealt).for_each(|(packed, (keys, fleets))| packed.fill(keys, fleets, level));
        let packed: Vec<_> = packed.iter().collect();
        let (shots, results) = with_bits!(level, bits => lockstep(rules, names, &packed, bits)).unwrap();
        let winner = |result: &LockstepResult| (!result.drawn).then_some(usize::from(!result.won));
        assert!(results.iter().map(winner).eq(winners.iter().copied()), "{names:?} under {rules:?}");
        for (game, (fast, plain)) in shots.iter().zip(&plain).enumerate() {
            assert_eq!(fast, plain, "{names:?} at {level}, game {game} of {rules:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn solo_games_match_under_random_rules(rules in roomy_rules(), seed: u64) {
        NAMES.iter().for_each(|&name| assert_same_games(&rules, &[name], 40, seed));
    }

    #[test]
    fn games_match_with_shapes(rules in rules_with(SHAPES), other in select(&NAMES[..]), seed: u64) {
        let answers = if rules.answers() == Answers::HitName { Answers::SunkName } else { rules.answers() };
        let rules = rules.to_builder().answers(answers).wrecks(Wrecks::Hidden).build().unwrap();
        prop_assert!(super::can_play(&rules));
        NAMES.iter().for_each(|&name| assert_same_games(&rules, &[name], 60, seed));
        assert_same_games(&rules.to_builder().turns(Turns::Salvo).build().unwrap(), &["density", other], 40, seed);
    }

    #[test]
    fn salvo_duels_match_under_random_rules(rules in roomy_rules(), one in select(&NAMES[..]), other in select(&NAMES[..]), seed: u64) {
        let rules = rules.to_builder().turns(Turns::Salvo).build().unwrap();
        assert_same_games(&rules, &[one, other], 150, seed);
    }
}

#[test]
fn games_match_when_lanes_are_dealt_again() {
    for preset in ["classic", "paper", "hasbro", "salvo", "salvo-hidden"] {
        NAMES.iter().for_each(|&name| assert_same_games(&Rules::preset(preset).unwrap(), &[name], 700, 1));
    }
    let ships = ["X./X./XX", "XXX/.X.", "2x2", "3", "2"].map(|ship| (ship, ship.parse().unwrap()));
    let shapes = Rules::builder().shapes(ships).blocked([Cell::new(4, 4)]).build().unwrap();
    NAMES.iter().for_each(|&name| assert_same_games(&shapes, &[name], 700, 1));
}

#[test]
fn games_match_in_every_lane_when_an_index_takes_two_bytes() {
    let rules = Rules::classic().to_builder().board(Board::new(17, 17).unwrap()).build().unwrap();
    ["random", "hunt-target"].iter().for_each(|&name| assert_same_games(&rules, &[name], 600, 1));
}

#[test]
fn games_match_on_the_largest_board_with_the_longest_ships() {
    let rules =
        Rules::builder().board(Board::new(26, 26).unwrap()).lengths([26, 20, 9, 2, 1]).build().unwrap();
    NAMES.iter().for_each(|&name| assert_same_games(&rules, &[name], 3, 1));
}

#[test]
fn the_referee_refuses_a_repeated_missing_or_double_shot() {
    let (rules, all) = (Rules::classic(), Vector::zero(archmage::ScalarToken).ones());
    let (mut packed, mut fleets) = (PackedGames::new(&rules), PackedFleets::new(&rules));
    fleets.push(&Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules).unwrap());
    packed.fill(&[Keys::new(1, Purpose::Shots(0), 0).next_key()], &fleets, Simd::OFF);
    let game: Vec<_> = packed
        .words_from(0)
        .iter()
        .flat_map(|word| (0..64).map(move |bit| all.when(word >> bit & 1 == 1)))
        .collect();
    let fire = |shots: &[(&[usize], usize)]| {
        let mut referee = Referee::new(&rules, all, true);
        referee.restart(all, &game);
        shots.iter().try_for_each(|&(rows, column)| {
            let mut cell = Block::empty(rules.board(), all);
            rows.iter().for_each(|&row| cell.rows[row] = all);
            cell.columns[column] = all;
            referee.fire(&mut cell, all)
        })?;
        referee.audit(all)
    };
    assert!(fire(&[(&[0], 0), (&[0], 1)]).is_ok());
    assert!(fire(&[(&[0], 0), (&[0], 0)]).is_err());
    assert!(fire(&[(&[], 0)]).is_err());
    assert!(fire(&[(&[0, 1], 0)]).is_err());
}

#[test]
fn density_counts_a_ship_of_six_in_its_one_walk() {
    for (board, lengths) in [("12x12", &[6, 5, 4, 3, 3, 2][..]), ("6x9", &[6, 3])] {
        for answers in [Answers::SunkName, Answers::HitName] {
            let rules = Rules::builder().board(board.parse().unwrap()).lengths(lengths.iter().copied());
            assert_same_games(&rules.answers(answers).build().unwrap(), &["density"], 40, 1);
        }
    }
}
