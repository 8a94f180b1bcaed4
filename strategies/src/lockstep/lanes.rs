use gunnery_engine::{Fault, Rules, Score};

use super::{
    bits::{Bits, kernel, unslice},
    packed_games::PackedGames,
    shot_log::ShotLog,
    side::Side,
};
use crate::textbook::Textbook;

/// [`Lanes`] with its vector type hidden.
pub(super) trait AnyLanes {
    fn play(
        &mut self,
        packed: &[&PackedGames],
        stop: &dyn Fn() -> bool,
        finish: &mut Vec<LockstepResult>,
        log: Option<&mut ShotLog>,
    ) -> Result<(), Fault>;
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LockstepResult {
    /// The shots that the first strategy fired.
    pub shots: u16,
    /// Whether the first strategy sank its fleet, and in a duel kept its own afloat.
    pub won: bool,
    /// Whether both fleets sank, as they can under equal turns.
    pub drawn: bool,
}

impl LockstepResult {
    /// Adds the scores of some solo games.
    pub fn add_scores(results: &[Self], rules: &Rules, scores: &mut Vec<Score>) {
        scores.extend(results.iter().map(|result| Score::solo(rules, result.shots.into())));
    }
}

/// Keeps the lanes busy: deals games into them, plays rounds, and collects those that end.
pub(super) struct Lanes<B> {
    pub(super) sides: Vec<Side<B>>,
    /// The game in each lane.
    pub(super) games: Vec<usize>,
    /// The lanes that hold a game, and those whose game is not over.
    occupied: B,
    playing: B,
    /// The next game to deal.
    next: usize,
    /// How many lanes may idle before dealing, which costs the same for one lane as for all, is worth it.
    most_idle: usize,
    /// Whether the ships afloat decide a Salvo volley, and whether the second mover finishes each round.
    counts_ships: bool,
    equal_turns: bool,
}

impl<B: Bits> Lanes<B> {
    pub(super) fn new(rules: &Rules, forms: &[Textbook], bits: B) -> Self {
        let most_idle = |form: &Textbook| match form {
            // Its games are all about as long.
            Textbook::Random => B::LANES,
            // On a large board a deal is cheap beside a round.
            Textbook::Density { .. } if rules.board().area() > 200 => B::LANES / 32,
            Textbook::Density { .. } => B::LANES / 10,
            _ => B::LANES / 5,
        };
        Self {
            sides: forms.iter().map(|&form| Side::new(rules, form, bits)).collect(),
            games: vec![0; B::LANES],
            occupied: bits.zeros(),
            playing: bits.zeros(),
            next: 0,
            most_idle: forms.iter().map(most_idle).min().unwrap_or(B::LANES),
            counts_ships: rules.salvo_size().is_none(),
            equal_turns: rules.equal_turns(),
        }
    }

    /// Plays the batches out, showing `watch` each side after each of its volleys. `stop` is asked before each deal.
    #[inline(always)]
    pub(super) fn play_watched(
        &mut self,
        packed: &[&PackedGames],
        stop: &dyn Fn() -> bool,
        finish: &mut Vec<LockstepResult>,
        mut watch: impl FnMut(&Self, usize),
    ) -> Result<(), Fault> {
        let total = packed[0].games();
        finish.clear();
        finish.resize(total, LockstepResult::default());
        (self.occupied, self.playing, self.next) = (self.occupied.zeros(), self.occupied.zeros(), 0);
        loop {
            // Counting the lanes is slow enough to be put off.
            let may_deal = self.most_idle < B::LANES && self.next < total;
            if !self.playing.any() || (may_deal && B::LANES - self.playing.count() >= self.most_idle) {
                let idle = B::LANES - self.playing.count();
                self.collect(finish)?;
                if self.next == total {
                    return Ok(());
                }
                if stop() {
                    return Err(Fault::Interrupted);
                }
                self.deal(packed, idle.min(total - self.next));
            }
            let at_start = self.playing;
            for mover in 0..self.sides.len() {
                if mover == 0 || !self.equal_turns {
                    self.count_shots_due();
                }
                let side = &mut self.sides[mover];
                side.volley(if self.equal_turns { at_start } else { self.playing })?;
                self.playing &= side.referee.afloat().some();
                watch(self, mover);
            }
        }
    }

    /// Sets the size of each side's next Salvo volley.
    #[inline(always)]
    fn count_shots_due(&mut self) {
        let count = |side: &mut Side<B>, enemy: Option<&Side<B>>| match (&mut side.due, enemy) {
            (Some(due), Some(enemy)) if self.counts_ships => due.0.copy_from_slice(&enemy.referee.afloat().0),
            (Some(due), _) => due.fill(self.playing),
            (None, _) => {}
        };
        match &mut self.sides[..] {
            [first, second] => {
                count(first, Some(second));
                count(second, Some(first));
            }
            sides => count(&mut sides[0], None),
        }
    }

    #[inline(always)]
    fn deal(&mut self, packed: &[&PackedGames], count: usize) {
        let (first, lanes) = (self.next, (!self.playing).first_lanes(count));
        lanes.for_each_lane(|word, bit| {
            self.games[word * 64 + bit] = self.next;
            self.next += 1;
        });
        for (side, packed) in self.sides.iter_mut().zip(packed) {
            side.deal(packed, first, lanes);
        }
        self.occupied |= lanes;
        self.playing |= lanes;
    }

    #[inline(always)]
    fn collect(&mut self, finish: &mut [LockstepResult]) -> Result<(), Fault> {
        for side in &self.sides {
            side.referee.audit(self.occupied)?;
        }
        let referee = &self.sides[0].referee;
        let mut results = referee.fired().resize::<16>().0;
        results[15] = referee.afloat().some();
        results[14] =
            self.sides.get(1).map_or(self.playing.zeros(), |second| !second.referee.afloat().some());
        let result = unslice(results);
        (self.occupied & !self.playing).for_each_lane(|word, bit| {
            let result = result(word, bit);
            // Above the shots are whether the first side's fleet is sunk, and whether the second's is afloat.
            let (shots, fleets) = (result % (1 << 14), result >> 14);
            finish[self.games[word * 64 + bit]] =
                LockstepResult { shots, won: fleets == 0, drawn: fleets == 1 };
        });
        self.occupied = self.playing;
        Ok(())
    }
}

impl<B: Bits> AnyLanes for Lanes<B> {
    fn play(
        &mut self,
        packed: &[&PackedGames],
        stop: &dyn Fn() -> bool,
        finish: &mut Vec<LockstepResult>,
        mut log: Option<&mut ShotLog>,
    ) -> Result<(), Fault> {
        log.iter_mut().for_each(|log| log.restart(packed[0].games()));
        let watch = |lanes: &Self, side: usize| {
            let Some(log) = &mut log else { return };
            for shot in lanes.sides[side].referee.volley().shots {
                kernel!(lanes.playing, log.add(&shot.cell, &lanes.games));
            }
        };
        kernel!(self.playing, self.play_watched(packed, stop, finish, watch))
    }
}
