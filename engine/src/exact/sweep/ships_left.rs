//! Stocks: what a partial fleet still has to lay, as one number. A set of stocks is a bitmap.

use crate::{
    Axis, Bitboard, Touching,
    exact::{
        ExactError,
        evidence::{Class, Evidence, Role, SinkStatus},
    },
};

/// Beyond this many stocks, the sets alone would take too long to handle.
const MOST_STOCKS: usize = 1 << 18;

/// One digit of a stock: the ships left of a class, or the sinkings left of a volley.
#[derive(Clone, Copy)]
struct Digit {
    unit: usize,
    most: usize,
}

impl Digit {
    /// The digit of something that is not counted.
    const NONE: Self = Self { unit: 0, most: 0 };

    fn of(self, stock: usize) -> usize {
        stock.checked_div(self.unit).map_or(0, |higher| higher % (self.most + 1))
    }
}

pub(super) struct Stocks {
    count: usize,
    classes: Vec<Digit>,
    sinkings: Vec<Digit>,
}

/// What laying a ship takes from a stock.
pub(super) struct Cost {
    pub(super) amount: usize,
    /// The stocks that have it to give.
    pub(super) payable: Vec<u64>,
}

impl Stocks {
    pub(super) fn new<const W: usize>(evidence: &Evidence<W>) -> Result<Self, ExactError> {
        let mut count = 1usize;
        let mut digit = |most: usize| {
            let unit = count;
            count = count.saturating_mul(most + 1);
            if most == 0 { Digit::NONE } else { Digit { unit, most } }
        };
        // A pinned ship needs no counting: exactly one covers its hit.
        let ships = evidence
            .classes
            .iter()
            .map(|class| if class.status == SinkStatus::Pinned { 0 } else { class.count });
        let classes = ships.map(&mut digit).collect();
        let sinkings = evidence.sinkings.iter().map(|&sinkings| digit(sinkings.into())).collect();
        if count > MOST_STOCKS { Err(ExactError::Work) } else { Ok(Self { count, classes, sinkings }) }
    }

    /// The stock before any ship is laid. The stock after the last is 0.
    pub(super) fn full(&self) -> usize {
        self.count - 1
    }

    /// The words in a set.
    pub(super) fn words(&self) -> usize {
        self.count.div_ceil(64)
    }

    pub(super) fn set(&self, contains: impl Fn(usize) -> bool) -> Vec<u64> {
        let mut set = vec![0; self.words()];
        (0..self.count)
            .filter(|&stock| contains(stock))
            .for_each(|stock| set[stock / 64] |= 1 << (stock % 64));
        set
    }

    pub(super) fn cost<const W: usize>(&self, role: &Role<W>) -> Cost {
        let digits =
            [self.classes[role.class], role.sinking.map_or(Digit::NONE, |index| self.sinkings[index])];
        let payable = self.set(|stock| digits.iter().all(|digit| digit.unit == 0 || digit.of(stock) > 0));
        Cost { amount: digits[0].unit + digits[1].unit, payable }
    }

    /// For each area up to `most`, the stocks whose ships need no more. A ship that may not touch
    /// also needs the water on its left and above.
    pub(super) fn fitting<const W: usize>(&self, evidence: &Evidence<W>, most: usize) -> Vec<Vec<u64>> {
        let area = |(index, class): (usize, &Class)| match evidence.touching {
            Touching::None if class.kind.is_line() => 2 * (class.kind.length() + 1),
            Touching::None => {
                let widened =
                    |&form| Bitboard::<W>::from(form).covered(2, Axis::Horizontal).covered(2, Axis::Vertical);
                evidence.forms(index).iter().map(|form| widened(form).count()).min().unwrap_or(0)
            }
            Touching::Any | Touching::Corners => class.kind.length(),
        };
        let areas: Vec<_> = evidence.classes.iter().enumerate().map(area).collect();
        let mut sets = vec![vec![0; self.words()]; most + 1];
        for stock in 0..self.count {
            let needed: usize =
                self.classes.iter().zip(&areas).map(|(digit, area)| digit.of(stock) * area).sum();
            sets.iter_mut().skip(needed).for_each(|set| set[stock / 64] |= 1 << (stock % 64));
        }
        sets
    }
}

impl Cost {
    /// What is left of a stock, if it can pay.
    #[inline(always)]
    pub(super) fn left_of(&self, stock: usize) -> Option<usize> {
        contains(&self.payable, stock).then(|| stock - self.amount)
    }

    /// One word of the set that is left when each of these stocks that can pays this cost.
    #[inline(always)]
    pub(super) fn paid_from(&self, stocks: &[u64], word: usize) -> u64 {
        let able = |word: usize| stocks.get(word).zip(self.payable.get(word)).map_or(0, |(a, b)| a & b);
        let low = word + self.amount / 64;
        ((u128::from(able(low + 1)) << 64 | u128::from(able(low))) >> (self.amount % 64)) as u64
    }
}

#[inline(always)]
pub(super) fn contains(set: &[u64], stock: usize) -> bool {
    set[stock / 64] >> (stock % 64) & 1 == 1
}

/// The positions of the set bits.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The members of a set, in order.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
}
