//! Boards with dead stones, territory, numbered plays and numbered moves.

use itertools::Itertools;
use svg::Node;
use svg::node::element::{Circle, Group, Rectangle};

use super::column::{Column, badge};
use crate::analysis::{Analysis, Move, Play, words};
use crate::board::{Colour, Game, Point, Position, Record};
use crate::draw::board::canvas::{Canvas, Mark, STONE_RADIUS, ink_on};
use crate::draw::page::{ACCENT, INK, PAPER, centred_text};

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];
/// The ink of the plays' numbers, and the tint of their points.
const BLUE: &str = "#0072b2";
const BLUE_TINT: &str = "#d3e8f5";
const CHARACTERS: usize = 62;

/// Draws an analysis as SVG: the board with its dead stones, territory and numbered plays, and a list of the plays.
/// A number always stands on an empty point. The record, if there is one, gives the players' names.
///
/// ```
/// use yosekit::{analysis::Analyst, board::Record};
///
/// let record = Record::read(b".XO..\n.XO.X\n.XO..\n.XO..\n.XO..\n", None)?;
/// let analysis = Analyst::new(record.position().clone().into())?.score(&Default::default());
/// assert!(yosekit::draw::analysis(&analysis, Some(&record)).contains("W+6"));
/// # Ok::<(), yosekit::Error>(())
/// ```
pub fn analysis(analysis: &Analysis, record: Option<&Record>) -> String {
    const MOST_LISTED: usize = 16;
    let (game, points) = (&analysis.game, analysis.play_points());
    let (position, mut canvas) = (game.position(), Canvas::new(game.position().size()));
    let is_empty = |point: &Point| position.stone(*point).is_none();
    let open =
        analysis.plays.iter().flat_map(|play| play.points.iter().copied()).filter(is_empty).collect_vec();
    canvas.tint(open.iter().copied().unique(), BLUE_TINT);
    stones(&mut canvas, position, &analysis.dead);
    let best = analysis.best_move();
    for colour in COLOURS {
        let is_plain = |point: &Point| !open.contains(point) && !points.contains(&Some(*point));
        territory(&mut canvas, colour, analysis.territory_in_view(colour).into_iter().filter(is_plain));
    }
    if let Some(last) =
        game.turns().last().and_then(|turn| turn.point).filter(|last| !analysis.dead.contains(last))
    {
        canvas.mark(last, Mark::Circle, ink_on(position.stone(last)));
    }
    if let Some((x, y)) = best.map(|best| canvas.centre(best)) {
        let ring =
            Circle::new().set("class", "best-move").set("cx", x).set("cy", y).set("r", STONE_RADIUS - 1.0);
        canvas.add(ring.set("fill", "none").set("stroke", ACCENT).set("stroke-width", 2.5));
    }

    let mut column = Column::new(CHARACTERS, &analysis.heading(), record);
    for ((play, point), number) in analysis.plays.iter().zip(points).zip(1..) {
        if let Some(centre) = point.map(|point| canvas.centre(point)) {
            canvas.add(badge(number, BLUE, centre, 11.0).set("class", "play"));
        }
        if number <= MOST_LISTED {
            column.item(number, BLUE, &play.headline(), &play.lines_in_words().join("; "));
        }
    }
    if analysis.plays.len() > MOST_LISTED {
        column.remark(&format!("The plays after the first {MOST_LISTED} are no larger."));
    }
    column.gap();
    column.sentence(&(analysis.advice() + if best.is_some() { ", which is ringed" } else { "" }));
    analysis.trust().iter().for_each(|sentence| column.remark(sentence));
    column.remark("Squares are territory after best play. Pale stones are dead.");
    let extent = (canvas.width(), canvas.height());
    column.beside(canvas.into_group(), extent, "The endgame of a game of Go")
}

/// Draws the count of a finished game as SVG: the last position with its dead stones and territory, and the sums.
/// The moves that were played before counting are numbered. A game that is not finished is drawn by [`analysis`].
pub fn count(analysis: &Analysis, record: Option<&Record>) -> String {
    if !analysis.is_finished {
        return self::analysis(analysis, record);
    }
    let (count, mut canvas) = (&analysis.count, Canvas::new(analysis.count.position.size()));
    stones(&mut canvas, &count.position, &count.dead);
    territory(&mut canvas, Colour::Black, count.black.territory.iter().copied());
    territory(&mut canvas, Colour::White, count.white.territory.iter().copied());
    let played = analysis.line.iter().filter_map(|played| played.point).zip(1..).collect_vec();
    for (point, number) in played.into_iter().rev().unique_by(|(point, _)| *point) {
        if let Some(colour) = count.position.stone(point).filter(|_| !count.dead.contains(&point)) {
            number_on(&mut canvas, point, colour, number);
        }
    }

    let mut column = Column::new(CHARACTERS, &analysis.count_heading(), record);
    for (name, numbers) in analysis.sums() {
        column.row(name, &numbers, matches!(name, "" | "total"));
    }
    column.gap();
    analysis.trust().iter().for_each(|sentence| column.remark(sentence));
    column.remark("Squares are territory. Pale stones are dead.");
    if !analysis.line.is_empty() {
        column.remark("The numbered stones were played before counting.");
    }
    let extent = (canvas.width(), canvas.height());
    column.beside(canvas.into_group(), extent, "The count of a game of Go")
}

/// Draws one play of a game as SVG: that part of the board twice, with Black's line and White's as numbered stones.
pub fn play(game: &Game, play: &Play, record: Option<&Record>) -> String {
    const TOP: f64 = 14.0;
    let position = game.position();
    let moves = play.black_line.iter().chain(&play.white_line).filter_map(|played| played.point);
    let shown = moves.chain(play.points.iter().copied()).collect_vec();
    let span = |axis: fn(Point) -> usize| {
        let (first, last) = shown.iter().copied().map(axis).minmax().into_option().unwrap_or_default();
        first.saturating_sub(3)..last + 4
    };
    let heading = format!("{} ({})\n{}", play.headline(), play.grade, words::terms(game));
    let (mut column, mut boards) = (Column::new(2 * CHARACTERS, &heading, record), Group::new());
    let (mut width, mut height) = (0.0, 0.0);
    for colour in COLOURS {
        let mut canvas = Canvas::window(position.size(), span(Point::x), span(Point::y));
        canvas.tint(play.points.iter().copied().filter(|&point| position.stone(point).is_none()), BLUE_TINT);
        canvas.stones(position);
        let elsewhere = numbered_line(&mut canvas, position, play.line(colour));
        if !elsewhere.is_empty() {
            column.sentence(&format!("{colour} first: {}", elsewhere.join(", ")));
        }
        let title = if play.line(colour).is_empty() { "has nothing to gain" } else { "first" };
        let title = centred_text(&format!("{colour} {title}"), (canvas.width() / 2.0, 2.0), 14.0);
        canvas.add(title.set("fill", INK).set("font-weight", "bold"));
        let left = width;
        (width, height) = (width + canvas.width(), canvas.height() + TOP);
        boards.append(canvas.into_group().set("transform", format!("translate({left} {TOP})")));
    }
    column.below(boards, (width, height), "An endgame play, with both sides' lines")
}

/// Numbers the moves as books do. A move on a point that shows a stone already is returned in words, like `5 at E1`.
fn numbered_line(canvas: &mut Canvas, position: &Position, line: &[Move]) -> Vec<String> {
    let (mut taken, mut elsewhere) = (Vec::new(), Vec::new());
    for (played, number) in line.iter().zip(1..) {
        match played.point {
            Some(point) if position.stone(point).is_none() && !taken.contains(&point) => {
                taken.push(point);
                canvas.stone(point, played.colour);
                number_on(canvas, point, played.colour, number);
            }
            Some(point) => elsewhere.push(format!("{number} at {point}")),
            None => elsewhere.push(format!("{number} elsewhere")),
        }
    }
    elsewhere
}

fn number_on(canvas: &mut Canvas, point: Point, colour: Colour, number: usize) {
    let text = centred_text(&number.to_string(), canvas.centre(point), 15.0);
    canvas.add(text.set("class", "number").set("fill", ink_on(Some(colour))));
}

/// The stones, of which the dead are pale and have a broken outline.
fn stones(canvas: &mut Canvas, position: &Position, dead: &[Point]) {
    for colour in COLOURS {
        for point in position.stones(colour) {
            if !dead.contains(&point) {
                canvas.stone(point, colour);
                continue;
            }
            let (x, y) = canvas.centre(point);
            let disc = Circle::new().set("class", "dead").set("cx", x).set("cy", y).set("r", STONE_RADIUS);
            let fill = if colour == Colour::Black { "#999999" } else { PAPER };
            canvas.add(disc.set("fill", fill).set("stroke", INK).set("stroke-dasharray", "3 3"));
        }
    }
}

fn territory(canvas: &mut Canvas, owner: Colour, points: impl Iterator<Item = Point>) {
    const SIDE: f64 = 10.0;
    let (class, fill) = if owner == Colour::Black { ("black-area", INK) } else { ("white-area", PAPER) };
    for point in points {
        let (x, y) = canvas.centre(point);
        let square = Rectangle::new().set("class", class).set("x", x - SIDE / 2.0).set("y", y - SIDE / 2.0);
        canvas.add(square.set("width", SIDE).set("height", SIDE).set("fill", fill).set("stroke", INK));
    }
}
