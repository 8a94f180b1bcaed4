// Any untried cell.

fn shoot(view: View, stream: Stream) -> Cell {
    return pick(stream, view.untried);
}
