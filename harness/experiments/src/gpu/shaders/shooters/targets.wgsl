// Where `hunt-target` and `parity` fire after a hit.

// The untried neighbours of every hit, sunk or not.
fn targets(view: View) -> Bitboard {
    return neighbours(view.hits) & view.untried;
}

// The ends of a line of open hits, or else the neighbours of an open hit.
fn smart_targets(view: View) -> Bitboard {
    let open = open_hits(view);
    return or((ends(open, HORIZONTAL) | ends(open, VERTICAL)) & unknown(view), neighbours(open) & unknown(view));
}

fn ends(open: Bitboard, axis: Axis) -> Bitboard {
    return beside(open & beside(open, axis), axis);
}
