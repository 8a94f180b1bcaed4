use std::collections::VecDeque;

use gunnery_engine::{Cell, Fault, Fleet, Game, Key, Referee, Rules, ViewBatch, Volley};
use gunnery_strategies::Strategy;

use super::{PlayerFault, guard};

/// The players of each game.
const CALLER: usize = 0;
const OPPONENT: usize = 1;

/// Many duels against one strategy, each in a numbered slot, in which the caller fires a shot at a time and
/// moves first. Each is a match of its own, and it never shows a fleet.
///
/// Methods that take a slot panic if there is no such slot.
///
/// ```
/// use gunnery_engine::{Fleet, Key, Rules};
/// use gunnery_experiments::{DuelBatch, Registry};
///
/// let rules = Rules::builder().board("1x3".parse()?).lengths([2]).build()?;
/// let mut duels = DuelBatch::new(&rules, Registry::new().strategy("density", &rules)?);
/// let (fleet, key) = (Fleet::parse("A1-A2", &rules)?, Key::new([1, 2, 3, 4]));
/// duels.begin(0, [&fleet, &fleet], [key, key]);
/// for cell in ["A1", "A2"] {
///     duels.fire(0, cell.parse()?)?;
///     duels.let_opponent_fire(0).expect("density commits no fault");
/// }
/// assert_eq!(duels.has_won(0), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DuelBatch {
    opponent: Strategy,
    views: ViewBatch,
    duels: Vec<OpenDuel>,
}

struct OpenDuel {
    game: Game,
    /// The shots of the caller's unfinished volley.
    called: Vec<Cell>,
    /// What the opponent fires at, and its key.
    callers_fleet: Fleet,
    key: Key,
    /// The opponent's volleys to come, as long as their size stays the same. With these no slot needs a gunner
    /// of its own, which could not move between threads.
    script: VecDeque<Vec<Cell>>,
}

impl DuelBatch {
    /// A batch with no slots, against a strategy that was built for these rules.
    pub fn new(rules: &Rules, opponent: Strategy) -> Self {
        Self { opponent, views: ViewBatch::new(rules), duels: Vec::new() }
    }

    /// Starts a duel in a slot, or in a new last one. The caller's fleet and key come first.
    pub fn begin(&mut self, slot: usize, fleets: [&Fleet; 2], keys: [Key; 2]) {
        let duel = OpenDuel {
            game: Game::duel(self.views.rules(), fleets, CALLER),
            called: Vec::new(),
            callers_fleet: fleets[CALLER].clone(),
            key: keys[OPPONENT],
            script: VecDeque::new(),
        };
        if slot == self.duels.len() {
            self.duels.push(duel);
            self.views.push(keys[CALLER]);
        } else {
            self.duels[slot] = duel;
            self.views.restart(slot, keys[CALLER]);
        }
    }

    /// Calls one shot, as [`GameBatch::fire`](gunnery_engine::GameBatch::fire) does. Then [let the opponent
    /// fire](Self::let_opponent_fire).
    ///
    /// # Errors
    /// If the duel is over, it is the opponent's turn, or the cell is off the board, blocked, tried or pending.
    pub fn fire(&mut self, slot: usize, cell: Cell) -> Result<Option<Volley<'_>>, Fault> {
        let OpenDuel { game, called, .. } = &mut self.duels[slot];
        if game.is_over() {
            return Err(Fault::GameOver);
        }
        if game.mover() != CALLER {
            return Err(Fault::Failed("fired out of turn".to_owned()));
        }
        self.views.call(slot, cell)?;
        called.push(cell);
        if called.len() < game.shots_due() {
            return Ok(None);
        }
        let volley = game.fire(called)?;
        called.clear();
        self.views.hear(slot, volley);
        Ok(Some(volley))
    }

    /// Plays the opponent's turn, if it has one.
    ///
    /// # Errors
    /// If the opponent commits a fault.
    pub fn let_opponent_fire(&mut self, slot: usize) -> Result<(), PlayerFault> {
        let duel = &mut self.duels[slot];
        let blame = |fault| PlayerFault::outside_game(self.opponent.name(), fault);
        while !duel.game.is_over() && duel.game.mover() == OPPONENT {
            if duel.script.front().is_none_or(|volley| volley.len() != duel.game.shots_due()) {
                duel.script = duel.write_script(&self.opponent).map_err(blame)?;
            }
            duel.game.fire(&duel.script.pop_front().unwrap_or_default()).map_err(blame)?;
        }
        Ok(())
    }

    /// Whether a slot's duel is over.
    pub fn is_over(&self, slot: usize) -> bool {
        self.duels[slot].game.is_over()
    }

    /// Whether the caller has won, once a duel is over and unless it is drawn.
    pub fn has_won(&self, slot: usize) -> Option<bool> {
        self.duels[slot].game.winner().map(|winner| winner == CALLER)
    }

    /// What the caller knows in each slot.
    pub fn views(&self) -> &ViewBatch {
        &self.views
    }
}

impl OpenDuel {
    /// Takes a new gunner through the volleys that the opponent has fired, and then on to the end of the fleet.
    fn write_script(&self, opponent: &Strategy) -> Result<VecDeque<Vec<Cell>>, Fault> {
        let (rules, mut script) = (self.game.rules(), VecDeque::new());
        let mut gunner = guard::gunner(opponent, rules).map_err(|it| it.fault)?;
        let mut referee = Referee::new(rules, &self.callers_fleet);
        gunner.begin_match()?;
        gunner.begin_game(self.key)?;
        for volley in self.game.history(OPPONENT).volleys() {
            gunner.aim(referee.history(), volley.shots().len(), &mut Vec::new())?;
            referee.fire(&volley.shots().iter().map(|shot| shot.cell()).collect::<Vec<_>>())?;
        }
        while referee.afloat() > 0 {
            let size = self.game.shots_due().min(rules.open_cells() - referee.history().shots().len());
            let mut cells = Vec::new();
            gunner.aim(referee.history(), size, &mut cells)?;
            if cells.len() != size {
                return Err(Fault::Miscounted { found: cells.len(), wanted: size });
            }
            referee.fire(&cells)?;
            script.push_back(cells);
        }
        Ok(script)
    }
}
