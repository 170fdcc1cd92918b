//! The best lines that a reader has found.

use super::{FIRST_KILLER, Reader};
use crate::analysis::grid::{Set, Spot};
use crate::analysis::life::{COLOURS, Verdict};
use crate::analysis::policy::Candidate;
use crate::board::Colour;
use crate::search::Searched;

impl Reader<'_> {
    /// The best move of `colour` if she may not take the ko that she would take otherwise. The reader lets whoever takes a
    /// ko first win it, so it would never think of the move that makes the ko needless.
    pub fn best_without_ko(&mut self, colour: Colour, allowance: u8) -> Searched<Option<Spot>> {
        let Some(spot) = self.best_move(colour).filter(|&spot| self.board.takes_ko(spot, colour)) else {
            return Ok(None);
        };
        let before = self.board.ko.replace((spot, colour));
        let best = self.stop(colour, allowance).map(|_| self.best_move(colour));
        self.board.ko = before;
        best
    }

    /// The spots of the best moves of both sides in turn, from `colour`'s on, and the verdict at their end.
    pub fn principal_line(&mut self, mut colour: Colour, allowance: u8) -> Searched<(Set, Verdict)> {
        const LONGEST: usize = 24;
        let (before, mut line) = (self.board.clone(), Vec::new());
        while line.len() < LONGEST && !line.ends_with(&[None, None]) {
            self.stop(colour, allowance)?;
            let spot = self.best_move(colour);
            match spot {
                Some(spot) => self.play(spot, colour),
                None => self.board.ko = None,
            }
            line.push(spot);
            colour = colour.opponent();
        }
        let verdict = self.verdict();
        self.board = before;
        Ok((line.into_iter().flatten().take(12).collect(), verdict))
    }

    /// Makes killers of the first moves of both sides' best lines. If that makes an unlikely move cheaper, the bounds so
    /// far may rest on overlooking it. They are then dropped, and the answer is `true`.
    pub fn learn_lines(&mut self) -> bool {
        let has_learnt = COLOURS.map(|colour| self.learn_line(colour)) != [false; 2];
        if has_learnt {
            for entry in self.nodes.iter_mut().flat_map(|node| node.entries.as_flattened_mut()) {
                (entry.lower, entry.upper) = (None, None);
            }
        }
        has_learnt
    }

    /// Whether the best line that is known, from `colour`'s move on, has a new killer that the policy finds unlikely.
    fn learn_line(&mut self, mut colour: Colour) -> bool {
        const PLIES: usize = 6;
        let (before, mut passed, mut has_learnt) = (self.board.clone(), false, false);
        for _ in 0..PLIES {
            let node = self.node();
            let entries = self.nodes[node].entries[colour as usize];
            let Some(best) = entries[usize::from(passed)].best.or(entries[usize::from(!passed)].best) else {
                break;
            };
            let Candidate { spot, discrepancy } = self.candidate(node, colour, best);
            match spot {
                Some(spot) => {
                    has_learnt |= self.killers.add(&self.board, spot, colour) && discrepancy > FIRST_KILLER;
                    self.play(spot, colour);
                }
                None if passed => break,
                None => self.board.ko = None,
            }
            (colour, passed) = (colour.opponent(), spot.is_none());
        }
        self.board = before;
        has_learnt
    }
}
