use std::time::Duration;

/// Reads seconds, or a time with its unit.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unit = match unit {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    let time = seconds.filter(|seconds| (0.001..=1e6).contains(seconds)).map(Duration::from_secs_f64);
    time.ok_or("give from 0.001 to 1000000 seconds, as in 2, 0.5, 250ms, 10m or 2h")
}

/// Reads a bare number of seconds, which may be 0.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 3 or 0.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_unless_they_say_otherwise() {
        for text in ["0.25", "0.25s", "250ms", " 250 MS "] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(250)), "{text}");
        }
        for text in ["0", "-1", "nan", "inf", "1e30", "soon", ""] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
