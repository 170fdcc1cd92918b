//! Goes through the moves of an endgame, and finds what each one cost.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answer::{Grade, Move, Review, ReviewedMove};
use super::frame::Frame;
use super::local::Survey;
use super::setting::{Declared, Setting};
use super::solve::Solver;
use crate::board::{Colour, Game, Point};
use crate::search::Budget;
use crate::{Control, Error, Hint, Result};

/// The moves that are reviewed unless more are asked for.
const USUAL_MOVES: usize = 60;
/// So many neighbouring positions share their readings, on one thread. The number is fixed, so that the answers do not
/// depend on the number of threads.
const BATCH: usize = 10;
/// The positions share this many nodes. Each ends the round that it is in, but a long review still ends by itself.
const PATIENCE: u64 = 60_000_000;
const STACK_BYTES: usize = 8 << 20;

/// What best play gives in one position.
#[derive(Clone)]
struct Outlook {
    result: f64,
    grade: Grade,
    line: Vec<Move>,
    stopped_early: bool,
    /// Whether a limit came before any line was played out.
    is_unread: bool,
    /// Whether the lookahead takes the move that was played here to be as good as any.
    is_sound: bool,
}

/// Is shown the review so far, and the number of the move at which it will start.
type Watcher<'a> = &'a (dyn Fn(&Review, usize) + Sync);

pub fn review(
    game: &Game,
    declared: &Declared,
    first: Option<usize>,
    control: &Control,
    watch: Option<Watcher>,
) -> Result<Review> {
    let frame = Frame::standard(game, &[&declared.dead, &declared.alive]);
    let positions = positions(game, declared, first, frame)?;
    // Each search would report the share of its time limit, but here the share of the positions says more.
    let budget = Budget::new(&control.clone().with_progress(|_| {}));
    let (total, done) = (positions.len(), AtomicUsize::new(0));
    let threads = control.threads().min(total.div_ceil(BATCH));
    let (nodes, started) = (budget.nodes_left() / total as u64, AtomicUsize::new(0));
    let (last, known) = (game.move_number(), Mutex::new(vec![None; total]));
    let show = |number: usize, outlook: &Outlook| {
        let Some(watch) = watch else { return };
        let mut known = known.lock().expect("no watcher has panicked");
        known[last - number] = Some(outlook.clone());
        let unbroken: Vec<_> = known.iter().map_while(Clone::clone).collect();
        if unbroken.len() > (last - number).max(1) {
            watch(&compare(game, unbroken), last + 2 - total);
        }
    };
    let batches = positions.chunks(BATCH).map(|batch| (batch, budget.fork(u64::MAX)));
    let outlooks = control.map_on_threads(STACK_BYTES, batches, |(batch, budget)| {
        let mut solver = Solver::new(PATIENCE / total as u64);
        let outlook = |(position, declared): &(Game, Declared)| {
            // The time that easy positions leave over goes to those that follow.
            let rounds = (total - started.fetch_add(1, Ordering::Relaxed)).div_ceil(threads);
            let share = budget.fork(nodes).ending_in(budget.time_left() / rounds as u32);
            let setting = Setting::new(position, declared, frame);
            let played = game.turns().get(position.turns().len());
            let is_sound = played.is_some_and(|turn| {
                let spot = turn.point.map(|point| frame.spot(point));
                turn.colour == position.to_play() && solver.is_sound(&setting.state, spot, &share) == Ok(true)
            });
            let solution = solver.solve(&setting.state, &share);
            control.report((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / total as f64);
            let (result, grade) = (setting.outcome(&solution), setting.grade(&solution));
            let outlook = Outlook {
                result,
                grade,
                line: setting.moves(&solution.line),
                stopped_early: solution.stopped.is_some(),
                is_unread: !solution.is_played_out,
                is_sound,
            };
            show(position.move_number(), &outlook);
            outlook
        };
        batch.iter().map(outlook).collect::<Vec<_>>()
    })?;
    Ok(compare(game, outlooks.concat()))
}

/// The positions from the end of the game back to the one before the first move of the review.
fn positions(
    game: &Game,
    declared: &Declared,
    first: Option<usize>,
    frame: Frame,
) -> Result<Vec<(Game, Declared)>> {
    let (last, held) = (game.move_number(), game.turns().len());
    if held == 0 {
        return Err(
            Error::input("there are no moves to review, only a position").with_hint(Hint::AnalyseGame)
        );
    }
    let numbers = last + 1 - held..=last;
    if let Some(first) = first.filter(|first| !numbers.contains(first)) {
        let cause = format!(
            "a review cannot start at move {first}: the game has the moves {} to {last}",
            numbers.start()
        );
        return Err(Error::input(cause).with_help("start at one of those"));
    }
    let moves = first.map_or(held.min(USUAL_MOVES), |first| last + 1 - first);
    let mut positions = vec![(game.clone(), declared.clone())];
    while positions.len() <= moves {
        let (mut game, mut declared) = positions[positions.len() - 1].clone();
        let played = game.undo().and_then(|turn| turn.point);
        if played.is_some_and(|point| declared.dead.contains(&point) || declared.alive.contains(&point)) {
            let later = positions[positions.len() - 1].0.position().chains();
            let chain =
                later.iter().find(|chain| played.is_some_and(|point| chain.stones().contains(&point)));
            let is_kept = |stone: &Point| chain.is_none_or(|chain| !chain.stones().contains(stone));
            declared.dead.retain(is_kept);
            declared.alive.retain(is_kept);
        }
        let is_early = || {
            let state = Setting::new(&game, &declared, frame).state;
            Survey::new(&state.board, &state.status).is_early()
        };
        if first.is_none() && positions.len() > 1 && is_early() {
            break;
        }
        positions.push((game, declared));
    }
    Ok(positions)
}

/// Compares each position with the next. The outlooks run from the end of the game backwards.
fn compare(game: &Game, outlooks: Vec<Outlook>) -> Review {
    let stopped_early = outlooks.iter().any(|outlook| outlook.stopped_early);
    let mut outlooks = outlooks.into_iter();
    let mut after = outlooks.next().expect("the last position is reviewed");
    let mut moves = Vec::new();
    for ((back, turn), before) in game.turns().iter().rev().enumerate().zip(outlooks) {
        let (colour, point) = (turn.colour, turn.point);
        let gain = before.result - after.result;
        let loss = if colour == Colour::Black { gain } else { -gain };
        // Two estimates often differ by a point though the move between them lost nothing.
        let is_noise = loss == 1.0 && before.is_sound && before.grade.min(after.grade) == Grade::Estimate;
        let was_best = is_noise || before.line.first().and_then(|best| best.point) == point;
        // The later position is the easier to read. So if the move was the best one found, or did better than that, the
        // later result holds for both.
        let is_mistake = loss > 0.0 && !was_best && !before.is_unread && !after.is_unread;
        let grade = if is_mistake || loss == 0.0 { before.grade.min(after.grade) } else { Grade::Estimate };
        let (loss, better_line) = if is_mistake { (loss, before.line.clone()) } else { (0.0, Vec::new()) };
        let number = game.move_number() - back;
        moves.push(ReviewedMove { number, colour, point, loss, better_line, result: after.result, grade });
        after = if is_mistake || before.result == after.result || after.is_unread {
            before
        } else {
            Outlook { grade: Grade::Estimate, ..after }
        };
    }
    moves.reverse();
    Review { game: game.clone(), first_result: after.result, moves, stopped_early }
}
