//! Where one strategy loses its shots against another.

use std::fmt;

use gunnery_engine::{Cell, Kind};

use crate::{
    Experiment, Interval, Message, Mode, Registry, Table, Value,
    arena::Handover,
    message::switch,
    row,
    stats::Estimate,
    tally::{BLUNDER_GAMES, BlunderTally, ShotTally, Tally},
};

/// What `analyse` found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// For the strategy, and for the one that it is held against.
    pub spending: [ShotBreakdown; 2],
    /// For the strategy alone, and then for each hand-over that could be played.
    pub savings: Vec<HandoverGain>,
    /// A sentence for the hand-overs that could not.
    pub unplayed: Vec<Message>,
    /// The worst shot of each of the worst games, worst first.
    pub blunders: Vec<Blunder>,
    /// The games in which they were looked for.
    pub blunder_games: u64,
}

/// Where one strategy's shots go in an average game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotBreakdown {
    /// The strategy's name, with its options.
    pub strategy: String,
    /// The shots of each of [`ShotBreakdown::KINDS`]. They add up to the mean.
    pub shots: [f64; 4],
    /// For each kind of ship, the number of the shot that finds one, and of the shot that sinks it.
    pub ships: Vec<(Kind, f64, f64)>,
    /// For each cell, row by row, the share of games in which it is fired at.
    pub fired: Vec<f64>,
}

/// What it is worth to let the other strategy play part of each game: a row of `handover.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandoverGain {
    /// What it takes over, if anything.
    pub handover: Option<Handover>,
    /// The mean shots, luck-adjusted if the analysis is.
    pub mean: f64,
    /// How many fewer those are than the strategy needs alone.
    pub saved: f64,
    /// The 95% interval of that.
    pub interval: Option<Interval>,
}

/// A shot with much less chance of a hit than another cell had: a row of `blunders.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blunder {
    /// The game's number, from 0.
    pub game: u64,
    /// The shot's number, from 1.
    pub shot: usize,
    /// Where it fell, and the chance that the cell is vital: a head, or part of a ship that has none.
    pub chosen: (Cell, f64),
    /// The likeliest cell, and its chance.
    pub best: (Cell, f64),
    /// The answers before it, as `heatmap --shots` takes them.
    pub answers: String,
}

impl ShotBreakdown {
    /// The kinds of shot, as `spending.csv` names them.
    pub const KINDS: [&str; 4] = ["hit", "hunting-miss", "chasing-miss", "ruled-out"];

    fn new(experiment: &Experiment, strategy: &str, tally: &ShotTally, games: u64) -> Self {
        let (rules, mean) = (&experiment.rules, |total: u64| total as f64 / games.max(1) as f64);
        let ship = |&kind: &Kind| {
            let [found, sunk] =
                [&tally.found, &tally.sunk].map(|totals| mean(totals[kind.index()]) / kind.count() as f64);
            (kind, found, sunk)
        };
        let others = [tally.hunting_misses, tally.chasing_misses, tally.ruled_out];
        // Ships with heads sink before all their cells are hit.
        let hits = match rules.has_heads() {
            true => tally.fired.iter().sum::<u64>().saturating_sub(others.iter().sum()),
            false => rules.ship_cells() as u64 * games,
        };
        Self {
            strategy: strategy.to_owned(),
            shots: [hits, others[0], others[1], others[2]].map(mean),
            ships: rules.kinds().iter().map(ship).collect(),
            fired: tally.fired.iter().copied().map(mean).collect(),
        }
    }
}

impl fmt::Display for Blunder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [chosen, best] =
            [self.chosen, self.best].map(|(cell, chance)| format!("{cell} ({:.0}%)", 100.0 * chance));
        write!(f, "Shot {} of game {} was {chosen}, not {best}", self.shot, self.game)
    }
}

impl HandoverGain {
    /// The name in `handover.csv`.
    pub fn name(&self) -> String {
        self.handover.map_or("none".to_owned(), |handover| handover.to_string())
    }
}

impl Analysis {
    pub(super) fn new(experiment: &Experiment, tally: &Tally) -> Option<Self> {
        let (analysis, labels, games) =
            (tally.analysis.as_ref()?, experiment.labels(), tally.games.end - tally.games.start);
        let columns = experiment.rules.board().columns();
        let rated = |(cell, chance): (usize, u32)| {
            (Cell::new(cell / columns, cell % columns), f64::from(chance) / 1e6)
        };
        let blunder = |&BlunderTally { game, shot, chosen, best, ref answers }| Blunder {
            game,
            shot,
            chosen: rated(chosen),
            best: rated(best),
            answers: answers.clone(),
        };
        Some(Self {
            spending: [0, 1]
                .map(|at| ShotBreakdown::new(experiment, &labels[at], &analysis.shots[at], games)),
            savings: savings(experiment, tally),
            unplayed: unplayed(experiment, tally),
            blunders: analysis.blunders.iter().map(blunder).collect(),
            blunder_games: games.min(BLUNDER_GAMES),
        })
    }

    /// A sentence on the phase that is shown to cost the most, and one on shots at cells that were ruled out.
    pub fn diagnosis(&self) -> Vec<String> {
        let [own, other] = &self.spending;
        let phases = self
            .savings
            .iter()
            .filter(|it| matches!(it.handover, Some(Handover::Hunting | Handover::Chasing)));
        let shown = phases.filter(|it| it.interval.is_some_and(|interval| interval.low > 0.0));
        let phase = shown.max_by(|a, b| a.saved.total_cmp(&b.saved)).map(|it| {
            format!(
                "Its {} costs it the most: letting {} do that saves {:.2} shots a game.",
                it.name(),
                other.strategy,
                it.saved
            )
        });
        let wasted = own.shots[3];
        let waste = (wasted > other.shots[3] + 0.05)
            .then(|| format!("It fires {wasted:.2} shots a game at cells that were already ruled out."));
        phase.into_iter().chain(waste).collect()
    }

    pub(super) fn tables(&self, experiment: &Experiment, games: u64) -> Vec<(&'static str, Table)> {
        let (rules, both) = (&experiment.rules, || self.spending.iter());
        let table = |header: &str, rows: Vec<Vec<Value>>| {
            let mut table = Table::new(header.split(','));
            rows.into_iter().for_each(|row| table.push(row));
            table
        };
        let spending = both().flat_map(|it| {
            ShotBreakdown::KINDS
                .into_iter()
                .zip(it.shots)
                .map(|(kind, shots)| row![&it.strategy, kind, shots])
        });
        let savings = self.savings.iter().map(|it| {
            row![
                it.name(),
                games,
                it.mean,
                it.saved,
                it.interval.map(|it| it.low),
                it.interval.map(|it| it.high)
            ]
        });
        let blunders = self.blunders.iter().map(|it| {
            row![it.game, it.shot, it.chosen.0.to_string(), it.chosen.1, it.best.0.to_string(), it.best.1]
        });
        let ships = both().flat_map(|it| {
            it.ships.iter().map(|&(kind, found, sunk)| row![&it.strategy, rules.ship_name(kind), found, sunk])
        });
        let fired = both().flat_map(|it| {
            rules
                .board()
                .cells()
                .zip(&it.fired)
                .map(|(cell, &share)| row![&it.strategy, cell.to_string(), share])
        });
        vec![
            ("spending.csv", table("strategy,kind,shots_per_game", spending.collect())),
            ("handover.csv", table("handover,games,mean,saved,saved_low,saved_high", savings.collect())),
            (
                "blunders.csv",
                table("game,shot,cell,probability,best_cell,best_probability", blunders.collect()),
            ),
            ("ships.csv", table("strategy,ship,found,sunk", ships.collect())),
            ("fired.csv", table("strategy,cell,share", fired.collect())),
        ]
    }
}

fn savings(experiment: &Experiment, tally: &Tally) -> Vec<HandoverGain> {
    let (luck, plain) = (tally.luck.as_ref(), |at: usize| tally.differences[at].estimate());
    let mean = luck
        .and_then(|luck| luck.mean(0))
        .map_or_else(|| tally.solos[0].shots.mean_of(|shots| shots), |it| it.mean);
    let saving = |(at, handover): (usize, Handover)| {
        let more = luck.and_then(|luck| luck.difference(at)).unwrap_or_else(|| plain(at));
        let interval = Estimate { mean: -more.mean, ..more }.reaching(experiment.reach(at + 1)).interval();
        HandoverGain { handover: Some(handover), mean: mean + more.mean, saved: -more.mean, interval }
    };
    // To take over from the first shot is to play alone, as the other strategy has.
    let handovers = [Handover::FromShot(1)].into_iter().chain(experiment.handovers()).enumerate();
    let mut savings: Vec<_> =
        handovers.filter(|&(at, _)| at == 0 || tally.solos[at + 1].estimated == 0).map(saving).collect();
    savings.sort_by_key(|it| matches!(it.handover, Some(Handover::FromShot(_))));
    savings.insert(
        0,
        HandoverGain { handover: None, mean, saved: 0.0, interval: Some(Interval { low: 0.0, high: 0.0 }) },
    );
    savings
}

fn unplayed(experiment: &Experiment, tally: &Tally) -> Vec<Message> {
    let (labels, handovers) = (experiment.labels(), experiment.handovers());
    let bot = (0..2).rev().find(|&at| experiment.is_bot(&experiment.players[at])).map(|at| {
        let which = ["The hunting and the chasing cannot", "No part of a game can"][at];
        format!(
            "{which} be handed over: {} is a bot, and a bot is never told of shots that it did not call.",
            labels[at]
        )
    });
    let broken = handovers.iter().zip(&tally.solos[2..]).filter(|(_, solo)| solo.estimated > 0);
    let broken: Vec<_> = broken.map(|(handover, _)| handover.to_string()).collect();
    let broken = (!broken.is_empty()).then(|| {
        format!(
            "These hand-overs are left out, since a strategy was not shown to follow shots that it did not choose: {}. \
             It must work out each shot from the view, and not from what it remembers of its own shots.",
            broken.join(", ")
        )
    });
    let built_in = Registry::new();
    let is_own = |player: &String| {
        !experiment.is_bot(player)
            && built_in.strategy_options(player.split(':').next().unwrap_or(player)).is_err()
    };
    let is_trusted = matches!(experiment.mode, Mode::Analyse { trusts_handovers: true, .. });
    let unchecked = (is_trusted && experiment.players.iter().any(is_own)).then(|| {
        message!(
            "An earlier version played these hand-overs without checking that the strategies follow them: \
             do not trust them until the analysis has been played again with ",
            switch("force"),
            "."
        )
    });
    bot.into_iter().chain(broken).map(Message::from).chain(unchecked).collect()
}
