//! Describes a move by its surroundings, as a list of numbered features.

use std::sync::LazyLock;

use crate::analysis::grid::{Board, Cell, Recent, SPOTS, Set, Spot};
use crate::analysis::life::Verdict;
use crate::board::Colour;

/// The spots up to three steps from a move. The first eight are its 3x3 pattern.
#[rustfmt::skip]
const DIAMOND: [(i16, i16); 25] = [
    (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1),
    (0, 2), (2, 0), (0, -2), (-2, 0), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
    (0, 3), (3, 0), (0, -3), (-3, 0), (0, 0),
];
/// A spot is a stone (own or not, alive or not, with 1, 2, 3 or more liberties), an empty point (own, the opponent's or
/// neutral, in a fragile group or not) or the edge.
const STATES: usize = 23;
const EDGE: u8 = 22;
/// The 3x3 patterns that differ by more than a turn or a reflection.
const PATTERNS: usize = 1107;
/// A chain with more liberties than this is in no race.
const RACING: usize = 6;
/// A race is told by a chain's liberties, those of its weakest neighbour, and which of the two are held to be alive.
const RACES: usize = 1 + RACING * (RACING + 1) * 4;
/// An eye space of up to this many points has a shape that matters.
const SMALL_SPACE: usize = 8;
/// How many values each of the tactical features takes, in the order of [`Describer::tactics`].
const TACTICS: [usize; 11] = [30, 25, 25, 25, 20, 31, 31, 18, RACES, RACES, 1 + 4 * SMALL_SPACE * 5];

/// The features of one move.
pub const ACTIVE: usize = 1 + DIAMOND.len() + TACTICS.len();
pub type Features = [u16; ACTIVE];

/// The number of distinct features.
pub const FEATURES: usize = {
    let (mut count, mut index) = (PATTERNS + DIAMOND.len() * STATES, 0);
    while index < TACTICS.len() {
        (count, index) = (count + TACTICS[index], index + 1);
    }
    count
};

struct Symmetries {
    /// For each 3x3 pattern, its class times 8, plus the symmetry that turns it into the first of its class.
    classes: Vec<u16>,
    /// The steps of the diamond under each symmetry.
    steps: [[i16; DIAMOND.len()]; 8],
}

fn turned((x, y): (i16, i16), symmetry: usize) -> (i16, i16) {
    let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
    (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
}

static SYMMETRIES: LazyLock<Symmetries> = LazyLock::new(|| {
    let moved = |symmetry, from: usize| DIAMOND.iter().position(|&to| to == turned(DIAMOND[from], symmetry));
    let places: [[usize; 8]; 8] =
        std::array::from_fn(|symmetry| std::array::from_fn(|from| moved(symmetry, from).unwrap_or(from)));
    let (mut classes, mut count) = (vec![u16::MAX; 1 << 16], 0);
    for pattern in 0..classes.len() {
        let cell = |place: usize| pattern >> (2 * place) & 3;
        let is_edge = |place: usize| cell(place) == Cell::Edge as usize;
        let is_possible = (0..4).all(|side| is_edge(4 + side) == (is_edge(side) || is_edge((side + 1) % 4)))
            && !(is_edge(0) && is_edge(2) || is_edge(1) && is_edge(3));
        if is_possible && classes[pattern] == u16::MAX {
            for (symmetry, places) in places.iter().enumerate().rev() {
                let image: usize = (0..8).map(|from| cell(from) << (2 * places[from])).sum();
                classes[image] = 8 * count + symmetry as u16;
            }
            count += 1;
        }
    }
    debug_assert_eq!(usize::from(count), PATTERNS);
    // Only a board of one row has the other patterns.
    classes.iter_mut().filter(|class| **class == u16::MAX).for_each(|class| *class = 0);
    let steps = std::array::from_fn(|symmetry| {
        DIAMOND.map(|offset| turned(offset, symmetry)).map(|(x, y)| Spot::step(x, y))
    });
    Symmetries { classes, steps }
});

/// Describes the moves of one side in one position.
pub struct Describer<'a> {
    board: &'a Board,
    colour: Colour,
    states: [u8; SPOTS],
    recent: Recent,
    /// Whether the side, and then the opponent, has a group that is short of eyes.
    short_of_eyes: [bool; 2],
    /// For each liberty of a chain in a race, the race of the side's weakest chain there, and of the opponent's.
    races: [[u8; 2]; SPOTS],
    /// For each point of a small eye space, its kind.
    spaces: [u8; SPOTS],
    symmetries: &'static Symmetries,
}

impl<'a> Describer<'a> {
    /// Prepares to describe the moves on `spots`.
    #[inline(always)]
    pub fn new(board: &'a Board, verdict: &Verdict, colour: Colour, spots: Set, recent: Recent) -> Self {
        let (mut states, near) = ([EDGE; SPOTS], spots.grown_in(board.all, 3));
        let alive = verdict.alive[0] | verdict.alive[1];
        for (owner, first) in [(colour, 0), (colour.opponent(), 8)] {
            for (stones, first) in
                [(board.stones(owner) & alive, first), (board.stones(owner) - alive, first + 4)]
            {
                for stone in stones & near {
                    states[stone.index()] = first + board.chain(stone).liberties.min(4) as u8 - 1;
                }
            }
        }
        let (own, other) = (verdict.area[colour as usize], verdict.area[colour.opponent() as usize]);
        let (empty, weak) = (board.empty & near, verdict.fragile | verdict.eyeless.grown());
        for (area, state) in [(empty & own, 16), (empty & other, 18), (empty - own - other, 20)] {
            (area - weak).into_iter().for_each(|spot| states[spot.index()] = state);
            (area & weak).into_iter().for_each(|spot| states[spot.index()] = state + 1);
        }
        let short_of_eyes = [colour, colour.opponent()].map(|side| verdict.eyeless.meets(board.stones(side)));
        let (races, spaces) = ([[0; 2]; SPOTS], [0; SPOTS]);
        let mut describer =
            Self { board, colour, states, recent, short_of_eyes, races, spaces, symmetries: &SYMMETRIES };
        describer.find_races(alive, spots);
        describer.find_spaces(verdict, spots);
        describer
    }

    #[inline(always)]
    fn find_races(&mut self, alive: Set, spots: Set) {
        let board = self.board;
        for (side, owner) in [self.colour, self.colour.opponent()].into_iter().enumerate() {
            for chain in board.chains_in(spots.grown() & board.stones(owner)) {
                let liberties = usize::from(chain.liberties);
                if liberties > RACING {
                    continue;
                }
                let mut weakest = (RACING + 1, true);
                for stone in chain.halo & board.stones(owner.opponent()) {
                    weakest = weakest.min((board.chain(stone).liberties.into(), alive.contains(stone)));
                }
                let lives = 2 * usize::from(chain.stones.meets(alive)) + usize::from(weakest.1);
                let race = (1 + ((liberties - 1) * (RACING + 1) + weakest.0 - 1) * 4 + lives) as u8;
                for spot in chain.halo & spots {
                    let known = &mut self.races[spot.index()][side];
                    *known = if *known == 0 { race } else { race.min(*known) };
                }
            }
        }
    }

    #[inline(always)]
    fn find_spaces(&mut self, verdict: &Verdict, spots: Set) {
        for (side, owner) in [self.colour, self.colour.opponent()].into_iter().enumerate() {
            let ground = verdict.area[owner as usize] - verdict.alive[owner as usize];
            let mut rest = spots & ground;
            while let Some(spot) = rest.first() {
                let space = Set::from(spot).grown_in(ground, 5);
                rest -= space;
                if space.len() <= SMALL_SPACE {
                    let kind = 2 * side + usize::from(verdict.fragile.contains(spot));
                    for spot in space & spots {
                        let degree = spot.neighbours().iter().filter(|&&next| space.contains(next)).count();
                        self.spaces[spot.index()] =
                            (1 + (kind * SMALL_SPACE + space.len() - 1) * 5 + degree) as u8;
                    }
                }
            }
        }
    }

    /// The features of a legal move. The board is turned so that its 3x3 pattern always lies the same way.
    #[inline(always)]
    pub fn describe(&self, spot: Spot) -> Features {
        let mut pattern = 0;
        for (place, &(x, y)) in DIAMOND[..8].iter().enumerate() {
            let cell = self.board.cell(spot.plus(Spot::step(x, y))) as usize;
            pattern |= (cell ^ (self.colour as usize & !(cell >> 1))) << (2 * place);
        }
        let class = self.symmetries.classes[pattern];
        let mut features = [class / 8; ACTIVE];
        let mut first = PATTERNS;
        for (feature, &step) in features[1..].iter_mut().zip(&self.symmetries.steps[usize::from(class % 8)]) {
            *feature = first as u16 + u16::from(self.states[spot.plus(step).index()]);
            first += STATES;
        }
        for (index, value) in self.tactics(spot).into_iter().enumerate() {
            debug_assert!(value < TACTICS[index]);
            features[1 + DIAMOND.len() + index] = (first + value) as u16;
            first += TACTICS[index];
        }
        features
    }

    #[inline(always)]
    fn tactics(&self, spot: Spot) -> [usize; TACTICS.len()] {
        let (board, colour) = (self.board, self.colour);
        let bucket = |stones: u16| usize::from(stones.min(3)) + usize::from(stones > 5);
        // The stones beside the move, by their liberties.
        let (mut own, mut other) = ([0; 5], [0; 5]);
        let (friends, foes) =
            (board.chains_beside(spot, colour), board.chains_beside(spot, colour.opponent()));
        let (mut fewest, mut touches_last) = (5, false);
        for &id in friends.ids() {
            let chain = board.chain_by_id(id);
            own[usize::from(chain.liberties.min(5)) - 1] += chain.size;
            fewest = fewest.min(usize::from(chain.liberties));
        }
        for &id in foes.ids() {
            let chain = board.chain_by_id(id);
            other[usize::from(chain.liberties.min(5)) - 1] += chain.size;
            touches_last |= self.recent[0].is_some_and(|(last, _)| chain.halo.contains(last));
        }
        for &id in friends.ids() {
            let chain = board.chain_by_id(id);
            touches_last |=
                chain.liberties <= 2 && self.recent[0].is_some_and(|(last, _)| chain.halo.contains(last));
        }
        let (size, captured) = (1 + own.iter().sum::<u16>(), other[0]);
        // Most moves need no exact count of the liberties, which is slow.
        let liberties = if friends.ids().iter().any(|&id| board.chain_by_id(id).liberties > 6) {
            6
        } else if size == 1 && captured == 0 {
            spot.neighbours().iter().filter(|&&next| board.cell(next) == Cell::Empty).count()
        } else {
            board.try_move(spot, colour).0.liberties.min(6).into()
        };
        let distance = |recent: Option<(Spot, Colour)>| {
            recent.map_or(30, |(last, by)| {
                let (x, y) = spot.offset(last);
                (x + y + x.max(y)).min(14) + 15 * usize::from(by == colour)
            })
        };
        let ko = board.ko.map_or(0, |(_, banned)| 1 + usize::from(banned == colour));
        let short_of_eyes = if self.short_of_eyes[0] { 1 } else { 2 * usize::from(self.short_of_eyes[1]) };
        [
            5 * (liberties - 1) + bucket(size),
            5 * bucket(captured) + bucket(own[0]),
            5 * bucket(other[1]) + bucket(own[1]),
            5 * bucket(other[2]) + bucket(own[2]),
            4 * (fewest - 1)
                + friends.ids().len().saturating_sub(1).min(1)
                + 2 * usize::from(foes.ids().len() > 1),
            distance(self.recent[0]),
            distance(self.recent[1]),
            6 * ko + 2 * short_of_eyes + usize::from(touches_last),
            self.races[spot.index()][0].into(),
            self.races[spot.index()][1].into(),
            self.spaces[spot.index()].into(),
        ]
    }
}
