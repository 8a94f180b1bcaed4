use gunnery_engine::{Cell, Gunner, LARGE, Rules, Shooter, Stream, View, gunner};

/// A shooter whose every shot hangs on all that it has heard, names, sinkings and wrecks included, in no sensible way.
#[derive(Clone)]
struct Superstitious;

impl<const W: usize> Shooter<W> for Superstitious {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        let history = view.history();
        let hits = history
            .shots()
            .iter()
            .map(|shot| shot.ship().map_or(shot.is_hit().into(), |kind| 2 + kind.index()));
        let sinkings = history.sunk().iter().map(|kind| kind.map_or(1, |kind| 2 + kind.index()));
        let wrecks = history.wrecks().iter().flat_map(|wreck| wreck.cells());
        let heard = hits.chain(sinkings).chain(wrecks.map(|cell| view.rules().board().index(cell)));
        let omen = heard.fold(7, |omen, heard| (omen * 31 + heard + 1) % 1009);
        let free = view.untried() - view.pending();
        let beside = free & view.hits().neighbours();
        let choice = if omen % 3 == 0 { free } else { beside.or(free) };
        choice.nth(omen % choice.count()).unwrap()
    }
}

/// A shooter that ignores every answer.
#[derive(Clone)]
struct Reader;

impl<const W: usize> Shooter<W> for Reader {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        (view.untried() - view.pending()).first().unwrap()
    }
}

/// `superstitious`, `reader`, or a built-in strategy.
pub fn shooter(name: &str, rules: &Rules) -> Box<dyn Gunner> {
    match name {
        "superstitious" => gunner::<LARGE, _>(rules, Superstitious),
        "reader" => gunner::<LARGE, _>(rules, Reader),
        _ => crate::games::built_in(name, rules).unwrap(),
    }
}
