use std::collections::BTreeSet;

use gunnery_engine::{
    Attack, Bitboard, Cell, Fault, Fleet, GameBatch, History, LARGE, Layer, Rules, Sampler, Shooter, Stream,
    View, gunner,
};

use crate::{key, rule_sets};

const LAYERS: [Layer; 6] =
    [Layer::Untried, Layer::Hits, Layer::Misses, Layer::OpenHits, Layer::Pending, Layer::Unknown];

#[derive(Clone)]
struct Chaser;

impl<const W: usize> Shooter<W> for Chaser {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick((view.hits().neighbours() & view.untried()).or(view.untried()))
    }
}

/// Lists the places, and counts them one by one.
fn slow_cover(view: &View<LARGE>, length: usize, hits: usize) -> Vec<f32> {
    let board = view.rules().board();
    let kinds = view.afloat().filter(|(kind, _)| kind.length() == length);
    let mut cover = vec![0.0; board.area()];
    for place in kinds.flat_map(|(kind, _)| view.places(kind)).collect::<BTreeSet<_>>() {
        if (view.open_hits() & place.into()).count() >= hits {
            place.cells().for_each(|cell| cover[board.index(cell)] += 1.0);
        }
    }
    cover
}

fn assert_arrays_match_views(games: &GameBatch, pending: &[Bitboard<LARGE>], hits: usize) {
    let (rules, area) = (games.rules(), games.rules().board().area());
    let mut layers = vec![true; games.len() * LAYERS.len() * area];
    games.views().write_layers(&LAYERS, &mut layers);
    for (slot, layers) in layers.chunks(LAYERS.len() * area).enumerate() {
        let (view, pending) = (View::<LARGE>::after(rules, &games.history(slot)), pending[slot]);
        let (untried, unknown) = (view.untried() - pending, view.unknown() - pending);
        let sets = [untried, view.hits(), view.misses(), view.open_hits(), pending, unknown];
        let wanted =
            sets.into_iter().flat_map(|set| rules.board().cells().map(move |cell| set.contains(cell)));
        assert!(wanted.eq(layers.iter().copied()), "{rules:?}");
        for length in view.afloat().map(|(kind, _)| kind.length()) {
            let (mut cover, mut afloat) = (vec![-1.0; games.len() * area], vec![0u8; games.len()]);
            games.views().write_cover(length, hits, &mut cover);
            assert_eq!(cover[slot * area..][..area], slow_cover(&view, length, hits), "{rules:?}");
            games.views().write_afloat(length, &mut afloat);
            let ships = view.afloat().filter(|(kind, _)| kind.length() == length).map(|(_, ships)| ships);
            assert_eq!(usize::from(afloat[slot]), ships.sum());
        }
    }
}

#[test]
fn a_batch_shows_each_view_and_plays_the_games_of_the_plain_form() {
    for rules in rule_sets() {
        let (sampler, board) = (Sampler::new(&rules).unwrap(), rules.board());
        let fleet = |game| sampler.sample(0, &mut Stream::new(key(100 + game)));
        let (mut games, mut numbers) = (GameBatch::new(&rules), vec![0, 1, 2]);
        numbers.iter().for_each(|&game| _ = games.push(&fleet(game), key(game)));
        let (mut pending, mut step) = (vec![Bitboard::EMPTY; 3], 0);
        while !games.is_empty() {
            step += 1;
            if step % (1 + board.area() / 50) == 0 {
                assert_arrays_match_views(&games, &pending, step / 3 % 4);
            }
            let scores = (0..games.len()).flat_map(|slot| {
                let history = games.history(slot);
                let hits = history.shots().iter().filter(|shot| shot.is_hit());
                let beside = hits.map(|shot| shot.cell()).collect::<Bitboard<LARGE>>().neighbours();
                board.cells().map(move |cell| if beside.contains(cell) { -1.0 } else { f32::NEG_INFINITY })
            });
            let (scores, mut cells) = (scores.collect::<Vec<_>>(), Vec::new());
            let (flags, mut flagged) =
                (scores.iter().map(|it| it.is_finite()).collect::<Vec<_>>(), Vec::new());
            games.views().clone().pick_flagged(&flags, &mut flagged).unwrap();
            games.views_mut().pick_best(&scores, &mut cells).unwrap();
            assert_eq!(flagged, cells);
            for (slot, cell) in cells.into_iter().enumerate().rev() {
                let mut heard = History::default();
                games.fire(slot, cell).unwrap().into_iter().for_each(|volley| heard.push(volley));
                let is_pending = heard.shots().is_empty();
                assert!(is_pending || games.history(slot).volleys().next_back() == heard.volleys().next());
                pending[slot] = if is_pending { pending[slot] | cell.into() } else { Bitboard::EMPTY };
                if !games.is_over(slot) {
                    assert_eq!(games.fire(slot, cell), Err(Fault::Repeated(cell)));
                    continue;
                }
                let mut attack = Attack::new(&rules, gunner::<LARGE, _>(&rules, Chaser));
                attack.begin(&fleet(numbers[slot]), key(numbers[slot])).unwrap();
                assert_eq!(attack.finish().ok(), games.score(slot));
                assert_eq!(attack.history(), &games.history(slot));
                if numbers[slot] == 0 {
                    numbers[slot] = 3;
                    games.restart(slot, &fleet(3), key(3));
                } else {
                    games.swap_remove(slot);
                    numbers.swap_remove(slot);
                    pending.swap_remove(slot);
                }
            }
        }
    }
}

#[test]
fn a_score_that_is_not_a_number_names_its_slot_unless_its_cell_is_tried() {
    let rules = Rules::builder().board("1x3".parse().unwrap()).lengths([2]).build().unwrap();
    let mut games = GameBatch::new(&rules);
    (0..2).for_each(|game| _ = games.push(&Fleet::parse("A1-A2", &rules).unwrap(), key(game)));
    games.fire(0, Cell::new(0, 0)).unwrap();
    let mut cells = Vec::new();
    let error =
        games.views_mut().pick_best(&[f64::NAN, 0.0, 1.0, 0.0, f64::NAN, 1.0], &mut cells).unwrap_err();
    assert_eq!(cells, [Cell::new(0, 2)]);
    assert_eq!((error.0, error.1.to_string().as_str()), (1, "gave A2 a score that is not a number"));

    let (mut random, mut stream) = ([0.0; 6], Stream::new(key(1)));
    games.views_mut().write_random(&mut random);
    assert_eq!(random[3..], [(); 3].map(|()| stream.fraction()));
}
