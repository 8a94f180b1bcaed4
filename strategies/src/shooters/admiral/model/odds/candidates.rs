//! Every place that the answers leave to a ship, in a form that has no bitboard width.

use std::ops::Range;

use gunnery_engine::{FormSet, Kind, Place, Rules, Touching};

use crate::shooters::admiral::model::{
    belief::{PlaceOdds, by_form},
    knowledge::{self, Knowledge},
    plane::Plane,
};

/// A place that explains a clue.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) place: Place,
    pub(crate) class: usize,
    /// Its shape among the rules', and its form among those of the shape.
    pub(super) form: (usize, usize),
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
    pub(crate) kind: Kind,
    pub(super) shape: usize,
    pub(crate) length: usize,
    pub(crate) ships: usize,
    /// Ships of one cell that may touch and sink by name fit as well wherever the others lie, and explain no clue.
    /// So they have no bearing on the hunt for the others, and a count or list of fleets leaves them out.
    pub(crate) is_loose: bool,
    /// By form and start, the prior of each place where one may hide, and its weight. They are 0 for other places.
    pub(crate) priors: Vec<Plane>,
    pub(crate) weights: Vec<Plane>,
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
    pub(super) fn new(rules: &Rules, classes: impl Iterator<Item = (Kind, usize)>) -> Self {
        let planes = |kind| vec![Plane::zeros(rules); rules.forms(kind).len()];
        let may_be_loose = rules.touching() == Touching::Any && rules.answers().names_sinkings();
        let class = |(kind, ships): (Kind, usize)| Class {
            kind,
            shape: rules.shape_index(kind),
            length: kind.length(),
            ships,
            is_loose: kind.length() == 1 && may_be_loose,
            priors: planes(kind),
            weights: planes(kind),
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

    pub(super) fn list<const W: usize>(&mut self, knowledge: &Knowledge<W>, prior: &PlaceOdds) {
        let (rules, board, hits) = (&knowledge.rules, knowledge.rules.board(), knowledge.hits);
        self.open.mark(knowledge.hiding_room());
        self.struck.clear();
        self.explained.clear();
        hits.into_iter().zip(0..).for_each(|(hit, clue)| self.clue_at[board.index(hit)] = clue);
        self.clues = hits.count() + knowledge.sinkings.len();
        let mut strike = |class: usize, form: usize, place: Place, sinking: Option<usize>| {
            let first = self.explained.len() as u32;
            let own = place.cells().filter(|&cell| hits.contains(cell));
            self.explained.extend(own.map(|hit| self.clue_at[board.index(hit)]));
            self.explained.extend(sinking.map(|sinking| (hits.count() + sinking) as u16));
            let shape = rules.shape_index(knowledge.classes[class].kind);
            let prior = prior.get(shape).map_or(1.0, |prior| prior[form][place.start()]);
            let (form, clues) = ((shape, form), first..self.explained.len() as u32);
            self.struck.push(Candidate { place, class, form, clues, prior, weight: 0.0, chance: 0.0 });
        };
        for (index, (class, known)) in self.classes.iter_mut().zip(&knowledge.classes).enumerate() {
            (class.ships, class.hiding) = (known.count, class.hiding.min(known.count as f32));
            if known.count == 0 {
                continue;
            }
            class.weigh_hiding_places(knowledge, &self.open, by_form(prior, class.shape));
            for (number, (form, starts)) in wounded(knowledge, known).by_form().enumerate() {
                let places = starts.into_iter().map(|start| form.at(start));
                places
                    .filter(|&it| knowledge.keeps_clear(it.into()))
                    .for_each(|it| strike(index, number, it, None));
            }
        }
        for (sinking, wrecks) in knowledge.sinkings.iter().enumerate() {
            for wreck in wrecks {
                let form = rules.form_index(knowledge.classes[wreck.class].kind, wreck.place);
                strike(wreck.class, form, wreck.place, Some(sinking));
            }
        }
    }
}

impl Class {
    fn weigh_hiding_places<const W: usize>(
        &mut self,
        knowledge: &Knowledge<W>,
        open: &Plane,
        prior: Option<&[Plane]>,
    ) {
        let forms = knowledge.rules.forms(self.kind);
        if self.kind.is_line() {
            for (weights, form) in self.priors.iter_mut().zip(forms) {
                weights.weigh_starts(open, self.length, form.axis(), prior);
            }
            return;
        }
        let places = FormSet::within(knowledge.hiding_room(), forms);
        for (form, (weights, (_, starts))) in self.priors.iter_mut().zip(places.by_form()).enumerate() {
            weights.mark(starts);
            if let Some(prior) = prior {
                weights.update([&prior[form]], |weight, [prior]| weight * prior);
            }
        }
    }
}

/// The places over a hit where a ship of one class would not have been announced as sunk.
fn wounded<'a, const W: usize>(knowledge: &'a Knowledge<W>, class: &knowledge::Class<W>) -> FormSet<'a, W> {
    let places = FormSet::within(knowledge.room - class.foreign, knowledge.rules.forms(class.kind))
        .through(knowledge.hits, 1);
    if knowledge.rules.answers().announces_sinkings() { places.afloat(knowledge.hits) } else { places }
}
