//! The vector registers of each instruction set, as [`Bits`].

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use pulp::{
    Simd,
    bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut},
};

use super::bits::Bits;

/// Evaluates a block with a [`Bits`] value of some level, or gives `None` if the CPU lacks that level.
macro_rules! with_bits {
    ($simd:expr, $bits:ident => $body:expr) => {{
        use gunnery_engine::InstructionSet;
        use $crate::lockstep::vector::Vector;
        match $simd.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => pulp::x86::V4::try_new().map(Vector::zero).map(|$bits| $body),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => pulp::x86::V3::try_new().map(Vector::zero).map(|$bits| $body),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => pulp::aarch64::Neon::try_new().map(Vector::zero).map(|$bits| $body),
            _ => Some(Vector::zero(pulp::Scalar128b)).map(|$bits| $body),
        }
    }};
}
pub(super) use with_bits;

pub(super) trait Level: Simd {
    /// The register's own type, which is aligned where pulp's is not.
    type Register: Pod;

    /// See [`Bits::ternary`].
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, _inputs: [Self::Register; 3]) -> Option<Self::Register> {
        None
    }
}

/// Plain Rust on pairs of words, which needs nothing that the target does not always have.
impl Level for pulp::Scalar128b {
    type Register = [u64; 2];
}

#[cfg(target_arch = "aarch64")]
impl Level for pulp::aarch64::Neon {
    type Register = std::arch::aarch64::uint64x2_t;
}

#[cfg(target_arch = "x86_64")]
impl Level for pulp::x86::V3 {
    type Register = std::arch::x86_64::__m256i;
}

#[cfg(target_arch = "x86_64")]
impl Level for pulp::x86::V4 {
    type Register = std::arch::x86_64::__m512i;

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, [a, b, c]: [Self::Register; 3]) -> Option<Self::Register> {
        Some(self.avx512f._mm512_ternarylogic_epi64::<TABLE>(a, b, c))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vector<S: Level> {
    simd: S,
    register: S::Register,
}

impl<S: Level> Vector<S> {
    pub(super) fn zero(simd: S) -> Self {
        Self { simd, register: Zeroable::zeroed() }
    }
}

impl<S: Level> Bits for Vector<S> {
    const LANES: usize = 8 * size_of::<S::Register>();

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        Self { register: cast(self.simd.splat_u64s(word)), ..self }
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
        self.simd.vectorize(work)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, second: Self, third: Self) -> Option<Self> {
        let register = self.simd.ternary::<TABLE>([self.register, second.register, third.register])?;
        Some(Self { register, ..self })
    }
}

impl<S: Level> Not for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.ones()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $instruction:ident) => {
        impl<S: Level> $trait for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    register: cast(self.simd.$instruction(cast(self.register), cast(other.register))),
                    ..self
                }
            }
        }

        impl<S: Level> $assign_trait for Vector<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, and_u64s);
operator!(BitOr bitor, BitOrAssign bitor_assign, or_u64s);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, xor_u64s);
