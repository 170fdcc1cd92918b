//! Searches the life and death of the groups that plain playouts leave in doubt.

use std::cmp::Reverse;

use itertools::Itertools;

use super::focus::Focus;
use super::monte_carlo::Search;
use super::state::State;
use crate::analysis::grid::Set;
use crate::analysis::life::{COLOURS, Ownership, Status};
use crate::analysis::local::Killers;
use crate::board::Colour;
use crate::search::{Budget, Searched};

/// A group that fares better than this lives, and one that fares worse than its negative dies.
const CLEAR: f32 = 0.3;

/// The status with the fate that a tree search gives each doubtful group, and the moves that decide those fates which
/// hang on who plays first. In a game that `has_ended`, the players held no group to be unsettled.
pub fn examined(
    state: &State,
    ownership: &Ownership,
    has_ended: bool,
    budget: &Budget,
) -> Searched<(Status, Killers)> {
    let (board, status) = (&state.board, &state.status);
    let (mut dead, mut unsettled, mut killers) = (status.dead(board), Set::EMPTY, Killers::default());
    for (owner, group) in doubtful_groups(state, ownership, has_ended) {
        let (focus, mut moves) =
            (Focus { counted: group, ..Focus::around(state, group) }, Killers::default());
        let mut fate = |first| fate(state, &focus, owner, first, &mut moves, budget);
        let defended = fate(owner)?;
        let attacked = if defended > -0.5 { fate(owner.opponent())? } else { -1.0 };
        // An unsettled group counts as alive, since reading finds a kill more easily than a rescue.
        let lives = defended + attacked > 0.0 || !has_ended && defended > CLEAR;
        dead = if lives { dead - group } else { dead | group };
        if !has_ended && lives && attacked < -CLEAR {
            unsettled |= group;
        }
        if !has_ended && defended - attacked > 0.8 {
            killers.extend(&moves);
        }
    }
    let status = Status::trusting(board, dead, status.trusted & status.declared, status.declared);
    Ok((Status { trusted: status.trusted - unsettled, ..status }, killers))
}

/// The largest groups whose stones neither lived nor died in nearly all playouts, each with its owner.
fn doubtful_groups(state: &State, ownership: &Ownership, has_ended: bool) -> Vec<(Colour, Set)> {
    const FEWEST_STONES: usize = 5;
    const MOST_GROUPS: usize = 4;
    let (board, band) = (&state.board, if has_ended { -0.5..0.5 } else { -0.8..0.6 });
    let doubtful =
        ownership.below(board, band.end) - ownership.below(board, band.start) - state.status.declared;
    let groups = COLOURS
        .into_iter()
        .flat_map(|owner| board.groups(doubtful & board.stones(owner)).map(move |group| (owner, group)));
    let large = groups.filter(|(_, group)| group.len() >= FEWEST_STONES);
    large.sorted_by_key(|(_, group)| Reverse(group.len())).take(MOST_GROUPS).collect()
}

/// How the counted stones of `owner` fare if `first` starts: from -1, always lost, to 1, never lost. The first moves of
/// the best line are added to `moves`.
fn fate(
    state: &State,
    focus: &Focus,
    owner: Colour,
    first: Colour,
    moves: &mut Killers,
    budget: &Budget,
) -> Searched<f32> {
    const PLAYOUTS: usize = 800;
    const PLIES: usize = 5;
    let start = if state.to_play == first { state.clone() } else { state.after(None) };
    let mut search = Search::new(&start, focus);
    let favourite = search.favourite(PLAYOUTS, budget)?;
    let lead = search.lead(favourite, PLAYOUTS / 3, budget)? / focus.counted.len() as f32;
    let mut state = start.clone();
    for spot in search.principal_line().take(PLIES) {
        if let Some(spot) = spot {
            moves.add(&state.board, spot, state.to_play);
        }
        state = state.after(spot);
    }
    Ok(if first == owner { lead } else { -lead })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::analysis::setting::Setting;
    use crate::board::{Game, Point, Record};

    #[test]
    fn an_unsettled_group_counts_as_alive_and_its_vital_point_is_a_killer() {
        let record = Record::read(b"...XO.O\nXXXXOOO\nOOOOO.O\n", None).unwrap();
        let game = Game::from(record.position().clone());
        let Setting { frame, mut state, .. } = Setting::standard(&game, &Default::default(), &[]);
        let group = state.board.stones(Colour::Black);
        state.status = Status::new(&state.board, group, Set::EMPTY, Set::EMPTY);
        let (ownership, budget) = (Ownership::sample(&state.board, 128), Budget::new(&Control::default()));
        let (status, killers) = examined(&state, &ownership, false, &budget).unwrap();
        assert_eq!((status.of(Colour::Black), status.trusted & group), (group, Set::EMPTY));
        let vital = frame.spot("B3".parse::<Point>().unwrap());
        assert_eq!(COLOURS.map(|colour| killers.contains(&state.board, vital, colour)), [true; 2]);
    }
}
