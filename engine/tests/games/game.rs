use gunnery_engine::{
    Attack, Bitboard, Cell, Fault, Fleet, Game, LARGE, RelayedGame, Rules, Sampler, Score, Shooter, Stream,
    Turns, View, Wrecks, duel, gunner,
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
    game.rules()
        .board()
        .cells()
        .filter(|&cell| !game.rules().is_blocked(cell))
        .skip(tried)
        .take(game.shots_due())
        .collect()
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
fn under_equal_turns_the_second_mover_finishes_the_round() {
    for (turns, size, second_fleet, wanted, winner) in [
        (Turns::Salvo, None, "A1-A2 B2", "0x2 1x2 0x1 1x1 0x1 1x1 0x1 1x1 0x1 1x1", None),
        (Turns::Salvo, Some(3), "A1-A2 B2", "0x3 1x3 0x3 1x3", None),
        (Turns::Salvo, None, "A1-A2 A3", "0x2 1x2 0x1 1x1", Some(0)),
        (Turns::AgainOnHit, None, "A1-A2 A3", "0x1 0x1 0x1 1x1 1x1 1x1", Some(0)),
    ] {
        let (rules, fleet) = small(turns);
        let rules = rules.to_builder().equal_turns(true).salvo_size(size).build().unwrap();
        let fleets = [&fleet, &Fleet::parse(second_fleet, &rules).unwrap()];
        let (mut game, mut moves) = (Game::duel(&rules, fleets, 0), Vec::new());
        while !game.is_over() {
            moves.push(format!("{}x{}", game.mover(), game.shots_due()));
            game.fire(&first_untried(&game)).unwrap();
        }
        assert_eq!(
            (moves.join(" ").as_str(), game.winner(), game.is_drawn()),
            (wanted, winner, winner.is_none())
        );
    }
}

#[test]
fn only_a_hit_on_its_head_sinks_a_ship_that_has_one() {
    let ships = [("Kite", "HX/X.".parse().unwrap()), ("Raft", "1".parse().unwrap())];
    let builder = Rules::builder().shapes(ships).blocked([Cell::new(2, 2)]).wrecks(Wrecks::Shown);
    let rules = builder.build().unwrap();
    let answers = |cells: &str| {
        let mut game = Game::new(&rules, &Fleet::parse("A1/A2/B1 E5", &rules).unwrap());
        let answer = |cell: &str| match game.fire(&[cell.parse().unwrap()]) {
            Ok(volley) => format!("{}{:?}", u8::from(volley.shots()[0].is_hit()), volley.wrecks()),
            Err(fault) => fault.to_string(),
        };
        cells.split(' ').map(answer).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(answers("A2 B1 B2 A1 C3"), "1[] 1[] 0[] 1[A1/A2/B1] fired at C3, which is blocked");
    assert_eq!(answers("A1 A2 E5 B1"), "1[A1/A2/B1] 1[] 1[E5] fired after the game was over");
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
            assert_eq!(game.winner(), outcome.winner);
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
        let shots = game.history(0).shots();
        let hits = shots.iter().filter(|shot| shot.is_hit()).count();
        assert_eq!(game.score(0), Score::solo_with_hits(&rules, shots.len(), hits));
        assert!(!Score::follows_from_shots(&rules) || game.score(0) == Score::solo(&rules, shots.len()));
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
