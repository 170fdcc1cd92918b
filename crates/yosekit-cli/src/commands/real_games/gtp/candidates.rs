//! `kata-analyze` and `lz-analyze`: the move of each play, with the result that it leads to.

use itertools::Itertools;
use yosekit::analysis::{Analysis, Analyst, Doubt, Grade};
use yosekit::board::{Colour, Game, Point};
use yosekit::{Cancel, Control};

use crate::outcome::say;

const MOST_CANDIDATES: usize = 12;

/// A position to be analysed until the next command.
pub struct Request {
    pub game: Game,
    /// Whether the shares are written as KataGo's decimals, and not as Leela Zero's ten-thousandths.
    pub is_kata: bool,
    pub control: Control,
}

struct Candidate {
    /// The move, and best play after it.
    line: Vec<Option<Point>>,
    /// The lead of the side to play.
    lead: f64,
    is_estimate: bool,
}

impl Request {
    /// Prints the best move, and then the list again for each other move that has been read.
    pub fn stream(self, cancel: &Cancel) -> Option<()> {
        let (control, colour) = (self.control.clone().with_cancel(cancel.clone()), self.game.to_play());
        let analyse = |game: Game| {
            let analysis = Analyst::new(game).ok()?.analyse(&control);
            (!cancel.is_cancelled()).then_some(analysis)
        };
        let candidate = |first: Option<Option<Point>>, analysis: &Analysis| Candidate {
            line: first.into_iter().chain(analysis.line.iter().map(|played| played.point)).collect(),
            lead: if colour == Colour::Black { analysis.result } else { 0.0 - analysis.result },
            is_estimate: analysis.grade == Grade::Estimate,
        };
        let analysis = analyse(self.game.clone())?;
        if analysis.doubts.contains(&Doubt::TooEarly) {
            super::session::warn_of_doubts(&analysis.doubts);
        }
        let mut candidates = vec![candidate(analysis.line.is_empty().then_some(None), &analysis)];
        say(self.report(&candidates)).ok()?;
        let others = analysis.plays.iter().filter_map(|play| play.first_move(colour)).unique();
        for point in others.filter(|&point| Some(point) != analysis.best_move()).take(MOST_CANDIDATES - 1) {
            let mut game = self.game.clone();
            if game.play(colour, Some(point)).is_ok() {
                candidates.push(candidate(Some(Some(point)), &analyse(game)?));
                candidates.sort_by(|one, other| other.lead.total_cmp(&one.lead));
                say(self.report(&candidates)).ok()?;
            }
        }
        Some(())
    }

    fn report(&self, candidates: &[Candidate]) -> String {
        // The boards colour a move by its visits and win rate, which this engine does not have. So the visits tell
        // the best moves from the rest, and the rate tells who leads.
        let weight = |lead: f64| if lead == candidates[0].lead { 10 } else { 1 };
        let weights: usize = candidates.iter().map(|candidate| weight(candidate.lead)).sum();
        let info = |(order, Candidate { line, lead, is_estimate }): (usize, &Candidate)| {
            let names =
                line.iter().map(|point| point.map_or("pass".into(), |point| point.to_string())).collect_vec();
            // Lizzie ignores a list that has no more visits in all than an earlier one.
            let visits = 1000 * candidates.len() * weight(*lead) / weights;
            let rate =
                0.5 + 0.49 * if *is_estimate { (lead / 4.0).tanh() } else { (2.0 * lead).clamp(-1.0, 1.0) };
            let shares = match self.is_kata {
                true => format!(
                    "winrate {rate:.4} scoreMean {lead:.1} scoreLead {lead:.1} prior 0.0 lcb {rate:.4}"
                ),
                false => format!("winrate {0:.0} prior 0 lcb {0:.0}", 10_000.0 * rate),
            };
            format!("info move {} visits {visits} {shares} order {order} pv {}", names[0], names.join(" "))
        };
        candidates.iter().enumerate().map(info).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use yosekit::board::Position;

    use super::*;

    #[test]
    fn a_longer_list_has_more_visits_though_a_better_move_turns_up() {
        let game = Game::from(Position::empty("2".parse().unwrap()).unwrap());
        let request = Request { game, is_kata: false, control: Control::default() };
        let visits = |leads: &[f64]| {
            let candidate = |&lead| Candidate { line: vec![None], lead, is_estimate: false };
            let report = request.report(&leads.iter().map(candidate).collect_vec());
            let fields = report.split(' ').tuple_windows().filter(|&(name, _)| name == "visits");
            fields.map(|(_, number)| number.parse().unwrap()).collect::<Vec<usize>>()
        };
        assert_eq!(visits(&[1.0, 1.0]), [1000, 1000]);
        assert_eq!(visits(&[2.0, 1.0, 1.0]), [2500, 250, 250]);
    }
}
