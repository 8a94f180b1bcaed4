//! A recorded game, drawn for people or written for programs.

use gunnery_engine::{Kind, Rules, Shot, Turns, Volley};
use gunnery_experiments::{Error, Record, Step, spell_volley};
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
                let cells: Vec<_> = place.cells().map(|cell| cell.to_string()).collect();
                json!({ "name": self.rules.ship_name(kind), "cells": cells })
            });
            ships.collect::<Vec<_>>()
        });
        let volleys = self.volleys().map(|(step, volley)| {
            let shot = |shot: &Shot| json!({ "cell": shot.cell().to_string(), "hit": shot.is_hit(), "ship": self.name(shot.ship()) });
            let shots: Vec<_> = volley.shots().iter().map(shot).collect();
            let sunk: Vec<_> = volley.sunk().iter().map(|&kind| self.name(kind)).collect();
            let mut volley = json!({ "player": step.player, "shots": shots, "sunk": sunk });
            if self.with_scores {
                volley["scores"] = json!(step.scores);
            }
            volley
        });
        json!({ "game": self.game, "targets": targets.collect::<Vec<_>>(), "volleys": volleys.collect::<Vec<_>>() })
    }

    /// A row for each shot. A volley's sinkings stand on its last row.
    fn table(&self) -> Table {
        let mut table = Table::new(["volley", "player", "cell", "hit", "ship", "sunk", "sunk_ships"]);
        for (number, (step, volley)) in self.volleys().enumerate() {
            for (index, shot) in volley.shots().iter().enumerate() {
                let sunk = if index + 1 == volley.shots().len() { volley.sunk() } else { &[] };
                let names = sunk.iter().filter_map(|&kind| self.name(kind)).collect::<Vec<_>>().join("+");
                let (cell, hit) = (shot.cell().to_string(), shot.is_hit().to_string());
                table.push(row![number, step.player, cell, hit, self.name(shot.ship()), sunk.len(), names]);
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
        output::print_line(Chart::LEGEND)?;
        let unit = if rules.turns() == Turns::Salvo { "volley" } else { "shot" };
        let mut fired = [0; 2];
        if self.record.steps.is_empty() {
            output::print(format!("\n{}", self.boards(fired, None)))?;
        }
        for (step, volley) in self.volleys() {
            fired[step.player] += volley.shots().len();
            let (name, number, told) = (&names[step.player], step.volley + 1, spell_volley(volley, rules));
            output::print(format!(
                "\n{name}, {unit} {number}: {told}\n{}",
                self.boards(fired, Some((step, volley)))
            ))?;
        }
        let Some(last) = self.record.steps.last().filter(|_| self.record.fault.is_none()) else {
            return Ok(());
        };
        let deed = if names.len() == 1 { "sank the fleet" } else { "won" };
        let volleys =
            (rules.turns() == Turns::Salvo).then(|| format!(", in {}", counted(last.volley + 1, unit)));
        let shots = counted(fired[last.player], "shot");
        output::print_line(format!(
            "\n{} {deed} with {shots}{}.",
            names[last.player],
            volleys.unwrap_or_default()
        ))
    }

    /// The board or boards once each player has fired so many shots.
    fn boards(&self, fired: [usize; 2], latest: Option<(&Step, Volley<'_>)>) -> String {
        let (board, Record { targets, histories, .. }) = (self.rules.board(), &self.record);
        let shots = |player: usize| &histories[player].shots()[..fired[player]];
        let chart = |player: usize| {
            let own = latest.iter().filter(|(step, _)| step.player == player);
            let cells = own.flat_map(|(_, volley)| volley.shots()).map(|shot| shot.cell());
            Chart::new(board).ships(targets[player].places()).shots(shots(player)).latest(cells)
        };
        if let [first, second] = &self.names[..] {
            return side_by_side(
                &chart(0).title(&format!("{first} fires at")),
                &chart(1).title(&format!("{second} fires at")),
            );
        }
        match latest {
            Some((Step { scores: Some(scores), .. }, volley)) => {
                let before = &shots(0)[..fired[0] - volley.shots().len()];
                side_by_side(
                    &Chart::new(board).title("scores before").shots(before).shaded(scores),
                    &chart(0).title("after"),
                )
            }
            _ => chart(0).draw(),
        }
    }
}
