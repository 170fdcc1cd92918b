//! A board to draw on.

use std::ops::Range;

use svg::Node;
use svg::node::element::{Circle, Group, Path};

use crate::board::{Colour, Point, Position, Size, column_name};
use crate::draw::page::{FAINT_INK, INK, PAPER, centred_text, document, text_width};

/// Pixels from one point to the next.
pub const SPACING: f64 = 32.0;
pub const STONE_RADIUS: f64 = 15.0;
/// Pixels from the outermost points to the picture's edge.
const MARGIN: f64 = 44.0;
const CAPTION_SIZE: f64 = 13.0;
const CAPTION_LEADING: f64 = 19.0;

/// A mark on a point or a stone.
#[derive(Clone, Copy)]
pub enum Mark {
    Circle,
    Cross,
    Square,
}

/// A board, or a window on one, with its grid and coordinates. Tints lie under the grid, and all else over it
/// in the order drawn. Points outside the window are left out.
pub struct Canvas {
    size: Size,
    xs: Range<usize>,
    ys: Range<usize>,
    tints: Group,
    figures: Group,
}

impl Canvas {
    /// The whole board.
    pub fn new(size: Size) -> Self {
        Self::window(size, 0..size.columns(), 0..size.rows())
    }

    /// The points whose `x` and `y` lie in these ranges, which must meet the board.
    pub fn window(size: Size, xs: Range<usize>, ys: Range<usize>) -> Self {
        let (xs, ys) = (xs.start..xs.end.min(size.columns()), ys.start..ys.end.min(size.rows()));
        Self { size, xs, ys, tints: Group::new(), figures: Group::new() }
    }

    pub fn width(&self) -> f64 {
        2.0 * MARGIN + SPACING * (self.xs.len() - 1) as f64
    }

    pub fn height(&self) -> f64 {
        2.0 * MARGIN + SPACING * (self.ys.len() - 1) as f64
    }

    /// The pixel at the centre of `point`.
    pub fn centre(&self, point: Point) -> (f64, f64) {
        let right = point.x() as f64 - self.xs.start as f64;
        let down = (self.ys.end - 1) as f64 - point.y() as f64;
        (MARGIN + SPACING * right, MARGIN + SPACING * down)
    }

    /// Fills the squares around `points`.
    pub fn tint(&mut self, points: impl IntoIterator<Item = Point>, fill: &str) {
        let squares =
            points.into_iter().filter_map(|point| self.shown(point)).map(|(x, y)| square(x, y, SPACING));
        let outline: String = squares.collect();
        self.tints.append(Path::new().set("d", outline).set("fill", fill));
    }

    pub fn stones(&mut self, position: &Position) {
        for point in self.size.all_points() {
            if let Some(colour) = position.stone(point) {
                self.stone(point, colour);
            }
        }
    }

    pub fn stone(&mut self, point: Point, colour: Colour) {
        let Some((x, y)) = self.shown(point) else { return };
        let (class, fill) = if colour == Colour::Black { ("black", INK) } else { ("white", PAPER) };
        self.add(disc(x, y, STONE_RADIUS).set("class", class).set("fill", fill).set("stroke", INK));
    }

    pub fn mark(&mut self, point: Point, mark: Mark, ink: &str) {
        let Some((x, y)) = self.shown(point) else { return };
        let (class, outline) = match mark {
            Mark::Circle => ("circle", format!("M{} {y}a7 7 0 1 0 14 0a7 7 0 1 0-14 0", x - 7.0)),
            Mark::Cross => ("cross", format!("M{} {}l13 13m0-13l-13 13", x - 6.5, y - 6.5)),
            Mark::Square => ("square", square(x, y, 13.0)),
        };
        let weight = if matches!(mark, Mark::Cross) { 3.0 } else { 1.6 };
        let path = Path::new().set("class", class).set("d", outline).set("fill", "none").set("stroke", ink);
        self.add(path.set("stroke-width", weight).set("stroke-linecap", "round"));
    }

    /// Draws any element, in pixels.
    pub fn add(&mut self, element: impl Into<Box<dyn Node>>) {
        self.figures.append(element);
    }

    /// The drawing, to be placed in a larger picture.
    pub fn into_group(self) -> Group {
        let (grid, coordinates) = (self.grid(), self.coordinates());
        Group::new().add(self.tints).add(grid).add(coordinates).add(self.figures)
    }

    /// The picture, with `captions` centred below the board.
    pub fn finish(self, title: &str, captions: &[String]) -> String {
        let longest = captions.iter().map(|caption| text_width(caption, CAPTION_SIZE)).fold(0.0, f64::max);
        let (board_width, board_height) = (self.width(), self.height());
        let width = board_width.max(longest.ceil() + 24.0);
        let board = self.into_group().set("transform", format!("translate({})", (width - board_width) / 2.0));
        let mut picture =
            document(width, board_height + CAPTION_LEADING * captions.len() as f64, title).add(board);
        for (line, caption) in captions.iter().enumerate() {
            let y = board_height + CAPTION_LEADING * (line as f64 + 0.25);
            picture.append(centred_text(caption, (width / 2.0, y), CAPTION_SIZE).set("fill", INK));
        }
        format!("{picture}\n")
    }

    fn shown(&self, point: Point) -> Option<(f64, f64)> {
        (self.xs.contains(&point.x()) && self.ys.contains(&point.y())).then(|| self.centre(point))
    }

    /// The lines run on past a side of the window that is not the board's edge.
    fn grid(&self) -> Group {
        let overhang = |is_edge: bool| if is_edge { 0.0 } else { SPACING / 2.0 };
        let left = MARGIN - overhang(self.xs.start == 0);
        let right = self.width() - MARGIN + overhang(self.xs.end == self.size.columns());
        let top = MARGIN - overhang(self.ys.end == self.size.rows());
        let bottom = self.height() - MARGIN + overhang(self.ys.start == 0);
        let [mut inner, mut edges] = [String::new(), String::new()];
        for x in self.xs.clone() {
            let lines = if x == 0 || x + 1 == self.size.columns() { &mut edges } else { &mut inner };
            *lines += &format!("M{} {top}V{bottom}", self.centre(Point::new(x, 0)).0);
        }
        for y in self.ys.clone() {
            let lines = if y == 0 || y + 1 == self.size.rows() { &mut edges } else { &mut inner };
            *lines += &format!("M{left} {}H{right}", self.centre(Point::new(0, y)).1);
        }
        let mut grid = Group::new().set("stroke", INK).set("stroke-linecap", "square");
        for (lines, weight) in [(inner, 0.7), (edges, 1.8)] {
            grid.append(Path::new().set("d", lines).set("stroke-width", weight));
        }
        for (x, y) in star_points(self.size).filter_map(|point| self.shown(point)) {
            grid.append(disc(x, y, 2.5).set("fill", INK));
        }
        grid
    }

    fn coordinates(&self) -> Group {
        const INSET: f64 = 16.0;
        let mut names = Group::new().set("fill", FAINT_INK);
        for x in self.xs.clone() {
            let place = (self.centre(Point::new(x, 0)).0, self.height() - INSET);
            names.append(centred_text(&column_name(x), place, 11.0));
        }
        for y in self.ys.clone() {
            names.append(centred_text(&(y + 1).to_string(), (INSET, self.centre(Point::new(0, y)).1), 11.0));
        }
        names
    }
}

/// The ink that shows on a point with this `stone`.
pub fn ink_on(stone: Option<Colour>) -> &'static str {
    if stone == Some(Colour::Black) { PAPER } else { INK }
}

fn disc(x: f64, y: f64, radius: f64) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius)
}

fn square(x: f64, y: f64, side: f64) -> String {
    format!("M{} {}h{side}v{side}h-{side}z", x - side / 2.0, y - side / 2.0)
}

fn star_points(size: Size) -> impl Iterator<Item = Point> {
    let shorter = size.rows().min(size.columns());
    let lines = |side: usize| {
        let corner = if shorter >= 12 { 3 } else { 2 };
        let corners = (shorter >= 8).then(|| [(corner, false), (side - 1 - corner, false)]);
        let middle = (shorter >= 5 && side % 2 == 1).then_some((side / 2, true));
        corners.into_iter().flatten().chain(middle)
    };
    // Only large boards have stars in the middle of their sides.
    itertools::iproduct!(lines(size.columns()), lines(size.rows()))
        .filter(move |((_, x_in_middle), (_, y_in_middle))| shorter >= 15 || x_in_middle == y_in_middle)
        .map(|((x, _), (y, _))| Point::new(x, y))
}
