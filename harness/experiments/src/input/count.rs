//! Whole numbers as people write them: `250k`, `1.5M`, `1e6`, `1_000_000`, `1,000,000`.

/// Reads a number from 1 up.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let is_negative = text.trim_start().starts_with('-');
    match parse_number(text) {
        Ok(1..) | Err(_) if !is_negative => parse_number(text),
        _ => Err("give a number from 1 up, such as 1000, 250k or 1M".to_owned()),
    }
}

/// Reads a number from 0 up, exactly: no float is involved.
pub fn parse_number(text: &str) -> Result<u64, String> {
    let malformed = || "write a whole number such as 1000, 250k, 1M, 1e6 or 1_000_000".to_owned();
    let text = text.trim().trim_start_matches('+').to_ascii_lowercase().replace('_', "");
    let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let exponent: u32 = match suffix {
        "" => 0,
        "k" => 3,
        "m" => 6,
        "b" | "g" => 9,
        "t" => 12,
        _ => suffix.strip_prefix('e').and_then(|power| power.parse().ok()).ok_or_else(malformed)?,
    };
    let (whole, fraction) = number.trim_end().split_once('.').unwrap_or((number.trim_end(), ""));
    // `1.000` and `1,500k` are a thousand times more in one country than in another.
    let is_ambiguous = if suffix.is_empty() { number.contains('.') } else { whole.contains(',') };
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let digits = format!("{}{fraction}", whole.replace(',', ""));
    if is_ambiguous || !is_grouped || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let spare_zeros = fraction.len() - fraction.trim_end_matches('0').len();
    let zeros = exponent.checked_sub((fraction.len() - spare_zeros) as u32).ok_or_else(malformed)?;
    let value = digits[..digits.len() - spare_zeros].parse::<u64>().ok();
    let scaled = value.and_then(|value| value.checked_mul(10u64.checked_pow(zeros)?));
    scaled.ok_or_else(|| "the number is too large for 64 bits".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in
            ["1500000", "1.5M", "1.50m", "1500k", " 1500 K ", "1.5e6", "15E+5", "1_500_000", "1,500,000"]
        {
            assert_eq!(parse_count(text), Ok(1_500_000), "{text}");
        }
        assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(parse_number("0"), Ok(0));
    }

    #[test]
    fn other_text_is_refused_with_its_cause() {
        for (texts, cause) in [
            (&["0", "-5", "0k", "-1M"][..], "from 1 up"),
            (
                &["", "k", "1.5", "1.000", "1,5", "1,500k", "1.2345k", "1e-3", "ten", "1x", "1 0"],
                "whole number",
            ),
            (&["1e20", "18446744073709551616", "1e999999999"], "too large"),
        ] {
            texts.iter().for_each(|text| assert!(parse_count(text).unwrap_err().contains(cause), "{text}"));
        }
    }
}
