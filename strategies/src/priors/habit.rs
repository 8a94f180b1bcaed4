//! The habits that a fit looks for. Each sorts the places of all shapes into groups, and gives each group a factor.

use gunnery_engine::{Board, Place};

use super::groups::{edge_distance, least_image, margins};

const REGIONS: [&str; 9] =
    ["top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"];

#[derive(Clone, Copy)]
pub(super) enum Habit {
    Edge,
    Alongside,
    Corner,
    Direction,
    EdgeDistance,
    Region,
    Pattern,
    Place,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Group {
    Number(usize),
    Place(Place),
}

impl Habit {
    /// The coarse ones come first, so that a fine one explains only what they leave.
    pub(super) const ALL: [Self; 8] = [
        Self::Edge,
        Self::Alongside,
        Self::Corner,
        Self::Direction,
        Self::EdgeDistance,
        Self::Region,
        Self::Pattern,
        Self::Place,
    ];

    pub(super) fn group(self, board: Board, place: Place) -> Group {
        let ((distance, is_alongside), (rows, columns)) = (edge_distance(board, place), place.extent());
        let third = |first: usize, last: usize, side: usize| 3 * (first + last + 1) / (2 * side);
        let (start, end) = (place.start(), place.end());
        Group::Number(match self {
            Self::Edge => usize::from(distance == 0),
            Self::Alongside => usize::from(distance == 0 && is_alongside),
            Self::Corner => usize::from(margins(board, place) == (0, 0)),
            Self::Direction => usize::from(rows > columns) + 2 * usize::from(rows == columns),
            Self::EdgeDistance => 2 * distance + usize::from(is_alongside),
            Self::Region => {
                3 * third(start.row(), end.row(), board.rows())
                    + third(start.column(), end.column(), board.columns())
            }
            Self::Pattern => return Group::Place(least_image(board, place)),
            Self::Place => return Group::Place(place),
        })
    }

    /// The habit in words, given a place of the group that it favours most.
    pub(super) fn describe(self, board: Board, favourite: Place) -> String {
        match (self, self.group(board, favourite)) {
            (Self::Edge, Group::Number(1)) => "likes edges".to_owned(),
            (Self::Edge, _) => "avoids edges".to_owned(),
            (Self::Alongside, Group::Number(1)) => "likes to lie along an edge".to_owned(),
            (Self::Alongside, _) => "seldom lies along an edge".to_owned(),
            (Self::Corner, Group::Number(1)) => "likes corners".to_owned(),
            (Self::Corner, _) => "avoids corners".to_owned(),
            (Self::Direction, Group::Number(1)) => "likes vertical ships".to_owned(),
            (Self::Direction, _) => "likes horizontal ships".to_owned(),
            (Self::EdgeDistance, _) => "minds the distance from the edge".to_owned(),
            (Self::Region, Group::Number(region)) => format!("likes the {}", REGIONS[region]),
            _ => "has favourite places".to_owned(),
        }
    }
}
