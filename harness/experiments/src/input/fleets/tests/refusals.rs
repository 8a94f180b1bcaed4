//! Files that cannot be read as they are.

use gunnery_engine::Rules;

use super::{assert_all_refused, small};

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases = [
        ("A1-A3\nB5-D5\nA1-A2", 2, "B5-D5 is one ship of 3 too many, and the fleet lacks one of 2"),
        ("fleet\nA1-A3 C4-D4\n#N/A\n", 3, "#N/A is a formula that failed"),
        ("n,fleet\n1,#REF!\n2,A1-A3 C4-D4\n", 2, "#REF! is a formula that failed"),
        ("A1-A3\nA3-B3", 2, "A3-B3 overlaps A1-A3"),
        ("А1-А3 С4-D4", 1, "Cyrillic letter А (U+0410), a look-alike"),
        ("Al-A3 C4-D4", 1, "look-alike of the digit 1"),
        ("Frigate 1,1 1,3\nTug 3,4 4,4", 1, "pairs of numbers"),
        ("[\n[[[0, 0], [0, 1], [0, 2]], [[2, 3], [3, 3]]]]", 2, "pairs of numbers"),
        ("ship,x,y,dir\nTug,1,2,H", 2, "pairs of numbers"),
        ("A1-A3 C4-D4,7", 1, "header"),
        ("Sloop A1 H\nTug C4 V", 1, "give its length"),
        ("4 A1 H\n2 C4 V", 1, "A1-A4 is 4 long"),
        ("Frigate A1 left", 1, "runs off the board"),
        ("A1-A3\nC4-D4\nB5-D5\n", 3, "lacks a ship of 2"),
        ("game,ship,start,dir\n1,Frigate,A1,H\n2,Tug,C4,V", 2, "lacks a ship of 2"),
        ("fleet,count\nA1-A3 C4-D4,1.5", 2, "not a whole number"),
        ("fleet,count\nA1-A3 C4-D4,1000001", 2, "over 1,000,000 fleets"),
        ("Mine\n#####\n.....\n.....\n.....", 2, "as A1-A2 A3-A5 or as A1-A3 A4-A5"),
        ("###..\n.....\n...#.\n\n##...\n....#\n....#\n....#", 1, "has 3 of the 4 rows"),
        ("###..\n....\n...#.\n...#.", 2, "not a row of 5 cells"),
        ("###..\n.....\n...#.\n.....", 1, "has 4 cells other than"),
        (",,,,\nx,x,x,,\n,,,x,\n,,,x,\n,,,,", 1, "not clear on which line"),
        ("[\"A1-A3 C4-D4\",\n\"B5-D5 A1", 2, "not valid JSON"),
    ];
    assert_all_refused(&cases, &small());
}

#[test]
fn no_count_is_dropped() {
    let cases = [
        ("      2 A1-A3 C4-D4\n      1 B5-D5 A1-A2", 1, "2 stands beside a fleet"),
        ("1,A1-A3 C4-D4\n7,B5-D5 A1-A2", 2, "7 stands beside a fleet"),
        ("2x A1-A3 C4-D4\n3x B5-D5 A1-A2", 1, "2 stands beside a fleet"),
        ("A1-A3 C4-D4,2\nB5-D5 A1-A2,1", 1, "2 stands beside a fleet"),
        ("Ann,3,A1-A3 C4-D4", 1, "3 stands beside a fleet"),
        ("A1-A3 C4-D4 (2 times)", 1, "2 stands beside a fleet"),
        ("fleet,n\nA1-A3 C4-D4,2\nB5-D5 A1-A2,1", 2, "2 stands beside a fleet"),
        (r#"[["A1-A3 C4-D4", 2], ["B5-D5 A1-A2", 1]]"#, 1, "2 stands beside a fleet"),
        ("count  fleet\n1      A1-A3 C4-D4\n2      B5-D5 A1-A2", 1, "spaces separate"),
        ("fleet        count\nA1-A3 C4-D4  2", 1, "spaces separate"),
        ("fleet,count\nA1-A3 C4-D4,1,000", 2, "more values than the header"),
        ("count,fleet\n1,000,A1-A3 C4-D4", 2, "more values than the header"),
        (r#"{"fleet": ["A1-A3 C4-D4", "B5-D5 A1-A2"], "count": [2, 1]}"#, 1, "apart from"),
        (
            r#"{"fleet": {"0": "A1-A3 C4-D4", "1": "B5-D5 A1-A2"}, "count": {"0": 2, "1": 1}}"#,
            1,
            "apart from",
        ),
        (
            r#"{"columns": ["fleet", "count"], "data": [["A1-A3 C4-D4", 1], ["B5-D5 A1-A2", 2]]}"#,
            1,
            "apart from",
        ),
        (r#"{"A1-A3 C4-D4": 2, "B5-D5 A1-A2": 1}"#, 1, "the key of a number"),
    ];
    assert_all_refused(&cases, &small());
}

#[test]
fn no_fleet_is_dropped() {
    let cases = [
        ("game,fleet,other\n1,A1-A3 C4-D4,B5-D5 A1-A2", 2, "a second fleet under \"other\""),
        ("A1-A3 C4-D4; B5-D5 A1-A2", 1, "each fleet on its own line"),
        ("ship,ann,bob\nFrigate,A1-A3,B5-D5\nTug,C4-D4,A1-A2", 2, "if each column is a fleet"),
        ("A1-A3 C4-D4\n[[(1, 4), (2, 4), (3, 4)], [(0, 0), (0, 1)]]", 2, "pairs of numbers"),
        ("A1-A3 C4-D4\n1,4-3,4\n0,0-0,1", 2, "pairs of numbers"),
        ("[\"A1-A3 C4-D4\",\n[[[1, 4], [3, 4]], [[0, 0], [0, 1]]]]", 2, "pairs of numbers"),
        ("A1-A3 C4-D4\n5B-5D 1A-2A", 2, "the number first"),
        ("A1-A3 C4-D4\n\nTT...\n....F\n....F\n....F", 3, "a drawn board"),
        ("A1-A3 C4-D4 Bob: B5-D5 A1-A2", 1, "each fleet on its own line"),
        ("xxooooooooxooooxoooox\nxxxooooooooooxooooxo", 1, "not a row of 5 cells"),
        ("TT...\n....F\n....F\n....F\nA1-A3 C4-E4", 5, "lists ships among drawn boards"),
    ];
    assert_all_refused(&cases, &small());
}

#[test]
fn files_of_other_programs_are_refused_with_their_cause() {
    let dots = "..........\n".repeat(8);
    let (side_by_side, wide) =
        ("#####.....   #####.....\n".repeat(10), format!("#####.....\n...........\n{dots}"));
    let cases = [
        ("Vessel kind,Position,H or V\nCarrier,A1,H", 2, "ignored: \"Vessel kind\", \"H or V\""),
        ("Carrier,A1,HR\nBattleship,C3,VD", 1, "\"HR\" after A1 is neither a cell nor a direction"),
        ("ship,row,column,direction,length\nCarrier,A,,across,5", 2, "the cell under \"column\" is empty"),
        ("ship,start,rotation\nCarrier,A1,90", 2, "ignored: \"rotation\""),
        ("ship,start,orientation\nCarrier,A1,0", 2, "\"0\" under \"orientation\" cannot be read: write H, V"),
        ("// from the club\n[{\"count\": 2, \"fleet\": [\"A1-A5\"]}]", 1, "this comment comes before JSON"),
        ("[\n  // mine\n  \"A1-A5 C3-F3 H2-H4 E7-G7 J9-J10\"\n]", 2, "comment"),
        ("Carrier A1 H\nBattleship C3 V\nCruiser H2 H\nSubmarine E7 V\nPatrol J9 H", 5, "give its length"),
        ("A1 hor C3 vert H2 hor E7 vert J9 hor", 1, "\"hor\" after A1 is neither a cell nor a direction"),
        (r#"[[{"pos": "A1", "dir": "H"}]]"#, 1, "the key \"pos\" is unknown"),
        ("Carrier A1 north east", 1, "two directions"),
        ("Carrier: A1 E5", 1, "neither horizontal nor vertical"),
        ("A1-A5 C3-F3 H2-H4 E7-G7", 1, "lacks a ship of 2"),
        ("A1-A5 C3-F3 H2-H4 E7-G7 K9-K10", 1, "K9-K10 is off the 10x10 board"),
        ("A1-A5 C3-F3 H2-H4 E7-G7 J9-J1O", 1, "look-alike of the digit 0"),
        ("Mine\n1A-5A 3C-3F 2H-4H 7E-7G 9J-10J", 2, "the number first"),
        (&side_by_side, 1, "one below another"),
        (&wide, 2, "not a row of 10 cells"),
        ("****  *\n\n***  ***\n", 1, "with a mark for water"),
    ];
    assert_all_refused(&cases, &Rules::classic());
}
