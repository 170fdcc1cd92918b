//! The two colours, and points with their names.

use std::fmt;
use std::str::FromStr;

use crate::text::quoted;
use crate::{Error, Result};

const COLUMN_LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A player, or the colour of a stone.
///
/// ```
/// use yosekit::board::Colour;
///
/// assert_eq!("w".parse::<Colour>()?.opponent(), Colour::Black);
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Black.
    Black,
    /// White.
    White,
}

impl Colour {
    /// The other colour.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// Prints `Black` or `White`.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// Reads `black`, `white`, `b` or `w`, in either case.
impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Self::Black),
            "w" | "white" => Ok(Self::White),
            _ => {
                Err(Error::input(format!("{} is not a colour", quoted(text)))
                    .with_help("give black or white"))
            }
        }
    }
}

/// A point, named as Go programs name it: `A1` is the lower left, there is no column `I`, and after `Z`
/// come `AA`, `AB` and so on. Points sort by column, then by row.
///
/// ```
/// use yosekit::board::Point;
///
/// assert_eq!("j10".parse::<Point>()?, Point::new(8, 9));
/// assert_eq!(Point::new(25, 0).to_string(), "AA1");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    x: usize,
    y: usize,
}

impl Point {
    /// The point `x` steps to the right of `A1` and `y` steps above it.
    pub fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// Steps from the left edge.
    pub fn x(self) -> usize {
        self.x
    }

    /// Steps from the bottom edge.
    pub fn y(self) -> usize {
        self.y
    }
}

/// The letters of the column `x` steps from the left edge.
pub(crate) fn column_name(x: usize) -> String {
    let base = COLUMN_LETTERS.len();
    let mut name = if x < base { String::new() } else { column_name(x / base - 1) };
    name.push(COLUMN_LETTERS[x % base].into());
    name
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", column_name(self.x), self.y as u128 + 1))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim();
        let digits = name.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let column = name[..name.len() - digits.len()].bytes().try_fold(0_usize, |column, letter| {
            let digit = COLUMN_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
            column.checked_mul(COLUMN_LETTERS.len())?.checked_add(digit + 1)
        });
        match (column, digits.parse::<usize>()) {
            (Some(column @ 1..), Ok(row @ 1..)) if !digits.starts_with('+') => {
                Ok(Self::new(column - 1, row - 1))
            }
            _ => Err(Error::input(format!("{} is not a point", quoted(text)))
                .with_help("name it like D4: A1 is the lower left, and there is no column I")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_skip_i_and_go_on_after_z() {
        assert_eq!([0, 7, 8, 24, 25, 33, 50].map(column_name), ["A", "H", "J", "Z", "AA", "AJ", "BA"]);
        for point in (0..700).map(|x| Point::new(x, x / 3)) {
            assert_eq!(point.to_string().parse::<Point>().unwrap(), point);
        }
    }

    #[test]
    fn other_names_are_refused() {
        for text in ["", "A", "4", "I3", "A0", "A+1", "A1B", "é1", "ZZZZZZZZZZZZZZZZZZZZZ1"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
    }
}
