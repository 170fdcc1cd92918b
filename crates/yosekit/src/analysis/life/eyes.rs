//! Counts the eyes of an eye space from its shape.

use crate::analysis::grid::{Board, Cell, Set, Spot};
use crate::board::Colour;

/// A group with this many eyes needs no more thought. One with two may yet lose one.
pub const AMPLE: usize = 3;

/// The eyes that `colour` has in `space`, counted up to [`AMPLE`]. The space is her territory: empty points and dead
/// stones. `hostile` holds the opponent's living stones.
///
/// The count is hopeful: a space that one move could spoil counts as two eyes until that move is played. The search
/// tries the move, so the hope costs only depth.
#[inline(always)]
pub fn count(board: &Board, colour: Colour, mut space: Set, hostile: Set) -> usize {
    let mut eyes = 0;
    while eyes < AMPLE
        && let Some(part) = space.take_part()
    {
        eyes += in_part(board, colour, part, hostile);
    }
    eyes
}

#[inline(always)]
fn in_part(board: &Board, colour: Colour, part: Set, hostile: Set) -> usize {
    const ROOMY: usize = 9;
    if part.len() >= ROOMY {
        return AMPLE;
    }
    let mut real = part;
    for spot in part {
        if degree(spot, &part) <= 1 && is_false(board, colour, spot, &hostile) {
            real.remove(spot);
        }
    }
    match real.len() {
        0 => 0,
        1 | 2 => 1,
        4 if has_square(real) => 1,
        _ if vital_point(real).is_some_and(|spot| board.cell(spot) != Cell::Empty) => 1,
        _ => 2,
    }
}

/// Whether the opponent holds enough diagonal points to make the chains around `spot` connect there in the end.
#[inline(always)]
fn is_false(board: &Board, colour: Colour, spot: Spot, hostile: &Set) -> bool {
    is_flawed(board, spot, |diagonal| hostile.contains(diagonal))
        && board.chains_beside(spot, colour).ids().len() >= 2
}

/// Whether two corners of an eye are hostile, or one on the edge of the board.
#[inline(always)]
pub fn is_flawed(board: &Board, spot: Spot, is_hostile: impl Fn(Spot) -> bool) -> bool {
    let diagonals = spot.diagonals();
    let on_edge = diagonals.iter().any(|&diagonal| board.cell(diagonal) == Cell::Edge);
    diagonals.iter().filter(|&&diagonal| is_hostile(diagonal)).count() + usize::from(on_edge) >= 2
}

#[inline(always)]
fn degree(spot: Spot, shape: &Set) -> usize {
    spot.neighbours().iter().filter(|&&neighbour| shape.contains(neighbour)).count()
}

fn has_square(shape: Set) -> bool {
    let fills = |spot: Spot, (x, y)| shape.contains(spot.plus(Spot::step(x, y)));
    shape.into_iter().any(|spot| [(1, 0), (0, 1), (1, 1)].into_iter().all(|corner| fills(spot, corner)))
}

/// The point that decides between one eye and two in a connected shape (nakade): the middle of three points, of the
/// pyramid four, of the crossed or bulky five, or of the rabbity six.
pub fn vital_point(shape: Set) -> Option<Spot> {
    let neighbours = match shape.len() {
        3 => 2,
        4 => 3,
        5 if has_square(shape) => 3,
        5 => 4,
        6 if has_square(shape) => 4,
        _ => return None,
    };
    shape.into_iter().find(|&spot| degree(spot, &shape) == neighbours)
}

/// Whether capturing stones of this shape gives only one eye.
pub fn is_killing_shape(shape: Set) -> bool {
    shape.len() <= 2 || shape.len() == 4 && has_square(shape) || vital_point(shape).is_some()
}
