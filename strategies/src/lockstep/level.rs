//! The few instructions that lockstep play needs, for each instruction set.
//!
//! A level is one of archmage's tokens, which proves that the CPU has its instructions.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use archmage::ScalarToken;
use bytemuck::Pod;

pub(super) trait Level: Copy + Send + Sync + 'static {
    type Register: Pod;

    /// See [`Bits::vectorize`](super::bits::Bits::vectorize).
    fn run<T>(level: Self, work: impl FnOnce() -> T) -> T;

    fn repeat(level: Self, word: u64) -> Self::Register;
    fn and(level: Self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(level: Self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(level: Self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// See [`Bits::select`](super::bits::Bits::select).
    #[inline(always)]
    fn select(level: Self, lanes: Self::Register, yes: Self::Register, no: Self::Register) -> Self::Register {
        Self::xor(level, no, Self::and(level, lanes, Self::xor(level, yes, no)))
    }

    /// See [`Bits::parity`](super::bits::Bits::parity).
    #[inline(always)]
    fn parity(level: Self, last: Self::Register, a: Self::Register, b: Self::Register) -> Self::Register {
        Self::xor(level, last, Self::xor(level, a, b))
    }

    /// See [`Bits::majority`](super::bits::Bits::majority).
    #[inline(always)]
    fn majority(level: Self, last: Self::Register, a: Self::Register, b: Self::Register) -> Self::Register {
        Self::or(level, Self::and(level, a, b), Self::and(level, last, Self::xor(level, a, b)))
    }
}

/// Plain Rust on pairs of words, which needs nothing that the target does not always have.
impl Level for ScalarToken {
    type Register = [u64; 2];

    /// A kernel that was inlined would be optimised again with each caller, which only slows the build.
    #[inline(never)]
    fn run<T>(_: Self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn repeat(_: Self, word: u64) -> [u64; 2] {
        [word; 2]
    }

    #[inline(always)]
    fn and(_: Self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn or(_: Self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline(always)]
    fn xor(_: Self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }
}

/// Implements [`Level`] for a token and its register, with one instruction for each function.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! level {
    ($token:ident, $register:ty, repeat = $repeat:expr, $($name:ident($($input:ident),+) = $instruction:expr),+ $(,)?) => {
        impl Level for archmage::$token {
            type Register = $register;

            #[archmage::arcane(in_trait)]
            fn run<T>(_: archmage::$token, work: impl FnOnce() -> T) -> T {
                work()
            }

            #[archmage::arcane(in_trait)]
            fn repeat(_: archmage::$token, word: u64) -> $register {
                $repeat(word as _)
            }

            $(
                #[archmage::arcane(in_trait)]
                fn $name(_: archmage::$token, $($input: $register),+) -> $register {
                    $instruction($($input),+)
                }
            )+
        }
    };
}

#[cfg(target_arch = "aarch64")]
level! {
    NeonToken, uint64x2_t,
    repeat = vdupq_n_u64,
    and(a, b) = vandq_u64,
    or(a, b) = vorrq_u64,
    xor(a, b) = veorq_u64,
}

#[cfg(target_arch = "x86_64")]
level! {
    X64V3Token, __m256i,
    repeat = _mm256_set1_epi64x,
    and(a, b) = _mm256_and_si256,
    or(a, b) = _mm256_or_si256,
    xor(a, b) = _mm256_xor_si256,
}

// Compilers often miss that a function of three inputs can be one instruction.
#[cfg(target_arch = "x86_64")]
level! {
    X64V4Token, __m512i,
    repeat = _mm512_set1_epi64,
    and(a, b) = _mm512_and_si512,
    or(a, b) = _mm512_or_si512,
    xor(a, b) = _mm512_xor_si512,
    select(a, b, c) = _mm512_ternarylogic_epi64::<0xca>,
    parity(a, b, c) = _mm512_ternarylogic_epi64::<0x96>,
    majority(a, b, c) = _mm512_ternarylogic_epi64::<0xe8>,
}
