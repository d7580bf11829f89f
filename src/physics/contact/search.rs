//! Finds the moving bodies that are near each other: sweep and prune, on spheres with a margin, so
//! that the list lasts until a body has moved out of its own (a Verlet list).

use crate::Vec3;

/// The margin, as a share of the radius.
const MARGIN: f64 = 0.25;

/// A sphere that holds a body throughout a step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Reach {
    pub centre: Vec3,
    pub radius: f64,
}

impl Reach {
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.centre - other.centre).norm_squared() < (self.radius + other.radius).powi(2)
    }

    /// Whether it holds `inner`, and is not far larger than it needs to be.
    fn fits(&self, inner: &Self) -> bool {
        let room = self.radius - inner.radius;
        (0.0..inner.radius).contains(&room)
            && (self.centre - inner.centre).norm_squared() <= room * room
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Search {
    /// With their margins.
    spheres: Vec<Reach>,
    order: Vec<usize>,
    pairs: Vec<[usize; 2]>,
}

impl Search {
    /// Every pair of `bodies` that overlaps, in rising order, each with the lower index first.
    pub fn pairs<'a>(&'a mut self, bodies: &'a [Reach]) -> impl Iterator<Item = [usize; 2]> {
        let is_current = self.spheres.len() == bodies.len()
            && (self.spheres.iter().zip(bodies)).all(|(sphere, body)| sphere.fits(body));
        if !is_current {
            self.sweep(bodies);
        }
        (self.pairs.iter().copied()).filter(|&[a, b]| bodies[a].overlaps(&bodies[b]))
    }

    fn sweep(&mut self, bodies: &[Reach]) {
        let Self {
            spheres,
            order,
            pairs,
        } = self;
        spheres.clear();
        spheres.extend(bodies.iter().map(|body| Reach {
            radius: body.radius * (1.0 + MARGIN),
            ..*body
        }));
        order.extend(order.len()..bodies.len());
        let spread = crate::physics::solid::Bounds::of(bodies.iter().map(|body| body.centre));
        let axis = (spread.high - spread.low).imax();
        let start = |body: usize| spheres[body].centre[axis] - spheres[body].radius;
        order.sort_unstable_by(|&a, &b| start(a).total_cmp(&start(b)));
        pairs.clear();
        for (place, &body) in order.iter().enumerate() {
            let end = spheres[body].centre[axis] + spheres[body].radius;
            let beside = order[place + 1..].iter();
            for &other in beside.take_while(|&&other| start(other) < end) {
                if spheres[body].overlaps(&spheres[other]) {
                    pairs.push([body.min(other), body.max(other)]);
                }
            }
        }
        pairs.sort_unstable();
    }
}
