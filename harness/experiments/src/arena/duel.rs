/// The result of one duel. Sides are positions in the pairing: 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Duel {
    pub(crate) first_mover: u8,
    pub(crate) winner: u8,
    /// Whether the loser lost by a fault.
    pub(crate) forfeited: bool,
    /// Whether each side's strategy fell back on an estimate.
    pub(crate) estimated: [bool; 2],
    /// The shots that each side fired. They are right only where `Experiment::counts_duel_shots`.
    pub(crate) shots: [u16; 2],
}

impl Duel {
    /// The same duel with its sides swapped, if `flipped` is 1.
    #[inline]
    pub(super) fn flip(self, flipped: usize) -> Self {
        let (own, other) = (flipped, 1 - flipped);
        Self {
            first_mover: self.first_mover ^ flipped as u8,
            winner: self.winner ^ flipped as u8,
            forfeited: self.forfeited,
            estimated: [self.estimated[own], self.estimated[other]],
            shots: [self.shots[own], self.shots[other]],
        }
    }
}
