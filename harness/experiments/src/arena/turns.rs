//! One duel, turn by turn.

use std::ops::Range;

use gunnery_engine::{Debrief, Fault, Fleet, Gunner, Keys, Outcome, Purpose, Rules, duel};

use super::{Conditions, Player, PlayerFault, attacker::Attacker, defender::Defender};
use crate::Dealing;

/// A player, started on this thread.
pub(super) struct Seat {
    pub(super) player: Player,
    pub(super) attacker: Attacker,
    pub(super) defender: Defender,
}

impl Seat {
    pub(super) fn new(player: &Player, rules: &Rules, gunner: Box<dyn Gunner>) -> Result<Self, PlayerFault> {
        let attacker = Attacker::new(rules, gunner);
        Ok(Self { player: player.clone(), attacker, defender: Defender::start(rules, &player.placement)? })
    }
}

/// Which keys a game uses, and which seat moves first.
#[derive(Clone, Copy)]
pub(super) struct Deal {
    pub(super) number: u64,
    pub(super) first: usize,
}

impl Deal {
    #[inline]
    pub(super) fn of(conditions: &Conditions, game: u64) -> Self {
        let length = conditions.match_length;
        let (matches, within) = if length == 1 { (game, 0) } else { (game / length, game % length) };
        let number = if conditions.dealing == Dealing::Fresh { game } else { matches / 2 * length + within };
        Self { number, first: (matches % 2) as usize }
    }

    /// The numbers that some games use, when the first of them starts a unit.
    pub(super) fn numbers(conditions: &Conditions, games: &Range<u64>) -> Range<u64> {
        if conditions.dealing == Dealing::Fresh {
            return games.clone();
        }
        let (length, count) = (conditions.match_length, games.end - games.start);
        games.start / 2..games.start / 2 + count / (2 * length) * length + (count % (2 * length)).min(length)
    }
}

pub(super) struct Ending {
    pub(super) outcome: Outcome,
    /// The strategy or placement at fault, if one was.
    pub(super) culprit: String,
    /// Whether each seat's strategy fell back on an estimate.
    pub(super) estimated: [bool; 2],
    /// The fleet that each seat fired at, unless placing failed.
    pub(super) targets: Option<[Fleet; 2]>,
}

/// A fault, with the seat that committed it and whether in hiding.
struct SeatFault(usize, bool, Fault);

pub(super) fn play(conditions: &Conditions, mut seats: [&mut Seat; 2], deal: Deal) -> Ending {
    let mut targets = None;
    let result = hide(conditions, &mut seats, deal).and_then(|fleets| {
        let targets = targets.insert(fleets);
        shoot(conditions, &mut seats, deal, targets)
    });
    match result {
        Ok((winner, estimated)) => {
            Ending { outcome: Outcome { winner, fault: None }, culprit: String::new(), estimated, targets }
        }
        Err(SeatFault(seat, hiding, fault)) => {
            let Seat { player, attacker, .. } = &mut *seats[seat];
            let (culprit, fault) = match hiding {
                true => (player.placement.name(), fault),
                false => (player.strategy.name(), attacker.abandon(fault)),
            };
            Ending {
                outcome: Outcome { winner: Some(1 - seat), fault: Some(fault) },
                culprit: culprit.to_owned(),
                estimated: [false; 2],
                targets,
            }
        }
    }
}

fn hide(conditions: &Conditions, seats: &mut [&mut Seat; 2], deal: Deal) -> Result<[Fleet; 2], SeatFault> {
    let new_match = conditions.starts_match(deal.number);
    if new_match {
        // A fault may end this game before a gunner hears of it, and its memory must not outlive its match.
        seats.iter_mut().for_each(|seat| seat.attacker.end_match());
    }
    let [for_left, for_right] = [0, 1].map(|target_of| {
        let key = Keys::new(conditions.seed, Purpose::Fleet(target_of as u8), deal.number).next_key();
        let fleet =
            seats[1 - target_of].defender.place(conditions, new_match, (target_of as u8, deal.number), key);
        fleet.map_err(|fault| SeatFault(1 - target_of, true, fault))
    });
    Ok([for_left?, for_right?])
}

/// The seat that wins unless the duel is drawn, and whether each estimated.
fn shoot(
    conditions: &Conditions,
    seats: &mut [&mut Seat; 2],
    deal: Deal,
    targets: &[Fleet; 2],
) -> Result<(Option<usize>, [bool; 2]), SeatFault> {
    let [begun_left, begun_right] = [0, 1].map(|seat| {
        let key = Keys::new(conditions.seed, Purpose::Shots(seat as u8), deal.number).next_key();
        seats[seat].attacker.begin(&targets[seat], key).map_err(|fault| SeatFault(seat, false, fault))
    });
    begun_left.and(begun_right)?;
    let [left, right] = seats;
    let Outcome { winner, fault } = duel([&mut left.attacker.attack, &mut right.attacker.attack], deal.first);
    if let Some((fault, winner)) = fault.zip(winner) {
        return Err(SeatFault(1 - winner, false, fault));
    }
    debrief(left, right, 0, winner, &targets[0]).and(debrief(right, left, 1, winner, &targets[1]))?;
    let estimated =
        |own: &mut Seat, seat| own.attacker.estimated().map_err(|fault| SeatFault(seat, false, fault));
    Ok((winner, [estimated(left, 0)?, estimated(right, 1)?]))
}

fn debrief(
    own: &mut Seat,
    enemy: &Seat,
    seat: usize,
    winner: Option<usize>,
    target: &Fleet,
) -> Result<(), SeatFault> {
    let (gunner, shots) = own.attacker.attack.parts();
    let debrief = Debrief::default().with_attack(target, shots).with_defence(enemy.attacker.attack.history());
    let debrief = winner.map_or(debrief.with_draw(), |winner| debrief.with_result(seat == winner));
    gunner.end_game(&debrief).map_err(|fault| SeatFault(seat, false, fault))?;
    own.defender.end_game(&debrief).map_err(|fault| SeatFault(seat, true, fault))
}
