//! Shaped ships, heads and blocked cells.

use std::path::Path;

use gunnery_engine::{Cell, Rules};
use gunnery_strategies::Options;

use super::{Reading, assert_all_give, assert_all_refused, parse};

const FLEET: &str = "A1/B1/B2 D3/D1/D2 A4-B4";

fn shaped(board: &str, ships: &[(&str, &str)]) -> Rules {
    let ships = ships.iter().map(|&(name, shape)| (name, shape.parse().unwrap()));
    Rules::builder().board(board.parse().unwrap()).shapes(ships).build().unwrap()
}

/// A corner, a straight ship with its head at one end, and a line, round an island at C5.
fn harbour() -> Rules {
    let rules = shaped("4x5", &[("Corner", "X./XX"), ("Dart", "HXX"), ("Tug", "2")]);
    rules.to_builder().blocked([Cell::new(2, 4)]).build().unwrap()
}

#[test]
fn lines_sheets_and_json() {
    let texts = [
        FLEET,
        "A4-B4 D3/D2/D1 B2/A1/B1",
        "b4/a4, d3-d1, b2/b1/a1",
        "A1 B1 B2; D3 D2 D1; A4 B4",
        "A1 B1 B2 / D3 D2 D1 / A4 B4",
        "Tug A4 down\nDart D3 left\nCorner: B1/B2/A1\n",
        "B1 B2 A1\nD3 to D1\nA4 B4\n",
        "strategy,game,shots,turns,fleet\ndensity,0,9,9,A1/B1/B2 D3/D1/D2 A4-B4\n",
        "Tug,Dart,Corner\nA4-B4,D3/D2/D1,\"A1, B1, B2\"\n",
        "ship,cells,head\nCorner,A1 B1 B2,\nDart,D1-D3,D3\nTug,A4-B4,\n",
        r#"[["A4-B4", "A1/B1/B2", "D3/D1/D2"]]"#,
        r#"[[["A4", "B4"], ["A1", "B1", "B2"], ["D3", "D1", "D2"]]]"#,
        r#"[{"name": "Dart", "cells": ["D1", "D2", "D3"], "head": "D3"}, {"cells": "A1/B1/B2"}, {"cells": "A4-B4"}]"#,
    ];
    assert_all_give(&texts, &[FLEET], &harbour());
}

#[test]
fn the_reading_options_apply_to_each_cell() {
    for (options, text) in [
        ("letters=columns", "A1/A2/B2 C4/A4/B4 D1-D2"),
        ("numbers=row-column,origin=0", "0,0/1,0/1,1 3,2/3,0/3,1 0,3-1,3"),
        ("numbers=column-row,origin=1", "[[[[1,1], [1,2], [2,2]], [[3,4], [2,4], [1,4]], [[4,1], [4,2]]]]"),
    ] {
        let reading =
            Reading::from_options(&mut Options::parse(&format!("file:{options}")).unwrap()).unwrap();
        let file = parse(Path::new("f"), text, &harbour(), reading).map_err(|error| error.to_string());
        assert_eq!(file.unwrap().fleets[0].to_string(), FLEET, "{options}");
    }
}

#[test]
fn drawn_boards_may_mark_heads_and_islands() {
    let texts = [
        "#..#.\n##.#.\n.....\n##H..\n",
        "X..X.\nXX.X.\n....X\nXXH..\n",
        "   1  2  3  4  5\nA  #  .  .  #  .\nB  #  #  .  #  .\nC  .  .  .  .  ^\nD  #  #  H  .  .\n",
        "c..t.\ncc.t.\n....I\nddD..\n",
        "1,0,0,3,0\n1,1,0,3,0\n0,0,0,0,9\n2,2,4,0,0\n",
        r#"[["x..x.", "xx.x.", "....#", "xxh.."]]"#,
    ];
    assert_all_give(&texts, &[FLEET], &harbour());
    assert_all_give(
        &["HXX..\nX...X\nXX..X\n.....\n"],
        &["B1/C1/C2 A1/A2/A3 B5-C5"],
        &harbour().to_builder().blocked([]).build().unwrap(),
    );
}

#[test]
fn a_head_is_found_where_the_shape_leaves_one_choice() {
    let texts = [
        "B1/A3/B2/B3/B4/B5/C3/D2/D3/D4",
        "D4 D3 D2 C3 B5 B4 B3 B2 B1 A3",
        "Aeroplane\n..#..\n#####\n..#..\n.###.\n",
        "..2..\n11111\n..1..\n.111.\n",
    ];
    let rules = shaped("4x5", &[("Plane", "..H../XXXXX/..X../.XXX.")]);
    assert_all_give(&texts, &["A3/B1/B2/B3/B4/B5/C3/D2/D3/D4"], &rules);
}

#[test]
fn ships_may_be_named_by_their_drawings_and_have_gaps() {
    let rules = shaped("4x5", &[".X./XXX", "2x2", "X.X", "3"].map(|text| (text, text)));
    let texts = [
        "X.X C5/C3 3 D1-D3 2x2 A4/A5/B4/B5 .X./XXX A2/B1/B2/B3",
        "3,X.X,2x2,.X./XXX\nD1-D3,C3/C5,A4/A5/B4/B5,A2/B1/B2/B3",
        "ship,cells\n.X./XXX,A2 B1 B2 B3\n2x2,A4 A5 B4 B5\nX.X,C3 C5\n3,D1 D2 D3",
        ".a.bb\naaabb\n..c.c\nddd..",
    ];
    assert_all_give(&texts, &["A2/B1/B2/B3 A4/A5/B4/B5 C3/C5 D1-D3"], &rules);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases = [
        ("A4-B4\nD2/D1/D3\nA1/B1/B2", 2, "the head of D1-D3 is D1 or D3: write it first"),
        ("ship,cells,head\nDart,D1-D3,D2", 2, "the head of D1-D3 is D1 or D3, not D2"),
        ("#..#.\n##.#.\n.....\n###..\n", 1, "the heads are not clear"),
        ("#..#.\n##.#.\n.....\n#H#..\n", 1, "with a head on each H"),
        ("A1/B1/B2\nB5-C5\nD3-D1", 2, "B5-C5 lies on C5, which is blocked"),
        ("#....\n##..#\n....#\n##H..\n", 1, "a ship is drawn on C5, which is blocked"),
        ("A1/B1/B3 D3-D1 A4-B4", 1, "A1/B1/B3 is X../X.X, and the rules' ships are X./XX, HXX, 2"),
        ("A1/B1/A1 D3-D1 A4-B4", 1, "lists A1 twice"),
        ("A1-B2 D3-D1 A4-B4", 1, "write every cell of a shaped ship"),
        ("Corner A1 down", 1, "place only a straight ship"),
        ("D3-D1 A4-B4", 1, "lacks a ship of the shape X./XX"),
    ];
    assert_all_refused(&cases, &harbour());
    let mirrored = [("A2/B2/C1/C2", 1, "a mirror image that these rules do not allow")];
    assert_all_refused(&mirrored, &shaped("4x5", &[("Hook", "X./X./XX")]));
    let touching = [("###..\n###..\n.....\n.....", 1, "split in more than one way")];
    assert_all_refused(&touching, &shaped("4x5", &[("Corner", "X./XX"); 2]));
}

#[test]
fn a_line_is_told_from_a_straight_ship_with_a_head_in_any_order() {
    let rules = shaped("3x4", &[("Barge", "3"), ("Dart", "HXX")]);
    let texts = ["C1-C3 A1/A2/A3", "A1/A2/A3\nC1-C3\n", "C1-C3 A1-A3", "H X X .\n. . . .\nX X X .\n"];
    assert_all_give(&texts, &["C1-C3 A1/A2/A3"], &rules);
}
