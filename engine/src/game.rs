use crate::{Cell, Fault, Fleet, Gunner, History, Key, Referee, Rules, Turns};

/// How long one player took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The shots fired.
    pub shots: u16,
    /// The turns taken.
    pub turns: u16,
}

impl Score {
    /// The score of a solo game that sank the fleet with this many shots.
    #[inline]
    pub fn solo(rules: &Rules, shots: usize) -> Self {
        let turns = match rules.turns() {
            Turns::Single => shots,
            Turns::AgainOnHit => shots - rules.ship_cells() + 1,
            Turns::Salvo => shots.div_ceil(rules.ships().len()),
        };
        Self { shots: shots as u16, turns: turns as u16 }
    }
}

/// One gunner's half of a game: it passes shots to a referee, and answers back.
///
/// ```
/// use gunnery_engine::{Attack, Cell, Fleet, Key, Rules, SMALL, Shooter, Stream, View, gunner};
///
/// #[derive(Clone)]
/// struct Reader;
///
/// impl<const W: usize> Shooter<W> for Reader {
///     fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
///         view.untried().first().unwrap()
///     }
/// }
///
/// let rules = Rules::classic();
/// let fleet = Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?;
/// let mut attack = Attack::new(&rules, gunner::<SMALL, _>(&rules, Reader));
/// attack.begin(&fleet, Key::new([1, 2, 3, 4]))?;
/// assert_eq!(attack.finish()?.shots, 42);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Attack {
    gunner: Box<dyn Gunner>,
    referee: Referee,
    cells: Vec<Cell>,
    turns: u16,
}

impl Attack {
    /// An attack that waits for [`Attack::begin`].
    pub fn new(rules: &Rules, gunner: Box<dyn Gunner>) -> Self {
        Self { gunner, referee: Referee::new(rules, &Fleet::trusted([])), cells: Vec::new(), turns: 0 }
    }

    /// Starts a game against a fleet. The gunner is given the key, and never the fleet.
    pub fn begin(&mut self, fleet: &Fleet, key: Key) -> Result<(), Fault> {
        self.referee.restart(fleet);
        self.turns = 0;
        self.gunner.begin_game(key)
    }

    /// Plays one turn for a player with `own_afloat` ships left.
    pub fn turn(&mut self, own_afloat: usize) -> Result<(), Fault> {
        self.turns += 1;
        match self.referee.rules().turns() {
            Turns::Single => self.volley(1).map(drop),
            Turns::Salvo => self.volley(own_afloat).map(drop),
            Turns::AgainOnHit => {
                while self.volley(1)? && self.enemy_afloat() > 0 {}
                Ok(())
            }
        }
    }

    /// Plays to the end with no opponent.
    pub fn finish(&mut self) -> Result<Score, Fault> {
        let ships = self.referee.rules().ships().len();
        while self.enemy_afloat() > 0 {
            self.turn(ships)?;
        }
        Ok(self.score())
    }

    /// Fires up to `size` shots together, and says whether any hit.
    fn volley(&mut self, size: usize) -> Result<bool, Fault> {
        let wanted = size.min(self.referee.rules().board().area() - self.history().shots().len());
        self.cells.clear();
        self.gunner.aim(self.referee.history(), wanted, &mut self.cells)?;
        if self.cells.len() != wanted {
            return Err(Fault::Miscounted { found: self.cells.len(), wanted });
        }
        Ok(self.referee.fire(&self.cells)?.shots().iter().any(|shot| shot.is_hit()))
    }

    /// The ships still to sink.
    pub fn enemy_afloat(&self) -> usize {
        self.referee.afloat()
    }

    /// The shots and turns so far.
    pub fn score(&self) -> Score {
        Score { shots: self.history().shots().len() as u16, turns: self.turns }
    }

    /// The answers so far.
    pub fn history(&self) -> &History {
        self.referee.history()
    }

    /// The gunner, and the answers that it has had.
    pub fn parts(&mut self) -> (&mut dyn Gunner, &History) {
        (self.gunner.as_mut(), self.referee.history())
    }
}

/// How a duel ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The side that won: 0 or 1.
    pub winner: usize,
    /// The loser's fault, if that is what ended the game.
    pub fault: Option<Fault>,
}

/// Plays two attacks that have begun, turn about, until one sinks its fleet or commits a fault.
pub fn duel(mut attacks: [&mut Attack; 2], first: usize) -> Outcome {
    let mut mover = first;
    loop {
        let own_afloat = attacks[1 - mover].enemy_afloat();
        let attack = &mut attacks[mover];
        if let Err(fault) = attack.turn(own_afloat) {
            return Outcome { winner: 1 - mover, fault: Some(fault) };
        }
        if attack.enemy_afloat() == 0 {
            return Outcome { winner: mover, fault: None };
        }
        mover = 1 - mover;
    }
}
