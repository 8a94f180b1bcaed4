use gunnery_engine::{Cell, Kind, Place, Prior, Rules, Touching, Wrecks};

use crate::features::{Build, Features, Outcomes, Position, ShipOutlook};
use crate::places::{Lines, Places, Shapes, WeightedPlaces};

/// One ship's share in the luck of one shot.
#[derive(Clone, Copy, Debug)]
pub struct Surprise {
    /// 1 if the shot hit the ship, or that part of it, less its chance of that. Its mean is zero, whatever the
    /// other fields are.
    pub size: f32,
    /// Whether the ship has a head, and so a model of its own.
    pub has_head: bool,
    /// 0 if the ship had not been hit before, otherwise 1. With a head, 0 is for its body and 1 for its head.
    pub phase: usize,
    /// What was known before the answer.
    pub features: Features,
}

/// Goes through finished games shot by shot, and finds the surprises.
#[derive(Clone, Debug)]
pub struct Replay(AnyReplay);

#[derive(Clone, Debug)]
enum AnyReplay {
    Lines(ReplayWith<Lines>),
    Shapes(ReplayWith<Shapes>),
}

impl Replay {
    /// A replay of games under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::expecting(&Prior::uniform(rules))
    }

    /// The same where fleets are drawn from a prior.
    pub(crate) fn expecting(prior: &Prior) -> Self {
        Self(match prior.rules().has_shapes() {
            false => AnyReplay::Lines(ReplayWith::new(prior)),
            true => AnyReplay::Shapes(ReplayWith::new(prior)),
        })
    }

    /// Reports a game's surprises, leaving out those of shots whose outcome was certain.
    pub fn run(&mut self, fleet: &[Place], shots: &[Cell], report: impl FnMut(&Surprise)) {
        self.run_from(0, fleet, shots, report);
    }

    /// The same without those of the first `known` shots.
    pub(crate) fn run_from(
        &mut self,
        known: usize,
        fleet: &[Place],
        shots: &[Cell],
        report: impl FnMut(&Surprise),
    ) {
        match &mut self.0 {
            AnyReplay::Lines(replay) => replay.run(known, fleet, shots, report),
            AnyReplay::Shapes(replay) => replay.run(known, fleet, shots, report),
        }
    }
}

/// A replay that holds the ships' places in one way.
#[derive(Clone, Debug)]
struct ReplayWith<P> {
    rules: Rules,
    /// The ships before the first shot, in the order of the rules.
    fresh: Vec<Ship<P>>,
    afloat: Vec<Ship<P>>,
    outlooks: Vec<ShipOutlook>,
    /// Unless fleets are uniform.
    prior: Option<Prior>,
    /// With that, each ship's legal places again, in the order of the rules.
    weighted: Vec<WeightedPlaces>,
}

#[derive(Clone, Debug)]
struct Ship<P> {
    /// Its position in the fleet.
    index: usize,
    build: Build,
    hits: u8,
    /// The places that fit its hits and misses, and where the other ships really lie. It is equally likely
    /// to be in each. These depend on the others' secrets, so they must not enter another ship's features.
    legal: P,
    /// The places that fit the shots so far, and which ship each of them hit.
    apparent: P,
    /// [`Places::shots_to_sweep`] of `apparent`, kept up until the ship is hit.
    sweep: u32,
}

impl<P: Places> ReplayWith<P> {
    fn new(prior: &Prior) -> Self {
        let (rules, prior) = (prior.rules(), (!prior.is_uniform()).then(|| prior.clone()));
        let places: Vec<P> = rules.kinds().iter().map(|&kind| P::all(rules, kind)).collect();
        let ship = |(index, &kind): (usize, &Kind)| {
            let all = &places[kind.index()];
            Ship {
                index,
                build: Build::new(rules, kind),
                hits: 0,
                sweep: all.shots_to_sweep(),
                legal: all.clone(),
                apparent: all.clone(),
            }
        };
        let fresh = rules.ships().iter().enumerate().map(ship).collect();
        Self { rules: rules.clone(), fresh, afloat: vec![], outlooks: vec![], prior, weighted: vec![] }
    }

    fn run(&mut self, known: usize, fleet: &[Place], shots: &[Cell], mut report: impl FnMut(&Surprise)) {
        self.set_up(fleet);
        for (fired, &cell) in shots.iter().enumerate() {
            let struck = self.afloat.iter().position(|ship| fleet[ship.index].contains(cell));
            self.outlooks.clear();
            self.outlooks.extend(self.afloat.iter().map(|ship| ship.outlook(cell)));
            let position = Position::new(&self.outlooks, self.rules.open_cells(), fired);
            for (index, ship) in self.afloat.iter().enumerate().take_while(|_| fired >= known) {
                let (covering, places) = (ship.legal.covering(cell), ship.legal.count());
                if covering == 0 {
                    continue;
                }
                let weighted = self.weighted.get(ship.index).map(|places| places.outcomes(cell));
                if let Some((apparent, legal)) =
                    outcomes(&ship.apparent, cell).zip(outcomes(&ship.legal, cell))
                {
                    let features = position.features_with_head(index, apparent, legal);
                    let chances = weighted.unwrap_or(legal);
                    surprises_with_head(fleet[ship.index], cell, chances, features)
                        .for_each(|it| report(&it));
                } else if covering != places {
                    let chance =
                        weighted.map_or(covering as f32 / places as f32, |it| it.body / (it.body + it.miss));
                    report(&Surprise {
                        size: f32::from(struck == Some(index)) - chance,
                        has_head: false,
                        phase: usize::from(ship.hits > 0),
                        features: position.features(index, covering, places - covering),
                    });
                }
            }
            self.answer(cell, struck);
            self.weighted
                .iter_mut()
                .zip(fleet)
                .for_each(|(places, own)| places.answer(cell, own.contains(cell)));
            if let Some(struck) = struck {
                self.remove_if_sunk(struck, fleet, cell);
            }
        }
    }

    fn set_up(&mut self, fleet: &[Place]) {
        let (rules, kinds) = (&self.rules, self.rules.ships());
        let is_of_kind = |(&kind, &place): (&Kind, &Place)| rules.has_shape_of(kind, place);
        let is_whole = fleet.len() == kinds.len() && kinds.iter().zip(fleet).all(is_of_kind);
        assert!(is_whole, "the fleet is not of these rules");
        self.afloat.clone_from(&self.fresh);
        if let Some(prior) = &self.prior {
            self.weighted = (0..fleet.len()).map(|ship| WeightedPlaces::new(prior, fleet, ship)).collect();
        }
        for (index, &place) in fleet.iter().enumerate() {
            for_each_in_berth(place, rules, |cell| {
                let others = self.afloat.iter_mut().filter(|ship| ship.index != index);
                others.for_each(|ship| ship.legal.remove(cell));
            });
        }
    }

    /// A hit on a sunk ship counts as a miss.
    fn answer(&mut self, cell: Cell, struck: Option<usize>) {
        for (index, ship) in self.afloat.iter_mut().enumerate() {
            if struck == Some(index) {
                ship.legal.keep(cell);
                ship.apparent.keep(cell);
                ship.hits += 1;
            } else if struck.is_some() {
                for_each_too_close(cell, cell, &self.rules, |cell| ship.rule_out(cell));
            } else {
                ship.legal.remove(cell);
                ship.rule_out(cell);
            }
        }
    }

    fn remove_if_sunk(&mut self, struck: usize, fleet: &[Place], cell: Cell) {
        let (hits, place) = (usize::from(self.afloat[struck].hits), fleet[self.afloat[struck].index]);
        if place.head().map_or(hits == place.length(), |head| head == cell) {
            self.afloat.remove(struck);
            if hits < place.length() && self.rules.wrecks() == Wrecks::Shown {
                let rule_out = |cell| self.afloat.iter_mut().for_each(|ship| ship.rule_out(cell));
                for_each_in_berth(place, &self.rules, rule_out);
            }
        }
    }
}

impl<P: Places> Ship<P> {
    #[inline]
    fn outlook(&self, cell: Cell) -> ShipOutlook {
        let covering = self.apparent.covering(cell);
        ShipOutlook::new(self.build, self.hits, covering, self.apparent.count() - covering, self.sweep)
    }

    #[inline]
    fn rule_out(&mut self, cell: Cell) {
        if self.hits > 0 {
            self.apparent.remove(cell);
        } else {
            self.apparent.remove_from_sweep(cell, &mut self.sweep);
        }
    }
}

/// None if the ship has no head.
fn outcomes(places: &impl Places, cell: Cell) -> Option<Outcomes> {
    let (head, covering) = (places.heads_on(cell)?, places.covering(cell));
    Some(Outcomes {
        head: head as f32,
        body: (covering - head) as f32,
        miss: (places.count() - covering) as f32,
    })
}

/// A shot asks such a ship two questions in turn: is this your head, and if not, is it your body?
fn surprises_with_head(
    place: Place,
    cell: Cell,
    Outcomes { head, body, miss }: Outcomes,
    features: Features,
) -> impl Iterator<Item = Surprise> {
    let ask = |phase, answer: bool, yes: f32, no: f32| {
        let size = (yes > 0.0 && no > 0.0).then(|| f32::from(answer) - yes / (yes + no))?;
        Some(Surprise { size, has_head: true, phase, features })
    };
    let is_head = place.head() == Some(cell);
    let second = ask(0, place.contains(cell), body, miss).filter(|_| !is_head);
    ask(1, is_head, head, body + miss).into_iter().chain(second)
}

/// Visits the cells that no other ship may cover, if one lies in this place. Some may come twice.
fn for_each_in_berth(place: Place, rules: &Rules, mut visit: impl FnMut(Cell)) {
    if place.is_line() {
        for_each_too_close(place.start(), place.end(), rules, visit);
    } else {
        place.cells().for_each(|cell| for_each_too_close(cell, cell, rules, &mut visit));
    }
}

/// The same if one covers those from `start` to `end`.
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
