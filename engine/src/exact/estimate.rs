//! Sequential importance sampling: lay the ships one by one at random, and weigh each fleet by the number of
//! choices that there were along the way. That undoes the bias of laying them in turn.

use super::{
    count::{CellCounts, Heatmap, Wide},
    evidence::Evidence,
    explain::Explanation,
};
use crate::{Bitboard, History, Keys, PlaceSet, Purpose, Rules, Stream, with_width};

/// The estimate's stand-in for the number of fleets: cells get shares of it.
const WHOLE: u64 = 1 << 52;

/// The estimated heat, or `None` if every try came to a dead end.
pub(super) fn estimate<const W: usize>(
    evidence: &Evidence<W>,
    tries: usize,
    stream: &mut Stream,
) -> Option<Heatmap> {
    let mut sampler = ImportanceSampler::new(evidence);
    let (mut total, mut cells) = (0.0, vec![0.0; evidence.board.area()]);
    for (covered, weight) in (0..tries).filter_map(|_| sampler.draw(stream)) {
        total += weight;
        covered.into_iter().for_each(|cell| cells[evidence.board.index(cell)] += weight);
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
    (0..tries).any(|_| sampler.draw(stream).is_some())
}

/// Roughly how many fleets the rules have, if ships of one length count as distinct; 0 if no try finds any.
pub(crate) fn estimate_fleets(rules: &Rules, tries: usize) -> f64 {
    with_width!(rules.board(), W => {
        let evidence = Evidence::<W>::new(rules, &History::default()).expect("an empty history is well formed");
        let (mut sampler, mut stream) = (ImportanceSampler::new(&evidence), fixed_stream());
        let weights = (0..tries).filter_map(|_| sampler.draw(&mut stream)).map(|(_, weight)| weight);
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

struct ImportanceSampler<'a, const W: usize> {
    evidence: &'a Evidence<W>,
    /// What is certain, worked out once: the ships that have only one way to cover the next hit.
    start: Explanation<W>,
    longest_first: Vec<usize>,
    choices: Vec<Explanation<W>>,
}

impl<'a, const W: usize> ImportanceSampler<'a, W> {
    fn new(evidence: &'a Evidence<W>) -> Self {
        let mut longest_first: Vec<_> = (0..evidence.classes.len()).collect();
        longest_first.sort_by_key(|&class| std::cmp::Reverse(evidence.classes[class].length));
        let (mut start, mut choices) = (Explanation::empty(evidence), Vec::new());
        start.extend(evidence, &mut choices);
        while let [only] = choices[..] {
            start = only;
            choices.clear();
            start.extend(evidence, &mut choices);
        }
        Self { evidence, start, longest_first, choices }
    }

    /// The cells of one fleet, and its weight.
    fn draw(&mut self, stream: &mut Stream) -> Option<(Bitboard<W>, f64)> {
        let (evidence, mut laid, mut weight) = (self.evidence, self.start, 1.0);
        while !laid.covers_every_hit(evidence) {
            self.choices.clear();
            laid.extend(evidence, &mut self.choices);
            if self.choices.is_empty() {
                return None;
            }
            weight *= self.choices.len() as f64;
            laid = self.choices[stream.below(self.choices.len())];
        }
        if !laid.explains_every_sinking(evidence) {
            return None;
        }
        for &class in &self.longest_first {
            let length = evidence.classes[class].length;
            // Dividing by the ships left takes out the orders in which like ships can be laid.
            for left in (1..=laid.ships[class]).rev() {
                let places = PlaceSet::within(laid.room, length);
                let ship = Bitboard::from(places.nth(stream.below(places.count().max(1)))?);
                weight *= places.count() as f64 / f64::from(left);
                laid = laid.with(class, length, ship, ship.berth(evidence.touching));
            }
        }
        Some((laid.covered, weight))
    }
}
