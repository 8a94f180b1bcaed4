// Holds a hidden fleet and answers shots at it.

struct Referee {
    places: array<Bitboard, SHIPS>,
    ships: Bitboard,
    unfired: Bitboard,
    unhit: u32,
    // Whether the fleet or a shot was illegal.
    has_fault: bool,
}

const NO_NAME = KINDS;

// All that the rules let a shooter hear of a shot.
struct Answer {
    is_hit: bool,
    sank: bool,
    // The kind of the ship.
    name: u32,
}

fn new_referee(fleet: Fleet) -> Referee {
    var referee = Referee();
    for (var ship = 0u; ship < SHIPS; ship++) { // unrolled
        referee.places[ship] = footprints[fleet[ship]].needs;
        referee.has_fault |= intersects(footprints[fleet[ship]].denies, referee.ships);
        referee.ships |= referee.places[ship];
    }
    referee.unfired = BOARD;
    referee.unhit = SHIP_CELLS;
    return referee;
}

fn fire(referee: ptr<function, Referee>, cell: Cell) -> Answer {
    let shot = only(cell);
    (*referee).has_fault |= !intersects((*referee).unfired, shot);
    (*referee).unfired &= ~shot;
    let is_hit = intersects((*referee).ships, shot);
    (*referee).unhit -= u32(is_hit);

    var kind = NO_NAME;
    var sank = false;
    for (var ship = 0u; ship < SHIPS; ship++) { // unrolled
        let is_struck = intersects((*referee).places[ship], shot);
        kind = select(kind, KIND[ship], is_struck);
        sank |= is_struck & !intersects((*referee).places[ship], (*referee).unfired);
    }
    let is_named = NAMES_HITS | (NAMES_SINKINGS & sank);
    // In Metal `&` gives an integer, which a constructor refuses for a boolean.
    let is_announced = ANNOUNCES_SINKINGS & sank;
    return Answer(is_hit, is_announced, select(NO_NAME, kind, is_named));
}
