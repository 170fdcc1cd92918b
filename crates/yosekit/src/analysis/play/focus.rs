//! Finds the parts of the board in which playouts see a fight.

use itertools::Itertools;

use super::state::State;
use crate::analysis::grid::{Chain, Set, Spot};
use crate::analysis::life::{COLOURS, Ownership};
use crate::analysis::local::{RACING, Survey, WEAK};

/// A part of the board that is searched by itself, so that the rest neither adds noise nor offers ways to put off a loss.
pub struct Focus {
    /// Where the moves of the tree are played.
    pub window: Set,
    /// The points that count towards the lead.
    pub counted: Set,
    /// Where the playouts go on.
    pub ground: Set,
}

impl Focus {
    /// The surroundings of some points, with the liberties of the weak chains there.
    pub fn around(state: &State, core: Set) -> Self {
        let board = &state.board;
        let open = board.empty | state.status.dead(board);
        let near = core.grown_in(open, 2);
        let is_weak =
            |chain: &&Chain| chain.liberties <= if chain.stones.meets(core.grown()) { RACING } else { WEAK };
        let weak = board.chains_in(near.grown()).filter(is_weak);
        let window = weak.fold(near, |window, chain| window | chain.halo).grown_in(board.empty, 1);
        let chains = board.chains_in(window.grown());
        let counted = chains.fold(window.grown_in(board.all, 2), |counted, chain| counted | chain.stones);
        Self { window, counted, ground: counted.grown_in(board.all, 1).flood(open) }
    }

    /// One for each place where playouts often overturn the status, and for each of `spots` that those leave out.
    pub fn all(state: &State, spots: impl IntoIterator<Item = Spot>) -> Vec<Self> {
        let board = &state.board;
        let surroundings = spots.into_iter().map(|spot| Set::from(spot).grown_in(board.all, 1));
        let mut all: Vec<Self> = Vec::new();
        for core in unsteady(state).into_iter().chain(surroundings) {
            if all.iter().all(|focus| !((core.grown() & board.empty) - focus.window).is_empty()) {
                all.push(Self::around(state, core));
            }
        }
        all
    }
}

/// The places behind the boundary where playouts overturn the status most, from the worst down.
fn unsteady(state: &State) -> Vec<Set> {
    const PLAYOUTS: usize = 256;
    const MOST_PLACES: usize = 6;
    /// The least that the owner of a point, and that of a whole place, must lose there in a mean playout.
    const LEAST_LOSSES: (f32, f32) = (0.1, 1.5);
    let (board, ownership) = (&state.board, Ownership::sample(&state.board, PLAYOUTS));
    let loss = |spot: Spot| {
        let owner = COLOURS.into_iter().find(|&colour| state.status.home[colour as usize].contains(spot));
        owner.map_or(0.0, |owner| 1.0 - ownership.of(spot.into(), owner))
    };
    let inner = board.all - Survey::new(board, &state.status).boundary.grown_in(board.empty, 1);
    let doubtful: Set = inner.into_iter().filter(|&spot| loss(spot) > LEAST_LOSSES.0).collect();
    let places = doubtful.grown_in(inner & board.empty, 1).parts().map(|part| part & doubtful);
    let weighed = places.map(|place| (place.into_iter().map(loss).sum::<f32>(), place));
    let worst = weighed.filter(|&(loss, _)| loss >= LEAST_LOSSES.1).sorted_by(|a, b| b.0.total_cmp(&a.0));
    worst.take(MOST_PLACES).map(|(_, place)| place).collect()
}
