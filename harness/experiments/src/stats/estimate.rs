use super::{ALPHA, Interval, student, unseen};

/// With fewer games the skew of their lengths is not averaged out, and Student's interval covers too seldom.
pub(crate) const FEWEST_GAMES: u64 = 10;

/// A mean per game, and how precisely it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub games: u64,
    pub mean: f64,
    /// One unit cannot show it.
    pub std_err: Option<f64>,
    /// The part of that error which more games do not shrink.
    pub least_err: f64,
    /// The units from whose spread the error was worked out.
    pub units: u64,
    /// How far from 0 a game could lie, if the interval is to allow for [`unseen`] games; otherwise 0.
    pub reach: f64,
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
            least_err: 0.0,
            reach: 0.0,
        }
    }

    /// A luck-adjusted figure of so many games.
    pub(crate) fn adjusted(games: u64, estimate: gunnery_luck::Estimate) -> Self {
        let gunnery_luck::Estimate { mean, std_err, rounding_err, units } = estimate;
        Self { games, mean, std_err: Some(std_err), least_err: rounding_err, units, reach: 0.0 }
    }

    /// The same, allowing for unseen games that lie as far as this from 0.
    pub(crate) fn reaching(self, reach: f64) -> Self {
        Self { reach, ..self }
    }

    /// Student's interval, widened for any unseen games.
    pub fn interval(&self) -> Option<Interval> {
        self.interval_by(ALPHA, |units| Some(student::critical(ALPHA, units - 1)))
    }

    /// The interval that errs with chance `alpha`, for which `critical` gives the standard errors from the units.
    pub(super) fn interval_by(&self, alpha: f64, critical: impl Fn(u64) -> Option<f64>) -> Option<Interval> {
        let std_err = self.std_err.filter(|_| self.games >= FEWEST_GAMES)?;
        Some(Interval::around(
            self.mean,
            self.radius(std_err * critical(self.units)?, alpha, self.units as f64),
        ))
    }

    /// Joins the radius for the spread that was seen to that for unseen games, as independent errors are joined.
    pub(super) fn radius(&self, seen: f64, alpha: f64, units: f64) -> f64 {
        libm::hypot(seen, unseen::radius(self.reach, alpha, units))
    }

    /// Whether unseen games widen the 95% interval of this radius more than the spread does.
    pub(super) fn is_mostly_unseen(&self, radius: f64) -> bool {
        unseen::radius(self.reach, ALPHA, self.units as f64) * std::f64::consts::SQRT_2 > radius
    }
}
