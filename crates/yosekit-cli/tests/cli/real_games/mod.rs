mod answers;
mod files;
mod gtp;
mod practice;
mod refusals;
mod sheet;

use crate::support::{Run, yose_with_input};

/// Black has 5 points. White has 10, and the dead stone at E4.
const FINISHED: &str = "(;SZ[5]RU[Japanese]KM[0.5]AB[ba:be][eb]AW[ca:ce])";
/// The same with a white stone on E2, where Black could otherwise still make a seki.
const SETTLED: &str = "(;SZ[5]RU[Japanese]KM[0.5]AB[ba:be][eb]AW[ca:ce][ed])";

/// Each side has 14 points, until one of them plays the hane on the first line and so leads by one.
///
/// ```text
/// ...XO...
/// ...XO...
/// XXXXOOOO
/// ..XXOO..
/// .X.XO.O.
/// ........
/// ```
const HANE_STONES: &str = "SZ[8:6]RU[Japanese]KM[0.5]AB[da:de][ac:cc][cd][be]AW[ea:ee][fc:hc][fd][ge]";

/// The position with the hane, and these further properties and nodes.
fn hane(more: &str) -> String {
    format!("(;{HANE_STONES}{more})")
}

/// Black passes, and White plays the hane.
const PASSED: &str = ";B[];W[df];B[cf];W[ef];B[];W[]";

fn run(command: &str, game: &str, options: &[&str]) -> Run {
    yose_with_input(&[&[command, "-"], options].concat(), game.as_bytes())
}
