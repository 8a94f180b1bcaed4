use std::ops::Range;

use gunnery_engine::Outcome;

use super::{
    Conditions, Duel, Player, PlayerFault, guard,
    shortcut::Shortcut,
    turns::{Deal, Ending, Seat, play},
};

/// One pairing's duels over a range, in order.
#[derive(Default)]
pub struct DuelSeries {
    pub(crate) duels: Vec<Duel>,
}

/// Duels between any two of some players.
///
/// Games come in units of two matches, with the same keys and the first move swapped: with matches of
/// one game, 0 and 1 are a pair. Seats go by name, so the order in which players are given changes no game.
pub struct Duels {
    conditions: Conditions,
    seats: Vec<Seat>,
    shortcut: Shortcut,
    series: DuelSeries,
}

impl Duels {
    /// Starts the players for this thread; bots are running and have greeted when it returns.
    pub fn new(conditions: &Conditions, players: &[Player]) -> Result<Self, PlayerFault> {
        let rules = &conditions.rules;
        let seat = |player: &Player| Seat::new(player, rules, guard::gunner(&player.strategy, rules)?);
        Ok(Self {
            conditions: conditions.clone(),
            seats: players.iter().map(seat).collect::<Result<_, _>>()?,
            shortcut: Shortcut::new(conditions, players)?,
            series: DuelSeries::default(),
        })
    }

    /// Plays these games between two different positions in the list of players. The range starts a unit.
    pub fn play(&mut self, pairing: [usize; 2], games: Range<u64>) -> Result<&DuelSeries, PlayerFault> {
        let Self { conditions, seats, shortcut, series } = self;
        let flipped = usize::from(seats[pairing[0]].player.name > seats[pairing[1]].player.name);
        let seated = [pairing[flipped], pairing[1 - flipped]];
        let deals = Deal::numbers(conditions, &games);
        let known = shortcut.decide(seats, seated, deals.clone());
        let [left, right] = seats.get_disjoint_mut(seated).expect("a pairing is of two different players");
        let known = known.map_err(|fault| PlayerFault::outside_game(&left.player.name, fault))?;
        series.duels.clear();
        for game in games {
            let deal = Deal::of(conditions, game);
            let duel = match known.get((deal.number - deals.start) as usize) {
                Some(Some(duels)) => duels[deal.first],
                _ => turn_by_turn(conditions, [left, right], game)?,
            };
            series.duels.push(duel.flip(flipped));
        }
        Ok(series)
    }
}

/// One duel, with seats for sides.
fn turn_by_turn(
    conditions: &Conditions,
    [left, right]: [&mut Seat; 2],
    game: u64,
) -> Result<Duel, PlayerFault> {
    let deal = Deal::of(conditions, game);
    let Ending { outcome: Outcome { winner, fault }, culprit, estimated, .. } =
        play(conditions, [left, right], deal);
    let forfeited = fault.is_some();
    if let Some(fault) = fault.filter(|fault| !conditions.forfeits(fault)) {
        let names = [deal.first, 1 - deal.first].map(|seat| [&left, &right][seat].player.name.as_str());
        return Err(PlayerFault::in_game(&culprit, game, &names, fault));
    }
    let shots = [left, right].map(|seat| seat.attacker.attack.score().shots);
    Ok(Duel { first_mover: deal.first as u8, winner: winner as u8, forfeited, estimated, shots })
}
