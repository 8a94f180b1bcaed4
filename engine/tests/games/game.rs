use gunnery_engine::{
    Attack, Bitboard, Cell, Fault, Fleet, Game, LARGE, RelayedGame, Rules, Sampler, Score, Shooter, Stream,
    Turns, View, duel, gunner,
};

use crate::{key, rule_sets};

#[derive(Clone)]
struct Reader;

impl<const W: usize> Shooter<W> for Reader {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        view.untried().first().unwrap()
    }
}

fn first_untried(game: &Game) -> Vec<Cell> {
    let tried = game.history(game.mover()).shots().len();
    game.rules().board().cells().skip(tried).take(game.shots_due()).collect()
}

fn small(turns: Turns) -> (Rules, Fleet) {
    let rules = Rules::builder().board("2x4".parse().unwrap()).lengths([2, 1]).turns(turns).build().unwrap();
    let fleet = Fleet::parse("A1-A2 B2", &rules).unwrap();
    (rules, fleet)
}

#[test]
fn each_turn_rule_gives_its_movers_and_volley_sizes() {
    for (turns, wanted, score) in [
        (Turns::Single, "1x1 0x1 1x1 0x1 1x1 0x1 1x1 0x1 1x1 0x1 1x1", Score { shots: 6, turns: 6 }),
        (Turns::AgainOnHit, "1x1 1x1 1x1 0x1 0x1 0x1 1x1 0x1 1x1 0x1 1x1", Score { shots: 6, turns: 4 }),
        (Turns::Salvo, "1x2 0x1 1x2 0x1 1x1 0x1 1x1", Score { shots: 6, turns: 4 }),
    ] {
        let (rules, fleet) = small(turns);
        let (mut game, mut moves) = (Game::duel(&rules, [&fleet, &fleet], 1), Vec::new());
        while !game.is_over() {
            moves.push(format!("{}x{}", game.mover(), game.shots_due()));
            game.fire(&first_untried(&game)).unwrap();
        }
        assert_eq!((moves.join(" ").as_str(), game.winner(), game.score(1)), (wanted, Some(1), score));
        assert_eq!(game.fire(&[]), Err(Fault::GameOver));
    }
}

#[test]
fn a_stepped_duel_is_the_one_that_two_attacks_play() {
    for rules in rule_sets() {
        let sampler = Sampler::new(&rules).unwrap();
        for number in 0..6 {
            let fleets = [0, 1].map(|seat| sampler.sample(0, &mut Stream::new(key(2 * number + seat))));
            let mut attacks = [1, 0].map(|enemy| {
                let mut attack = Attack::new(&rules, gunner::<LARGE, _>(&rules, Reader));
                attack.begin(&fleets[enemy], key(0)).unwrap();
                attack
            });
            let outcome = duel(attacks.each_mut(), number as usize % 2);
            let mut game = Game::duel(&rules, fleets.each_ref(), number as usize % 2);
            while !game.is_over() {
                game.fire(&first_untried(&game)).unwrap();
            }
            assert_eq!(game.winner(), Some(outcome.winner));
            for (player, attack) in attacks.iter().enumerate() {
                assert_eq!((game.history(player), game.score(player)), (attack.history(), attack.score()));
            }
        }
    }
}

#[test]
fn a_relayed_game_follows_the_game_whose_answers_it_hears() {
    for rules in rule_sets() {
        let fleet = Sampler::new(&rules).unwrap().sample(0, &mut Stream::new(key(0)));
        let (mut game, mut relayed) = (Game::new(&rules, &fleet), RelayedGame::new(&rules));
        while !relayed.is_over() {
            relayed.hear(game.fire(&first_untried(&game)).unwrap()).unwrap();
            assert_eq!((relayed.shots_due(), relayed.score()), (game.shots_due(), game.score(0)));
        }
        assert_eq!(game.score(0), Score::solo(&rules, game.history(0).shots().len()));
    }
}

#[test]
fn an_illegal_volley_changes_nothing_and_a_clone_goes_its_own_way() {
    let (rules, fleet) = small(Turns::Salvo);
    let mut game = Game::new(&rules, &fleet);
    let (a1, a2, c1) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(2, 0));
    assert_eq!(game.fire(&[a1]), Err(Fault::Miscounted { found: 1, wanted: 2 }));
    assert_eq!(game.fire(&[a1, a1]), Err(Fault::Repeated(a1)));
    assert_eq!(game.fire(&[a1, c1]), Err(Fault::OffBoard(c1)));
    assert_eq!(game.clone().fire(&[a1, a2]).unwrap().sunk().len(), 1);
    assert_eq!(game.score(0), Score::default());
}

#[test]
fn a_shooter_that_offers_a_whole_volley_is_asked_for_it() {
    #[derive(Clone)]
    struct LastCells;

    impl<const W: usize> Shooter<W> for LastCells {
        fn shoot(&mut self, _: &View<W>, _: &mut Stream) -> Cell {
            panic!("every volley has two shots")
        }

        fn volley(&mut self, view: &View<W>, size: usize, _: &mut Stream) -> Option<Bitboard<W>> {
            Some(view.untried().into_iter().skip(view.untried().count() - size).collect())
        }
    }

    let (rules, fleet) = small(Turns::Salvo);
    let mut attack = Attack::new(&rules, gunner::<LARGE, _>(&rules, LastCells));
    attack.begin(&fleet, key(0)).unwrap();
    attack.finish().unwrap();
    let cells: Vec<_> = attack.history().shots().iter().map(|shot| shot.cell()).collect();
    assert_eq!(format!("{cells:?}"), "[B3, B4, B1, B2, A3, A4, A1, A2]");
}
