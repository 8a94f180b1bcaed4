//! The state of a real game, as far as the person has told it.

use gunnery_engine::{
    Cell, ExactError, Fault, Gunner, History, Key, Keys, Prior, Purpose, RelayedGame, Rules, Turns, Volley,
    parse_shots, spell_shots, spell_volley,
};
use gunnery_experiments::Error;
use gunnery_strategies::Strategy;

use super::entry::Entry;
use crate::{
    commands::{odds::Odds, play::blame},
    output::{Chart, counted},
};

/// One turn: what is known before it, and where it is aimed.
struct Turn {
    game: RelayedGame,
    /// `None` where they are too hard to work out.
    odds: Option<Odds>,
    /// Empty until the strategy or the person has chosen.
    aim: Vec<Cell>,
}

pub(super) struct Session<'a> {
    rules: &'a Rules,
    prior: Option<Prior>,
    name: &'a str,
    gunner: Box<dyn Gunner>,
    key: Key,
    /// Whether the gunner must start again. It takes a history to be one that only grows.
    stale: bool,
    turn: Turn,
    /// The turn of each volley in the history, for `undo`.
    past: Vec<Turn>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        prior: Option<Prior>,
        strategy: &'a Strategy,
        seed: u64,
    ) -> Result<Self, Error> {
        let (name, game) = (strategy.name(), RelayedGame::new(rules));
        let odds = match Odds::new(rules, prior.as_ref(), game.history()) {
            Err(ExactError::NoFleet) => {
                return Err(Error::input("the fleet cannot be placed: use a larger board or fewer ships"));
            }
            odds => odds.ok(),
        };
        let gunner = strategy.gunner(rules).map_err(|fault| blame(name, fault))?;
        let (key, turn) =
            (Keys::new(seed, Purpose::Shots(0), 0).next_key(), Turn { game, odds, aim: Vec::new() });
        Ok(Self { rules, prior, name, gunner, key, stale: true, turn, past: Vec::new() })
    }

    pub(super) fn history(&self) -> &History {
        self.turn.game.history()
    }

    pub(super) fn is_won(&self) -> bool {
        // Where heads are hit and no sinking is announced, only the odds can tell.
        self.turn.game.is_over() || self.turn.odds.as_ref().is_some_and(Odds::leave_no_ship)
    }

    /// The board with its odds, and the shots to fire.
    pub(super) fn advice(&mut self) -> Result<String, Error> {
        if self.turn.aim.is_empty() {
            self.propose().map_err(|fault| blame(self.name, fault))?;
        }
        let Turn { odds, aim, .. } = &self.turn;
        let (board, cells): (String, Vec<String>) = match odds {
            Some(odds) => {
                (odds.draw(self.rules, self.history()), aim.iter().map(|&cell| odds.spell(cell)).collect())
            }
            None => {
                let chart = Chart::new(self.rules).history(self.history()).draw();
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
        let Turn { game, aim, .. } = &mut self.turn;
        self.gunner.aim(game.history(), game.shots_due(), aim)?;
        game.check(aim)
    }

    /// Takes in a line of shots or answers, or says why not and changes nothing.
    pub(super) fn enter(&mut self, line: &str) -> Result<(), String> {
        // What `history` prints is several turns, each with its cells.
        let is_history = |it: &History| it.volleys().len() > 0 && !self.is_one_volley(it);
        let Some(history) = parse_shots(line, self.rules).ok().filter(is_history) else {
            return self.take(Entry::read(line, &self.turn.aim, self.rules)?);
        };
        let (turns, known) = (self.past.len(), self.history().volleys().len());
        let goes_on = history.volleys().len() >= known.max(2)
            && history.volleys().take(known).eq(self.history().volleys());
        let entered = history
            .volleys_from(if goes_on { known } else { 0 })
            .try_for_each(|volley| self.take(Entry::Answered(volley.into())));
        if entered.is_err() && self.past.len() > turns {
            self.turn = self.past.drain(turns..).next().expect("a turn was added");
        }
        entered
    }

    /// Whether these turns are really the shots of one volley, with commas between them.
    fn is_one_volley(&self, history: &History) -> bool {
        history.volleys().len() > 1
            && self.rules.turns() == Turns::Salvo
            && history.volleys().all(|volley| volley.shots().len() == 1)
            && history.shots().len() <= self.turn.game.shots_due()
    }

    /// Takes in one turn's shots or answers.
    fn take(&mut self, entry: Entry) -> Result<(), String> {
        let (cells, mut game) = (entry.cells(), self.turn.game.clone());
        // A shorter volley means ships lost, and they stay lost.
        game.set_own_afloat(cells.len().min(game.shots_due()));
        let refusal = |fault| match fault {
            Fault::Miscounted { found, wanted } => {
                format!("that is {}, and a turn has {wanted}", counted(found, "shot"))
            }
            fault => format!("you would have {fault}"),
        };
        match entry {
            Entry::Aimed(_) => {
                game.check(&cells).map_err(refusal)?;
                self.turn.aim = cells;
            }
            Entry::Answered(answered) => {
                let volley = answered.volley();
                game.hear(volley).map_err(refusal)?;
                self.go_on(game, volley)?;
            }
        }
        Ok(())
    }

    /// Moves to the game after a volley, unless no fleet gives its answers.
    fn go_on(&mut self, game: RelayedGame, volley: Volley<'_>) -> Result<(), String> {
        let odds = Odds::new(self.rules, self.prior.as_ref(), game.history());
        if matches!(odds, Err(ExactError::NoFleet)) {
            let what = if self.past.is_empty() { "rules" } else { "earlier answers" };
            return Err(format!(
                "{} contradicts the {what}, for no fleet fits. Check it, or see history and undo",
                spell_volley(volley, self.rules)
            ));
        }
        let next = Turn { game, odds: odds.ok(), aim: Vec::new() };
        self.past.push(std::mem::replace(&mut self.turn, next));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        self.turn = self.past.pop().ok_or("there is nothing to undo")?;
        self.stale = true;
        Ok(())
    }

    /// Sets the number of shots in a volley.
    pub(super) fn resize(&mut self, size: &str) -> Result<(), String> {
        if self.rules.turns() != Turns::Salvo {
            return Err("these rules have one shot at a time".to_owned());
        } else if let Some(size) = self.rules.salvo_size() {
            return Err(format!("these rules have {} in every volley", counted(size, "shot")));
        }
        let most = self.rules.ships().len();
        let size = size.parse().ok().filter(|size| (1..=most).contains(size));
        self.turn.game.set_own_afloat(size.ok_or(format!("a volley has from 1 to {most} shots"))?);
        self.turn.aim.clear();
        self.stale = true;
        Ok(())
    }

    /// The game so far, as `heatmap --shots` reads it.
    pub(super) fn spell_history(&self) -> String {
        let shots = spell_shots(self.history(), self.rules);
        if shots.is_empty() { "No shots yet.".to_owned() } else { shots }
    }
}
