//! `play`, through pipes.

use crate::{
    bots::shell::SWEEP,
    scratch::{Scratch, Signal, assert_says, stop},
};

/// The bot hides at A1-A2, and fires along the row.
const ROW: &str = "play mine@mine --bot 'mine=sh bot.sh' --board 1x6 --fleet 2 --seed 1";

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_win_shows_the_fleet_and_what_the_strategies_needed() {
    let out = Scratch::with_bot(SWEEP).typing(ROW, "A5-A6\na1\nA 2\n").success();
    assert_says(
        &out,
        &["You fire: A2 hit. Sunk: 2.", "You win, with 2 shots.", "The hidden fleet was A1-A2."],
    );
    let table = out.split("Shots to sink that fleet:").nth(1).unwrap();
    assert_says(table, &["you", "random", "hunt-target", "parity", "density"]);
    assert!(!out.contains('\x1b'));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn the_rival_can_move_first_and_win() {
    let out = Scratch::with_bot(SWEEP).typing(&format!("{ROW} --ships A1-A2 --second"), "A1\nA2\n").success();
    assert_says(&out, &["mine wins, with 2 shots."]);
    assert_eq!(out.matches("You fire").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_mistyped_or_repeated_cell_is_explained_and_costs_no_turn() {
    let input = &b"A6\nA6\nB1\nwhat\nA1 A2\n\x1b[2J\xc3\n\nhint\nhelp\n"[..];
    let out = Scratch::with_bot(SWEEP).typing(&format!("{ROW} --ships A5-A6"), input).success();
    assert_says(
        &out,
        &["already called A6", "B1 is off the board", "\"what\" is not a cell", "this turn has 1"],
    );
    assert_says(&out, &["Possible: 4 fleets. Likeliest: A2 (50.0%).", "You left the game after 1 shot."]);
    assert_eq!(out.matches("mine fires").count(), 1);
    assert!(!out.contains('\x1b'));
}

#[test]
fn ships_are_placed_by_hand_with_undo_and_the_rest_at_random() {
    let input = "A1-A4\nA1-A5\nA1-D1\nJ1-J4\nundo\nB1-B4 C1-C3\nrandom\nquit\n";
    let out = Scratch::new().typing("play --seed 5", input).success();
    assert_says(&out, &["A1-A4 is 4 long", "A1-D1 overlaps A1-A5", "Submarine, 3 long> random"]);
    let own: Vec<&str> =
        out.split("Your fleet").nth(1).unwrap().lines().skip(1).take(11).map(|row| &row[36..]).collect();
    assert!(own[2].starts_with("B  #  #  #  #") && own[3].starts_with("C  #  #  #"), "{own:?}");
    assert_eq!(own.concat().matches('#').count(), 17);
}

#[test]
fn the_hidden_fleet_is_not_drawn_until_the_end() {
    let out = Scratch::new().typing("play --ships random --seed 5", "").success();
    let boards: Vec<usize> =
        out.split("Your fleet").skip(1).map(|boards| boards.matches('#').count()).collect();
    assert_eq!(boards, [17, 34]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_hit_earns_another_shot_where_the_rules_say_so() {
    let out = Scratch::with_bot(SWEEP)
        .typing(&format!("{ROW} --ships A5-A6 --turns again-on-hit"), "A1\nA2\n")
        .success();
    assert!(out.contains("You win") && !out.contains("mine fires"), "{out}");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_salvo_shrinks_as_the_persons_ships_sink() {
    let scratch = Scratch::with_bot("echo A1 A2");
    let line = "play mine --bot 'mine=sh bot.sh' --board 3x3 --fleet 2,2 --turns salvo --ships 'A1-A2 C1-C2'";
    let out = scratch.typing(line, "A1\nA1 A1\nA1 C3\n").success();
    assert_says(&out, &["this turn has 2", "already called A1", "Your 2 shots> A1 C3", "Your shot> "]);
}

#[test]
fn a_person_who_fires_row_by_row_loses_under_other_rules() {
    let cells = ('A'..='J').flat_map(|row| (1..=10).map(move |column| format!("{row}{column}\n")));
    let input: String = cells.collect();
    for rules in ["paper", "hasbro", "russian"] {
        let out = Scratch::new()
            .typing(&format!("play --rules {rules} --ships random --seed 2"), &*input)
            .success();
        assert_says(&out, &["admiral2 wins"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn moves_saved_as_utf16_read_like_clean_ones() {
    let input: Vec<u8> = "\u{feff}A5-A6\r\nA1\r\nA2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&Scratch::with_bot(SWEEP).typing(ROW, input).success(), &["You win, with 2 shots."]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_rivals_fault_is_reported() {
    let outcome = Scratch::with_bot("echo Z1").run(&format!("{ROW} --ships A1-A2 --second"));
    outcome.fails(1, &["mine fired at Z1", "< Z1"]);
}

#[test]
fn bad_settings_are_refused() {
    Scratch::new().run("play denisty").fails(2, &["density"]);
    Scratch::new().run("play --ships A1-A2").fails(2, &["--ships"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn ctrl_c_at_a_prompt_ends_the_line_and_exits_130() {
    for command in ["play", "advise"] {
        let scratch = Scratch::new();
        let child = scratch.converse(command);
        scratch.wait_for("printed", "> ");
        assert_eq!(stop(child, Signal::Interrupt), Some(130));
        assert!(scratch.read("printed").ends_with("> \n"));
    }
}
