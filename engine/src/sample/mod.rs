//! Drawing fleets exactly uniformly.

mod discard;

use discard::Discarder;

use crate::{Fleet, Key, Rules, Stream};

/// Draws fleets so that every legal one is equally likely. Threads can share one.
///
/// ```
/// use gunnery_engine::{Key, Rules, Sampler, Stream};
///
/// let sampler = Sampler::new(&Rules::classic())?;
/// let fleet = sampler.sample(0, &mut Stream::new(Key::new([1, 2, 3, 4])));
/// assert_eq!(fleet.places().len(), 5);
/// # Ok::<(), gunnery_engine::SampleError>(())
/// ```
pub struct Sampler {
    discarder: Discarder,
}

/// Why no fleet can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// Fleets may exist, but are too rare to draw.
    #[error("the search for a way to place the fleet gave up: use a larger board or fewer ships")]
    GaveUp,
}

impl Sampler {
    /// Prepares to draw fleets, and finds out whether there are any.
    pub fn new(rules: &Rules) -> Result<Self, SampleError> {
        let discarder = Discarder::new(rules);
        discarder.draw(10_000_000, &mut Stream::new(Key::new([1, 2, 3, 4]))).ok_or(SampleError::GaveUp)?;
        Ok(Self { discarder })
    }

    /// The fleet for the game with this number.
    #[inline]
    pub fn sample(&self, _game: u64, stream: &mut Stream) -> Fleet {
        self.discarder.draw(u64::MAX, stream).expect("a fleet was found before")
    }
}
