//! Priors are fitted to simulated opponents, and shooters that expect them are held to what they gain.

use gunnery_engine::{
    Fleet, History, Keys, Place, Posterior, Prior, PriorSampler, Purpose, Rules, Stream, Touching,
};
use gunnery_strategies::{NamedPrior, Registry};

use crate::matches::{Matches, custom};

fn is_on_edge(place: Place) -> bool {
    place.cells().any(|cell| [cell.row(), cell.column()].iter().any(|&line| line == 0 || line == 9))
}

fn drawn(prior: &Prior, seed: u64, count: usize) -> Vec<Fleet> {
    let (sampler, keys) = (PriorSampler::new(prior).unwrap(), Keys::new(seed, Purpose::Fleet(0), 0));
    keys.take(count).map(|key| sampler.sample(0, &mut Stream::new(key)).unwrap()).collect()
}

fn edgy_and_apart() -> Prior {
    Prior::new(&Rules::classic(), |_, place| if is_on_edge(place) { 4.0 } else { 1.0 })
        .keeping(Touching::None, 1e9)
}

/// A registry in which every path holds this prior.
fn holding(prior: &NamedPrior) -> Registry {
    let text = prior.to_text();
    Registry::new().with_file_reader(move |_, _, _, _| Ok(text.clone()))
}

#[test]
fn thirty_boards_show_a_liking_for_edges_and_for_space() {
    let fitted = NamedPrior::fit(&Rules::classic(), &drawn(&edgy_and_apart(), 1, 30));
    assert_eq!(fitted.about, "likes edges; ships never touch");
    assert!(fitted.prior.chances_of_keeping()[Touching::None as usize] > 0.95);
}

#[test]
fn uniform_boards_seldom_show_a_habit_be_they_few_or_many() {
    let rules = &Rules::classic();
    let shows_one =
        |seed, count| !NamedPrior::fit(rules, &drawn(&Prior::uniform(rules), seed, count)).prior.is_uniform();
    assert!((0..40).filter(|&seed| shows_one(seed, 30)).count() <= 3);
    assert!(!shows_one(1, 1) && !shows_one(1, 300_000));
}

#[test]
fn many_boards_give_back_the_odds_that_they_were_drawn_from() {
    let rules = &custom("6x7", &[4, 3, 2, 2]).build().unwrap();
    let mut stream = Stream::new(Keys::new(5, Purpose::Fleet(0), 0).next_key());
    let truth = Prior::new(rules, |_, _| 0.2 + stream.fraction())
        .keeping(Touching::Corners, 2.0)
        .keeping(Touching::None, 6.0);
    let fitted = NamedPrior::fit(rules, &drawn(&truth, 1, 50_000)).prior;
    let [found, wanted] =
        [&fitted, &truth].map(|prior| Posterior::expecting(prior, &History::default()).unwrap());
    assert!(
        rules.board().cells().all(|cell| (found.probability(cell) - wanted.probability(cell)).abs() < 0.012)
    );
    for rule in [Touching::Corners, Touching::None] {
        assert!(
            (fitted.chances_of_keeping()[rule as usize] - truth.chances_of_keeping()[rule as usize]).abs()
                < 0.02,
            "{rule}"
        );
    }
}

#[test]
fn one_fleet_over_and_over_is_expected_and_rules_out_no_other() {
    let rules = &Rules::classic();
    let fleet = Fleet::parse("B2-B6 D4-G4 J1-J3 F8-H8 I9-I10", rules).unwrap();
    let fitted = NamedPrior::fit(rules, &vec![fleet.clone(); 50]);
    assert!(
        drawn(&fitted.prior, 1, 100).iter().filter(|it| it.places()[0] == fleet.places()[0]).count() > 70
    );
    for strategy in ["exact:prior=it", "admiral2:prior=it"] {
        assert!(Matches::single(rules, 3).mean_in(&holding(&fitted), strategy) < 100.0, "{strategy}");
    }
}

#[test]
fn a_prior_is_read_back_as_it_was_and_refused_under_other_rules() {
    let (rules, fitted) =
        (&Rules::classic(), NamedPrior::fit(&Rules::classic(), &drawn(&edgy_and_apart(), 1, 30)));
    let (text, registry) = (fitted.to_text(), holding(&fitted));
    assert_eq!(registry.prior("hers", rules).unwrap().to_text(), text);
    let refusal =
        registry.strategy("exact:prior=hers", &Rules::preset("paper").unwrap()).unwrap_err().to_string();
    assert!(refusal.starts_with("the prior of \"hers\" is for other rules"), "{refusal}");
    assert!(NamedPrior::from_text(&text[..text.len() - 9], rules).unwrap_err().contains("damaged"));
}

#[test]
fn shooters_gain_by_a_prior_and_recover_where_it_is_wrong() {
    let rules = &Rules::classic();
    let registry = &holding(&NamedPrior::fit(rules, &drawn(&edgy_and_apart(), 1, 1_000)));
    let hers = Matches { rules, placement: "like:prior=hers", games: 200, length: 1 };
    assert!(hers.mean_in(registry, "admiral2:prior=hers") < hers.mean_in(registry, "admiral2") - 6.0);
    // The first fleet that touches ends its faith in the spacing.
    let [single, matches] = [1, 100].map(|length| Matches { placement: "clustered", length, ..hers });
    assert!(
        matches.mean_in(registry, "admiral2:prior=hers")
            < single.mean_in(registry, "admiral2:prior=hers") - 3.0
    );

    let small = &custom("6x6", &[3, 3, 2]).build().unwrap();
    let left = Prior::new(small, |_, place| if place.end().column() < 3 { 20.0 } else { 1.0 });
    let registry = &holding(&NamedPrior::fit(small, &drawn(&left, 1, 200)));
    let hers = Matches { rules: small, ..hers };
    assert!(hers.mean_in(registry, "exact:prior=hers") < hers.mean_in(registry, "exact") - 2.0);
}

#[test]
fn boards_that_come_again_and_again_each_keep_their_share() {
    let crowded = custom("7x7", &[4, 3, 3, 2, 2, 1]).touching(Touching::None).build().unwrap();
    // Neither board of seed 5 has ships that touch, and so on `classic` its odds are an estimate.
    let cases: [(_, &[usize]); 4] = [(5, &[10, 10]), (1, &[30, 10]), (2, &[20, 20, 20]), (4, &[18, 1, 1])];
    for rules in &[Rules::classic(), crowded] {
        for (seed, counts) in cases {
            let boards = drawn(&Prior::uniform(rules), seed, counts.len());
            let fleets: Vec<_> =
                boards.iter().zip(counts).flat_map(|(it, &count)| vec![it.clone(); count]).collect();
            let odds =
                Posterior::expecting(&NamedPrior::fit(rules, &fleets).prior, &History::default()).unwrap();
            for cell in rules.board().cells() {
                let holds =
                    |fleet: &&Fleet| fleet.places().iter().any(|place| place.cells().any(|it| it == cell));
                let (seen, found) = (
                    fleets.iter().filter(holds).count() as f64 / fleets.len() as f64,
                    odds.probability(cell),
                );
                assert!((seen - found).abs() < 0.2, "{cell} of {counts:?}: {found}, not {seen}");
            }
        }
    }
}
