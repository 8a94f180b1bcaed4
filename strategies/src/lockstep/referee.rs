use gunnery_engine::{Fault, Kind, Rules, Turns, Wrecks};

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid, meet},
    number::{Binary, Unary},
    packed_games::PackedGames,
    shaped_fleet::ShapedFleet,
};

/// Enough digits to count the cells of any board.
pub(super) const CELL_DIGITS: usize = 10;
/// Enough digits for the length of any line.
pub(super) const LENGTH_DIGITS: usize = 5;

/// A [`Referee`](gunnery_engine::Referee) for each lane. The ships are private to this file.
pub(super) struct Referee<B> {
    rules: Rules,
    ships: Vec<Ship<B>>,
    /// The rows that each ship covers, ship after ship, and the columns.
    ship_rows: Vec<B>,
    ship_columns: Vec<B>,
    /// It takes the place of those if the rules have shapes.
    shaped: Option<ShapedFleet<B>>,
    /// For each ship, where the last shot hit it.
    hits: Vec<B>,
    /// It stands in for the ships, if only hits are heeded.
    whole_fleet: Option<WholeFleet<B>>,
    untried: Grid<B>,
    /// The ships afloat, or with `whole_fleet` only whether there are any.
    afloat: Unary<B>,
    fired: Binary<B, CELL_DIGITS>,
    /// The shots of this volley, and then spare ones from longer volleys.
    shots: Vec<Shot<B>>,
    called: usize,
    sunk: Vec<Unary<B>>,
    /// For each ship, where this volley sank it, and then the cells to show. Both are empty if wrecks are hidden.
    wrecked: Vec<B>,
    wrecks: Vec<Block<B>>,
}

struct Ship<B> {
    kind: Kind,
    /// Where its bits are in a [`PackedGames`].
    offset: usize,
    /// The hits that it can take and stay afloat.
    spare: Binary<B, LENGTH_DIGITS>,
}

struct WholeFleet<B> {
    cells: Grid<B>,
    /// The hits that it can take and stay afloat.
    spare: Binary<B, CELL_DIGITS>,
}

/// A shot in some lanes, and its answer.
pub(super) struct Shot<B> {
    pub(super) cell: Block<B>,
    pub(super) hit: B,
    /// For each kind, where it was named as hit. It is empty unless the rules name hits.
    pub(super) named: Vec<B>,
}

/// The answers to a volley.
pub(super) struct Volley<'a, B> {
    pub(super) shots: &'a [Shot<B>],
    /// The sinkings announced: a count for each kind if they are named, else one count, or none at all.
    pub(super) sunk: &'a [Unary<B>],
    /// Where wrecks are shown: for each ship the lanes where it sank, and their cells in one block or a block each.
    pub(super) wrecked: &'a [B],
    pub(super) wrecks: &'a [Block<B>],
    /// The cells that it leaves untried.
    pub(super) untried: &'a Grid<B>,
}

impl<B: Bits> Referee<B> {
    /// Unless `by_ship`, it may say only whether each shot hit and when the game is over.
    pub(super) fn new(rules: &Rules, bits: B, by_ship: bool) -> Self {
        let (board, answers, ships) = (rules.board(), rules.answers(), rules.ships());
        // On a large board, looking through every cell is slower than asking each ship.
        let by_ship = by_ship
            || rules.has_shapes()
            || board.area() > 2 * ships.len() * (board.rows() + board.columns());
        let ship = |(ship, &kind)| {
            let offset = PackedGames::ship_offset(rules, ship);
            Ship { kind, offset, spare: Binary::zero(bits) }
        };
        let most = |count| Unary::zero(bits, if rules.turns() == Turns::Salvo { count } else { 1 });
        let sunk = match answers.names_sinkings() {
            _ if !by_ship => Vec::new(),
            true => rules.kinds().iter().map(|kind| most(kind.count())).collect(),
            false => answers.announces_sinkings().then(|| most(ships.len())).into_iter().collect(),
        };
        let shown = if by_ship && rules.wrecks() == Wrecks::Shown { ships.len() } else { 0 };
        // One shot sinks at most one ship, so all can share a block.
        let blocks = if rules.turns() == Turns::Salvo { shown } else { shown.min(1) };
        Self {
            wrecked: bits.zeroed_vec(shown),
            wrecks: vec![Block::empty(board, bits); blocks],
            rules: rules.clone(),
            ships: ships.iter().enumerate().map(ship).collect(),
            ship_rows: bits.zeroed_vec(ships.len() * board.rows()),
            ship_columns: bits.zeroed_vec(ships.len() * board.columns()),
            shaped: rules.has_shapes().then(|| ShapedFleet::new(rules, bits)),
            hits: bits.zeroed_vec(ships.len()),
            whole_fleet: (!by_ship)
                .then(|| WholeFleet { cells: Grid::empty(board, bits), spare: Binary::zero(bits) }),
            untried: Grid::empty(board, bits),
            afloat: Unary::zero(bits, if by_ship { ships.len() } else { 1 }),
            fired: Binary::zero(bits),
            shots: Vec::new(),
            called: 0,
            sunk,
        }
    }

    /// Starts new games in some lanes, from the bits of their [`PackedGames`] words.
    pub(super) fn restart(&mut self, lanes: B, game: &[B]) {
        kernel!(lanes, {
            let board = self.rules.board();
            let lines =
                self.ship_rows.chunks_mut(board.rows()).zip(self.ship_columns.chunks_mut(board.columns()));
            for (Ship { kind, offset, spare }, (rows, columns)) in self.ships.iter_mut().zip(lines) {
                for (line, &dealt) in rows.iter_mut().chain(columns).zip(&game[*offset..]) {
                    *line = lanes.select(dealt, *line);
                }
                spare.set(lanes, kind.length() - 1);
            }
            if let Some(WholeFleet { cells, spare }) = &mut self.whole_fleet {
                cells.cover(&self.ship_rows, &self.ship_columns);
                spare.set(lanes, self.rules.ship_cells() - 1);
            }
            self.untried.fill_open(&self.rules, lanes);
            self.afloat.fill(lanes);
            self.fired.set(lanes, 0);
        });
        if let Some(fleet) = &mut self.shaped {
            kernel!(lanes, fleet.restart(&self.rules, lanes, game));
        }
    }

    #[inline(always)]
    pub(super) fn begin_volley(&mut self, lanes: B) {
        self.called = 0;
        for count in &mut self.sunk {
            count.clear(lanes);
        }
        for wrecked in &mut self.wrecked {
            *wrecked = lanes.zeros();
        }
    }

    /// Copies out the cells of the ships that the volley sank, if the rules show those.
    #[inline(always)]
    pub(super) fn end_volley(&mut self) {
        let Some(last) = self.wrecks.len().checked_sub(1) else { return };
        let board = self.rules.board();
        for wreck in &mut self.wrecks {
            wreck.clear();
        }
        let lines = self.ship_rows.chunks(board.rows()).zip(self.ship_columns.chunks(board.columns()));
        for (ship, ((rows, columns), &lanes)) in lines.zip(&self.wrecked).enumerate() {
            self.wrecks[ship.min(last)].extend_by_lines(rows, columns, lanes);
        }
    }

    /// Takes a shot in some lanes, each of which must aim at exactly one cell. [`Self::audit`] finds a repeat.
    ///
    /// It keeps the block, and leaves a used one in its place.
    pub(super) fn fire(&mut self, cell: &mut Block<B>, lanes: B) -> Result<(), Fault> {
        if self.called == self.shots.len() {
            let is_named = self.rules.answers().names_hits() && self.whole_fleet.is_none();
            let names = if is_named { self.rules.kinds().len() } else { 0 };
            self.shots.push(Shot { cell: cell.clone(), hit: lanes, named: vec![lanes; names] });
        }
        kernel!(lanes, {
            let endless = self.fired.add_at(0, lanes);
            let illegal = not_one(&cell.rows, lanes) | not_one(&cell.columns, lanes) | endless;
            if let Some(fleet) = &mut self.whole_fleet {
                let hit = self.untried.remove_and_meet(cell, &fleet.cells);
                self.afloat.clear(fleet.spare.decrement(hit));
                self.shots[self.called].hit = hit;
            } else {
                self.untried.remove(cell, lanes);
                self.find_hits(cell);
                self.take_hits();
            }
            std::mem::swap(&mut self.shots[self.called].cell, cell);
            self.called += 1;
            forbid(illegal)
        })
    }

    /// Checks that every shot in these lanes took a cell of its own. No result may be used before that.
    ///
    /// One count for a game is far cheaper than looking up each shot.
    #[inline(always)]
    pub(super) fn audit(&self, lanes: B) -> Result<(), Fault> {
        let mut cells = self.fired;
        cells.add_all(self.untried.cells(self.untried.span()));
        forbid(lanes & !cells.equals(self.rules.open_cells()))
    }

    #[inline(always)]
    fn find_hits(&mut self, cell: &Block<B>) {
        if let Some(fleet) = &mut self.shaped {
            return fleet.find_hits(cell, &mut self.hits);
        }
        // Copies of the usual lines stay in registers for all the ships.
        match (<[B; 10]>::try_from(&cell.rows[..]), <[B; 10]>::try_from(&cell.columns[..])) {
            (Ok(in_rows), Ok(in_columns)) => self.meet_ships(&in_rows, &in_columns),
            _ => self.meet_ships(&cell.rows, &cell.columns),
        }
    }

    #[inline(always)]
    fn meet_ships(&mut self, in_rows: &[B], in_columns: &[B]) {
        let lines =
            self.ship_rows.chunks_exact(in_rows.len()).zip(self.ship_columns.chunks_exact(in_columns.len()));
        for (hit, (rows, columns)) in self.hits.iter_mut().zip(lines) {
            *hit = meet(in_rows, rows) & meet(in_columns, columns);
        }
    }

    /// Answers the shot being called, and counts its damage.
    #[inline(always)]
    fn take_hits(&mut self) {
        let shot = &mut self.shots[self.called];
        let zeros = shot.hit.zeros();
        shot.hit = zeros;
        for &hit in &self.hits {
            shot.hit |= hit;
        }
        // Some processors take a hundred cycles to fill nothing at a dangling address.
        if !shot.named.is_empty() {
            shot.named.fill(zeros);
        }
        let (names_sinkings, mut any_sunk) = (self.rules.answers().names_sinkings(), zeros);
        for (index, (ship, &hit)) in self.ships.iter_mut().zip(&self.hits).enumerate() {
            let sunk = if ship.kind.length() <= 8 {
                ship.spare.decrement_low::<3>(hit)
            } else {
                ship.spare.decrement(hit)
            };
            any_sunk |= sunk;
            if let Some(wrecked) = self.wrecked.get_mut(index) {
                *wrecked |= sunk;
            }
            if let Some(named) = shot.named.get_mut(ship.kind.index()) {
                *named |= hit;
            }
            if let Some(count) = self.sunk.get_mut(if names_sinkings { ship.kind.index() } else { 0 }) {
                count.increment(sunk);
            }
        }
        self.afloat.decrement(any_sunk);
    }

    /// The answers, which a shooter may hear only once its volley is complete.
    #[inline(always)]
    pub(super) fn volley(&self) -> Volley<'_, B> {
        Volley {
            shots: &self.shots[..self.called],
            sunk: &self.sunk,
            wrecked: &self.wrecked,
            wrecks: &self.wrecks,
            untried: &self.untried,
        }
    }

    /// The cells neither fired at nor called in this volley.
    #[inline(always)]
    pub(super) fn untried(&self) -> &Grid<B> {
        &self.untried
    }

    #[inline(always)]
    pub(super) fn afloat(&self) -> &Unary<B> {
        &self.afloat
    }

    #[inline(always)]
    pub(super) fn fired(&self) -> &Binary<B, CELL_DIGITS> {
        &self.fired
    }
}

#[inline(always)]
fn forbid<B: Bits>(illegal: B) -> Result<(), Fault> {
    if illegal.any() {
        Err(Fault::Failed("made an illegal shot in its lockstep form".to_owned()))
    } else {
        Ok(())
    }
}

/// The lanes that do not have exactly one position set if they are firing, and none if they are not.
#[inline(always)]
fn not_one<B: Bits>(positions: &[B], firing: B) -> B {
    let (mut once, mut twice) = (firing.zeros(), firing.zeros());
    unrolled!(length = positions.len(), {
        for &position in &positions[..length] {
            twice |= once & position;
            once |= position;
        }
    });
    twice | (once ^ firing)
}
