//! Rules of the sort that people play, and now and then a large board; none if the ships would be crowded.

use gunnery_engine::{Answers, Board, Cell, Place, Rules, Sampler, Shape, Stream, Touching, Turns, Wrecks};

/// Rules for straight ships.
pub fn lines(stream: &mut Stream) -> Option<Rules> {
    let board = board(stream)?;
    let shortest = [1, 2, 2, 2, 3][stream.below(5)];
    let ships = (0..1 + stream.below(8)).map(|_| Shape::line(shortest + stream.below(board.rows() / 3 + 1)));
    with_settings(board, ships.collect(), stream)
}

/// Rules for ships of any shape, which all have heads or all have none.
pub fn shapes(stream: &mut Stream, have_heads: bool) -> Option<Rules> {
    let board = board(stream)?;
    let ships =
        (0..1 + stream.below(6)).map(|_| shape(2 + stream.below(board.rows().min(9)), have_heads, stream));
    let rules = with_settings(board, ships.collect::<Option<_>>()?, stream)?;
    let wrecks = if stream.below(4) == 0 { Wrecks::Shown } else { Wrecks::Hidden };
    rules.to_builder().flips(stream.below(3) == 0).wrecks(wrecks).build().ok().filter(Rules::has_shapes)
}

fn board(stream: &mut Stream) -> Option<Board> {
    let side = if stream.below(8) == 0 { 13 + stream.below(8) } else { 5 + stream.below(8) };
    Board::new(side, side + stream.below(3)).ok()
}

/// A connected shape, grown a cell at a time.
fn shape(size: usize, has_head: bool, stream: &mut Stream) -> Option<Shape> {
    let mut cells = vec![Cell::new(size, size)];
    while cells.len() < size {
        let from = cells[stream.below(cells.len())];
        let (down, right) = [(0, 1), (1, 0), (1, 2), (2, 1)][stream.below(4)];
        let cell = Cell::new(from.row() + down - 1, from.column() + right - 1);
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    Place::from_cells(&cells, has_head.then(|| cells[stream.below(size)])).map(Shape::of)
}

fn with_settings(board: Board, ships: Vec<Shape>, stream: &mut Stream) -> Option<Rules> {
    let touching = [Touching::Any, Touching::Any, Touching::Corners, Touching::None][stream.below(4)];
    let room = if touching == Touching::Any { 3 } else { 5 };
    if ships.iter().map(|shape| shape.cells()).sum::<usize>() * room > board.area() {
        return None;
    }
    let ships = ships.into_iter().map(|shape| (shape.to_string(), shape));
    let builder = Rules::builder().board(board).shapes(ships).touching(touching);
    let answers = Answers::ALL[stream.below(Answers::ALL.len())];
    let turns = if stream.below(8) == 0 { Turns::Salvo } else { Turns::Single };
    builder.answers(answers).turns(turns).build().ok().filter(|rules| Sampler::new(rules).is_ok())
}
