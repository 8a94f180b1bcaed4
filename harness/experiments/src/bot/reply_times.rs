//! How long a bot takes to reply, counted by all its processes together.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

/// Times are kept to this many binary digits, which is within 2%.
const DIGITS: u32 = 6;
const BUCKETS: usize = 64 << DIGITS;

/// A histogram of nanoseconds, with buckets that widen as the times grow.
#[derive(Debug)]
pub(crate) struct ReplyTimes {
    counts: Vec<AtomicU64>,
    total: AtomicU64,
    longest: AtomicU64,
}

impl Default for ReplyTimes {
    fn default() -> Self {
        Self { counts: (0..BUCKETS).map(|_| AtomicU64::new(0)).collect(), total: 0.into(), longest: 0.into() }
    }
}

impl ReplyTimes {
    pub(super) fn add(&self, time: Duration) {
        let nanoseconds = (time.as_nanos() as u64).max(1 << DIGITS);
        let dropped = nanoseconds.ilog2() - DIGITS;
        self.counts[(u64::from(dropped) << DIGITS) as usize + (nanoseconds >> dropped) as usize]
            .fetch_add(1, Relaxed);
        self.total.fetch_add(nanoseconds, Relaxed);
        self.longest.fetch_max(nanoseconds, Relaxed);
    }

    pub(crate) fn clear(&self) {
        self.counts.iter().chain([&self.total, &self.longest]).for_each(|count| count.store(0, Relaxed));
    }

    /// The replies, and in milliseconds their mean, their 99th percentile and the longest.
    pub(crate) fn summary(&self) -> (u64, [f64; 3]) {
        let counts: Vec<_> = self.counts.iter().map(|count| count.load(Relaxed)).collect();
        let (replies, longest, mut seen) = (counts.iter().sum::<u64>(), self.longest.load(Relaxed), 0);
        let bucket = counts.iter().position(|count| {
            seen += count;
            seen > 0 && 100 * seen >= 99 * replies
        });
        let top =
            |bucket: usize| (bucket as u64 % (1 << DIGITS) + (1 << DIGITS) + 1) << ((bucket >> DIGITS) - 1);
        let times = [self.total.load(Relaxed) / replies.max(1), bucket.map_or(0, top).min(longest), longest];
        (replies, times.map(|nanoseconds| nanoseconds as f64 / 1e6))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_percentile_is_near_the_true_one() {
        let times = ReplyTimes::default();
        assert_eq!(times.summary(), (0, [0.0; 3]));
        (1..=1000).for_each(|milliseconds| times.add(Duration::from_millis(milliseconds)));
        let (replies, [mean, p99, longest]) = times.summary();
        assert_eq!((replies, mean, longest), (1000, 500.5, 1000.0));
        assert!((990.0..1000.0).contains(&p99), "{p99}");
    }
}
