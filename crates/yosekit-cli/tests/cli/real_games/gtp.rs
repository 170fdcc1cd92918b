use std::io::{BufRead, BufReader, Write};

use super::{FINISHED, SETTLED, hane};
use crate::support::{command, yose_with_input};

/// The responses to some lines, with the game's file in place of `FILE`.
fn responses(game: &str, lines: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, game).unwrap();
    let run = yose_with_input(&["gtp"], lines.replace("FILE", file.path().to_str().unwrap()).as_bytes());
    assert!(run.stdout.ends_with("\n\n"), "{run:?}");
    run.answer().split("\n\n").map(|response| response.trim_end().into()).collect()
}

#[test]
fn lines_are_read_as_the_protocol_says() {
    let lines = "\u{feff}protocol_version\r\n\n# nothing\n7\tknown_command undo # why\nknown_command x\nfrob\n8 play b\nquit\nname\n";
    assert_eq!(
        responses("", lines),
        ["= 2", "=7 true", "= false", "? unknown command", "?8 syntax error", "="]
    );
    assert_eq!(
        responses("", &format!("komi {}\nname", "1 ".repeat(100_000))),
        ["? unknown command", "= yose"]
    );
}

#[test]
fn every_listed_command_is_known() {
    let listed = &responses("", "list_commands")[0][2..];
    let lines: String =
        listed.lines().filter(|&name| name != "quit").map(|name| format!("{name} ? ? ? ?\n")).collect();
    assert!(listed.lines().count() > 25 && !responses("", &lines).contains(&"? unknown command".into()));
    for line in responses("", "gogui-analyze_commands")[0][2..].lines() {
        let name = line.split('/').nth(2).unwrap().split(' ').next().unwrap();
        assert!(listed.lines().any(|known| known == name), "{line}");
    }
}

#[test]
fn a_bad_line_changes_nothing() {
    let bad = [
        "play w A1",
        "play w D9",
        "play green B2",
        "boardsize 25",
        "komi 6.3",
        "fixed_handicap 2",
        "set_free_handicap B2 C3",
        "loadsgf FILE",
        "loadsgf -",
        "kgs-rules ing",
        "time_settings 1 -1 1",
    ];
    let said =
        responses("(;B[", &format!("boardsize 3\nplay b a1\n{}\nshowboard\nundo\nundo", bad.join("\n")));
    assert!(said[2..2 + bad.len()].iter().all(|response| response.starts_with("? ")), "{said:?}");
    assert_eq!(said[2 + bad.len()..], ["= \n...\n...\nX..", "=", "? cannot undo"]);
}

#[test]
fn a_board_may_be_oblong() {
    let said =
        responses("", "boardsize 3 2\nshowboard\nrectangular_boardsize 2 3\nshowboard\nboardsize 2 20");
    assert_eq!(said, ["=", "= \n...\n...", "=", "= \n..\n..\n..", "? unacceptable size"]);
}

#[test]
fn handicap_stones_have_their_fixed_places() {
    let lines = "fixed_handicap 7\nboardsize 9\nfixed_handicap 10\nplace_free_handicap 3\nclear_board\nset_free_handicap A1 A1";
    let expected = [
        "= D4 Q16 D16 Q4 D10 Q10 K10",
        "=",
        "? invalid number of stones",
        "= C3 G7 C7",
        "=",
        "? bad vertex list",
    ];
    assert_eq!(responses("", lines), expected);
}

#[test]
fn a_finished_game_is_counted() {
    let lines = "loadsgf FILE\nfinal_score\nfinal_status_list dead\nkomi -6\nfinal_score\nkgs-rules chinese\nfinal_score";
    assert_eq!(responses(FINISHED, lines), ["=", "= W+6.5", "= E4", "=", "= 0", "=", "= B+1"]);
    assert_eq!(responses(SETTLED, "loadsgf FILE\nplay b pass\ngenmove w"), ["=", "=", "= pass"]);
}

#[test]
fn the_endgame_is_played_and_shown() {
    let lines = "loadsgf FILE 1\nreg_genmove w\nyose-plays\ngenmove b\ngenmove w\ngenmove b\nfinal_score";
    let said = responses(&hane(";B[aa]"), lines);
    assert_eq!(
        said[1..],
        ["= D1", "= LABEL E1 2\nCIRCLE E1\nTEXT Best play gives B+0.5", "= E1", "= F1", "= D1", "= B+0.5"]
    );
}

#[test]
fn an_opening_gets_a_legal_move_and_a_warning() {
    let run = yose_with_input(&["gtp"], b"boardsize 9\nplay b E5\nplay w C7\ngenmove b\n");
    assert!(!run.answer().contains('?') && run.stderr.contains("outside this engine's field"), "{run:?}");
}

#[test]
fn an_analysis_runs_until_the_next_command() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, hane("")).unwrap();
    let mut engine = command(&["gtp"]).spawn().unwrap();
    let (mut input, mut output) =
        (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut ask = |line: &str, count| {
        writeln!(input, "{line}").unwrap();
        output.by_ref().take(count).map(Result::unwrap).collect::<Vec<_>>()
    };
    ask(&format!("loadsgf {}", file.path().display()), 2);
    let kata = ask("3 kata-analyze W 50", 2);
    assert!(kata[0] == "=3" && kata[1].starts_with("info move D1 visits "), "{kata:?}");
    assert!(kata[1].contains(" scoreLead 1.5 ") && kata[1].contains(" pv D1 C1 E1"), "{kata:?}");
    let leela = ask("lz-analyze 50", 3);
    assert!(
        leela[..2] == ["", "="] && leela[2].starts_with("info move E1 ") && !leela[2].contains('.'),
        "{leela:?}"
    );
    assert_eq!(ask("quit", 3), ["", "= ", ""]);
    assert!(engine.wait().unwrap().success());
}
