//! What a shot is worth where ships have heads. Most hits then do no harm, but they show where a head is.

use gunnery_engine::{Kind, Rules};

use super::regime::has_volleys;

/// A ship with a head and fewer cells than this has too little body to tell much.
const TELLING_CELLS: usize = 4;

/// Whether a game is a hunt for the heads of large ships, shot by shot. Otherwise news does little more than break ties:
/// a ship with no head is best chased at its likeliest cell, and a volley cannot use its own news.
pub(super) fn turns_on_news(rules: &Rules) -> bool {
    let tells = |&kind: &Kind| rules.shape(kind).has_head() && kind.length() >= TELLING_CELLS;
    rules.kinds().iter().all(tells) && !has_volleys(rules)
}

/// The bits of information that are worth as much as a hit on a vital cell.
pub(crate) fn vital_bits(rules: &Rules) -> f32 {
    if turns_on_news(rules) { 2.0 } else { 20.0 }
}

/// The entropy of the answer plus the worth of a vital hit, from the chances of a vital hit and of a harmless one.
pub(super) fn promise(rules: &Rules) -> impl Fn(f32, f32) -> f32 + use<> {
    let (vital_bits, hears_sinkings) = (vital_bits(rules), rules.answers().announces_sinkings());
    let bits = |chance: f32| if chance > 0.0 { -chance * libm::log2f(chance.min(1.0)) } else { 0.0 };
    move |vital, harmless| {
        let of_hits = if hears_sinkings { bits(vital) + bits(harmless) } else { bits(vital + harmless) };
        bits(1.0 - vital - harmless) + of_hits + vital_bits * vital
    }
}
