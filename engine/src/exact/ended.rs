//! Takes out of a sweep's counts the fleets that would have ended the game early. A sweep lays one ship at a time,
//! and so cannot see that all are sunk.

use super::{
    ExactError, Meter,
    count::{CellCounts, Heatmap, Wide},
    enumerate::STEP_WORK,
    evidence::Evidence,
    explain::Explanation,
};

/// Each ship of such a fleet lies on a hit, so the fleet is an explanation.
pub(super) fn take_out_ended<const W: usize>(
    heat: &mut Heatmap,
    evidence: &Evidence<W>,
    meter: &mut Meter<'_>,
) -> Result<(), ExactError> {
    let (Some(hits), CellCounts::Wide(counts)) = (evidence.unheard_end, &mut heat.cells) else {
        return Ok(());
    };
    let mut stack = vec![Explanation::empty(evidence)];
    while let Some(explanation) = stack.pop() {
        meter.spend(STEP_WORK)?;
        if explanation.ended_unheard(evidence) && explanation.covers_every_hit(evidence) {
            heat.fleets -= Wide::ONE;
            explanation.covered.for_each_index(evidence.board, |index| counts[index] -= Wide::ONE);
        } else if explanation.covered.is_sunk_by(hits) {
            explanation.extend(evidence, &mut stack);
        }
    }
    Ok(())
}
