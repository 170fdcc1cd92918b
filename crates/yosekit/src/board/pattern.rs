//! Boards with holes and with fixed points.

use std::fmt;

use super::Size;

/// What a point of a [`Pattern`] may hold.
///
/// ```
/// use yosekit::board::{Cell, Pattern};
///
/// let ring = Pattern::from_fn("3".parse()?, |row, column| match (row, column) {
///     (1, 1) => Cell::Off,
///     _ => Cell::Any,
/// });
/// assert_eq!(ring.to_string(), "???\n?#?\n???");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Anything: `?`.
    Any,
    /// No stone: `.`.
    Empty,
    /// A black stone: `X`.
    Black,
    /// A white stone: `O`.
    White,
    /// Not on the board, so neither a stone nor a liberty: `#`.
    Off,
}

/// A rectangle of [`Cell`]s: a shaped board, or the positions that have some points fixed.
///
/// ```
/// use yosekit::board::{Cell, Pattern};
///
/// let pattern = Pattern::parse("#?#\n?X?\n")?;
/// assert_eq!(pattern.size().to_string(), "2x3");
/// assert_eq!((pattern.cell(0, 0), pattern.cell(1, 1)), (Cell::Off, Cell::Black));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    size: Size,
    /// In reading order. `None` if all are [`Cell::Any`], so that an open board of any size takes no memory.
    cells: Option<Vec<Cell>>,
}

impl Pattern {
    /// The whole board, with nothing fixed.
    pub fn open(size: Size) -> Self {
        Self { size, cells: None }
    }

    /// The pattern whose cells are `cell(row, column)`, with row 0 on top. It takes a byte for each point.
    pub fn from_fn(size: Size, mut cell: impl FnMut(usize, usize) -> Cell) -> Self {
        let cells: Vec<_> =
            (0..size.points()).map(|index| cell(index / size.columns(), index % size.columns())).collect();
        Self { size, cells: cells.iter().any(|&cell| cell != Cell::Any).then_some(cells) }
    }

    /// The size of the rectangle.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether every cell is [`Cell::Any`].
    pub fn is_open(&self) -> bool {
        self.cells.is_none()
    }

    /// The cell in `row` and `column`, with row 0 on top. Outside the rectangle it is [`Cell::Off`].
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        if row >= self.size.rows() || column >= self.size.columns() {
            return Cell::Off;
        }
        self.cells.as_ref().map_or(Cell::Any, |cells| cells[row * self.size.columns() + column])
    }
}

/// Prints the diagram that [`Pattern::parse`] reads.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size.rows() {
            f.write_str(if row == 0 { "" } else { "\n" })?;
            for column in 0..self.size.columns() {
                f.write_str(match self.cell(row, column) {
                    Cell::Any => "?",
                    Cell::Empty => ".",
                    Cell::Black => "X",
                    Cell::White => "O",
                    Cell::Off => "#",
                })?;
            }
        }
        Ok(())
    }
}
