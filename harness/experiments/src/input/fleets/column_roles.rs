//! What the name of a column, or a key in JSON, says about its values.

use gunnery_engine::{Cell, Rules};

use super::{
    collector::whole_part,
    tokens::{cell, is_among, mentions_a_cell},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Fleet,
    Count,
    /// What the rows of one fleet's ships have in common.
    Group,
    Name,
    Length,
    Cells,
    Row,
    Column,
    Direction,
    IsHorizontal,
    IsVertical,
}

const NAMES: [(Role, &str); 11] = [
    (Role::Fleet, "fleet fleets ships targets layout placements"),
    (Role::Count, "count counts times repeat repeats copies frequency freq occurrences"),
    (Role::Group, "game gameid gamenumber player fleetid board boardid round"),
    (Role::Name, "ship name shipname type shiptype class kind boat vessel"),
    (Role::Length, "length len size shiplength shipsize"),
    (
        Role::Cells,
        "cell cells squares start end from to bow stern head tail origin startcell endcell position positions pos \
         coordinate coordinates coord coords location locations place placement at",
    ),
    (Role::Row, "row startrow endrow rowstart rowend row1 row2 y starty endy y1 y2"),
    (
        Role::Column,
        "col column startcol startcolumn endcol endcolumn colstart colend col1 col2 x startx endx x1 x2",
    ),
    (Role::Direction, "direction dir orientation orient axis heading facing alignment"),
    (Role::IsHorizontal, "horizontal ishorizontal"),
    (Role::IsVertical, "vertical isvertical"),
];

impl Role {
    pub(super) fn of(name: &str) -> Option<Self> {
        let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        NAMES.iter().find(|(_, names)| is_among(&name, names)).map(|&(role, _)| role)
    }

    pub(super) fn locates(self) -> bool {
        self == Self::Cells || self.is_coordinate()
    }

    pub(super) fn is_coordinate(self) -> bool {
        matches!(self, Self::Row | Self::Column)
    }
}

/// One ship's fields, as the text that a person would write.
pub(super) fn ship_text<'a>(fields: impl Iterator<Item = (Role, &'a str)>, rules: &Rules) -> String {
    let (mut name, mut length, mut direction) = ("", "", "");
    let (mut cells, mut rows, mut columns) = (Vec::new(), Vec::new(), Vec::new());
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    for (role, value) in fields.filter(|(_, value)| !value.is_empty()) {
        let is_true = is_among(value, "true yes y t 1");
        match role {
            // A name such as S1 is no cell.
            Role::Name if rules.kind_named(name).is_none() && !mentions_a_cell(value) => name = value,
            Role::Length => length = whole_part(value),
            Role::Cells => cells.push(value.to_owned()),
            Role::Row => rows.push(whole_part(value)),
            Role::Column => columns.push(whole_part(value)),
            Role::Direction => direction = value,
            Role::IsHorizontal | Role::IsVertical if !is_true && !is_among(value, "false no n f 0") => {
                direction = value
            }
            Role::IsHorizontal => direction = if is_true { "across" } else { "down" },
            Role::IsVertical => direction = if is_true { "down" } else { "across" },
            _ => {}
        }
    }
    cells.extend(rows.iter().zip(columns).map(|(row, column)| match cell(&format!("{column}{row}")) {
        // With lettered columns the ship stays where its writer saw it, so that its direction holds.
        Some(turned) => Cell::new(turned.column(), turned.row()).to_string(),
        None => format!("{row}{}{column}", if is_number(row) { "," } else { "" }),
    }));
    let length = if length.is_empty() { String::new() } else { format!("({length})") };
    // Digits in a name from other rules are no length.
    let is_known = is_number(name) || rules.kind_named(name).is_some();
    let name = &if is_known { name.to_owned() } else { name.replace(|c: char| !c.is_alphabetic(), " ") };
    let is_id = is_number(name) && (!length.is_empty() || rules.kind_named(name).is_none());
    format!("{} {length} {} {direction}", if is_id { "" } else { name }, cells.join(" ")).trim().to_owned()
}
