// What a shooter knows: the answers so far, and what plainly follows from them.
//
// Unless hits are named, nothing here tells ships of one length apart, so they are given as one kind.

struct View {
    untried: Bitboard,
    hits: Bitboard,
    // Cells that no ship afloat can cover.
    closed: Bitboard,
    // For each kind, the cells that names on hits leave to it.
    allowed: array<Bitboard, KINDS>,
    afloat: array<u32, KINDS>,
    // The total length of the ships known to be sunk.
    sunk_cells: u32,
}

fn new_view() -> View {
    var view = View();
    view.untried = BOARD;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        view.allowed[kind] = BOARD;
        view.afloat[kind] = COUNT[kind];
    }
    return view;
}

// The hits not known to belong to a sunk ship.
fn open_hits(view: View) -> Bitboard {
    return view.hits & ~view.closed;
}

// The untried cells that the touching rule has not shown to be water.
fn unknown(view: View) -> Bitboard {
    return view.untried & ~view.closed;
}

// The cells that a ship may cover if it is afloat, from those that are allowed to its kind.
fn room(allowed: Bitboard, closed: Bitboard) -> Bitboard {
    return select(BOARD, allowed, NAMES_HITS) & ~closed;
}

fn hear(view: ptr<function, View>, cell: Cell, answer: Answer) {
    let shot = only(cell);
    (*view).untried &= ~shot;
    (*view).hits |= when(answer.is_hit, shot);
    (*view).closed |= when(!answer.is_hit, shot) | water_beside_hits((*view).hits);
    if NAMES_HITS & answer.is_hit {
        note_name(view, cell, answer.name);
    }
    if answer.sank {
        close_wrecks(view, cell, answer.name);
    }
}

// A named hit is closed to other kinds, and a ship that is the only one of its kind must pass through it.
fn note_name(view: ptr<function, View>, cell: Cell, name: u32) {
    var length = 0u;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        length = select(length, LENGTH[kind], kind == name);
    }
    let within_reach = with_arms(cell, Arms(length - 1u));
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        (*view).allowed[kind] &= select(~only(cell), select(BOARD, within_reach, COUNT[kind] == 1u), kind == name);
    }
}

// The water that the touching rule implies, whether or not the ships hit have sunk.
fn water_beside_hits(hits: Bitboard) -> Bitboard {
    if MAY_SHARE_EDGES {
        return EMPTY;
    }
    if MAY_SHARE_CORNERS {
        return beside(hits & beside(hits, HORIZONTAL), VERTICAL) | beside(hits & beside(hits, VERTICAL), HORIZONTAL);
    }
    return diagonals(hits);
}

// Closes the cells on which every explanation of a sinking agrees.
//
// Each explanation passes through the one fresh hit, so it is four small numbers here, and not a set of cells.
fn close_wrecks(view: ptr<function, View>, fresh: Cell, name: u32) {
    var allowed = BOARD;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        allowed = select(allowed, (*view).allowed[kind], kind == name);
    }
    let hits = arms(room(allowed, (*view).closed) & (*view).hits, fresh);
    var agreed = NO_WRECK;
    var suspects = 0u;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        let may_have_sunk = ((*view).afloat[kind] > 0u) & (!NAMES_SINKINGS | (kind == name));
        let across = possible_wrecks(hits, LENGTH[kind]);
        let down = possible_wrecks(hits.zwxy, LENGTH[kind]).zwxy;
        let wreck = select(NO_WRECK, min(across, down), may_have_sunk);
        agreed = min(agreed, wreck);
        suspects |= u32(wreck.x != NO_WRECK.x) << kind;
    }
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        let is_known = suspects == 1u << kind;
        (*view).afloat[kind] -= u32(is_known);
        (*view).sunk_cells += select(0u, LENGTH[kind], is_known);
    }
    (*view).closed |= berth(select(with_arms(fresh, agreed), (*view).hits, (*view).sunk_cells == count((*view).hits)));
}

const NO_WRECK = Arms(LONGEST);

// What is common to all the places where a ship can just have sunk, along the first two arms of some hits.
fn possible_wrecks(hits: Arms, length: u32) -> Arms {
    let run = hits.x + 1u + hits.y;
    // Where ships cannot share an edge, hits that do are one ship.
    let is_whole = (run == length) & (hits.z + hits.w == 0u);
    let others = vec2(length - 1u);
    return select(NO_WRECK, Arms(others - min(others, hits.yx), 0u, 0u), select(is_whole, run >= length, MAY_SHARE_EDGES));
}
