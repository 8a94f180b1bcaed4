use super::{ALPHA, FormulaVersion, Interval, student};

/// With fewer games the skew of their lengths is not averaged out, and Student's interval covers too seldom.
pub(crate) const FEWEST_GAMES: u64 = 10;

/// A mean per game, and how precisely it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub games: u64,
    pub mean: f64,
    /// One unit cannot show it.
    pub std_err: Option<f64>,
    /// The units from whose spread the error was worked out.
    pub units: u64,
    pub edition: FormulaVersion,
}

impl Estimate {
    /// From the total and the games of each of some groups, such as the games on one fleet.
    ///
    /// Every group's mean counts alike towards the spread, so that one large group cannot hide it.
    pub(crate) fn across_groups(groups: &[(i64, u64)]) -> Self {
        let (total, games) = groups.iter().fold((0, 0), |sum, group| (sum.0 + group.0, sum.1 + group.1));
        let (count, means) =
            (groups.len() as f64, groups.iter().map(|&(total, games)| total as f64 / games as f64));
        let centre = means.clone().sum::<f64>() / count;
        let variance = means.map(|mean| (mean - centre).powi(2)).sum::<f64>() / (count - 1.0);
        let squared_shares: f64 = groups.iter().map(|group| (group.1 as f64 / games as f64).powi(2)).sum();
        Self {
            games,
            mean: total as f64 / games.max(1) as f64,
            std_err: (groups.len() > 1).then(|| (variance * squared_shares).sqrt()),
            units: groups.len() as u64,
            edition: FormulaVersion::Current,
        }
    }

    /// A luck-adjusted figure of so many games.
    pub(crate) fn adjusted(games: u64, estimate: gunnery_luck::Estimate) -> Self {
        let gunnery_luck::Estimate { mean, std_err, units, .. } = estimate;
        Self { games, mean, std_err: Some(std_err), units, edition: FormulaVersion::Current }
    }

    /// Student's interval.
    pub fn interval(&self) -> Option<Interval> {
        self.interval_by(|units| Some(student::critical(ALPHA, units - 1)))
    }

    /// The interval of so many standard errors as `critical` gives for the number of units.
    pub(super) fn interval_by(&self, critical: impl Fn(u64) -> Option<f64>) -> Option<Interval> {
        let std_err =
            self.std_err.filter(|_| self.games >= FEWEST_GAMES || self.edition == FormulaVersion::First)?;
        Some(Interval::around(self.mean, std_err * critical(self.units)?))
    }
}
