use gunnery_engine::{Fault, Rules, Turns, Wrecks};

use super::{
    bits::{Bits, transpose, unrolled},
    density::Density,
    grid::Block,
    hunt::{Hunter, Random, SmartHunter},
    number::Unary,
    packed_games::PackedGames,
    pick::Picker,
    referee::Referee,
    shooter::LaneShooter,
};
use crate::textbook::Textbook;

/// An [`Attack`](gunnery_engine::Attack) for each lane.
pub(super) struct Side<B> {
    pub(super) referee: Referee<B>,
    shooter: Box<dyn LaneShooter<B>>,
    picker: Picker<B>,
    shot: Block<B>,
    /// In Salvo, the shots still to call in this volley.
    pub(super) due: Option<Unary<B>>,
    open_cells: usize,
    /// The next games' [`PackedGames`] words: a word for each lane, until they are transposed.
    dealt: Vec<[B; 64]>,
}

impl<B: Bits> Side<B> {
    // Inlined, it would be optimised again with each layer of its caller's iterator.
    #[inline(never)]
    pub(super) fn new(rules: &Rules, form: Textbook, bits: B) -> Self {
        let shooter: Box<dyn LaneShooter<B>> = match form {
            Textbook::Random => Box::new(Random),
            Textbook::HuntTarget { smart: false } => Box::new(Hunter::<B, false>::new(rules, bits)),
            Textbook::Parity { smart: false } => Box::new(Hunter::<B, true>::new(rules, bits)),
            Textbook::HuntTarget { smart: true } => Box::new(SmartHunter::new(rules, bits, false)),
            Textbook::Parity { smart: true } => Box::new(SmartHunter::new(rules, bits, true)),
            Textbook::Density { volley } => Box::new(Density::new(rules, bits, volley)),
        };
        let heeds_only_hits = match form {
            Textbook::Random => true,
            Textbook::HuntTarget { smart } | Textbook::Parity { smart } => {
                !smart && rules.wrecks() == Wrecks::Hidden
            }
            Textbook::Density { .. } => false,
        };
        Self {
            // In Salvo the ships afloat decide the enemy's volley.
            referee: Referee::new(rules, bits, !heeds_only_hits || rules.turns() == Turns::Salvo),
            shooter,
            picker: Picker::new(rules, bits, matches!(form, Textbook::Random)),
            shot: Block::empty(rules.board(), bits),
            due: (rules.turns() == Turns::Salvo).then(|| Unary::zero(bits, rules.full_volley())),
            open_cells: rules.open_cells(),
            dealt: vec![[bits; 64]; PackedGames::words_per_game(rules)],
        }
    }

    /// Starts consecutive games of a batch in some lanes.
    pub(super) fn deal(&mut self, packed: &PackedGames, first: usize, lanes: B) {
        unrolled!(words = self.dealt.len(), usually 2, {
            let (dealt, mut games) = (&mut self.dealt[..words], packed.words_from(first).chunks_exact(words));
            lanes.for_each_lane(|word, bit| {
                for (matrix, &value) in dealt.iter_mut().zip(games.next().expect("a game for each lane")) {
                    matrix[bit].words_mut()[word] = value;
                }
            });
        });
        self.dealt.iter_mut().for_each(transpose);
        self.picker.restart(lanes, packed.keys_from(first));
        self.referee.restart(lanes, self.dealt.as_flattened());
        self.shooter.restart(lanes);
    }

    /// Fires the volley that is due in these lanes, or outside Salvo one shot in those that are ready.
    #[inline(always)]
    pub(super) fn volley(&mut self, lanes: B) -> Result<(), Fault> {
        self.referee.begin_volley(lanes);
        let mut waiting = lanes;
        while waiting.any() {
            let mut ready = waiting;
            let cells = self.shooter.choose(self.referee.untried(), &mut ready);
            self.picker.pick(cells, ready, lanes & !ready, &mut self.shot);
            self.referee.fire(&mut self.shot, ready)?;
            let Some(due) = &mut self.due else { break };
            due.decrement(ready);
            waiting &= due.some() & !self.referee.fired().equals(self.open_cells);
        }
        self.referee.end_volley();
        self.shooter.hear(&self.referee.volley());
        Ok(())
    }
}
