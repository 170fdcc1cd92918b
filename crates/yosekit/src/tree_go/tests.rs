//! The fixed point is fine enough that trees small enough to check never round. So these tests make it coarse.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Detail, means, solver};
use crate::Control;
use crate::board::Colour;

#[test]
fn rounding_never_changes_an_answer() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for case in 0..3000 {
        let reach = random.random_range(1..30);
        let parent = |node: u32| node.saturating_sub(random.random_range(1..=reach));
        let parents: Vec<u32> = (0..10 + case % 50).map(parent).collect();
        let first = if case % 3 == 0 { Colour::White } else { Colour::Black };
        let solve = |precision| solver::solve(&parents, first, Detail::Moves, &Control::default(), precision);
        let (coarse, fine) = (solve(2 + case % 7), solve(means::PRECISION));
        assert_eq!((coarse.score, &coarse.moves), (fine.score, &fine.moves), "{parents:?}");
        assert_eq!(Some(parents.len() - 1 - coarse.line.len()), fine.score.exact(), "{parents:?}");
    }
}
