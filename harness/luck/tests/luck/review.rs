//! Reviews on small boards, where the best play is known and every fleet can be played.

use std::collections::HashMap;

use gunnery_engine::{
    Answered, Attack, Cell, Fleet, History, Key, Keys, Limits, Prior, PriorSampler, Purpose, Referee, Rules,
    RulesBuilder, Solution, Stream, Touching, Turns, parse_shots,
};
use gunnery_luck::{GameReview, ReviewError, Reviewer};
use gunnery_strategies::Registry;

fn small(board: &str, lengths: [usize; 2]) -> RulesBuilder {
    Rules::builder().board(board.parse().unwrap()).lengths(lengths)
}

fn reviewer(rules: &Rules) -> Reviewer {
    Reviewer::new(rules, Registry::new().strategy("admiral2", rules).unwrap().gunner(rules).unwrap())
}

fn keys() -> impl FnMut() -> Key {
    let mut keys = Keys::new(1, Purpose::Shots(0), 0);
    move || keys.next_key()
}

/// A game at its start for each fleet of two ships.
fn all_games(rules: &Rules) -> Vec<Referee> {
    let [long, short] = [0, 1].map(|ship| rules.places(rules.ships()[ship]));
    let fleets = long
        .iter()
        .flat_map(|&one| short.iter().filter_map(move |&other| Fleet::new(&[one, other], rules).ok()));
    fleets.map(|fleet| Referee::new(rules, &fleet)).collect()
}

/// The fewest shots that end some games, added up, if the next is at this cell.
fn least_after(games: &[Referee], cell: Cell) -> usize {
    let mut by_answer = HashMap::<_, Vec<_>>::new();
    for mut game in games.iter().cloned() {
        game.fire(&[cell]).unwrap();
        if game.afloat() > 0 {
            by_answer.entry(game.history().clone()).or_default().push(game);
        }
    }
    games.len() + by_answer.values().map(|games| least(games)).sum::<usize>()
}

fn least(games: &[Referee]) -> usize {
    let hits = |cell| {
        games.iter().filter(|&game| game.clone().fire(&[cell]).is_ok_and(|it| it.shots()[0].is_hit())).count()
    };
    let cells: Vec<_> = games[0].rules().board().cells().filter(|&cell| hits(cell) > 0).collect();
    match cells.iter().find(|&&cell| hits(cell) == games.len()) {
        Some(&sure) => least_after(games, sure),
        None => cells.iter().map(|&cell| least_after(games, cell)).min().unwrap(),
    }
}

#[test]
fn the_par_and_each_grade_are_those_of_the_best_play() {
    let rules = small("2x4", [3, 2]).build().unwrap();
    let (solution, games) = (Solution::new(&rules, &Limits::default()).unwrap(), all_games(&rules));
    assert_eq!((least(&games) as u64, games.len()), (solution.total_shots(), solution.fleets()));
    let (mut reviewer, mut key, best) = (reviewer(&rules), keys(), least(&games) as f64 / games.len() as f64);
    let par = reviewer.shots_left(&History::default(), 0.01, key()).unwrap();
    assert!((par.mean - best).abs() < 0.04, "{par:?} for {best}");

    let mut losses = Vec::new();
    for (before, next) in [
        ("", "A1=miss"),
        ("", "A2=hit"),
        ("A2=hit", "B1=miss"),
        ("A2=hit", "B2=hit"),
        ("A2=hit,A3=hit", "B4=miss"),
    ] {
        let (position, game) =
            (parse_shots(before, &rules).unwrap(), parse_shots(&format!("{before},{next}"), &rules).unwrap());
        let fits = |mut game: Referee| {
            position.shots().iter().for_each(|shot| drop(game.fire(&[shot.cell()])));
            (*game.history() == position).then_some(game)
        };
        let left: Vec<_> = games.iter().cloned().filter_map(fits).collect();
        let lost = (least_after(&left, game.shots().last().unwrap().cell()) - least(&left)) as f64
            / left.len() as f64;
        let grade = reviewer.grade(&game, position.shots().len(), 0.01, key()).unwrap();
        assert!((grade.shots_lost.mean - lost).abs() < 0.04, "{next}: {grade:?} for {lost}");
        losses.push(lost);
    }
    assert!(losses.iter().any(|&lost| lost > 0.1) && losses.contains(&0.0), "{losses:?}");
}

/// Plays every fleet in reading order, which is poor play, with volleys of this size.
fn assert_luck_averages_zero(rules: &Rules, size: usize) {
    let (mut reviewer, mut key, mut grades) = (reviewer(rules), keys(), HashMap::new());
    let par = reviewer.shots_left(&History::default(), 0.01, key()).unwrap();
    let (games, cells): (_, Vec<_>) = (all_games(rules), rules.board().cells().collect());
    let mut luck = 0.0;
    for mut game in games.clone() {
        let mut review = GameReview { grades: Vec::new(), shots: 0, par, shots_left: None };
        for (index, cells) in cells.chunks(size).enumerate() {
            if game.afloat() > 0 {
                let before: Vec<_> = game.history().volleys().map(Answered::from).collect();
                review.shots += game.fire(cells).unwrap().shots().len();
                let grade = grades
                    .entry(format!("{before:?}"))
                    .or_insert_with(|| reviewer.grade(game.history(), index, 0.02, key()).unwrap());
                review.grades.push(grade.clone());
            }
        }
        assert_eq!(Reviewer::check(rules, game.history()), Ok(true));
        luck += review.luck() / games.len() as f64;
    }
    assert!(luck.abs() < 0.12, "{luck}");
}

#[test]
fn luck_averages_zero_over_all_fleets() {
    assert_luck_averages_zero(&small("3x4", [3, 2]).build().unwrap(), 1);
}

#[test]
fn it_does_so_in_salvo_even_with_short_volleys() {
    let rules = small("3x4", [3, 2]).turns(Turns::Salvo).build().unwrap();
    assert_luck_averages_zero(&rules, 2);
    assert_luck_averages_zero(&rules, 1);
}

#[test]
fn a_shot_at_a_cell_that_only_counting_rules_out_loses_one() {
    let rules = Rules::classic();
    let game = parse_shots("A2=miss,B1=miss,A1=miss", &rules).unwrap();
    let grade = reviewer(&rules).grade(&game, 2, 0.25, keys()()).unwrap();
    assert_eq!((grade.probability, grade.shots_lost.mean, grade.shots_lost.std_err), (0.0, 1.0, 0.0));
}

#[test]
fn a_volley_has_one_grade_although_the_engines_ties_are_not_equally_good() {
    let ships = ["1", "2", "X.X"].map(|ship| (ship, ship.parse().unwrap()));
    let rules =
        Rules::builder().board("3x5".parse().unwrap()).shapes(ships).turns(Turns::Salvo).salvo_size(Some(2));
    let rules = rules.blocked(["A3", "A5"].map(|cell| cell.parse().unwrap())).build().unwrap();
    let shots =
        "B3=hit+A4=miss,B1=hit+B4=hit+sunk:1+sunk:X.X,B2=miss+C5=miss,A2=miss+C4=miss,C3=miss+A1=miss";
    let (game, mut reviewer, mut key) = (parse_shots(shots, &rules).unwrap(), reviewer(&rules), keys());
    let grades = [(); 6].map(|()| reviewer.grade(&game, 4, 0.03, key()).unwrap().shots_lost.mean);
    assert!(grades.iter().all(|grade| (grade - grades[0]).abs() < 0.2), "{grades:?}");
}

#[test]
fn under_a_prior_the_par_is_the_engines_weighted_mean() {
    let rules = small("4x4", [3, 2]).build().unwrap();
    let prior =
        Prior::new(&rules, |_, place| (1 + 3 * place.start().row()) as f64).keeping(Touching::None, 4.0);
    let engine = || Registry::new().strategy("density", &rules).unwrap().gunner(&rules).unwrap();
    let (sampler, mut attack, mut key) =
        (PriorSampler::new(&prior).unwrap(), Attack::new(&rules, engine()), keys());
    let play = |game| {
        attack.begin(&sampler.sample(game, &mut Stream::new(key())).unwrap(), key()).unwrap();
        attack.finish().unwrap().shots as f64
    };
    let plain = (0..100_000).map(play).sum::<f64>() / 1e5;
    let par = Reviewer::expecting(&prior, engine()).shots_left(&History::default(), 0.01, key()).unwrap();
    assert!((par.mean - plain).abs() < 0.04, "{par:?} for {plain}");
}

#[test]
fn a_game_ends_with_its_last_ship() {
    let rules = small("1x5", [2, 1]).build().unwrap();
    let check = |shots| Reviewer::check(&rules, &parse_shots(shots, &rules).unwrap());
    assert_eq!(check("A1=sunk:1,A2=hit"), Ok(false));
    assert_eq!(check("A1=sunk:1,A2=hit,A3=sunk:2"), Ok(true));
    assert_eq!(check("A1=sunk:1,A2=hit,A3=sunk:2,A4=miss"), Err(ReviewError::AfterTheEnd(4)));
}
