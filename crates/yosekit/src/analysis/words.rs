//! Analyses and reviews as players say them.

use std::fmt;

use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive};

use super::answer::{Analysis, Doubt, Grade, Holding, Move, Play, Review, ReviewedMove};
use crate::board::{Colour, Game, Point, Position, column_name};
use crate::cgt::Valuation;
use crate::endgame::words::mixed;
use crate::endgame::{Fraction, Kind};

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];
const COLUMNS: usize = 100;

/// Black's lead as a result is written, like `B+2.5`.
pub fn result(lead: f64) -> String {
    match lead {
        0.0 => "jigo".into(),
        _ if lead > 0.0 => format!("B+{lead}"),
        _ => format!("W+{}", -lead),
    }
}

/// The words, with `about` before them if they are an estimate.
pub fn hedged(words: impl fmt::Display, grade: Grade) -> String {
    if grade == Grade::Estimate { format!("about {words}") } else { words.to_string() }
}

/// The name of a point, or `pass`.
pub fn place(point: Option<Point>) -> String {
    point.map_or("pass".into(), |point| point.to_string())
}

/// Like `Japanese rules, komi 6.5`.
pub fn terms(game: &Game) -> String {
    let handicap = (game.handicap() > 0).then(|| format!(", {} handicap stones", game.handicap()));
    format!("{} rules, komi {}{}", game.rules(), game.komi(), handicap.unwrap_or_default())
}

/// Breaks text between its words. Lines after the first are indented.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // A move's initial stays with its point.
    let is_initial = |word: &str| matches!(word, "B" | "W");
    let words = text.split(' ').map(String::from).coalesce(|word, next| match is_initial(&word) {
        true => Ok(format!("{word} {next}")),
        false => Err((word, next)),
    });
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => line.extend([" ", &word]),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word),
        }
    }
    lines
}

fn paragraphs(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().flat_map(|sentence| wrap(&sentence, COLUMNS)).join("\n")
}

fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A size in points. A fraction that is too fine to say, or finer than an estimate deserves, is rounded.
fn size(number: &Fraction, grade: Grade) -> String {
    let finest = if grade == Grade::Estimate { 4 } else { 32 };
    let unit = if number.is_positive() && *number <= Fraction::one() { "point" } else { "points" };
    match number.to_f64().filter(|_| *number.denom() > finest.into()) {
        Some(rounded) => format!("about {rounded:.1} points"),
        None => hedged(format_args!("{} {unit}", mixed(number)), grade),
    }
}

/// A few of the points, and how many more there are.
fn some_of(points: &[Point]) -> String {
    const MOST: usize = 8;
    let rest = (points.len() > MOST).then(|| format!(" and {} more", points.len() - MOST));
    points.iter().take(MOST).join(" ") + &rest.unwrap_or_default()
}

/// The board with its coordinates. `mark` may put something else on a point.
pub fn diagram(position: &Position, mark: impl Fn(Point) -> Option<String>) -> String {
    let size = position.size();
    let symbol = |point| {
        mark(point).unwrap_or_else(|| match position.stone(point) {
            Some(Colour::Black) => "X".into(),
            Some(Colour::White) => "O".into(),
            None => ".".into(),
        })
    };
    let row = |name: String, cells: Vec<String>| {
        format!("{name:>3}{}", cells.iter().map(|cell| format!("{cell:>2}")).join(""))
    };
    let rows = (0..size.rows())
        .rev()
        .map(|y| row((y + 1).to_string(), (0..size.columns()).map(|x| symbol(Point::new(x, y))).collect()));
    [row(String::new(), (0..size.columns()).map(column_name).collect())].into_iter().chain(rows).join("\n")
}

fn dead_symbol(position: &Position, dead: &[Point], point: Point) -> Option<String> {
    let colour = position.stone(point).filter(|_| dead.contains(&point))?;
    Some(if colour == Colour::Black { "x" } else { "o" }.into())
}

/// Prints `estimate`, `solved` or `proved`.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Estimate => "estimate",
            Self::Solved => "solved",
            Self::Proved => "proved",
        })
    }
}

/// Prints a clause, like `it is not sure whether the stones at C3 C4 live`.
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooEarly => f.write_str(
                "this is still the opening or the middle game, so the result is a rough guess, and only \
                 enclosed plays are listed",
            ),
            Self::StoppedEarly => f.write_str("the reading was stopped before the result stood still"),
            Self::Unsteady(points) if points.is_empty() => f.write_str("wider reading changed the result"),
            Self::Unsteady(points) => write!(f, "wider reading changed the result, near {}", some_of(points)),
            Self::Ko(point) => {
                write!(f, "the result depends on the ko at {point}, and the threats are close")
            }
            Self::LifeAndDeath(points) => {
                write!(f, "it is not sure whether the stones at {} live", some_of(points))
            }
            Self::Forecast => f.write_str("the result is a forecast, and the line ends with another count"),
            Self::LongLine => {
                f.write_str("the readings agree, but too many moves are left to be sure of the last point")
            }
        }
    }
}

/// Prints like `B E5` or `W pass`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", &self.colour.to_string()[..1], place(self.point)))
    }
}

impl Play {
    /// The kind and size, like `White's sente, 3 points`. A gote is sized by its swing, a sente by what the reverse
    /// sente gains, and a ko by what each move gains.
    pub fn headline(&self) -> String {
        let size = |number| size(number, self.grade);
        let unsure = if self.grade == Grade::Estimate { ", as far as it was read" } else { "" };
        match self.kind {
            Kind::Gote => format!("Gote, {}", size(&self.swing)),
            Kind::Sente(colour) => format!("{colour}'s sente, {}", size(&self.move_value)),
            Kind::Ko => format!("Ko, {} a move", size(&self.move_value)),
            Kind::Dame => format!("Dame{unsure}"),
            Kind::Settled => format!("Settled: moving first gains nothing{unsure}"),
        }
    }

    /// How play goes if `colour` starts.
    pub fn line(&self, colour: Colour) -> &[Move] {
        if colour == Colour::Black { &self.black_line } else { &self.white_line }
    }

    /// Like `Black first: E1 F1 D1`, for each side that has a move.
    pub(crate) fn lines_in_words(&self) -> Vec<String> {
        let starters = COLOURS.into_iter().filter(|&colour| !self.line(colour).is_empty());
        let moves = |colour| self.line(colour).iter().map(|played| place(played.point)).join(" ");
        starters.map(|colour| format!("{colour} first: {}", moves(colour))).collect()
    }
}

/// A line for the canonical form and one for the chilled form, if they were asked for.
fn forms(valuation: Option<&Valuation>, grade: Grade) -> Vec<String> {
    let Some(valuation) = valuation else { return Vec::new() };
    let is_unsure = grade == Grade::Estimate && valuation.missing.is_none();
    let hedge = if is_unsure { ", as far as it was read" } else { "" };
    valuation.to_string().lines().map(|line| format!("{line}{hedge}")).collect()
}

/// Prints the headline, both sides' lines, and the grade.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        self.lines_in_words().iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        if self.move_value.is_positive() {
            let (value, swing) = (size(&self.move_value, self.grade), size(&self.swing, self.grade));
            writeln!(f, "  move value {value}, swing {swing}")?;
        }
        forms(self.valuation.as_ref(), self.grade).iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        f.write_str(match self.grade {
            Grade::Estimate => "Estimate: the value did not stand still as far as it was read.",
            Grade::Solved => "Solved: wider reading did not change the value.",
            Grade::Proved => "Proved: the value rests on the rules of Go alone.",
        })
    }
}

impl Analysis {
    /// The result as it is written, like `B+2.5` or `jigo`. An estimate reads `about B+2.5`.
    pub fn verdict(&self) -> String {
        hedged(result(self.result), self.grade)
    }

    /// The report of [`Analyst::score`](super::Analyst::score): the count of a finished game. A game that is not
    /// finished is told so, and gets its analysis.
    pub fn count_report(&self) -> String {
        if !self.is_finished {
            return format!(
                "The game is not finished, so this is an analysis and not a final count.\n\n{self}"
            );
        }
        let count = &self.count;
        let board = diagram(&count.position, |point| {
            let owned = |side: &Holding, symbol: &str| side.territory.contains(&point).then(|| symbol.into());
            dead_symbol(&count.position, &count.dead, point)
                .or_else(|| owned(&count.black, "+"))
                .or_else(|| owned(&count.white, "-"))
        });
        let key = "+ is Black's territory and - is White's; x and o are dead stones.";
        format!("{}\n\n{board}\n{key}\n\n{}", self.count_heading(), self.count_body())
    }

    pub(crate) fn count_heading(&self) -> String {
        format!("Result: {} ({})\n{}", self.verdict(), self.grade, self.circumstances())
    }

    /// The sums of the count, and what it rests on.
    pub(crate) fn count_body(&self) -> String {
        let rows =
            self.sums().into_iter().map(|(name, [black, white])| format!("{name:<10}{black:>7}{white:>7}"));
        let filled = (!self.line.is_empty())
            .then(|| format!("Played before counting: {}", self.line.iter().join(", ")));
        let seki =
            (!self.count.seki.is_empty()).then(|| format!("In seki: {}", self.count.seki.iter().join(" ")));
        let remarks = [Some(self.dead_in_words()), seki, filled].into_iter().flatten().chain(self.trust());
        format!("{}\n\n{}", rows.format("\n"), paragraphs(remarks))
    }

    /// The table of the count, from its heading to its totals.
    pub fn sums(&self) -> Vec<(&'static str, [String; 2])> {
        let (game, sides) = (&self.game, [&self.count.black, &self.count.white]);
        let mut rows = vec![("territory", sides.map(|side| Some(side.territory.len() as f64)))];
        rows.push(match game.rules().counts_territory() {
            true => ("prisoners", sides.map(|side| Some(side.prisoners as f64))),
            false => ("stones", sides.map(|side| Some(side.stones as f64))),
        });
        rows.push(("komi", [None, Some(game.komi().points())]));
        let compensation = game.rules().compensation(game.handicap());
        rows.extend((compensation > 0).then_some(("handicap", [None, Some(compensation as f64)])));
        rows.push(("total", [0, 1].map(|side| Some(rows.iter().filter_map(|(_, row)| row[side]).sum()))));
        let written = |points: Option<f64>| points.map(|points| points.to_string()).unwrap_or_default();
        let rows = rows.into_iter().map(|(name, row)| (name, row.map(written)));
        [("", COLOURS.map(|colour| colour.to_string()))].into_iter().chain(rows).collect()
    }

    pub(crate) fn heading(&self) -> String {
        let (to_play, verdict, grade) = (self.game.to_play(), self.verdict(), self.grade);
        format!("{to_play} to play. Best play gives {verdict} ({grade})\n{}", self.circumstances())
    }

    /// The plays, the best line, and what they rest on.
    pub(crate) fn body(&self) -> String {
        let plays = self.plays.iter().zip(self.play_points()).zip(1..).map(|((play, point), number)| {
            let at = point.map(|point| format!("{point}: ")).unwrap_or_default();
            let lines = [play.lines_in_words(), forms(play.valuation.as_ref(), play.grade)].concat();
            let lines = lines.into_iter().map(|line| format!("\n    {line}"));
            format!("{number:>2}. {at}{}{}", play.headline(), lines.format(""))
        });
        let plays = match self.plays.is_empty() {
            true if self.grade == Grade::Estimate || !self.is_finished => {
                "No play was found that could be valued.".into()
            }
            true => "No play is left that gains a point.".into(),
            false => plays.chain(self.sum_in_words()).join("\n"),
        };
        let line =
            (!self.line.is_empty()).then(|| format!("Line to the end: {}", self.line.iter().join(", ")));
        let remarks = [Some(self.advice()), line, Some(self.dead_in_words())].into_iter().flatten();
        format!("{plays}\n\n{}", paragraphs(remarks.chain(self.trust())))
    }

    fn sum_in_words(&self) -> Option<String> {
        let valuation = self.valuation.as_ref().filter(|_| self.plays.len() > 1)?;
        let grade = self.plays.iter().map(|play| play.grade).min()?;
        Some(format!("Their sum:\n    {}", forms(Some(valuation), grade).join("\n    ")))
    }

    pub(crate) fn advice(&self) -> String {
        let found = if self.grade == Grade::Estimate { " found" } else { "" };
        format!("Best move{found}: {}", place(self.best_move()))
    }

    fn circumstances(&self) -> String {
        match self.game.move_number() {
            0 => terms(&self.game),
            number => format!("{}, after move {number}", terms(&self.game)),
        }
    }

    fn dead_in_words(&self) -> String {
        let of = |colour| {
            let stones = self.dead.iter().filter(|&&point| self.game.position().stone(point) == Some(colour));
            Some(stones.format(" ").to_string())
                .filter(|list| !list.is_empty())
                .map(|list| format!("{colour}'s {list}"))
        };
        let lists = COLOURS.into_iter().filter_map(of).join("; ");
        format!("Dead stones: {}", if lists.is_empty() { "none" } else { &lists })
    }

    /// What the grade means, and each doubt.
    pub fn trust(&self) -> Vec<String> {
        match self.grade {
            Grade::Proved => vec!["Proved: the result rests on the rules of Go alone.".into()],
            Grade::Solved => vec![
                "Solved: exact if the stones live and die as shown. Wider reading did not change it.".into(),
            ],
            Grade::Estimate => {
                let (lower, upper) = (result(self.lower), result(self.upper));
                let range = (self.lower < self.upper).then(|| {
                    format!("The readings range from {lower} to {upper}. The truth may lie outside.")
                });
                let doubts = self.doubts.iter().map(|doubt| format!("In doubt: {doubt}."));
                ["Estimate: the result is a best guess.".into()]
                    .into_iter()
                    .chain(doubts)
                    .chain(range)
                    .collect()
            }
        }
    }
}

/// Prints the result, the board, the plays with both sides' lines, the best line, and the grade with its doubts.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A number of two digits would run into its neighbour.
        const NUMBERED: usize = 9;
        let (position, points) = (self.game.position(), self.play_points());
        let board = diagram(position, |point| {
            let index = points.iter().take(NUMBERED).position(|&shown| shown == Some(point));
            index.map(|index| (index + 1).to_string()).or_else(|| dead_symbol(position, &self.dead, point))
        });
        write!(f, "{}\n\n{board}\n\n{}", self.heading(), self.body())
    }
}

impl ReviewedMove {
    /// The move that would have lost nothing, if this one lost points. It may be a pass.
    pub fn better(&self) -> Option<Move> {
        let point = self.better_line.first().and_then(|better| better.point);
        (self.loss > 0.0).then_some(Move { colour: self.colour, point })
    }
}

/// Prints like `Move 47, B C3, loses 2 points: E1 was better. Best play then gives W+0.5.`
impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let played = Move { colour: self.colour, point: self.point };
        write!(f, "Move {}, {played}, ", self.number)?;
        match self.better() {
            Some(better) => {
                let loss = hedged(counted(self.loss, "point"), self.grade);
                write!(
                    f,
                    "loses {loss}: {} was better.",
                    better.point.map_or("a pass".into(), |at| at.to_string())
                )?;
            }
            None if self.grade == Grade::Estimate => f.write_str("seems to lose nothing.")?,
            None => f.write_str("loses nothing.")?,
        }
        write!(f, " Best play then gives {}.", hedged(result(self.result), self.grade))
    }
}

impl Review {
    /// The moves that lost points.
    pub fn mistakes(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|played| played.loss > 0.0)
    }

    pub(crate) fn heading(&self) -> String {
        let (Some(first), Some(last)) = (self.moves.first(), self.moves.last()) else {
            return terms(&self.game);
        };
        let before = hedged(result(self.first_result), first.grade);
        let after = hedged(result(last.result), last.grade);
        format!(
            "Best play gives {before} before move {}, and {after} after move {}\n{}",
            first.number,
            last.number,
            terms(&self.game)
        )
    }

    /// Each side's losses, where the winner changed, and how far that can be trusted.
    pub fn summary(&self) -> Vec<String> {
        let total = |colour| {
            let own = self.mistakes().filter(|played| played.colour == colour).collect_vec();
            let loss = counted(own.iter().map(|played| played.loss).sum::<f64>(), "point");
            match own.iter().map(|played| played.grade).min() {
                Some(grade) => {
                    format!("{colour} lost {} in {}.", hedged(loss, grade), counted(own.len(), "move"))
                }
                None => format!("No mistake of {colour}'s was found."),
            }
        };
        let changes = self.turning_points().map(|played| {
            let outcome = match played.result {
                0.0 => "jigo",
                lead if lead > 0.0 => "a win for Black",
                _ => "a win for White",
            };
            let seems = if played.grade == Grade::Estimate { "seems to have turned" } else { "turned" };
            format!("Move {} {seems} the game into {outcome}.", played.number)
        });
        let graded = [Grade::Proved, Grade::Solved, Grade::Estimate].into_iter().filter_map(|grade| {
            let moves = self.moves.iter().filter(|played| played.grade == grade).count();
            let name = if grade == Grade::Estimate { "estimated".into() } else { grade.to_string() };
            (moves > 0).then(|| format!("{moves} {name}"))
        });
        let grades = format!("{} reviewed: {}.", counted(self.moves.len(), "move"), graded.format(", "));
        let stopped =
            self.stopped_early.then(|| "In doubt: the reading of some positions was stopped early.".into());
        [COLOURS.map(total).join(" ")].into_iter().chain(changes).chain([grades]).chain(stopped).collect()
    }
}

/// Prints a table of the moves that lost points, each side's losses, and the moves that changed the winner.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        let rows = self.mistakes().map(|played| {
            [
                played.number.to_string(),
                Move { colour: played.colour, point: played.point }.to_string(),
                hedged(played.loss, played.grade),
                place(played.better().and_then(|better| better.point)),
                hedged(result(played.result), played.grade),
                played.grade.to_string(),
            ]
        });
        let heading = ["move", "played", "loses", "better", "then", "grade"].map(String::from);
        let rows = [heading].into_iter().chain(rows).collect_vec();
        if rows.len() > 1 {
            let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or_default();
            let (loss_width, then_width) = (width(2), width(4));
            for [number, played, loss, better, then, grade] in &rows {
                writeln!(
                    f,
                    "{number:>4}  {played:<6}  {loss:>loss_width$}  {better:<6}  {then:<then_width$}  {grade}"
                )?;
            }
            writeln!(f)?;
        }
        f.write_str(&paragraphs(self.summary()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analyst;
    use crate::board::Record;

    fn estimate(doubts: Vec<Doubt>) -> Analysis {
        let record = Record::read(b".XO..\n.XO..\n.XO..\n", None).unwrap();
        let analysis = Analyst::new(record.position().clone().into()).unwrap().score(&Default::default());
        Analysis { result: 1.5, lower: -0.5, upper: 1.5, grade: Grade::Estimate, doubts, ..analysis }
    }

    #[test]
    fn results_are_written_as_players_write_them() {
        assert_eq!([2.5, -7.0, 0.0, -0.0].map(result), ["B+2.5", "W+7", "jigo", "jigo"]);
    }

    #[test]
    fn an_estimate_never_looks_exact_and_words_every_doubt() {
        let at = Point::new(6, 6);
        let places = [Doubt::Unsteady(vec![at]), Doubt::Ko(at), Doubt::LifeAndDeath(vec![at])];
        let doubts = [&[Doubt::TooEarly, Doubt::StoppedEarly], &places[..]].concat();
        let analysis = estimate(doubts);
        for text in [analysis.to_string(), analysis.count_report()] {
            assert!(
                text.contains("about B+1.5 (estimate)") && text.contains("from W+0.5 to B+1.5"),
                "{text}"
            );
            assert_eq!((text.matches("In doubt").count(), text.matches("G7").count()), (5, 3), "{text}");
            assert!(!text.to_lowercase().contains("proved"), "{text}");
        }
    }

    #[test]
    fn fine_fractions_are_rounded() {
        let said = |fraction: &str, grade| size(&fraction.parse().unwrap(), grade);
        assert_eq!(said("14/3", Grade::Solved), "4 2/3 points");
        assert_eq!(said("1", Grade::Estimate), "about 1 point");
        assert_eq!(said("29/6", Grade::Estimate), "about 4.8 points");
        assert_eq!(said("619/96", Grade::Solved), "about 6.4 points");
    }

    #[test]
    fn a_move_is_not_broken_across_lines() {
        assert_eq!(wrap("Line: B A1, W B2, B C3", 14), ["Line: B A1,", "  W B2, B C3"]);
    }
}
