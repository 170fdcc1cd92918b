//! Values one play as finely as it can be, and tells it as players do.

use super::answer::{Grade, Play};
use super::frame::Frame;
use super::grid::Spot;
use super::killers::Killers;
use super::local::{Depth, Reader, Region, Survey, Tree, reduced_form};
use super::play::Site;
use crate::board::Colour;
use crate::cgt::{self, Number, Scoring, Valuation};
use crate::endgame::{Fraction, Kind, Thermograph};
use crate::search::{Budget, Searched, stack};

/// The readings of a play, each with the lines by which its window is widened.
const READINGS: [(Depth, usize); 6] = [
    (Depth::for_size(4, 2), 0),
    (Depth::for_size(8, 5), 0),
    (Depth::for_size(11, 8), 1),
    (Depth::for_size(14, 10), 1),
    (Depth::for_size(17, 12), 2),
    (Depth::for_size(20, 12), 2),
];

/// A region, and the best tree that is known of it.
pub struct Appraisal {
    pub region: Region,
    pub tree: Option<Tree>,
    /// The moves without which a reading may not see the play.
    killers: Killers,
    readings: usize,
    /// How many of the last readings gave the same value.
    agreeing: usize,
}

impl Appraisal {
    pub fn new(region: Region) -> Self {
        Self { region, tree: None, killers: Killers::default(), readings: 0, agreeing: 0 }
    }

    /// The appraisal of a region that has been read for play.
    pub fn of(Site { region, reading }: Site) -> Self {
        Self { tree: Some(reading.tree.clone()), killers: reading.killers.clone(), ..Self::new(region) }
    }

    /// Whether widening has left the value as it was, up to the reading with this index.
    fn is_steady(&self, least: usize) -> bool {
        self.readings > least && self.agreeing >= 2
    }

    fn read(&mut self, survey: &Survey, budget: &Budget) -> Searched<()> {
        let (depth, lines) = READINGS[self.readings];
        let region = survey.widened(&self.region, lines);
        let mut reader = Reader::new(survey.board, &region, budget);
        reader.killers.clone_from(&self.killers);
        let tree = Tree::grow(&mut reader, depth)?;
        let value = |tree: &Tree| (tree.root().thermograph.temperature(), kind(tree));
        self.agreeing =
            if self.tree.as_ref().map(value) == Some(value(&tree)) { self.agreeing + 1 } else { 1 };
        // The tree that came with the region may be from a wider reading than the first ones here.
        if self.readings > 0 || self.tree.is_none() {
            self.tree = Some(tree);
        }
        self.readings += 1;
        Ok(())
    }

    pub fn is_hot(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.root().thermograph.temperature() > Number::ZERO)
    }

    pub fn play(&self, frame: Frame) -> Option<Play> {
        let tree = self.tree.as_ref()?;
        let temperature = tree.root().thermograph.temperature();
        let is_swapped = frame.colour(Colour::Black) != Colour::Black;
        let [(black_line, black_count), (white_line, white_count)] =
            [Colour::Black, Colour::White].map(|outside| {
                let (spots, count) = orthodox_line(tree, frame.colour(outside));
                let count = Fraction::from(if is_swapped { -count } else { count });
                (frame.moves(frame.colour(outside), &spots), count)
            });
        let centred = tree.root().thermograph.plus(-tree.root().thermograph.mean());
        let open = if self.region.boundary.is_empty() { self.region.core } else { self.region.boundary };
        // Beside open ground, nobody can say whose the points at the rim will be.
        let is_enclosed = !self.region.window.meets(self.region.reach - self.region.counted);
        Some(Play {
            points: frame.points(open | tree.spots(1)),
            swing: (temperature * 2).into(),
            move_value: temperature.into(),
            kind: match kind(tree) {
                Kind::Sente(colour) => Kind::Sente(frame.colour(colour)),
                Kind::Settled if !self.region.boundary.is_empty() => Kind::Dame,
                kind => kind,
            },
            black_line,
            white_line,
            black_count,
            white_count,
            thermograph: Thermograph::from_game(&if is_swapped { centred.negated() } else { centred }),
            grade: if self.is_steady(2) && is_enclosed { Grade::Solved } else { Grade::Estimate },
            stopped_early: !self.is_steady(2) && self.readings < READINGS.len(),
            valuation: None,
        })
    }
}

/// Reads the regions in turn, each time wider, until each value stands still after the reading with the index `least`.
pub fn refine(appraisals: &mut [Appraisal], survey: &Survey, least: usize, budget: &Budget) -> Searched<()> {
    for _ in 0..READINGS.len() {
        for appraisal in appraisals.iter_mut().filter(|appraisal| !appraisal.is_steady(least)) {
            appraisal.read(survey, budget)?;
        }
    }
    Ok(())
}

/// The game values of the plays that have been read, and of their sum.
pub fn valuations(appraisals: &[Appraisal], frame: Frame, budget: &Budget) -> (Vec<Valuation>, Valuation) {
    /// The reader counts territory, which one more point of tax chills.
    const CHILLING_TAX: i64 = 1;
    let (mut scoring, is_swapped) = (Scoring::new(), frame.colour(Colour::Black) != Colour::Black);
    let term = |tree| {
        let form = stack::shallow(|| reduced_form(tree, &mut scoring, budget))?;
        Ok(form.map(|form| if is_swapped { scoring.negated(form) } else { form }))
    };
    let terms = appraisals.iter().filter_map(|appraisal| appraisal.tree.as_ref()).map(term).collect();
    cgt::valuations(&scoring, terms, CHILLING_TAX, budget)
}

fn kind(tree: &Tree) -> Kind {
    let thermograph = &tree.root().thermograph;
    if thermograph.temperature() == Default::default() {
        return Kind::Settled;
    }
    match thermograph.extra_moves() {
        [0, 1] => Kind::Sente(Colour::Black),
        [1, 0] => Kind::Sente(Colour::White),
        [0 | 1, 0 | 1] => Kind::Gote,
        _ => Kind::Ko,
    }
}

/// The moves from `colour`'s on, for as long as the place stays at least as hot as it was, and the count after
/// them less the count before.
fn orthodox_line(tree: &Tree, mut colour: Colour) -> (Vec<Option<Spot>>, Number) {
    let (mut node, mut line, mut stones) = (tree.root(), Vec::new(), Number::ZERO);
    let temperature = node.thermograph.temperature();
    while let Some(edge) =
        tree.ranked_edges(node, colour).first().filter(|_| node.thermograph.temperature() >= temperature)
    {
        line.push(Some(edge.spot));
        stones = stones + if colour == Colour::Black { Number::ONE } else { -Number::ONE };
        (node, colour) = (&tree.nodes[edge.to], colour.opponent());
    }
    let wall =
        if colour == Colour::Black { node.thermograph.left_wall() } else { node.thermograph.right_wall() };
    (line, wall.at(temperature) - stones - tree.root().thermograph.mean())
}
