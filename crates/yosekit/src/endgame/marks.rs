//! Marked points, as a user writes them.

use itertools::Itertools;

use crate::board::{Point, Size};
use crate::{Error, Result};

const LONGEST_SIDE: usize = 256;

/// Reads points and rectangles, like `A1:E5` or `A1:C2,D1`, on a board of this size.
///
/// The points come sorted, each once. The cost is the rectangles' total area.
///
/// ```
/// let points = yosekit::endgame::parse_points("A1:B2, C1", "9".parse()?)?;
/// assert_eq!(points.len(), 5);
/// # Ok::<(), yosekit::Error>(())
/// ```
///
/// # Errors
/// If a name is not a point's, a point is off the board, no point is named, or a side of the board is above 256.
pub fn parse_points(text: &str, size: Size) -> Result<Vec<Point>> {
    const HOW: &str = "give two opposite corners, like A1:E5, or several pieces, like A1:C2,D1";
    check_size(size)?;
    let corner = |name: &str| {
        let point = name.parse::<Point>().map_err(|error| {
            let help = error.help().map_or(HOW.into(), |help| format!("{help}; {HOW}"));
            error.with_help(help)
        })?;
        on_board(point, size).map(|()| point)
    };
    let mut points = std::collections::BTreeSet::new();
    for piece in text.split([',', ';']).filter(|piece| !piece.trim().is_empty()) {
        let (from, to) = piece.split_once([':', '-']).unwrap_or((piece, piece));
        let (from, to) = (corner(from)?, corner(to)?);
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        points.extend(
            span(from.x(), to.x()).cartesian_product(span(from.y(), to.y())).map(|(x, y)| Point::new(x, y)),
        );
    }
    if points.is_empty() {
        return Err(Error::input("the region names no point").with_help(HOW));
    }
    Ok(points.into_iter().collect())
}

pub(super) fn on_board(point: Point, size: Size) -> Result<()> {
    let last = Point::new(size.columns() - 1, size.rows() - 1);
    size.contains(point).then_some(()).ok_or_else(|| {
        Error::input(format!("the region's point {point} is off the {size} board"))
            .with_help(format!("the board runs from A1 at the lower left to {last}"))
    })
}

pub(super) fn check_size(size: Size) -> Result<()> {
    (size.rows().max(size.columns()) <= LONGEST_SIDE).then_some(()).ok_or_else(|| {
        Error::limit(format!(
            "a {size} board is too large for an endgame: the longest side is {LONGEST_SIDE}"
        ))
        .with_help("cut out the part of the board that matters")
    })
}
