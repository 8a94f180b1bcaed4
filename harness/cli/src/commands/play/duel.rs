//! The turns of a game between a person and a strategy.

use gunnery_engine::{Cell, Debrief, Fault, Fleet, Game, Gunner, History, Rules, Volley};
use gunnery_experiments::Error;

use crate::{
    commands::{
        console::{Console, object},
        odds::Odds,
    },
    output::{Chart, counted, print, print_line, side_by_side},
};

/// The players' numbers in the game.
pub(super) const PERSON: usize = 0;
pub(super) const RIVAL: usize = 1;

pub(super) const HELP: &str = "Type a cell such as B3 to fire at it, hint for the odds, or quit.";

pub(super) enum Ending {
    Won,
    Lost,
    Drawn,
    Left,
}

pub(super) struct Duel<'a> {
    pub(super) console: &'a Console,
    pub(super) rules: &'a Rules,
    pub(super) rival: &'a str,
    pub(super) own_fleet: &'a Fleet,
    pub(super) game: Game,
    /// Chooses the rival's shots.
    pub(super) gunner: Box<dyn Gunner>,
}

impl Duel<'_> {
    pub(super) fn play(&mut self) -> Result<Ending, Error> {
        // The rival's volleys before its latest turn.
        let mut seen = 0;
        while !self.game.is_over() {
            self.announce_last_turn()?;
            if self.game.mover() == RIVAL {
                seen = self.game.history(RIVAL).volleys().len();
                self.rivals_turn().map_err(|fault| self.blame(fault))?;
                for volley in self.game.history(RIVAL).volleys_from(seen) {
                    print_line(format_args!("{} fires: {}", self.rival, describe(volley, self.rules)))?;
                }
            } else {
                self.draw(None, seen)?;
                if !self.take_shots()? {
                    return Ok(Ending::Left);
                }
            }
        }
        Ok(match self.game.winner() {
            Some(PERSON) => Ending::Won,
            Some(_) => Ending::Lost,
            None => Ending::Drawn,
        })
    }

    /// Under equal turns, says why the game goes on after a fleet is sunk.
    fn announce_last_turn(&self) -> Result<(), Error> {
        match [PERSON, RIVAL].map(|player| self.game.enemy_afloat(player)) {
            [0, _] => {
                print_line(format_args!("You sank the fleet, but {} may finish the round.", self.rival))
            }
            [_, 0] => print_line("Your fleet is sunk, but you may finish the round for a draw."),
            _ => Ok(()),
        }
    }

    fn rivals_turn(&mut self) -> Result<(), Fault> {
        while self.game.mover() == RIVAL && !self.game.is_over() {
            let mut cells = Vec::new();
            self.gunner.aim(self.game.history(RIVAL), self.game.shots_due(), &mut cells)?;
            self.game.fire(&cells)?;
        }
        Ok(())
    }

    /// Tells the rival how the game ended, as the arena would.
    pub(super) fn debrief(&mut self) -> Result<(), Error> {
        let debrief = Debrief::default()
            .with_attack(self.own_fleet, self.game.history(RIVAL))
            .with_defence(self.game.history(PERSON));
        let debrief =
            self.game.winner().map_or(debrief.with_draw(), |winner| debrief.with_result(winner == RIVAL));
        self.gunner.end_game(&debrief).map_err(|fault| self.blame(fault))
    }

    fn blame(&mut self, fault: Fault) -> Error {
        super::blame(self.rival, self.gunner.abandon(fault))
    }

    /// Asks until a legal volley is fired. It returns `false` if the person leaves.
    fn take_shots(&mut self) -> Result<bool, Error> {
        let due = self.game.shots_due();
        let prompt = if due == 1 { "Your shot".to_owned() } else { format!("Your {due} shots") };
        while let Some(line) = self.console.ask(&prompt)? {
            match line.to_lowercase().as_str() {
                "help" | "?" => print_line(HELP)?,
                "hint" => match Odds::new(self.rules, None, self.game.history(PERSON)) {
                    Ok(odds) => print_line(odds.draw(self.rules, self.game.history(PERSON)))?,
                    Err(_) => print_line("The odds are too hard to work out here.")?,
                },
                _ => match read_cells(&line).and_then(|cells| self.game.fire(&cells).map_err(explain)) {
                    Ok(volley) => {
                        print_line(format_args!("You fire: {}", describe(volley, self.rules)))?;
                        return Ok(true);
                    }
                    Err(cause) => object(cause)?,
                },
            }
        }
        Ok(false)
    }

    /// Draws both boards, bracketing the person's last volley and the rival's after the first `seen`.
    pub(super) fn draw(&self, revealed: Option<&Fleet>, seen: usize) -> Result<(), Error> {
        let chart = |history, from| {
            let latest = History::volleys_from(history, from).flat_map(Volley::shots).map(|shot| shot.cell());
            Chart::new(self.rules).history(history).latest(latest)
        };
        let own_shots = self.game.history(PERSON);
        let theirs = chart(own_shots, own_shots.volleys().len().saturating_sub(1))
            .title(&format!("{}'s fleet", self.rival))
            .ships(revealed.map_or(&[], Fleet::places));
        let own = chart(self.game.history(RIVAL), seen).title("Your fleet").ships(self.own_fleet.places());
        print(format_args!("\n{}", side_by_side(&theirs, &own)))
    }
}

fn read_cells(line: &str) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    Cell::parse_list(line, &mut cells).map_err(|error| error.to_string())?;
    Ok(cells)
}

fn explain(fault: Fault) -> String {
    match fault {
        Fault::Repeated(cell) => format!("you have already called {cell}"),
        Fault::OffBoard(cell) => format!("{cell} is off the board"),
        Fault::Blocked(cell) => format!("{cell} is blocked"),
        Fault::Miscounted { found, wanted } => {
            format!("that is {}, and this turn has {wanted}", counted(found, "shot"))
        }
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
    let sinkings = volley.sunk().iter().enumerate().map(|(index, kind)| {
        let wreck = volley.wrecks().get(index).map(|wreck| format!(" at {wreck}")).unwrap_or_default();
        match kind {
            Some(kind) => format!(" Sunk: {}{wreck}.", rules.ship_name(*kind)),
            None => format!(" A ship sank{wreck}."),
        }
    });
    format!("{}.{}", shots.collect::<Vec<_>>().join(", "), sinkings.collect::<String>())
}
