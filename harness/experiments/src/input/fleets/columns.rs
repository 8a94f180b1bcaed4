//! Where a sheet's header says that things are.

use csv::StringRecord;
use gunnery_engine::Rules;

use super::{
    collector::whole_part,
    column_roles::{Role, ship_text},
    records::Records,
    tokens::mentions_a_cell,
};

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub(super) struct Columns {
    pub(super) records: Records,
    roles: Vec<Option<Role>>,
    /// The column of each ship, or the one of the whole fleet.
    ships: Vec<usize>,
    /// The column of game numbers, if the sheet is a `games.csv`.
    game: Option<usize>,
}

/// What one row of a sheet says.
#[derive(Default)]
pub(super) struct Row {
    /// A fleet or a ship, unless the row has neither where the header leads one to look.
    pub(super) ships: Option<String>,
    pub(super) game: Option<String>,
    pub(super) count: Option<String>,
    /// What stays the same through the rows of one fleet.
    pub(super) group: Vec<String>,
}

impl Columns {
    pub(super) fn from_header(line: &str, rules: &Rules) -> Option<Self> {
        let delimiters = DELIMITERS.into_iter().rev().filter(|&delimiter| line.contains(delimiter));
        let readings = delimiters.map(Records::new).map(|mut records| (records.fields(line), records));
        let (names, records) = readings.max_by_key(|(names, _)| names.len())?;
        let names: Vec<_> = names.iter().map(|name| name.trim_matches(['*', '`', '"', '\''])).collect();
        if names.iter().filter(|name| !name.is_empty()).count() < 2 && rules.ships().len() > 1 {
            return None;
        }
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let column = |name: &str| names.iter().position(|other| other.eq_ignore_ascii_case(name));
        let mut ships = Vec::new();
        for &kind in rules.ships() {
            let is_free =
                |index: &usize| !ships.contains(index) && rules.kind_named(names[*index]) == Some(kind);
            ships.extend((0..names.len()).find(is_free));
        }
        if ships.len() < rules.ships().len() {
            let fleet = column("fleet").or(roles.iter().position(|&role| role == Some(Role::Fleet)));
            ships = fleet.into_iter().collect();
        }
        let is_games = !ships.is_empty() && !roles.contains(&Some(Role::Count));
        let game = column("strategy").and(column("game")).filter(|_| is_games);
        Some(Self { records, roles, ships, game })
    }

    pub(super) fn names_ships(&self) -> bool {
        !self.ships.is_empty()
    }

    /// Whether the header tells where ships are or how often they count. If not, it may be only a title.
    pub(super) fn is_telling(&self) -> bool {
        self.names_ships() || self.roles.iter().flatten().any(|&role| role.locates() || role == Role::Count)
    }

    pub(super) fn read(&mut self, line: &str, rules: &Rules) -> Row {
        let fields = self.records.fields(line);
        let field = |index: usize| fields.get(index).unwrap_or_default();
        let labelled = || self.roles.iter().zip(&fields).filter_map(|(role, field)| Some(((*role)?, field)));
        let fleet = self.ships.iter().map(|&index| field(index)).collect::<Vec<_>>().join("; ");
        let count = self.roles.iter().position(|&role| role == Some(Role::Count));
        let mut row = Row {
            game: self.game.map(|index| whole_part(field(index)).to_owned()),
            count: count.map(|index| field(index).to_owned()),
            ..Row::default()
        };
        // A column headed "fleet" may only number the rows.
        if mentions_a_cell(&fleet) || (self.game.is_some() && !fleet.is_empty()) {
            row.ships = Some(fleet);
        } else if labelled().any(|(role, field)| role.locates() && !field.is_empty()) {
            row.ships = Some(ship_text(labelled(), rules));
            let groups = labelled().filter(|(role, _)| matches!(role, Role::Group | Role::Fleet));
            row.group = groups.map(|(_, field)| field.to_owned()).collect();
        } else if self.game.is_none() {
            row.ships = self.with_cells(&fields);
        }
        row
    }

    /// Under a header with other names, the fields that have cells.
    fn with_cells(&self, fields: &StringRecord) -> Option<String> {
        let is_unclaimed = |role: &Option<Role>| !matches!(role, Some(Role::Name | Role::Group));
        let ships = fields
            .iter()
            .zip(&self.roles)
            .filter(|(field, role)| is_unclaimed(role) && mentions_a_cell(field));
        let ships: Vec<_> = ships.map(|(field, _)| field).collect();
        // One cell alone has its direction somewhere else on the line.
        let is_enough = ships.len() > 1 || ships.first().is_some_and(|field| field.len() > 3);
        (fields.len() == self.roles.len() && is_enough).then(|| ships.join("; "))
    }
}
