//! Decides duels between players that remember nothing without playing them turn by turn.
//!
//! Unless volleys shrink, neither side's shots depend on the other's, so a duel goes to whoever needs fewer turns
//! alone. A tie goes to the first mover, or under equal turns is a draw. Under shared dealing a strategy then meets
//! each fleet once, however many pairings it has.

use std::{collections::HashMap, ops::Range};

use gunnery_engine::{Fault, Rules, Turns};
use gunnery_strategies::{LockstepPlayer, LockstepResult};

use super::{
    Conditions, Duel, Player, PlayerFault, Series, faster, fleet_batch::FleetBatch, runner::Runner,
    turns::Seat,
};
use crate::cancel;

/// How a deal ends when seat 0 moves first, and when seat 1 does. `None` if it must be played turn by turn.
type Known = Option<[Duel; 2]>;

/// The fleets that one seat fires at: the placement that hides them, and that seat.
type Targets = (usize, usize);

/// Strategies and placements are known by the position of the first player that has them.
pub(super) struct DuelsFromSolos {
    /// Those of solo games in which a fault only marks the game.
    conditions: Conditions,
    /// Whether the duels must say how many shots each side fired.
    counts_shots: bool,
    /// For each player, its strategy and its placement, if the shortcut suits it.
    halves: Vec<Option<(usize, usize)>>,
    faster: HashMap<usize, Box<dyn Runner>>,
    /// The deals that all below are of.
    deals: Range<u64>,
    batches: HashMap<Targets, FleetBatch>,
    solos: HashMap<(usize, Targets), Series>,
    /// For two sides in the order that they move, whether each won.
    salvos: HashMap<[(usize, Targets); 2], Vec<[bool; 2]>>,
    known: Vec<Known>,
}

impl DuelsFromSolos {
    pub(super) fn new(conditions: &Conditions, players: &[Player]) -> Result<Self, PlayerFault> {
        let halves = |own: &Player| {
            let strategy =
                players.iter().position(|it| it.strategy.canonical_name() == own.strategy.canonical_name());
            let placement =
                players.iter().position(|it| it.placement.canonical_name() == own.placement.canonical_name());
            let suits = !volleys_shrink(&conditions.rules) || own.has_lockstep_form(&conditions.rules);
            strategy.zip(placement).filter(|_| suits && own.is_independent(conditions))
        };
        let mut shortcut = Self {
            conditions: Conditions {
                forfeit: true,
                match_length: 1,
                keeps_shots: false,
                ..conditions.clone()
            },
            counts_shots: conditions.keeps_shots,
            halves: players.iter().map(halves).collect(),
            faster: HashMap::new(),
            deals: 0..0,
            batches: HashMap::new(),
            solos: HashMap::new(),
            salvos: HashMap::new(),
            known: Vec::new(),
        };
        for &(strategy, _) in shortcut.halves.iter().flatten() {
            if !shortcut.faster.contains_key(&strategy) {
                let faster = faster::runner(&shortcut.conditions, &players[strategy].strategy)?;
                shortcut.faster.extend(faster.map(|runner| (strategy, runner)));
            }
        }
        Ok(shortcut)
    }

    /// What is known of each deal between two of the seats; nothing, if the shortcut does not suit them.
    pub(super) fn decide(
        &mut self,
        pairing: &Conditions,
        seats: &mut [Seat],
        seated: [usize; 2],
        deals: Range<u64>,
    ) -> Result<&[Known], Fault> {
        self.known.clear();
        let turns = self.conditions.rules.turns();
        // Only with single shots does the length of a solo game tell how many shots a loser had fired.
        let halves = self.halves[seated[0]].zip(self.halves[seated[1]]);
        let Some((left, right)) = halves.filter(|_| turns == Turns::Single || !self.counts_shots) else {
            return Ok(&[]);
        };
        let sides = [(left.0, (right.1, 0)), (right.0, (left.1, 1))];
        if self.conditions.seed != pairing.seed {
            self.batches.values_mut().for_each(|batch| batch.games = 0..0);
        }
        if self.deals != deals || self.conditions.seed != pairing.seed {
            (self.deals, self.conditions.seed) = (deals, pairing.seed);
            self.solos.clear();
            self.salvos.clear();
        }
        if sides.iter().all(|&(_, targets)| self.place(seats, targets)) {
            if volleys_shrink(&self.conditions.rules) {
                self.by_lockstep_duels(seats, sides)?
            } else {
                self.by_solo_games(seats, sides)?
            }
        }
        Ok(&self.known)
    }

    /// Has the fleets ready, unless their placer commits a fault.
    fn place(&mut self, seats: &mut [Seat], targets @ (placement, seat): Targets) -> bool {
        let batch = self.batches.entry(targets).or_insert_with(|| FleetBatch::new(&self.conditions.rules));
        let defender = &mut seats[placement].defender;
        batch.games == self.deals
            || batch.fill(&self.conditions, defender, seat as u8, self.deals.clone()).is_ok()
    }

    fn by_solo_games(&mut self, seats: &mut [Seat], sides: [(usize, Targets); 2]) -> Result<(), Fault> {
        for side @ (strategy, targets) in sides {
            if !self.solos.contains_key(&side) {
                let mut series = Series::default();
                let runner =
                    self.faster.get_mut(&strategy).map_or(&mut seats[strategy].attacker as _, Box::as_mut);
                runner
                    .play(&self.conditions, &self.batches[&targets], &mut series)
                    .map_err(|(_, fault)| fault)?;
                self.solos.insert(side, series);
            }
        }
        let both = sides.map(|side| &self.solos[&side]);
        let turns = both[0].scores.iter().zip(&both[1].scores).map(|(left, right)| (left.turns, right.turns));
        if self.conditions.rules.equal_turns() {
            self.known.extend(turns.map(|(left, right)| {
                Some([0, 1].map(|first| duel(first, [left < right, right < left], [left.min(right); 2])))
            }));
        } else {
            self.known.extend(turns.map(|(left, right)| {
                Some([
                    duel(0, [left <= right, right < left], [left.min(right), right.min(left - 1)]),
                    duel(1, [left < right, right <= left], [left.min(right - 1), left.min(right)]),
                ])
            }));
        }
        for (seat, series) in both.into_iter().enumerate() {
            for &deal in &series.estimated {
                self.known[deal].iter_mut().flatten().for_each(|duel| duel.estimated[seat] = true);
            }
            series.forfeited.iter().for_each(|&deal| self.known[deal] = None);
        }
        Ok(())
    }

    fn by_lockstep_duels(
        &mut self,
        seats: &[Seat],
        [left, right]: [(usize, Targets); 2],
    ) -> Result<(), Fault> {
        let orders = [[left, right], [right, left]];
        for order in orders {
            if !self.salvos.contains_key(&order) {
                let strategies = order.map(|(strategy, _)| &seats[strategy].player.strategy);
                let packed = order.map(|(_, targets)| &self.batches[&targets].packed);
                let mut finishes: Vec<LockstepResult> = Vec::new();
                let lockstep = LockstepPlayer::new(&self.conditions.rules, &strategies, self.conditions.simd);
                lockstep.expect("both have a lockstep form").play(
                    &packed,
                    &cancel::requested,
                    &mut finishes,
                    None,
                )?;
                self.salvos.insert(order, finishes.iter().map(|it| [it.won, !(it.won | it.drawn)]).collect());
            }
        }
        let endings = self.salvos[&orders[0]].iter().zip(&self.salvos[&orders[1]]);
        self.known.extend(endings.map(|(&left_first, &[right_won, left_won])| {
            Some([duel(0, left_first, [0; 2]), duel(1, [left_won, right_won], [0; 2])])
        }));
        Ok(())
    }
}

/// Whether a player fires fewer shots for each ship that it loses.
fn volleys_shrink(rules: &Rules) -> bool {
    rules.turns() == Turns::Salvo && rules.salvo_size().is_none()
}

#[inline]
fn duel(first_mover: u8, won: [bool; 2], shots: [u16; 2]) -> Duel {
    Duel { first_mover, won, forfeited: false, estimated: [false; 2], shots }
}
