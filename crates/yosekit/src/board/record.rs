//! A position as a file records it.

use super::{Colour, Point, Position};
use crate::{Error, Result};

/// A position read from SGF, a plain diagram or a Sensei's Library diagram, with what the file says about it.
///
/// ```
/// use yosekit::board::{Colour, Record};
///
/// let record = Record::read(b"(;SZ[9]PB[Shusaku];B[cc]C[a note])", None)?;
/// assert_eq!((record.player(Colour::Black), record.comment()), (Some("Shusaku"), Some("a note")));
/// assert_eq!((record.move_number(), record.last_move()), (1, Some("C7".parse()?)));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) position: Position,
    pub(super) squares: Vec<Point>,
    pub(super) to_play: Option<Colour>,
    pub(super) ko: Option<Point>,
    pub(super) last_move: Option<Point>,
    pub(super) move_number: usize,
    /// Black's name, then White's.
    pub(super) players: [Option<String>; 2],
    pub(super) comment: Option<String>,
    pub(super) is_partial: bool,
    pub(super) notes: Vec<String>,
}

impl Record {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The points marked with squares, sorted. In SGF these come from the last node so far that has any.
    pub fn squares(&self) -> &[Point] {
        &self.squares
    }

    /// The side to play, if the file says or implies it.
    pub fn to_play(&self) -> Option<Colour> {
        self.to_play
    }

    /// The point that the side to play may not take at once, if the last move took a ko.
    pub fn ko(&self) -> Option<Point> {
        self.ko
    }

    /// The point of the last move, unless that was a pass.
    pub fn last_move(&self) -> Option<Point> {
        self.last_move
    }

    /// How many moves led to the position.
    pub fn move_number(&self) -> usize {
        self.move_number
    }

    /// A player's name.
    pub fn player(&self, colour: Colour) -> Option<&str> {
        self.players[colour as usize].as_deref()
    }

    /// The comment on the position, or the title of a diagram.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// Whether the file is a diagram that shows only part of its board. The rest was taken as empty.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// What the user should be told about how the file was read: that a second game was left out, say.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Plays the next move, which is a pass if there is no `point`.
    pub(super) fn play(&mut self, colour: Colour, point: Option<Point>) -> Result<()> {
        let number = self.move_number + 1;
        let played = point.map(|point| self.position.play(colour, point)).transpose().map_err(|error| {
            Error::input(format!("move {number} cannot be played: {}", error.cause()))
                .with_help(format!("mend the file, or read it up to move {}", number - 1))
        })?;
        let played = played.unwrap_or_default();
        const MOST_NOTES: usize = 5;
        if !played.lost.is_empty() && self.notes.len() < MOST_NOTES {
            self.notes.push(format!("move {number} is a suicide, so its chain was removed"));
        }
        (self.move_number, self.last_move) = (number, point);
        (self.ko, self.to_play) = (played.ko, Some(colour.opponent()));
        Ok(())
    }
}

/// A record that says nothing but the position.
impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Self {
            position,
            squares: Vec::new(),
            to_play: None,
            ko: None,
            last_move: None,
            move_number: 0,
            players: [None, None],
            comment: None,
            is_partial: false,
            notes: Vec::new(),
        }
    }
}
