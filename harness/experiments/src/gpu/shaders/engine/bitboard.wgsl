// A set of cells, one bit each. Combine sets with `&`, `|`, `^` and `& ~`.
//
// A cell is the number of its bit. Each row ends in a spare bit, which stops a step from wrapping.

alias Bitboard = vec4<Word>;
alias Cell = u32;
const EMPTY = Bitboard();

// An axis is the bits in one step along it.
alias Axis = u32;
const HORIZONTAL = 1u;
const VERTICAL = STRIDE;

fn only(cell: Cell) -> Bitboard {
    return select(EMPTY, Bitboard(Word(1) << (cell % WORD_BITS)), vec4(cell / WORD_BITS) == vec4(0u, 1u, 2u, 3u));
}

fn is_empty(cells: Bitboard) -> bool {
    return (cells.x | cells.y | cells.z | cells.w) == Word(0);
}

fn intersects(cells: Bitboard, others: Bitboard) -> bool {
    return !is_empty(cells & others);
}

// Any number may be asked for, such as one that a step has taken below 0.
fn contains(cells: Bitboard, cell: Cell) -> bool {
    let pair = select(cells.xy, cells.zw, (cell & (2u * WORD_BITS)) != 0u);
    let word = select(pair.x, pair.y, (cell & WORD_BITS) != 0u);
    return (cell < 4u * WORD_BITS) & ((u32(word >> (cell % WORD_BITS)) & 1u) != 0u);
}

// The first set, or the second if that is empty.
fn or(cells: Bitboard, others: Bitboard) -> Bitboard {
    return select(cells, others, is_empty(cells));
}

// The set if a condition holds, and otherwise no cells. A branch would make the games of a warp take turns.
fn when(condition: bool, cells: Bitboard) -> Bitboard {
    return select(EMPTY, cells, condition);
}

fn count(cells: Bitboard) -> u32 {
    let each = ones(cells);
    return each.x + each.y + each.z + each.w;
}

// The cell with `index` cells before it, row by row.
fn nth(cells: Bitboard, index: u32) -> Cell {
    let each = ones(cells);
    let is_late = index >= each.x + each.y;
    let pair = select(cells.xy, cells.zw, is_late);
    let in_pair = index - select(0u, each.x + each.y, is_late);
    let in_first = select(each.x, each.z, is_late);
    let is_second = in_pair >= in_first;
    let start = (2u * u32(is_late) + u32(is_second)) * WORD_BITS;
    return start + nth_bit(select(pair.x, pair.y, is_second), in_pair - select(0u, in_first, is_second));
}

// The position of the set bit with `index` set bits below it, by halving.
fn nth_of_32(bits: u32, index: u32) -> u32 {
    var position = 0u;
    var left = index;
    for (var halving = 0u; halving < 5u; halving++) { // unrolled
        let width = 16u >> halving;
        let low = countOneBits((bits >> position) & ((1u << width) - 1u));
        position += select(0u, width, left >= low);
        left -= select(0u, low, left >= low);
    }
    return position;
}

// `forward` and `back`, for a caller that itself keeps cells on the board.
fn shifted_forward(cells: Bitboard, axis: Axis) -> Bitboard {
    return (cells << vec4(axis)) | (Bitboard(Word(0), cells.xyz) >> vec4(WORD_BITS - axis));
}

fn shifted_back(cells: Bitboard, axis: Axis) -> Bitboard {
    return (cells >> vec4(axis)) | (Bitboard(cells.yzw, Word(0)) << vec4(WORD_BITS - axis));
}

// Every cell moved one step right or down.
fn forward(cells: Bitboard, axis: Axis) -> Bitboard {
    return shifted_forward(cells, axis) & BOARD;
}

// Every cell moved one step left or up.
fn back(cells: Bitboard, axis: Axis) -> Bitboard {
    return shifted_back(cells, axis) & BOARD;
}

fn beside(cells: Bitboard, axis: Axis) -> Bitboard {
    return forward(cells, axis) | back(cells, axis);
}

fn neighbours(cells: Bitboard) -> Bitboard {
    return beside(cells, HORIZONTAL) | beside(cells, VERTICAL);
}

fn diagonals(cells: Bitboard) -> Bitboard {
    return beside(beside(cells, HORIZONTAL), VERTICAL);
}

// The cells that no other ship may use if ships lie on this set.
fn berth(cells: Bitboard) -> Bitboard {
    return cells | when(!MAY_SHARE_EDGES, neighbours(cells)) | when(!MAY_SHARE_CORNERS, diagonals(cells));
}

// So many steps from a cell: left, right, up and down. None is as long as the longest ship.
alias Arms = vec4<u32>;

// How far a set runs from one of its cells.
fn arms(cells: Bitboard, cell: Cell) -> Arms {
    var found = Arms();
    for (var step = 1u; step < LONGEST; step++) { // unrolled
        let goes_on = vec4(
            contains(cells, cell - step * HORIZONTAL),
            contains(cells, cell + step * HORIZONTAL),
            contains(cells, cell - step * VERTICAL),
            contains(cells, cell + step * VERTICAL),
        );
        found += Arms(goes_on & (found == Arms(step - 1u)));
    }
    return found;
}

// A cell, and as much of its arms as is on the board.
fn with_arms(cell: Cell, reach: Arms) -> Bitboard {
    var cells = only(cell);
    var tips = array(cells, cells, cells, cells);
    for (var step = 1u; step < LONGEST; step++) { // unrolled
        tips[0] = when(step <= reach.x, back(tips[0], HORIZONTAL));
        tips[1] = when(step <= reach.y, forward(tips[1], HORIZONTAL));
        tips[2] = when(step <= reach.z, back(tips[2], VERTICAL));
        tips[3] = when(step <= reach.w, forward(tips[3], VERTICAL));
        cells |= tips[0] | tips[1] | tips[2] | tips[3];
    }
    return cells;
}
