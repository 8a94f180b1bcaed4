use std::ops::Sub;

use gunnery_engine::{Cell, InstructionSet, Kind, Place, Prior, Rules};

use crate::features::{FEATURES, Features, LANES, Lanes, Outcomes, Position, ShipOutlook};
use crate::places::{Lines, Places, Shapes};
use crate::trail::{Event, Trail};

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
        InstructionSet::best().up_to_avx2(
            #[inline(always)]
            || match &mut self.0 {
                AnyReplay::Lines(replay) => replay.run(known, fleet, shots, report),
                AnyReplay::Shapes(replay) => replay.run(known, fleet, shots, report),
            },
        );
    }
}

/// A replay that holds the ships' places in one way.
#[derive(Clone, Debug)]
struct ReplayWith<P> {
    rules: Rules,
    /// Unless fleets are uniform.
    prior: Option<Prior>,
    events: Vec<Event>,
    /// In the order of the rules.
    trails: Vec<Trail<P>>,
    /// For the ships that are afloat at the first of some shots: their positions in the fleet, and what is made of them.
    afloat: Vec<usize>,
    outlooks: Vec<ShipOutlook>,
    features: Vec<[Lanes; FEATURES]>,
}

impl<P: Places> ReplayWith<P> {
    fn new(prior: &Prior) -> Self {
        let (rules, prior) = (prior.rules().clone(), (!prior.is_uniform()).then(|| prior.clone()));
        let trails: Vec<_> = rules.ships().iter().map(|&kind| Trail::new(&rules, kind)).collect();
        let (features, (events, afloat, outlooks)) =
            (vec![Default::default(); trails.len()], Default::default());
        Self { rules, prior, events, trails, afloat, outlooks, features }
    }

    #[inline(always)]
    fn run(&mut self, known: usize, fleet: &[Place], shots: &[Cell], mut report: impl FnMut(&Surprise)) {
        let (rules, kinds) = (&self.rules, self.rules.ships());
        let is_of_kind = |(&kind, &place): (&Kind, &Place)| rules.has_shape_of(kind, place);
        let is_whole = fleet.len() == kinds.len() && kinds.iter().zip(fleet).all(is_of_kind);
        assert!(is_whole, "the fleet is not of these rules");
        Event::list(&mut self.events, rules, fleet, shots);
        for (index, trail) in self.trails.iter_mut().enumerate() {
            trail.follow((rules, self.prior.as_ref()), (fleet, index), (&self.events, known));
        }
        for block in known / LANES..shots.len().div_ceil(LANES) {
            self.describe(block);
            for shot in known.max(block * LANES)..shots.len().min((block + 1) * LANES) {
                for (&index, features) in self.afloat.iter().zip(&self.features) {
                    self.report((index, fleet[index]), shot, features, &mut report);
                }
            }
        }
    }

    /// Works out the ships' features for [`LANES`] shots.
    #[inline(always)]
    fn describe(&mut self, block: usize) {
        self.afloat.clear();
        self.outlooks.clear();
        for (index, trail) in self.trails.iter().enumerate() {
            if trail.shots > block * LANES {
                self.afloat.push(index);
                self.outlooks.push(ShipOutlook::new(trail.build, &trail.counts[block]));
            }
        }
        let position = Position::new(&self.outlooks, self.rules.open_cells(), block * LANES);
        for (ship, (&index, features)) in self.afloat.iter().zip(&mut self.features).enumerate() {
            let (trail, counts) = (&self.trails[index], &self.trails[index].counts[block]);
            *features = match trail.heads.get(block) {
                None => position.features(ship, counts),
                Some(&[apparent, legal]) => position.features_with_head(
                    ship,
                    [
                        outcomes(counts.places, counts.covering, apparent),
                        outcomes(counts.legal_places, counts.legal_covering, legal),
                    ],
                ),
            };
        }
    }

    /// Reports one ship's surprises at one shot.
    #[inline(always)]
    fn report(
        &self,
        (index, place): (usize, Place),
        shot: usize,
        lanes: &[Lanes; FEATURES],
        report: &mut impl FnMut(&Surprise),
    ) {
        let (trail, block, lane) = (&self.trails[index], shot / LANES, shot % LANES);
        let (counts, Event { cell, struck, .. }) = (&trail.counts[block], self.events[shot]);
        let (places, covering) =
            (counts.legal_places.as_array()[lane], counts.legal_covering.as_array()[lane]);
        if covering == 0.0 {
            return;
        }
        let (mut features, weights) = ([0.0; FEATURES], trail.weights.get(shot));
        features.iter_mut().zip(lanes).for_each(|(feature, lanes)| *feature = lanes.as_array()[lane]);
        if let Some([_, heads]) = trail.heads.get(block) {
            let chances = weights.copied().unwrap_or(outcomes(places, covering, heads.as_array()[lane]));
            surprises_with_head(place, cell, chances, features).for_each(|it| report(&it));
        } else if covering != places {
            let chance = weights.map_or(covering / places, |it| it.body / (it.body + it.miss));
            report(&Surprise {
                size: f32::from(struck == Some(index as u8)) - chance,
                has_head: false,
                phase: usize::from(counts.unhit.as_array()[lane] < place.length() as u32 as f32),
                features,
            });
        }
    }
}

#[inline(always)]
fn outcomes<T: Copy + Sub<Output = T>>(places: T, covering: T, heads: T) -> Outcomes<T> {
    Outcomes { head: heads, body: covering - heads, miss: places - covering }
}

/// A shot asks a ship with a head two questions in turn: is this your head, and if not, is it your body?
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
