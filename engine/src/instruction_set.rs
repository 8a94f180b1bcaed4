use archmage::{NeonToken, SimdToken, X64V3Token, X64V4Token, arcane};

/// A family of vector instructions. The choice changes speed, and never a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Only what every CPU of the target has.
    Portable,
    /// 128-bit vectors on Arm.
    Neon,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64.
    Avx512,
}

impl InstructionSet {
    /// Whether this CPU has it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Neon => NeonToken::summon().is_some(),
            Self::Avx2 => X64V3Token::summon().is_some(),
            Self::Avx512 => X64V4Token::summon().is_some(),
        }
    }

    /// The fastest that this CPU has.
    pub fn best() -> Self {
        [Self::Avx512, Self::Avx2, Self::Neon]
            .into_iter()
            .find(|set| set.is_available())
            .unwrap_or(Self::Portable)
    }

    /// Runs an `#[inline(always)]` closure, compiled for this set if the CPU has it. Arm always has Neon.
    /// It is not part of the supported interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Avx512
            && let Some(token) = X64V4Token::summon()
        {
            return with_avx512(token, work);
        }
        self.up_to_avx2(work)
    }

    /// The same for work that gains nothing beyond AVX2 and its bit-counting instructions.
    /// It is not part of the supported interface.
    #[doc(hidden)]
    #[inline(always)]
    pub fn up_to_avx2<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self >= Self::Avx2
            && let Some(token) = X64V3Token::summon()
        {
            return with_avx2(token, work);
        }
        work()
    }
}

// A token proves that the CPU has some instructions, and `arcane` compiles the function that takes it for those.
#[arcane]
fn with_avx512<T>(_: X64V4Token, work: impl FnOnce() -> T) -> T {
    work()
}

#[arcane]
fn with_avx2<T>(_: X64V3Token, work: impl FnOnce() -> T) -> T {
    work()
}
