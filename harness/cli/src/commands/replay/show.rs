//! A recorded game, drawn for people or written for programs.

use gunnery_engine::{History, Kind, Place, Rules, Shot, Turns, Volley, Wrecks, spell_volley};
use gunnery_experiments::{Error, Record, RulesSource, Step};
use serde_json::json;

use crate::output::{self, Chart, Format, Printable, Table, counted, row, side_by_side};

pub(super) struct Replay {
    pub(super) game: u64,
    pub(super) rules: Rules,
    pub(super) names: Vec<String>,
    pub(super) record: Record,
    pub(super) with_scores: bool,
}

impl Replay {
    pub(super) fn print(&self, format: Format) -> Result<(), Error> {
        match format {
            Format::Table => self.draw(),
            Format::Csv => self.table().print(Format::Csv),
            Format::Json => output::print_line(self.json()),
        }
    }

    fn volleys(&self) -> impl Iterator<Item = (&Step, Volley<'_>)> {
        let histories = &self.record.histories;
        self.record
            .steps
            .iter()
            .filter_map(|step| Some((step, histories[step.player].volleys_from(step.volley).next()?)))
    }

    fn name(&self, kind: Option<Kind>) -> Option<&str> {
        kind.map(|kind| self.rules.ship_name(kind))
    }

    fn json(&self) -> serde_json::Value {
        let targets = self.record.targets.iter().map(|fleet| {
            let ships = fleet.places().iter().zip(self.rules.ships()).map(|(place, &kind)| {
                let cells: Vec<_> = place.cells_from_head().map(|cell| cell.to_string()).collect();
                let mut ship = json!({ "name": self.rules.ship_name(kind), "cells": cells });
                if let Some(head) = place.head() {
                    ship["head"] = json!(head.to_string());
                }
                ship
            });
            ships.collect::<Vec<_>>()
        });
        let volleys = self.volleys().map(|(step, volley)| {
            let shot = |shot: &Shot| json!({ "cell": shot.cell().to_string(), "hit": shot.is_hit(), "ship": self.name(shot.ship()) });
            let shots: Vec<_> = volley.shots().iter().map(shot).collect();
            let sunk: Vec<_> = volley.sunk().iter().map(|&kind| self.name(kind)).collect();
            let cells = |wreck: &Place| wreck.cells_from_head().map(|cell| cell.to_string()).collect();
            let wrecks: Vec<Vec<_>> = volley.wrecks().iter().map(cells).collect();
            let mut volley = json!({ "player": step.player, "shots": shots, "sunk": sunk });
            if self.rules.wrecks() == Wrecks::Shown {
                volley["wrecks"] = json!(wrecks);
            }
            if self.with_scores {
                volley["scores"] = json!(step.scores);
            }
            volley
        });
        let (targets, volleys): (Vec<_>, Vec<_>) = (targets.collect(), volleys.collect());
        let mut game = json!({ "game": self.game, "targets": targets, "volleys": volleys });
        // Otherwise the last to fire is the winner.
        if self.rules.equal_turns() && self.names.len() == 2 {
            (game["winner"], game["drawn"]) = (json!(self.record.winner()), json!(self.record.is_drawn()));
        }
        (game["players"], game["rules"]) = (json!(self.names), json!(RulesSource::Given(self.rules.clone())));
        game
    }

    /// A row for each shot. A volley's sinkings stand on its last row.
    fn table(&self) -> Table {
        let shown = (self.rules.wrecks() == Wrecks::Shown).then_some("wrecks");
        let mut table = Table::new(
            ["volley", "player", "cell", "hit", "ship", "sunk", "sunk_ships"].into_iter().chain(shown),
        );
        for (number, (step, volley)) in self.volleys().enumerate() {
            for (index, shot) in volley.shots().iter().enumerate() {
                let is_last = index + 1 == volley.shots().len();
                let (sunk, wrecks) =
                    if is_last { (volley.sunk(), volley.wrecks()) } else { Default::default() };
                let names = sunk.iter().filter_map(|&kind| self.name(kind)).collect::<Vec<_>>().join("+");
                let (cell, hit) = (shot.cell().to_string(), shot.is_hit().to_string());
                let mut row = row![number, step.player, cell, hit, self.name(shot.ship()), sunk.len(), names];
                row.extend(
                    shown.map(|_| wrecks.iter().map(Place::to_string).collect::<Vec<_>>().join("+").into()),
                );
                table.push(row);
            }
        }
        table
    }

    fn draw(&self) -> Result<(), Error> {
        let (names, rules) = (&self.names, &self.rules);
        output::print_line(format!(
            "Game {} of {}, rules {}",
            self.game,
            names.join(" against "),
            rules.name()
        ))?;
        output::print_line(Chart::legend(rules))?;
        let unit = if rules.turns() == Turns::Salvo { "volley" } else { "shot" };
        let mut heard = [History::default(), History::default()];
        if self.record.steps.is_empty() {
            output::print(format!("\n{}", self.boards(&heard, None)))?;
        }
        for (step, volley) in self.volleys() {
            heard[step.player].push(volley);
            let (name, number, told) = (&names[step.player], step.volley + 1, spell_volley(volley, rules));
            output::print(format!(
                "\n{name}, {unit} {number}: {told}\n{}",
                self.boards(&heard, Some((step, volley)))
            ))?;
        }
        let effort = |player: usize| {
            let (shots, volleys) = (heard[player].shots().len(), heard[player].volleys().len());
            let volleys = (rules.turns() == Turns::Salvo).then(|| format!(", in {}", counted(volleys, unit)));
            counted(shots, "shot") + &volleys.unwrap_or_default()
        };
        let deed = if names.len() == 1 { "sank the fleet" } else { "won" };
        match self.record.winner() {
            Some(winner) => {
                output::print_line(format!("\n{} {deed} with {}.", names[winner], effort(winner)))
            }
            None if self.record.is_drawn() => {
                let [first, second] =
                    [0, 1].map(|player| format!("{} with {}", names[player], effort(player)));
                output::print_line(format!(
                    "\nThe duel is drawn, since each sank a fleet: {first}; {second}."
                ))
            }
            None => Ok(()),
        }
    }

    /// The board or boards once each player has heard this much.
    fn boards(&self, heard: &[History; 2], latest: Option<(&Step, Volley<'_>)>) -> String {
        let chart = |player: usize| {
            let own = latest.iter().filter(|(step, _)| step.player == player);
            let cells = own.flat_map(|(_, volley)| volley.shots()).map(|shot| shot.cell());
            Chart::new(&self.rules)
                .ships(self.record.targets[player].places())
                .history(&heard[player])
                .latest(cells)
        };
        if let [first, second] = &self.names[..] {
            return side_by_side(
                &chart(0).title(&format!("{first} fires at")),
                &chart(1).title(&format!("{second} fires at")),
            );
        }
        match latest {
            Some((Step { scores: Some(scores), volley, .. }, _)) => {
                let mut before = heard[0].clone();
                before.truncate(*volley);
                side_by_side(
                    &Chart::new(&self.rules).title("scores before").history(&before).shaded(scores),
                    &chart(0).title("after"),
                )
            }
            _ => chart(0).draw(),
        }
    }
}
