//! Counts the hidden ships of one explanation at a time, for those who need more than the sum over all.

use super::{
    hidden::{Counter, Hidden},
    last_ships::Tail,
};
use crate::{
    InstructionSet,
    exact::{ExactError, Limits, Meter, evidence::Evidence, explain::Explanation},
};

/// It has no limit: use it only where a [`Plan`](super::Plan) has shown the work to be bearable.
pub(in crate::exact) struct CaseCounter(Tail);

impl CaseCounter {
    pub(in crate::exact) fn new<const W: usize>(evidence: &Evidence<W>) -> Self {
        let Evidence { board, touching, has_heads, .. } = *evidence;
        let lines = evidence.classes.iter().filter(|class| class.kind.is_line());
        let longest = lines.map(|class| class.kind.length()).max().unwrap_or(0);
        Self(Tail::new((board, has_heads), touching, 3, longest, InstructionSet::best()))
    }

    /// The ways to hide the ships that an explanation leaves over. See [`Hidden::cover_of`] for the rest.
    pub(in crate::exact) fn ways<const W: usize>(
        &mut self,
        (evidence, explanation): (&Evidence<W>, &Explanation<W>),
        classes: u32,
        add: impl FnMut(usize, f64),
    ) -> Result<f64, ExactError> {
        let (hidden, mut meter) =
            (Hidden::new(evidence, explanation, false)?, Meter::new(&Limits::default()));
        hidden.cover_of(classes, &mut Counter::new(evidence, &mut meter, &mut self.0, 1), add)
    }
}
