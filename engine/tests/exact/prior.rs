//! Odds and draws under a prior, against a listing of all fleets with their weights.

use std::collections::HashMap;

use gunnery_engine::{
    Fleet, History, Limits, OddsCalculator, PositionSampler, Posterior, Prior, PriorSampler, Referee, Rules,
    Stream, Touching,
};
use proptest::prelude::*;

use crate::listing::{
    all_fleets, config, covers, random_history, rules, small_rules, stream, volleys_explained,
};

fn random_prior(rules: &Rules, stream: &mut Stream) -> Prior {
    let mut prior = Prior::new(rules, |_, _| (6.0 * stream.fraction()).exp());
    for &touching in rules.touching().stricter() {
        if stream.below(2) == 0 {
            prior = prior.keeping(touching, 20.0 * stream.fraction() + 0.1);
        }
    }
    prior
}

/// The fleets that give the answers, each with its chance.
fn chances(prior: &Prior, history: &History) -> Vec<(Fleet, f64)> {
    let rules = prior.rules();
    let mut fleets = all_fleets(rules);
    fleets.retain(|fleet| volleys_explained(rules, fleet, history) == history.volleys().len());
    let total: f64 = fleets.iter().map(|fleet| prior.fleet_weight(fleet.places())).sum();
    fleets.into_iter().map(|fleet| (fleet.clone(), prior.fleet_weight(fleet.places()) / total)).collect()
}

fn share(fleets: &[(Fleet, f64)], holds: impl Fn(&Fleet) -> bool) -> f64 {
    fleets.iter().filter(|(fleet, _)| holds(fleet)).map(|(_, chance)| chance).sum()
}

fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9 && (found == 0.0) == (wanted == 0.0), "{found} for {wanted}");
}

fn assert_odds_match(prior: &Prior, history: &History) {
    let (rules, fleets) = (prior.rules(), chances(prior, history));
    let posterior = Posterior::expecting_within(prior, history, &Limits::default(), None).unwrap();
    assert!(posterior.is_exact() && posterior.fleets().is_none());
    for cell in rules.board().cells() {
        assert_close(posterior.probability(cell), share(&fleets, |fleet| covers(fleet, cell)));
        let has_head = |fleet: &Fleet| fleet.places().iter().any(|place| place.head() == Some(cell));
        assert_close(posterior.head_probability(cell), share(&fleets, has_head));
    }
}

/// Ships of one name are put in order, as the listing has them.
fn as_listed(fleet: &Fleet, rules: &Rules) -> Vec<(usize, gunnery_engine::Place)> {
    let mut ships: Vec<_> =
        rules.ships().iter().map(|kind| kind.index()).zip(fleet.places().to_vec()).collect();
    ships.sort();
    ships
}

fn assert_draws_match(fleets: &[(Fleet, f64)], rules: &Rules, draws: usize, mut draw: impl FnMut() -> Fleet) {
    let mut seen: HashMap<_, _> = fleets.iter().map(|(fleet, _)| (as_listed(fleet, rules), 0.0)).collect();
    (0..draws).for_each(|_| *seen.get_mut(&as_listed(&draw(), rules)).unwrap() += 1.0);
    // Rare fleets are pooled, until each pool is due 20 draws.
    let (mut pool, mut chi_square, mut pools) = ((0.0, 0.0), 0.0, 0.0_f64);
    for (fleet, chance) in fleets {
        pool = (pool.0 + seen[&as_listed(fleet, rules)], pool.1 + chance * draws as f64);
        if pool.1 >= 20.0 {
            (chi_square, pools, pool) =
                (chi_square + (pool.0 - pool.1).powi(2) / pool.1, pools + 1.0, (0.0, 0.0));
        }
    }
    assert!(chi_square < pools + 5.0 * (2.0 * pools).sqrt() + 5.0, "{chi_square} on {pools}");
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn weighted_odds_outcomes_and_samples_are_those_of_a_listing(rules in small_rules(20, 3), seed in any::<u64>()) {
        let (stream, all) = (&mut stream(seed), all_fleets(&rules));
        prop_assume!(!all.is_empty());
        let prior = &random_prior(&rules, stream);
        let mut history = random_history(&rules, &all[stream.below(all.len())], 1, stream);
        history.truncate(stream.below(5));
        assert_odds_match(prior, &history);
        if rules.hides_the_end() {
            return Ok(());
        }
        let (fleets, mut calculator) = (chances(prior, &history), OddsCalculator::expecting(prior));
        let kind = rules.ships()[0];
        for (cell, found) in rules.board().cells().zip(calculator.ship_odds(&history, kind).unwrap()) {
            let is_there = |fleet: &Fleet| rules.ships().iter().zip(fleet.places()).any(|(&own, place)| own == kind && place.contains(cell));
            assert_close(found, share(&fleets, is_there));
        }
        let mut sampler = PositionSampler::expecting(prior, &history).unwrap();
        prop_assert!(sampler.is_exact());
        assert_draws_match(&fleets, &rules, 1_000, || sampler.draw(stream));

        let mut referee = Referee::new(&rules, &fleets[0].0);
        history.shots().iter().for_each(|shot| drop(referee.fire(&[shot.cell()])));
        let is_untried = |cell: &_| !rules.is_blocked(*cell) && history.shots().iter().all(|it| it.cell() != *cell);
        if let Some(cell) = rules.board().cells().find(is_untried).filter(|_| referee.afloat() > 0) {
            for (answer, chance) in calculator.outcomes(&history, &[cell]).unwrap().answers {
                let mut after = history.clone();
                after.push(answer.volley());
                assert_close(chance, share(&fleets, |it| volleys_explained(&rules, it, &after) == after.volleys().len()));
            }
        }
    }
}

#[test]
fn four_weighted_lines_are_summed_as_a_listing_does() {
    for (seed, &touching) in (0..).zip(Touching::ALL) {
        let rules = rules("5x5", &[4, 3, 2, 2], touching);
        assert_odds_match(&random_prior(&rules, &mut stream(seed)), &History::default());
    }
}

#[test]
fn whole_fleets_are_drawn_as_the_odds_assume_by_rejection_and_from_a_sweep() {
    let crowded = rules("5x5", &[3, 2, 2, 2, 1, 1], Touching::None);
    for (rules, game) in [(rules("4x4", &[3, 2, 2], Touching::Any), 0), (crowded, u64::MAX - 1)] {
        let stream = &mut stream(3);
        let prior = rules
            .touching()
            .stricter()
            .iter()
            .fold(random_prior(&rules, stream), |it, &rule| it.keeping(rule, 5.0));
        let (fleets, sampler) = (chances(&prior, &History::default()), PriorSampler::new(&prior).unwrap());
        assert_draws_match(&fleets, &rules, 50_000, || sampler.sample(game, stream).unwrap());
    }
}

#[test]
fn a_fleet_has_the_factors_of_all_the_rules_that_it_keeps() {
    let rules = rules("3x4", &[2, 1], Touching::Any);
    let prior = Prior::uniform(&rules).keeping(Touching::Corners, 2.0).keeping(Touching::None, 10.0);
    let weights = ["A1-A2 B1", "A1-A2 B3", "A1-A2 C1"]
        .map(|it| prior.fleet_weight(Fleet::parse(it, &rules).unwrap().places()));
    assert_eq!(weights, [1.0, 3.0, 13.0]);
}
