//! The vector registers of any [`Level`], as [`Bits`].

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::{bits::Bits, level::Level};

/// Evaluates a block with a [`Bits`] value of some level, or gives `None` if the CPU lacks that level.
macro_rules! with_bits {
    ($simd:expr, $bits:ident => $body:expr) => {{
        use archmage::SimdToken;
        use $crate::lockstep::vector::Vector;
        match $simd.0 {
            #[cfg(target_arch = "x86_64")]
            gunnery_engine::InstructionSet::Avx512 => {
                archmage::X64V4Token::summon().map(Vector::zero).map(|$bits| $body)
            }
            #[cfg(target_arch = "x86_64")]
            gunnery_engine::InstructionSet::Avx2 => {
                archmage::X64V3Token::summon().map(Vector::zero).map(|$bits| $body)
            }
            #[cfg(target_arch = "aarch64")]
            gunnery_engine::InstructionSet::Neon => {
                archmage::NeonToken::summon().map(Vector::zero).map(|$bits| $body)
            }
            _ => archmage::ScalarToken::summon().map(Vector::zero).map(|$bits| $body),
        }
    }};
}
pub(super) use with_bits;

#[derive(Clone, Copy)]
pub(super) struct Vector<L: Level> {
    level: L,
    register: L::Register,
}

impl<L: Level> Vector<L> {
    pub(super) fn zero(level: L) -> Self {
        Self { level, register: Zeroable::zeroed() }
    }
}

impl<L: Level> Bits for Vector<L> {
    const LANES: usize = 8 * size_of::<L::Register>();

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        Self { register: L::repeat(self.level, word), ..self }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        cast_slice(std::slice::from_ref(&self.register))
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        cast_slice_mut(std::slice::from_mut(&mut self.register))
    }

    #[inline(always)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        L::run(self.level, work)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self { register: L::select(self.level, self.register, yes.register, no.register), ..self }
    }

    #[inline(always)]
    fn parity(self, a: Self, b: Self) -> Self {
        Self { register: L::parity(self.level, self.register, a.register, b.register), ..self }
    }

    #[inline(always)]
    fn majority(self, a: Self, b: Self) -> Self {
        Self { register: L::majority(self.level, self.register, a.register, b.register), ..self }
    }
}

impl<L: Level> Not for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.ones()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $instruction:ident) => {
        impl<L: Level> $trait for Vector<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { register: L::$instruction(self.level, self.register, other.register), ..self }
            }
        }

        impl<L: Level> $assign_trait for Vector<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, and);
operator!(BitOr bitor, BitOrAssign bitor_assign, or);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, xor);
