use super::{FINISHED, SETTLED, hane, run};
use crate::support::yose_with_input;

#[track_caller]
fn assert_says(game: &str, options: &[&str], typed: &str, expected: &[&str]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, game).unwrap();
    let arguments = [&["analyse", file.path().to_str().unwrap(), "--play"], options].concat();
    yose_with_input(&arguments, typed.as_bytes()).assert_says(expected);
}

#[test]
fn a_mistake_is_priced_and_can_be_taken_back() {
    let expected = [
        "You play Black. Best play gives B+0.5",
        "no move to undo",
        "D2 is already occupied",
        "Try E1. Gote, 2 points",
        "pass loses 2 points; best was E1",
        "White plays D1",
        "1 . . . O . . . .",
        "1 . . . . . . . .",
        "E1 is perfect",
        "White plays F1",
        "the result is B+0.5",
        "You played perfectly",
    ];
    assert_says(&hane(""), &[], "undo\nd2\nhint\npass\nundo\ne1\nd1\npass\n", &expected);
}

#[test]
fn a_lost_game_can_be_tried_again() {
    let expected = [
        "You play White",
        "A1 loses",
        "The game is over",
        "Your mistakes lost 1 point.",
        "The game is over. Type undo",
        "pass is perfect",
        "the result is W+5.5",
    ];
    assert_says(SETTLED, &["--to-play", "white"], "a1\npass\nb1\nundo\nundo\npass\n", &expected);
}

#[test]
fn a_guess_is_not_called_perfect() {
    let expected = ["(estimate)", "not yet an endgame", "found", "Stopped. Your mistakes so far lost about"];
    assert_says("(;SZ[9];B[ee];W[cc])", &["--node-limit", "1000"], "g7\n", &expected);
}

#[test]
fn the_game_cannot_come_from_standard_input() {
    run("analyse", FINISHED, &["--play"]).assert_refused("reads your moves");
}
