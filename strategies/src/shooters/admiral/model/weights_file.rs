//! The text of a file of weights.
//!
//! Many weights are 0, so those are left out. Each line is a run of the others, after the index of its first. The
//! count comes last, so that a file cut short is refused. This is `[0, 1.5, -2, 0, 0, 3, 0]`:
//!
//! ```text
//! 1: 1.5 -2
//! 5: 3
//! 7 weights
//! ```

/// `None` unless the text is well formed and holds `count` weights.
pub fn parse_weights(text: &str, count: usize) -> Option<Vec<f32>> {
    let mut lines = text.trim_end().lines();
    if lines.next_back()? != last_line(count) {
        return None;
    }
    let mut weights = Vec::with_capacity(count);
    for line in lines {
        let (first, run) = line.split_once(':')?;
        let first = first.parse().ok().filter(|first| (weights.len()..count).contains(first))?;
        weights.resize(first, 0.0);
        for word in run.split_whitespace() {
            weights.push(word.parse().ok()?);
        }
    }
    (weights.len() <= count).then(|| {
        weights.resize(count, 0.0);
        weights
    })
}

/// Rounds to three decimals, which changes play far less than a step of a fit does. A line also ends at each multiple
/// of `row_length`.
pub fn format_weights(weights: &[f32], row_length: usize) -> String {
    let rounded: Vec<_> = weights.iter().map(|weight| (weight * 1000.0).round() / 1000.0).collect();
    let runs = rounded.chunks(row_length).flat_map(|row| row.chunk_by(|&a, &b| a != 0.0 && b != 0.0));
    let (mut text, mut first) = (String::new(), 0);
    for run in runs {
        if run != [0.0] {
            let words: Vec<_> = run.iter().map(f32::to_string).collect();
            text += &format!("{first}: {}\n", words.join(" "));
        }
        first += run.len();
    }
    text + &last_line(weights.len()) + "\n"
}

fn last_line(count: usize) -> String {
    format!("{count} weights")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn zeros_are_left_out_and_so_are_weights_that_round_to_zero() {
        let weights = [0.0, 1.5, -2.0004, -0.0001, 0.0, 3.0, 4.0, 0.0];
        assert_eq!(format_weights(&weights, 6), "1: 1.5 -2\n5: 3\n6: 4\n8 weights\n");
    }

    #[test]
    fn a_damaged_file_is_refused() {
        assert_eq!(parse_weights("1: 5\r\n3 weights\r\n", 3), Some(vec![0.0, 5.0, 0.0]));
        for text in [
            "",
            "1: 5\n",
            "1: 5\n4 weights",
            "1: 5 6 7\n3 weights",
            "99999999999: 5\n3 weights",
            "0: 5 6\n1: 7\n3 weights",
            "1: five\n3 weights",
            "0 5 0\n3 weights",
        ] {
            assert_eq!(parse_weights(text, 3), None, "{text}");
        }
    }

    proptest! {
        #[test]
        fn weights_of_three_decimals_read_back_bit_for_bit(
            thousandths in prop::collection::vec(prop_oneof![Just(0), -999_999..=999_999], 0..60),
            row_length in 1..20_usize,
        ) {
            let weights: Vec<_> = thousandths.into_iter().map(|weight| weight as f32 / 1000.0).collect();
            let read = parse_weights(&format_weights(&weights, row_length), weights.len()).unwrap();
            prop_assert_eq!(bytemuck::cast_slice::<f32, u32>(&read), bytemuck::cast_slice::<f32, u32>(&weights));
        }
    }
}
