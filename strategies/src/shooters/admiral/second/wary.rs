//! `robust` on a large board: `admiral2`'s choices, from odds that are tilted against a clever hider and shaken for each game.

use std::sync::{Arc, OnceLock};

use gunnery_engine::{Bitboard, Cell, InstructionSet, Shooter, Stream, View, gunner, with_width};

use super::aim::{Aimer, Method};
use crate::{
    Strategy,
    hiding::{Suspected, Suspicion},
};

pub(crate) fn strategy(suspicion: Arc<Suspicion>, instructions: InstructionSet) -> Strategy {
    let method = Method::usual(suspicion.rules(), instructions);
    let strategy = with_width!(suspicion.rules().board(), W => {
        let opening = OnceLock::new();
        Strategy::from_fn(move |rules| {
            let new = || Arc::new(Aimer::<W>::new(rules, suspicion.begin_game(None).odds(), &method));
            let opening = Arc::clone(opening.get_or_init(new));
            Ok(gunner(rules, Wary { suspicion: Arc::clone(&suspicion), opening, game: None }))
        })
    });
    strategy.memoryless()
}

#[derive(Clone)]
struct Wary<const W: usize> {
    suspicion: Arc<Suspicion>,
    /// Before the first shot, with no noise.
    opening: Arc<Aimer<W>>,
    game: Option<Game<W>>,
}

#[derive(Clone)]
struct Game<const W: usize> {
    aimer: Aimer<W>,
    suspected: Suspected,
    /// The shots that those have heard of.
    heard: usize,
}

impl<const W: usize> Wary<W> {
    /// The aimer, up to date with the answers. A game's noise is drawn when it is first asked for.
    fn aimer(&mut self, view: &View<W>, stream: Option<&mut Stream>) -> &mut Aimer<W> {
        let Game { aimer, suspected, heard } = self.game.get_or_insert_with(|| Game {
            aimer: self.opening.with_other_odds(),
            suspected: self.suspicion.begin_game(stream),
            heard: 0,
        });
        let shots = view.history().shots();
        self.suspicion.hear(&shots[std::mem::replace(heard, shots.len())..], suspected);
        aimer.catch_up(view.history(), suspected.odds());
        aimer
    }
}

impl<const W: usize> Shooter<W> for Wary<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let cells = self.choices(view, view.pending().count() + 1, stream);
        stream.pick(cells)
    }

    fn choices(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Bitboard<W> {
        self.aimer(view, Some(stream)).aim(view, view.pending(), size, stream).cells()
    }

    fn volley(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Option<Bitboard<W>> {
        Some(self.aimer(view, Some(stream)).volley(view, size, stream))
    }

    fn begin_game(&mut self) {
        self.game = None;
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        Some(self.clone().aimer(view, None).clone().chances(view))
    }
}
