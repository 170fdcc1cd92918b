//! A board that keeps its chains and their liberties up to date, with play and undo.

use smallvec::SmallVec;

use super::set::{SPOTS, Set, Spot};
use crate::board::Colour;

/// What is on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Black,
    White,
    Empty,
    Edge,
}

impl From<Colour> for Cell {
    #[inline(always)]
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Black,
            Colour::White => Self::White,
        }
    }
}

/// Connected stones of one colour.
#[derive(Clone, Copy)]
pub struct Chain {
    pub stones: Set,
    /// The stones and their neighbours.
    pub halo: Set,
    pub size: u16,
    pub liberties: u16,
}

/// The last two stones that were played, the latest first.
pub type Recent = [Option<(Spot, Colour)>; 2];

/// What is needed to take a move back.
#[derive(Clone)]
struct Change {
    spot: Spot,
    colour: Colour,
    captured: Set,
    ko: Option<(Spot, Colour)>,
    hash: u64,
    /// The chain that the spot belonged to when it last held a stone.
    former_chain: u16,
    /// The friendly chains that the move joined. The first is the largest, and took in the others.
    joined: Few,
    /// That first chain as it was.
    grown: Option<Chain>,
}

/// The distinct chains next to a spot.
#[derive(Clone, Copy, Default)]
pub struct Few {
    ids: [u16; 4],
    count: usize,
}

impl Few {
    #[inline(always)]
    fn add(&mut self, id: u16) {
        if !self.ids().contains(&id) {
            self.ids[self.count % 4] = id;
            self.count += 1;
        }
    }

    #[inline(always)]
    pub fn ids(&self) -> &[u16] {
        &self.ids[..self.count.min(4)]
    }
}

/// A legal position, with the ko and the moves that can be taken back.
#[derive(Clone)]
pub struct Board {
    pub all: Set,
    pub empty: Set,
    stones: [Set; 2],
    cells: [Cell; SPOTS],
    /// For each stone, an index into `chains`.
    chain_of: [u16; SPOTS],
    chains: Vec<Chain>,
    /// The spot that the ko rule forbids, and to whom.
    pub ko: Option<(Spot, Colour)>,
    hash: u64,
    changes: Vec<Change>,
}

impl Board {
    /// The position must be legal, and fit a [`Set`].
    #[cfg(any(test, feature = "training"))]
    pub fn new(position: &crate::board::Position) -> Self {
        let points = || position.size().all_points();
        let stones = |colour| {
            points().filter(|&point| position.stone(point) == Some(colour)).map(Spot::from).collect()
        };
        Self::with_stones(points().map(Spot::from).collect(), [stones(Colour::Black), stones(Colour::White)])
    }

    /// A board of the spots `all`, with Black's stones and White's. Each chain must have a liberty.
    pub fn with_stones(all: Set, stones: [Set; 2]) -> Self {
        let mut board = Self {
            all,
            empty: all,
            stones: [Set::EMPTY; 2],
            cells: [Cell::Edge; SPOTS],
            chain_of: [0; SPOTS],
            chains: Vec::new(),
            ko: None,
            hash: 0,
            changes: Vec::new(),
        };
        all.into_iter().for_each(|spot| board.cells[spot.index()] = Cell::Empty);
        let empty = all - stones[0] - stones[1];
        for colour in [Colour::Black, Colour::White] {
            board.fill(stones[colour as usize], colour);
            for stones in stones[colour as usize].parts() {
                let halo = stones.grown() & all;
                board.label(stones, board.chains.len() as u16);
                board.chains.push(Chain {
                    stones,
                    halo,
                    size: stones.len() as u16,
                    liberties: (halo & empty).len() as u16,
                });
            }
        }
        board
    }

    #[inline(always)]
    pub fn stones(&self, colour: Colour) -> Set {
        self.stones[colour as usize]
    }

    #[inline(always)]
    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot.index()]
    }

    /// The chain of the stone on a spot.
    #[inline(always)]
    pub fn chain(&self, spot: Spot) -> &Chain {
        self.chain_by_id(self.chain_of[spot.index()])
    }

    #[inline(always)]
    pub fn chain_by_id(&self, id: u16) -> &Chain {
        &self.chains[usize::from(id)]
    }

    /// The chains that have a stone in a set.
    #[inline(always)]
    pub fn chains_in(&self, set: Set) -> impl Iterator<Item = &Chain> {
        let mut rest = (set & self.all) - self.empty;
        std::iter::from_fn(move || {
            let chain = self.chain(rest.first()?);
            rest -= chain.stones;
            Some(chain)
        })
    }

    /// Some stones of one colour, split into groups whose stones lie close together.
    pub fn groups(&self, stones: Set) -> impl Iterator<Item = Set> {
        stones.grown_in(self.empty, 1).parts().map(move |part| part & stones)
    }

    /// The chains of one colour next to a spot.
    #[inline(always)]
    pub fn chains_beside(&self, spot: Spot, colour: Colour) -> Few {
        let mut few = Few::default();
        for neighbour in spot.neighbours() {
            if self.cell(neighbour) == colour.into() {
                few.add(self.chain_of[neighbour.index()]);
            }
        }
        few
    }

    /// A hash of the stones.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The stones played so far, the latest first.
    pub fn moves(&self) -> impl Iterator<Item = (Spot, Colour)> {
        self.changes.iter().rev().map(|change| (change.spot, change.colour))
    }

    #[inline(always)]
    pub fn recent(&self) -> Recent {
        let mut moves = self.moves();
        [moves.next(), moves.next()]
    }

    /// The spots of the last two stones that were played.
    #[inline(always)]
    pub fn recent_spots(&self) -> Set {
        self.moves().take(2).map(|(spot, _)| spot).collect()
    }

    /// Drops the moves that could be taken back.
    pub fn forget_moves(&mut self) {
        self.changes.clear();
    }

    #[inline(always)]
    pub fn is_legal(&self, spot: Spot, colour: Colour) -> bool {
        let gives_liberty = |neighbour: &Spot| match self.cell(*neighbour) {
            Cell::Empty => true,
            Cell::Edge => false,
            stone => (stone == colour.into()) == (self.chain(*neighbour).liberties > 1),
        };
        self.cell(spot) == Cell::Empty
            && self.ko != Some((spot, colour))
            && spot.neighbours().iter().any(gives_liberty)
    }

    /// The chain that a stone on an empty spot would belong to, and how many stones it would capture.
    #[inline(always)]
    pub fn try_move(&self, spot: Spot, colour: Colour) -> (Chain, u16) {
        let mut stones = Set::from(spot);
        let (mut halo, mut free, mut size, mut captured) =
            (stones.grown() & self.all, self.empty - stones, 1, 0);
        for &id in self.chains_beside(spot, colour).ids() {
            let chain = self.chain_by_id(id);
            (stones, halo, size) = (stones | chain.stones, halo | chain.halo, size + chain.size);
        }
        for &id in self.chains_beside(spot, colour.opponent()).ids() {
            let chain = self.chain_by_id(id);
            if chain.liberties == 1 {
                (free, captured) = (free | chain.stones, captured + chain.size);
            }
        }
        (Chain { stones, halo, size, liberties: (halo & free).len() as u16 }, captured)
    }

    /// Whether a stone on an empty spot would capture one stone, and could be captured back at once.
    #[inline(always)]
    pub fn takes_ko(&self, spot: Spot, colour: Colour) -> bool {
        let (chain, captured) = self.try_move(spot, colour);
        (captured, chain.size, chain.liberties) == (1, 1, 1)
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn play(&mut self, spot: Spot, colour: Colour) {
        debug_assert!(self.is_legal(spot, colour));
        let (chain, prisoners) = self.try_move(spot, colour);
        let (mut joined, hash) = (self.chains_beside(spot, colour), self.hash);
        let mut captured = Set::EMPTY;
        for &id in self.chains_beside(spot, colour.opponent()).ids() {
            let enemy = &mut self.chains[usize::from(id)];
            enemy.liberties -= 1;
            if enemy.liberties == 0 {
                captured |= enemy.stones;
            }
        }

        let largest = (0..joined.count).max_by_key(|&index| self.chain_by_id(joined.ids[index]).size);
        let (id, grown) = if let Some(largest) = largest {
            joined.ids.swap(0, largest);
            let id = joined.ids[0];
            joined.ids()[1..].iter().for_each(|&other| self.label(self.chain_by_id(other).stones, id));
            (id, Some(std::mem::replace(&mut self.chains[usize::from(id)], chain)))
        } else {
            self.chains.push(chain);
            (self.chains.len() as u16 - 1, None)
        };
        let former_chain = std::mem::replace(&mut self.chain_of[spot.index()], id);
        self.cells[spot.index()] = colour.into();
        self.stones[colour as usize] |= spot.into();
        self.empty -= spot.into();
        self.hash ^= stone_hash(spot, colour);
        if prisoners > 0 {
            self.clear(captured, colour.opponent());
            self.recount_around(captured);
        }

        let is_ko = (prisoners, chain.size, chain.liberties) == (1, 1, 1);
        let ko = is_ko.then(|| captured.first()).flatten().map(|taken| (taken, colour.opponent()));
        let ko = std::mem::replace(&mut self.ko, ko);
        self.changes.push(Change { spot, colour, captured, ko, hash, former_chain, joined, grown });
    }

    /// Takes back the last move.
    #[inline(always)]
    pub fn undo(&mut self) {
        let Change { spot, colour, captured, ko, hash, former_chain, joined, grown } =
            self.changes.pop().expect("a move was played");
        self.cells[spot.index()] = Cell::Empty;
        self.stones[colour as usize] -= spot.into();
        self.empty |= spot.into();
        self.chain_of[spot.index()] = former_chain;
        if let Some(chain) = grown {
            self.chains[usize::from(joined.ids[0])] = chain;
            joined.ids()[1..].iter().for_each(|&id| self.label(self.chain_by_id(id).stones, id));
        } else {
            self.chains.pop();
        }
        if !captured.is_empty() {
            self.fill(captured, colour.opponent());
        }
        for &id in self.chains_beside(spot, colour.opponent()).ids() {
            self.chains[usize::from(id)].liberties += 1;
        }
        if !captured.is_empty() {
            self.recount_around(captured);
        }
        (self.ko, self.hash) = (ko, hash);
    }

    fn label(&mut self, stones: Set, id: u16) {
        stones.into_iter().for_each(|stone| self.chain_of[stone.index()] = id);
    }

    fn fill(&mut self, stones: Set, colour: Colour) {
        self.stones[colour as usize] |= stones;
        self.empty -= stones;
        for stone in stones {
            self.cells[stone.index()] = colour.into();
            self.hash ^= stone_hash(stone, colour);
        }
    }

    fn clear(&mut self, stones: Set, colour: Colour) {
        self.stones[colour as usize] -= stones;
        self.empty |= stones;
        for stone in stones {
            self.cells[stone.index()] = Cell::Empty;
            self.hash ^= stone_hash(stone, colour);
        }
    }

    /// Counts the liberties of the chains next to stones that were captured or put back.
    fn recount_around(&mut self, stones: Set) {
        let around = (stones.grown() & self.all) - stones - self.empty;
        let ids: SmallVec<[u16; 16]> = around.into_iter().map(|stone| self.chain_of[stone.index()]).collect();
        for id in ids {
            let chain = &mut self.chains[usize::from(id)];
            chain.liberties = (chain.halo & self.empty).len() as u16;
        }
    }
}

/// A stone's part of a Zobrist hash, by the finaliser of SplitMix64.
#[inline(always)]
fn stone_hash(spot: Spot, colour: Colour) -> u64 {
    let mut bits = (2 * spot.index() as u64 + colour as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::{Game, Point, Position, Size};

    #[test]
    fn play_and_undo_agree_with_a_game() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (rows, columns) in [(3, 4), (5, 5), (19, 2), (2, 19)] {
            let mut game = Game::from(Position::empty(Size::new(rows, columns).unwrap()).unwrap());
            let mut board = Board::new(game.position());
            for _ in 0..2000 {
                let (spot, colour) = (board.all.into_iter().choose(&mut random).unwrap(), game.to_play());
                if random.random_ratio(1, 8) {
                    game.undo().inspect(|_| board.undo());
                } else if board.is_legal(spot, colour) {
                    game.play(colour, Some(spot.into())).unwrap();
                    board.play(spot, colour);
                } else {
                    assert!(game.play(colour, Some(spot.into())).is_err());
                    game.undo().inspect(|_| board.undo());
                }
                let fresh = Board::new(game.position());
                assert_eq!((board.stones, board.empty, board.hash), (fresh.stones, fresh.empty, fresh.hash));
                assert_eq!(board.ko.map(|(spot, _)| Point::from(spot)), game.ko());
                for stone in board.all - board.empty {
                    let facts = |chain: &Chain| (chain.stones, chain.halo, chain.size, chain.liberties);
                    assert_eq!(facts(board.chain(stone)), facts(fresh.chain(stone)));
                }
            }
        }
    }
}
