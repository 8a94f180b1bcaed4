//! One game in full, for showing. It is played in the plain form, whose games the lockstep form repeats.

use std::{cell::RefCell, rc::Rc};

use gunnery_engine::{Cell, Debrief, Fault, Fleet, Gunner, History, Key, Keys, Place, Purpose};
use gunnery_strategies::{Placement, Strategy};

use super::{
    Conditions, Player, PlayerFault,
    attacker::Attacker,
    defender::Defender,
    guard,
    turns::{Deal, Seat, play},
};

/// A whole game. Players are numbered in the order that they were named.
pub struct Record {
    /// The fleet that each player fired at.
    pub targets: Vec<Fleet>,
    /// Each player's shots.
    pub histories: Vec<History>,
    /// Every volley that was answered, in order.
    pub steps: Vec<Step>,
    /// The fault that cut the game short, if one did.
    pub fault: Option<PlayerFault>,
}

/// One volley of a [`Record`].
pub struct Step {
    /// Who fired it.
    pub player: usize,
    /// Its position in that player's history.
    pub volley: usize,
    /// The player's scores for each cell just before it, if asked for and if the strategy has them.
    pub scores: Option<Vec<f64>>,
}

type Log = Rc<RefCell<Vec<Step>>>;

impl Record {
    /// The one player who sank a fleet, unless the game was drawn or cut short.
    pub fn winner(&self) -> Option<usize> {
        let winner = (0..self.targets.len()).find(|&player| self.has_sunk_fleet(player));
        winner.filter(|_| self.fault.is_none() && !self.is_drawn())
    }

    /// Whether both fleets of a duel were sunk, as they can be under equal turns.
    pub fn is_drawn(&self) -> bool {
        self.fault.is_none() && self.targets.len() == 2 && self.has_sunk_fleet(0) && self.has_sunk_fleet(1)
    }

    fn has_sunk_fleet(&self, player: usize) -> bool {
        let is_hit = |cell| self.histories[player].shots().iter().any(|shot| shot.cell() == cell);
        let is_sunk = |place: &Place| place.cells().filter(|&cell| place.is_vital(cell)).all(is_hit);
        self.targets[player].places().iter().all(is_sunk)
    }

    /// A solo game, reached through the earlier games of its match if they matter.
    pub(crate) fn solo(
        conditions: &Conditions,
        strategy: &Strategy,
        placement: &Placement,
        game: u64,
        with_scores: bool,
    ) -> Result<Self, PlayerFault> {
        let (rules, name, log) = (&conditions.rules, strategy.name(), Log::default());
        let mut attacker = Attacker::new(rules, watch(guard::gunner(strategy, rules)?, 0, &log, with_scores));
        let mut defender = Defender::start(rules, placement)?;
        let mut last = None;
        for game in conditions.lead_up(game, strategy.remembers() || placement.remembers()) {
            let key = |purpose| Keys::new(conditions.seed, purpose, game).next_key();
            let hiding = |fault| PlayerFault::in_game(placement.name(), game, &[name], fault);
            log.borrow_mut().clear();
            let fleet =
                defender.place(conditions, false, (0, game), key(Purpose::Fleet(0))).map_err(hiding)?;
            let fault = attacker.solo(false, &fleet, key(Purpose::Shots(0))).err();
            defender.end_game(&Debrief::default().with_defence(attacker.attack.history())).map_err(hiding)?;
            last = Some((fleet, fault.map(|fault| PlayerFault::in_game(name, game, &[name], fault))));
        }
        let (fleet, fault) = last.expect("the lead-up ends with the game itself");
        Ok(Self::new(vec![fleet], vec![attacker.attack.history().clone()], &log, fault))
    }

    /// A duel in which the first player moves first, on the keys of this game of their pairing.
    pub(crate) fn duel(
        conditions: &Conditions,
        players: [&Player; 2],
        game: u64,
    ) -> Result<Self, PlayerFault> {
        let conditions = &conditions.of_pairing(players);
        let (rules, log) = (&conditions.rules, Log::default());
        let seat = |player: usize| {
            let gunner = watch(guard::gunner(&players[player].strategy, rules)?, player, &log, false);
            Seat::new(players[player], rules, gunner)
        };
        let names = players.map(|player| player.name.as_str());
        let first = match names[0] == names[1] {
            true => Deal::of(conditions, game).first,
            false => usize::from(names[0] > names[1]),
        };
        let (mut left, mut right) = (seat(first)?, seat(1 - first)?);
        let remembers =
            players.iter().any(|player| player.strategy.remembers() || player.placement.remembers());
        let endings = conditions.lead_up(game, remembers).map(|game| {
            log.borrow_mut().clear();
            play(conditions, [&mut left, &mut right], Deal { first, ..Deal::of(conditions, game) })
        });
        // `last` would be free to skip the earlier games.
        let ending = endings.reduce(|_, later| later).expect("the lead-up ends with the game itself");
        let fault =
            ending.outcome.fault.map(|fault| PlayerFault::in_game(&ending.culprit, game, &names, fault));
        let Some(mut targets) = ending.targets else {
            return Err(fault.expect("only a fault stops the placing"));
        };
        let mut histories = [left, right].map(|seat| seat.attacker.attack.history().clone());
        targets.swap(0, first);
        histories.swap(0, first);
        Ok(Self::new(targets.into(), histories.into(), &log, fault))
    }

    /// Which of a pairing's two players moves first in one of its games.
    pub(crate) fn first_mover(conditions: &Conditions, [player, opponent]: [&str; 2], game: u64) -> usize {
        Deal::of(conditions, game).first ^ usize::from(player > opponent)
    }

    fn new(targets: Vec<Fleet>, histories: Vec<History>, log: &Log, fault: Option<PlayerFault>) -> Self {
        let mut steps = log.take();
        steps.retain(|step| step.volley < histories[step.player].volleys().len());
        Self { targets, histories, steps, fault }
    }
}

fn watch(gunner: Box<dyn Gunner>, player: usize, log: &Log, with_scores: bool) -> Box<dyn Gunner> {
    Box::new(Logged { gunner, player, log: Rc::clone(log), with_scores })
}

/// Logs each volley that its gunner is asked for.
struct Logged {
    gunner: Box<dyn Gunner>,
    player: usize,
    log: Log,
    with_scores: bool,
}

impl Gunner for Logged {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.gunner.begin_match()
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.gunner.begin_game(key)
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        let scores = guard::guard(|| Ok(self.with_scores.then(|| self.gunner.scores(history)).flatten()))?;
        self.log.borrow_mut().push(Step { player: self.player, volley: history.volleys().len(), scores });
        self.gunner.aim(history, size, cells)
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.gunner.end_game(debrief)
    }

    fn abandon(&mut self, fault: Fault) -> Fault {
        self.gunner.abandon(fault)
    }

    fn estimated(&self) -> bool {
        self.gunner.estimated()
    }
}
