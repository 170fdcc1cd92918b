//! Stones on a board: chains, liberties and moves.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Colour, Point, Size};
use crate::{Error, Result};

const MOST_POINTS: usize = 1 << 22;

/// Stones on a rectangular board, legal or not. It prints as a diagram of `X`, `O` and `.`.
///
/// It takes a byte for each point. Listing stones or chains takes a pass over the board, and a move only as long
/// as the chains that it touches.
///
/// ```
/// use yosekit::board::{Colour, Position};
///
/// let mut position = Position::empty("2".parse()?)?;
/// position.play(Colour::White, "A1".parse()?)?;
/// position.play(Colour::Black, "A2".parse()?)?;
/// let played = position.play(Colour::Black, "B1".parse()?)?;
/// assert_eq!(played.captured.len(), 1);
/// assert_eq!(position.to_string(), "X.\n.X");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    /// In reading order.
    stones: Vec<Option<Colour>>,
}

/// Connected stones of one colour.
///
/// ```
/// use yosekit::board::{Colour, Record};
///
/// let chains = Record::read(b"XX.\nO..\n", None)?.position().chains();
/// let black = chains.iter().find(|chain| chain.colour() == Colour::Black).unwrap();
/// assert_eq!((black.stones().len(), black.liberties().len()), (2, 2));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    colour: Colour,
    stones: Vec<Point>,
    liberties: Vec<Point>,
}

impl Chain {
    /// The colour of the stones.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// The stones, sorted.
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// The empty points next to the chain, sorted.
    pub fn liberties(&self) -> &[Point] {
        &self.liberties
    }
}

/// What a move did.
///
/// ```
/// use yosekit::board::{Colour, Record};
///
/// let mut position = Record::read(b"XO.O\n.XO.\n", None)?.position().clone();
/// let played = position.play(Colour::Black, "C2".parse()?)?;
/// assert_eq!(played.captured, ["B2".parse()?]);
/// assert_eq!(played.ko, Some("B2".parse()?));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The opponent's stones that it removed.
    pub captured: Vec<Point>,
    /// The player's own stones that it removed: none, unless the move was a suicide.
    pub lost: Vec<Point>,
    /// The point where the opponent may not take back at once, if the move took a ko.
    pub ko: Option<Point>,
}

impl Position {
    /// The empty board.
    ///
    /// # Errors
    /// If it has more than 2^22 points (2048x2048).
    pub fn empty(size: Size) -> Result<Self> {
        if size.points() > MOST_POINTS {
            return Err(Error::limit(format!("a {size} position is past the limit of {MOST_POINTS} points")));
        }
        Ok(Self { size, stones: vec![None; size.points()] })
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`: `None` if it is empty or off the board.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        if self.size.contains(point) { self.stones[self.size.index(point)] } else { None }
    }

    /// Puts a stone on `point`, or clears it, and captures nothing.
    ///
    /// # Errors
    /// If the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) -> Result<()> {
        if !self.size.contains(point) {
            return Err(Error::input(format!("{point} is off the {} board", self.size)));
        }
        self.stones[self.size.index(point)] = stone;
        Ok(())
    }

    /// The stones of one colour, sorted.
    pub fn stones(&self, colour: Colour) -> Vec<Point> {
        self.sorted_points().filter(|&point| self.stone(point) == Some(colour)).collect()
    }

    /// Every chain, sorted by its first stone.
    pub fn chains(&self) -> Vec<Chain> {
        self.each_chain().collect()
    }

    /// The chains that make the position illegal.
    pub fn chains_without_liberties(&self) -> Vec<Chain> {
        self.each_chain().filter(|chain| chain.liberties.is_empty()).collect()
    }

    /// Whether every chain has a liberty.
    pub fn is_legal(&self) -> bool {
        self.each_chain().all(|chain| !chain.liberties.is_empty())
    }

    /// Plays a stone. The opponent's chains next to it that have no liberty are removed, and then its own
    /// chain if that has none. A position has no history, so the ko rule is the caller's to apply.
    ///
    /// # Errors
    /// If the point is occupied or off the board. The position is then unchanged.
    pub fn play(&mut self, colour: Colour, point: Point) -> Result<Played> {
        if self.stone(point).is_some() {
            return Err(Error::input(format!("{point} is already occupied")));
        }
        self.set(point, Some(colour))?;
        let (mut played, mut seen) = (Played::default(), FxHashMap::default());
        for neighbour in self.size.neighbours(point) {
            if self.stone(neighbour) == Some(colour.opponent()) {
                played.captured.extend(self.remove_if_surrounded(neighbour, &mut seen));
            }
        }
        played.captured.sort_unstable();
        played.lost = self.remove_if_surrounded(point, &mut seen);
        if let [taken] = played.captured[..] {
            let hostile = |next| next == taken || self.stone(next) == Some(colour.opponent());
            played.ko = self.size.neighbours(point).all(hostile).then_some(taken);
        }
        Ok(played)
    }

    /// The rows of the diagram, from the top.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |stone: &Option<Colour>| match stone {
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
            None => '.',
        };
        self.stones.chunks(self.size.columns()).map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// Every point's stone, in reading order.
    pub(crate) fn contents_mut(&mut self) -> &mut [Option<Colour>] {
        &mut self.stones
    }

    fn sorted_points(&self) -> impl Iterator<Item = Point> + use<> {
        itertools::iproduct!(0..self.size.columns(), 0..self.size.rows()).map(|(x, y)| Point::new(x, y))
    }

    fn each_chain(&self) -> impl Iterator<Item = Chain> {
        let mut seen = vec![false; self.stones.len()];
        self.sorted_points().filter_map(move |point| self.flood(point, &mut seen))
    }

    /// The chain at `start`, unless it was seen before.
    fn flood(&self, start: Point, seen: &mut [bool]) -> Option<Chain> {
        let colour = self.stone(start)?;
        let mut is_new = |point| !std::mem::replace(&mut seen[self.size.index(point)], true);
        let mut stones = is_new(start).then(|| vec![start])?;
        let mut liberties = Vec::new();
        let mut visited = 0;
        while let Some(&point) = stones.get(visited) {
            visited += 1;
            for neighbour in self.size.neighbours(point) {
                match self.stone(neighbour) {
                    None => liberties.push(neighbour),
                    Some(other) if other == colour && is_new(neighbour) => stones.push(neighbour),
                    Some(_) => {}
                }
            }
        }
        stones.sort_unstable();
        liberties.sort_unstable();
        liberties.dedup();
        Some(Chain { colour, stones, liberties })
    }

    /// Removes the chain at `start` unless it has a liberty. The search ends at the first liberty, or at a stone that
    /// an earlier search has `seen` and so left standing.
    fn remove_if_surrounded(&mut self, start: Point, seen: &mut FxHashMap<usize, Point>) -> Vec<Point> {
        let colour = self.stone(start);
        if seen.insert(self.size.index(start), start).is_some() {
            return Vec::new();
        }
        let (mut stones, mut visited) = (vec![start], 0);
        while let Some(&point) = stones.get(visited) {
            visited += 1;
            for neighbour in self.size.neighbours(point) {
                let index = self.size.index(neighbour);
                if self.stones[index].is_none() {
                    return Vec::new();
                } else if self.stones[index] == colour {
                    match seen.insert(index, start) {
                        None => stones.push(neighbour),
                        Some(origin) if origin != start => return Vec::new(),
                        Some(_) => {}
                    }
                }
            }
        }
        for &stone in &stones {
            self.stones[self.size.index(stone)] = None;
        }
        stones.sort_unstable();
        stones
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}
