use std::{ops::Range, sync::Arc};

use gunnery_engine::{
    Bitboard, Board, Debrief, Fault, Fleet, Place, Placer, Rules, SEQUENTIAL_TRIES, Sampler, Stream,
    Touching, with_width,
};

use super::preference::PartialFleet;
use crate::{BuildError, Options, Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "elusive",
    about: "Hides where the opponent has looked last in the earlier games of the match",
    options: Vec::new,
    build,
};

/// The games that the first guess counts for.
const FIRST_GUESS: f64 = 1.0;
/// What is left of a game's lesson one game later.
const MEMORY: f64 = 0.95;
/// A place's weight is its lateness, squared this many times: late places dominate, but none is certain.
const SQUARINGS: usize = 4;

fn build(options: &mut Options, rules: &Rules) -> Result<Placement, BuildError> {
    options.refuse_others()?;
    let sampler = Arc::new(Sampler::fallback(rules).map_err(BuildError::new)?);
    Ok(Placement::from_fn(move |rules| {
        Ok(with_width!(rules.board(), W => Box::new(Elusive::<W>::new(rules, sampler.clone()))))
    }))
}

struct Elusive<const W: usize> {
    sampler: Arc<Sampler>,
    board: Board,
    empty: PartialFleet<W>,
    /// For each shape, a candidate for each of its places in turn.
    candidates: Vec<Vec<Candidate<W>>>,
    /// The index of each cell of each candidate in turn.
    indices: Vec<u16>,
    /// For each cell, the shot that struck it in the last game.
    struck: Vec<usize>,
}

struct Candidate<const W: usize> {
    cells: Bitboard<W>,
    /// Where those are in [`Elusive::indices`].
    indices: Range<u32>,
    /// The share of the board that an unknown opponent is expected to try before it strikes this place.
    guess: f64,
    /// That share for this opponent, as a fading sum over the games so far.
    lateness: f64,
}

impl<const W: usize> Candidate<W> {
    fn weight(&self) -> f64 {
        (0..SQUARINGS).fold(self.lateness, |weight, _| weight * weight)
    }
}

/// For each cell, its share of the most places that any has. Good shooters begin where ships fit in the most ways.
fn exposure(rules: &Rules) -> Vec<f64> {
    let board = rules.board();
    let mut busy = vec![0.0; board.area()];
    for place in rules.ships().iter().flat_map(|&kind| rules.places(kind)) {
        place.cells().for_each(|cell| busy[board.index(cell)] += 1.0);
    }
    let busiest = busy.iter().copied().fold(0.0, f64::max);
    busy.into_iter().map(|places| places / busiest).collect()
}

impl<const W: usize> Elusive<W> {
    fn new(rules: &Rules, sampler: Arc<Sampler>) -> Self {
        let (board, exposure) = (rules.board(), exposure(rules));
        let mut indices = Vec::new();
        let mut candidate = |&place: &Place| {
            let exposure = place.cells().map(|cell| exposure[board.index(cell)]).fold(0.0, f64::max);
            let guess = FIRST_GUESS * (0.4 - 0.2 * exposure);
            let first = indices.len() as u32;
            indices.extend(place.cells().map(|cell| board.index(cell) as u16));
            Candidate { cells: place.into(), indices: first..indices.len() as u32, guess, lateness: guess }
        };
        let mut candidates: Vec<_> = rules.kinds().iter().map(|_| Vec::new()).collect();
        for &kind in rules.kinds() {
            candidates[rules.shape_index(kind)] = rules.places(kind).iter().map(&mut candidate).collect();
        }
        Self { sampler, board, empty: PartialFleet::empty(rules), candidates, indices, struck: Vec::new() }
    }

    /// Lays the ships in the rules' order, unless one finds no room.
    fn try_once(&self, rules: &Rules, stream: &mut Stream) -> Option<Fleet> {
        let (mut partial, mut places) = (self.empty, Vec::new());
        for &kind in rules.ships() {
            // A ship beside another is found by the shots that sink its neighbour.
            let apart = partial.room - partial.ships.berth(Touching::Corners);
            let drawn = [apart, partial.room]
                .into_iter()
                .find_map(|room| self.draw(rules.shape_index(kind), room, stream))?;
            let place = rules.places(kind)[drawn];
            partial.add(place.into(), rules.touching());
            places.push(place);
        }
        Some(Fleet::new(&places, rules).expect("each ship lies in the room that the others leave"))
    }

    /// Draws the number of a place within some room, by weight.
    fn draw(&self, shape: usize, room: Bitboard<W>, stream: &mut Stream) -> Option<usize> {
        let fitting =
            || self.candidates[shape].iter().enumerate().filter(|(_, it)| (it.cells - room).is_empty());
        let mut lot = stream.fraction() * fitting().map(|(_, candidate)| candidate.weight()).sum::<f64>();
        let drawn = fitting().find(|(_, candidate)| {
            lot -= candidate.weight();
            lot <= 0.0
        });
        drawn.map(|(number, _)| number)
    }
}

impl<const W: usize> Placer for Elusive<W> {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let fleet = (0..SEQUENTIAL_TRIES).find_map(|_| self.try_once(rules, stream));
        fleet.map_or_else(|| self.sampler.try_sample(game, stream), Ok)
    }

    fn begin_match(&mut self) -> Result<(), Fault> {
        self.candidates.iter_mut().flatten().for_each(|candidate| candidate.lateness = candidate.guess);
        Ok(())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        let Some(shots) = debrief.enemy_shots().map(|history| history.shots()) else { return Ok(()) };
        let board = self.board;
        // A cell that the game ended without would have been tried somewhere in the rest of the board.
        self.struck.clear();
        self.struck.resize(board.area(), shots.len() + (board.area() - shots.len()) / 3);
        for (number, shot) in shots.iter().enumerate() {
            self.struck[board.index(shot.cell())] = number;
        }
        for candidate in self.candidates.iter_mut().flatten() {
            let cells = &self.indices[candidate.indices.start as usize..candidate.indices.end as usize];
            let first = cells.iter().map(|&cell| self.struck[usize::from(cell)]).min().unwrap_or(0);
            candidate.lateness = MEMORY * candidate.lateness + (first + 1) as f64 / board.area() as f64;
        }
        Ok(())
    }
}
