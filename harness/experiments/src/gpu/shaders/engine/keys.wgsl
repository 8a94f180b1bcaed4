// Each game's keys, read from a ChaCha8 stream at an offset given by the game's number.

// Not every device has 64-bit integers, so such a number is its low word and its high word.
alias U64 = vec2<u32>;
alias Key = vec4<u32>;

// The purposes of seat 0, which plays every solo game.
const FLEET = 0u;
const SHOTS = 1u;

// The rows of ChaCha's state.
alias Block = array<vec4<u32>, 4>;

fn key(seed: U64, purpose: u32, game: U64) -> Key {
    // A block holds four keys.
    let counter = U64((game.x >> 2u) | (game.y << 30u), game.y >> 2u);
    let start = Block(
        vec4(0x61707865u, 0x3320646eu, 0x79622d32u, 0x6b206574u),
        vec4(seed, 0u, 0u),
        vec4(0u),
        vec4(counter, purpose, 0u),
    );
    var rows = start;
    for (var twice = 0u; twice < 4u; twice++) { // unrolled
        rows = quarter_rounds(rows);
        rows = quarter_rounds(Block(rows[0], rows[1].yzwx, rows[2].zwxy, rows[3].wxyz));
        rows = Block(rows[0], rows[1].wxyz, rows[2].zwxy, rows[3].yzwx);
    }
    let is_odd = (game.x & 1u) != 0u;
    let early = select(rows[0] + start[0], rows[1] + start[1], is_odd);
    let late = select(rows[2] + start[2], rows[3] + start[3], is_odd);
    return select(early, late, (game.x & 2u) != 0u);
}

// A quarter round on each column.
fn quarter_rounds(rows: Block) -> Block {
    return mixed(mixed(rows, 16u, 12u), 8u, 7u);
}

fn mixed(rows: Block, first_turn: u32, second_turn: u32) -> Block {
    let a = rows[0] + rows[1];
    let d = each_rotated_left(rows[3] ^ a, first_turn);
    let c = rows[2] + d;
    return Block(a, each_rotated_left(rows[1] ^ c, second_turn), c, d);
}

fn each_rotated_left(words: vec4<u32>, bits: u32) -> vec4<u32> {
    return (words << vec4(bits)) | (words >> vec4(32u - bits));
}
