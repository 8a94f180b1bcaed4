//! What a registry lends to each builder, besides its options.

use std::{
    collections::VecDeque,
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use gunnery_engine::{Rules, Solution};

use crate::{BuildError, Equilibrium, Options, Simd};

/// What an option's value names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A fleets file, which is read as the [text](crate::NamedPrior::to_text) of the prior that is fitted to it.
    Prior,
    /// The folder of an equilibrium, which is read as [its text](Equilibrium::to_text).
    Equilibrium,
    /// The folder of a training, or a file of weights from one, which is read as it is.
    Weights,
}

/// Turns a path into text. It may ask the options how to read the file.
pub(crate) type ReadFile =
    dyn Fn(FileKind, &str, &mut Options, &Rules) -> Result<String, BuildError> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) simd: Simd,
    pub(crate) read_file: Option<Arc<ReadFile>>,
    /// What plain `robust` and `optimal` last played, since solving a board takes time and a study builds its players often.
    pub(crate) equilibria: Solved<Equilibrium>,
    pub(crate) solutions: Solved<Solution>,
}

/// What was worked out for the last few rules that were asked about.
pub(crate) struct Solved<T>(Arc<Mutex<LatestFirst<T>>>);

type LatestFirst<T> = VecDeque<(Rules, Arc<T>)>;

impl<T> Solved<T> {
    /// A sweep comes back to each of its rules at every value of the keys before them.
    const MOST: usize = 64;

    /// Other threads wait meanwhile, and so do not do the same work.
    pub(crate) fn get_or_solve(
        &self,
        rules: &Rules,
        solve: impl FnOnce() -> Result<T, BuildError>,
    ) -> Result<Arc<T>, BuildError> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, solved)) = known.iter().find(|(own, _)| own == rules) {
            return Ok(Arc::clone(solved));
        }
        let solved = Arc::new(solve()?);
        known.truncate(Self::MOST - 1);
        known.push_front((rules.clone(), Arc::clone(&solved)));
        Ok(solved)
    }
}

impl<T> Clone for Solved<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Solved<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl Context {
    pub(crate) fn new() -> Self {
        Self {
            simd: Simd::best(),
            read_file: None,
            equilibria: Solved::default(),
            solutions: Solved::default(),
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("simd", &self.simd).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_that_come_round_again_are_not_solved_again_unless_that_failed() {
        let (solved, [classic, paper]) =
            (Solved::default(), ["classic", "paper"].map(|it| Rules::preset(it).unwrap()));
        assert!(solved.get_or_solve(&classic, || Err(BuildError::new("stopped"))).is_err());
        let asked = [(&classic, 1), (&paper, 2), (&classic, 3), (&paper, 4)];
        let answers =
            asked.map(|(rules, answer)| *solved.clone().get_or_solve(rules, || Ok(answer)).unwrap());
        assert_eq!(answers, [1, 2, 1, 2]);
    }
}
