// The words of a bitboard of 256 bits. Vulkan counts bits only 32 at a time.

alias Word = u64;
const WORD_BITS = 64u;

fn ones(words: vec4<Word>) -> vec4<u32> {
    return countOneBits(vec4<u32>(words)) + countOneBits(vec4<u32>(words >> vec4(32u)));
}

fn nth_bit(word: Word, index: u32) -> u32 {
    let low = countOneBits(u32(word));
    let start = select(32u, 0u, index < low);
    return start + nth_of_32(u32(word >> start), index - select(low, 0u, index < low));
}
