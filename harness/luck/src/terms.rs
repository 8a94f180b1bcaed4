use std::ops::{AddAssign, Sub, SubAssign};

use crate::model::{PHASES, SHOOTERS};

/// There is a term for each phase and each modelled shooter, in that order.
pub(crate) const TERMS: usize = PHASES * SHOOTERS.len();

/// A term of this size is one shot.
pub(crate) const ONE_SHOT: f64 = 1024.0;

/// The coefficients before any game is seen: the mean of the two strong shooters' models.
pub(crate) const PRIOR: [f64; TERMS] = [0.5, 0.5, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0];

/// The control variates of a game, or their sums over several, in fixed point. The default is no games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms(pub(crate) [i64; TERMS]);

impl Terms {
    /// Goes back to no games.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The shots that bad luck added to these games, by the shipped coefficients; negative for good luck.
    ///
    /// Subtracting it from their shots gives an unbiased score with no fitting. The coefficients suit strong
    /// strategies, and can add variance to one as weak as `random`, which a [`LuckTally`](crate::LuckTally)
    /// avoids.
    pub fn extra_shots(&self) -> f64 {
        self.in_shots().iter().zip(PRIOR).map(|(term, coefficient)| term * coefficient).sum()
    }

    /// Each term, in shots.
    pub fn in_shots(&self) -> [f64; TERMS] {
        self.0.map(|term| term as f64 / ONE_SHOT)
    }
}

impl AddAssign for Terms {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(term, other)| *term += other);
    }
}

impl SubAssign for Terms {
    fn sub_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(term, other)| *term -= other);
    }
}

impl Sub for Terms {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self -= other;
        self
    }
}
