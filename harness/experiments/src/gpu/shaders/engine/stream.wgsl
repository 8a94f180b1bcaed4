// One player's random numbers for one game: Blackman and Vigna's xoshiro128. It starts as its key.

alias Stream = ptr<function, vec4<u32>>;

const PICK_BITS = 24u;

fn rotated_left(word: u32, bits: u32) -> u32 {
    return (word << bits) | (word >> (32u - bits));
}

fn step_stream(stream: Stream) {
    let old = *stream;
    let c = old.z ^ old.x;
    let d = old.w ^ old.y;
    *stream = vec4(old.x ^ d, old.y ^ c, c ^ (old.y << 9u), rotated_left(d, 11u));
}

fn next_u32(stream: Stream) -> u32 {
    let old = *stream;
    step_stream(stream);
    return rotated_left(old.x + old.w, 7u) + old.x;
}

fn next_u64(stream: Stream) -> U64 {
    let low = next_u32(stream);
    return U64(low, next_u32(stream));
}

// The whole product with a factor below 2^16.
fn product(word: u32, factor: u32) -> U64 {
    return U64(word * factor, ((word >> 16u) * factor + (((word & 0xffffu) * factor) >> 16u)) >> 16u);
}

// An exactly uniform number below `bound`, which is below 2^16, by Lemire's method.
fn below(stream: Stream, bound: u32) -> u32 {
    var drawn = U64();
    loop {
        drawn = product(next_u32(stream), bound);
        if drawn.x >= (0u - bound) % bound {
            break;
        }
    }
    return drawn.y;
}

// A random cell of the set. No board has 256 cells, so the product fits.
fn pick(stream: Stream, cells: Bitboard) -> Cell {
    let draw = ((*stream).x + (*stream).w) >> (32u - PICK_BITS);
    step_stream(stream);
    return nth(cells, (draw * count(cells)) >> PICK_BITS);
}
