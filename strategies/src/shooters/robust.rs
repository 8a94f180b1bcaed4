//! The shooter's side of an equilibrium.

use std::sync::Arc;

use gunnery_engine::{Cell, InstructionSet, Rules, Shooter, Stream, Symmetry, View};

use super::{admiral::second::wary, optimal::off_the_plan};
use crate::{
    BuildError, Equilibrium, Options, Simd, Strategy,
    built_in::BuiltIn,
    hiding::{self, Mixtures, Sides},
};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "robust",
    about: "Mixes its play so that no fleet is much harder than another. On a small board no play can promise more",
    options: hiding::options,
    build,
};

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    Ok(strategy(&*hiding::equilibrium(options, rules)?, options.simd().0))
}

fn strategy(equilibrium: &Equilibrium, instructions: InstructionSet) -> Strategy {
    match &equilibrium.sides {
        Sides::Solved(mixtures) => {
            Strategy::new(Mixed { mixtures: Arc::clone(mixtures), drawn: None }).memoryless()
        }
        Sides::Fitted { shooter, .. } => wary::strategy(Arc::clone(shooter), instructions),
    }
}

impl Equilibrium {
    /// Its shooter, as the strategy `robust` plays it.
    pub fn strategy(&self) -> Strategy {
        strategy(self, Simd::best().0)
    }
}

#[derive(Clone)]
struct Mixed {
    mixtures: Arc<Mixtures>,
    /// This game's play, and the way up in which that sees the board.
    drawn: Option<(usize, Symmetry)>,
}

impl<const W: usize> Shooter<W> for Mixed {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let (play, frame) = *self.drawn.get_or_insert_with(|| {
            let frames = view.rules().symmetries();
            (hiding::draw(&self.mixtures.plays, stream), frames[stream.below(frames.len())])
        });
        let planned = self.mixtures.plays[play].1.shot(&frame.apply_to_history(view.history()));
        planned.map_or_else(|| off_the_plan(view, stream), |cell| frame.inverse().apply(cell))
    }

    fn begin_game(&mut self) {
        self.drawn = None;
    }
}
