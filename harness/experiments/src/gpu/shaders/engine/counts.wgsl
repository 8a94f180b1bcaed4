// A number for every cell, bit-sliced: one bitboard for each binary digit.
//
// Each `most` is a constant bound, from which a compiler knows the digits that stay 0.

alias Counts = array<Bitboard, DIGITS>;

// Adds 1 on the cells of each set. No sum is over `most`.
fn add_pair(counts: ptr<function, Counts>, one: Bitboard, other: Bitboard, most: u32) {
    var sum = full_adder((*counts)[0], one, other);
    (*counts)[0] = sum.digit;
    for (var digit = 1u; digit < DIGITS; digit++) { // unrolled
        if (most >> digit) != 0u {
            sum = full_adder((*counts)[digit], sum.carry, EMPTY);
            (*counts)[digit] = sum.digit;
        }
    }
}

// Adds `weight` times some counts, by long multiplication. The weight is not over `most`.
fn add(scores: ptr<function, Counts>, counts: Counts, weight: u32, most: u32) {
    var added = counts;
    for (var bit = 0u; bit < WEIGHT_DIGITS; bit++) { // unrolled
        if (most >> bit) != 0u {
            var sum = Sum();
            for (var digit = 0u; digit < DIGITS; digit++) { // unrolled
                sum = full_adder((*scores)[digit], when(((weight >> bit) & 1u) != 0u, added[digit]), sum.carry);
                (*scores)[digit] = sum.digit;
            }
            added = doubled(added);
        }
    }
}

fn doubled(counts: Counts) -> Counts {
    var twice = Counts();
    for (var digit = 1u; digit < DIGITS; digit++) { // unrolled
        twice[digit] = counts[digit - 1u];
    }
    return twice;
}

// Those cells of `among` that have its highest score.
fn best(scores: Counts, among: Bitboard) -> Bitboard {
    var cells = among;
    for (var digit = 0u; digit < DIGITS; digit++) { // unrolled
        cells = or(cells & scores[DIGITS - 1u - digit], cells);
    }
    return cells;
}

struct Sum {
    digit: Bitboard,
    carry: Bitboard,
}

// The sum of three bits, for each cell.
fn full_adder(a: Bitboard, b: Bitboard, c: Bitboard) -> Sum {
    return Sum(a ^ b ^ c, (a & b) | ((a ^ b) & c));
}
