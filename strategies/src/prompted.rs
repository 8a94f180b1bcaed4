use std::{mem, sync::Arc};

use gunnery_engine::{Cell, Corrections, Debrief, Fault, Gunner, History, Key, Layer, ViewBatch};

use crate::Strategy;

const QUESTION: &str = "Where do you fire next? End your reply with one cell: its row letter and its column number, with no space.";

type Ask = dyn Fn(&str) -> Result<String, Fault> + Send + Sync;

/// A player that is asked for each shot in words, as a language model is. Make it a [`Strategy`] with `into`.
///
/// A prompt is the position's [text](ViewBatch::text) and a question, and the shot is the last cell in the reply.
/// After an illegal reply the next prompt also says what was wrong. With no retries left, it fires at random.
///
/// ```
/// use gunnery_engine::{Corrections, Key, Rules, ViewBatch};
/// use gunnery_strategies::Prompted;
///
/// let model = Prompted::new(|prompt| Ok(if prompt.contains("off the board") { "B2" } else { "K11" }.into()), 2);
/// let (mut views, mut corrections) = (ViewBatch::new(&Rules::classic()), Corrections::default());
/// let slot = views.push(Key::new([1, 2, 3, 4]));
/// assert_eq!(model.shoot(&mut views, slot, &mut corrections)?, "B2".parse()?);
/// assert_eq!(corrections.illegal_replies, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prompted {
    ask: Arc<Ask>,
    retries: u8,
}

impl Prompted {
    /// The player whose replies a function gives. Each prompt stands alone, so it needs no memory.
    pub fn new(ask: impl Fn(&str) -> Result<String, Fault> + Send + Sync + 'static, retries: u8) -> Self {
        Self { ask: Arc::new(ask), retries }
    }

    /// A legal shot for a slot. What had to be put right is added to `corrections`.
    ///
    /// # Errors
    /// If the function fails, or no cell is left.
    pub fn shoot(
        &self,
        views: &mut ViewBatch,
        slot: usize,
        corrections: &mut Corrections,
    ) -> Result<Cell, Fault> {
        let untried = views.cells(slot, Layer::Untried);
        if untried.is_empty() {
            return Err(Fault::GameOver);
        }
        let mut told = views.text(slot);
        for _ in 0..=self.retries {
            let named = last_cell(&(self.ask)(&format!("{told}\n\n{QUESTION}"))?);
            if let Some(cell) = named.filter(|cell| untried.contains(cell)) {
                return Ok(cell);
            }
            corrections.illegal_replies += 1;
            told += &format!(
                "\n\nYou have been asked for this shot before, and your reply {}.",
                mistake(views, slot, named)
            );
        }
        corrections.random_shots += 1;
        Ok(untried[views.stream(slot).below(untried.len())])
    }
}

/// One that thinks aloud names other cells before its choice.
fn last_cell(reply: &str) -> Option<Cell> {
    reply.rsplit(|letter: char| !letter.is_ascii_alphanumeric()).find_map(|word| word.parse().ok())
}

/// What was wrong with a reply, in words that follow "your reply".
fn mistake(views: &ViewBatch, slot: usize, named: Option<Cell>) -> String {
    let Some(cell) = named else { return "named no cell".to_owned() };
    let is_in = |layer| views.cells(slot, layer).contains(&cell);
    let reasons = [
        (Layer::Hits, "was already fired at, and was a hit"),
        (Layer::Misses, "was already fired at, and was a miss"),
        (Layer::Pending, "is already called in this volley"),
        (Layer::Blocked, "is blocked"),
    ];
    let reason = reasons.into_iter().find(|&(layer, _)| is_in(layer));
    format!("named {cell}, which {}", reason.map_or("is off the board", |(_, reason)| reason))
}

impl From<Prompted> for Strategy {
    fn from(player: Prompted) -> Self {
        let strategy = Self::from_fn(move |rules| {
            let (view, corrections) = (ViewBatch::new(rules), Corrections::default());
            Ok(Box::new(PromptedGunner { player: player.clone(), view, heard: 0, corrections }))
        });
        // A duel that was worked out from solo games would ask for shots after its end, and count their mistakes.
        strategy.memoryless().external()
    }
}

struct PromptedGunner {
    player: Prompted,
    view: ViewBatch,
    /// The volleys that the view has taken in.
    heard: usize,
    corrections: Corrections,
}

impl Gunner for PromptedGunner {
    fn begin_match(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        (self.view, self.heard) = (ViewBatch::new(self.view.rules()), 0);
        self.view.push(key);
        Ok(())
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        let heard = mem::replace(&mut self.heard, history.volleys().len());
        history.volleys_from(heard).for_each(|volley| self.view.hear(0, volley));
        for _ in 0..size {
            let cell = self.player.shoot(&mut self.view, 0, &mut self.corrections)?;
            self.view.call(0, cell)?;
            cells.push(cell);
        }
        Ok(())
    }

    fn end_game(&mut self, _: &Debrief<'_>) -> Result<(), Fault> {
        Ok(())
    }

    fn take_corrections(&mut self) -> Option<Corrections> {
        Some(mem::take(&mut self.corrections))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shot_is_the_last_word_that_is_a_cell() {
        for (reply, cell) in [
            ("b3", Some("B3")),
            ("C4 was a hit, so I fire at **C5**.", Some("C5")),
            ("{\"shot\": \"J10\"} (in 2 moves)", Some("J10")),
            ("As GPT4, I have a 50% chance", None),
            ("", None),
        ] {
            assert_eq!(last_cell(reply), cell.map(|cell| cell.parse().unwrap()), "{reply}");
        }
    }
}
