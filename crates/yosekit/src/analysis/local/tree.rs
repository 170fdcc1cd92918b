//! The game tree of a region, with the few moves that matter, and its thermographs.
//!
//! The reader finds the stops of a position. If they are equal, the position is a number and a leaf. Otherwise each
//! side's good moves become its options.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::reader::{Reader, sign};
use crate::analysis::grid::{Set, Spot};
use crate::analysis::life::COLOURS;
use crate::board::Colour;
use crate::cgt::{Number, Thermograph, Trajectory};
use crate::search::Searched;

/// Where the stops are this far apart, the best lines are worth remembering as killers.
const FIGHT: i16 = 4;

/// How hard a region is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth {
    /// Each side's allowance in the reader.
    pub allowance: u8,
    /// How many moves deep the follow-ups are valued. Below that, a position counts as a simple gote.
    pub follow_ups: u8,
    /// How much of the allowance is lost with each of those moves.
    pub fading: u8,
}

impl Depth {
    /// The narrowest depth, which any region can afford.
    pub const GLANCE: Self = Self::for_play(2, 1);

    /// A depth for choosing moves. Each follow-up counts about half as much as the move before, so it is read narrower.
    pub const fn for_play(allowance: u8, follow_ups: u8) -> Self {
        Self { allowance, follow_ups, fading: 2 }
    }

    /// A depth for the canonical form of a play, in which every follow-up counts.
    pub const fn for_form(allowance: u8) -> Self {
        Self { allowance, follow_ups: allowance, fading: 0 }
    }

    /// The nodes that one region may take. A wider allowance by 4 costs about four times as many.
    pub fn nodes(self) -> u64 {
        4_000_u64 << (self.allowance / 2)
    }

    /// The depth to read at first.
    pub fn shallower(self) -> Option<Self> {
        let allowance = self.allowance.checked_sub(1)?.saturating_sub(2);
        Some(Self { allowance, follow_ups: self.follow_ups.min(1 + allowance / 6), ..self })
    }
}

/// A move of the tree.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub spot: Spot,
    pub to: usize,
}

/// A position of the tree. Its values are Black's lead in area, less the stones played from there on.
#[derive(Clone, Debug)]
pub struct Node {
    pub edges: [SmallVec<[Edge; 2]>; 2],
    /// Black's lead when Black moves first, and when White does.
    pub stops: [i16; 2],
    pub thermograph: Thermograph,
    /// The side that may not retake a ko at once, and her move when she may.
    pub retake: Option<(Colour, Edge)>,
}

impl Node {
    fn number(value: i16) -> Self {
        let thermograph = Thermograph::number(Number::whole(value.into()), Number::ZERO);
        Self { edges: Default::default(), stops: [value; 2], thermograph, retake: None }
    }

    pub fn is_number(&self) -> bool {
        self.edges.iter().all(SmallVec::is_empty) && self.retake.is_none()
    }
}

/// The nodes of a tree. The root is the last, and values are measured from its standing lead.
#[derive(Clone, Debug)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn grow(reader: &mut Reader, depth: Depth) -> Searched<Self> {
        let zero = reader.standing(Colour::Black);
        // The answer to a new killer may bring another to light, but seldom a third.
        for _ in 0..2 {
            let [black, white] = COLOURS.map(|colour| reader.stop(colour, depth.allowance));
            if black? + white? < FIGHT || !reader.learn_lines() {
                break;
            }
        }
        let mut grower = Grower { nodes: Vec::new(), known: FxHashMap::default(), line: Vec::new(), zero };
        grower.grow(reader, depth, None)?;
        Ok(Self { nodes: grower.nodes })
    }

    pub fn root(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    /// The spots of the moves from the root to `plies` deep.
    pub fn spots(&self, plies: usize) -> Set {
        let mut level = vec![self.root()];
        let mut spots = Set::EMPTY;
        for _ in 0..plies {
            let edges: Vec<_> = level.iter().flat_map(|node| node.edges.iter().flatten()).collect();
            edges.iter().for_each(|edge| spots.insert(edge.spot));
            level = edges.iter().map(|edge| &self.nodes[edge.to]).collect();
        }
        spots
    }

    /// The moves of `colour` at a node, best first: just below its temperature, and then without tax.
    pub fn ranked_edges(&self, node: &Node, colour: Colour) -> SmallVec<[Edge; 2]> {
        let mut edges = node.edges[colour as usize].clone();
        if edges.len() > 1 {
            let hot = node.thermograph.temperature().min(Trajectory::HIGHEST_TAX) - Number::EPSILON;
            edges.sort_by_cached_key(|edge| {
                let worth = worth(&self.nodes[edge.to], colour);
                [hot.max(Number::ZERO), Number::ZERO].map(|tax| -worth.at(tax))
            });
        }
        edges
    }
}

/// What `colour` gets at each tax by moving to a node. The stone itself costs a point, beside the tax.
fn worth(node: &Node, colour: Colour) -> Trajectory {
    let reply = match colour {
        Colour::Black => node.thermograph.right_wall().clone(),
        Colour::White => node.thermograph.left_wall().negated(),
    };
    reply.plus(-Number::ONE, -1)
}

struct Grower {
    nodes: Vec<Node>,
    /// The node of each position without a ko, and how deep its follow-ups were valued.
    known: FxHashMap<u64, (usize, u8)>,
    /// The positions on the way from the root.
    line: Vec<u64>,
    zero: i16,
}

/// A move, with the mover's result if the opponent plays next and if she does herself.
#[derive(Clone, Copy)]
struct Choice {
    spot: Spot,
    answered: i16,
    followed: i16,
}

impl Grower {
    fn push(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds the reader's position. `last` is the side that moved to it, with the gap between the stops before that.
    fn grow(&mut self, reader: &mut Reader, depth: Depth, last: Option<(Colour, i16)>) -> Searched<usize> {
        let (hash, ko) = (reader.board.hash(), reader.board.ko);
        if let Some(&(node, _)) =
            self.known.get(&hash).filter(|known| ko.is_none() && known.1 >= depth.follow_ups)
        {
            return Ok(node);
        }
        let own =
            [reader.stop(Colour::Black, depth.allowance)?, reader.stop(Colour::White, depth.allowance)?];
        let (stops, gap) = ([own[0] - self.zero, -own[1] - self.zero], own[0] + own[1]);
        if gap <= 0 && ko.is_none() {
            let next = last.map_or(Colour::Black, |(colour, _)| colour.opponent());
            return Ok(self.push(Node::number(stops[next as usize])));
        }

        // A threat that is sure to be answered need not be valued finely.
        let threatens =
            |colour| ko.is_none() && last.is_some_and(|(by, before)| by == colour && gap > 3 * before);
        let mut edges: [SmallVec<[Edge; 2]>; 2] = Default::default();
        self.line.push(hash);
        for colour in COLOURS {
            let side = colour as usize;
            if depth.follow_ups == 0 || threatens(colour) {
                if let Some(spot) = reader.best_move(colour) {
                    edges[side].push(Edge { spot, to: self.push(Node::number(stops[side] + sign(colour))) });
                }
                continue;
            }
            let allowance = depth.allowance.saturating_sub(depth.fading);
            let deeper = Depth { allowance, follow_ups: depth.follow_ups - 1, ..depth };
            let mut spots = self.choices(reader, colour, own, allowance)?;
            if ko.is_none() {
                let other = reader.best_without_ko(colour, depth.allowance)?;
                spots.extend(other.filter(|spot| !spots.contains(spot)));
            }
            for spot in spots {
                let to = reader
                    .after(spot, colour, |reader| self.grow(reader, deeper, Some((colour, gap.max(1)))))?;
                edges[side].push(Edge { spot, to });
            }
        }
        self.line.pop();

        let node = self.nodes.len();
        for edge in edges.iter().flatten() {
            self.nodes[edge.to].retake.iter_mut().for_each(|(_, retake)| retake.to = node);
        }
        let thermograph = self.thermograph(&edges, stops, ko.map(|(_, banned)| banned));
        let retake = ko.map(|(spot, banned)| (banned, Edge { spot, to: usize::MAX }));
        if ko.is_none() && !COLOURS.into_iter().any(threatens) {
            self.known.insert(hash, (node, depth.follow_ups));
        }
        Ok(self.push(Node { edges, stops, thermograph, retake }))
    }

    /// The best move of `colour` without tax, and those likely ones that leave her a larger follow-up.
    fn choices(
        &self,
        reader: &mut Reader,
        colour: Colour,
        stops: [i16; 2],
        allowance: u8,
    ) -> Searched<Vec<Spot>> {
        const MOST_CHOICES: usize = 3;
        let (best, waiting) = (reader.best_move(colour), -stops[colour.opponent() as usize]);
        let likely =
            reader.candidates(colour).into_iter().filter(|candidate| candidate.discrepancy <= allowance / 2);
        let others = likely.filter_map(|candidate| candidate.spot).filter(|&spot| Some(spot) != best);
        let mut choices: Vec<Choice> = Vec::new();
        for spot in best.into_iter().chain(others.filter(|_| best.is_some())) {
            let choice = reader.after(spot, colour, |reader| {
                if self.line.contains(&reader.board.hash()) {
                    return Ok(None);
                }
                // Only a move that does better than waiting can matter at any tax.
                if Some(spot) != best && reader.reaches(colour.opponent(), -waiting - 1, allowance)? {
                    return Ok(None);
                }
                let answered = -1 - reader.stop(colour.opponent(), allowance)?;
                let rivals = choices.iter().filter(|rival| rival.answered >= answered);
                if let Some(followed) = rivals.map(|rival| rival.followed).max()
                    && !reader.reaches(colour, followed + 2, allowance)?
                {
                    return Ok(None);
                }
                Ok(Some(Choice { spot, answered, followed: reader.stop(colour, allowance)? - 1 }))
            })?;
            choices.extend(choice);
            if choices.len() == MOST_CHOICES {
                break;
            }
        }
        Ok(choices.into_iter().map(|choice| choice.spot).collect())
    }

    fn thermograph(
        &self,
        edges: &[SmallVec<[Edge; 2]>; 2],
        stops: [i16; 2],
        banned: Option<Colour>,
    ) -> Thermograph {
        // A side without a move can still settle for her stop.
        let [black, white] = COLOURS.map(|colour| {
            let worths = edges[colour as usize].iter().map(|edge| worth(&self.nodes[edge.to], colour));
            let best = Trajectory::highest(worths);
            let settled = Number::whole((stops[colour as usize] * sign(colour)).into());
            best.unwrap_or_else(|| Trajectory::line(settled, if banned == Some(colour) { -2 } else { 0 }))
        });
        if let Some(banned) = banned {
            // The side that may not retake plays here, or plays elsewhere and lets the other go on.
            let (mut own, other) = if banned == Colour::Black { (black, white) } else { (white, black) };
            own.raise(&other.negated());
            let (black, white) = if banned == Colour::Black { (own, other) } else { (other, own) };
            return Thermograph::from_walls(black, white.negated());
        }
        let right_wall = Trajectory::moving_second(&black, &white.negated(), Number::whole(stops[1].into()));
        let mut left_wall = right_wall.clone();
        left_wall.raise(&black);
        Thermograph::from_walls(left_wall, right_wall)
    }
}
