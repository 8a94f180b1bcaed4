//! The tools for one position, against a plain listing of the fleets that fit it.

use std::collections::{BTreeMap, HashMap};

use gunnery_engine::{
    Answered, Cell, Fleet, History, OddsCalculator, Place, PositionError, PositionSampler, Posterior,
    Referee, Rules, Sampler, Stream, Touching, Volley, parse_answer, parse_shots, spell_answer,
};
use proptest::prelude::*;

use crate::listing::{all_fleets, config, random_history, rules, small_rules, stream, volleys_explained};

/// A random position, and the fleets that fit it for a player who is to fire again.
fn position(rules: &Rules, widest: usize, stream: &mut Stream) -> Option<(History, Vec<Fleet>)> {
    let fleets = Some(all_fleets(rules)).filter(|fleets| (1..20_000).contains(&fleets.len()))?;
    let history = random_history(rules, &fleets[stream.below(fleets.len())], widest, stream);
    let fitting = |history: &History| -> Vec<_> {
        let fits = |fleet: &&Fleet| volleys_explained(rules, fleet, history) == history.volleys().len();
        fleets.iter().filter(fits).cloned().collect()
    };
    let mut going_on = history.clone();
    going_on.push(Volley::new(&[], &[]));
    let left = Some(fitting(&going_on)).filter(|left| !left.is_empty()).unwrap_or_else(|| fitting(&history));
    Some((history, left))
}

/// The same for fleets that differ only in the order of ships of one name.
fn identity(fleet: &Fleet, rules: &Rules) -> Vec<(usize, Place)> {
    let mut ships: Vec<_> =
        rules.ships().iter().map(|kind| kind.index()).zip(fleet.places().iter().copied()).collect();
    ships.sort();
    ships
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_sample_is_uniform_over_the_fleets_that_fit(rules in small_rules(20, 4), widest in 1..4usize, seed: u64) {
        let mut stream = stream(seed);
        let Some((history, left)) = position(&rules, widest, &mut stream) else { return Ok(()) };
        let mut sampler = PositionSampler::new(&rules, &history).unwrap();
        prop_assert!(sampler.is_exact());
        let mut seen: HashMap<_, f64> = left.iter().map(|fleet| (identity(fleet, &rules), 0.0)).collect();
        let each = (20_000 / left.len()).clamp(5, 200);
        for _ in 0..each * left.len() {
            *seen.get_mut(&identity(&sampler.draw(&mut stream), &rules)).expect("the fleet fits") += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|seen| (seen - each as f64).powi(2) / each as f64).sum();
        let freedom = left.len() as f64 - 1.0;
        prop_assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt() + 15.0, "{chi_squared} on {freedom}");
    }

    #[test]
    fn the_odds_of_each_ship_match_a_listing(rules in small_rules(20, 5), widest in 1..4usize, seed: u64) {
        let Some((history, left)) = position(&rules, widest, &mut stream(seed)) else { return Ok(()) };
        for &kind in rules.kinds() {
            let odds = OddsCalculator::new(&rules).ship_odds(&history, kind).unwrap();
            for (cell, odds) in rules.board().cells().zip(odds) {
                let has = |fleet: &&Fleet| identity(fleet, &rules).iter().any(|it| it.0 == kind.index() && it.1.contains(cell));
                let share = left.iter().filter(has).count() as f64 / left.len() as f64;
                prop_assert!((odds - share).abs() < 1e-12, "{cell}: {odds} for {share} after {history:?}");
            }
        }
    }

    #[test]
    fn outcomes_match_a_listing(rules in small_rules(20, 4), widest in 1..4usize, seed: u64) {
        let (rules, mut stream) = (rules.to_builder().turns(gunnery_engine::Turns::Salvo).salvo_size(Some(3)).build().unwrap(), stream(seed));
        let Some((history, left)) = position(&rules, widest, &mut stream) else { return Ok(()) };
        let fired: Vec<_> = history.shots().iter().map(|shot| shot.cell()).collect();
        let mut untried: Vec<_> = rules.board().cells().filter(|&cell| !rules.is_blocked(cell) && !fired.contains(&cell)).collect();
        let cells: Vec<_> = (0..widest.min(untried.len())).map(|_| untried.swap_remove(stream.below(untried.len()))).collect();
        let mut listed = BTreeMap::<_, f64>::new();
        for fleet in &left {
            let mut referee = Referee::new(&rules, fleet);
            referee.fire(&fired).unwrap();
            if referee.afloat() > 0 {
                *listed.entry(Answered::as_told(referee.fire(&cells).unwrap(), &rules)).or_default() += 1.0;
            }
        }
        if listed.is_empty() || cells.is_empty() {
            return Ok(());
        }
        let outcomes = OddsCalculator::new(&rules).outcomes(&history, &cells).unwrap();
        let listed: Vec<_> = listed.into_iter().map(|(answer, fleets)| (answer, fleets / left.len() as f64)).collect();
        prop_assert!(outcomes.is_exact);
        prop_assert_eq!(&outcomes.answers, &listed);
        for (answer, _) in listed {
            let read = parse_answer(&spell_answer(answer.volley(), &rules), &cells, &rules).unwrap();
            prop_assert_eq!(Answered::as_told(read.volley(), &rules), answer);
        }
    }

    #[test]
    fn a_calculator_gives_the_posterior_whatever_it_was_asked_before(rules in small_rules(30, 4), seed: u64) {
        let (Ok(sampler), mut stream) = (Sampler::new(&rules), stream(seed)) else { return Ok(()) };
        let (mut calculator, mut odds) = (OddsCalculator::new(&rules), vec![0.0; rules.board().area()]);
        for game in 0..6 {
            let whole = random_history(&rules, &sampler.sample(game, &mut stream), 1 + game as usize % 2, &mut stream);
            for volleys in 0..=whole.volleys().len() {
                let mut history = whole.clone();
                history.truncate(volleys);
                let posterior = Posterior::in_play(&rules, &history, |it| Posterior::new(&rules, it)).unwrap();
                let found = calculator.odds(stream.below(5) / 4, &history).unwrap();
                found.write_ships(&mut odds);
                prop_assert!(rules.board().cells().map(|cell| posterior.probability(cell)).eq(odds.iter().copied()));
                found.write_heads(&mut odds);
                prop_assert!(rules.board().cells().map(|cell| posterior.head_probability(cell)).eq(odds.iter().copied()));
            }
        }
    }
}

#[test]
fn mirror_images_on_a_full_board_have_their_own_odds() {
    let (rules, mut odds) = (Rules::classic(), vec![0.0; 100]);
    let mut calculator = OddsCalculator::new(&rules);
    for shots in
        ["B3=miss,E4=hit", "C2=miss,D5=hit", "I3=miss,F4=hit", "H9=miss,G6=hit", "H9=miss,G6=hit,G7=miss"]
    {
        let history = parse_shots(shots, &rules).unwrap();
        let posterior = Posterior::new(&rules, &history).unwrap();
        calculator.odds(0, &history).unwrap().write_ships(&mut odds);
        assert_eq!(odds, rules.board().cells().map(|cell| posterior.probability(cell)).collect::<Vec<_>>());
    }
}

#[test]
fn the_ships_odds_and_the_outcomes_add_up_to_the_odds_however_those_are_found() {
    let (mut stream, mut exactness) = (stream(5), Vec::new());
    for preset in ["russian", "german", "paper", "planes"] {
        let rules = Rules::preset(preset).unwrap();
        let (mut calculator, mut history) = (OddsCalculator::new(&rules), History::default());
        let mut referee =
            Referee::new(&rules, &PositionSampler::new(&rules, &history).unwrap().draw(&mut stream));
        let all: Vec<Cell> = rules.board().cells().collect();
        let cells: Vec<_> = (0..all.len()).map(|index| all[index * 37 % all.len()]).collect();
        for (fired, pair) in cells.windows(2).enumerate().take(50) {
            history.push(referee.fire(&pair[..1]).unwrap());
            if fired % 7 == 0 && referee.afloat() > 0 {
                let (odds, next) = (calculator.odds(0, &history).unwrap(), pair[1]);
                let of_kind =
                    |&kind| calculator.ship_odds(&history, kind).unwrap()[rules.board().index(next)];
                assert!(
                    (rules.kinds().iter().map(of_kind).sum::<f64>() - odds.ship(next)).abs() < 1e-9,
                    "{preset}"
                );
                let outcomes = calculator.outcomes(&history, &[next]).unwrap();
                let hits = outcomes.answers.iter().filter(|(answer, _)| answer.volley().shots()[0].is_hit());
                assert!(
                    (hits.map(|(_, chance)| chance).sum::<f64>() - odds.ship(next)).abs() < 1e-9,
                    "{preset}"
                );
                assert_eq!(outcomes.is_exact, odds.is_exact());
                assert!(PositionSampler::new(&rules, &history).unwrap().is_exact() || !odds.is_exact());
                exactness.push(odds.is_exact());
            }
        }
    }
    assert!(exactness.contains(&true) && exactness.contains(&false));
}

#[test]
fn ships_of_one_name_are_as_likely_to_be_the_one_that_sank() {
    let rules =
        Rules::builder().board("4x4".parse().unwrap()).ships([("Boat", 2), ("Boat", 2)]).build().unwrap();
    let mut sampler = PositionSampler::new(&rules, &parse_shots("A1=hit,A2=sunk", &rules).unwrap()).unwrap();
    let (mut stream, wreck) = (stream(1), "A1-A2".parse().unwrap());
    let first = (0..10_000).filter(|_| sampler.draw(&mut stream).places()[0] == wreck).count();
    assert!(first.abs_diff(5_000) < 200, "{first}");
}

#[test]
fn long_ships_that_seldom_fit_are_still_drawn_exactly() {
    let rules = rules("10x10", &[9, 9, 9, 9, 9], Touching::None);
    let history = parse_shots("B2=miss", &rules).unwrap();
    let mut sampler = PositionSampler::new(&rules, &history).unwrap();
    assert!(sampler.is_exact());
    assert_eq!(volleys_explained(&rules, &sampler.draw(&mut stream(1)), &history), 1);
}

#[test]
fn a_miss_that_leaves_no_room_for_a_hidden_ship_is_named() {
    let rules = rules("1x6", &[4], Touching::Any);
    let error = PositionError::check(&rules, &parse_shots("A1=miss,A3=miss,A6=miss", &rules).unwrap());
    assert!(error.unwrap_err().to_string().starts_with("no fleet explains shot 2, A3=miss, given"));
}

#[test]
fn odds_are_counted_where_an_estimate_would_find_few_fleets_or_none() {
    let german = Rules::preset("german").unwrap().to_builder().board("9x9".parse().unwrap()).build().unwrap();
    for rules in [german, crate::listing::rules("9x9", &[1; 25], gunnery_engine::Touching::None)] {
        let (mut calculator, empty) = (OddsCalculator::new(&rules), &History::default());
        let wanted = Posterior::exact(&rules, empty, &gunnery_engine::Limits::default()).unwrap();
        let odds = calculator.odds(0, empty).unwrap();
        let by_kind: Vec<_> =
            rules.kinds().iter().map(|&kind| calculator.ship_odds(empty, kind).unwrap()).collect();
        for (index, cell) in rules.board().cells().enumerate() {
            let sum: f64 = by_kind.iter().map(|odds| odds[index]).sum();
            assert!(
                (odds.ship(cell) - wanted.probability(cell)).abs() + (sum - odds.ship(cell)).abs() < 1e-9
            );
        }
    }
}
