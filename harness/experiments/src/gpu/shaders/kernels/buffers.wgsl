// What the kernels of one dispatch share.

struct Dispatch {
    seed: U64,
    first_game: U64,
    games: u32,
}

// A place. Two ships clash if what one needs meets what the other denies.
struct Footprint {
    needs: Bitboard,
    denies: Bitboard,
}

// The position of each ship's place among the footprints.
alias Fleet = array<u32, SHIPS>;

struct Record {
    fleet: Fleet,
    // By strategy. A game with a fault has 0.
    shots: array<u32, STRATEGIES>,
}

// One strategy's games. A dispatch has far fewer than 2^32, and the CPU adds dispatches up in 64 bits.
struct Tally {
    by_shots: array<atomic<u32>, AREA + 1u>,
    // By its shots plus the area, less those of the first strategy.
    by_difference: array<atomic<u32>, 2u * AREA + 1u>,
}

@group(0) @binding(0) var<uniform> dispatch: Dispatch;
@group(0) @binding(1) var<storage, read> footprints: array<Footprint>;
@group(0) @binding(2) var<storage, read_write> records: array<Record>;
@group(0) @binding(3) var<storage, read_write> tallies: array<Tally, STRATEGIES>;

// The key of the game at this position in the dispatch.
fn key_at(position: u32, purpose: u32) -> Key {
    let low = dispatch.first_game.x + position;
    return key(dispatch.seed, purpose, U64(low, dispatch.first_game.y + u32(low < position)));
}
