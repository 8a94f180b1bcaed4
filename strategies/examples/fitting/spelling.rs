//! The text of a file of weights.

/// To three decimals, which change the play of a game far less than a step of a fit does.
pub(crate) fn spell(weights: &[f32], per_line: usize) -> String {
    // Adding 0 takes the sign off a zero.
    let word = |weight: &f32| ((weight * 1000.0).round() / 1000.0 + 0.0).to_string();
    weights.chunks(per_line).map(|line| line.iter().map(word).collect::<Vec<_>>().join(" ") + "\n").collect()
}
