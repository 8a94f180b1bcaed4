use std::ops::Range;

use gunnery_engine::{Corrections, Outcome};

use super::{
    Conditions, Duel, Player, PlayerFault, StandardError, StandardErrors, Transcript,
    duels_from_solos::DuelsFromSolos,
    guard,
    turns::{Deal, Ending, Seat, play},
};

/// One pairing's duels over a range, in order.
#[derive(Default)]
pub struct DuelSeries {
    pub(crate) duels: Vec<Duel>,
    /// Each game that was forfeited, and the fault.
    pub(crate) faults: Vec<(u64, String)>,
    /// Game 0 if it is among them, and the first that was forfeited.
    pub(crate) transcripts: Vec<Transcript>,
    pub(crate) standard_errors: StandardErrors,
    /// Those of each side, in the duels that were played turn by turn.
    pub(crate) corrections: [Option<Corrections>; 2],
}

/// Duels between any two of some players.
///
/// Games come in units of two matches, with the first move swapped and, under shared dealing, the same keys:
/// with matches of one game, 0 and 1 are a pair. Seats go by name, so the order in which players are given changes no game.
pub struct Duels {
    conditions: Conditions,
    /// The position of the player in each seat, in order.
    seated: Vec<usize>,
    seats: Vec<Seat>,
    shortcut: DuelsFromSolos,
    series: DuelSeries,
}

impl Duels {
    /// Starts the players of some pairings for this thread; bots are running and have greeted when it returns.
    pub fn new(
        conditions: &Conditions,
        players: &[Player],
        pairings: &[[usize; 2]],
    ) -> Result<Self, PlayerFault> {
        let seated: Vec<_> =
            (0..players.len()).filter(|player| pairings.as_flattened().contains(player)).collect();
        let players: &Vec<_> = &seated.iter().map(|&player| players[player].clone()).collect();
        let rules = &conditions.rules;
        let seat = |player: &Player| Seat::new(player, rules, guard::gunner(&player.strategy, rules)?);
        Ok(Self {
            conditions: conditions.clone(),
            seats: players.iter().map(seat).collect::<Result<_, _>>()?,
            shortcut: DuelsFromSolos::new(conditions, players)?,
            series: DuelSeries::default(),
            seated,
        })
    }

    /// Plays these games of one of the pairings. The range starts a unit.
    pub fn play(&mut self, pairing: [usize; 2], games: Range<u64>) -> Result<&DuelSeries, PlayerFault> {
        let Self { conditions, seated, seats, shortcut, series } = self;
        let pairing = pairing.map(|player| seated.binary_search(&player).expect("the pairing was named"));
        let flipped = usize::from(seats[pairing[0]].player.name > seats[pairing[1]].player.name);
        let seated = [pairing[flipped], pairing[1 - flipped]];
        let conditions = &conditions.of_pairing(seated.map(|seat| &seats[seat].player));
        let deals = Deal::numbers(conditions, &games);
        let known = shortcut.decide(conditions, seats, seated, deals.clone());
        let [left, right] = seats.get_disjoint_mut(seated).expect("a pairing is of two different players");
        let known = known.map_err(|fault| PlayerFault::outside_game(&left.player.name, fault))?;
        series.duels.clear();
        series.faults.clear();
        series.transcripts.clear();
        series.corrections = [None; 2];
        series.standard_errors = StandardErrors::default();
        for game in games {
            let deal = Deal::of(conditions, game);
            let duel = match known.get((deal.number - deals.start) as usize) {
                Some(Some(duels)) if game > 0 => duels[deal.first],
                _ => turn_by_turn(conditions, [left, right], flipped, game, series)?,
            };
            series.duels.push(duel.flip(flipped));
        }
        Ok(series)
    }
}

/// Plays one duel, and keeps its evidence. The result has seats for sides.
fn turn_by_turn(
    conditions: &Conditions,
    [left, right]: [&mut Seat; 2],
    flipped: usize,
    game: u64,
    series: &mut DuelSeries,
) -> Result<Duel, PlayerFault> {
    let deal = Deal::of(conditions, game);
    let Ending { outcome: Outcome { winner, fault }, culprit, estimated, targets } =
        play(conditions, [left, right], deal);
    left.attacker.count_corrections(&mut series.corrections[flipped]);
    right.attacker.count_corrections(&mut series.corrections[1 - flipped]);
    let (seats, order) = ([&*left, &*right], [deal.first, 1 - deal.first]);
    if let Some(fault) = fault.clone().filter(|fault| !conditions.forfeits(fault)) {
        return Err(PlayerFault::in_game(
            &culprit,
            game,
            &order.map(|seat| seats[seat].player.label.as_str()),
            fault,
        ));
    }
    let fault = fault.zip(winner).map(|(fault, winner)| {
        // What follows the first line differs from run to run.
        let first_line = fault.to_string().lines().next().unwrap_or_default().to_owned();
        let (fault, text) = (first_line.clone(), crate::bot::standard_error(&fault));
        series.standard_errors.note((1 - winner) ^ flipped, StandardError { game: Some(game), fault, text });
        first_line
    });
    let is_first_fault = fault.is_some() && series.transcripts.iter().all(|it| it.fault.is_none());
    if let Some(targets) = targets.as_ref().filter(|_| game == 0 || is_first_fault) {
        let attacks = order.map(|seat| (&targets[seat], seats[seat].attacker.history()));
        let fault = fault.clone().map(|fault| (culprit, fault));
        series.transcripts.push(Transcript::new(game, (deal.first ^ flipped) as u8, attacks, fault));
    }
    let shots =
        seats.map(|seat| if targets.is_some() { seat.attacker.history().shots().len() as u16 } else { 0 });
    let duel = Duel {
        first_mover: deal.first as u8,
        won: [0, 1].map(|seat| winner == Some(seat)),
        forfeited: fault.is_some(),
        estimated,
        shots,
    };
    series.faults.extend(fault.map(|fault| (game, fault)));
    Ok(duel)
}
