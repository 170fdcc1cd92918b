//! Finds a bent four in the corner. It looks like a seki, but the attacker can start a ko there once she has removed all
//! threats. So the Japanese and Korean rules call the group dead as it stands.

use itertools::{Itertools, iproduct};

use super::eyes;
use super::judge::{COLOURS, linked};
use super::status::Status;
use crate::analysis::grid::{Board, Cell, Set, Spot};
use crate::board::Colour;

/// Steps from the corner along the two edges.
type Offsets = &'static [(i16, i16)];

/// Each eye space, with the attacker's stones in it. She can add to them until they are a bent four.
const SHAPES: [(Offsets, Offsets); 3] = [
    (&[(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)], &[(0, 1), (1, 0)]),
    (&[(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)], &[(0, 1), (0, 0), (1, 0)]),
    (&[(0, 1), (0, 0), (1, 0), (2, 0), (3, 0)], &[(0, 0), (1, 0), (2, 0)]),
];

pub struct BentFour {
    /// The stones of the dead group.
    pub group: Set,
    /// The attacker's stones in its eye space.
    pub inside: Set,
}

/// The groups that die by this rule, where the `dead` stones are those that were guessed so far.
pub fn bent_fours(board: &Board, dead: Set) -> impl Iterator<Item = BentFour> {
    let is_edge = |spot: Spot, x, y| board.cell(spot.plus(Spot::step(x, y))) == Cell::Edge;
    let corners = iproduct!([1, -1], [1, -1], board.all.into_iter().collect_vec())
        .filter(move |&(right, up, spot)| is_edge(spot, -right, 0) && is_edge(spot, 0, -up));
    iproduct!(corners, [false, true], SHAPES, COLOURS).filter_map(
        move |((right, up, corner), is_mirrored, (space, inside), defender)| {
            let place = |&(x, y): &(i16, i16)| {
                let (x, y) = if is_mirrored { (y, x) } else { (x, y) };
                (!is_edge(corner, x * right, y * up)).then(|| corner.plus(Spot::step(x * right, y * up)))
            };
            let [space, inside] = [space, inside].map(|all| all.iter().map(place).collect::<Option<Set>>());
            killed(board, dead, defender, space?, inside?)
        },
    )
}

/// The group around an eye space, if that holds just the stones `inside` and the group has no other hope.
fn killed(board: &Board, dead: Set, defender: Colour, space: Set, inside: Set) -> Option<BentFour> {
    let (own, others) = (board.stones(defender), board.stones(defender.opponent()));
    let wall = (space.grown() & board.all) - space;
    if space - board.empty != inside || !(inside - others).is_empty() || !(wall - own).is_empty() {
        return None;
    }
    let wall = wall.flood(own);
    let verdict = Status::new(board, dead - wall - inside, wall | inside, Set::EMPTY).verdict(board);
    let (area, hostile) = (verdict.area[defender as usize], verdict.alive[defender.opponent() as usize]);
    let group = linked(board, defender, wall, area) & area;
    let has_eye = eyes::count(board, defender, group - own - space, hostile) > 0;
    let has_prey = !((group.grown() & others) - hostile).is_empty();
    (!has_eye && !has_prey).then_some(BentFour { group: group & own, inside })
}
