//! Makes one result of readings that disagree.
//!
//! A line of sixty moves seldom gets all of them right, so its count alone is a poor guess. The forecasts along it err in
//! other places, and mostly by a point. So they all have a vote.

use std::collections::BTreeMap;

use super::local::Depth;
use super::play::Line;

/// The weight of a reading.
fn weight(depth: Depth) -> i32 {
    60 * i32::from(depth.allowance).pow(2)
}

/// The weight of a line's count. One that came as a surprise has less.
fn weight_of_count(depth: Depth, line: &Line) -> i32 {
    weight(depth) / (1 + i32::from(line.worst_surprise()))
}

/// The result that the first `forecasts` and the `lines` support most.
pub fn likeliest(forecasts: &[(Depth, i16)], lines: &[(Depth, Line)]) -> Option<i16> {
    let mut votes = BTreeMap::<i16, i32>::new();
    let mut vote = |result, weight| *votes.entry(result).or_default() += weight;
    forecasts.iter().for_each(|&(depth, forecast)| vote(forecast, weight(depth) / 3));
    for (depth, line) in lines {
        // Each move may be a mistake, so a later forecast says less about the first position.
        let mut share = weight(*depth) / 25;
        for index in 1..=line.steps.len() {
            share = share * 24 / 25;
            vote(line.forecast(index), share);
        }
        vote(line.result(), weight_of_count(*depth, line));
    }
    let support = |result: &i16| {
        let near = (result - 2..).zip([1, 2, 5, 2, 1]);
        near.map(|(other, times)| times * votes.get(&other).unwrap_or(&0)).sum::<i32>()
    };
    votes.keys().copied().max_by_key(support)
}

/// The index of the line that the counts and the first forecasts support most, among those nearest to `result` if there
/// is one.
pub fn most_credible(lines: &[(Depth, Line)], result: Option<i16>) -> Option<usize> {
    let support = |index: &usize| {
        let (count, mut votes) = (lines[*index].1.result(), 0);
        for (depth, line) in lines {
            if line.result() == count {
                votes += weight_of_count(*depth, line);
            }
            votes += weight(*depth) / 3 / (1 + 4 * i32::from((line.forecast(0) - count).abs()));
        }
        (result.map(|result| -(result - count).abs()), votes, -lines[*index].1.worst_surprise())
    };
    (0..lines.len()).max_by_key(support)
}
