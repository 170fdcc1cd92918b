//! Makes one result of lines that may disagree, and says when it stands still.

use super::line::Line;

/// What the sum of the regions says of a result of the lookahead.
pub enum Opinion {
    /// Its forecast is that result.
    Agrees(i16),
    /// It foretold more for one side, but could not get more for her against the lookahead.
    Concedes(i16),
    /// It got its forecast against the lookahead, in this duel and so many `times` in a row.
    Prevails { result: i16, duel: Box<Line>, times: usize },
}

#[derive(Default)]
pub struct Evidence {
    /// The games in which one method played both sides, each with a weight for its care.
    lines: Vec<(f32, Line)>,
    /// The latest opinion, if there is one. Without it, only lines with no surprise at all are trusted.
    opinion: Option<Opinion>,
}

impl Evidence {
    pub fn add(&mut self, weight: f32, line: Line) {
        self.lines.push((weight, line));
    }

    pub fn hear(&mut self, mut opinion: Opinion) {
        if let Opinion::Prevails { result, times, .. } = &mut opinion
            && let Some(Opinion::Prevails { result: before, times: earlier, .. }) = self.opinion
            && before == *result
        {
            *times += earlier;
        }
        self.opinion = Some(opinion);
    }

    /// The result that the lines support most. A long line seldom gets all its moves right, so its count alone is a poor
    /// guess. The forecasts along it err in other places, and have a vote too.
    pub fn likeliest(&self) -> Option<i16> {
        let mut votes = Vec::new();
        for (weight, line) in &self.lines {
            votes.push((f32::from(line.result()), weight / (1.0 + line.worst_surprise().powi(2))));
            // Each move may be a mistake, so a later forecast says less about the first position.
            let shares = std::iter::successors(Some(weight / 20.0), |share| Some(share * 0.9));
            votes.extend(line.steps.iter().map(|step| step.forecast).zip(shares));
        }
        let support = |result: f32| -> f32 {
            votes.iter().map(|(vote, weight)| weight / (1.0 + 4.0 * (vote - result) * (vote - result))).sum()
        };
        let mut results: Vec<_> = votes.iter().map(|(vote, _)| vote.round() as i16).collect();
        results.sort_unstable();
        results.dedup();
        results.into_iter().max_by(|&a, &b| support(a.into()).total_cmp(&support(b.into())))
    }

    /// The result, with a duel's word before that of the other lines.
    pub fn result(&self) -> Option<i16> {
        match self.opinion {
            Some(Opinion::Prevails { result, .. }) => Some(result),
            _ => self.likeliest(),
        }
    }

    /// Whether the last `count` lines all give the result, and the last one has no surprise beyond `tolerance`.
    pub fn agree(&self, count: usize, tolerance: f32) -> bool {
        let (result, recent) = (self.result(), self.lines.rchunks_exact(count).next().unwrap_or_default());
        recent.iter().all(|(_, line)| Some(line.result()) == result)
            && recent.last().is_some_and(|(_, line)| line.worst_surprise() <= tolerance)
    }

    pub fn is_unanimous(&self) -> bool {
        self.agree(self.lines.len().max(1), f32::MAX)
    }

    /// Whether more care is unlikely to change the result. The less the two methods agree, the more lines must.
    pub fn stands_still(&self) -> bool {
        match &self.opinion {
            Some(Opinion::Prevails { result, duel, times: 2.. }) if duel.result() == *result => {
                duel.worst_surprise() == 0.0 || self.agree(2, 1.0)
            }
            Some(Opinion::Agrees(result) | Opinion::Prevails { result, .. }) => {
                Some(*result) == self.result() && (self.agree(2, 0.5) || self.agree(3, 1.0))
            }
            Some(Opinion::Concedes(result)) => {
                // The lookahead alone is not trusted with a count of ko threats.
                let has_ko = self.lines.iter().rev().take(4).any(|(_, line)| line.fought_ko().is_some());
                Some(*result) == self.result() && self.agree(4, 0.5) && !has_ko
            }
            None => self.agree(3, 0.0),
        }
    }

    /// The line that is nearest to `result` and has the least surprise, and the last few others.
    pub fn into_lines(self, result: i16) -> Option<(Line, Vec<Line>)> {
        const OTHERS: usize = 3;
        let mut lines: Vec<_> = self.lines.into_iter().map(|(_, line)| line).collect();
        if let Some(Opinion::Prevails { duel, .. }) = self.opinion {
            lines.push(*duel);
        }
        // A small surprise is no reason to prefer a line that was played with less care.
        let fault = |line: &Line| ((line.result() - result).abs(), line.worst_surprise() as i32);
        let best = (0..lines.len()).rev().min_by_key(|&index| fault(&lines[index]))?;
        let line = lines.remove(best);
        Some((line, lines.split_off(lines.len().saturating_sub(OTHERS))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::line::Step;
    use crate::analysis::setting::Setting;
    use crate::board::{Game, Record};

    /// A line with this count and one forecast.
    fn line(count: i16, forecast: f32) -> Line {
        let game = Game::from(
            Record::read(b"...XO...\n...XO...\n...XO...\n...XO...\n", None).unwrap().position().clone(),
        );
        let mut state = Setting::standard(&game, &Default::default(), &[]).state;
        state.stones = Line::of(state.clone(), []).result() - count;
        Line::counted(vec![Step { state: state.clone(), spot: None, forecast }], state)
    }

    fn evidence(lines: &[(i16, f32)], opinions: impl IntoIterator<Item = Opinion>) -> (Option<i16>, bool) {
        let mut evidence = Evidence::default();
        lines.iter().for_each(|&(count, forecast)| evidence.add(1.0, line(count, forecast)));
        opinions.into_iter().for_each(|opinion| evidence.hear(opinion));
        (evidence.result(), evidence.stands_still())
    }

    #[test]
    fn a_count_that_came_as_a_surprise_is_outvoted() {
        assert_eq!(evidence(&[(20, 2.0), (2, 2.2), (20, 1.0)], []), (Some(2), false));
    }

    #[test]
    fn the_lookahead_alone_solves_nothing() {
        let lines = [(2, 2.2); 4];
        assert_eq!(evidence(&lines, []), (Some(2), false));
        assert_eq!(evidence(&lines[..2], [Opinion::Agrees(2)]), (Some(2), true));
        assert_eq!(evidence(&lines[..2], [Opinion::Agrees(3)]), (Some(2), false));
        assert_eq!(evidence(&lines[..3], [Opinion::Concedes(2)]), (Some(2), false));
        assert_eq!(evidence(&lines, [Opinion::Concedes(2)]), (Some(2), true));
    }

    #[test]
    fn one_duel_overrules_the_lookahead_and_a_second_one_solves() {
        let prevails = || Opinion::Prevails { result: 3, duel: Box::new(line(3, 3.0)), times: 1 };
        assert_eq!(evidence(&[(2, 2.0); 4], [prevails()]), (Some(3), false));
        assert_eq!(evidence(&[(2, 2.0); 4], [prevails(), prevails()]), (Some(3), true));
    }
}
