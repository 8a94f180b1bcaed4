use gunnery_engine::{
    Bitboard, Cell, CellScores, Cover, Kind, PlaceSet, Rules, Shooter, Stream, View, gunner, with_width,
};

use crate::{
    BuildError, OptionSpec, Options, Strategy,
    built_in::BuiltIn,
    textbook::{MOST_HITS_ON_A_LINE, MOST_HITS_ON_A_SHAPE, Textbook, VolleyPlan, on_lattice},
};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "density",
    about: "The cell under the most places left to the ships afloat. volley=top takes the top cells in Salvo",
    options: || {
        let help = "In Salvo, spread leaves out the guesses that a pending shot already tests";
        vec![OptionSpec::choice("volley", "spread", ["spread", "top"], help)]
    },
    build,
};

fn build(options: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    let volley = options.value("volley")?;
    Ok(Strategy::textbook(Textbook::Density { volley }, move |rules| {
        let checkerboard = rules.board().cells().filter(|&cell| on_lattice(cell, 2));
        with_width!(rules.board(), W => gunner(rules, Density::<W> { volley, checkerboard: checkerboard.collect() }))
    }))
}

#[derive(Clone)]
struct Density<const W: usize> {
    volley: VolleyPlan,
    checkerboard: Bitboard<W>,
}

impl<const W: usize> Shooter<W> for Density<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let cells = self.choices(view, 1, stream);
        stream.pick(cells)
    }

    #[inline]
    fn choices(&mut self, view: &View<W>, _: usize, _: &mut Stream) -> Bitboard<W> {
        let mut counts = CellScores::new();
        self.count(view, &mut counts);
        let best = counts.best(view.untried());
        // Breaking ties on one colour keeps the hunt on a lattice, which saves a third of a shot.
        (best & self.checkerboard).or(best)
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        let mut counts = CellScores::new();
        self.count(view, &mut counts);
        let score = |cell| if view.untried().contains(cell) { counts.at(cell).into() } else { 0.0 };
        Some(view.board().into_iter().map(score).collect())
    }
}

impl<const W: usize> Density<W> {
    /// Counts the places through two open hits or more; if none has an untried cell, through one; or else all.
    /// With shapes it starts from more hits, and a ship with a head counts only there.
    fn count(&self, view: &View<W>, counts: &mut CellScores<W>) {
        match view.rules().has_shapes() {
            true => self.count_by::<MOST_HITS_ON_A_SHAPE>(view, counts, |kind, room, hits| {
                view.form_set_within(kind, room).through(view.open_hits(), hits).vital_cover()
            }),
            false => self.count_by::<MOST_HITS_ON_A_LINE>(view, counts, |kind, room, hits| {
                PlaceSet::within(room, kind.length()).through(view.open_hits(), hits).cover()
            }),
        }
    }

    /// `cover` counts a kind's places within some room and through some hits.
    #[inline(never)]
    fn count_by<const MOST_HITS: usize>(
        &self,
        view: &View<W>,
        counts: &mut CellScores<W>,
        cover: impl Fn(Kind, Bitboard<W>, usize) -> Cover<W>,
    ) {
        for hits in (0..=view.open_hits().into_iter().take(MOST_HITS).count()).rev() {
            // Two hits in line are a ship to finish, not a guess to test once.
            let spreads = self.volley == VolleyPlan::Spread && hits < 2;
            let tested = if spreads { view.pending() } else { Bitboard::EMPTY };
            let mut covered = Bitboard::EMPTY;
            for (kind, ships) in view.afloat().filter(|(kind, _)| kind.length() >= hits) {
                let cover = cover(kind, view.room(kind) - tested, hits);
                covered |= cover.cells();
                counts.add(cover, ships);
            }
            if covered.intersects(view.untried()) {
                return;
            }
        }
    }
}
