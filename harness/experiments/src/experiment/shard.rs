use std::{fmt, ops::Range, str::FromStr};

/// Part K of N of an experiment, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) part: u32,
    pub(crate) parts: u32,
}

impl Shard {
    const MAX_PARTS: u32 = 1_000_000;

    /// This part's share of some units. The shares are in order, and differ in size by at most one.
    pub(super) fn share(self, units: u64) -> Range<u64> {
        let edge = |part: u32| (u128::from(units) * u128::from(part) / u128::from(self.parts)) as u64;
        edge(self.part - 1)..edge(self.part)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(part, parts)| (part.trim().parse(), parts.trim().parse()));
        match numbers {
            Some((Ok(part), Ok(parts))) if 1 <= part && part <= parts && parts <= Self::MAX_PARTS => {
                Ok(Self { part, parts })
            }
            _ => Err(format!(
                "{text:?} is not a shard: write K/N, such as 2/8, with K from 1 to N and N at most {}",
                Self::MAX_PARTS
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_cover_every_unit_once() {
        for (units, parts) in [(0, 1), (2, 5), (1000, 7), (10_u64.pow(13), Shard::MAX_PARTS)] {
            let end = (1..=parts).fold(0, |start, part| {
                let share = Shard { part, parts }.share(units);
                assert_eq!(share.start, start);
                share.end
            });
            assert_eq!(end, units);
        }
    }
}
