//! The fleets that would have ended the game early. A sweep lays one ship at a time, and so cannot see that all are sunk.

use super::{
    ExactError, Meter,
    evidence::Evidence,
    explain::{Explanation, Laid, walk},
};

/// Each ship of such a fleet lies on a hit, so the fleet is an explanation.
pub(super) fn for_each_ended<const W: usize>(
    evidence: &Evidence<W>,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&Explanation<W>, &[Laid]),
) -> Result<(), ExactError> {
    let Some(hits) = evidence.unheard_end else { return Ok(()) };
    walk(evidence, meter, |explanation, ships| {
        if explanation.ended_unheard(evidence) && explanation.covers_every_hit(evidence) {
            visit(explanation, ships);
        }
        explanation.covered.is_sunk_by(hits)
    })
}
