//! What follows from an experiment's settings: who plays whom, and how its games fall into units, shards and looks.

use std::ops::Range;

use gunnery_engine::Turns;

use super::{Contest, Dealing, Experiment, Mode};
use crate::{
    arena::{Conditions, Handover},
    stats,
};

impl Experiment {
    /// What all its games share.
    pub(crate) fn conditions(&self) -> Conditions {
        Conditions {
            match_length: self.match_length,
            simd: self.resources.simd,
            forfeit: self.forfeit,
            dealing: self.dealing().unwrap_or(Dealing::FreshForBots),
            order: self.usual_order(),
            redealt: self.contest().map(|contest| contest.redealt.clone()).unwrap_or_default(),
            ..Conditions::new(&self.rules, self.seed)
        }
    }

    /// The games that must be played together, and that count as one sample: a match, or a pair of them.
    pub fn unit(&self) -> u64 {
        if self.is_tournament() { 2 * self.match_length } else { self.match_length }
    }

    /// The games in as many whole units as fit in `games`, and at least one.
    pub(crate) fn whole_units(&self, games: u64) -> u64 {
        (games / self.unit()).max(1) * self.unit()
    }

    /// The games of this shard, or all of them.
    pub fn range(&self) -> Range<u64> {
        let Some(shard) = self.shard else { return 0..self.games };
        let units = shard.share(self.games.div_ceil(self.unit()));
        units.start * self.unit()..(units.end * self.unit()).min(self.games)
    }

    /// Whether other shards hold some of the games.
    pub fn is_part(&self) -> bool {
        self.shard.is_some_and(|shard| shard.parts > 1)
    }

    /// The first game after `game` at which a range must end: a look, or the end of the whole units.
    pub(crate) fn next_stop(&self, game: u64) -> u64 {
        let whole = self.games - self.games % self.unit();
        let stop = if game < whole { whole } else { self.games };
        self.next_look(game).map_or(stop, |look| look.min(stop))
    }

    /// Whether the sequential test looks once this many games have been played.
    pub(crate) fn looks_at(&self, games: u64) -> bool {
        self.next_look(games - 1) == Some(games)
    }

    fn next_look(&self, game: u64) -> Option<u64> {
        // Luck-adjusted games say so much more that a slow strategy should not wait for a thousand.
        let first = if self.is_luck_adjusted() { 200 } else { 1000 };
        self.margin().map(|_| stats::next_look(game, self.unit(), first))
    }

    /// The most by which two games can differ in shots.
    pub(crate) fn widest_gap(&self) -> f64 {
        (self.rules.open_cells() - self.rules.vital_cells()) as f64
    }

    /// The most by which an unseen game could set the strategy or hand-over at this position apart from the first.
    pub(crate) fn reach(&self, position: usize) -> f64 {
        if self.players.get(position) == self.players.first() { 0.0 } else { self.widest_gap() }
    }

    /// The lines of the file from which a run takes its fleets, if shots are tallied for each.
    pub(crate) fn tallied_fleets(&self) -> &[String] {
        self.fleets.values().next().filter(|_| !self.is_tournament()).map_or(&[], Vec::as_slice)
    }

    /// The hand-overs that an analysis plays, after its two strategies.
    pub(crate) fn handovers(&self) -> Vec<Handover> {
        // The protocol does not let a bot be told of shots that it did not call.
        if !matches!(self.mode, Mode::Analyse { .. }) || self.is_bot(&self.players[1]) {
            return Vec::new();
        }
        let phases =
            [Handover::Hunting, Handover::Chasing].into_iter().filter(|_| !self.is_bot(&self.players[0]));
        // A game takes about half of the cells, and far fewer if one hit sinks each ship.
        let is_short = self.rules.kinds().iter().all(|&kind| self.rules.shape(kind).has_head());
        let parts = if is_short { 40 } else { 10 };
        let mut shots: Vec<_> = (1..=4).map(|part| (part * self.rules.open_cells() / parts).max(2)).collect();
        shots.dedup();
        phases.chain(shots.into_iter().map(Handover::FromShot)).collect()
    }

    /// The two positions of each pairing of a tournament.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let Some(Contest { gauntlet, disqualified, newcomers, .. }) = self.contest() else {
            return Vec::new();
        };
        let labels = self.labels();
        let firsts = 0..if *gauntlet { 1 } else { labels.len() };
        let all =
            firsts.flat_map(|player| (player + 1..labels.len()).map(move |opponent| [player, opponent]));
        let is_played = |pairing: &[usize; 2]| {
            let both = pairing.map(|at| &labels[at]);
            both.iter().all(|&label| !disqualified.contains_key(label))
                && (newcomers.is_empty() || both.iter().any(|label| newcomers.contains(label)))
        };
        all.filter(is_played).collect()
    }

    /// The players of a tournament that could not start, each with the reason.
    pub(crate) fn disqualified(&self) -> impl Iterator<Item = (&String, &String)> {
        self.contest().into_iter().flat_map(|contest| &contest.disqualified)
    }

    /// Whether a pairing's shots are tallied. Built-in players' longer turns are quicker to play without counting them.
    pub(crate) fn counts_duel_shots(&self, pairing: [usize; 2]) -> bool {
        let has_bot = |at: usize| self.players[at].split('@').any(|half| self.is_bot(half));
        self.per_game || self.rules.turns() == Turns::Single || pairing.into_iter().any(has_bot)
    }
}
