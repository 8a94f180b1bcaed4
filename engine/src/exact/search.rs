//! A short search for one fleet, which settles nearly every position in a microsecond.

use super::{
    evidence::Evidence,
    explain::{Explanation, Laid},
};

/// The ships that it may lay before it gives up.
const STEPS: usize = 2_000;

/// Whether some fleet gives the answers, or `None` if the search is too short to tell.
pub(super) fn search<const W: usize>(evidence: &Evidence<W>) -> Option<bool> {
    let (mut stack, mut steps) = (Vec::with_capacity(8), STEPS);
    stack.push(Explanation::empty(evidence));
    let classes = evidence.longest_first();
    while let Some(explanation) = stack.pop() {
        steps = steps.checked_sub(1)?;
        if explanation.is_whole(evidence) && hide(evidence, &explanation, &classes, &mut steps)? {
            return Some(true);
        }
        explanation.extend(evidence, &mut stack);
    }
    Some(false)
}

/// Whether the ships left over fit in the room.
fn hide<const W: usize>(
    evidence: &Evidence<W>,
    laid: &Explanation<W>,
    classes: &[usize],
    steps: &mut usize,
) -> Option<bool> {
    let Some(&class) = classes.iter().find(|&&class| laid.ships[class] > 0) else { return Some(true) };
    let mut try_place = |place| {
        *steps = steps.checked_sub(1)?;
        hide(evidence, &laid.with_hidden(evidence, Laid { class, place }), classes, steps)
    };
    let settled = evidence
        .find_place(class, laid.room, |place| Some(try_place(place)).filter(|&fits| fits != Some(false)));
    settled.unwrap_or(Some(false))
}
