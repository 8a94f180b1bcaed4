//! Wraps users' code, so that a panic becomes a fault and a request to stop is noticed between shots.

use std::{
    cell::{Cell as Flag, RefCell},
    panic::{self, AssertUnwindSafe, PanicHookInfo},
};

use gunnery_engine::{Cell, Corrections, Debrief, Fault, Fleet, Gunner, History, Key, Placer, Rules, Stream};
use gunnery_strategies::{Placement, Strategy};

use super::PlayerFault;
use crate::cancel;

thread_local! {
    static GUARDING: Flag<bool> = const { Flag::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Makes a strategy's gunner for this thread.
pub(super) fn gunner(strategy: &Strategy, rules: &Rules) -> Result<Box<dyn Gunner>, PlayerFault> {
    let gunner = guard(|| strategy.gunner(rules))
        .map_err(|fault| PlayerFault::outside_game(strategy.name(), fault))?;
    Ok(Box::new(Guarded(gunner)))
}

/// Makes a placement's placer for this thread.
pub(super) fn placer(placement: &Placement, rules: &Rules) -> Result<Box<dyn Placer>, PlayerFault> {
    let placer = guard(|| placement.placer(rules))
        .map_err(|fault| PlayerFault::outside_game(placement.name(), fault))?;
    Ok(Box::new(Guarded(placer)))
}

/// For a panic hook: says whether a panic is a player's, and so will be reported as its fault.
///
/// The fault then also gives the file and line. Without a hook it gives only the message.
pub fn claim_panic(info: &PanicHookInfo<'_>) -> bool {
    if GUARDING.get() {
        LAST_PANIC.set(Some(info.to_string()));
    }
    GUARDING.get()
}

#[inline]
pub(super) fn guard<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    if cancel::requested() {
        return Err(Fault::Interrupted);
    }
    catch(work)
}

#[inline]
pub(crate) fn catch<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let was_guarding = GUARDING.replace(true);
    // A player that has panicked starts a new match before it is used again, which resets it.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    // `set` would be a call, on every shot.
    GUARDING.replace(was_guarding);
    result.unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        let message = LAST_PANIC.take().or_else(|| text.map(|text| format!("panicked: {text}")));
        Err(Fault::Failed(
            message.map_or_else(|| "panicked".to_owned(), |message| message.replace('\n', " ")),
        ))
    })
}

/// `scores` and `estimated` cannot return a fault, so their callers [`guard`] them.
struct Guarded<T>(T);

impl Gunner for Guarded<Box<dyn Gunner>> {
    fn begin_match(&mut self) -> Result<(), Fault> {
        guard(|| self.0.begin_match())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        guard(|| self.0.begin_game(key))
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        guard(|| self.0.aim(history, size, cells))
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        guard(|| self.0.end_game(debrief))
    }

    fn abandon(&mut self, fault: Fault) -> Fault {
        let first = fault.clone();
        catch(|| Ok(self.0.abandon(fault)))
            .unwrap_or_else(|second| Fault::Failed(format!("{first}, and then {second}")))
    }

    fn scores(&mut self, history: &History) -> Option<Vec<f64>> {
        self.0.scores(history)
    }

    fn estimated(&self) -> bool {
        self.0.estimated()
    }

    fn take_corrections(&mut self) -> Option<Corrections> {
        // It is also asked after its fault, when a second panic could add nothing.
        catch(|| Ok(self.0.take_corrections())).unwrap_or_default()
    }
}

impl Placer for Guarded<Box<dyn Placer>> {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        // A fleet is legal under the rules that made it, which need not be these.
        Ok(Fleet::new(guard(|| self.0.place(rules, game, stream))?.places(), rules)?)
    }

    fn begin_match(&mut self) -> Result<(), Fault> {
        guard(|| self.0.begin_match())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        guard(|| self.0.end_game(debrief))
    }
}
