//! The board, with its regions and their best moves.

use itertools::Itertools;
use svg::node::element::{Circle, Group, Path, Rectangle};

use crate::board::{Colour, Point};
use crate::draw::board::canvas::{Canvas, SPACING};
use crate::draw::page::{INK, PAPER, centred_text, text_width};
use crate::endgame::{Kind, RegionResult, Solution, words};

/// An ink and its tint for each region in turn. Colour-blind readers can tell the inks apart.
const PALETTE: [(&str, &str); 4] =
    [("#b84f00", "#fbe0cc"), ("#0072b2", "#d3e8f5"), ("#007a59", "#cfeee4"), ("#a04a7c", "#f3dfea")];
/// A longer side is cut down to the regions and their surroundings.
const LONGEST_WHOLE_SIDE: usize = 25;
const MOVE_RADIUS: f64 = 8.0;

pub fn board(solution: &Solution) -> Canvas {
    let position = solution.endgame().position();
    let shown = |side: usize, axis: fn(Point) -> usize| {
        let steps = solution.endgame().regions().flatten().copied().map(axis).minmax().into_option();
        steps
            .filter(|_| side > LONGEST_WHOLE_SIDE)
            .map_or(0..side, |(first, last)| first.saturating_sub(3)..last + 4)
    };
    let size = position.size();
    let mut canvas = Canvas::window(size, shown(size.columns(), Point::x), shown(size.rows(), Point::y));
    canvas.stones(position);
    for (index, region) in solution.regions().iter().enumerate() {
        let (ink, tint) = PALETTE[index % PALETTE.len()];
        canvas.tint(region.points().iter().copied(), tint);
        let outline =
            Path::new().set("d", outline(&canvas, region.points())).set("fill", "none").set("stroke", ink);
        canvas.add(outline.set("stroke-width", 2).set("stroke-linecap", "round"));
    }
    for (index, region) in solution.regions().iter().enumerate() {
        best_moves(&mut canvas, region, PALETTE[index % PALETTE.len()].0);
        let top = region.points().iter().map(|point| point.y()).max();
        let row = region.points().iter().filter(|point| Some(point.y()) == top).collect_vec();
        let (x, y) = canvas.centre(*row[(row.len() - 1) / 2]);
        canvas.add(badge(index, &size_in_brief(region), (x, y - SPACING / 2.0 - 4.0)));
    }
    canvas
}

/// A region's number, and perhaps its size, on its colour.
pub fn badge(index: usize, size: &str, (x, y): (f64, f64)) -> Group {
    let text = if size.is_empty() { (index + 1).to_string() } else { format!("{}: {size}", index + 1) };
    let width = (0.9 * text_width(&text, 11.0)).round() + 12.0;
    let pill =
        Rectangle::new().set("x", x - width / 2.0).set("y", y - 8.5).set("width", width).set("height", 17);
    Group::new()
        .add(pill.set("rx", 8.5).set("fill", PALETTE[index % PALETTE.len()].0).set("stroke", PAPER))
        .add(centred_text(&text, (x, y), 11.0).set("fill", PAPER).set("font-weight", "bold"))
}

fn size_in_brief(region: &RegionResult) -> String {
    let Some(value) = region.value() else { return "?".into() };
    match value.kind() {
        Kind::Gote => format!("gote {}", words::mixed(&value.swing())),
        kind @ (Kind::Sente(_) | Kind::Ko) => {
            format!("{} {}", kind.name(), words::mixed(&value.move_value()))
        }
        kind => kind.name().into(),
    }
}

/// A small stone for each side's move, or half a stone each where they play on the same point.
fn best_moves(canvas: &mut Canvas, region: &RegionResult, ring: &str) {
    let Some(value) = region.value() else { return };
    let [black, white] = [Colour::Black, Colour::White].map(|colour| value.best_move(colour));
    for (point, fill) in [(white, PAPER), (black, INK)] {
        let Some((x, y)) = point.map(|point| canvas.centre(point)) else { continue };
        if black == white && fill == INK {
            let half = format!(
                "M{x} {}a{MOVE_RADIUS} {MOVE_RADIUS} 0 0 0 0 {}z",
                y - MOVE_RADIUS,
                2.0 * MOVE_RADIUS
            );
            canvas.add(Path::new().set("class", "best-move").set("d", half).set("fill", INK));
        } else {
            let disc =
                Circle::new().set("class", "best-move").set("cx", x).set("cy", y).set("r", MOVE_RADIUS + 1.0);
            canvas.add(disc.set("fill", fill).set("stroke", ring).set("stroke-width", 2));
        }
    }
}

/// The sides of the points' squares that no other of these sorted points shares.
fn outline(canvas: &Canvas, points: &[Point]) -> String {
    let mut path = String::new();
    for &point in points {
        let (x, y) = canvas.centre(point);
        let (left, top) = (x - SPACING / 2.0, y - SPACING / 2.0);
        let sides = [
            ((-1, 0), left, top, 'v'),
            ((1, 0), left + SPACING, top, 'v'),
            ((0, 1), left, top, 'h'),
            ((0, -1), left, top + SPACING, 'h'),
        ];
        for ((right, up), x, y, direction) in sides {
            let near = Point::new(point.x().wrapping_add_signed(right), point.y().wrapping_add_signed(up));
            if points.binary_search(&near).is_err() {
                path += &format!("M{x} {y}{direction}{SPACING}");
            }
        }
    }
    path
}
