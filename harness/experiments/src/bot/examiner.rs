//! Takes a bot through the protocol.

use gunnery_engine::{
    Answers, Attack, Board, Cell, Debrief, Fault, Keys, Purpose, Rules, Stream, Touching, Turns, Wrecks,
};
use gunnery_strategies::{Placement, Registry, Strategy};

use super::{Bot, Connection, Extension, Role};
use crate::arena::{Conditions, Duels, Player, PlayerFault, Solos};

const SEED: u64 = 1;
const GAMES: u64 = 3;

/// The presets, classic first, and rules that catch what they let a bot assume.
fn rule_sets() -> Vec<Rules> {
    let on = |rows, columns| Rules::builder().board(Board::new(rows, columns).expect("the sides are valid"));
    let shapes = ["X./X./XX", "X.X", ".H./XXX", "3"].map(|text| (text, text.parse().expect("it is a shape")));
    let odd = [
        on(4, 13).name("4x13 with no sinkings announced").lengths([5, 2, 1]).answers(Answers::Hit),
        on(12, 3)
            .name("12x3 with spaces in ships' names")
            .ships([("Tall Ship", 4), ("Patrol Boat", 2), ("Patrol Boat", 2)])
            .touching(Touching::Corners)
            .answers(Answers::HitName),
        on(1, 7).name("1x7 with volleys cut short").lengths([3, 2, 1]).turns(Turns::Salvo),
        on(5, 6)
            .name("5x6 with shown wrecks and volleys of two")
            .lengths([3, 2, 1])
            .wrecks(Wrecks::Shown)
            .turns(Turns::Salvo)
            .salvo_size(Some(2)),
        on(7, 9).name("7x9 with shapes that may be mirrored").shapes(shapes).flips(true),
        on(3, 11)
            .name("3x11 with blocked cells")
            .lengths([4, 3, 2])
            .blocked([(0, 0), (1, 4), (1, 5), (2, 10)].map(|(row, column)| Cell::new(row, column))),
    ];
    let presets = Rules::PRESETS.iter().filter_map(|name| Rules::preset(name));
    presets.chain(odd.map(|rules| rules.build().expect("the rules are valid"))).collect()
}

/// The steps of `check`. Each starts the bot afresh, so that one failure does not cause the next, and returns its fault.
pub struct Examiner {
    bot: Bot,
    /// The only rules to try, if the user named some.
    rules: Option<Rules>,
}

impl Examiner {
    /// The name that the bot must have.
    pub const NAME: &str = "bot";

    /// An examination under some rules, or else under a variety.
    pub fn new(bot: Bot, rules: Option<Rules>) -> Self {
        Self { bot, rules }
    }

    /// The rules that it tries.
    pub fn rule_sets(&self) -> Vec<Rules> {
        self.rules.clone().map_or_else(rule_sets, |rules| vec![rules])
    }

    /// The user's rules, or else a preset.
    fn rules_or(&self, preset: &str) -> Rules {
        self.rules.clone().or_else(|| Rules::preset(preset)).expect("it is a preset")
    }

    /// Returns what the bot offers to do.
    pub fn greeting(&self) -> Result<Vec<Role>, Fault> {
        Ok(Connection::open(&self.bot, &self.rules_or("classic"))?.offer().roles())
    }

    /// What the bot would have to offer for one of the rule sets to be tried. The user's own are tried regardless.
    pub fn unoffered(&self, rules: &Rules) -> Option<Extension> {
        Extension::needed_by(rules).next().filter(|_| self.rules.is_none())?;
        Connection::open(&self.bot, rules).ok()?.offer().lacks(rules)
    }

    /// Plays a few solo games.
    pub fn games(&self, role: Role, rules: &Rules) -> Result<(), Fault> {
        let (strategy, placement) = self.cast(role, rules);
        let solos = Solos::new(&conditions(rules, 1), &[strategy], &placement);
        solos.and_then(|mut solos| solos.play(0..GAMES)).map_err(|fault| fault.fault)
    }

    /// By default Salvo duels, in which volleys shrink and a game can end before the bot has sunk its fleet.
    pub fn matches(&self, role: Role) -> Result<(), Fault> {
        let rules = self.rules_or("salvo");
        let player = |name: &str, (strategy, placement)| Player {
            name: name.to_owned(),
            label: name.to_owned(),
            strategy,
            placement,
        };
        let players = [
            player(Self::NAME, self.cast(role, &rules)),
            player("rival", self.named("parity", "uniform", &rules)),
        ];
        let play = || {
            Duels::new(&conditions(&rules, GAMES), &players, &[[0, 1]])?.play([0, 1], 0..2 * GAMES).map(drop)
        };
        play().map_err(|fault: PlayerFault| fault.fault)
    }

    /// Plays them with lines that a later version might send.
    pub fn unknown_lines(&self, role: Role) -> Result<(), Fault> {
        Self::new(self.bot.clone().with_unknown_lines(), None).games(role, &self.rules_or("classic"))
    }

    /// A game must not depend on which process plays it, nor on what that process played before.
    pub fn repeat(&self, role: Role) -> Result<(), Fault> {
        let first = self.last_moves(role, &[0])?;
        for (games, when) in [(&[0][..], "in a new process"), (&[1, 0], "after another match")] {
            let again = self.last_moves(role, games)?;
            if let Some((index, (was, is))) = first.iter().zip(&again).enumerate().find(|(_, (a, b))| a != b)
            {
                let what = if role == Role::Shoot { "shot" } else { "ship" };
                return Err(Fault::Failed(format!(
                    "chose {was} for {what} {}, and {is} from the same seed {when}: \
                     take every random choice from the seed on the \"game\" line, and forget the past at \"match\"",
                    index + 1
                )));
            }
        }
        Ok(())
    }

    /// The bot must end when its input does.
    pub fn exit(&self) -> Result<(), Fault> {
        let exited = Connection::open(&self.bot, &self.rules_or("classic"))?.close();
        let lingered = "was still running a second after its input was closed, and was killed";
        if exited { Ok(()) } else { Err(Fault::Failed(lingered.to_owned())) }
    }

    /// Plays these games in one process, each as a match, and returns the bot's shots or ships in the last.
    fn last_moves(&self, role: Role, games: &[u64]) -> Result<Vec<String>, Fault> {
        let rules = self.rules_or("classic");
        let (strategy, placement) = self.cast(role, &rules);
        let (mut attack, mut placer) =
            (Attack::new(&rules, strategy.gunner(&rules)?), placement.placer(&rules)?);
        let mut moves = Vec::new();
        for &game in games {
            let key = |purpose| Keys::new(SEED, purpose, game).next_key();
            placer.begin_match()?;
            let fleet = placer.place(&rules, game, &mut Stream::new(key(Purpose::Fleet(0))))?;
            attack.parts().0.begin_match()?;
            let played = attack.begin(&fleet, key(Purpose::Shots(0))).and_then(|()| attack.finish());
            let (gunner, shots) = attack.parts();
            played
                .and_then(|_| gunner.end_game(&Debrief::default().with_attack(&fleet, shots)))
                .map_err(|fault| gunner.abandon(fault))?;
            moves = match role {
                Role::Shoot => shots.shots().iter().map(|shot| shot.cell().to_string()).collect(),
                Role::Place => fleet.places().iter().map(ToString::to_string).collect(),
            };
        }
        Ok(moves)
    }

    /// The bot in one role, and a built-in in the other.
    fn cast(&self, role: Role, rules: &Rules) -> (Strategy, Placement) {
        match role {
            Role::Shoot => self.named(Self::NAME, "uniform", rules),
            Role::Place => self.named("random", Self::NAME, rules),
        }
    }

    fn named(&self, strategy: &str, placement: &str, rules: &Rules) -> (Strategy, Placement) {
        let registry = self.bot.register(Registry::new()).expect("its name is free");
        let both = registry.strategy(strategy, rules).ok().zip(registry.placement(placement, rules).ok());
        both.expect("these players take every rule set of the check")
    }
}

fn conditions(rules: &Rules, match_length: u64) -> Conditions {
    Conditions { match_length, ..Conditions::new(rules, SEED) }
}
