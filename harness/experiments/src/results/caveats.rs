//! What a reader must know before trusting the figures.

use super::{Comparison, Results};
use crate::{
    Dealing, Message,
    message::{set, setting},
    stats::FEWEST_GAMES,
    text::{counted, grouped},
};

impl Results {
    /// A sentence for each limit of these figures. Show them wherever the figures are shown.
    pub fn caveats(&self) -> Vec<Message> {
        let caveats = [
            self.missing_intervals(),
            self.few_fleets(),
            self.part_of_a_file(),
            self.learnable_file(),
            self.earlier_stop(),
            self.unequal_first_moves(),
            self.too_few_to_adjust(),
            self.p_value_of_one(),
            self.rare_games(),
        ];
        let disqualified =
            self.disqualified().map(|(player, reason)| message!("{player} is disqualified: it {reason}."));
        let unplayed = self.analysis.iter().flat_map(|analysis| analysis.unplayed.clone());
        let of_players = disqualified.chain(self.random_shots()).chain(self.forfeits());
        caveats.into_iter().flatten().chain(unplayed).chain(of_players).collect()
    }

    fn forfeits(&self) -> impl Iterator<Item = Message> {
        self.summaries.iter().filter(|it| it.faults > 0).map(|it| {
            let (name, games) = (&it.strategy, counted(it.faults, "forfeited game"));
            message!("The figures of {name} include {games}, each scored as the whole board.")
        })
    }

    fn random_shots(&self) -> impl Iterator<Item = Message> {
        let solos = self.summaries.iter().map(|it| (&it.strategy, it.corrections));
        let duels = self.standings.iter().map(|it| (&it.player, it.corrections));
        solos.chain(duels).filter_map(|(name, corrections)| {
            let shots = counted(corrections.filter(|it| it.random_shots > 0)?.random_shots, "shot");
            Some(message!(
                "The figures of {name} include {shots} fired at random for it, after illegal replies."
            ))
        })
    }

    fn missing_intervals(&self) -> Option<Message> {
        self.summaries.first().filter(|summary| summary.interval.is_none())?;
        let (length, least) =
            (self.experiment.match_length, FEWEST_GAMES.max(2 * self.experiment.match_length));
        let needed = if length < least / 2 {
            counted(least, "game")
        } else {
            format!("two whole matches of {}", grouped(length))
        };
        Some(message!(
            "No interval is given, since one that covers 95% needs at least {needed}: play ",
            set("games", least),
            " or more."
        ))
    }

    fn rare_games(&self) -> Option<Message> {
        let units = if self.experiment.match_length == 1 { "games" } else { "matches" };
        let gap = self.experiment.widest_gap();
        self.awaits_rare_games.then(|| {
            message!(
                "The interval of a difference allows for {units} too rare to have been met yet, which could differ by {gap} shots. \
                 That is most of its width here, and twice the {units} would halve it."
            )
        })
    }

    fn too_few_to_adjust(&self) -> Option<Message> {
        self.summaries
            .first()
            .filter(|summary| self.experiment.is_luck_adjusted() && summary.adjusted.is_none())?;
        let least = gunnery_luck::Estimate::MIN_UNITS * self.experiment.match_length;
        Some(message!(
            "There are too few games or matches to take the luck out: play ",
            set("games", least),
            " or more."
        ))
    }

    fn p_value_of_one(&self) -> Option<Message> {
        let is_one = |it: &Comparison| it.at_its_most_precise().p_value == 1.0;
        let allowing =
            if self.experiment.margin().is_some() { "repeated looks" } else { "the number of comparisons" };
        self.comparisons.iter().any(is_one).then(|| {
            message!(
                "A p-value of 1 means that, allowing for {allowing}, the games give no evidence of a difference. \
                 It does not show that there is none: the interval says how large one could be."
            )
        })
    }

    /// Games that end before a file does have met only some of it.
    fn part_of_a_file(&self) -> Option<Message> {
        let experiment = &self.experiment;
        let lines = experiment.fleets.values().map(|fleets| fleets.len() as u64).max()?;
        let met = Some(self.fleets_dealt()).filter(|&met| 0 < met && met < lines && !experiment.is_part())?;
        let (what, part) =
            (self.what_holds(), format!("{} of the file's {}", grouped(met), counted(lines, "fleet")));
        Some(match experiment.shuffles_every_file() {
            true if experiment.is_tournament() => {
                message!("Each side of a pairing met at most a random {part}.")
            }
            true => message!("{what} for a random {part}: the others were not played."),
            false => message!(
                "{what} for the first {part} only: the others were not played. order=shuffled in the placement draws from them all."
            ),
        })
    }

    /// No way of dealing keeps a file's fleets from recurring.
    fn learnable_file(&self) -> Option<Message> {
        let experiment = &self.experiment;
        (experiment.is_tournament() && !experiment.bots.is_empty() && !experiment.fleets.is_empty()).then(
            || {
                "A file's fleets recur between pairings, so a bot that remembers them can gain by it. \
             A placement that draws its fleets, such as uniform, gives none away."
                    .into()
            },
        )
    }

    fn earlier_stop(&self) -> Option<Message> {
        self.stopped_unsettled.then(|| {
            message!(
                "An earlier version's test stopped this run, and today's would not have: give another ",
                setting("games"),
                " to go on."
            )
        })
    }

    /// The fleets that a file has dealt to one side. The two games of a pair of duels may share theirs.
    fn fleets_dealt(&self) -> u64 {
        let is_shared = self.experiment.is_tournament()
            && self.experiment.dealing().is_none_or(|it| it == Dealing::Shared);
        if is_shared { self.games.div_ceil(2) } else { self.games }
    }

    fn what_holds(&self) -> &'static str {
        if self.comparisons.is_empty() { "These figures hold" } else { "The verdict holds" }
    }

    fn few_fleets(&self) -> Option<Message> {
        let across = self.summaries.first().and_then(|summary| summary.across_fleets);
        let lines = self.experiment.fleets.values().map(|fleets| fleets.len() as u64).min();
        let games = self.fleets_dealt();
        let fleets = across.map(|across| across.distinct_fleets).or(lines.filter(|&lines| lines < games))?;
        let what = self.what_holds();
        let others = match across.and_then(|across| across.interval) {
            Some(_) => "For other fleets like them, read the interval across fleets",
            None => "Other fleets may give another result",
        };
        let fleets = counted(fleets, "fleet");
        Some(message!(
            "{what} for those {fleets} only: the file's fleets were played more than once. {others}."
        ))
    }

    /// The first move can be worth a large share of a game, so the excess matters once it nears the luck of the games.
    fn unequal_first_moves(&self) -> Option<Message> {
        let (unit, games) = (self.experiment.unit(), self.games);
        let excess = (games % unit).min(unit - games % unit);
        let is_worth_having = self.experiment.is_tournament() && !self.experiment.rules.equal_turns();
        (is_worth_having && 16 * excess * excess > games).then(|| {
            let (most, all) = (grouped((games + excess) / 2), counted(games, "game"));
            message!(
                "The first move is not balanced, which biases the ranking: in each pairing one player had it in {most} of {all}. ",
                set("games", games.next_multiple_of(unit)),
                " cures that."
            )
        })
    }

    /// A clause for each built-in strategy that is known to play these rules badly.
    pub fn weakness_notes(&self) -> impl Iterator<Item = String> {
        let experiment = &self.experiment;
        let strategies = experiment.players.iter().filter_map(|player| player.split('@').next());
        let built_in = strategies.filter(|strategy| !experiment.is_bot(strategy));
        let weaknesses =
            built_in.filter_map(|strategy| gunnery_strategies::weakness(strategy, &experiment.rules));
        let mut distinct: Vec<_> = weaknesses.collect();
        distinct.sort();
        distinct.dedup();
        distinct.into_iter().map(|weakness| format!("{weakness}: admiral2 is far stronger here"))
    }

    /// A clause for each strategy that had to estimate something that it otherwise computes exactly.
    pub fn estimate_notes(&self) -> impl Iterator<Item = String> {
        let solos = self.summaries.iter().map(|it| (&it.strategy, it.estimated, it.games));
        let duels = self.standings.iter().map(|it| (&it.player, it.estimated, it.games));
        solos.chain(duels).filter(|&(_, estimated, _)| estimated > 0).map(|(name, estimated, games)| {
            let share = format!("{} of {}", grouped(estimated), counted(games, "game"));
            format!("in {share}, {name} used a seeded estimate where the exact answer was out of reach")
        })
    }
}
