// The words of a bitboard of 128 bits.

alias Word = u32;
const WORD_BITS = 32u;

fn ones(words: vec4<Word>) -> vec4<u32> {
    return countOneBits(words);
}

fn nth_bit(word: Word, index: u32) -> u32 {
    return nth_of_32(word, index);
}
