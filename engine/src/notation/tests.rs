use super::*;
use crate::{Answers, RulesBuilder, Turns};

/// Four ships on 5x5 round an island at E5, each named by its text.
fn builder() -> RulesBuilder {
    let ships = ["X./X./XX", ".X./XXX", "HXX", "2"].map(|text| (text, text.parse().unwrap()));
    Rules::builder()
        .board("5x5".parse().unwrap())
        .shapes(ships)
        .blocked([Cell::new(4, 4)])
        .wrecks(Wrecks::Shown)
}

fn respell(text: &str, rules: RulesBuilder) -> String {
    let rules = rules.build().unwrap();
    parse_shots(text, &rules).map_or_else(|error| error.to_string(), |history| spell_shots(&history, &rules))
}

#[test]
fn a_wreck_is_written_one_way_however_it_was_read() {
    for (text, written) in [
        ("C4=hit,C5=sunk:2@C4-C5", "C4=hit,C5=sunk:2@C4-C5"),
        ("c5=s 2 @ c5 - c4 a1=m", "C5=sunk:2@C4-C5,A1=miss"),
        ("C2=sunk:x./x./xx@C2/A1/B1/C1", "C2=sunk:X./X./XX@A1/B1/C1/C2"),
        ("A2=sunk:.X./XXX@A2 / B1 / B2 / B3", "A2=sunk:.X./XXX@A2/B1/B2/B3"),
        ("A3=sunk:HXX@A1-A3", "A3=sunk:HXX@A3/A1/A2"),
    ] {
        assert_eq!(respell(text, builder()), written);
    }
    assert_eq!(respell("A1=sunk@A3-A1", builder().answers(Answers::Sunk)), "A1=sunk@A1/A2/A3");
}

#[test]
fn each_sinking_of_a_volley_keeps_its_wreck() {
    let rules = || builder().turns(Turns::Salvo).salvo_size(Some(2));
    assert_eq!(
        respell("C5=sunk:2@C4-C5+A1=sunk:HXX@A1-A3", rules()),
        "C5=hit+A1=hit+sunk:HXX@A1/A2/A3+sunk:2@C4-C5"
    );
    assert_eq!(
        respell("A1=miss,A2=miss", rules()),
        "shot 1: this volley has 1 shot, and 2 are due: join them by +"
    );
    assert!(respell("A1=miss+A2=miss+A3=miss", rules()).contains("at most 2 shots"));
}

#[test]
fn a_bad_wreck_names_its_cause() {
    for (text, cause) in [
        ("C5=sunk:2", "these rules show each wreck: write its cells after @, as in sunk:2@A1-A2"),
        ("C5=hit@C4-C5", "only a sinking has a wreck"),
        ("C5=sunk:2@", "the wreck \"\" is not a ship"),
        ("C5=sunk:7@C4-C5", "no ship is named \"7\""),
        ("C5=sunk:2@C5-C6", "off the 5x5 board"),
        ("D5=sunk:2@D5-E5", "lies on E5, which is blocked"),
        ("C5=sunk:2@C3-C5", "C3-C5 is 3 long, and the ship \"2\" is 2"),
        ("C1=sunk:X./X./XX@A2/B2/C1/C2", "a mirror image"),
        ("C5=sunk:2@A1-A2", "the wreck A1-A2 was not hit"),
        ("A2=sunk:HXX@A1-A3", "the head of the wreck A1-A3 was not hit"),
        ("E5=miss", "E5 is blocked"),
    ] {
        assert!(respell(text, builder()).contains(cause), "{}", respell(text, builder()));
    }
    assert!(respell("C5=sunk:2@C4-C5", builder().wrecks(Wrecks::Hidden)).contains("these rules hide wrecks"));
}
