// A set of places for a ship of one length, held as the cells where they start.
//
// Every caller's length is a constant, so a compiler drops the steps beyond it, and shares the rest between lengths.

struct PlaceSet {
    length: u32,
    across: Bitboard,
    down: Bitboard,
}

// The places of this length that lie wholly inside some cells. A ship of one cell counts as horizontal.
fn within(cells: Bitboard, length: u32) -> PlaceSet {
    var places = PlaceSet(length, cells, when(length > 1u, cells));
    for (var step = 1u; step < LONGEST; step++) { // unrolled
        if step < length {
            places.across = cells & shifted_back(places.across, HORIZONTAL);
            places.down = cells & shifted_back(places.down, VERTICAL);
        }
    }
    return places;
}

// Those that cover at least 0, 1 or 2 of the marked cells.
fn through(places: PlaceSet, marked: Bitboard, at_least: u32) -> PlaceSet {
    let across = places.across & reaching(marked, places.length, HORIZONTAL, at_least);
    return PlaceSet(places.length, across, places.down & reaching(marked, places.length, VERTICAL, at_least));
}

// Slides the marks back along the ship, and counts them at each start in unary.
fn reaching(marked: Bitboard, length: u32, axis: Axis, at_least: u32) -> Bitboard {
    var slid = marked;
    var once = marked;
    var twice = EMPTY;
    for (var step = 1u; step < LONGEST; step++) { // unrolled
        if step < length {
            slid = shifted_back(slid, axis);
            twice |= once & slid;
            once |= slid;
        }
    }
    return select(select(twice, once, at_least == 1u), BOARD, at_least == 0u);
}

fn has_places(places: PlaceSet) -> bool {
    return !is_empty(places.across | places.down);
}

// For each cell, how many of the places cover it.
fn cover(places: PlaceSet) -> Counts {
    var counts = Counts();
    var across = places.across;
    var down = places.down;
    for (var step = 0u; step < LONGEST; step++) { // unrolled
        if step < places.length {
            add_pair(&counts, across, down, 2u * (step + 1u));
            across = shifted_forward(across, HORIZONTAL);
            down = shifted_forward(down, VERTICAL);
        }
    }
    return counts;
}
