//! Finds where the edges begin, below any title and header, and which columns hold them.

use crate::graph::rows::{Fields, data_lines, fields, separator};
use crate::graph::{Expect, offset_in};
use crate::text::quoted;
use crate::{Error, Result};

/// A heading is no longer than this.
pub(super) const MOST_LINES: usize = 60;

/// The usual names of the two columns. Only `parent` gives the edges a direction, and `id` is simplified to nothing.
const HEADERS: [[&str; 2]; 14] = [
    ["parent", "child"],
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["fromnode", "tonode"],
    ["parent", "node"],
    ["parent", ""],
];

pub(super) struct Layout {
    /// The offset of the first line of data.
    pub start: usize,
    pub columns: [usize; 2],
    /// How many fields a line may have.
    pub width: usize,
    pub has_header: bool,
    pub directed: bool,
    separator: Option<char>,
}

impl Layout {
    pub fn of(text: &str, expect: Expect) -> Result<Self> {
        let last = data_lines(text).next_back().unwrap_or_default();
        let mut layout = Self {
            start: text.len(),
            columns: [0, 1],
            width: if expect.forced { usize::MAX } else { 2 },
            has_header: false,
            directed: false,
            separator: separator(last),
        };
        let leading = || data_lines(text).take(MOST_LINES);
        let header = leading().find_map(|line| Some((line, layout.header(text, line)?)));
        if let Some((line, (columns, directed))) = header {
            let start = offset_in(text, line) + line.len();
            let width = layout.width.max(layout.fields(line).len());
            return Ok(Self { start, columns, width, has_header: true, directed, ..layout });
        }
        for line in leading() {
            if std::ptr::eq(line, last) || !layout.is_title(text, line, last, expect)? {
                layout.start = offset_in(text, line);
                break;
            }
        }
        Ok(layout)
    }

    /// Numbers may be split by any mark. Names may hold spaces if the file has another separator.
    pub fn fields<'a>(&self, line: &'a str) -> Fields<'a> {
        let row = fields(line, self.separator);
        if row.len() == 1 {
            let other = fields(line, separator(line));
            let other =
                if other.len() == 1 { fields(line.trim_end_matches([';', ',']), None) } else { other };
            if self.separator.is_none() || other.iter().all(|field| is_number(field)) {
                return other;
            }
        }
        row
    }

    /// If the line names the columns: the two that hold the ends, and whether they are parent and child.
    fn header(&self, text: &str, line: &str) -> Option<([usize; 2], bool)> {
        let row = self.fields(line);
        let simplify = |field: &str| {
            let word = field.to_lowercase().replace([' ', '_', '-', '.'], "");
            word.strip_suffix("id").unwrap_or(&word).to_owned()
        };
        let words: Vec<String> = row.iter().take(MOST_LINES).map(|field| simplify(field)).collect();
        let column =
            |word| words.iter().zip(&row).position(|(seen, field)| seen == word && !field.is_empty());
        let (pair, columns) =
            HEADERS.iter().find_map(|pair| Some((pair, [column(pair[0])?, column(pair[1])?])))?;
        let below = data_lines(&text[offset_in(text, line) + line.len()..]).next();
        let is_as_wide =
            below.is_none_or(|next| self.separator.is_some() || self.fields(next).len() == row.len());
        let is_data = columns.iter().any(|&column| self.recurs(text, line, &row[column]));
        (is_as_wide && !is_data).then_some((columns, pair[0] == "parent"))
    }

    fn is_title(&self, text: &str, line: &str, last: &str, expect: Expect) -> Result<bool> {
        let (row, last_row) = (self.fields(line), self.fields(last));
        let mut words = row.iter().filter(|field| !field.is_empty() && !is_number(field)).peekable();
        let Some(word) = words.peek().copied() else {
            return Ok(false);
        };
        if row[0].ends_with(':') || row.len() > last_row.len().max(2) + 1 {
            return Ok(true);
        }
        if words.take(4).any(|word| self.recurs(text, line, word)) {
            return Ok(false);
        }
        let above_numbers = last_row.iter().all(|field| is_number(field));
        let after = &text[offset_in(text, line) + line.len()..];
        let stands_apart = after.lines().nth(1).is_some_and(|next| next.trim().is_empty());
        let is_joined = row.iter().any(|field| is_number(field) && self.recurs(text, line, field));
        let unsure = match row.len() {
            1 => return Ok(above_numbers || stands_apart || expect.connected || line.contains(' ')),
            2 if is_joined => {
                let is_plain_name = word.len() == 1 || ["root", "ground"].contains(&&*word.to_lowercase());
                if !above_numbers || is_plain_name {
                    return Ok(false);
                }
                !stands_apart
            }
            2 if above_numbers => false,
            2 if stands_apart => !expect.connected,
            2 => return Ok(false),
            _ => return Ok(!(is_joined && row.len() == last_row.len())),
        };
        if unsure && !expect.forced {
            return Err(Error::input(format!("{} may be a title or an edge", quoted(line)))
                .at(text, offset_in(text, line))
                .with_help("start a title with `#`; if it is an edge, name the columns above it, as in `source,target`"));
        }
        Ok(!unsure)
    }

    /// Whether a line below `line` has this field.
    fn recurs(&self, text: &str, line: &str, field: &str) -> bool {
        let below = &text[offset_in(text, line) + line.len()..];
        below.contains(field)
            && data_lines(below)
                .any(|other| other.contains(field) && self.fields(other).iter().any(|seen| seen == field))
    }
}

fn is_number(field: &str) -> bool {
    field.ends_with(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}
