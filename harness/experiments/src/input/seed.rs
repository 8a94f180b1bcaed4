/// Reads any 64-bit number: decimal, `0x` and hexadecimal, or negative for its two's complement.
pub fn parse_seed(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "").to_ascii_lowercase();
    let seed = match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => digits.parse().or_else(|_| digits.parse().map(i64::cast_unsigned)),
    };
    seed.map_err(|_| format!("{text:?} is not a seed: give a whole number from 0 to {}", u64::MAX))
}
