use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// Compiles a block for the instruction set of a [`Bits`] value. What it calls must be `#[inline(always)]`.
macro_rules! kernel {
    ($bits:expr, $body:expr) => {
        $bits.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use kernel;

/// Compiles a block again for each usual length, so that its loops are unrolled. A line usually has ten cells.
macro_rules! unrolled {
    ($length:ident = $value:expr, $body:expr) => {
        unrolled!($length = $value, usually 10, $body)
    };
    ($length:ident = $value:expr, usually $($usual:literal)|+, $body:expr) => {
        match $value {
            $($usual => {
                let $length: usize = $usual;
                $body
            })+
            $length => $body,
        }
    };
}
pub(super) use unrolled;

/// One bit for each lane. A value proves that the CPU has its instruction set, so new ones are made from old.
pub(super) trait Bits:
    Copy
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const LANES: usize;

    fn repeat(self, word: u64) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;
    /// `yes` in these lanes, and `no` in the others.
    fn select(self, yes: Self, no: Self) -> Self;
    /// The lanes where one or all of three are set.
    fn parity(self, a: Self, b: Self) -> Self;
    /// The lanes where at least two of three are set.
    fn majority(self, a: Self, b: Self) -> Self;

    #[inline(always)]
    fn zeros(self) -> Self {
        self.repeat(0)
    }

    #[inline(always)]
    fn ones(self) -> Self {
        self.repeat(!0)
    }

    /// So many vectors of zeros. Inlined at each use, it would add seconds to a build.
    #[inline(never)]
    fn zeroed_vec(self, length: usize) -> Vec<Self> {
        vec![self.zeros(); length]
    }

    /// These lanes if the condition holds, and otherwise none.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        self & self.repeat(u64::from(condition).wrapping_neg())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn map_words(mut self, new: impl Fn(u64) -> u64) -> Self {
        for word in self.words_mut() {
            *word = new(*word);
        }
        self
    }

    /// At most so many of these lanes.
    #[inline(always)]
    fn first_lanes(mut self, count: usize) -> Self {
        let mut excess = self.count().saturating_sub(count);
        for word in self.words_mut().iter_mut().rev() {
            while excess > 0 && *word != 0 {
                (*word, excess) = (*word ^ 1 << word.ilog2(), excess - 1);
            }
        }
        self
    }

    /// Calls `visit` with the word and the bit of each lane that is set.
    #[inline(always)]
    fn for_each_lane(self, mut visit: impl FnMut(usize, usize)) {
        for (word, &(mut bits)) in self.words().iter().enumerate() {
            while bits != 0 {
                visit(word, bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

/// Turns a word for each lane into a vector for each bit: each word position is a 64x64 bit matrix.
pub(super) fn transpose<B: Bits>(matrix: &mut [B; 64]) {
    // Eight vectors at a time stay in registers for three steps.
    kernel!(matrix[0], {
        for first in 0..8 {
            let mut eight: [B; 8] = std::array::from_fn(|index| matrix[first + 8 * index]);
            transpose_eight::<B, 8>(&mut eight);
            for index in 0..8 {
                matrix[first + 8 * index] = eight[index];
            }
        }
        for eight in matrix.as_chunks_mut::<8>().0 {
            transpose_eight::<B, 1>(eight);
        }
    });
}

/// Turns sixteen binary digits into a number for each lane, which the returned function reads by word and bit.
#[inline(always)]
pub(super) fn unslice<B: Bits>(mut digits: [B; 16]) -> impl Fn(usize, usize) -> u16 {
    swap_blocks(&mut digits, 8, 8);
    for eight in digits.as_chunks_mut::<8>().0 {
        transpose_eight::<B, 1>(eight);
    }
    move |word, bit| (digits[bit % 16].words()[word] >> (bit / 16 * 16)) as u16
}

/// Transposes 8x8 matrices whose entries are `WIDTH` bits wide.
#[inline(always)]
pub(super) fn transpose_eight<B: Bits, const WIDTH: usize>(rows: &mut [B; 8]) {
    swap_blocks(rows, 4, 4 * WIDTH);
    swap_blocks(rows, 2, 2 * WIDTH);
    swap_blocks(rows, 1, WIDTH);
}

/// Swaps the upper right and lower left blocks of each square of four. A block is so many rows high and bits wide.
#[inline(always)]
fn swap_blocks<B: Bits, const N: usize>(rows: &mut [B; N], height: usize, width: usize) {
    let low_halves = rows[0].repeat(u64::MAX / ((1 << width) + 1));
    for pair in 0..N / 2 {
        let upper = pair / height * 2 * height + pair % height;
        let difference = (rows[upper].map_words(|word| word >> width) ^ rows[upper + height]) & low_halves;
        rows[upper] ^= difference.map_words(|word| word << width);
        rows[upper + height] ^= difference;
    }
}
