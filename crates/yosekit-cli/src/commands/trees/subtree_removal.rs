//! `yose subtree-removal`.

use itertools::Itertools;
use serde_json::{Value, json};
use yosekit::hackenbush::{Play, Verdict, fibonacci};
use yosekit::tree::Rooted;
use yosekit::{BigUint, Control, draw};

use super::input::{self, TreeOptions};
use super::removal::{move_names, verdict, winning_moves};
use super::{each_line, play};
use crate::files;
use crate::outcome::{Answer, Failure, Outcome, note, say};
use crate::progress::with_progress;
use crate::resources::Resources;

#[derive(clap::Args)]
#[command(
    before_help = "Example:\n  yose subtree-removal --fibonacci 10 --moves",
    after_help = "The players in turn remove a node with its subtree. Whoever must remove the root loses.\n\
                  On a graph with cycles, a move cuts an edge."
)]
pub struct Arguments {
    #[command(flatten)]
    options: TreeOptions,

    /// Also give the winning moves and their number
    #[arg(long)]
    moves: bool,

    /// Whoever takes the last node above the root loses; for trees only
    #[arg(long)]
    misere: bool,

    /// Your turn with --play [default: first]
    #[arg(long, requires = "play")]
    side: Option<Side>,

    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Side {
    First,
    Second,
}

struct Report<'a> {
    verdict: Verdict,
    moves: Option<Moves<'a>>,
}

enum Moves<'a> {
    Counted(BigUint),
    /// Nodes of a tree, or edges of a graph.
    Listed(&'a Rooted, Vec<usize>),
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let (options, control) = (&self.options, self.resources.control());
        if options.each_line {
            let reader = options.reader();
            return each_line::run(options, control, |line, control| {
                let rooted = input::rooted(reader.read(line)?, !self.misere)?;
                let report = self.solve(&rooted, control)?;
                Ok((
                    if options.json { report.json().to_string() } else { report.one_line() },
                    Answer::Complete,
                ))
            });
        }
        if let Some(order) = options.fibonacci.as_ref().filter(|_| options.svg.is_none() && !options.play) {
            let count = |control: &Control| fibonacci::winning_move_count(order, self.play(), control);
            let moves = self.moves.then(|| with_progress(control, count)).transpose()?.map(Moves::Counted);
            self.print(&Report { verdict: fibonacci::solve(order, self.play()), moves })?;
            return Ok(Answer::Complete);
        }
        let rooted = options.read_rooted(!self.misere)?;
        if let Rooted::Graph(_) = rooted {
            note("note: the input has a cycle or a repeated edge, so a move cuts one edge");
        }
        if options.play {
            return play::subtree_removal(rooted, self.play(), self.side != Some(Side::Second));
        }
        let draw = |_| match &rooted {
            Rooted::Tree(tree) => draw::subtree_removal(tree, self.play()),
            Rooted::Graph(graph) => draw::edge_cutting(graph),
        };
        let picture = options.svg.as_ref().map(draw).transpose()?;
        if !options.draws_to_output() {
            self.print(&self.solve(&rooted, &control)?)?;
        }
        if let Some((path, picture)) = options.svg.as_ref().zip(picture) {
            files::write(path, &picture)?;
        }
        Ok(Answer::Complete)
    }

    fn play(&self) -> Play {
        if self.misere { Play::Misere } else { Play::Normal }
    }

    fn solve<'a>(&self, rooted: &'a Rooted, control: &Control) -> yosekit::Result<Report<'a>> {
        let moves = self.moves.then(|| winning_moves(rooted, self.play(), control)).transpose()?;
        Ok(Report {
            verdict: verdict(rooted, self.play()),
            moves: moves.map(|moves| Moves::Listed(rooted, moves)),
        })
    }

    fn print(&self, report: &Report) -> Result<(), Failure> {
        if self.options.json { say(report.json()) } else { say(report.text()) }
    }
}

impl Moves<'_> {
    fn count(&self) -> String {
        match self {
            Self::Counted(count) => count.to_string(),
            Self::Listed(_, moves) => moves.len().to_string(),
        }
    }

    fn names(&self) -> Option<String> {
        let Self::Listed(rooted, moves) = self else { return None };
        Some(move_names(rooted, moves))
    }
}

impl Report<'_> {
    fn text(&self) -> String {
        let mut text =
            format!("winner: {} player\nnim-value: {}", self.verdict.winner, self.verdict.nim_value);
        if let Some(moves) = &self.moves {
            text += &format!("\nwinning moves: {}", moves.count());
            let verb = if matches!(moves, Moves::Listed(Rooted::Graph(_), _)) { "cut" } else { "remove" };
            text.extend(
                moves.names().filter(|names| !names.is_empty()).map(|names| format!("\n{verb}: {names}")),
            );
        }
        text
    }

    fn one_line(&self) -> String {
        let moves = self
            .moves
            .as_ref()
            .map(|moves| format!("\t{}\t{}", moves.count(), moves.names().unwrap_or_default()));
        format!("{}\t{}{}", self.verdict.winner, self.verdict.nim_value, moves.unwrap_or_default())
    }

    fn json(&self) -> Value {
        let nim_value = u64::try_from(&self.verdict.nim_value).ok();
        let mut object = json!({ "winner": self.verdict.winner.to_string(), "nim_value": nim_value });
        if let Some(moves) = &self.moves {
            object["winning_move_count"] = moves.count().into();
        }
        match &self.moves {
            Some(Moves::Listed(Rooted::Tree(tree), nodes)) => {
                object["winning_moves"] = nodes.iter().map(|&node| tree.name(node)).collect();
            }
            Some(Moves::Listed(Rooted::Graph(rooted), cuts)) => {
                let (graph, edges) = (rooted.graph(), rooted.graph().edges().collect_vec());
                let ends = cuts.iter().map(|&cut| [graph.name(edges[cut].0), graph.name(edges[cut].1)]);
                object["winning_moves"] = ends.clone().map(|ends| ends.join("-")).collect();
                object["winning_edges"] = ends.map(|ends| json!(ends)).collect();
            }
            _ => {}
        }
        object
    }
}
