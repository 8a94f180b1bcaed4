// Hunt-target that hunts on a checkerboard. The smart form hunts on the lattice of the smallest ship afloat.

fn shoot(view: View, stream: Stream) -> Cell {
    let smart = or(or(smart_targets(view), unknown(view) & smallest_lattice(view)), unknown(view));
    let cells = select(or(targets(view), view.untried & CHECKERBOARD), smart, SMART);
    return pick(stream, or(cells, view.untried));
}

fn smallest_lattice(view: View) -> Bitboard {
    var smallest = LONGEST + 1u;
    var lattice = BOARD;
    for (var kind = 0u; kind < KINDS; kind++) { // unrolled
        let is_smaller = (view.afloat[kind] > 0u) & (LENGTH[kind] < smallest);
        smallest = select(smallest, LENGTH[kind], is_smaller);
        lattice = select(lattice, LATTICE[kind], is_smaller);
    }
    return lattice;
}
