//! Turns the search's answers of yes and no into scores.
//!
//! It works with the number of stones still to be played, which Black wants high.

use itertools::Itertools;

use super::bag::{Move, Term};
use super::games::{Games, Id, NONE};
use super::limits::Limits;
use super::line::Frontier;
use super::means::Means;
use super::search::{Halt, Search};
use super::{Detail, FirstMove, Score, Solution, Stop};
use crate::Control;
use crate::board::Colour;
use crate::tree::Children;

const BYTES_PER_NODE: usize = 48;
pub(super) const FIRST_BUDGET: u64 = 256;

/// What is proved of the number of stones that a position has still to take.
#[derive(Clone, Copy)]
struct Stones {
    fewest: i64,
    most: i64,
    /// Their mean, in fixed point.
    mean: i64,
    side: i32,
}

impl Stones {
    /// The first mover gains between nothing and the temperature.
    fn about(mean: i64, temperature: i64, side: i32, means: &Means) -> Self {
        let (low, high) = if side > 0 { (mean, mean + temperature) } else { (mean - temperature, mean) };
        let fewest = (low - means.slack + means.unit - 1).div_euclid(means.unit).max(0);
        let most = ((high + means.slack) / means.unit).min(means.nodes.len() as i64 - 1);
        Self { fewest, most, mean, side }
    }

    fn is_settled(&self) -> bool {
        self.fewest >= self.most
    }

    fn score(&self, empty: usize) -> Score {
        Score::new(empty.saturating_sub(self.most as usize), empty - self.fewest as usize)
    }

    /// Closes in from both ends, where proofs are cheapest, until each end has outlasted the budget.
    fn narrow(
        &mut self,
        unit: i64,
        mut black_wins: impl FnMut(i64) -> Result<bool, Halt>,
    ) -> Result<(), Stop> {
        for from_below in [true, false] {
            let mut stride = i64::MAX;
            while stride > 0 && !self.is_settled() {
                stride = stride.min((self.most - self.fewest + 3) / 4);
                let stones = if from_below { self.fewest + stride } else { self.most - stride + 1 };
                match black_wins(number_for(stones, self.mean, self.side, unit)) {
                    Ok(true) => self.fewest = stones,
                    Ok(false) => self.most = stones - 1,
                    Err(Halt::Budget) => stride /= 2,
                    Err(Halt::Stop(stop)) => return Err(stop),
                }
            }
        }
        Ok(())
    }
}

/// Black can force at least `stones` more stones exactly if she wins the chilled sum plus this number.
pub(super) fn number_for(stones: i64, mean: i64, side: i32, unit: i64) -> i64 {
    mean - (stones - i64::from(side > 0)) * unit
}

struct Solver<'a> {
    means: Means,
    children: Children,
    limits: &'a Limits<'a>,
    stones: Stones,
    line: Vec<usize>,
    line_is_complete: bool,
    /// The stones that follow each first move.
    moves: Vec<(usize, Stones)>,
}

pub(super) fn solve(
    parents: &[u32],
    first: Colour,
    detail: Detail,
    control: &Control,
    precision: u32,
) -> Solution {
    let limits = Limits::new(control, BYTES_PER_NODE * parents.len());
    let means = Means::of(parents, precision);
    let (root, side) = (means.nodes[0], if first == Colour::Black { 1 } else { -1 });
    let stones = Stones::about(root.opened, root.threat, side, &means);
    let children = Children::new(parents);
    let after = |&child: &u32| {
        let node = means.nodes[child as usize];
        let mean = root.opened - means.unit - node.mean() + if side > 0 { node.opened } else { 0 };
        (child as usize, Stones::about(mean, root.threat.max(node.threat), -side, &means))
    };
    let moves = if detail == Detail::Moves { children.of(0).iter().map(after).collect() } else { Vec::new() };
    let mut solver =
        Solver { means, children, limits: &limits, stones, line: Vec::new(), line_is_complete: false, moves };
    let stopped =
        if detail == Detail::Score && stones.is_settled() { None } else { solver.run(detail).err() };

    let empty = parents.len() - 1;
    let score = solver.stones.score(empty);
    solver.bound_moves();
    let first_move =
        |(node, stones): &(usize, Stones)| FirstMove { node: *node, score: stones.score(empty - 1) };
    let moves = solver.moves.iter().map(first_move).collect();
    Solution { score, line: solver.line, line_is_complete: solver.line_is_complete, moves, stopped }
}

impl Solver<'_> {
    fn run(&mut self, detail: Detail) -> Result<(), Stop> {
        self.limits.check(0)?;
        let (games, ids) = Games::chilled(&self.means, &self.children, self.limits)?;
        let mut search = Search::new(games, self.means.slack, self.limits);
        let frontier = Frontier::at_root(&self.means, &self.children, &ids);
        let sum = frontier.sum();
        let Stones { side, .. } = self.stones;
        let mut budget = FIRST_BUDGET;
        while !self.stones.is_settled() {
            self.stones
                .narrow(self.means.unit, |number| search.black_wins(&sum, None, number, side, budget))?;
            budget = budget.saturating_mul(2);
        }
        if detail >= Detail::Line {
            frontier.play_out(&mut search, side, self.stones.fewest, &mut self.line)?;
            self.line_is_complete = true;
        }
        self.score_moves(&mut search, &sum, &ids)
    }

    /// No move does better than the position's own score, and the first of the line does as well.
    fn bound_moves(&mut self) {
        let (fewest, most) = (self.stones.fewest - 1, self.stones.most - 1);
        for (node, stones) in &mut self.moves {
            let is_best = self.line.first() == Some(node);
            if self.stones.side > 0 || is_best {
                stones.most = stones.most.min(most);
            }
            if self.stones.side < 0 || is_best {
                stones.fewest = stones.fewest.max(fewest);
            }
            stones.most = stones.most.min(self.means.nodes.len() as i64 - 2);
        }
    }

    /// Takes the moves in turn on a growing budget, so that a hard one does not hold up the rest.
    fn score_moves(&mut self, search: &mut Search, sum: &[Term], ids: &[Id]) -> Result<(), Stop> {
        self.bound_moves();
        let Self { means, moves, .. } = self;
        let kind =
            |&index: &usize| (ids[moves[index].0], moves[index].1.mean, means.nodes[moves[index].0].mean());
        let order = (0..moves.len()).sorted_by_key(kind).collect_vec();
        let mut groups = order.chunk_by(|a, b| kind(a) == kind(b)).collect_vec();
        let mut budget = FIRST_BUDGET;
        while !groups.is_empty() {
            for group in &groups {
                let (node, mut stones) = moves[group[0]];
                let side = stones.side;
                let played = (ids[node] != NONE).then_some(Move { id: ids[node], opens: side < 0 });
                let outcome =
                    stones.narrow(means.unit, |number| search.black_wins(sum, played, number, side, budget));
                group.iter().for_each(|&index| moves[index].1 = stones);
                outcome?;
            }
            groups.retain(|group| !moves[group[0]].1.is_settled());
            budget = budget.saturating_mul(2);
        }
        Ok(())
    }
}
