//! Positions of a region such as the reader meets, each with the evaluator's opinion of its moves.

use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use crate::Control;
use crate::analysis::evaluator::Evaluation;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::life::{COLOURS, Status};
use crate::analysis::local::{Reader, Survey};
use crate::analysis::policy::features::{Describer, Features};
use crate::analysis::policy::network::{NETWORK, SCALE};
use crate::analysis::policy::plausible;
use crate::board::{Colour, Game};
use crate::search::Budget;

/// The moves of one side in one position, each with the probability that it should get. The pass has the rest.
#[derive(Clone)]
pub struct Sample(pub Vec<(Features, f32)>);

impl Sample {
    /// A geometric mean of the evaluator's probabilities and the present policy's. The evaluator knows more tesuji, but
    /// not in which order the reader must fill the dame to see a protective move.
    fn new(labels: &[(Option<Spot>, f32)], describer: &Describer) -> Self {
        const KEPT: f32 = 0.4;
        let mixed = labels.iter().map(|&(spot, share)| {
            let features = spot.map(|spot| describer.describe(spot));
            let logit = features.map_or(0.0, |features| NETWORK.rate(&features) as f32 / (SCALE * SCALE));
            (features, share.powf(1.0 - KEPT) * (KEPT * logit).exp())
        });
        let mixed: Vec<_> = mixed.collect();
        let total: f32 = mixed.iter().map(|(_, odds)| odds).sum();
        Self(mixed.into_iter().filter_map(|(features, odds)| Some((features?, odds / total))).collect())
    }
}

/// Samples from a few places of a counted game.
///
/// The evaluator looks at the whole board, and passes only when nothing is left anywhere. So the game is played to its
/// very end, and then the late moves of one place are taken back.
pub fn samples(game: &Game, random: &mut impl Rng) -> Vec<Sample> {
    const PLACES: usize = 4;
    const WALKS: usize = 3;
    let mut game = game.clone();
    let turns: Vec<_> = std::iter::from_fn(|| game.undo()).take(random.random_range(10..130)).collect();
    let start = Board::new(game.position());
    let played: Vec<_> =
        turns.iter().rev().filter_map(|turn| Some((turn.point?.into(), turn.colour))).collect();
    let moves = [played.clone(), closing_moves(replayed(&start, &played, Set::EMPTY))].concat();
    let (budget, mut samples) = (Budget::new(&Control::default()), Vec::new());
    for (centre, _) in played.choose_multiple(random, PLACES).copied().collect::<Vec<_>>() {
        let place = Set::from(centre).grown_in(start.all, random.random_range(2..6));
        let board = replayed(&start, &moves, place);
        let status = Status::guess(&board, [Set::EMPTY; 2], false);
        let survey = Survey::new(&board, &status);
        let core = survey.cores().into_iter().filter(|core| core.meets(place)).max_by_key(|core| core.len());
        if let Some(region) = core.map(|core| survey.widened(&survey.region(core), random.random_range(0..2)))
        {
            let mut seen = FxHashSet::default();
            for _ in 0..WALKS {
                walk(Reader::new(&board, &region, &budget), &mut seen, &mut samples, random);
            }
        }
    }
    samples
}

/// The board after those moves that are legal and not in the `place`.
fn replayed(start: &Board, moves: &[(Spot, Colour)], place: Set) -> Board {
    let mut board = start.clone();
    for &(spot, colour) in moves {
        if !place.contains(spot) && board.is_legal(spot, colour) {
            board.play(spot, colour);
            board.ko = None;
        }
    }
    board
}

/// The dame and protective moves that a record leaves out.
fn closing_moves(mut board: Board) -> Vec<(Spot, Colour)> {
    const MOST_TURNS: usize = 40;
    let (mut moves, mut has_passed) = (Vec::new(), false);
    for colour in COLOURS.into_iter().cycle().take(MOST_TURNS) {
        let favourite = Evaluation::new(&board, colour).moves[0].0;
        match favourite {
            Some(spot) => board.play(spot, colour),
            None if has_passed => break,
            None => board.ko = None,
        }
        moves.extend(favourite.map(|spot| (spot, colour)));
        has_passed = favourite.is_none();
    }
    moves
}

/// Takes samples along a random line. The reader meets bad moves and passes too, and must know how to answer them.
fn walk(
    mut reader: Reader,
    seen: &mut FxHashSet<(u64, Colour)>,
    samples: &mut Vec<Sample>,
    random: &mut impl Rng,
) {
    const LONGEST: usize = 14;
    let (first, mut passes) = (random.random_range(0..2), 0);
    for colour in COLOURS.into_iter().cycle().skip(first).take(LONGEST) {
        let Some(labels) = labels(&mut reader, colour) else { return };
        if seen.insert((reader.board.hash(), colour)) {
            let (board, verdict) = (&reader.board, reader.verdict());
            let spots = labels.iter().filter_map(|(spot, _)| *spot).collect();
            let describer = Describer::new(board, &verdict, colour, spots, board.recent());
            samples.push(Sample::new(&labels, &describer));
        }
        let spot = match random.random_range(0..20) {
            0..11 => {
                labels.choose_weighted(random, |(_, share)| share * share).ok().and_then(|(spot, _)| *spot)
            }
            11..18 => {
                labels.choose_weighted(random, |(_, share)| share.powf(0.4)).ok().and_then(|(spot, _)| *spot)
            }
            _ => None,
        };
        match spot {
            Some(spot) => reader.play_under_ban(spot, colour),
            None if passes == 4 => return,
            None => (reader.board.ko, passes) = (None, passes + 1),
        }
    }
}

/// The probabilities of the pass and of the reader's moves, unless the evaluator would play elsewhere.
fn labels(reader: &mut Reader, colour: Colour) -> Option<Vec<(Option<Spot>, f32)>> {
    const LEAST_SHARE: f32 = 0.3;
    /// The reader must fill the dame to see the protective moves, so they get this share of the pass.
    const FILLING: f32 = 0.8;
    let verdict = reader.verdict();
    let spots = plausible(&reader.board, &verdict, colour, reader.zone(&verdict));
    // The reader has no ko threats. Where she would retake a ko, she waits.
    let ko = reader.board.ko.take();
    let moves = Evaluation::new(&reader.board, colour).moves;
    reader.board.ko = ko;
    let retake = ko.filter(|&(_, banned)| banned == colour).map(|(spot, _)| spot);
    let mut pass: f32 =
        moves.iter().filter(|(spot, _)| spot.is_none() || *spot == retake).map(|(_, share)| share).sum();
    let mut labels: Vec<_> =
        moves.into_iter().filter(|(spot, _)| spot.is_some_and(|spot| spots.contains(spot))).collect();

    let open = verdict.area[0].grown() & verdict.area[1].grown();
    let is_dame = |spot: Option<Spot>| {
        spot.is_some_and(|spot| {
            retake.is_none() && open.contains(spot) && reader.board.try_move(spot, colour).0.liberties > 1
        })
    };
    let dame: f32 = labels.iter().filter(|(spot, _)| is_dame(*spot)).map(|(_, share)| share).sum();
    if dame > 0.0 {
        labels
            .iter_mut()
            .filter(|(spot, _)| is_dame(*spot))
            .for_each(|(_, share)| *share *= 1.0 + FILLING * pass / dame);
        pass *= 1.0 - FILLING;
    }
    labels.push((None, pass));
    let total: f32 = labels.iter().map(|(_, share)| share).sum();
    (total >= LEAST_SHARE).then(|| labels.into_iter().map(|(spot, share)| (spot, share / total)).collect())
}
