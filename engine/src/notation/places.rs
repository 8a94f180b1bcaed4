//! Matches the cells that someone wrote to the shapes of the rules' ships.

use crate::{Cell, Kind, Place, Rules, Shape};

/// The place that a ship of this kind has on the cells of `written`.
///
/// Its head is that of `written` if the shape allows, and otherwise the only cell that the shape leaves for it.
///
/// ```
/// use gunnery_engine::{Rules, places::fit_place};
///
/// let rules = Rules::builder().shapes([("Tug", "XH/X.".parse()?)]).build()?;
/// let place = fit_place("A1/A2/B1".parse()?, rules.ships()[0], &rules);
/// assert_eq!(place.unwrap().to_string(), "A2/A1/B1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fit_place(written: Place, kind: Kind, rules: &Rules) -> Option<Place> {
    let mut choices = places_on(written, kind, rules);
    let as_written = choices.clone().find(|place| place.head() == written.head());
    as_written.or_else(|| choices.next().filter(|_| choices.next().is_none()))
}

/// The places of a kind that have just these cells. They differ in their heads.
pub fn places_on(cells: Place, kind: Kind, rules: &Rules) -> impl Iterator<Item = Place> + Clone {
    let forms = rules.forms(kind).iter().map(move |form| form.at(cells.start()));
    forms.filter(move |&place| has_same_cells(place, cells))
}

/// Whether two places differ in their heads at most.
pub fn has_same_cells(one: Place, other: Place) -> bool {
    one.extent() == other.extent() && one.cells().eq(other.cells())
}

/// Whether a ship of one of these kinds could have these cells.
pub fn has_outline(cells: Place, kinds: &[Kind], rules: &Rules) -> bool {
    kinds.iter().any(|&kind| places_on(cells, kind, rules).next().is_some())
}

/// What some cells are, for an error that says why they are no ship of these kinds: `A1-A4 is 4 long`.
pub fn describe_misfit(written: Place, kinds: &[Kind], rules: &Rules) -> String {
    let cells = written.headless();
    if cells.is_line() {
        return format!("{cells} is {} long", cells.length());
    }
    let is_mirrored = has_outline(cells.moved(|cell| Cell::new(cell.column(), cell.row())), kinds, rules);
    let mirrored = if is_mirrored { ", a mirror image that these rules do not allow" } else { "" };
    format!("{cells} is {}{mirrored}", Shape::of(cells))
}

/// The length or the drawing of each ship: `3, 3, X./XX`.
pub fn shapes(rules: &Rules) -> String {
    rules.ships().iter().map(|&kind| rules.shape(kind).to_string()).collect::<Vec<_>>().join(", ")
}
