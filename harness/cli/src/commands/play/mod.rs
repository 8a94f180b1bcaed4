//! `play`: a game in the terminal against a strategy or a bot.

mod duel;
mod par;
mod setup;

use std::hash::{BuildHasher, RandomState};

use duel::{Duel, Ending, PERSON, RIVAL};
use gunnery_engine::{Fault, Fleet, Game, Keys, Purpose, Stream};
use gunnery_experiments::{Error, Hide, Player};
use gunnery_strategies::{Order, Registry};

use super::{
    args::{bots::BotArgs, rules::RulesArgs},
    console::Console,
};
use crate::output::{Chart, counted, print_line};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery play
  gunnery play admiral2@edges --rules salvo --ships random
  gunnery play mine --bot \"mine=python3 my_bot.py\"")]
pub(super) struct Args {
    /// Your opponent: STRATEGY or STRATEGY@PLACEMENT
    #[arg(default_value = "admiral2@robust")]
    player: String,
    /// Your ships, as in "A1-A5 C1-C4 ..." with a shape as A1/B1/B2, or random [default: you are asked]
    #[arg(long, value_name = "FLEET")]
    ships: Option<String>,
    /// Let your opponent fire first
    #[arg(long)]
    second: bool,
    /// Repeat an earlier game [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = gunnery_experiments::parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    bots: BotArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let rules = &args.rules.resolve()?;
    let registry = args.bots.register(registry)?;
    let uniform = registry.placement("uniform", rules).map_err(Error::input)?;
    let Player { strategy, placement, .. } = Player::build(&args.player, &uniform, &registry, rules)?;
    let rival = strategy.name();

    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let key = |purpose| Keys::new(seed, purpose, 0).next_key();
    let own_stream = &mut Stream::new(key(Purpose::Fleet(1)));
    let given = match args.ships.as_deref().map(str::trim) {
        Some(ships) if ships.eq_ignore_ascii_case("random") => Some(setup::random_fleet(rules, own_stream)?),
        Some(ships) => {
            Some(Fleet::parse(ships, rules).map_err(|error| Error::input(format!("--ships: {error}")))?)
        }
        None => None,
    };
    let hidden = Hide::draw(&placement, rules, (seed, Order::File), 1);
    let hidden = hidden.map_err(|fault| blame(placement.name(), fault))?.swap_remove(0);
    let mut gunner = strategy.gunner(rules).map_err(|fault| blame(rival, fault))?;

    let console = &Console::open();
    print_line(format_args!("You against {rival}, under {} rules.", rules.name()))?;
    let asked = || setup::ask_for_fleet(console, rules, own_stream);
    let Some(own_fleet) = &given.map_or_else(asked, |fleet| Ok(Some(fleet)))? else { return Ok(()) };
    let begun = gunner.begin_match().and_then(|()| gunner.begin_game(key(Purpose::Shots(1))));
    begun.map_err(|fault| blame(rival, fault))?;
    print_line(format_args!("{}\n{}", duel::HELP, Chart::legend(rules)))?;

    let game = Game::duel(rules, [own_fleet, &hidden], if args.second { RIVAL } else { PERSON });
    let mut duel = Duel { console, rules, rival, own_fleet, game, gunner };
    let ending = duel.play()?;
    conclude(&mut duel, &ending, &hidden)?;
    print_line(format_args!("The hidden fleet was {hidden}. To meet it again, give --seed {seed}."))?;
    let own_shots = (duel.game.enemy_afloat(PERSON) == 0).then(|| duel.game.history(PERSON).shots().len());
    par::print(&registry, rules, &hidden, seed, own_shots)
}

fn conclude(duel: &mut Duel<'_>, ending: &Ending, hidden: &Fleet) -> Result<(), Error> {
    duel.draw(Some(hidden), duel.game.history(RIVAL).volleys().len().saturating_sub(1))?;
    let [own, rivals] = [PERSON, RIVAL].map(|player| counted(duel.game.score(player).shots, "shot"));
    match ending {
        Ending::Won => print_line(format_args!("You win, with {own}.")).and_then(|()| duel.debrief()),
        Ending::Lost => {
            print_line(format_args!("{} wins, with {rivals}.", duel.rival)).and_then(|()| duel.debrief())
        }
        Ending::Drawn => print_line(format_args!(
            "The game is drawn: both fleets are sunk, by your {own} and {rivals} of {}.",
            duel.rival
        ))
        .and_then(|()| duel.debrief()),
        Ending::Left => print_line(format_args!("You left the game after {own}.")),
    }
}

/// The error for a player's fault.
pub(super) fn blame(player: &str, fault: Fault) -> Error {
    match fault {
        Fault::Interrupted => Error::Interrupted,
        fault => Error::failed(format!("{player} {fault}")),
    }
}
