//! Decides duels between players that remember nothing without playing them turn by turn.
//!
//! Outside Salvo neither side's shots depend on the other's, so a duel goes to whoever needs fewer turns alone,
//! and to the first mover on a tie. The two games of a pair then share their solo games.

use std::ops::Range;

use gunnery_engine::{Fault, Turns};
use gunnery_strategies::{Finish, Lockstep};

use super::{Conditions, batch::Batch, table::Seat};
use crate::cancel;

/// How one deal ends.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The seat that wins when seat 0 moves first, and when seat 1 does.
    pub(super) winners: [usize; 2],
    pub(super) estimated: [bool; 2],
}

pub(super) struct Shortcut {
    batches: [Batch; 2],
    verdicts: Vec<Option<Verdict>>,
}

impl Shortcut {
    pub(super) fn new(conditions: &Conditions) -> Self {
        Self { batches: [(); 2].map(|()| Batch::new(&conditions.rules)), verdicts: Vec::new() }
    }

    /// The verdict of each deal. One that is missing, as after a fault, must be played turn by turn.
    pub(super) fn decide(
        &mut self,
        conditions: &Conditions,
        seats: [&mut Seat; 2],
        deals: Range<u64>,
    ) -> Result<&[Option<Verdict>], Fault> {
        self.verdicts.clear();
        if !seats.iter().all(|seat| is_independent(conditions, seat)) {
            return Ok(&[]);
        }
        let salvo = conditions.rules.turns() == Turns::Salvo;
        if salvo && !seats.iter().all(|seat| seat.gun.has_lockstep()) {
            return Ok(&[]);
        }
        for (seat, batch) in self.batches.iter_mut().enumerate() {
            if batch.fill(conditions, &mut seats[1 - seat].hider, seat as u8, deals.clone()).is_err() {
                return Ok(&[]);
            }
        }
        if salvo {
            self.by_lockstep_duels(conditions, &seats)?
        } else {
            self.by_solo_games(conditions, seats)?
        }
        Ok(&self.verdicts)
    }

    fn by_solo_games(&mut self, conditions: &Conditions, [left, right]: [&mut Seat; 2]) -> Result<(), Fault> {
        let left = solo_turns(conditions, left, &self.batches[0])?;
        let right = solo_turns(conditions, right, &self.batches[1])?;
        self.verdicts.extend(left.into_iter().zip(right).map(|(left, right)| {
            let ((left, left_estimated), (right, right_estimated)) = left.zip(right)?;
            let winners = [usize::from(right < left), usize::from(right <= left)];
            Some(Verdict { winners, estimated: [left_estimated, right_estimated] })
        }));
        Ok(())
    }

    fn by_lockstep_duels(&mut self, conditions: &Conditions, seats: &[&mut Seat; 2]) -> Result<(), Fault> {
        let mut finishes: [Vec<Finish>; 2] = Default::default();
        for (first, finish) in finishes.iter_mut().enumerate() {
            let strategies = [first, 1 - first].map(|seat| &seats[seat].player.strategy);
            let decks = [first, 1 - first].map(|seat| &self.batches[seat].deck);
            let lockstep = Lockstep::new(&conditions.rules, &strategies, conditions.simd);
            lockstep.expect("both have a lockstep form").play(&decks, &cancel::requested, finish)?;
        }
        self.verdicts.extend(finishes[0].iter().zip(&finishes[1]).map(|(left_first, right_first)| {
            Some(Verdict {
                winners: [usize::from(!left_first.won), usize::from(right_first.won)],
                estimated: [false; 2],
            })
        }));
        Ok(())
    }
}

fn is_independent(conditions: &Conditions, Seat { player, .. }: &Seat) -> bool {
    let (strategy, placement) = (&player.strategy, &player.placement);
    let external = strategy.is_external() || placement.is_external();
    !external && !conditions.uses_memory(strategy.remembers() || placement.remembers())
}

/// The turns that a seat needs for each fleet, and whether it estimated, unless it commits a fault.
fn solo_turns(
    conditions: &Conditions,
    seat: &mut Seat,
    batch: &Batch,
) -> Result<Vec<Option<(u16, bool)>>, Fault> {
    if let Some(scores) = seat.gun.in_lockstep(&conditions.rules, batch) {
        return Ok(scores?.map(|score| Some((score.turns, false))).collect());
    }
    let turns = |(_, fleet, key)| match seat.gun.solo(true, &fleet, key) {
        Ok(score) => Ok(Some((score.turns, seat.gun.estimated()))),
        Err(Fault::Interrupted) => Err(Fault::Interrupted),
        Err(_) => Ok(None),
    };
    batch.iter().map(turns).collect()
}
