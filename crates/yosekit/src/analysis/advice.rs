//! Chooses a move to play against an opponent, who soon finds any tactic that the lookahead overlooks.

use super::evaluator::Evaluation;
use super::grid::Spot;
use super::local::{Depth, sign};
use super::lookahead::{Lookahead, Player};
use super::play::Planner;
use super::state::State;
use crate::search::{Budget, Searched, Turn};

/// The visits of a first glance, and those of each later search.
const VISITS: [usize; 2] = [50, 400];
/// The reader only looks for tactics here, so a narrow reading will do.
const DEPTH: Depth = Depth::for_play(10, 2);
const NODES_PER_READING: u64 = 1_000_000;

/// Gives `spot` ever better moves, so that it holds one when a limit comes.
pub fn advise(state: &State, spot: &mut Option<Spot>, budget: &Budget) -> Searched<()> {
    let (mut planner, mut lookahead) = (Planner::default(), Lookahead::default());
    *spot = state.likeliest_move(&Evaluation::new(&state.board, state.to_play));
    // The evaluator cannot be told which stones live. Where the user or the rules overrule it, the regions play alone.
    if state.status.is_overruled(&state.board) {
        *spot = planner.choose(state, DEPTH, budget)?.spot;
        return Ok(());
    }
    lookahead.obey(state);
    *spot = Player::new(&mut lookahead, VISITS[0]).choose(state, budget)?.spot;
    // The key moves of the fights that the reader sees, now and after the chosen move, become killers.
    for is_after in [false, true] {
        let position = if is_after { state.after(*spot) } else { state.clone() };
        if let Turn::Finished(killers) =
            budget.within(NODES_PER_READING, || planner.killers(&position, DEPTH, budget))?
        {
            lookahead.killers().extend(&killers);
        }
        *spot = Player::new(&mut lookahead, VISITS[1]).choose(state, budget)?.spot;
    }
    let safer = || safer_move(&mut planner, &mut lookahead, state, *spot, budget);
    if let Turn::Finished(safer) = budget.within(2 * NODES_PER_READING, safer)? {
        *spot = safer;
    }
    Ok(())
}

/// The planner's move, if it takes the `chosen` one for a blunder and its own costs little. Otherwise the chosen one.
fn safer_move(
    planner: &mut Planner,
    lookahead: &mut Lookahead,
    state: &State,
    chosen: Option<Spot>,
    budget: &Budget,
) -> Searched<Option<Spot>> {
    const BLUNDER: i16 = 3;
    /// Most alarms are false, so only this share of the loss is paid to avoid it, and never more than a point.
    const PREMIUM: f32 = 0.1;
    let (own, sign) = (planner.choose(state, DEPTH, budget)?.spot, sign(state.to_play));
    let after = [own, chosen].map(|spot| state.after(spot));
    let [safe, risky] = after.each_ref().map(|next| planner.choose(next, DEPTH, budget));
    let loss = sign * (safe?.forecast - risky?.forecast);
    if loss < BLUNDER {
        return Ok(chosen);
    }
    let [safe, risky] = after.each_ref().map(|next| lookahead.search(next, VISITS[1], budget));
    let cost = f32::from(sign) * (risky?.lead - safe?.lead);
    Ok(if cost < (PREMIUM * f32::from(loss)).min(1.0) { own } else { chosen })
}
