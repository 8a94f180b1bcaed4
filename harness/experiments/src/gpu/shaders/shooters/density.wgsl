// The cell under the most places left to the ships afloat.

fn shoot(view: View, stream: Stream) -> Cell {
    let hits = hits_to_cover(view);
    var scores = Counts();
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        let places = within(room(view.allowed[kind], view.closed), LENGTH[kind]);
        add(&scores, cover(through(places, open_hits(view), hits)), view.afloat[kind], COUNT[kind]);
    }
    let cells = best(scores, view.untried);
    return pick(stream, or(cells & CHECKERBOARD, cells));
}

// Two, if a place through two open hits has an untried cell; or else one; or else none.
//
// The plain form counts again until it finds such a place. Here that would make every game of a warp wait.
fn hits_to_cover(view: View) -> u32 {
    var has_one = false;
    var has_two = false;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        let places = through(within(room(view.allowed[kind], view.closed), LENGTH[kind]), view.untried, 1u);
        has_one |= (view.afloat[kind] > 0u) & has_places(through(places, open_hits(view), 1u));
        has_two |= (view.afloat[kind] > 0u) & has_places(through(places, open_hits(view), 2u));
    }
    return u32(has_one) + u32(has_two);
}
