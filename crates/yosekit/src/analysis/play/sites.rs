//! Reads all regions of a position, and remembers them for the positions that follow.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::killers::Killers;
use crate::analysis::life::COLOURS;
use crate::analysis::local::{Depth, Reader, Region, Survey, Tree, sign};
use crate::board::Colour;
use crate::cgt::Number;
use crate::search::{Budget, Searched, Turn};

/// A region whose value is this far from its standing count may hold stones whose status was misjudged.
const UPSET: i16 = 8;

/// No regions are read as one if their cores have more points than this.
const LARGEST_CORE: usize = 20;

/// What reading a region showed.
pub struct Reading {
    pub tree: Tree,
    /// Each side's move, if the region is worth no move but she loses by leaving it as it stands. It may be one of two
    /// equal plays (miai), or a dame that forces a protective move.
    pub needed: [Option<Spot>; 2],
    /// Each side's best move, unless that is a pass.
    pub best: [Option<Spot>; 2],
    /// The spots of the lines that give the region its value. There are none if nothing happens there.
    pub touched: Set,
    /// The stones whose fate those lines change.
    pub at_stake: Set,
    /// The stones that were taken to be dead and live, or the other way round, whoever plays first.
    pub misjudged: Set,
    /// For each side, a move on the boundary that costs nothing, if the region is worth no move.
    pub dame: [Option<Spot>; 2],
    pub killers: Killers,
}

impl Reading {
    /// Reads a region ever wider, up to `depth` or as far as its nodes are likely to last. The readings share a table,
    /// so the narrow ones cost little. If not even the first one ends, a glance must do.
    fn widening(
        board: &Board,
        region: &Region,
        killers: Killers,
        depth: Depth,
        budget: &Budget,
    ) -> Searched<Self> {
        const STEPS: usize = 3;
        /// A step costs about this many times as much as all those before it.
        const GROWTH: u64 = 4;
        let (mut reader, start) = (Reader::new(board, region, budget), budget.spent());
        reader.killers = killers;
        let mut depths: Vec<_> =
            std::iter::successors(Some(depth), |depth| depth.shallower()).take(STEPS).collect();
        let narrowest = depths.pop().unwrap_or(depth);
        let first = budget.within(GROWTH * depth.nodes(), || Self::new(&mut reader, region, narrowest))?;
        let Turn::Finished(mut reading) = first else {
            return Self::new(&mut Reader::new(board, region, budget), region, Depth::GLANCE);
        };
        while let Some(next) = depths.pop().filter(|_| (budget.spent() - start) * GROWTH < depth.nodes()) {
            match budget.within(depth.nodes(), || Self::new(&mut reader, region, next))? {
                Turn::Finished(wider) => reading = wider,
                Turn::Unfinished => break,
            }
        }
        Ok(reading)
    }

    fn new(reader: &mut Reader, region: &Region, depth: Depth) -> Searched<Self> {
        let tree = Tree::grow(reader, depth)?;
        let stones = COLOURS.map(|side| reader.board.stones(side));
        let root = tree.root();
        let best = COLOURS.map(|side| reader.best_move(side));
        let needed = COLOURS.map(|side| {
            // A protective move waits for the dame that forces it, which is the check that it was needed.
            let is_threatened =
                best[side.opponent() as usize].is_some_and(|spot| !region.boundary.contains(spot));
            let stop = root.stops[side as usize] * sign(side);
            best[side as usize].filter(|_| stop > 0 || stop < 0 && is_threatened)
        });
        let (mut touched, mut at_stake, mut dame) = (tree.spots(2), Set::EMPTY, [None; 2]);
        let is_upset =
            root.stops[0].min(root.stops[1]) >= UPSET || root.stops[0].max(root.stops[1]) <= -UPSET;
        let (mut misjudged, before) =
            (if is_upset { reader.board.all } else { Set::EMPTY }, reader.verdict().alive);
        for colour in COLOURS {
            if root.stops != [0, 0] {
                let (spots, after) = reader.principal_line(colour, depth.allowance)?;
                let changed = |side: Colour| {
                    let (stones, was, is) =
                        (stones[side as usize], before[side as usize], after.alive[side as usize]);
                    stones & ((was - is) | (is - was))
                };
                let changed = changed(Colour::Black) | changed(Colour::White);
                (touched, at_stake, misjudged) = (touched | spots, at_stake | changed, misjudged & changed);
            }
            if root.is_number() {
                let stop = reader.standing(colour) + root.stops[colour as usize] * sign(colour);
                dame[colour as usize] = free_move(reader, region.boundary, colour, stop, depth.allowance)?;
            }
        }
        Ok(Self { tree, needed, best, touched, at_stake, misjudged, dame, killers: reader.killers.clone() })
    }
}

/// The likeliest move on the boundary after which `colour` still gets `stop`.
fn free_move(
    reader: &mut Reader,
    boundary: Set,
    colour: Colour,
    stop: i16,
    allowance: u8,
) -> Searched<Option<Spot>> {
    let likely = reader.candidates(colour).into_iter().filter_map(|candidate| candidate.spot);
    for spot in likely.filter(|&spot| boundary.contains(spot)) {
        // A stone in atari would only be taken, and so settles nothing.
        if reader.board.try_move(spot, colour).0.liberties > 1
            && !reader.after(spot, colour, |reader| reader.reaches(colour.opponent(), -stop, allowance))?
        {
            return Ok(Some(spot));
        }
    }
    Ok(None)
}

/// A region and its reading.
#[derive(Clone)]
pub struct Site {
    pub region: Region,
    pub reading: Rc<Reading>,
}

impl Site {
    pub fn is_hot(&self) -> bool {
        !self.reading.tree.root().is_number()
    }

    pub fn temperature(&self) -> Number {
        self.reading.tree.root().thermograph.temperature()
    }

    /// The part of the core that a merged region must keep: the boundary, and the inner points that were played on.
    fn essence(&self) -> Set {
        let Region { core, boundary, .. } = self.region;
        let first_moves: Set = self.reading.best.into_iter().flatten().collect();
        if boundary.is_empty() { (core | first_moves) & self.reading.touched } else { core }
    }
}

/// The sum of the move values of some regions.
fn heat(sites: &[Site]) -> Number {
    sites.iter().map(Site::temperature).sum()
}

/// The regions that have been read.
#[derive(Default)]
pub struct Library {
    readings: FxHashMap<(u64, Depth), Rc<Reading>>,
    /// The killers that each new reading starts with.
    pub hints: Killers,
}

impl Library {
    /// Reads a region as deep as asked or, if that takes too many nodes, as deep as they allow. It inherits the killers
    /// of the `parts` that it unites, since the policy finds a move less likely among more rivals.
    fn site(
        &mut self,
        board: &Board,
        region: Region,
        parts: &[Site],
        depth: Depth,
        budget: &Budget,
    ) -> Searched<Site> {
        let reading = match self.readings.entry((region.key, depth)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut killers = self.hints.clone();
                parts.iter().for_each(|part| killers.extend(&part.reading.killers));
                new.insert(Rc::new(Reading::widening(board, &region, killers, depth, budget)?))
            }
        };
        Ok(Site { region, reading: Rc::clone(reading) })
    }

    /// Reads all regions.
    pub fn sites(&mut self, survey: &Survey, depth: Depth, budget: &Budget) -> Searched<Vec<Site>> {
        const SURVEYING: u64 = 300;
        budget.spend(SURVEYING)?;
        let read = |core| self.site(survey.board, survey.region(core), &[], depth, budget);
        let mut sites: Vec<_> = survey.cores().into_iter().map(read).try_collect()?;
        self.merge(&mut sites, survey, depth, budget)?;
        self.tie(&mut sites, survey, depth, budget)?;
        self.merge(&mut sites, survey, depth, budget)?;
        Ok(sites)
    }

    /// Reads again as one those regions whose dame may together force a protective move. One of them alone may take
    /// that move for a small play. So the last few plays are included, but no more, which would be read badly together.
    fn tie(&mut self, sites: &mut Vec<Site>, survey: &Survey, depth: Depth, budget: &Budget) -> Searched<()> {
        const LAST_SWINGS: i32 = 5;
        let is_late = heat(sites) * 2 <= Number::whole(LAST_SWINGS);
        let hottest = if is_late { Number::ONE } else { Number::ZERO };
        let is_dame = |site: &Site| site.temperature() <= hottest && !site.region.boundary.is_empty();
        let cores = sites.iter().filter(|site| is_dame(site)).map(|site| site.region.core).collect();
        for core in survey.tied(cores, LARGEST_CORE) {
            if sites.iter().all(|site| site.region.core != core) {
                let parts =
                    sites.extract_if(.., |site| is_dame(site) && site.region.core.meets(core)).collect_vec();
                sites.push(self.site(survey.board, survey.region(core), &parts, depth, budget)?);
            }
        }
        Ok(())
    }

    /// Reads again as one those regions whose best lines meet, or decide about the same stones.
    fn merge(
        &mut self,
        sites: &mut Vec<Site>,
        survey: &Survey,
        depth: Depth,
        budget: &Budget,
    ) -> Searched<()> {
        while let Some([one, other]) =
            (0..sites.len()).array_combinations().find(|&[a, b]| meet(&sites[a], &sites[b]))
        {
            let parts = [sites[one].clone(), sites.remove(other)];
            let core = parts[0].essence() | parts[1].essence();
            sites[one] = self.site(survey.board, survey.region(core), &parts, depth, budget)?;
        }
        Ok(())
    }
}

fn meet(one: &Site, other: &Site) -> bool {
    let reaches = |from: &Site, to: &Site| from.reading.touched.meets(to.essence() | to.reading.touched);
    // The same stones would otherwise be won twice.
    let shares_stones = one.reading.at_stake.meets(other.reading.at_stake);
    (reaches(one, other) || reaches(other, one) || shares_stones)
        && (one.essence() | other.essence()).len() <= LARGEST_CORE
}
