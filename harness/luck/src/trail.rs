//! Follows one ship through a finished game, and counts its places before each shot.

use gunnery_engine::{Board, Cell, Kind, Place, Prior, Rules, Touching, Wrecks};

use crate::{
    features::{Build, Counts, LANES, Lanes, Outcomes},
    places::{Places, WeightedPlaces},
};

/// What a shot did. A hit on a sunk ship counts as a miss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) cell: Cell,
    /// The position in the fleet of the ship that it hit.
    pub(crate) struck: Option<u8>,
    sinks: bool,
    /// Whether that tells of cells of the ship that had not been hit.
    shows_wreck: bool,
}

impl Event {
    /// Replaces the events by those of a game.
    #[inline(always)]
    pub(crate) fn list(events: &mut Vec<Self>, rules: &Rules, fleet: &[Place], shots: &[Cell]) {
        let (mut owners, mut hits) = ([[None; Board::MAX_SIDE]; Board::MAX_SIDE], [0; Rules::MAX_SHIPS]);
        for (ship, place) in (0_u8..).zip(fleet) {
            place.cells().for_each(|cell| owners[cell.row()][cell.column()] = Some(ship));
        }
        events.clear();
        for &cell in shots {
            let struck = owners[cell.row()][cell.column()];
            let mut event = Self { cell, struck, sinks: false, shows_wreck: false };
            if let Some(ship) = struck.map(usize::from) {
                hits[ship] += 1;
                let (place, is_all_hit) = (fleet[ship], hits[ship] == fleet[ship].length());
                event.sinks = place.head().map_or(is_all_hit, |head| head == cell);
                if event.sinks && !is_all_hit {
                    event.shows_wreck = rules.wrecks() == Wrecks::Shown;
                    place.cells().for_each(|cell| owners[cell.row()][cell.column()] = None);
                }
            }
            events.push(event);
        }
    }
}

/// One ship's counts, [`LANES`] shots to an entry.
#[derive(Clone, Debug)]
pub(crate) struct Trail<P> {
    pub(crate) build: Build,
    /// Its places before the first shot, and the [shots to sweep](Places::shots_to_sweep) them.
    all: P,
    sweep: u32,
    /// The shots before which it was afloat.
    pub(crate) shots: usize,
    pub(crate) counts: Vec<Counts>,
    /// If it has a head, its apparent and its legal places that have it on the cell.
    pub(crate) heads: Vec<[Lanes; 2]>,
    /// Under a prior, the weights of its legal places, shot by shot.
    pub(crate) weights: Vec<Outcomes>,
}

impl<P: Places> Trail<P> {
    pub(crate) fn new(rules: &Rules, kind: Kind) -> Self {
        let (all, (counts, heads, weights)) = (P::all(rules, kind), Default::default());
        Self {
            build: Build::new(rules, kind),
            sweep: all.shots_to_sweep(),
            all,
            shots: 0,
            counts,
            heads,
            weights,
        }
    }

    /// Follows the ship at this position of the fleet. Weights are worked out only after the first `known` shots.
    #[inline(always)]
    pub(crate) fn follow(
        &mut self,
        (rules, prior): (&Rules, Option<&Prior>),
        (fleet, index): (&[Place], usize),
        (events, known): (&[Event], usize),
    ) {
        // The *legal* places fit its hits and misses, and where the other ships really lie. It is equally likely to be
        // in each. They depend on the others' secrets, so they must not enter another ship's features. The *apparent*
        // places fit the shots so far, and which ship each of them hit.
        let (mut legal, mut apparent, mut sweep) = (self.all.clone(), self.all.clone(), self.sweep);
        for (_, &other) in fleet.iter().enumerate().filter(|&(other, _)| other != index) {
            for_each_in_berth(
                other,
                rules,
                #[inline(always)]
                |cell| legal.remove(cell),
            );
        }
        let mut weighted = prior.map(|prior| WeightedPlaces::new(prior, fleet, index));
        let (length, keeps_clear) = (fleet[index].length(), rules.touching() != Touching::Any);
        let (mut unhit, blocks) = (length, events.len().div_ceil(LANES));
        self.restart(blocks, fleet[index].head().is_some());
        for (shot, &Event { cell, struck, sinks, shows_wreck }) in events.iter().enumerate() {
            let (counts, lane) = (&mut self.counts[shot / LANES], shot % LANES);
            counts.unhit.as_mut_array()[lane] = unhit as u32 as f32;
            counts.sweep.as_mut_array()[lane] = sweep as f32;
            (counts.places.as_mut_array()[lane], counts.covering.as_mut_array()[lane]) =
                (apparent.count() as f32, apparent.covering(cell) as f32);
            let legal_covering = legal.covering(cell);
            (counts.legal_places.as_mut_array()[lane], counts.legal_covering.as_mut_array()[lane]) =
                (legal.count() as f32, legal_covering as f32);
            if let Some((apparent, legal)) = apparent.heads_on(cell).zip(legal.heads_on(cell)) {
                let heads = &mut self.heads[shot / LANES];
                (heads[0].as_mut_array()[lane], heads[1].as_mut_array()[lane]) =
                    (apparent as f32, legal as f32);
            }
            let is_own = struck == Some(index as u8);
            if let Some(weighted) = &mut weighted {
                let is_needed = shot >= known && legal_covering > 0;
                self.weights.push(if is_needed { weighted.outcomes(cell) } else { Outcomes::default() });
                weighted.answer(cell, is_own);
            }
            self.shots = shot + 1;

            if is_own && sinks {
                break;
            } else if is_own {
                legal.keep(cell);
                apparent.keep(cell);
                unhit -= 1;
                continue;
            }
            legal.remove(cell);
            let sweep = (unhit == length).then_some(&mut sweep);
            let mut places = Apparent { places: &mut apparent, sweep };
            match struck {
                Some(ship) if shows_wreck => {
                    for_each_in_berth(fleet[usize::from(ship)], rules, |cell| places.rule_out(cell));
                }
                Some(_) if keeps_clear => for_each_too_close(cell, cell, rules, |cell| places.rule_out(cell)),
                _ => places.rule_out(cell),
            }
        }
    }

    #[inline(always)]
    fn restart(&mut self, blocks: usize, has_head: bool) {
        self.shots = 0;
        self.counts.clear();
        self.counts.resize(blocks, Counts::default());
        self.heads.resize(if has_head { blocks } else { 0 }, Default::default());
        self.weights.clear();
    }
}

/// A ship's apparent places, with their sweep while it is hidden.
struct Apparent<'a, P> {
    places: &'a mut P,
    sweep: Option<&'a mut u32>,
}

impl<P: Places> Apparent<'_, P> {
    #[inline(always)]
    fn rule_out(&mut self, cell: Cell) {
        match &mut self.sweep {
            Some(sweep) => self.places.remove_from_sweep(cell, sweep),
            None => self.places.remove(cell),
        }
    }
}

/// Visits the cells that no other ship may cover, if one lies in this place. Some may come twice.
#[inline(always)]
fn for_each_in_berth(place: Place, rules: &Rules, mut visit: impl FnMut(Cell)) {
    if place.is_line() {
        for_each_too_close(place.start(), place.end(), rules, visit);
    } else {
        place.cells().for_each(|cell| for_each_too_close(cell, cell, rules, &mut visit));
    }
}

/// The same if one covers those from `start` to `end`.
#[inline(always)]
fn for_each_too_close(start: Cell, end: Cell, rules: &Rules, mut visit: impl FnMut(Cell)) {
    let (board, touching) = (rules.board(), rules.touching());
    let margin = usize::from(touching != Touching::Any);
    let around =
        |first: usize, last: usize, side| first.saturating_sub(margin)..(last + margin + 1).min(side);
    for row in around(start.row(), end.row(), board.rows()) {
        for column in around(start.column(), end.column(), board.columns()) {
            let is_corner =
                (row < start.row() || row > end.row()) && (column < start.column() || column > end.column());
            if !is_corner || touching == Touching::None {
                visit(Cell::new(row, column));
            }
        }
    }
}
