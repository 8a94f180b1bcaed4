//! One game played by two strategies, to see which part of its play costs the first its shots.

use std::fmt;

use gunnery_engine::{Bitboard, Cell, Debrief, Fault, Gunner, History, Key, Rules, View, with_width};
use gunnery_strategies::Strategy;

use super::{PlayerFault, guard};

/// What another strategy takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handover {
    /// The shots that are not chasing.
    Hunting,
    /// The shots while a hit that is not known to be of a sunk ship has a neighbour that may hold one.
    /// Among shapes, any untried cell of a place through such a hit counts as its neighbour.
    Chasing,
    /// Everything from the shot with this number, counted from 1.
    FromShot(usize),
}

impl fmt::Display for Handover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hunting => f.write_str("hunting"),
            Self::Chasing => f.write_str("chasing"),
            Self::FromShot(shot) => write!(f, "shot-{shot}"),
        }
    }
}

impl Handover {
    /// Which of the two strategies must go on from shots that it did not choose.
    pub(crate) fn needs_to_follow(self) -> [bool; 2] {
        [!matches!(self, Self::FromShot(_)), true]
    }

    /// The gunner in which the second strategy takes this over from the first. Unless they follow it, neither
    /// is asked for a shot, and every game is marked as one that they could not play.
    pub(super) fn gunner(
        self,
        rules: &Rules,
        [own, other]: [&Strategy; 2],
        is_followed: bool,
    ) -> Result<Box<dyn Gunner>, PlayerFault> {
        let (own, other) = (guard::gunner(own, rules)?, guard::gunner(other, rules)?);
        Ok(with_width!(rules.board(), W => {
            Box::new(HandoverShooter::<W> { handover: self, own, other, view: View::new(rules), is_followed, has_broken: false })
        }))
    }

    /// It goes by the answers alone, so that the two together are a fair shooter.
    fn applies<const W: usize>(self, view: &View<W>) -> bool {
        let is_chasing = || match view.rules().has_shapes() {
            true => view.afloat().any(|(kind, _)| view.cover(kind, 1).cells().intersects(view.unknown())),
            false => view.open_hits().neighbours().intersects(view.unknown()),
        };
        match self {
            Self::Hunting => !is_chasing(),
            Self::Chasing => is_chasing(),
            Self::FromShot(shot) => view.history().shots().len() + 1 >= shot,
        }
    }
}

struct HandoverShooter<const W: usize> {
    handover: Handover,
    own: Box<dyn Gunner>,
    other: Box<dyn Gunner>,
    view: View<W>,
    is_followed: bool,
    /// Whether either has failed, as one may that is shown shots which it did not choose.
    has_broken: bool,
}

impl<const W: usize> HandoverShooter<W> {
    /// Has each do something, unless one has failed. Only an interruption is passed on.
    fn both(&mut self, mut step: impl FnMut(&mut dyn Gunner) -> Result<(), Fault>) -> Result<(), Fault> {
        let result =
            if self.has_broken { Ok(()) } else { step(&mut *self.own).and_then(|()| step(&mut *self.other)) };
        self.absorb(result)
    }

    fn absorb(&mut self, result: Result<(), Fault>) -> Result<(), Fault> {
        self.has_broken |= result.is_err();
        result.or_else(|fault| if fault == Fault::Interrupted { Err(fault) } else { Ok(()) })
    }
}

impl<const W: usize> Gunner for HandoverShooter<W> {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.has_broken = !self.is_followed;
        self.both(|gunner| gunner.begin_match())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.view = View::new(self.view.rules());
        self.both(|gunner| gunner.begin_game(key))
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        let heard = self.view.history().volleys().len();
        history.volleys_from(heard).for_each(|volley| self.view.hear(volley));
        if !self.has_broken {
            let gunner = if self.handover.applies(&self.view) { &mut self.other } else { &mut self.own };
            let aimed = gunner.aim(history, size, cells);
            let legal = cells.iter().copied().collect::<Bitboard<W>>() & self.view.untried();
            self.has_broken = cells.len() != size || legal.count() != size;
            self.absorb(aimed)?;
        }
        if self.has_broken {
            // The game must end somehow. It is marked, and its hand-over gets no figure.
            cells.clear();
            cells.extend(self.view.untried().into_iter().take(size));
        }
        Ok(())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.both(|gunner| gunner.end_game(debrief))
    }

    /// Marks a game that the two could not play together.
    fn estimated(&self) -> bool {
        self.has_broken
    }
}
