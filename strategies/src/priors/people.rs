//! How people hide. A place weighs the product of a factor for each of its cells.

use gunnery_engine::{Prior, Rules};

const SIDE: usize = 10;

/// With these, each cell of `classic` holds a ship as often as in the tallies of the test below, which fits them again.
const FACTORS: [[f64; SIDE]; SIDE] = [
    [2.123, 1.106, 1.043, 0.996, 1.111, 1.038, 0.974, 1.039, 1.257, 1.750],
    [1.082, 1.151, 1.025, 1.018, 0.935, 0.959, 0.984, 1.029, 1.081, 1.273],
    [1.119, 1.010, 0.942, 0.926, 0.861, 0.849, 0.912, 0.973, 1.000, 1.119],
    [1.006, 1.014, 0.931, 0.863, 0.849, 0.870, 0.927, 0.863, 1.078, 0.988],
    [1.100, 0.970, 0.873, 0.856, 0.916, 0.904, 0.844, 0.932, 0.897, 1.067],
    [1.025, 0.986, 0.891, 0.880, 0.860, 0.918, 0.872, 0.879, 0.921, 1.064],
    [0.984, 1.036, 0.918, 0.886, 0.878, 0.858, 0.887, 0.892, 1.010, 0.963],
    [1.111, 0.953, 0.953, 0.909, 0.900, 0.874, 0.885, 0.974, 0.991, 0.991],
    [1.129, 1.113, 1.006, 1.040, 0.887, 0.966, 0.969, 1.045, 1.012, 1.223],
    [1.797, 1.218, 1.102, 0.957, 1.128, 0.986, 0.985, 0.927, 1.317, 2.091],
];

pub(super) fn prior(rules: &Rules) -> Prior {
    with_factors(rules, &FACTORS)
}

fn with_factors(rules: &Rules, factors: &[[f64; SIDE]; SIDE]) -> Prior {
    let board = rules.board();
    Prior::new(rules, |_, place| {
        place
            .cells()
            .map(|cell| factors[line(cell.row(), board.rows())][line(cell.column(), board.columns())])
            .product()
    })
}

/// The row or column of the table that is as far from the same edge, or else the nearest to its middle.
fn line(index: usize, side: usize) -> usize {
    match side - 1 - index {
        beyond if beyond < index => SIDE - 1 - beyond.min(SIDE / 2 - 1),
        _ => index.min(SIDE / 2 - 1),
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{History, Posterior};

    use super::*;

    /// The percentage of 59,708 games in which a person's ship covered each cell, from cliambrown/battleship-data
    /// (MIT licence).
    const TALLIES: [[f64; SIDE]; SIDE] = [
        [18.1, 17.6, 19.2, 19.1, 19.4, 18.8, 18.6, 18.8, 17.6, 16.9],
        [18.0, 16.6, 16.9, 17.3, 17.0, 17.0, 17.0, 16.9, 16.7, 18.7],
        [20.1, 17.1, 15.8, 15.5, 15.0, 15.0, 15.5, 15.9, 17.0, 20.3],
        [19.7, 17.6, 15.7, 15.2, 15.1, 15.4, 15.7, 15.7, 17.4, 19.7],
        [19.8, 17.8, 15.6, 15.4, 15.8, 16.0, 15.4, 15.7, 16.6, 19.3],
        [19.0, 17.8, 15.7, 15.5, 15.6, 16.0, 15.3, 15.5, 16.4, 18.9],
        [18.8, 17.6, 15.9, 15.6, 15.4, 15.4, 15.1, 15.5, 16.4, 18.4],
        [18.8, 16.6, 15.8, 15.6, 15.4, 15.3, 15.1, 15.6, 16.0, 18.7],
        [16.9, 16.3, 16.7, 17.0, 16.5, 16.6, 16.3, 16.3, 15.6, 17.8],
        [16.6, 18.0, 19.7, 19.0, 19.0, 18.1, 18.0, 18.4, 18.1, 18.2],
    ];

    #[test]
    fn the_factors_fit_the_tallies() {
        let (rules, mut factors) = (Rules::classic(), FACTORS);
        // Should the table be wrong, proportional fitting finds the one to put in its place.
        for round in 0..1_000 {
            let odds = Posterior::expecting(&with_factors(&rules, &factors), &History::default()).unwrap();
            let mut worst = 0.0_f64;
            for cell in rules.board().cells() {
                let (found, wanted) = (100.0 * odds.probability(cell), TALLIES[cell.row()][cell.column()]);
                let factor = &mut factors[cell.row()][cell.column()];
                (worst, *factor) = (worst.max((found - wanted).abs()), *factor * (wanted / found).powf(0.45));
            }
            if worst < if round == 0 { 0.06 } else { 0.03 } {
                return assert_eq!(round, 0, "the factors should be {factors:.3?}");
            }
        }
        panic!("no factors fit");
    }

    #[test]
    fn other_boards_go_by_the_distance_from_the_edge() {
        let lines = |side| (0..side).map(|index| line(index, side)).collect::<Vec<_>>();
        assert_eq!(lines(5), [0, 1, 2, 8, 9]);
        assert_eq!(lines(12), [0, 1, 2, 3, 4, 4, 5, 5, 6, 7, 8, 9]);
    }
}
