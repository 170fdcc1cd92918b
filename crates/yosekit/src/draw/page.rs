//! What all pictures share: the paper, the inks and text.

use svg::Document;
use svg::node::element::{Rectangle, Text, Title};

pub const INK: &str = "#1a1a1a";
pub const FAINT_INK: &str = "#666666";
pub const PAPER: &str = "#ffffff";
/// Vermilion, which stands out from black and white for colour-blind readers too.
pub const ACCENT: &str = "#d55e00";

/// An empty picture on white paper.
pub fn document(width: f64, height: f64, title: &str) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .add(Title::new(printable(title)))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
}

/// Text of any origin, centred on a pixel.
pub fn centred_text(text: &str, (x, y): (f64, f64), font_size: f64) -> Text {
    // Not every renderer knows `dominant-baseline`.
    let baseline = ((y + 0.36 * font_size) * 10.0).round() / 10.0;
    Text::new(printable(text))
        .set("x", x)
        .set("y", baseline)
        .set("font-size", font_size)
        .set("text-anchor", "middle")
}

/// A generous guess at the pixels that `text` takes.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    text.chars().map(|symbol| if symbol < '\u{1100}' { 0.56 } else { 1.0 }).sum::<f64>() * font_size
}

/// Blanks the characters that XML cannot hold, even when escaped.
pub fn printable(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() || matches!(symbol, '\u{FFFE}' | '\u{FFFF}'), " ")
}
