//! The vector registers of each instruction set, as [`Bits`].
//!
//! They come from pulp, since its AVX-512 includes Skylake and Cascade Lake, and fearless_simd's does not.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use pulp::{
    Simd,
    bytemuck::{Pod, cast, cast_slice, cast_slice_mut},
};

use super::bits::Bits;

/// Evaluates a block with a [`Bits`] value of some level, or gives `None` if the CPU lacks that level.
macro_rules! with_bits {
    ($simd:expr, $bits:ident => $body:expr) => {{
        use $crate::{lockstep::vector, simd::Set};
        match $simd.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => vector::Avx512::zero(pulp::x86::V4::try_new()).map(|$bits| $body),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => vector::Avx2::zero(pulp::x86::V3::try_new()).map(|$bits| $body),
            #[cfg(target_arch = "aarch64")]
            Set::Neon => vector::Neon::zero(pulp::aarch64::Neon::try_new()).map(|$bits| $body),
            _ => Some(0u64).map(|$bits| $body),
        }
    }};
}
pub(super) use with_bits;

#[cfg(target_arch = "x86_64")]
pub(super) type Avx512 = Vector<pulp::x86::V4, std::arch::x86_64::__m512i>;
#[cfg(target_arch = "x86_64")]
pub(super) type Avx2 = Vector<pulp::x86::V3, std::arch::x86_64::__m256i>;
#[cfg(target_arch = "aarch64")]
pub(super) type Neon = Vector<pulp::aarch64::Neon, std::arch::aarch64::uint64x2_t>;

/// It holds the register's own type, since that is aligned and pulp's is not.
#[derive(Clone, Copy)]
pub(super) struct Vector<S, R> {
    simd: S,
    register: R,
}

impl<S: Simd, R: Pod> Vector<S, R> {
    pub(super) fn zero(simd: Option<S>) -> Option<Self> {
        simd.map(|simd| Self { simd, register: R::zeroed() })
    }
}

impl<S: Simd, R: Pod> Bits for Vector<S, R> {
    const LANES: usize = 8 * size_of::<R>();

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
}

impl<S: Simd, R: Pod> Not for Vector<S, R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.ones()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $instruction:ident) => {
        impl<S: Simd, R: Pod> $trait for Vector<S, R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    register: cast(self.simd.$instruction(cast(self.register), cast(other.register))),
                    ..self
                }
            }
        }

        impl<S: Simd, R: Pod> $assign_trait for Vector<S, R> {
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
