//! The turns of a game between a person and a strategy.

use gunnery_engine::{Attack, Cell, Debrief, Fault, Fleet, History, Referee, Rules, Turns, Volley};

use crate::{
    Error, bot,
    cli::{
        console::{Console, object},
        odds::Odds,
    },
    output::{Chart, counted, print, print_line, side_by_side},
};

pub(super) const HELP: &str = "Type a cell such as B3 to fire at it, hint for the odds, or quit.";

pub(super) enum Ending {
    Won,
    Lost,
    Left,
}

pub(super) struct Game<'a> {
    pub(super) console: &'a Console,
    pub(super) rules: &'a Rules,
    pub(super) rival: &'a str,
    pub(super) own_fleet: &'a Fleet,
    /// Answers the person's shots.
    pub(super) referee: Referee,
    /// The rival's shots at the person's fleet.
    pub(super) attack: Attack,
}

impl Game<'_> {
    pub(super) fn play(&mut self, rival_first: bool) -> Result<Ending, Error> {
        let mut rivals_turn = rival_first;
        // The rival's volleys that the person has been shown.
        let mut seen = 0;
        while self.referee.afloat() > 0 && self.attack.enemy_afloat() > 0 {
            if rivals_turn {
                seen = self.attack.history().volleys().len();
                self.attack.turn(self.referee.afloat()).map_err(|fault| self.blame(fault))?;
                for volley in self.attack.history().volleys_from(seen) {
                    print_line(format_args!("{} fires: {}", self.rival, describe(volley, self.rules)))?;
                }
                rivals_turn = false;
            } else {
                self.draw(None, seen)?;
                let Some(hit) = self.take_shots()? else { return Ok(Ending::Left) };
                rivals_turn = !(hit && self.rules.turns() == Turns::AgainOnHit);
            }
        }
        Ok(if self.referee.afloat() == 0 { Ending::Won } else { Ending::Lost })
    }

    /// Tells the rival how the game ended, as the arena would.
    pub(super) fn debrief(&mut self, rival_won: bool) -> Result<(), Error> {
        let (gunner, shots) = self.attack.parts();
        let debrief =
            Debrief::default().with_attack(self.own_fleet, shots).with_defence(self.referee.history());
        gunner.end_game(&debrief.with_result(rival_won)).map_err(|fault| self.blame(fault))
    }

    fn blame(&mut self, fault: Fault) -> Error {
        super::blame(self.rival, self.attack.parts().0.abandon(fault))
    }

    /// Asks until a legal volley is fired, and says whether it hit. It returns `None` if the person leaves.
    fn take_shots(&mut self) -> Result<Option<bool>, Error> {
        let untried = self.rules.board().area() - self.referee.history().shots().len();
        let due =
            if self.rules.turns() == Turns::Salvo { self.attack.enemy_afloat().min(untried) } else { 1 };
        let prompt = if due == 1 { "Your shot".to_owned() } else { format!("Your {due} shots") };
        while let Some(line) = self.console.ask(&prompt)? {
            match line.to_lowercase().as_str() {
                "help" | "?" => print_line(HELP)?,
                "hint" => match Odds::new(self.rules, self.referee.history()) {
                    Ok(odds) => print_line(odds.draw(self.rules, self.referee.history()))?,
                    Err(_) => print_line("The odds are too hard to work out here.")?,
                },
                _ => match read_volley(&line, due)
                    .and_then(|cells| self.referee.fire(&cells).map_err(explain))
                {
                    Ok(volley) => {
                        print_line(format_args!("You fire: {}", describe(volley, self.rules)))?;
                        return Ok(Some(volley.shots().iter().any(|shot| shot.is_hit())));
                    }
                    Err(cause) => object(cause)?,
                },
            }
        }
        Ok(None)
    }

    /// Draws both boards, bracketing the person's last volley and the rival's after the first `seen`.
    pub(super) fn draw(&self, revealed: Option<&Fleet>, seen: usize) -> Result<(), Error> {
        let chart = |history, from| {
            let latest = History::volleys_from(history, from).flat_map(Volley::shots).map(|shot| shot.cell());
            Chart::new(self.rules.board()).shots(history.shots()).latest(latest)
        };
        let own_shots = self.referee.history();
        let theirs = chart(own_shots, own_shots.volleys().len().saturating_sub(1))
            .title(&format!("{}'s fleet", self.rival))
            .ships(revealed.map_or(&[], Fleet::places));
        let own = chart(self.attack.history(), seen).title("Your fleet").ships(self.own_fleet.places());
        print(format_args!("\n{}", side_by_side(&theirs, &own)))
    }
}

fn read_volley(line: &str, due: usize) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    if bot::read_cells(line, &mut cells).is_err() {
        return Err(format!("{line:?} is not a cell: write a row letter and a column number, such as B3"));
    }
    match cells.len() {
        found if found == due => Ok(cells),
        found => Err(format!("that is {}, and this turn has {due}", counted(found, "shot"))),
    }
}

fn explain(fault: Fault) -> String {
    match fault {
        Fault::Repeated(cell) => format!("you have already called {cell}"),
        Fault::OffBoard(cell) => format!("{cell} is off the board"),
        other => format!("you {other}"),
    }
}

/// A volley's answers in words: `B3 miss, C4 hit. Sunk: Destroyer.`
fn describe(volley: Volley<'_>, rules: &Rules) -> String {
    let shots = volley.shots().iter().map(|shot| match (shot.is_hit(), shot.ship()) {
        (false, _) => format!("{} miss", shot.cell()),
        (true, None) => format!("{} hit", shot.cell()),
        (true, Some(kind)) => format!("{} hit ({})", shot.cell(), rules.ship_name(kind)),
    });
    let sinkings = volley.sunk().iter().map(|kind| match kind {
        Some(kind) => format!(" Sunk: {}.", rules.ship_name(*kind)),
        None => " A ship sank.".to_owned(),
    });
    format!("{}.{}", shots.collect::<Vec<_>>().join(", "), sinkings.collect::<String>())
}
