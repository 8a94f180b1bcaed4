//! Seeded experiments whose truth is known, to see how often the statistics are wrong.

use gunnery_engine::{Keys, Purpose, Stream};

use super::*;

const TRIALS: usize = 5000;

/// The share of seeded trials in which something happens.
pub(super) fn share(trials: usize, mut happens: impl FnMut(&mut Stream) -> bool) -> f64 {
    let streams = Keys::new(7, Purpose::Shots(0), 0).take(trials).map(Stream::new);
    streams.map(|mut stream| f64::from(happens(&mut stream))).sum::<f64>() / trials as f64
}

/// Three standard errors of `TRIALS` either side of 95%.
#[track_caller]
pub(super) fn assert_covers(covers: impl FnMut(&mut Stream) -> bool) {
    let coverage = share(TRIALS, covers);
    assert!((0.94..=0.96).contains(&coverage), "{coverage}");
}

pub(super) fn holds(interval: Interval, truth: f64) -> bool {
    interval.low <= truth && truth <= interval.high
}

/// A number from 0 to `bound - 1`.
fn draw(stream: &mut Stream, bound: i16) -> i16 {
    stream.below(bound as usize) as i16
}

/// Plays more games of three strategies against one baseline, whose luck they share.
fn play(stream: &mut Stream, tallies: &mut [Clusters; 3], games: u64, lead: i16) {
    for _ in 0..games {
        let baseline = draw(stream, 21);
        tallies.iter_mut().for_each(|tally| tally.add((draw(stream, 21) - lead - baseline).into(), 1));
    }
}

/// Looks until everything is settled, or some 20 times.
fn until_settled(
    stream: &mut Stream,
    lead: i16,
    test: impl Fn(&[Clusters]) -> Vec<Difference>,
) -> Vec<Difference> {
    let mut tallies = <[Clusters; 3]>::default();
    loop {
        // Units of 50 games bring the first look down to 20 units, the hardest case.
        let units = tallies[0].units();
        play(stream, &mut tallies, next_look(units * 50, 50, 1000) / 50 - units, lead);
        let differences = test(&tallies);
        if tallies[0].units() > 1500 || differences.iter().all(Difference::is_settled) {
            return differences;
        }
    }
}

fn until_decided(stream: &mut Stream, lead: i16, margin: f64) -> Vec<Difference> {
    until_settled(stream, lead, |tallies| compare_sequentially(tallies, margin))
}

fn any_decided(differences: &[Difference]) -> bool {
    differences.iter().any(|difference| difference.verdict != Verdict::Undecided)
}

#[test]
fn intervals_cover_the_mean_of_skewed_games() {
    assert_covers(|stream| {
        let values: Vec<_> = (0..200).map(|_| draw(stream, 10) * draw(stream, 10)).collect();
        holds(games(&values).estimate().interval().unwrap(), 4.5 * 4.5)
    });
}

#[test]
fn intervals_cover_the_mean_of_matches_whose_games_go_together() {
    assert_covers(|stream| {
        let mut tally = Clusters::default();
        for size in [10; 24].into_iter().chain([3]) {
            let form = draw(stream, 11);
            tally.add((0..size).map(|_| i64::from(form + draw(stream, 11))).sum(), size);
        }
        holds(tally.estimate().interval().unwrap(), 10.0)
    });
}

/// The sizes of the units in runs that end with a short match.
const UNEVEN: [&[i16]; 6] = [
    &[50, 1],
    &[50, 50, 1],
    &[50, 50, 49],
    &[20, 20, 20, 20, 2],
    &[20, 20, 20, 10],
    &[9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 1],
];

#[test]
fn intervals_cover_the_mean_of_few_unequal_matches_or_are_left_out() {
    for (sizes, spread_of_form) in UNEVEN.into_iter().flat_map(|sizes| [(sizes, 1), (sizes, 5)]) {
        let mistakes = share(2000, |stream| {
            let mut tally = Clusters::default();
            for &size in sizes {
                let form: i16 = (0..4).map(|_| draw(stream, spread_of_form)).sum();
                tally.add((0..size).map(|_| i64::from(form + draw(stream, 41))).sum(), size as u64);
            }
            let interval = tally.estimate().interval();
            assert_eq!(interval.is_some(), sizes.len() > 2);
            interval.is_some_and(|interval| !holds(interval, 20.0 + 2.0 * f64::from(spread_of_form - 1)))
        });
        assert!(mistakes < 0.062, "{sizes:?}: {mistakes}");
    }
}

#[test]
fn intervals_cover_the_win_rate_and_rating_of_few_unequal_matches() {
    for sizes in UNEVEN {
        let mistakes = |wrong: fn(Wins) -> bool| {
            share(1000, |stream| {
                let mut wins = Wins::default();
                for (unit, &size) in (0..).zip(sizes) {
                    let form = 35 + draw(stream, 16) + draw(stream, 16);
                    wins.add(
                        unit,
                        [(0..size).map(|_| u64::from(draw(stream, 100) < form)).sum(), 0],
                        size as u64,
                    );
                }
                wrong(wins)
            })
        };
        assert!(mistakes(|wins| !holds(wins.interval(), 0.5)) < 0.065, "{sizes:?}");
        assert!(mistakes(|wins| !holds(rate(2, &[(0, 1, wins)])[0].interval, 1500.0)) < 0.065, "{sizes:?}");
    }
}

#[test]
fn intervals_across_fleets_cover_however_often_each_is_played() {
    for sizes in [&[50; 20][..], &[300, 100], &[500, 5, 5, 5, 5], &[2, 2, 2, 2, 2, 1, 1, 1]] {
        let mistakes = share(2000, |stream| {
            let fleet = |&size: &u64| {
                let hardness: i16 = (0..4).map(|_| draw(stream, 11)).sum();
                ((0..size).map(|_| i64::from(hardness + draw(stream, 21))).sum(), size)
            };
            !holds(
                Estimate::across_groups(&sizes.iter().map(fleet).collect::<Vec<_>>()).interval().unwrap(),
                30.0,
            )
        });
        assert!(mistakes < 0.062, "{sizes:?}: {mistakes}");
    }
}

#[test]
fn equal_players_are_called_different_at_most_one_time_in_twenty() {
    let mistakes = share(TRIALS, |stream| {
        let mut tallies = Default::default();
        play(stream, &mut tallies, 100, 0);
        any_decided(&compare(&tallies))
    });
    assert!((0.03..=0.05).contains(&mistakes), "{mistakes}");
}

#[test]
fn repeated_looks_keep_that_promise_where_the_ordinary_test_breaks_it() {
    let mistakes = share(1000, |stream| any_decided(&until_decided(stream, 0, 0.0)));
    assert!(mistakes <= 0.05, "{mistakes}");
    let ordinary =
        share(200, |stream| any_decided(&until_settled(stream, 0, |tallies| compare(&tallies[..1]))));
    assert!(ordinary > 0.15, "{ordinary}");
}

#[test]
fn repeated_looks_find_a_real_lead_and_do_not_call_it_small() {
    let found = share(200, |stream| {
        let differences = until_decided(stream, 2, 1.5);
        differences
            .iter()
            .all(|difference| difference.verdict == Verdict::Better && !difference.within_margin)
    });
    assert!(found >= 0.95, "{found}");
}

#[test]
fn repeated_looks_put_equal_players_inside_a_margin() {
    let found =
        share(200, |stream| until_decided(stream, 0, 2.0).iter().all(|difference| difference.within_margin));
    assert!(found >= 0.9, "{found}");
}

/// Three pairings that share their luck, looked at until all are settled. Most pairs of games are split, and
/// `sweeps` gives the share that each side wins both of, in thousandths.
fn duel_until_decided(
    stream: &mut Stream,
    sweeps: [i16; 2],
    unit_games: u64,
    margin_elo: f64,
) -> Vec<Difference> {
    let mut pairings = <[Wins; 3]>::default();
    loop {
        let units = pairings[0].games() / 2;
        for unit in units..next_look(units * unit_games, unit_games, 1000) / unit_games {
            let shared = draw(stream, 1000);
            for wins in &mut pairings {
                let roll = if draw(stream, 2) == 0 { shared } else { draw(stream, 1000) };
                wins.add(unit, [1 + u64::from(roll < sweeps[0]) - u64::from(roll >= 1000 - sweeps[1]), 0], 2);
            }
        }
        let leads = judge_leads(pairings.iter(), margin_elo);
        if units > 1500 || leads.iter().all(Difference::is_settled) {
            return leads;
        }
    }
}

#[test]
fn equal_duellists_get_a_verdict_at_most_one_time_in_twenty_however_often_they_are_looked_at() {
    // Units of 50 games bring the first look down to 20 units, the hardest case.
    for (sweeps, unit_games) in [(20, 2), (20, 50), (400, 50)] {
        let mistakes =
            share(300, |stream| any_decided(&duel_until_decided(stream, [sweeps; 2], unit_games, 0.0)));
        assert!(mistakes <= 0.05, "{sweeps}, {unit_games}: {mistakes}");
    }
}

#[test]
fn a_lead_beyond_the_margin_is_found_and_seldom_put_inside_it() {
    // A rate of 51.5% is 10.4 Elo, and one of 57.5% is 52.
    let inside =
        share(300, |stream| duel_until_decided(stream, [35, 5], 50, 10.0).iter().any(|it| it.within_margin));
    assert!(inside <= 0.05, "{inside}");
    let found = share(100, |stream| {
        duel_until_decided(stream, [200, 50], 2, 10.0).iter().all(|it| it.verdict == Verdict::Better)
    });
    let equal =
        share(100, |stream| duel_until_decided(stream, [20, 20], 2, 10.0).iter().all(|it| it.within_margin));
    assert!(found >= 0.95 && equal >= 0.9, "{found}, {equal}");
}

#[test]
fn intervals_cover_a_win_rate_when_pairs_go_together() {
    for percent in [15, 50] {
        assert_covers(|stream| {
            let pair = |_| match draw(stream, 100) {
                roll if roll < percent - 5 => 2,
                roll => u64::from(roll < percent + 5),
            };
            holds(pairs((0..200).map(pair)).interval(), f64::from(percent) / 100.0)
        });
    }
}

#[test]
fn intervals_cover_a_rating_when_all_pairings_share_their_luck() {
    let elos = [1650.0, 1500.0, 1450.0, 1400.0];
    let pairings = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    assert_covers(|stream| {
        let luck: Vec<_> = (0..150).map(|_| (f64::from(draw(stream, 10_000)) + 0.5) / 10_000.0).collect();
        let results = pairings.map(|(player, opponent): (usize, usize)| {
            let chance = 1.0 / (1.0 + 10f64.powf((elos[opponent] - elos[player]) / 400.0));
            (player, opponent, pairs(luck.iter().map(|&luck| 2 * u64::from(luck < chance))))
        });
        holds(rate(4, &results)[0].interval, elos[0])
    });
}
