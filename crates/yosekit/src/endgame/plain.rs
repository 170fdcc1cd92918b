//! The plain method, to check the fast solver with. The two share only the rules of play.
//!
//! It builds the whole graph of a region's positions, and values every position at taxes 1/24 apart. For
//! each side, with `attack` the best of its moves and `defence` the worst of its opponent's:
//!
//! ```text
//! second = min(defence, max(attack, second at the tax below))
//! first  = max(attack, second)
//! ```
//!
//! Captures make cycles, so both start from the worst result and rise until nothing changes. One side's results
//! are then lower bounds and the other's upper bounds. They meet, unless a long cycle matters or a corner of the
//! thermograph falls between two steps. The cost is the number of moves in the graph, up to n * 3^n, for each tax.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::layout::{Bits, each, size};
use super::region::Region;
use super::rules::{Side, State};
use super::{Endgame, Fraction, Thermograph};
use crate::board::Colour;
use crate::{Error, Result};

/// The step between taxes, in units. The first tax is one unit, which only stops a side from going round a cycle
/// for free.
const STEP: i32 = 16;
/// One point, in units.
const POINT: i32 = 24 * STEP;

/// The bounds on Black's lead at one tax. The example of [`thermograph`] shows some.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The tax on each move.
    pub tax: Fraction,
    /// The least and the most when Black moves first.
    pub black_first: RangeInclusive<Fraction>,
    /// The least and the most when White moves first.
    pub white_first: RangeInclusive<Fraction>,
}

impl Row {
    /// Whether each range is a single number.
    pub fn is_exact(&self) -> bool {
        [&self.black_first, &self.white_first].iter().all(|range| range.start() == range.end())
    }

    /// Whether both of a thermograph's results at this tax lie within the bounds.
    pub fn admits(&self, thermograph: &Thermograph) -> bool {
        self.black_first.contains(&thermograph.result(Colour::Black, &self.tax))
            && self.white_first.contains(&thermograph.result(Colour::White, &self.tax))
    }
}

/// A position with the side, if any, that may not retake a ko.
type Key = (State, Option<(Side, Bits)>);

struct Node {
    key: Key,
    /// For each side: the child, and the points won on the way.
    moves: [Vec<(u32, i32)>; 2],
    /// The same position without its ban.
    lifted: Option<u32>,
    parents: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Results {
    first: i32,
    second: i32,
}

/// The results of a region at taxes 1/24 apart, from 0 up to where they stop changing. `region` is its place among
/// [`Endgame::regions`].
///
/// It runs on one thread and cannot be cancelled. A region of n open points has up to 3^n positions, and 100,000 of
/// them take most of a minute.
///
/// ```
/// use yosekit::board::Record;
/// use yosekit::endgame::{Endgame, parse_points, plain};
///
/// // A one-stone ko that White may fill.
/// let record = Record::read(b".XXOO.\n.XO.O.\n.XXOO.\n", None)?;
/// let endgame = Endgame::from_record(&record, &parse_points("C2:D2", record.position().size())?)?;
/// let solution = endgame.solve(&Default::default())?;
/// let rows = plain::thermograph(&endgame, 0, 1000)?;
/// assert!(rows[24].is_exact() && rows[24].black_first.start().to_string() == "0");
///
/// let fast = solution.regions()[0].value().expect("settled").thermograph();
/// assert!(rows.iter().all(|row| row.admits(fast)));
/// # Ok::<(), yosekit::Error>(())
/// ```
///
/// # Errors
/// [`ErrorKind::Input`](crate::ErrorKind::Input) if there is no such region, and
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if it has more than `most_positions` positions.
pub fn thermograph(endgame: &Endgame, region: usize, most_positions: u32) -> Result<Vec<Row>> {
    let region = endgame.regions.get(region).ok_or_else(|| {
        Error::input(format!("there is no region {region}: the endgame has {}", endgame.regions.len()))
            .with_help("regions are numbered from 0")
    })?;
    // The margin is for the children of the last node, so that every id fits 32 bits.
    let most_positions = most_positions.min(u32::MAX - 256);
    let nodes = whole_graph(region, most_positions as usize).ok_or_else(|| {
        Error::limit(format!("the region has more than {most_positions} positions"))
            .with_help("allow more, or mark fewer empty points")
    })?;
    let mut order: Vec<u32> = (0..nodes.len() as u32).collect();
    order.sort_by_key(|&id| {
        let (state, ban) = nodes[id as usize].key;
        (size(state.open), size(state.empty()), ban.is_some())
    });
    let mut below = Side::BOTH.map(|side| {
        let score = |node: &Node| node.key.0.score(&region.layout, side) * POINT;
        nodes.iter().map(|node| Results { first: score(node), second: score(node) }).collect::<Vec<_>>()
    });
    let mut rows = Vec::new();
    for tax in (0..).step_by(STEP as usize) {
        let mut now = Side::BOTH.map(|side| rise(&nodes, &order, side, &below[side], tax.max(1)));
        if tax == 0 {
            let whole = |units: i32| (units + POINT / 2).div_euclid(POINT) * POINT;
            now.iter_mut()
                .flatten()
                .for_each(|r| *r = Results { first: whole(r.first), second: whole(r.second) });
        }
        let lead = |units: i32| Fraction::new((units + region.decided * POINT).into(), POINT.into());
        let [black, white] = Side::BOTH.map(|side| now[side][0]);
        rows.push(Row {
            tax: Fraction::new(tax.into(), POINT.into()),
            black_first: lead(black.first)..=lead(-white.second),
            white_first: lead(black.second)..=lead(-white.first),
        });
        if tax > 0 && now == below {
            break;
        }
        below = now;
    }
    Ok(rows)
}

fn whole_graph(region: &Region, most_positions: usize) -> Option<Vec<Node>> {
    let node = |key| Node { key, moves: Default::default(), lifted: None, parents: Vec::new() };
    let mut nodes = vec![node((region.start, None))];
    let mut ids = FxHashMap::from_iter([((region.start, None), 0)]);
    let mut next = 0;
    while let Some(&Node { key: (state, ban), .. }) = nodes.get(next) {
        let mut link = |nodes: &mut Vec<Node>, key: Key| {
            let id = *ids.entry(key).or_insert_with(|| {
                nodes.push(node(key));
                nodes.len() as u32 - 1
            });
            nodes[id as usize].parents.push(next as u32);
            id
        };
        for side in Side::BOTH.into_iter().filter(|&side| ban.is_none_or(|(banned, _)| banned == side)) {
            let points = each(state.empty() & !ban.map_or(0, |(_, ko)| ko));
            for step in points.filter_map(|point| state.play(&region.layout, side, point)) {
                let child = link(&mut nodes, (step.state, (step.ko != 0).then_some((!side, step.ko))));
                nodes[next].moves[side].push((child, size(step.won)));
            }
        }
        nodes[next].lifted = ban.map(|_| link(&mut nodes, (state, None)));
        if nodes.len() > most_positions {
            return None;
        }
        next += 1;
    }
    Some(nodes)
}

/// One side's results at one tax: the least that satisfy the equations.
fn rise(nodes: &[Node], order: &[u32], side: Side, below: &[Results], tax: i32) -> Vec<Results> {
    let worst = |node: &Node| -size(node.key.0.open) * POINT;
    let mut results: Vec<_> =
        nodes.iter().map(|node| Results { first: worst(node), second: worst(node) }).collect();
    let mut waiting: VecDeque<u32> = order.iter().copied().collect();
    let mut is_waiting = vec![true; nodes.len()];
    while let Some(id) = waiting.pop_front().map(|id| id as usize) {
        is_waiting[id] = false;
        let node = &nodes[id];
        let own =
            node.moves[side].iter().map(|&(child, won)| won * POINT + results[child as usize].second - tax);
        let other =
            node.moves[!side].iter().map(|&(child, won)| results[child as usize].first - won * POINT + tax);
        let (attack, defence) = (own.max().unwrap_or(i32::MIN), other.min().unwrap_or(i32::MAX));
        let second = match node.key.1.zip(node.lifted) {
            None => defence.min(attack.max(below[id].second)),
            Some(((banned, _), lifted)) if banned == side => results[lifted as usize].second,
            Some((_, lifted)) => defence.min(results[lifted as usize].first),
        };
        let new = Results {
            first: attack.max(second).max(results[id].first),
            second: second.max(results[id].second),
        };
        if std::mem::replace(&mut results[id], new) != new {
            waiting.extend(
                node.parents
                    .iter()
                    .filter(|&&parent| !std::mem::replace(&mut is_waiting[parent as usize], true)),
            );
        }
    }
    results
}
