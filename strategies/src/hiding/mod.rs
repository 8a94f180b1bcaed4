//! The game between a hider and a shooter who both know how the other plays. `docs/hiding.md` explains it.

mod double_oracle;
mod features;
mod fit;
mod pockets;
mod suspicion;
mod text;

use std::sync::Arc;

pub use double_oracle::DoubleOracle;
pub use fit::SelfPlayFit;
use gunnery_engine::{ExactError, Fleet, Limits, Prior, Rules, Solution, Stream, cancel};
pub(crate) use suspicion::{Suspected, Suspicion};

use crate::{BuildError, FileKind, OptionSpec, Options};

/// Each says by which command it was made.
const PRESETS: [&str; Rules::PRESETS.len()] = [
    include_str!("presets/classic.txt"),
    include_str!("presets/paper.txt"),
    include_str!("presets/hasbro.txt"),
    include_str!("presets/salvo.txt"),
    include_str!("presets/salvo-hidden.txt"),
    include_str!("presets/russian.txt"),
    include_str!("presets/german.txt"),
    include_str!("presets/planes.txt"),
];

/// Plain `robust` solves a board with at most so many fleets, for at most this work, which is about two seconds.
const MOST_FLEETS: usize = 300;
const MOST_WORK: u64 = 2_000_000_000;
/// If the bounds are then further apart than this share, it plays as on a large board.
const WIDEST_GAP: f64 = 0.02;

/// A way to hide and a way to shoot that leave each other little or nothing to exploit.
#[derive(Clone, Debug)]
pub struct Equilibrium {
    rules: Rules,
    pub(crate) sides: Sides,
}

#[derive(Clone, Debug)]
pub(crate) enum Sides {
    /// On a small board.
    Solved(Arc<Mixtures>),
    /// By self-play, or with the usual weights.
    Fitted { hider: Prior, shooter: Arc<Suspicion> },
}

/// Each entry has its chance. A play is turned or mirrored at random.
#[derive(Debug)]
pub(crate) struct Mixtures {
    pub(crate) fleets: Vec<(f64, Fleet)>,
    pub(crate) plays: Vec<(f64, Solution)>,
}

impl Equilibrium {
    fn new(rules: &Rules, sides: Sides) -> Self {
        Self { rules: rules.clone(), sides }
    }

    /// What plain `robust` plays: a preset's, or that of a board which is quick to solve, or else the usual weights.
    fn usual(rules: &Rules) -> Result<Self, BuildError> {
        if let Some(preset) = PRESETS.iter().find_map(|text| Self::from_text(text, rules).ok()) {
            return Ok(preset);
        }
        let limits =
            |spent| Limits::default().work(MOST_WORK.saturating_sub(spent)).watch(&|_| !cancel::requested());
        let mut oracle = DoubleOracle::new(rules, MOST_FLEETS, &limits(0)).ok();
        while let Some(oracle) = oracle.as_mut().filter(|oracle| !oracle.is_settled())
            && oracle.play_round(&limits(oracle.work())).is_ok()
        {}
        if cancel::requested() {
            return Err(BuildError::new(ExactError::Stopped));
        }
        let is_close = |oracle: &DoubleOracle| oracle.bounds().1 <= (1.0 + WIDEST_GAP) * oracle.bounds().0;
        Ok(oracle
            .filter(is_close)
            .map_or_else(|| SelfPlayFit::new(rules).equilibrium(), |it| it.equilibrium()))
    }

    /// The rules that it is for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hider's chance of each fleet, if the board was solved.
    pub fn fleets(&self) -> Option<&[(f64, Fleet)]> {
        if let Sides::Solved(mixtures) = &self.sides { Some(&mixtures.fleets) } else { None }
    }

    /// The hider's weights, if it was fitted instead.
    pub fn prior(&self) -> Option<&Prior> {
        if let Sides::Fitted { hider, .. } = &self.sides { Some(hider) } else { None }
    }
}

/// The number of an entry, drawn by the chances.
pub(crate) fn draw<T>(entries: &[(f64, T)], stream: &mut Stream) -> usize {
    let mut lot = stream.fraction();
    let is_drawn = |(chance, _): &(f64, T)| {
        lot -= chance;
        lot < 0.0
    };
    entries.iter().position(is_drawn).unwrap_or(entries.len() - 1)
}

/// The option that [`equilibrium`] reads.
pub(crate) fn options() -> Vec<OptionSpec> {
    vec![OptionSpec::path("from", "A folder that the command equilibrium wrote")]
}

/// The equilibrium of the folder that the option `from` names, or else the usual one.
pub(crate) fn equilibrium(options: &mut Options, rules: &Rules) -> Result<Arc<Equilibrium>, BuildError> {
    let folder = options.get::<String>("from")?;
    options.refuse_others()?;
    if let Some(folder) = folder {
        let text = options.read_file(FileKind::Equilibrium, &folder, rules)?;
        let refusal = |cause| BuildError::new(format!("the equilibrium in {folder:?} {cause}"));
        return Equilibrium::from_text(&text, rules).map(Arc::new).map_err(refusal);
    }
    options.context.equilibria.get_or_solve(rules, || Equilibrium::usual(rules))
}
