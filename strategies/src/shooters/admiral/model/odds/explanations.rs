//! Sums over every way that the ships can explain the clues.
//!
//! An explanation is a path through a graph whose nodes are the clues still to explain. The ships used so far are
//! no part of a node: each node has a number for every such *stock*, so a large fleet makes the graph no larger.

use rustc_hash::FxHashMap;

use super::candidates::Candidates;

const MOST_NODES: usize = 2_000;
/// The most edges times stocks.
const MOST_WORK: usize = 400_000;
const DEAD_END: usize = usize::MAX;

/// The places of one class that explain the same clues.
#[derive(Clone)]
struct Group {
    class: usize,
    clues: u128,
    weight: f64,
    chance: f64,
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    group: usize,
}

/// One class's digit in the number of a stock: how many of its ships are used.
#[derive(Clone, Default)]
struct Digit {
    step: usize,
    /// For each stock, the ships of the class that are left.
    left: Vec<f64>,
    /// The same, but 0 where the digit can grow no more.
    choices: Vec<f64>,
}

#[derive(Clone, Default)]
pub(super) struct Explanations {
    groups: Vec<Group>,
    /// For each struck place.
    group_of: Vec<usize>,
    /// The clues in the order of explaining, each with the groups in which it comes first.
    order: Vec<(u128, std::ops::Range<usize>)>,
    ordered_groups: Vec<usize>,
    seen: FxHashMap<u128, usize>,
    /// Node 0 has nothing left to explain, and each edge leads to a lower node.
    nodes: usize,
    edges: Vec<Edge>,
    /// The ends and groups of the edges from the nodes under way.
    onward_edges: Vec<(usize, usize)>,
    root: usize,
    /// Each class's ships and largest digit, for which the digits were made.
    digit_limits: Vec<(usize, usize)>,
    digits: Vec<Digit>,
    stocks: usize,
    /// For each node and stock, the weight of the ways to finish from it, and to arrive at it.
    onward: Vec<f64>,
    arriving: Vec<f64>,
}

impl Explanations {
    /// Builds the graph, unless it would be too large.
    pub(super) fn build(&mut self, candidates: &Candidates) -> bool {
        if candidates.clues > 128 {
            return false;
        }
        self.gather_groups(candidates);
        let all = u128::MAX.checked_shr(128 - candidates.clues as u32).unwrap_or(0);
        self.order_clues(all);
        self.seen.clear();
        self.seen.insert(0, 0);
        self.edges.clear();
        self.nodes = 1;
        self.root = self.visit(all, 0);
        self.seen.len() <= MOST_NODES && self.number_stocks(candidates)
    }

    fn gather_groups(&mut self, candidates: &Candidates) {
        self.groups.clear();
        self.group_of.clear();
        for candidate in &candidates.struck {
            let (class, clues) = (candidate.class, candidates.clue_bits(candidate));
            let mut of_class = self.groups.iter().rev().take_while(|group| group.class == class);
            let back = of_class.position(|group| group.clues == clues).unwrap_or_else(|| {
                self.groups.push(Group { class, clues, weight: 0.0, chance: 0.0 });
                0
            });
            self.group_of.push(self.groups.len() - 1 - back);
        }
    }

    /// Takes linked clues together, so that far parts of the board do not multiply the nodes.
    fn order_clues(&mut self, mut left: u128) {
        self.order.clear();
        self.ordered_groups.clear();
        let mut linked = 0;
        while left != 0 {
            let next = if linked & left == 0 { left } else { linked & left };
            let (clue, first) = (1 << next.trailing_zeros(), self.ordered_groups.len());
            for (index, group) in self.groups.iter().enumerate() {
                if group.clues & clue != 0 && group.clues & !left == 0 {
                    self.ordered_groups.push(index);
                    linked |= group.clues;
                }
            }
            self.order.push((clue, first..self.ordered_groups.len()));
            left ^= clue;
        }
    }

    fn visit(&mut self, left: u128, mut rank: usize) -> usize {
        if let Some(&node) = self.seen.get(&left) {
            return node;
        }
        if self.seen.len() > MOST_NODES {
            return DEAD_END;
        }
        while self.order[rank].0 & left == 0 {
            rank += 1;
        }
        let first = self.onward_edges.len();
        for index in self.order[rank].1.clone() {
            let group = self.ordered_groups[index];
            if self.groups[group].clues & !left == 0 {
                let to = self.visit(left ^ self.groups[group].clues, rank);
                self.onward_edges.extend((to != DEAD_END).then_some((to, group)));
            }
        }
        let from = if self.onward_edges.len() == first { DEAD_END } else { self.nodes };
        self.nodes += usize::from(from != DEAD_END);
        self.edges.extend(self.onward_edges.drain(first..).map(|(to, group)| Edge { from, to, group }));
        self.seen.insert(left, from);
        from
    }

    fn number_stocks(&mut self, candidates: &Candidates) -> bool {
        let limits = candidates.classes.iter().map(|class| (class.ships, class.ships.min(candidates.clues)));
        self.stocks = limits.clone().fold(1, |stocks, (_, most)| stocks.saturating_mul(most + 1));
        if self.stocks.saturating_mul(self.edges.len() + 1) > MOST_WORK {
            return false;
        }
        if !limits.clone().eq(self.digit_limits.iter().copied()) {
            self.digit_limits = limits.collect();
            let mut step = 1;
            let digit = |&(ships, most): &(usize, usize)| {
                let used = (0..self.stocks).map(move |stock| stock / step % (most + 1));
                let left = used.clone().map(|used| (ships - used) as f64).collect();
                let choices =
                    used.map(|used| if used < most { (ships - used) as f64 } else { 0.0 }).collect();
                let digit = Digit { step, left, choices };
                step *= most + 1;
                digit
            };
            self.digits = self.digit_limits.iter().map(digit).collect();
        }
        true
    }

    /// Sets the chance of each struck place, and the ships hiding. It returns the total weight of the fleets,
    /// with the ships of a class told apart, and changes nothing if that is 0.
    pub(super) fn weigh(&mut self, candidates: &mut Candidates) -> f64 {
        if self.root == DEAD_END {
            return 0.0;
        }
        self.groups.iter_mut().for_each(|group| (group.weight, group.chance) = (0.0, 0.0));
        for (candidate, &group) in candidates.struck.iter().zip(&self.group_of) {
            self.groups[group].weight += f64::from(candidate.weight);
        }
        let total = self.sum_onward(candidates);
        if total == 0.0 {
            return total;
        }
        self.sum_arriving(total);
        for (candidate, &group) in candidates.struck.iter_mut().zip(&self.group_of) {
            let group = &self.groups[group];
            candidate.chance = (f64::from(candidate.weight) / group.weight * group.chance) as f32;
        }
        for (class, digit) in candidates.classes.iter_mut().zip(&self.digits) {
            let ends = digit.left.iter().zip(&self.arriving).zip(&self.onward);
            class.hiding =
                ends.map(|((left, arriving), onward)| left * arriving * onward).sum::<f64>() as f32;
        }
        total
    }

    fn sum_onward(&mut self, candidates: &Candidates) -> f64 {
        let stocks = self.stocks;
        self.onward.clear();
        self.onward.push(1.0);
        for (class, &(ships, most)) in candidates.classes.iter().zip(&self.digit_limits) {
            let lower = self.onward.len();
            (0..most).for_each(|_| self.onward.extend_from_within(..lower));
            for (used, stocks) in self.onward.chunks_mut(lower).enumerate() {
                let hiding: f64 = (used..ships).map(|_| f64::from(class.room)).product();
                stocks.iter_mut().for_each(|weight| *weight *= hiding);
            }
        }
        self.onward.resize(self.nodes * stocks, 0.0);
        for edge in &self.edges {
            let group = &self.groups[edge.group];
            let digit = &self.digits[group.class];
            let (lower, from) = self.onward.split_at_mut(edge.from * stocks);
            let to = &lower[edge.to * stocks..][digit.step..stocks];
            for ((from, to), choices) in from.iter_mut().zip(to).zip(&digit.choices) {
                *from += group.weight * choices * to;
            }
        }
        self.onward[self.root * stocks]
    }

    fn sum_arriving(&mut self, total: f64) {
        let stocks = self.stocks;
        self.arriving.clear();
        self.arriving.resize(self.nodes * stocks, 0.0);
        self.arriving[self.root * stocks] = 1.0 / total;
        for edge in self.edges.iter().rev() {
            let group = &mut self.groups[edge.group];
            let digit = &self.digits[group.class];
            let (lower, from) = self.arriving.split_at_mut(edge.from * stocks);
            let to = &mut lower[edge.to * stocks..][digit.step..stocks];
            let onward = &self.onward[edge.to * stocks + digit.step..];
            for (((to, from), choices), onward) in to.iter_mut().zip(&*from).zip(&digit.choices).zip(onward) {
                if *from > 0.0 {
                    let arriving = from * group.weight * choices;
                    *to += arriving;
                    group.chance += arriving * onward;
                }
            }
        }
    }
}
