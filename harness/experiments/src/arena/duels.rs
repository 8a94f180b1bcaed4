use std::ops::Range;

use gunnery_engine::{Fault, Outcome};
use gunnery_strategies::{Placement, Strategy};

use super::{
    Conditions, Foul,
    shortcut::{Shortcut, Verdict},
    side::Gun,
    table::{Deal, Ending, Seat, play},
};

/// A strategy and a placement that duel under one name.
#[derive(Clone, Debug)]
pub struct Player {
    /// `STRATEGY` or `STRATEGY@PLACEMENT`.
    pub name: String,
    pub strategy: Strategy,
    pub placement: Placement,
}

/// The result of one duel. Sides are positions in the pairing: 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bout {
    pub first_mover: usize,
    pub winner: usize,
    /// Whether the loser lost by a fault.
    pub forfeited: bool,
    /// Whether each side's strategy fell back on an estimate.
    pub estimated: [bool; 2],
}

/// Duels between any two of some players.
///
/// Games come in units of two matches, with the same keys and the first move swapped: with matches of
/// one game, 0 and 1 are a pair. Seats go by name, so the order in which players are given changes no game.
pub struct Duels {
    conditions: Conditions,
    seats: Vec<Seat>,
    shortcut: Shortcut,
    bouts: Vec<Bout>,
}

impl Duels {
    /// Starts the players for this thread; bots are running and have greeted when it returns.
    pub fn new(conditions: &Conditions, players: &[Player]) -> Result<Self, Foul> {
        let seat =
            |player: &Player| Seat::new(player, &conditions.rules, Gun::start(conditions, &player.strategy)?);
        let seats = players.iter().map(seat).collect::<Result<_, _>>()?;
        Ok(Self {
            conditions: conditions.clone(),
            seats,
            shortcut: Shortcut::new(conditions),
            bouts: Vec::new(),
        })
    }

    /// Plays these games between two different positions in the list of players. The range starts a unit.
    pub fn play(&mut self, pairing: [usize; 2], games: Range<u64>) -> Result<&[Bout], Foul> {
        let Self { conditions, seats, shortcut, bouts } = self;
        let flipped = usize::from(seats[pairing[0]].player.name > seats[pairing[1]].player.name);
        let seated = [pairing[flipped], pairing[1 - flipped]];
        let [left, right] = seats.get_disjoint_mut(seated).expect("a pairing is of two different players");
        let deals = Deal::numbers(conditions, &games);
        let verdicts = shortcut.decide(conditions, [left, right], deals.clone());
        let verdicts = verdicts.map_err(|fault| Foul::outside_game(&left.player.name, fault))?;
        bouts.clear();
        for game in games {
            let deal = Deal::of(conditions, game);
            let (winner, forfeited, estimated) = match verdicts.get((deal.number - deals.start) as usize) {
                Some(&Some(Verdict { winners, estimated })) => (winners[deal.first], false, estimated),
                _ => {
                    let (winner, forfeited) = turn_by_turn(conditions, [left, right], game)?;
                    (winner, forfeited, [left.gun.estimated(), right.gun.estimated()])
                }
            };
            let estimated = [estimated[flipped], estimated[1 - flipped]];
            bouts.push(Bout {
                first_mover: deal.first ^ flipped,
                winner: winner ^ flipped,
                forfeited,
                estimated,
            });
        }
        Ok(bouts)
    }
}

/// The seat that wins a game, and whether by forfeit.
fn turn_by_turn(
    conditions: &Conditions,
    [left, right]: [&mut Seat; 2],
    game: u64,
) -> Result<(usize, bool), Foul> {
    let deal = Deal::of(conditions, game);
    let Ending { outcome: Outcome { winner, fault }, culprit, .. } = play(conditions, [left, right], deal);
    match fault {
        Some(fault) if !conditions.forfeit || fault == Fault::Interrupted => {
            let names = [deal.first, 1 - deal.first].map(|seat| [&left, &right][seat].player.name.as_str());
            Err(Foul::in_game(&culprit, game, &names, fault))
        }
        fault => Ok((winner, fault.is_some())),
    }
}
