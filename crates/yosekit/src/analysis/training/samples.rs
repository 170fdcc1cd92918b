//! Positions of a region, each with its good moves.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use crate::Control;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::life::{COLOURS, Status};
use crate::analysis::local::{Reader, Region, Survey};
use crate::analysis::policy::features::{Describer, Features};
use crate::analysis::policy::plausible;
use crate::board::{Colour, Game, Turn};
use crate::search::{Budget, Searched};

/// The moves of one side in one position, and whether each is good.
#[derive(Clone)]
pub struct Sample {
    pub moves: Vec<(Features, bool)>,
    pub pass_is_good: bool,
}

impl Sample {
    /// A pass is good if no move is.
    fn new(reader: &Reader, colour: Colour, good: Set) -> Self {
        let verdict = reader.verdict();
        let spots = plausible(&reader.board, &verdict, colour, reader.zone(&verdict)) | good;
        let describer = Describer::new(&reader.board, &verdict, colour, spots, reader.board.recent());
        let moves = spots.into_iter().map(|spot| (describer.describe(spot), good.contains(spot))).collect();
        Self { moves, pass_is_good: good.is_empty() }
    }
}

/// The position some moves before the end of a game, its regions, and the moves that followed. Up to `fills` dame are
/// filled, since records leave them out.
fn rewind(game: &Game, moves: usize, fills: usize, random: &mut impl Rng) -> (Board, Vec<Region>, Vec<Turn>) {
    let mut game = game.clone();
    let mut turns: Vec<_> = std::iter::from_fn(|| game.undo()).take(moves).collect();
    turns.reverse();
    let mut board = Board::new(game.position());
    let mut status = Status::guess(&board, [Set::EMPTY; 2], false);
    for colour in COLOURS.into_iter().cycle().take(fills) {
        let dame = board.empty & status.living[0].grown() & status.living[1].grown();
        let is_safe =
            |&spot: &Spot| board.is_legal(spot, colour) && board.try_move(spot, colour).0.liberties > 2;
        if let Some(spot) = dame.into_iter().filter(is_safe).choose(random) {
            board.play(spot, colour);
            status = status.after(&board, spot);
        }
    }
    let survey = Survey::new(&board, &status);
    let regions = survey.cores().into_iter().map(|core| survey.region(core)).collect();
    (board, regions, turns)
}

/// The boundary points that `colour` can fill without putting herself in atari.
fn dame(reader: &Reader, colour: Colour) -> Set {
    let (board, verdict) = (&reader.board, reader.verdict());
    let open = reader.zone(&verdict) & board.empty & verdict.area[0].grown() & verdict.area[1].grown();
    open.into_iter()
        .filter(|&spot| board.is_legal(spot, colour) && board.try_move(spot, colour).0.liberties > 1)
        .collect()
}

/// What was played in each region of a finished game, from `moves` before its end on.
pub fn from_play(game: &Game, moves: usize, random: &mut impl Rng) -> Vec<Sample> {
    let (board, regions, turns) = rewind(game, moves, 0, random);
    let (budget, mut samples) = (Budget::new(&Control::default()), Vec::new());
    for region in &regions {
        let mut reader = Reader::new(&board, region, &budget);
        for turn in &turns {
            let Some(spot) = turn.point.map(Spot::from) else { continue };
            reader.board.ko = None;
            if reader.zone(&reader.verdict()).contains(spot) && reader.board.is_legal(spot, turn.colour) {
                samples.push(Sample::new(&reader, turn.colour, spot.into()));
                reader.board.play(spot, turn.colour);
            }
        }
        // Records leave out the dame, but the reader must fill them to see the protective moves.
        let colour = COLOURS[random.random_range(0..2)];
        samples.push(Sample::new(&reader, colour, dame(&reader, colour)));
    }
    samples
}

/// What the reader finds best along random lines in each region of a game, `moves` before its end.
pub fn from_search(game: &Game, moves: usize, allowance: u8, random: &mut impl Rng) -> Vec<Sample> {
    const NODES_PER_REGION: u64 = 100_000;
    const LINES: usize = 4;
    let fills = random.random_range(0..16_usize).saturating_sub(6);
    let (board, regions, _) = rewind(game, moves, fills, random);
    let mut samples = Vec::new();
    for region in &regions {
        let budget = Budget::new(&Control::default().with_node_limit(NODES_PER_REGION));
        let mut reader = Reader::new(&board, region, &budget);
        let mut walker = Walker { allowance, random, samples: &mut samples, seen: FxHashMap::default() };
        // The samples that were taken before the nodes ran out are sound.
        _ = (0..LINES).try_for_each(|line| walker.walk(&mut reader, COLOURS[line % 2], 0));
    }
    samples
}

struct Walker<'a, R> {
    allowance: u8,
    random: &'a mut R,
    samples: &'a mut Vec<Sample>,
    seen: FxHashMap<(u64, Colour), Set>,
}

impl<R: Rng> Walker<'_, R> {
    /// The best of all moves, however unlikely the policy finds them.
    fn good_moves(&self, reader: &mut Reader, colour: Colour) -> Searched<Set> {
        let (allowance, opponent) = (self.allowance, colour.opponent());
        let ko = reader.board.ko.take();
        let waiting = reader.stop(opponent, allowance);
        reader.board.ko = ko;
        let (waiting, verdict) = (-waiting?, reader.verdict());
        let mut best = reader.stop(colour, allowance)?.max(waiting);
        // Where waiting loses nothing, a forcing move only makes the lines longer.
        let is_quiet = best == waiting && waiting >= reader.standing(colour) - 1;
        let free = dame(reader, colour);
        let spots =
            if is_quiet { free } else { plausible(&reader.board, &verdict, colour, reader.zone(&verdict)) };
        let mut good = Set::EMPTY;
        for spot in spots {
            let least = if best == waiting && !free.contains(spot) { best + 1 } else { best };
            reader.after(spot, colour, |reader| {
                if !reader.reaches(opponent, -least, allowance)? {
                    let result = -1 - reader.stop(opponent, allowance)?;
                    if result > best {
                        (best, good) = (result, Set::EMPTY);
                    }
                    good.insert(spot);
                }
                Ok(())
            })?;
        }
        Ok(good)
    }

    fn walk(&mut self, reader: &mut Reader, colour: Colour, length: usize) -> Searched<()> {
        const LONGEST: usize = 12;
        let (position, candidates) = ((reader.board.hash(), colour), reader.candidates(colour));
        let good = match self.seen.get(&position) {
            Some(&good) => good,
            None => {
                let good = self.good_moves(reader, colour)?;
                self.seen.insert(position, good);
                self.samples.push(Sample::new(reader, colour, good));
                good
            }
        };

        // The reader meets bad moves and passes too, and must know how to answer them.
        let best = good.into_iter().choose(self.random);
        let any =
            candidates.choose_weighted(self.random, |candidate| 0.85_f64.powi(candidate.discrepancy.into()));
        match best
            .filter(|_| self.random.random_ratio(3, 5))
            .or(any.ok().and_then(|candidate| candidate.spot))
        {
            _ if length >= LONGEST => Ok(()),
            Some(spot) => {
                reader.after(spot, colour, |reader| self.walk(reader, colour.opponent(), length + 1))
            }
            None => self.walk(reader, colour.opponent(), length + LONGEST / 3),
        }
    }
}
