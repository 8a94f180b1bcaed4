//! A match between a person and a built-in player. The person's moves and a seed settle all of it.

use gunnery_engine::{Debrief, Fleet, Game, Gunner, Keys, Placer, Purpose, Rules, Stream, spell_shots};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Result,
    board::{cell_at, describe_volley, marks},
    fleet,
    players::Players,
};

const PERSON: usize = 0;
const RIVAL: usize = 1;

#[derive(Clone, PartialEq, Deserialize)]
struct Opponent {
    strategy: String,
    placement: String,
    /// Whether it remembers the earlier games.
    learns: bool,
    seed: u32,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged)]
enum Move {
    /// Begins a game. One that is still on is lost.
    Begin {
        fleet: String,
    },
    Fire {
        cells: Vec<usize>,
    },
}

#[derive(Deserialize)]
pub(crate) struct Match {
    opponent: Opponent,
    moves: Vec<Move>,
}

pub(crate) struct Duel {
    rules: Rules,
    opponent: Opponent,
    moves: Vec<Move>,
    gunner: Box<dyn Gunner>,
    placer: Box<dyn Placer>,
    /// The latest game, with each player's own fleet.
    game: Option<(Game, [Fleet; 2])>,
    games: u64,
    /// The person's wins, losses and draws.
    score: [u32; 3],
    /// The rival's volleys before its latest turn.
    seen: usize,
}

impl Duel {
    /// Describes a match's latest game. It goes on from the last match that was asked about, if it can.
    pub(crate) fn follow(last: &mut Option<Self>, played: &Match, players: &mut Players) -> Result<Value> {
        let known =
            last.take().filter(|it| it.opponent == played.opponent && played.moves.starts_with(&it.moves));
        let mut duel = known.map_or_else(|| Self::new(&played.opponent, players), Ok)?;
        played.moves[duel.moves.len()..].iter().try_for_each(|next| duel.play(next))?;
        last.insert(duel).describe()
    }

    fn new(opponent: &Opponent, players: &mut Players) -> Result<Self> {
        let rules = players.rules.clone();
        Ok(Self {
            gunner: players.strategy(&opponent.strategy)?.gunner(&rules)?,
            placer: players.placement(&opponent.placement)?.placer(&rules)?,
            opponent: opponent.clone(),
            rules,
            moves: Vec::new(),
            game: None,
            games: 0,
            score: [0; 3],
            seen: 0,
        })
    }

    fn play(&mut self, next: &Move) -> Result<()> {
        self.moves.push(next.clone());
        if let Move::Begin { fleet } = next {
            self.begin(Fleet::parse(fleet, &self.rules)?)?;
        }
        let (game, _) = self.game.as_mut().ok_or("no game has begun")?;
        if let Move::Fire { cells } = next {
            let cells =
                cells.iter().map(|&cell| cell_at(self.rules.board(), cell)).collect::<Result<Vec<_>>>()?;
            game.fire(&cells).map_err(|fault| format!("you would have {fault}"))?;
        }
        self.seen = game.history(RIVAL).volleys().len();
        while game.mover() == RIVAL && !game.is_over() {
            let mut cells = Vec::new();
            self.gunner.aim(game.history(RIVAL), game.shots_due(), &mut cells)?;
            game.fire(&cells)?;
        }
        if game.is_over() { self.end() } else { Ok(()) }
    }

    /// The person moves first in every other game.
    fn begin(&mut self, own: Fleet) -> Result<()> {
        self.score[RIVAL] += u32::from(self.game.as_ref().is_some_and(|(game, _)| !game.is_over()));
        if self.games == 0 || !self.opponent.learns {
            self.gunner.begin_match()?;
            self.placer.begin_match()?;
        }
        let key = |purpose| Keys::new(self.opponent.seed.into(), purpose, self.games).next_key();
        let hidden = self.placer.place(&self.rules, self.games, &mut Stream::new(key(Purpose::Fleet(0))))?;
        self.gunner.begin_game(key(Purpose::Shots(1)))?;
        self.game = Some((Game::duel(&self.rules, [&own, &hidden], self.games as usize % 2), [own, hidden]));
        self.games += 1;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let (game, fleets) = self.game.as_ref().ok_or("no game has begun")?;
        self.score[game.winner().unwrap_or(2)] += 1;
        let debrief = Debrief::default()
            .with_attack(&fleets[PERSON], game.history(RIVAL))
            .with_defence(game.history(PERSON));
        let debrief =
            game.winner().map_or(debrief.with_draw(), |winner| debrief.with_result(winner == RIVAL));
        self.gunner.end_game(&debrief)?;
        Ok(self.placer.end_game(&debrief)?)
    }

    fn describe(&self) -> Result<Value> {
        let (rules, (game, fleets)) = (&self.rules, self.game.as_ref().ok_or("no game has begun")?);
        let attack = |player: usize, seen: usize| {
            let history = game.history(player);
            json!({
                "shots": spell_shots(history, rules),
                "count": history.shots().len(),
                "marks": marks(rules, history),
                "latest": history.volleys_from(seen).map(|it| describe_volley(rules, it)).collect::<Vec<_>>(),
                "target": (player == RIVAL || game.is_over()).then(|| fleet::ships(rules, &fleets[1 - player])),
            })
        };
        let result = game.winner().map_or("drawn", |winner| if winner == PERSON { "won" } else { "lost" });
        Ok(json!({
            "own": attack(PERSON, game.history(PERSON).volleys().len().saturating_sub(1)),
            "rival": attack(RIVAL, self.seen),
            "due": game.shots_due(),
            "result": game.is_over().then_some(result),
            "game": self.games,
            "score": { "wins": self.score[PERSON], "losses": self.score[RIVAL], "draws": self.score[2] },
        }))
    }
}
