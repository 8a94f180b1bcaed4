//! Every place that the answers leave to a ship, in a form that has no bitboard width.

use std::ops::Range;

use gunnery_engine::{Axis, Bitboard, Place, Rules, Touching};

use crate::shooters::admiral::model::{
    belief::{Prior, by_axis},
    knowledge::Knowledge,
    plane::Plane,
};

/// A place that explains a clue.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) place: Place,
    pub(crate) class: usize,
    /// Where its clues are in [`Candidates::explained`].
    clues: Range<u32>,
    /// How much likelier than usual the opponent is to choose it.
    pub(super) prior: f32,
    /// That, times the chance that no other ship is in the way.
    pub(super) weight: f32,
    /// The chance that a ship lies here.
    pub(crate) chance: f32,
}

#[derive(Clone)]
pub(crate) struct Class {
    pub(crate) length: usize,
    pub(crate) ships: usize,
    /// Ships of one cell that may touch and sink by name fit as well wherever the others lie, and explain no clue.
    /// So they have no bearing on the hunt for the others, and a count or list of fleets leaves them out.
    pub(crate) is_loose: bool,
    /// By axis and start, the prior of each place where one may hide, and its weight. They are 0 for other places.
    pub(crate) priors: [Plane; 2],
    pub(crate) weights: [Plane; 2],
    /// The total weight of those places.
    pub(crate) room: f32,
    /// The ships that no shot has struck, on average.
    pub(crate) hiding: f32,
}

/// A *clue* is a hit or a sinking whose ship is in doubt. Exactly one ship explains each.
#[derive(Clone)]
pub(crate) struct Candidates {
    pub(crate) classes: Vec<Class>,
    pub(crate) struck: Vec<Candidate>,
    pub(crate) clues: usize,
    explained: Vec<u16>,
    /// For each cell that was hit, its clue.
    clue_at: Vec<u16>,
    /// 1 where a hidden ship may be.
    pub(crate) open: Plane,
}

impl Candidates {
    pub(super) fn new(rules: &Rules, classes: impl Iterator<Item = (usize, usize)>) -> Self {
        let planes = || [Plane::zeros(rules), Plane::zeros(rules)];
        let class = |(length, ships)| Class {
            length,
            ships,
            is_loose: length == 1 && rules.touching() == Touching::Any && rules.answers().names_sinkings(),
            priors: planes(),
            weights: planes(),
            room: 0.0,
            hiding: ships as f32,
        };
        Self {
            classes: classes.map(class).collect(),
            struck: Vec::new(),
            clues: 0,
            explained: Vec::new(),
            clue_at: vec![0; rules.board().area()],
            open: Plane::zeros(rules),
        }
    }

    pub(crate) fn clues_of(&self, candidate: &Candidate) -> &[u16] {
        &self.explained[candidate.clues.start as usize..candidate.clues.end as usize]
    }

    /// The same as bits. There must be 128 clues at most.
    pub(crate) fn clue_bits(&self, candidate: &Candidate) -> u128 {
        self.clues_of(candidate).iter().fold(0, |bits, clue| bits | 1 << clue)
    }

    pub(super) fn list<const W: usize>(&mut self, knowledge: &Knowledge<W>, prior: &Prior) {
        let (board, hits) = (knowledge.rules.board(), knowledge.hits);
        self.open.mark(knowledge.hiding_room());
        self.struck.clear();
        self.explained.clear();
        hits.into_iter().zip(0..).for_each(|(hit, clue)| self.clue_at[board.index(hit)] = clue);
        self.clues = hits.count() + knowledge.sinkings.len();
        let candidate = |class, place: Place, clues| {
            let prior = by_axis(prior, place.length());
            let prior = prior.map_or(1.0, |prior| prior[place.axis() as usize][place.start()]);
            Candidate { place, class, clues, prior, weight: 0.0, chance: 0.0 }
        };
        let mut strike = |class, place: Place, sinking: Option<usize>| {
            let first = self.explained.len() as u32;
            let own = place.cells().filter(|&cell| hits.contains(cell));
            self.explained.extend(own.map(|hit| self.clue_at[board.index(hit)]));
            self.explained.extend(sinking.map(|sinking| (hits.count() + sinking) as u16));
            self.struck.push(candidate(class, place, first..self.explained.len() as u32));
        };
        for (index, (class, known)) in self.classes.iter_mut().zip(&knowledge.classes).enumerate() {
            (class.ships, class.hiding) = (known.count, class.hiding.min(known.count as f32));
            for &axis in Axis::for_length(known.length).iter().filter(|_| known.count > 0) {
                let place = |start| Place::new(start, axis, known.length);
                class.priors[axis as usize].weigh_starts(
                    &self.open,
                    known.length,
                    axis,
                    by_axis(prior, known.length),
                );
                let room = knowledge.room - known.foreign;
                let mut starts = room.starts(known.length, axis) & hits.reaching(known.length, axis);
                if knowledge.rules.answers().announces_sinkings() {
                    starts -= hits.starts(known.length, axis);
                }
                let places = starts.into_iter().map(place).filter(|&it| knowledge.keeps_clear(it.into()));
                places.for_each(|place| strike(index, place, None));
            }
        }
        for (sinking, wrecks) in knowledge.sinkings.iter().enumerate() {
            for wreck in wrecks {
                strike(wreck.class, place_on(wreck.cells), Some(sinking));
            }
        }
    }
}

fn place_on<const W: usize>(cells: Bitboard<W>) -> Place {
    let is_down = cells.intersects(cells.forward(Axis::Vertical));
    let axis = if is_down { Axis::Vertical } else { Axis::Horizontal };
    Place::new(cells.first().expect("a ship has a cell"), axis, cells.count())
}
