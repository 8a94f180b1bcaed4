/// Some options that the search tried: a row of `search.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// From 1. The candidates of a round met the same fleets.
    pub round: u32,
    /// The strategy with these options.
    pub strategy: String,
    /// The value of each varied option, in their order.
    pub values: Vec<String>,
    /// The games that it played.
    pub games: u64,
    /// Its mean shots, luck-adjusted where that is on. The lowest of many scores is too low.
    pub score: f64,
    /// The standard error of that.
    pub std_err: Option<f64>,
}
