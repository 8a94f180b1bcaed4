// Beside a hit, or else anywhere. The smart form follows lines and stops at a sinking.

fn shoot(view: View, stream: Stream) -> Cell {
    let cells = select(targets(view), or(smart_targets(view), unknown(view)), SMART);
    return pick(stream, or(cells, view.untried));
}
