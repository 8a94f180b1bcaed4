//! Arithmetic on one number for each lane.

use super::bits::Bits;

/// Adds two bits to a digit, and returns the carry.
#[inline(always)]
pub(super) fn full_add<B: Bits>(digit: &mut B, a: B, b: B) -> B {
    let carry = digit.majority(a, b);
    *digit = digit.parity(a, b);
    carry
}

/// The same where the carry comes from the digit below, and so is the last to be ready.
#[inline(always)]
fn ripple_add<B: Bits>(digit: &mut B, bit: B, mut carry: B) -> B {
    let next = full_add(&mut carry, *digit, bit);
    *digit = carry;
    next
}

/// A number of `D` binary digits, lowest first. It wraps.
#[derive(Clone, Copy)]
pub(super) struct Binary<B, const D: usize>(pub(super) [B; D]);

impl<B: Bits, const D: usize> Binary<B, D> {
    #[inline(always)]
    pub(super) fn zero(bits: B) -> Self {
        Self([bits.zeros(); D])
    }

    /// Sets the number in some lanes.
    #[inline(always)]
    pub(super) fn set(&mut self, lanes: B, value: usize) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            *digit = (*digit & !lanes) | lanes.when(value >> place & 1 == 1);
        }
    }

    #[inline(always)]
    pub(super) fn equals(&self, value: usize) -> B {
        let ones = self.0[0].ones();
        let mut differs = ones.zeros();
        for (place, &digit) in self.0.iter().enumerate() {
            differs |= digit ^ ones.when(value >> place & 1 == 1);
        }
        !differs
    }

    /// The number in some lanes, and 0 in the others.
    #[inline(always)]
    pub(super) fn within(mut self, lanes: B) -> Self {
        for digit in &mut self.0 {
            *digit &= lanes;
        }
        self
    }

    /// The number in more digits, or its lowest ones.
    #[inline(always)]
    pub(super) fn resize<const E: usize>(self) -> Binary<B, E> {
        let mut resized = Binary::zero(self.0[0]);
        for place in 0..D.min(E) {
            resized.0[place] = self.0[place];
        }
        resized
    }

    /// The sum, in `S` digits. The compiler drops the work on digits that are always 0.
    #[inline(always)]
    pub(super) fn plus<const E: usize, const S: usize>(self, other: Binary<B, E>) -> Binary<B, S> {
        let mut sum = self.resize();
        sum.add(&other);
        sum
    }

    /// Adds 2 to the power `place` in some lanes, and returns those that wrapped.
    #[inline(always)]
    pub(super) fn add_at(&mut self, place: usize, mut carry: B) -> B {
        for digit in &mut self.0[place..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        carry
    }

    /// Adds a number of no more digits, and returns the lanes that wrapped.
    #[inline(always)]
    pub(super) fn add<const E: usize>(&mut self, other: &Binary<B, E>) -> B {
        let mut carry = self.0[0].zeros();
        for place in 0..E {
            carry = ripple_add(&mut self.0[place], other.0[place], carry);
        }
        self.add_at(E, carry)
    }

    /// Takes 1 away in some lanes, and returns those that were 0.
    #[inline(always)]
    pub(super) fn decrement(&mut self, lanes: B) -> B {
        self.decrement_low::<D>(lanes)
    }

    /// The same for a number of at most `USED` digits.
    #[inline(always)]
    pub(super) fn decrement_low<const USED: usize>(&mut self, mut borrow: B) -> B {
        for digit in &mut self.0[..USED] {
            (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
        }
        borrow
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, other: &Self) {
        let mut carry = self.0[0].ones();
        for place in 0..D {
            carry = full_add(&mut self.0[place], !other.0[place], carry);
        }
    }

    /// Counts the set bits among some vectors.
    #[inline(always)]
    pub(super) fn add_all(&mut self, bits: &[B]) {
        let (eights, rest) = bits.as_chunks::<8>();
        let (twos, ones) = rest.as_chunks::<2>();
        for &[a, b, c, d, e, f, g, h] in eights {
            self.add_eight([a, b, c, d], [e, f, g, h]);
        }
        for &[a, b] in twos {
            let carry = full_add(&mut self.0[0], a, b);
            self.add_at(1, carry);
        }
        for &a in ones {
            self.add_at(0, a);
        }
    }

    /// Harley and Seal's method: carries are paired off, so that only one in eight ripples.
    #[inline(always)]
    pub(super) fn add_eight(&mut self, first: [B; 4], second: [B; 4]) {
        let fours = [self.carry_of_four(first), self.carry_of_four(second)];
        let carry = full_add(&mut self.0[2], fours[0], fours[1]);
        self.add_at(3, carry);
    }

    #[inline(always)]
    pub(super) fn add_four(&mut self, bits: [B; 4]) {
        let carry = self.carry_of_four(bits);
        self.add_at(2, carry);
    }

    #[inline(always)]
    fn carry_of_four(&mut self, [a, b, c, d]: [B; 4]) -> B {
        let twos = [full_add(&mut self.0[0], a, b), full_add(&mut self.0[0], c, d)];
        full_add(&mut self.0[1], twos[0], twos[1])
    }
}

/// A small number as a tally: entry `n` holds the lanes where it is more than `n`. It saturates.
#[derive(Clone)]
pub(super) struct Unary<B>(pub(super) Vec<B>);

impl<B: Bits> Unary<B> {
    pub(super) fn zero(bits: B, most: usize) -> Self {
        Self(bits.zeroed_vec(most))
    }

    /// The lanes where it is not 0.
    #[inline(always)]
    pub(super) fn some(&self) -> B {
        self.0[0]
    }

    /// Sets it to its most in some lanes.
    #[inline(always)]
    pub(super) fn fill(&mut self, lanes: B) {
        for more in &mut self.0 {
            *more |= lanes;
        }
    }

    /// Sets it to 0 in some lanes.
    #[inline(always)]
    pub(super) fn clear(&mut self, lanes: B) {
        // Most tallies have one entry, and setting up a loop would cost more than the work.
        if let [more] = &mut self.0[..] {
            return *more &= !lanes;
        }
        for more in &mut self.0 {
            *more &= !lanes;
        }
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, mut lanes: B) {
        if let [more] = &mut self.0[..] {
            return *more |= lanes;
        }
        for more in &mut self.0 {
            (*more, lanes) = (*more | lanes, *more & lanes);
        }
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, lanes: B) {
        let mut above = lanes.zeros();
        for more in self.0.iter_mut().rev() {
            (*more, above) = (*more & (above | !lanes), *more);
        }
    }
}
