//! Asking long work to stop.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

thread_local! {
    /// Players are made by functions that take only the rules, so a waiting bot or a solver finds its token here.
    static IN_SCOPE: RefCell<Cancel> = const { RefCell::new(Cancel(Vec::new())) };
}

/// A request to stop, which any thread may make. Clones share it.
///
/// ```
/// use gunnery_engine::Cancel;
///
/// let cancel = Cancel::new();
/// cancel.clone().request();
/// assert!(cancel.is_requested());
/// ```
#[derive(Clone, Debug)]
pub struct Cancel(Vec<Arc<AtomicBool>>);

impl Cancel {
    /// A token on which nothing has been requested.
    pub fn new() -> Self {
        Arc::new(AtomicBool::new(false)).into()
    }

    /// Asks the work to stop, which it does between two shots.
    pub fn request(&self) {
        self.0.last().into_iter().for_each(|own| own.store(true, Ordering::Relaxed));
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.iter().any(|flag| flag.load(Ordering::Relaxed))
    }

    /// A token that follows this one, and can also be requested alone.
    pub fn child(&self) -> Self {
        Self(self.0.iter().cloned().chain([Arc::default()]).collect())
    }

    /// Does some work, during which the players on this thread, and their set-up, obey this token.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Cancel);
        impl Drop for Restore {
            fn drop(&mut self) {
                IN_SCOPE.with_borrow_mut(|token| std::mem::swap(token, &mut self.0));
            }
        }
        let _outer = Restore(IN_SCOPE.replace(self.clone()));
        work()
    }
}

impl Default for Cancel {
    fn default() -> Self {
        Self::new()
    }
}

/// Setting the flag, as a signal handler can, makes the request.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(vec![flag])
    }
}

/// Whether the token in scope on this thread has been requested.
#[inline]
pub fn requested() -> bool {
    IN_SCOPE.try_with(|token| token.borrow().is_requested()) == Ok(true)
}
