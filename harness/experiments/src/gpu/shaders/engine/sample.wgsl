// Drawing fleets under roomy rules.

const CLASHES_BEFORE_CHECK = 64u;

fn sample(stream: Stream) -> Fleet {
    var fleet = Fleet();
    var is_legal = false;
    if IN_SEQUENCE {
        for (var tries = 0u; tries < SEQUENTIAL_TRIES && !is_legal; tries++) {
            is_legal = lay(stream, &fleet);
        }
    }
    while !is_legal {
        is_legal = try_once(stream, &fleet);
    }
    return fleet;
}

// Drops each ship anywhere, a group to a draw. Returns whether none clashed and every draw was fair.
fn try_once(stream: Stream, fleet: ptr<function, Fleet>) -> bool {
    var taken = EMPTY;
    var clashes = EMPTY;
    var rest = U64();
    for (var ship = 0u; ship < SHIPS; ship++) { // unrolled
        if STARTS_GROUP[ship] {
            rest = next_u64(stream);
        }
        let low = product(rest.x, PLACES[ship]);
        let high = product(rest.y, PLACES[ship]);
        rest = U64(low.x, low.y + high.x);
        let place = FIRST_PLACE[ship] + high.y + u32(rest.y < low.y);
        clashes |= footprints[place].needs & taken;
        taken |= footprints[place].denies;
        (*fleet)[ship] = place;
        if ENDS_GROUP[ship] {
            let threshold = THRESHOLD[ship];
            if !is_empty(clashes) | select(rest.y < threshold.y, rest.x < threshold.x, rest.y == threshold.y) {
                return false;
            }
        }
    }
    return true;
}

// Lays one ship after another, each anywhere that is left. Returns whether all found room.
fn lay(stream: Stream, fleet: ptr<function, Fleet>) -> bool {
    var taken = EMPTY;
    for (var ship = 0u; ship < SHIPS; ship++) { // unrolled
        let index = free_place(FIRST_PLACE[ship], PLACES[ship], taken, stream);
        if index == PLACES[ship] {
            return false;
        }
        (*fleet)[ship] = FIRST_PLACE[ship] + index;
        taken |= footprints[FIRST_PLACE[ship] + index].denies;
    }
    return true;
}

// The position of a free place among some from `first` on, or their number if none is free.
fn free_place(first: u32, places: u32, taken: Bitboard, stream: Stream) -> u32 {
    var has_room = true;
    for (var clashes = 1u; has_room; clashes++) {
        let index = below(stream, places);
        if !intersects(footprints[first + index].needs, taken) {
            return index;
        }
        if clashes % CLASHES_BEFORE_CHECK == 0u {
            has_room = false;
            for (var place = first; place < first + places && !has_room; place++) {
                has_room = !intersects(footprints[place].needs, taken);
            }
        }
    }
    return places;
}
