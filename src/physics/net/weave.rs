//! Lays the net out as one flat cloth, in rows of SIMD chunks.
//!
//! ```text
//!              mouth
//!          g . . . . . g           the roof's rows
//!          g . . . . . g
//!    . . . . . . . . . . . . .     the top edge
//!    . . . . . . . . . . . . .     left side, back, right side
//!            ground
//! ```
//!
//! Every strand joins a cell to the one on its right or the one below. The cells `g` are
//! ghosts of the top edge's knots, which is how a cage's roof is sewn to its sides. A panel is a
//! back alone.

use super::{NetSpec, Outline, Tied};
use crate::Vec3;
use crate::physics::simd::sixteen::{LANES, Packed};

/// Where the unused cells and the ghosts are for the ball, which never comes near them.
const NOWHERE: Vec3 = Vec3::new(0.0, 0.0, -1e9);

/// With no more chunks than this, a step is too short for two threads to share.
const MOST_UNDIVIDED: usize = 300;

/// The strands that leave sixteen cells in one direction.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Strands {
    /// To the other end, before either has moved.
    pub span: Packed,
    /// m; 0 where there is no strand.
    pub rest_length: [f32; LANES],
    /// 1/m; 0 where there is no strand.
    pub inverse_length: [f32; LANES],
}

/// The constants of sixteen cells. Most rows repeat the row above and share its patterns.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub struct Pattern {
    /// Rightward and downward.
    pub strands: [Strands; 2],
    /// 1 for a knot that can move, else 0.
    pub free: [f32; LANES],
    /// Of each knot's home over the row's height, m.
    pub rise: [f32; LANES],
}

/// A chunk with a knot that can move or a strand to one, as the kernel comes to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stop {
    pub chunk: u32,
    pub pattern: u32,
    /// Its place in its row.
    pub column: u32,
    /// Of the home of its row's first knot, m.
    pub height: f32,
    /// Of each of its knots, over that of a plain knot, and one over that.
    pub mass: f32,
    pub inverse_mass: f32,
    /// Whether any of a seam's strands leaves it or comes to it.
    pub is_sewn: bool,
}

/// A strand from the roof to the top edge, which the roof holds as a strand to or from a ghost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stitch {
    /// The cell that the strand leaves rightward, the ghost, and the cell that it stands for.
    pub source: usize,
    pub ghost: usize,
    pub sewn: usize,
}

/// A strand, for whatever goes through them one by one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Strand {
    /// Its knots.
    pub ends: [usize; 2],
    /// m
    pub rest_length: f64,
    /// The cell that it leaves, and 0 if rightward or 1 if downward.
    pub(super) source: (usize, usize),
}

/// A knot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Knot {
    /// Where it would be with no slack.
    pub home: Vec3,
    /// Whether it is held still.
    pub tied: bool,
    /// A bit for each solid that it is tied along, and leaves a ball to: a frame, and the ground.
    pub(super) along: u8,
    /// With its share of the twine and of the ground line, kg.
    pub mass: f64,
    pub(super) cell: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Weave {
    pub knots: Vec<Knot>,
    /// In the order of their first ends.
    pub strands: Vec<Strand>,
    /// Cells across the width, the depth and the height.
    pub cells: [usize; 3],
    /// Chunks in a row.
    pub stride: usize,
    /// Row by row.
    pub stops: Vec<Stop>,
    /// Where those of a large net are cut in two: at the start of a row below the top edge.
    pub middle: Option<usize>,
    /// In the order of their sources.
    pub stitches: Vec<Stitch>,
    /// For each cell, its knot, and the first strand that leaves that.
    pub firsts: Vec<[u32; 2]>,
    pub patterns: Vec<Pattern>,
    /// Each chunk's homes. A spare row lies below the last.
    pub homes: Vec<Packed>,
}

impl Knot {
    /// The one in this `cell`, at a `place` that is counted in cells.
    fn new(spec: &NetSpec, place: [usize; 3], cell: usize) -> Self {
        let cells = spec.cells();
        let [across, back, up] = [0, 1, 2].map(|axis| place[axis] as f64 / cells[axis] as f64);
        let line_mass = spec.twine.ground_line.filter(|_| place[2] == 0);
        let (home, tied, along) = match spec.outline {
            Outline::Cage { size } => {
                let (is_on_frame, is_pegged) = (back == 0.0, up == 0.0 && line_mass.is_none());
                let tied = is_on_frame || is_pegged || place[1..] == cells[1..];
                let from_corner =
                    Vec3::from_fn(|axis, _| size[axis] * place[axis] as f64 / cells[axis] as f64);
                let home = from_corner - Vec3::x() * (size.x / 2.0);
                (
                    home,
                    tied,
                    u8::from(is_on_frame) | u8::from(tied && up == 0.0) << 1,
                )
            }
            Outline::Panel {
                corners: [a, b, c, d],
                tied,
                dip,
            } => {
                let [is_at_side, is_at_end] = [across, up].map(|share| share.fract() == 0.0);
                let tied = match tied {
                    Tied::Edges => is_at_side || is_at_end,
                    Tied::Corners => is_at_side && is_at_end,
                    Tied::Top => up == 1.0,
                };
                // Written so that a level row has one height, to the bit.
                let (foot, top) = (d + (c - d) * across, a + (b - a) * across);
                let top = top - Vec3::z() * (dip * (1.0 - (2.0 * across - 1.0).abs()));
                (foot + (top - foot) * up, tied, 0)
            }
        };
        Self {
            home,
            tied,
            along,
            mass: spec.twine.knot_mass() + line_mass.unwrap_or(0.0) * spec.twine.mesh_size,
            cell,
        }
    }
}

impl Weave {
    pub fn new(spec: &NetSpec) -> Self {
        let cells = spec.cells();
        let [across, deep, high] = cells;
        // One spare chunk lets every chunk look to its right.
        let stride = (across + 2 * deep + 1).div_ceil(LANES) + 1;
        let mut weave = Self {
            knots: Vec::new(),
            strands: Vec::new(),
            cells,
            stride,
            stops: Vec::new(),
            middle: None,
            stitches: Vec::new(),
            firsts: Vec::new(),
            patterns: Vec::new(),
            homes: Vec::new(),
        };
        let width = stride * LANES;
        let mut knot_in = vec![None; (deep + high + 2) * width];
        for (cell, knot) in knot_in.iter_mut().enumerate() {
            if let Some(place) = weave.place(cell / width, cell % width) {
                *knot = Some(weave.knots.len());
                weave.knots.push(Knot::new(spec, place, cell));
            }
        }
        let home = |cell: usize| knot_in[cell].map_or(NOWHERE, |knot| weave.knots[knot].home);
        weave.homes = (0..knot_in.len() / LANES)
            .map(|chunk| Packed::from_fn(|lane| home(chunk * LANES + lane)))
            .collect();
        weave.stitches = (0..deep).flat_map(|row| weave.seam(row)).collect();
        for stitch in &weave.stitches {
            knot_in[stitch.ghost] = knot_in[stitch.sewn];
        }
        (0..=deep + high).for_each(|row| weave.add_row(row, &knot_in, spec));
        let (count, row_of) = (weave.stops.len(), |stop: &Stop| {
            stop.chunk as usize / stride
        });
        let row = weave.stops.get(count / 2).map_or(0, row_of).max(deep + 1);
        let middle = weave.stops.partition_point(|stop| row_of(stop) < row);
        weave.middle = (count > MOST_UNDIVIDED).then_some(middle);
        // The seams' strands along the frame pull on nothing.
        let is_reached = |stitch: &Stitch| {
            weave
                .stops
                .iter()
                .any(|it| it.chunk as usize == stitch.source / LANES)
        };
        weave.stitches = weave.stitches.iter().copied().filter(is_reached).collect();
        weave.strands.sort_by_key(|strand| strand.ends[0]);
        weave.firsts = Vec::from_iter(knot_in.iter().map(|knot| {
            let knot = knot.unwrap_or_default();
            let strand = (weave.strands).partition_point(|strand| strand.ends[0] < knot);
            [knot as u32, strand as u32]
        }));
        weave
    }

    /// The left and the right end of a roof row.
    fn seam(&self, row: usize) -> [Stitch; 2] {
        let ([across, deep, _], width) = (self.cells, self.stride * LANES);
        [(deep, 0, row), (deep + across, 1, across + 2 * deep - row)].map(|(ghost, back, sewn)| {
            Stitch {
                source: row * width + ghost - back,
                ghost: row * width + ghost,
                sewn: deep * width + sewn,
            }
        })
    }

    /// How many cells a knot is from the left front foot, across, back and up.
    fn place(&self, row: usize, column: usize) -> Option<[usize; 3]> {
        let [across, deep, high] = self.cells;
        if row < deep {
            return (deep < column && column < deep + across).then(|| [column - deep, row, high]);
        }
        let (z, from_right_front) = (
            (deep + high).checked_sub(row)?,
            (across + 2 * deep).checked_sub(column)?,
        );
        Some([
            column.saturating_sub(deep).min(across),
            column.min(from_right_front).min(deep),
            z,
        ])
    }

    fn add_row(&mut self, row: usize, knot_in: &[Option<usize>], spec: &NetSpec) {
        let width = self.stride * LANES;
        let used =
            || (row * width..(row + 1) * width).filter_map(|cell| Some((cell, knot_in[cell]?)));
        let (first, last) = used().fold((usize::MAX, 0), |(first, _), (cell, _)| {
            (first.min(cell), cell)
        });
        let chunks = first / LANES..last / LANES + 1;
        let mut patterns = vec![Pattern::default(); chunks.len()];
        let height = knot_in[first].map_or(0.0, |knot| self.knots[knot].home.z);
        let (mut mass, mut is_live) = (1.0, vec![false; chunks.len()]);
        for (cell, from) in used() {
            let (pattern, lane) = (&mut patterns[cell / LANES - chunks.start], cell % LANES);
            let knot = self.knots[from];
            let ghost = knot.cell != cell;
            mass = knot.mass / spec.twine.knot_mass();
            pattern.rise[lane] = (knot.home.z - height) as f32;
            pattern.free[lane] = if ghost || knot.tied { 0.0 } else { 1.0 };
            is_live[cell / LANES - chunks.start] |= !knot.tied;
            // The strand between two ghosts is the top edge's own.
            let ends = [knot_in[cell + 1], knot_in[cell + width].filter(|_| !ghost)];
            for (direction, to) in ends.into_iter().enumerate() {
                let Some(to) = to else { continue };
                is_live[cell / LANES - chunks.start] |= !self.knots[to].tied;
                let span = self.knots[to].home - knot.home;
                let rest_length = span.norm() * (1.0 + spec.twine.slack);
                let strands = &mut pattern.strands[direction];
                strands.span.set_lane(lane, span);
                strands.rest_length[lane] = rest_length as f32;
                strands.inverse_length[lane] = (1.0 / rest_length) as f32;
                self.strands.push(Strand {
                    ends: [from, to],
                    rest_length,
                    source: (cell, direction),
                });
            }
        }
        if !self.patterns.ends_with(&patterns) {
            self.patterns.extend(&patterns);
        }
        let patterns = self.patterns.len() - chunks.len()..;
        for ((chunk, pattern), _) in chunks.zip(patterns).zip(is_live).filter(|it| it.1) {
            let mut ends = self.stitches.iter().flat_map(|it| [it.source, it.sewn]);
            self.stops.push(Stop {
                chunk: chunk as u32,
                pattern: pattern as u32,
                column: (chunk % self.stride) as u32,
                height: height as f32,
                mass: mass as f32,
                inverse_mass: mass.recip() as f32,
                is_sewn: ends.any(|cell| cell / LANES == chunk),
            });
        }
    }
}
