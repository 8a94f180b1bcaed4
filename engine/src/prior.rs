use std::sync::Arc;

use crate::{Bitboard, Kind, LARGE, Place, Rules, Touching};

/// What the weights of a shape's places add up to. Sums over three ships are then exact in a float.
const TOTAL_WEIGHT: f64 = 65_536.0;

/// How likely an opponent is to choose each fleet. It rules out no legal one, and is cheap to clone.
///
/// A fleet weighs the product of its places' weights, times a factor for how far apart its ships keep.
///
/// ```
/// use gunnery_engine::{History, Posterior, Prior, Rules};
///
/// let rules = Rules::builder().board("1x3".parse()?).lengths([2]).build()?;
/// let prior = Prior::new(&rules, |_, place| if place.start().column() == 0 { 3.0 } else { 1.0 });
/// assert_eq!(Posterior::expecting(&prior, &History::default())?.probability("A1".parse()?), 0.75);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Prior {
    /// By shape, and then by [slot](Prior::slot). They are all 1 for a shape whose places are alike.
    weights: Arc<[Vec<u32>]>,
    /// The first has the game's own rules.
    parts: Arc<[Part]>,
}

/// The fleets that keep one touching rule, and what that adds to their factor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) rules: Rules,
    pub(crate) factor: f64,
}

impl Prior {
    /// The prior under which every legal fleet is equally likely.
    pub fn uniform(rules: &Rules) -> Self {
        Self::new(rules, |_, _| 1.0)
    }

    /// The prior with these weights of places, of which only the ratios within a kind matter. Kinds that look alike
    /// share the first one's. Weights are rounded to 1/65,536 of their sum, but never to 0.
    ///
    /// # Panics
    /// If a weight is not a positive number.
    pub fn new(rules: &Rules, mut weight: impl FnMut(Kind, Place) -> f64) -> Self {
        let table = |kind: Kind| {
            let given: Vec<_> = rules.places(kind).iter().map(|&place| weight(kind, place)).collect();
            assert!(given.iter().all(|it| it.is_finite() && *it > 0.0), "a weight is a positive number");
            let mut table = vec![1; rules.forms(kind).len() * rules.board().area()];
            if given.iter().any(|&it| it != given[0]) {
                // Weights that have been rounded before stay as they are.
                let total: f64 = given.iter().sum();
                let is_rounded = given.iter().all(|it| it.fract() == 0.0)
                    && (total - TOTAL_WEIGHT).abs() <= given.len() as f64;
                let scale = if is_rounded { 1.0 } else { TOTAL_WEIGHT / total };
                for (&place, weight) in rules.places(kind).iter().zip(given) {
                    table[Self::slot(rules, kind, place)] = ((scale * weight).round() as u32).max(1);
                }
            }
            table
        };
        let parts = [Part { rules: rules.clone(), factor: 1.0 }].into();
        Self { weights: rules.shapes().map(table).collect(), parts }
    }

    /// Adds to the factor of the fleets that keep a stricter touching rule than the game's. Each starts at 1.
    ///
    /// # Panics
    /// If the rule is not [stricter](Touching::stricter), or `extra` is not a positive number.
    pub fn keeping(self, touching: Touching, extra: f64) -> Self {
        assert!(self.rules().touching().stricter().contains(&touching) && extra.is_finite() && extra > 0.0);
        // Rules that leave the ships no room have no fleet to favour.
        let rules = self.rules().to_builder().touching(touching).build();
        let part = rules.map(|rules| Part { rules, factor: extra });
        Self { parts: self.parts.iter().cloned().chain(part).collect(), ..self }
    }

    /// The rules of its fleets.
    pub fn rules(&self) -> &Rules {
        &self.parts[0].rules
    }

    /// The weight of a place that a ship of this kind may have.
    #[inline]
    pub fn weight(&self, kind: Kind, place: Place) -> u32 {
        self.weights[self.rules().shape_index(kind)][Self::slot(self.rules(), kind, place)]
    }

    /// The factor of a fleet whose ships keep this touching rule, and no stricter one.
    pub fn factor(&self, kept: Touching) -> f64 {
        let kept = self.parts.iter().filter(|part| !kept.stricter().contains(&part.rules.touching()));
        kept.map(|part| part.factor).sum()
    }

    /// The weight of a legal fleet, to which its chance is in proportion.
    pub fn fleet_weight(&self, fleet: &[Place]) -> f64 {
        let ships = self.rules().ships().iter().zip(fleet);
        let places: f64 = ships.map(|(&kind, &place)| f64::from(self.weight(kind, place))).product();
        places * self.factor(Touching::kept_by(fleet))
    }

    /// Whether all places of a shape weigh the same.
    pub fn has_even_places(&self) -> bool {
        self.weights.iter().flatten().all(|&weight| weight == 1)
    }

    /// Whether every legal fleet is equally likely.
    pub fn is_uniform(&self) -> bool {
        self.parts.len() == 1 && self.has_even_places()
    }

    /// Where one ship of a fleet could lie if the others stayed: the number of each such place among
    /// [`Rules::places`], and the strictest touching rule that the fleet would then keep.
    pub fn alternatives<'a>(
        rules: &'a Rules,
        fleet: &[Place],
        ship: usize,
    ) -> impl Iterator<Item = (usize, Touching)> + use<'a> {
        let others = [&fleet[..ship], &fleet[ship + 1..]].concat();
        let cells = others.iter().fold(Bitboard::<LARGE>::EMPTY, |cells, &place| cells | place.into());
        let (most, least) = (Touching::kept_by(&others), rules.touching());
        let berths = [Touching::None, Touching::Corners, Touching::Any].map(|touching| {
            let is_open = !most.stricter().contains(&touching) && !touching.stricter().contains(&least);
            is_open.then(|| (touching, cells.berth(touching)))
        });
        rules.places(rules.ships()[ship]).iter().enumerate().filter_map(move |(number, place)| {
            let is_clear = |berth: &Bitboard<LARGE>| !place.cells().any(|cell| berth.contains(cell));
            berths.iter().flatten().find(|(_, berth)| is_clear(berth)).map(|&(kept, _)| (number, kept))
        })
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    #[inline]
    fn slot(rules: &Rules, kind: Kind, place: Place) -> usize {
        rules.form_index(kind, place) * rules.board().area() + rules.board().index(place.start())
    }
}
