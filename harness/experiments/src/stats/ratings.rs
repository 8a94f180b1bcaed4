//! Bradley-Terry ratings on the Elo scale. A draw is half a win and half a loss.

use gunnery_luck::Equations;

use super::{ALPHA, Interval, Wins, student, wins::GROUPS};

/// The mean of all the ratings.
const ANCHOR: f64 = 1500.0;
/// Elo points for each unit of log-odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// Each side of each pairing is given this many imagined wins, which keeps a sweep finite.
const PRIOR_WINS: f64 = 0.5;
/// A Newton step no longer than this cannot lower the likelihood.
const LONGEST_STEP: f64 = 0.75;
const MOST_STEPS: usize = 2000;

/// The duels between two players, given by their positions.
#[derive(Clone, Copy, Debug)]
pub struct Pairing<'a> {
    pub player: usize,
    pub opponent: usize,
    /// The wins of `player`.
    pub wins: &'a Wins,
}

/// A player's strength, against a field that averages 1500.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    pub interval: Interval,
}

/// Rates players whom the pairings all link. Each pairing appears once.
pub fn ratings(players: usize, pairings: &[Pairing<'_>]) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let (gradient, curvature) = slopes(&strengths, pairings);
        let step = curvature.solve(gradient);
        let longest = step.iter().fold(0.0f64, |longest, step| longest.max(step.abs()));
        let share = (LONGEST_STEP / longest).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
        if longest < 1e-10 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    let bases: Vec<_> = pairings.iter().map(|pairing| pairing.wins.basis()).collect();
    let pairings: &Vec<_> =
        &pairings.iter().zip(&bases).map(|(&pairing, wins)| Pairing { wins, ..pairing }).collect();
    let (_, curvature) = slopes(&strengths, pairings);
    let rate = |(player, strength): (usize, &f64)| {
        let influence = curvature.solve((0..players).map(|other| f64::from(other == player)).collect());
        // Rounding away the noise of the sums lets equal players tie, in whatever order they come.
        let elo = ((ANCHOR + SCALE * (strength - mean)) * 1e6).round() / 1e6;
        Rating { elo, interval: Interval::around(elo, SCALE * radius(&influence, pairings)) }
    };
    strengths.iter().enumerate().map(rate).collect()
}

/// The gradient of the log-likelihood, and its curvature for strengths of a fixed sum.
fn slopes(strengths: &[f64], pairings: &[Pairing<'_>]) -> (Vec<f64>, Equations) {
    let players = strengths.len();
    let mut gradient = vec![0.0; players];
    // The same number in every entry makes the matrix invertible, and changes no difference of strengths.
    let mut curvature = vec![vec![1.0; players]; players];
    for &Pairing { player, opponent, wins } in pairings {
        let lead = strengths[player] - strengths[opponent];
        let [to_win, to_lose] = [lead, -lead].map(|lead| 1.0 / (1.0 + (-lead).exp()));
        let [won, lost] = [wins.score(), wins.games() as f64 - wins.score()].map(|games| games + PRIOR_WINS);
        let (pull, weight) = (won * to_lose - lost * to_win, (won + lost) * to_win * to_lose);
        for (one, other, pull) in [(player, opponent, pull), (opponent, player, -pull)] {
            gradient[one] += pull;
            curvature[one][one] += weight;
            curvature[one][other] -= weight;
        }
    }
    (gradient, Equations::new(curvature))
}

/// Half the width of one strength's interval, by the sandwich estimate over groups of units.
///
/// `influence[p]` is how far the strength moves when player `p` wins one more game.
fn radius(influence: &[f64], pairings: &[Pairing<'_>]) -> f64 {
    let lever = |pairing: &Pairing<'_>| influence[pairing.player] - influence[pairing.opponent];
    let shift = |group| {
        let shifts =
            pairings.iter().filter_map(|pairing| Some(lever(pairing) * pairing.wins.surplus(group)?));
        shifts.reduce(|a, b| a + b)
    };
    let shifts: Vec<f64> = (0..GROUPS).filter_map(shift).collect();
    if shifts.len() < 2 {
        // One unit shows no spread, so allow for half of its games going the other way.
        let worst =
            pairings.iter().map(|pairing| lever(pairing).abs() * pairing.wins.games().max(2) as f64 / 2.0);
        return student::critical(ALPHA, u64::MAX) * worst.sum::<f64>();
    }
    let groups = shifts.len() as f64;
    let seen = shifts.iter().map(|shift| shift * shift).sum::<f64>() * groups / (groups - 1.0);
    // The imagined wins are uncertain too. In a sweep they are all the uncertainty that shows.
    let imagined: f64 = pairings.iter().map(|pairing| PRIOR_WINS * lever(pairing).powi(2)).sum();
    student::critical(ALPHA, shifts.len() as u64 - 1) * (seen + imagined).sqrt()
}
