use gunnery_engine::{CellScores, Game, LARGE, Sampler, Stream};

use crate::{key, rule_sets};

#[test]
fn a_weighted_sum_of_covers_is_what_counting_place_by_place_gives() {
    for rules in rule_sets() {
        let (board, mut stream) = (rules.board(), Stream::new(key(0)));
        let mut game = Game::new(&rules, &Sampler::new(&rules).unwrap().sample(0, &mut stream));
        while !game.is_over() && game.score(0).shots < 150 {
            let view = game.view::<LARGE>(0);
            let (mut scores, mut wanted) = (CellScores::new(), vec![0; board.area()]);
            for ((kind, _), hits) in view.afloat().flat_map(|kind| (0..4).map(move |hits| (kind, hits))) {
                let widest = 1 << stream.below(20);
                let weight = stream.below(widest);
                scores.add(view.cover(kind, hits), weight);
                let places =
                    view.places(kind).filter(|&place| (view.open_hits() & place.into()).count() >= hits);
                places
                    .flat_map(|place| place.cells())
                    .for_each(|cell| wanted[board.index(cell)] += weight as u32);
            }
            assert_eq!(board.cells().map(|cell| scores.at(cell)).collect::<Vec<_>>(), wanted);
            let highest = view.untried().into_iter().map(|cell| scores.at(cell)).max();
            let best = view.untried().into_iter().filter(|&cell| Some(scores.at(cell)) == highest);
            assert_eq!(scores.best(view.untried()), best.collect());

            let cells: Vec<_> = view.untried().into_iter().take(game.shots_due()).collect();
            game.fire(&cells).unwrap();
        }
    }
}
