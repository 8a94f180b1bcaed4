//! Differences that only rare games make.

use gunnery_engine::Stream;
use statrs::distribution::{Binomial, Discrete};

use super::{
    simulated::{holds, share},
    *,
};

/// The most by which two `classic` games differ.
const REACH: f64 = 83.0;

/// Units that differ by `usual`, give or take `noise`, but for one in `one_in` that differs by `rare`.
#[derive(Clone, Copy, Debug)]
struct Players {
    usual: i64,
    noise: usize,
    rare: i64,
    one_in: usize,
    unit_games: u64,
}

impl Players {
    const ALIKE: Self = Self { usual: 0, noise: 0, rare: 83, one_in: 120, unit_games: 1 };

    fn truth(self) -> f64 {
        self.usual as f64 + (self.rare - self.usual) as f64 / self.one_in as f64
    }

    fn play(self, stream: &mut Stream, tally: &mut Clusters, games: u64) -> [Estimate; 1] {
        while tally.games() < games {
            let usual = self.usual + stream.below(2 * self.noise + 1) as i64 - self.noise as i64;
            let each = if stream.below(self.one_in) == 0 { self.rare } else { usual };
            tally.add(each * self.unit_games as i64, self.unit_games);
        }
        [tally.estimate().reaching(REACH)]
    }

    fn until_decided(self, stream: &mut Stream, margin: f64) -> Difference {
        let mut tally = Clusters::default();
        loop {
            let look = next_look(tally.games(), self.unit_games, 200);
            let difference =
                comparison::compare_sequentially(&self.play(stream, &mut tally, look), margin)[0];
            if difference.is_settled() || tally.units() > 5000 {
                return difference;
            }
        }
    }
}

#[test]
fn a_difference_just_beyond_the_margin_is_called_within_it_at_most_one_time_in_twenty() {
    let alike = Players::ALIKE;
    for players in [
        alike,
        Players { one_in: 820, ..alike },
        Players { one_in: 131, ..alike },
        Players { rare: 20, ..alike },
        Players { rare: -83, noise: 2, ..alike },
        Players { unit_games: 10, ..alike },
    ] {
        let margin = 0.999 * players.truth().abs();
        let mistakes = share(600, |stream| players.until_decided(stream, margin).within_margin);
        assert!(mistakes <= 0.05, "{players:?}: {mistakes}");
    }
}

#[test]
fn a_small_steady_gain_that_rare_losses_outweigh_is_called_better_at_most_one_time_in_twenty() {
    let players = Players { usual: -1, noise: 1, one_in: 83, ..Players::ALIKE };
    assert!(players.truth() > 0.0);
    let mistakes = share(400, |stream| players.until_decided(stream, 0.0).verdict == Verdict::Better);
    assert!(mistakes <= 0.05, "{mistakes}");
}

#[test]
fn the_interval_of_a_fixed_number_of_games_covers_however_few_rare_ones_they_hold() {
    let Players { rare, one_in, .. } = Players::ALIKE;
    for games in (20..2000).step_by(10) {
        let binomial = Binomial::new(1.0 / one_in as f64, games).unwrap();
        let covers = |&met: &u64| {
            let tally = Clusters::of_games(games, rare * met as i64, (rare * rare * met as i64).into());
            holds(tally.estimate().reaching(REACH).interval().unwrap(), Players::ALIKE.truth())
        };
        let coverage: f64 = (0..games.min(40)).filter(covers).map(|met| binomial.pmf(met)).sum();
        assert!(coverage >= 0.95, "{games}: {coverage}");
    }
}

#[test]
fn a_lead_from_rare_sweeps_is_put_inside_the_margin_at_most_one_time_in_twenty() {
    // One sweep in 170 pairs is a lead of 2.04 Elo.
    let mistakes = share(1000, |stream| {
        let mut wins = Wins::default();
        loop {
            for unit in wins.games() / 2..next_look(wins.games(), 2, 1000) / 2 {
                wins.add(unit, [1 + u64::from(stream.below(170) == 0), 0], 2);
            }
            let lead = judge_leads([&wins].into_iter(), 2.04)[0];
            if lead.is_settled() {
                return lead.within_margin;
            }
        }
    });
    assert!(mistakes <= 0.05, "{mistakes}");
}

#[test]
fn the_p_value_passes_five_percent_where_the_interval_leaves_out_zero() {
    for (std_err, units) in [(0.0, 200), (0.08, 200), (0.7, 200), (0.01, 1_000_000)] {
        let estimate =
            Estimate { games: units, mean: 0.0, std_err: Some(std_err), least_err: 0.0, units, reach: REACH };
        let tests: [fn(&[Estimate]) -> _; 2] =
            [comparison::compare, |all| comparison::compare_sequentially(all, 0.0)];
        for test in tests {
            let mean = test(&[estimate])[0].interval.unwrap().high;
            let p_value = test(&[Estimate { mean, ..estimate }])[0].p_value;
            assert!((p_value - ALPHA).abs() < 1e-4, "{std_err}, {units}: {p_value}");
        }
    }
}
