//! The two kinds of game that episodes can be.

use gunnery::{Cell, DuelBatch, Fleet, GameBatch, Key, Keys, Purpose, Rules, ViewBatch, Volley};
use pyo3::prelude::*;

use crate::{dealer::Deal, errors::value_error, gunner::idle_key, opponent::Opponent};

/// The fleet that an opponent fires at, and the key to its shots.
type Defence = (Fleet, Key);
/// The same in a pickle.
pub(crate) type SavedDefence = (String, [u32; 4]);

/// A game for each slot of an environment.
pub(crate) enum Games {
    Solos(Box<GameBatch>),
    Duels { duels: Box<DuelBatch>, opponent: Py<Opponent>, defences: Vec<Option<Defence>> },
}

impl Games {
    pub(crate) fn new(rules: &Rules, opponent: Option<Py<Opponent>>, slots: usize) -> Self {
        let Some(opponent) = opponent else { return Self::Solos(Box::new(GameBatch::new(rules))) };
        let duels = Box::new(DuelBatch::new(rules, opponent.get().strategy.clone()));
        Self::Duels { duels, opponent, defences: vec![None; slots] }
    }

    pub(crate) fn opponent(&self) -> Option<&Py<Opponent>> {
        match self {
            Self::Solos(_) => None,
            Self::Duels { opponent, .. } => Some(opponent),
        }
    }

    #[inline(always)]
    pub(crate) fn views(&self) -> &ViewBatch {
        match self {
            Self::Solos(games) => games.views(),
            Self::Duels { duels, .. } => duels.views(),
        }
    }

    /// Deals the opponent's half of the games that some slots will begin next.
    pub(crate) fn deal_defences(&mut self, py: Python<'_>, slots: &[usize], deals: &[Deal]) -> PyResult<()> {
        let Self::Duels { opponent, defences, .. } = self else { return Ok(()) };
        let own = deals.iter().map(|deal| Deal::new(deal.seed, deal.game, 1)).collect();
        opponent.get().dealer.get().deal(py, own, |at, fleet| {
            let key = Keys::new(deals[at].seed, Purpose::Shots(1), deals[at].game).next_key();
            defences[slots[at]] = Some((fleet, key));
        })
    }

    pub(crate) fn save_defences(&self) -> Vec<SavedDefence> {
        let Self::Duels { defences, .. } = self else { return Vec::new() };
        defences.iter().flatten().map(|(fleet, key)| (fleet.to_string(), key.words())).collect()
    }

    pub(crate) fn restore_defences(&mut self, saved: Vec<SavedDefence>) -> PyResult<()> {
        let Self::Duels { duels, defences, .. } = self else { return Ok(()) };
        for (defence, (fleet, key)) in defences.iter_mut().zip(saved) {
            *defence =
                Some((Fleet::parse(&fleet, duels.views().rules()).map_err(value_error)?, Key::new(key)));
        }
        Ok(())
    }

    /// Starts a game against a fleet, in a slot or in a new last one.
    pub(crate) fn begin(&mut self, slot: usize, fleet: &Fleet) {
        match self {
            Self::Solos(games) if slot < games.len() => games.restart(slot, fleet, idle_key()),
            Self::Solos(games) => drop(games.push(fleet, idle_key())),
            Self::Duels { duels, defences, .. } => {
                let (own, key) = defences[slot].as_ref().expect("the defence is dealt first");
                duels.begin(slot, [own, fleet], [idle_key(), *key]);
            }
        }
    }

    /// Calls a legal shot, and returns the answers if it ends a volley.
    #[inline(always)]
    pub(crate) fn fire(&mut self, slot: usize, cell: Cell) -> Option<Volley<'_>> {
        let fired = match self {
            Self::Solos(games) => games.fire(slot, cell),
            Self::Duels { duels, .. } => duels.fire(slot, cell),
        };
        fired.expect("the mask holds the legal shots")
    }

    #[inline(always)]
    pub(crate) fn let_opponent_fire(&mut self, py: Python<'_>, slot: usize) -> PyResult<()> {
        let Self::Duels { duels, opponent, .. } = self else { return Ok(()) };
        duels.let_opponent_fire(slot).map_err(|fault| opponent.get().exceptions.raise(py, fault.into()))?;
        py.check_signals()
    }

    #[inline(always)]
    pub(crate) fn is_over(&self, slot: usize) -> bool {
        match self {
            Self::Solos(games) => games.is_over(slot),
            Self::Duels { duels, .. } => duels.is_over(slot),
        }
    }

    /// Whether an episode is at its natural end. Stalling loses a duel, or it would be a way never to lose one.
    #[inline(always)]
    pub(crate) fn is_terminated(&self, slot: usize, has_stalled: bool) -> bool {
        self.is_over(slot) || has_stalled && self.opponent().is_some()
    }

    /// That of the step just taken.
    #[inline(always)]
    pub(crate) fn reward(&self, slot: usize, has_stalled: bool) -> f64 {
        let Self::Duels { duels, .. } = self else { return -1.0 };
        let has_won = if has_stalled && !duels.is_over(slot) { Some(false) } else { duels.has_won(slot) };
        has_won.map_or(0.0, |has_won| if has_won { 1.0 } else { -1.0 })
    }
}
