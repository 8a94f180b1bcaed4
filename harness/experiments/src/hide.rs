//! `hide`: fleets to use in a real game.

use gunnery_engine::{Fault, Fleet, Keys, Purpose, Rules, Stream};
use gunnery_strategies::{Order, Placement, Registry};

use crate::{
    Error, Table, cancel,
    experiment::{secret_seed, within},
    message::setting,
    row,
};

/// A request for fleets.
///
/// ```
/// use gunnery_experiments::{Hide, Registry, Rules};
///
/// let fleets = Hide { count: 3, ..Hide::new(Rules::classic()) }.run(&Registry::new())?;
/// assert_eq!(Hide::table(&fleets).csv().lines().count(), 4);
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hide {
    /// The rules of the game.
    pub rules: Rules,
    /// How they are hidden.
    pub placement: String,
    /// How many.
    pub count: u64,
    /// With one, they are the first fleets of a run with that seed. Without, each call gives others.
    pub seed: Option<u64>,
}

impl Hide {
    /// The usual placement.
    pub const PLACEMENT: &str = "robust";
    /// The most fleets at once.
    pub const MAX_COUNT: u64 = 1_000_000;

    /// One fleet of the usual placement, which nobody can foresee.
    pub fn new(rules: Rules) -> Self {
        Self { rules, placement: Self::PLACEMENT.to_owned(), count: 1, seed: None }
    }

    /// Draws the fleets.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown placement, one that cannot play the rules, or a count out of range.
    pub fn run(&self, registry: &Registry) -> Result<Vec<Fleet>, Error> {
        within(setting("count"), self.count, 1, Self::MAX_COUNT)?;
        let placement = registry.placement(&self.placement, &self.rules).map_err(Error::input)?;
        let order = if self.seed.is_some() { Order::File } else { Order::Shuffled };
        let seed = self.seed.map_or_else(secret_seed, Ok)?;
        Self::draw(&placement, &self.rules, (seed, order), self.count).map_err(|fault| match fault {
            Fault::Interrupted => Error::Interrupted,
            fault => Error::failed(format!("{} {fault}", placement.name())),
        })
    }

    /// The first fleets of a seed, each from a match of its own. `order` is for a list that names none.
    ///
    /// # Errors
    /// The placement's fault.
    pub fn draw(
        placement: &Placement,
        rules: &Rules,
        (seed, order): (u64, Order),
        count: u64,
    ) -> Result<Vec<Fleet>, Fault> {
        let (mut placer, shuffle) = (placement.placer(rules)?, placement.shuffle(seed, 0, order));
        let draw = |(game, key)| {
            if cancel::requested() {
                return Err(Fault::Interrupted);
            }
            placer.begin_match()?;
            let number = shuffle.map_or(game, |shuffle| shuffle.entry(game));
            Ok(Fleet::new(placer.place(rules, number, &mut Stream::new(key))?.places(), rules)?)
        };
        (0..count).zip(Keys::new(seed, Purpose::Fleet(0), 0)).map(draw).collect()
    }

    /// The table that the command prints, which is also a fleets file.
    pub fn table(fleets: &[Fleet]) -> Table {
        let mut table = Table::new(["fleet"]);
        fleets.iter().for_each(|fleet| table.push(row![fleet.to_string()]));
        table
    }
}
