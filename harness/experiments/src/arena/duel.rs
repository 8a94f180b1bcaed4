/// The result of one duel. Sides are positions in the pairing: 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Duel {
    pub(crate) first_mover: u8,
    /// Whether each side won. In a draw neither did.
    pub(crate) won: [bool; 2],
    /// Whether the loser lost by a fault.
    pub(crate) forfeited: bool,
    /// Whether each side's strategy fell back on an estimate.
    pub(crate) estimated: [bool; 2],
    /// The shots that each side fired. They are right only where `Experiment::counts_duel_shots`.
    pub(crate) shots: [u16; 2],
}

impl Duel {
    #[inline]
    pub(crate) fn is_drawn(self) -> bool {
        self.won == [false; 2]
    }

    /// The side that lost a duel which was not drawn, such as one that was forfeited.
    pub(crate) fn loser(self) -> usize {
        self.won[0].into()
    }

    /// The result as probes hold it: the side that won, or 2 for a draw.
    pub(crate) fn digit(self) -> u8 {
        if self.is_drawn() { 2 } else { self.won[1].into() }
    }

    /// The same duel with its sides swapped, if `flipped` is 1.
    #[inline]
    pub(super) fn flip(self, flipped: usize) -> Self {
        let (own, other) = (flipped, 1 - flipped);
        Self {
            first_mover: self.first_mover ^ flipped as u8,
            won: [self.won[own], self.won[other]],
            forfeited: self.forfeited,
            estimated: [self.estimated[own], self.estimated[other]],
            shots: [self.shots[own], self.shots[other]],
        }
    }
}
