//! The state of a real game, as far as the person has told it.

use gunnery_engine::{Cell, ExactError, Fault, Gunner, History, Key, Keys, Purpose, Rules, Turns, Volley};
use gunnery_strategies::Strategy;

use super::entry::Entry;
use crate::{
    Error,
    cli::{odds::Odds, play::blame},
    input::spell_volley,
    output::{Chart, counted},
};

/// One turn: what is known before it, and where it is aimed.
struct Turn {
    /// `None` where they are too hard to work out.
    odds: Option<Odds>,
    /// The shots that the person has in a volley.
    size: usize,
    /// Empty until the strategy or the person has chosen.
    aim: Vec<Cell>,
}

pub(super) struct Session<'a> {
    rules: &'a Rules,
    name: &'a str,
    gunner: Box<dyn Gunner>,
    key: Key,
    /// Whether the gunner must start again. It takes a history to be one that only grows.
    stale: bool,
    history: History,
    turn: Turn,
    /// The turn of each volley in the history, for `undo`.
    past: Vec<Turn>,
}

impl<'a> Session<'a> {
    pub(super) fn new(rules: &'a Rules, strategy: &'a Strategy, seed: u64) -> Result<Self, Error> {
        let (name, history) = (strategy.name(), History::default());
        let odds = match Odds::new(rules, &history) {
            Err(ExactError::NoFleet) => {
                return Err(Error::input("the fleet cannot be placed: use a larger board or fewer ships"));
            }
            odds => odds.ok(),
        };
        let size = if rules.turns() == Turns::Salvo { rules.ships().len() } else { 1 };
        let gunner = strategy.gunner(rules).map_err(|fault| blame(name, fault))?;
        let (key, turn) =
            (Keys::new(seed, Purpose::Shots(0), 0).next_key(), Turn { odds, size, aim: Vec::new() });
        Ok(Self { rules, name, gunner, key, stale: true, history, turn, past: Vec::new() })
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn is_won(&self) -> bool {
        self.history.shots().iter().filter(|shot| shot.is_hit()).count() >= self.rules.ship_cells()
    }

    /// The board with its odds, and the shots to fire.
    pub(super) fn advice(&mut self) -> Result<String, Error> {
        if self.turn.aim.is_empty() {
            self.propose().map_err(|fault| blame(self.name, fault))?;
        }
        let Turn { odds, aim, .. } = &self.turn;
        let (board, cells): (String, Vec<String>) = match odds {
            Some(odds) => {
                (odds.draw(self.rules, &self.history), aim.iter().map(|&cell| odds.spell(cell)).collect())
            }
            None => {
                let chart = Chart::new(self.rules.board()).shots(self.history.shots()).draw();
                (
                    chart + "No fleet that fits the answers was found, so there are no odds.",
                    aim.iter().map(Cell::to_string).collect(),
                )
            }
        };
        Ok(format!("{board}\nFire at {}.", cells.join(", ")))
    }

    fn propose(&mut self) -> Result<(), Fault> {
        if std::mem::take(&mut self.stale) {
            self.gunner.begin_match()?;
            self.gunner.begin_game(self.key)?;
        }
        let wanted = self.turn.size.min(self.rules.board().area() - self.history.shots().len());
        self.gunner.aim(&self.history, wanted, &mut self.turn.aim)?;
        match self.turn.aim.len() {
            found if found == wanted => self.check(&self.turn.aim),
            found => Err(Fault::Miscounted { found, wanted }),
        }
    }

    fn check(&self, cells: &[Cell]) -> Result<(), Fault> {
        for (index, &cell) in cells.iter().enumerate() {
            if !self.rules.board().contains(cell) {
                return Err(Fault::OffBoard(cell));
            } else if cells[..index].contains(&cell)
                || self.history.shots().iter().any(|shot| shot.cell() == cell)
            {
                return Err(Fault::Repeated(cell));
            }
        }
        Ok(())
    }

    /// Takes in a line of shots or answers, or says why not and changes nothing.
    pub(super) fn enter(&mut self, line: &str) -> Result<(), String> {
        let entry = Entry::read(line, &self.turn.aim, self.rules)?;
        let cells = entry.cells();
        self.check(&cells).map_err(|fault| format!("you would have {fault}"))?;
        if cells.len() > self.turn.size {
            return Err(format!(
                "that is {}, and a turn has {}",
                counted(cells.len(), "shot"),
                self.turn.size
            ));
        }
        match entry {
            Entry::Aimed(cells) => self.turn.aim = cells,
            Entry::Answered(shots, sunk) => self.hear(Volley::new(&shots, &sunk))?,
        }
        Ok(())
    }

    fn hear(&mut self, volley: Volley<'_>) -> Result<(), String> {
        self.history.push(volley);
        let odds = Odds::new(self.rules, &self.history);
        if matches!(odds, Err(ExactError::NoFleet)) {
            self.history.truncate(self.past.len());
            let what = if self.past.is_empty() { "rules" } else { "earlier answers" };
            return Err(format!(
                "{} contradicts the {what}, for no fleet fits. Check it, or see history and undo",
                spell_volley(volley, self.rules)
            ));
        }
        // A shorter volley means ships lost, and they stay lost.
        let next = Turn { odds: odds.ok(), size: volley.shots().len(), aim: Vec::new() };
        self.past.push(std::mem::replace(&mut self.turn, next));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        self.turn = self.past.pop().ok_or("there is nothing to undo")?;
        self.history.truncate(self.past.len());
        self.stale = true;
        Ok(())
    }

    /// Sets the number of shots in a volley.
    pub(super) fn resize(&mut self, size: &str) -> Result<(), String> {
        if self.rules.turns() != Turns::Salvo {
            return Err("these rules have one shot at a time".to_owned());
        }
        let most = self.rules.ships().len();
        let size = size.parse().ok().filter(|size| (1..=most).contains(size));
        self.turn.size = size.ok_or(format!("a volley has from 1 to {most} shots"))?;
        self.turn.aim.clear();
        self.stale = true;
        Ok(())
    }

    /// The game so far, as `heatmap --shots` reads it.
    pub(super) fn spell_history(&self) -> String {
        let volleys: Vec<String> =
            self.history.volleys().map(|volley| spell_volley(volley, self.rules)).collect();
        if volleys.is_empty() { "No shots yet.".to_owned() } else { volleys.join(",") }
    }
}
