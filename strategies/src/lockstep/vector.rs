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

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// See [`Bits::vectorize`].
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    /// See [`Bits::select`]. Compilers often miss that a function of three inputs can be one instruction.
    #[inline(always)]
    fn select(self, lanes: Self::Register, yes: Self::Register, no: Self::Register) -> Self::Register {
        self.xor(no, self.and(lanes, self.xor(yes, no)))
    }

    /// See [`Bits::parity`].
    #[inline(always)]
    fn parity(self, last: Self::Register, a: Self::Register, b: Self::Register) -> Self::Register {
        self.xor(last, self.xor(a, b))
    }

    /// See [`Bits::majority`].
    #[inline(always)]
    fn majority(self, last: Self::Register, a: Self::Register, b: Self::Register) -> Self::Register {
        self.or(self.and(a, b), self.and(last, self.xor(a, b)))
    }
}

/// Defines methods of [`Level`], each by one expression.
macro_rules! methods {
    ($($name:ident: |$simd:ident, $a:ident, $b:ident| $body:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $name($simd, $a: Self::Register, $b: Self::Register) -> Self::Register {
            $body
        }
    )*};
}

/// Plain Rust on pairs of words, which needs nothing that the target does not always have.
impl Level for pulp::Scalar128b {
    type Register = [u64; 2];

    /// A kernel that was inlined would be optimised again with each caller, which only slows the build.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    methods! {
        and: |self, a, b| [a[0] & b[0], a[1] & b[1]],
        or: |self, a, b| [a[0] | b[0], a[1] | b[1]],
        xor: |self, a, b| [a[0] ^ b[0], a[1] ^ b[1]],
    }
}

#[cfg(target_arch = "aarch64")]
impl Level for pulp::aarch64::Neon {
    type Register = std::arch::aarch64::uint64x2_t;

    methods! {
        and: |self, a, b| self.neon.vandq_u64(a, b),
        or: |self, a, b| self.neon.vorrq_u64(a, b),
        xor: |self, a, b| self.neon.veorq_u64(a, b),
    }
}

#[cfg(target_arch = "x86_64")]
impl Level for pulp::x86::V3 {
    type Register = std::arch::x86_64::__m256i;

    methods! {
        and: |self, a, b| self.avx2._mm256_and_si256(a, b),
        or: |self, a, b| self.avx2._mm256_or_si256(a, b),
        xor: |self, a, b| self.avx2._mm256_xor_si256(a, b),
    }
}

#[cfg(target_arch = "x86_64")]
impl Level for pulp::x86::V4 {
    type Register = std::arch::x86_64::__m512i;

    methods! {
        and: |self, a, b| self.avx512f._mm512_and_si512(a, b),
        or: |self, a, b| self.avx512f._mm512_or_si512(a, b),
        xor: |self, a, b| self.avx512f._mm512_xor_si512(a, b),
    }

    #[inline(always)]
    fn select(self, a: Self::Register, b: Self::Register, c: Self::Register) -> Self::Register {
        self.avx512f._mm512_ternarylogic_epi64::<0xca>(a, b, c)
    }

    #[inline(always)]
    fn parity(self, a: Self::Register, b: Self::Register, c: Self::Register) -> Self::Register {
        self.avx512f._mm512_ternarylogic_epi64::<0x96>(a, b, c)
    }

    #[inline(always)]
    fn majority(self, a: Self::Register, b: Self::Register, c: Self::Register) -> Self::Register {
        self.avx512f._mm512_ternarylogic_epi64::<0xe8>(a, b, c)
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
        self.simd.run(work)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self { register: self.simd.select(self.register, yes.register, no.register), ..self }
    }

    #[inline(always)]
    fn parity(self, a: Self, b: Self) -> Self {
        Self { register: self.simd.parity(self.register, a.register, b.register), ..self }
    }

    #[inline(always)]
    fn majority(self, a: Self, b: Self) -> Self {
        Self { register: self.simd.majority(self.register, a.register, b.register), ..self }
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
                Self { register: self.simd.$instruction(self.register, other.register), ..self }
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

operator!(BitAnd bitand, BitAndAssign bitand_assign, and);
operator!(BitOr bitor, BitOrAssign bitor_assign, or);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, xor);
