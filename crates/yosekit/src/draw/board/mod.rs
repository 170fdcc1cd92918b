//! Pictures of boards.

pub(super) mod canvas;

use canvas::{Canvas, Mark, ink_on};

use super::page::ACCENT;
use crate::board::{Colour, Record};

const ACCENT_TINT: &str = "#fbe0cc";
const LONGEST_NAME: usize = 40;

/// Draws a record's position as SVG. The stones of chains without liberties are crossed, the last move is
/// circled and the record's squares are kept. The caption names the players and says whether it is legal.
///
/// It has no limit. The text grows by about 100 bytes for each stone.
///
/// ```
/// let record = yosekit::board::Record::read(b"XO.\nO..\n", None)?;
/// assert!(yosekit::draw::position(&record).contains("1 chain has no liberty"));
/// # Ok::<(), yosekit::Error>(())
/// ```
pub fn position(record: &Record) -> String {
    let position = record.position();
    let chains = position.chains_without_liberties();
    let mut to_blame: Vec<_> = chains.iter().flat_map(|chain| chain.stones()).copied().collect();
    to_blame.sort_unstable();

    let mut canvas = Canvas::new(position.size());
    canvas.stones(position);
    canvas.tint(to_blame.iter().copied(), ACCENT_TINT);
    for &point in &to_blame {
        canvas.mark(point, Mark::Cross, ACCENT);
    }
    let squares = record.squares().iter().map(|&point| (point, Mark::Square));
    for (point, mark) in squares.chain(record.last_move().map(|point| (point, Mark::Circle))) {
        if to_blame.binary_search(&point).is_err() {
            canvas.mark(point, mark, ink_on(position.stone(point)));
        }
    }

    let verdict = match chains.len() {
        0 if record.is_partial() => "Legal, as far as the diagram shows".into(),
        0 => "Legal".into(),
        1 => "Illegal: 1 chain has no liberty".into(),
        many => format!("Illegal: {many} chains have no liberty"),
    };
    let captions: Vec<_> = game_caption(record).into_iter().chain([verdict]).collect();
    canvas.finish(&format!("A {} Go position", position.size()), &captions)
}

fn game_caption(record: &Record) -> Option<String> {
    let players = [Colour::Black, Colour::White].into_iter().filter_map(|colour| {
        Some(format!("{colour}: {}", record.player(colour)?.chars().take(LONGEST_NAME).collect::<String>()))
    });
    let moves = (record.move_number() > 0).then(|| format!("after move {}", record.move_number()));
    Some(players.chain(moves).collect::<Vec<_>>().join(" · ")).filter(|caption| !caption.is_empty())
}
