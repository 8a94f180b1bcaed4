//! Sequential importance sampling: lay the ships one by one at random, and weigh each fleet by the number of
//! choices that there were along the way. That undoes the bias of laying them in turn.

use super::{
    count::{CellCounts, Heatmap, Wide},
    evidence::{ByShip, Evidence},
    explain::{Explanation, Laid},
    footing::{Footing, heatmap_size},
};
use crate::{
    Bitboard, FormSet, History, InstructionSet, Keys, Kind, Place, PlaceSet, Prior, Purpose, Rules, Stream,
    with_width,
};

/// The estimate's stand-in for the number of fleets: cells get shares of it.
const WHOLE: u64 = 1 << 52;
/// Even draws are far cheaper, and serve a prior until so many of them are worth only one draw by its weights.
const MOST_UNEVEN: f64 = 30.0;

/// The estimated heat, or `None` if every try came to a dead end.
pub(super) fn estimate<const W: usize>(
    evidence: &Evidence<W>,
    tries: usize,
    stream: &mut Stream,
) -> Option<Heatmap> {
    let mut sampler = ImportanceSampler::new(evidence);
    let (mut total, mut cells) = (0.0, vec![0.0; heatmap_size(evidence.board, evidence.has_heads)]);
    for (covered, weight) in (0..tries).filter_map(|_| sampler.draw(stream, drop)) {
        total += weight;
        covered.for_each_index(evidence.board, |index| cells[index] += weight);
    }
    let share = |weight: f64| u128::from((weight / total * WHOLE as f64) as u64);
    (total > 0.0).then(|| Heatmap {
        fleets: Wide::from(WHOLE),
        cells: CellCounts::Narrow(cells.into_iter().map(share).collect()),
    })
}

/// Whether one of this many tries finds a fleet, which proves that there is one.
pub(super) fn finds_a_fleet<const W: usize>(
    evidence: &Evidence<W>,
    tries: usize,
    stream: &mut Stream,
) -> bool {
    let mut sampler = ImportanceSampler::new(evidence);
    (0..tries).any(|_| sampler.draw(stream, drop).is_some())
}

/// Roughly how many fleets the rules have, if ships of one shape count as distinct; 0 if no try finds any.
pub(crate) fn estimate_fleets(rules: &Rules, tries: usize) -> f64 {
    with_width!(rules.board(), W => {
        let evidence = Evidence::<W>::new(rules, &History::default()).expect("an empty history is well formed");
        let (mut sampler, mut stream) = (ImportanceSampler::new(&evidence), fixed_stream());
        let weights = (0..tries).filter_map(|_| sampler.draw(&mut stream, drop)).map(|(_, weight)| weight);
        // Not `sum`, which starts from -0.0.
        let total = weights.fold(0.0, |total, weight| total + weight);
        let orders: f64 = evidence.classes.iter().flat_map(|class| 1..=class.count).map(|ship| ship as f64).product();
        total / tries as f64 * orders
    })
}

/// The stream behind choices that must depend on the position alone.
pub(crate) fn fixed_stream() -> Stream {
    Stream::new(Keys::new(0, Purpose::Shots(0), 0).next_key())
}

pub(super) struct ImportanceSampler<'a, const W: usize> {
    evidence: &'a Evidence<W>,
    /// What is certain, worked out once: the ships that have only one way to cover the next hit.
    start: Explanation<W>,
    certain: ByShip<Laid>,
    longest_first: ByShip<usize>,
    choices: Vec<Explanation<W>>,
    instructions: InstructionSet,
    /// The weights by which hidden ships are drawn, if not evenly.
    guide: Option<&'a Prior>,
}

impl<'a, const W: usize> ImportanceSampler<'a, W> {
    pub(super) fn new(evidence: &'a Evidence<W>) -> Self {
        let (mut start, mut certain, mut choices) = (Explanation::empty(evidence), ByShip::new(), Vec::new());
        start.extend(evidence, &mut choices);
        while let [only] = choices[..] {
            start = only;
            certain.push(only.last_ship(evidence));
            choices.clear();
            start.extend(evidence, &mut choices);
        }
        let (longest_first, instructions) = (evidence.longest_first(), InstructionSet::best());
        Self { evidence, start, certain, longest_first, choices, instructions, guide: None }
    }

    /// Draws hidden ships by a prior's weights, if even draws would seldom find the fleets that it favours.
    pub(super) fn guided_by(self, prior: &'a Prior) -> Self {
        let unevenness = |&kind| {
            let weights =
                prior.rules().places(kind).iter().map(|&place| f64::from(prior.weight(kind, place)));
            let (count, sum) = (weights.len() as f64, weights.clone().sum::<f64>());
            count * weights.map(|weight| weight * weight).sum::<f64>() / (sum * sum)
        };
        let is_sharp = prior.rules().ships().iter().map(unevenness).product::<f64>() > MOST_UNEVEN;
        Self { guide: is_sharp.then_some(prior), ..self }
    }

    /// The cells of one fleet, and its weight. `lay` is told of each ship, even if the try then fails.
    pub(super) fn draw(
        &mut self,
        stream: &mut Stream,
        mut lay: impl FnMut(Laid),
    ) -> Option<(Footing<W>, f64)> {
        let (evidence, mut laid, mut weight) = (self.evidence, self.start, 1.0);
        self.certain.iter().copied().for_each(&mut lay);
        while !laid.covers_every_hit(evidence) {
            self.choices.clear();
            laid.extend(evidence, &mut self.choices);
            if self.choices.is_empty() {
                return None;
            }
            weight *= self.choices.len() as f64;
            laid = self.choices[stream.below(self.choices.len())];
            lay(laid.last_ship(evidence));
        }
        if !laid.explains_every_sinking(evidence) {
            return None;
        }
        self.instructions.up_to_avx2(
            #[inline(always)]
            || self.hide(&laid, weight, stream, lay),
        )
    }

    /// Lays the ships that a whole explanation leaves over.
    #[inline(always)]
    fn hide(
        &self,
        laid: &Explanation<W>,
        mut weight: f64,
        stream: &mut Stream,
        mut lay: impl FnMut(Laid),
    ) -> Option<(Footing<W>, f64)> {
        let (mut covered, mut room) = (laid.covered, laid.room);
        for &class in &self.longest_first {
            // Dividing by the ships left takes out the orders in which like ships can be laid.
            for left in (1..=laid.ships[class]).rev() {
                let (place, places) = self.draw_place(class, room, stream)?;
                let ship = Bitboard::from(place);
                weight *= places / f64::from(left);
                (covered, room) = (covered.with(place, ship), room - ship.berth(self.evidence.touching));
                lay(Laid { class, place });
            }
        }
        Some((covered, weight))
    }

    /// Any of a class's places within the room, and how many places it stands for: one over its chance.
    #[inline(always)]
    fn draw_place(&self, class: usize, room: Bitboard<W>, stream: &mut Stream) -> Option<(Place, f64)> {
        let kind = self.evidence.classes[class].kind;
        if let Some(prior) = self.guide {
            return draw_by_weight(prior, kind, room, stream);
        }
        if kind.is_line() {
            let places = PlaceSet::within(room, kind.length());
            return Some((
                places.nth(stream.below(places.count().max(1)))?,
                f64::from(places.count() as u32),
            ));
        }
        let places = FormSet::within(room, self.evidence.forms(class));
        Some((places.nth(stream.below(places.count().max(1)))?, f64::from(places.count() as u32)))
    }
}

fn draw_by_weight<const W: usize>(
    prior: &Prior,
    kind: Kind,
    room: Bitboard<W>,
    stream: &mut Stream,
) -> Option<(Place, f64)> {
    let open =
        prior.rules().places(kind).iter().filter(|place| place.cells().all(|cell| room.contains(cell)));
    let weighed: Vec<_> = open.map(|&place| (place, f64::from(prior.weight(kind, place)))).collect();
    let total: f64 = weighed.iter().map(|(_, weight)| weight).sum();
    let mut lot = stream.fraction() * total;
    let (place, weight) = weighed.into_iter().find(|(_, weight)| {
        lot -= weight;
        lot < 0.0
    })?;
    Some((place, total / weight))
}
