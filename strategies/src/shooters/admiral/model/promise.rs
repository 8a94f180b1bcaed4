//! What a shot is worth where ships have heads. Most hits then do no harm, but they show where a head is.

use gunnery_engine::Answers;

/// The bits of information that are worth as much as a hit on a vital cell.
pub(crate) const VITAL_BITS: f32 = 2.0;

/// The entropy of the answer plus the worth of a vital hit, given the chances of any ship and of a harmless hit.
pub(super) fn promise(any: f32, harmless: f32, answers: Answers) -> f32 {
    let bits = |chance: f32| if chance > 0.0 { -chance * libm::log2f(chance.min(1.0)) } else { 0.0 };
    let vital = (any - harmless).max(0.0);
    let of_hits = if answers.announces_sinkings() { bits(vital) + bits(harmless) } else { bits(any) };
    bits(1.0 - any) + of_hits + VITAL_BITS * vital
}
