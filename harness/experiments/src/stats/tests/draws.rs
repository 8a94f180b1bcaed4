//! A draw counts half, and varies less than the toss of a coin.

use gunnery_engine::Stream;

use super::{
    simulated::{assert_covers, holds, share},
    *,
};

const WIN: [u64; 2] = [1, 0];
const DRAW: [u64; 2] = [0, 1];
const LOSS: [u64; 2] = [0, 0];

fn add_pair(wins: &mut Wins, [one, other]: [[u64; 2]; 2]) {
    wins.add(wins.games() / 2, [one[0] + other[0], one[1] + other[1]], 2);
}

fn with_draws(pairs: impl IntoIterator<Item = [[u64; 2]; 2]>) -> Wins {
    let mut wins = Wins::new(true);
    pairs.into_iter().for_each(|pair| add_pair(&mut wins, pair));
    wins
}

/// A game that is won and drawn with these chances, in percent.
fn game(stream: &mut Stream, [won, drawn]: [usize; 2]) -> [u64; 2] {
    match stream.below(100) {
        roll if roll < won => WIN,
        roll if roll < won + drawn => DRAW,
        _ => LOSS,
    }
}

/// Two games, which end alike if they share their deal.
fn pair(stream: &mut Stream, chances: [usize; 2], shares_deal: bool) -> [[u64; 2]; 2] {
    let first = game(stream, chances);
    [first, if shares_deal { first } else { game(stream, chances) }]
}

#[test]
fn two_draws_give_every_figure_of_a_win_and_a_loss() {
    for count in [1, 7, 500] {
        let plain = pairs((0..count).map(|pair| [2, 1, 1, 0, 2][pair % 5]));
        let drawn = with_draws((0..count).map(|pair| [[WIN, DRAW, DRAW, LOSS, WIN][pair % 5]; 2]));
        let figures = |wins: Wins| {
            let lead = judge_leads([&wins].into_iter(), 10.0).remove(0);
            let (share, own, rating) = (wins.rate(), wins.interval(), rate(2, &[(0, 1, wins)])[0]);
            let intervals = [own, rating.interval].into_iter().chain(lead.interval);
            intervals
                .flat_map(|it| [it.low, it.high])
                .chain([share, lead.p_value, rating.elo])
                .collect::<Vec<_>>()
        };
        let (drawn, plain) = (figures(drawn), figures(plain));
        assert!(
            drawn.iter().zip(&plain).all(|(own, other)| (own - other).abs() < 1e-9),
            "{drawn:?} {plain:?}"
        );
    }
}

#[test]
fn wins_and_draws_stay_apart_when_tallies_are_added_and_stored() {
    let mut wins = with_draws([[WIN, DRAW], [DRAW, DRAW]]);
    wins.merge(&with_draws([[LOSS, WIN], [WIN, WIN]]));
    let wins: Wins = serde_json::from_str(&serde_json::to_string(&wins).unwrap()).unwrap();
    assert_eq!([wins.wins(), wins.draws(), wins.losses()], [4, 3, 1]);
    assert_eq!(wins.rate(), 5.5 / 8.0);
    assert!(wins.fits(wins.games(), true) && !wins.fits(wins.games(), false));
}

#[test]
fn intervals_cover_a_win_rate_and_a_rating_and_are_no_wider_than_that_needs() {
    for (chances, shares_deal) in [([30, 60], false), ([30, 60], true), ([55, 10], true)] {
        let play = |stream: &mut Stream| with_draws((0..200).map(|_| pair(stream, chances, shares_deal)));
        assert_covers(|stream| holds(play(stream).interval(), 0.6));
        // Odds of 3 to 2, shared between the two players.
        let elo = 1500.0 + 200.0 * 1.5f64.log10();
        assert_covers(|stream| holds(rate(2, &[(0, 1, play(stream))])[0].interval, elo));
    }
}

#[test]
fn repeated_looks_seldom_part_equal_players_and_find_a_lead_among_draws() {
    let verdict = |stream: &mut Stream, chances| {
        let mut wins = Wins::new(true);
        loop {
            let look = next_look(wins.games(), 2, 40);
            while wins.games() < look {
                add_pair(&mut wins, pair(stream, chances, true));
            }
            let lead = judge_leads([&wins].into_iter(), 0.0).remove(0);
            if lead.is_settled() || look > 3000 {
                return lead.verdict;
            }
        }
    };
    for chances in [[2, 96], [40, 20]] {
        let mistakes = share(300, |stream| verdict(stream, chances) != Verdict::Undecided);
        assert!(mistakes <= 0.05, "{chances:?}: {mistakes}");
    }
    assert!(share(100, |stream| verdict(stream, [10, 88]) == Verdict::Better) >= 0.95);
}
