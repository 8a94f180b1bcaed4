//! The cells that follow a sinking where wrecks are shown: `@C4-C5` or `@A1/B1/B2`.

use super::{
    is_separator,
    places::{describe_misfit, has_outline, places_on, shapes},
};
use crate::{Kind, Place, Rules, Shot};

/// Splits off the wreck that may follow a sinking, after `@`.
pub(super) fn split_wreck(text: &str) -> (Option<&str>, &str) {
    let Some(start) = text.trim_start().strip_prefix('@').map(str::trim_start) else { return (None, text) };
    // A space beside a dash or a slash does not end it.
    let joints = ['-', '–', '—', '/'];
    let goes_on = |(before, after): (&str, &str)| {
        after.starts_with(' ')
            && (before.trim_end().ends_with(joints) || after.trim_start().starts_with(joints))
    };
    let mut ends = start.match_indices(is_separator).map(|(end, _)| start.split_at(end));
    let (wreck, rest) = ends.find(|&parts| !goes_on(parts)).unwrap_or((start, ""));
    (Some(wreck), rest)
}

/// The place of a wreck, which some of these shots sank. Its cells may come in any order.
pub(super) fn read_wreck(
    text: &str,
    name: Option<Kind>,
    shots: &[Shot],
    rules: &Rules,
) -> Result<Place, String> {
    let cells: Place = text.parse().map_err(|error| format!("the wreck {error}"))?;
    let kinds = if name.is_some() { name.as_slice() } else { rules.kinds() };
    if !rules.board().contains(cells.end()) {
        return Err(format!("the wreck {cells} is off the {} board", rules.board()));
    } else if let Some(cell) = cells.cells().find(|&cell| rules.is_blocked(cell)) {
        return Err(format!("the wreck {cells} lies on {cell}, which is blocked"));
    } else if !has_outline(cells, kinds, rules) {
        let wanted = match name {
            Some(kind) => format!("the ship {:?} is {}", rules.ship_name(kind), rules.shape(kind)),
            None => format!("the rules' ships are {}", shapes(rules)),
        };
        return Err(format!("the wreck {}, and {wanted}", describe_misfit(cells, kinds, rules)));
    }
    let mut choices = kinds.iter().flat_map(|&kind| places_on(cells, kind, rules));
    let part = if choices.all(|place| place.head().is_some()) { "the head of " } else { "" };
    // Where several heads are possible, it is read back as it was written.
    let sunk = struck_places(cells, name, shots, rules)
        .min_by_key(|place| !place.to_string().eq_ignore_ascii_case(text));
    sunk.ok_or_else(|| format!("{part}the wreck {cells} was not hit by the shot or volley that sank it"))
}

/// The places on a wreck's cells that these shots can have sunk. They differ in their heads.
pub(super) fn struck_places<'a>(
    cells: Place,
    name: Option<Kind>,
    shots: &'a [Shot],
    rules: &'a Rules,
) -> impl Iterator<Item = Place> + 'a {
    let kinds = rules.kinds().iter().filter(move |&&kind| name.is_none_or(|name| name == kind));
    let is_struck = |place: &Place| shots.iter().any(|shot| shot.is_hit() && place.is_vital(shot.cell()));
    kinds.flat_map(move |&kind| places_on(cells, kind, rules)).filter(is_struck)
}
