use gunnery_engine::Score;

use super::{
    Comparison, Experiment, Ledger, Pairing, Standing, Summary, Tally,
    tally::{COVER_GAMES, DuelTally, SoloTally},
};
use crate::stats::{self, Difference, Rating};

/// What an [`Experiment`] found. Lists that belong to another kind of experiment are empty.
#[derive(Clone, Debug)]
pub struct Results {
    pub experiment: Experiment,
    games: u64,
    summaries: Vec<Summary>,
    comparisons: Vec<Comparison>,
    standings: Vec<Standing>,
    pairings: Vec<Pairing>,
    cover: Vec<u64>,
}

impl Results {
    pub fn new(experiment: &Experiment, ledger: &Ledger) -> Self {
        let (tally, labels) = (ledger.total(), experiment.labels());
        let summaries = labels.iter().zip(&tally.solos).map(|(label, solo)| summary(experiment, label, solo));
        let differences = labels[1..].iter().zip(tally.differences(experiment));
        let pairings = experiment.pairings().into_iter().zip(&tally.duels);
        Self {
            experiment: experiment.clone(),
            games: ledger.count(),
            summaries: summaries.collect(),
            comparisons: differences.map(|(label, found)| comparison(&labels[0], label, found)).collect(),
            standings: standings(experiment, &labels, &tally),
            pairings: pairings.map(|(players, duel)| pairing(players.map(|at| &labels[at]), duel)).collect(),
            cover: tally.cover,
        }
    }

    /// The games played by each strategy or pairing.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Each strategy of a run or a comparison, in the order given.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// Each strategy of a comparison after the first.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }

    /// The players of a tournament, strongest first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Each two players of a tournament, in the order given.
    pub fn pairings(&self) -> &[Pairing] {
        &self.pairings
    }

    /// For each cell, how many of the first strategy's early fleets covered it; and how many fleets those are.
    pub fn cover(&self) -> (&[u64], u64) {
        (&self.cover, self.games.min(COVER_GAMES))
    }
}

fn summary(experiment: &Experiment, label: &str, solo: &SoloTally) -> Summary {
    let stats::Summary { games, mean, std_dev, std_err, interval, min, p25, median, p75, p90, p99, max } =
        stats::Summary::new(&solo.shots, &solo.units(experiment));
    Summary {
        strategy: label.to_owned(),
        games,
        mean,
        std_dev,
        std_err,
        interval,
        min,
        p25,
        median,
        p75,
        p90,
        p99,
        max,
        mean_turns: solo.shots.mean_of(|shots| Score::solo(&experiment.rules, shots).turns.into()),
        histogram: solo.shots.counts().to_vec(),
        faults: solo.faults,
        estimated: solo.estimated,
    }
}

fn comparison(baseline: &str, strategy: &str, difference: Difference) -> Comparison {
    let Difference { games, mean, interval, p_value, verdict, games_needed, within_margin } = difference;
    Comparison {
        baseline: baseline.to_owned(),
        strategy: strategy.to_owned(),
        games,
        mean_difference: mean,
        interval,
        p_value,
        verdict,
        games_needed,
        within_margin,
    }
}

fn pairing([player, opponent]: [&String; 2], duel: &DuelTally) -> Pairing {
    Pairing {
        player: player.clone(),
        opponent: opponent.clone(),
        games: duel.wins.games(),
        wins: duel.wins.wins(),
        win_rate: duel.wins.rate(),
        interval: duel.wins.interval(),
        first_mover_wins: duel.first_mover_wins,
        faults: duel.faults[0],
        opponent_faults: duel.faults[1],
    }
}

fn standings(experiment: &Experiment, labels: &[String], tally: &Tally) -> Vec<Standing> {
    if tally.duels.is_empty() {
        return Vec::new();
    }
    let duels = || experiment.pairings().into_iter().zip(&tally.duels);
    let pairings =
        duels().map(|([player, opponent], duel)| stats::Pairing { player, opponent, wins: &duel.wins });
    let ratings = stats::ratings(labels.len(), &pairings.collect::<Vec<_>>());
    let unplayed = |(label, &Rating { elo, interval }): (&String, &Rating)| Standing {
        rank: 1 + ratings.iter().filter(|other| other.elo > elo).count(),
        player: label.clone(),
        games: 0,
        wins: 0,
        win_rate: 0.0,
        elo,
        interval,
        faults: 0,
        estimated: 0,
    };
    let mut standings: Vec<_> = labels.iter().zip(&ratings).map(unplayed).collect();
    for (players, duel) in duels() {
        let (games, wins) = (duel.wins.games(), duel.wins.wins());
        for (side, wins) in [wins, games - wins].into_iter().enumerate() {
            let standing = &mut standings[players[side]];
            standing.games += games;
            standing.wins += wins;
            standing.win_rate = standing.wins as f64 / standing.games.max(1) as f64;
            standing.faults += duel.faults[side];
            standing.estimated += duel.estimated[side];
        }
    }
    standings.sort_by(|a, b| (a.rank, &a.player).cmp(&(b.rank, &b.player)));
    standings
}
