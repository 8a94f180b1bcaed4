use super::{Printable, Table, row};

/// The most characters in one histogram.
const WIDTH: usize = 50;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A one-line histogram for each name, all on one axis. `counts[n]` is the number of games of `n` shots.
pub(crate) fn histograms<'a>(series: impl IntoIterator<Item = (&'a str, &'a [u64])>) -> String {
    let series: Vec<_> = series.into_iter().collect();
    let first = series.iter().filter_map(|(_, counts)| counts.iter().position(|&count| count > 0)).min();
    let last = series.iter().filter_map(|(_, counts)| counts.iter().rposition(|&count| count > 0)).max();
    let (Some(first), Some(last)) = (first, last) else { return String::new() };
    let step = (last - first + 1).div_ceil(WIDTH);
    let bins = (last - first) / step + 1;
    // Bins end at the last value, where a weak strategy piles up, so that a short bin does not dent the pile.
    let bin_of = |shots: usize| bins - 1 - (last - shots) / step;

    let (low, high) = (first.to_string(), last.to_string());
    let gap = " ".repeat(bins.saturating_sub(low.len() + high.len()).max(1));
    let mut table = Table::new(["shots", &if first == last { low } else { format!("{low}{gap}{high}") }]);
    for (name, counts) in series {
        let mut heights = vec![0; bins];
        for (shots, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            heights[bin_of(shots)] += count;
        }
        let peak = heights.iter().copied().max().unwrap_or_default();
        let bar = |&height: &u64| match height {
            0 => ' ',
            _ => BARS[(height * BARS.len() as u64).div_ceil(peak) as usize - 1],
        };
        table.push(row![name, heights.iter().map(bar).collect::<String>()]);
    }
    table.text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn histograms_share_an_axis_and_each_has_its_own_peak() {
        let text = histograms([("one", &[0, 1, 8, 4][..]), ("two", &[0, 0, 0, 0, 5, 10][..])]);
        assert_eq!(
            anstream::adapter::strip_str(&text).to_string(),
            "shots  1   5\none    ▁█▄\ntwo       ▄█\n"
        );
    }
}
