//! The plot of the share of legal positions.

use svg::Node;
use svg::node::element::{Circle, Group, Path, TSpan, Text};

use super::page::{FAINT_INK, INK, PAPER, centred_text, document};
use crate::statistics::Density;

const PANEL_WIDTH: f64 = 320.0;
const PANEL_HEIGHT: f64 = 260.0;
/// The room to the left of each panel, above it and below it.
const LEFT: f64 = 92.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 54.0;
/// The first panel needs this much less on its left, which leaves a margin on the right.
const TRIM: f64 = 28.0;
const FONT_SIZE: f64 = 12.0;
const BLUE: &str = "#0072b2";
const GRID_INK: &str = "#e4e4e4";
/// With more boards than this, dots would run together.
const MOST_DOTS: usize = 45;

/// Plots the share of legal positions against the board's side as SVG, on a linear and a logarithmic scale.
/// Exact and estimated values are drawn differently.
///
/// The boards must be in order of size, as [`statistics::density`](crate::statistics::density) gives them.
///
/// ```
/// let boards = yosekit::statistics::density(4, None, &Default::default())?;
/// assert!(yosekit::draw::density(&boards).contains("legal share"));
/// # Ok::<(), yosekit::Error>(())
/// ```
pub fn density(boards: &[Density]) -> String {
    let largest = boards.iter().map(Density::side).max().unwrap_or(1);
    let decades = boards.iter().map(|board| -board.log10_share()).fold(1.0, f64::max).ceil() as usize;
    let decade_step = round_step(decades);
    let decades = decades.next_multiple_of(decade_step);

    // Further on, the linear scale shows nothing but zero.
    let mut linear = Panel::new(largest.min(30), 0.0, 0.8);
    for tenths in (0..=8).step_by(2) {
        let share = f64::from(tenths) / 10.0;
        linear.level(share, Text::new(share.to_string()));
    }
    linear.reference(1.0 / 3.0, "1/3");
    linear.curve(boards, |board| 10_f64.powf(board.log10_share()));
    linear.legend(boards);

    let mut logarithmic = Panel::new(largest, -(decades as f64), 0.0);
    for decade in (0..=decades).step_by(decade_step) {
        let exponent = TSpan::new(format!("−{decade}")).set("dy", -5).set("font-size", 9);
        logarithmic.level(
            -(decade as f64),
            if decade == 0 { Text::new("1") } else { Text::new("10").add(exponent) },
        );
    }
    logarithmic.curve(boards, Density::log10_share);

    let title = "The share of n × n Go positions that is legal";
    let width = 2.0 * (LEFT + PANEL_WIDTH);
    let mut picture =
        document(width, TOP + PANEL_HEIGHT + BOTTOM, title).set("font-size", FONT_SIZE).set("fill", INK);
    picture.append(centred_text(title, (width / 2.0, 17.0), 14.0));
    picture.append(linear.finish(LEFT - TRIM, "legal share", 42.0));
    let clearance = 44.0 + 6.0 * decades.to_string().len() as f64;
    picture.append(logarithmic.finish(
        2.0 * LEFT - TRIM + PANEL_WIDTH,
        "legal share, logarithmic scale",
        clearance,
    ));
    format!("{picture}\n")
}

/// The least of 1, 2, 5, 10, 20... that cuts `span` into at most six parts.
fn round_step(span: usize) -> usize {
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    steps.into_iter().find(|step| span <= 6 * step).unwrap_or(span)
}

struct Panel {
    largest: usize,
    low: f64,
    high: f64,
    drawing: Group,
}

impl Panel {
    fn new(largest: usize, low: f64, high: f64) -> Self {
        Self { largest, low, high, drawing: Group::new() }
    }

    fn x(&self, side: usize) -> f64 {
        tidy(PANEL_WIDTH * side as f64 / (self.largest + 1) as f64)
    }

    fn y(&self, value: f64) -> f64 {
        tidy(PANEL_HEIGHT * (self.high - value) / (self.high - self.low))
    }

    fn level(&mut self, value: f64, name: Text) {
        let y = self.y(value);
        self.drawing.append(line(format!("M0 {y}H{PANEL_WIDTH}"), GRID_INK));
        self.drawing.append(line(format!("M0 {y}h-4"), INK));
        self.drawing.append(name.set("x", -8).set("y", y + 4.0).set("text-anchor", "end"));
    }

    fn reference(&mut self, value: f64, name: &str) {
        let y = self.y(value);
        self.drawing.append(line(format!("M0 {y}H{PANEL_WIDTH}"), FAINT_INK).set("stroke-dasharray", "2 3"));
        self.drawing
            .append(centred_text(name, (PANEL_WIDTH - 12.0, y - 9.0), FONT_SIZE).set("fill", FAINT_INK));
    }

    fn curve(&mut self, boards: &[Density], value: impl Fn(&Density) -> f64) {
        let shown = boards.iter().filter(|board| board.side() <= self.largest);
        let dots: Vec<_> =
            shown.map(|board| (self.x(board.side()), self.y(value(board)), board.is_exact())).collect();
        let exact = dots.iter().take_while(|&&(.., is_exact)| is_exact).count();
        for (stretch, is_exact) in [(&dots[..exact], true), (&dots[exact.saturating_sub(1)..], false)] {
            let corners: Vec<_> = stretch.iter().map(|(x, y, _)| format!("{x} {y}")).collect();
            if corners.len() > 1 {
                self.drawing.append(curve_line(format!("M{}", corners.join("L")), is_exact));
            }
        }
        if dots.len() <= MOST_DOTS {
            dots.into_iter().for_each(|(x, y, is_exact)| self.drawing.append(dot(x, y, is_exact)));
        }
    }

    fn legend(&mut self, boards: &[Density]) {
        let x = PANEL_WIDTH - 104.0;
        for (y, is_exact, name) in [(14.0, true, "exact"), (32.0, false, "estimated")] {
            if boards.iter().any(|board| board.is_exact() == is_exact) {
                self.drawing.append(curve_line(format!("M{x} {y}h32"), is_exact));
                self.drawing.append(dot(x + 16.0, y, is_exact));
                self.drawing.append(Text::new(name).set("x", x + 39.0).set("y", y + 4.0));
            }
        }
    }

    fn finish(mut self, left: f64, scale: &str, clearance: f64) -> Group {
        for side in (0..=self.largest + 1).step_by(round_step(self.largest)) {
            let x = self.x(side);
            self.drawing.append(line(format!("M{x} {PANEL_HEIGHT}v4"), INK));
            self.drawing.append(centred_text(&side.to_string(), (x, PANEL_HEIGHT + 15.0), FONT_SIZE));
        }
        self.drawing
            .add(line(format!("M0 0V{PANEL_HEIGHT}H{PANEL_WIDTH}"), INK))
            .add(centred_text("side of the board, n", (PANEL_WIDTH / 2.0, PANEL_HEIGHT + 37.0), FONT_SIZE))
            .add(
                centred_text(scale, (-PANEL_HEIGHT / 2.0, -clearance), FONT_SIZE)
                    .set("transform", "rotate(-90)"),
            )
            .set("transform", format!("translate({left} {TOP})"))
    }
}

fn line(outline: String, ink: &str) -> Path {
    Path::new().set("d", outline).set("fill", "none").set("stroke", ink)
}

fn curve_line(outline: String, is_exact: bool) -> Path {
    line(outline, BLUE)
        .set("stroke-width", 1.4)
        .set("stroke-dasharray", if is_exact { "none" } else { "4 3" })
}

fn dot(x: f64, y: f64, is_exact: bool) -> Circle {
    let dot =
        Circle::new().set("cx", x).set("cy", y).set("r", 3).set("stroke", BLUE).set("stroke-width", 1.2);
    dot.set("fill", if is_exact { BLUE } else { PAPER })
}

fn tidy(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}
