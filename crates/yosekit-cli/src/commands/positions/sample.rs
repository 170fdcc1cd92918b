//! `yose sample`.

use std::io::{self, BufWriter, Write};

use serde_json::json;
use yosekit::board::{Position, Size};
use yosekit::statistics::Sampler;

use crate::outcome::{Answer, Outcome, note};

/// Draw legal positions, each exactly as likely as any other
#[derive(clap::Args)]
#[command(before_help = "Example:\n  yose sample 19 --seed 1 --format sgf > random.sgf")]
pub struct Sample {
    /// The board, like 19 or 9x13, of up to 10,000 points
    size: String,

    /// How many positions to draw
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    number: usize,

    /// The same seed gives the same positions [default: a random one, noted on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to print the positions
    #[arg(long, value_enum, default_value_t = Format::Diagram)]
    format: Format,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Rows of X, O and ., with a blank line between positions
    Diagram,
    /// A game for each position, up to 52x52
    Sgf,
}

impl Sample {
    pub fn run(self) -> Outcome {
        let size: Size = self.size.parse()?;
        let sampler = Sampler::new(size, self.seed)?;
        if self.format == Format::Sgf {
            // Refuses a board that SGF cannot hold before any time is spent on it.
            Position::empty(size)?.to_sgf()?;
        }
        let mut output = BufWriter::new(io::stdout().lock());
        if self.json {
            self.write_json(&mut output, size, sampler)?;
        } else {
            if self.seed.is_none() {
                note(format_args!("note: repeat this with --seed {}", sampler.seed()));
            }
            for (index, position) in sampler.take(self.number).enumerate() {
                match self.format {
                    Format::Diagram => writeln!(output, "{}{position}", if index == 0 { "" } else { "\n" })?,
                    Format::Sgf => write!(output, "{}", position.to_sgf()?)?,
                }
            }
        }
        output.flush()?;
        Ok(Answer::Complete)
    }

    /// Writes the positions as they come, so that any number of them fits in memory.
    fn write_json(&self, output: &mut impl Write, size: Size, sampler: Sampler) -> Outcome {
        let (rows, columns, seed) = (size.rows(), size.columns(), sampler.seed());
        write!(output, r#"{{"rows":{rows},"columns":{columns},"seed":"{seed}""#)?;
        let lists = [("positions", Format::Diagram), ("sgf", Format::Sgf)];
        for (field, format) in
            lists.into_iter().filter(|(_, format)| [Format::Diagram, self.format].contains(format))
        {
            write!(output, r#","{field}":["#)?;
            for (index, position) in sampler.clone().take(self.number).enumerate() {
                let item =
                    if format == Format::Sgf { json!(position.to_sgf()?) } else { json!(position.rows()) };
                write!(output, "{}{item}", if index == 0 { "" } else { "," })?;
            }
            write!(output, "]")?;
        }
        writeln!(output, "}}")?;
        Ok(Answer::Complete)
    }
}
