//! kicklab's scenes as the peers take them, and what a right answer is.

use std::collections::BTreeSet;

use kicklab::Scene;
use kicklab::mesh::Mesh;
use kicklab::physics::ball::Framework;

use crate::Result;
use crate::timing::Timed;

pub type Point = [f32; 3];

pub const BALL_MASS: f32 = 0.43;
pub const BALL_RADIUS: f32 = 0.11;
pub const KNOT_MASS: f32 = 1e-3;
/// EA, N.
pub const TWINE_STIFFNESS: f32 = 1e4;
pub const NET_START: Point = [0.0, 1.0, 1.28];
pub const NET_SPEED: f32 = 30.0;
pub const IMPACT_SPEED: f32 = 14.0;
pub const FRICTION: f32 = 0.5;
/// Both engines take this many steps a second.
pub const RATE: f32 = 1000.0;

/// Points, with the edges and the triangles between them.
pub struct Fabric {
    pub points: Vec<Point>,
    pub tied: Vec<bool>,
    pub edges: Vec<[u32; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn distance(a: Point, b: Point) -> f32 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).powi(2))
        .sum::<f32>()
        .sqrt()
}

impl Fabric {
    pub fn length(&self, [a, b]: [u32; 2]) -> f32 {
        distance(self.points[a as usize], self.points[b as usize])
    }

    /// The greatest strain when the points have `moved`.
    pub fn strain(&self, moved: &[Point]) -> f32 {
        self.edges
            .iter()
            .map(|&[a, b]| {
                distance(moved[a as usize], moved[b as usize]) / self.length([a, b]) - 1.0
            })
            .fold(0.0, f32::max)
    }
}

pub fn taut_net() -> Result<Fabric> {
    let model = Scene::experiment("taut-net")?.settings().to_model()?;
    let net = model.nets().first().ok_or("the scene has no net")?;
    let edges: Vec<[u32; 2]> = net
        .strands()
        .iter()
        .map(|strand| strand.ends.map(|end| end as u32))
        .collect();
    let mut neighbours = vec![BTreeSet::new(); net.knots().len()];
    for &[a, b] in &edges {
        neighbours[a as usize].insert(b);
        neighbours[b as usize].insert(a);
    }
    // Each cell once, from its lowest-numbered corner.
    let mut triangles = Vec::new();
    for (own, corner) in neighbours.iter().zip(0..) {
        for (&left, &right) in own
            .range(corner..)
            .flat_map(|left| own.range(left + 1..).map(move |right| (left, right)))
        {
            let across = neighbours[left as usize]
                .intersection(&neighbours[right as usize])
                .filter(|&&far| far > corner);
            triangles.extend(across.flat_map(|&far| [[corner, left, far], [corner, far, right]]));
        }
    }
    let (points, tied) = net
        .knots()
        .iter()
        .map(|knot| (Point::from(knot.home.cast::<f32>()), knot.tied))
        .unzip();
    Ok(Fabric {
        points,
        tied,
        edges,
        triangles,
    })
}

pub fn ball(subdivisions: u32, centre: Point, radius: f32) -> Fabric {
    let framework = Framework::shell(Mesh::truncated_icosahedron(), subdivisions);
    let nodes = &framework.surface.nodes;
    Fabric {
        points: nodes
            .iter()
            .map(|node| [0, 1, 2].map(|axis| centre[axis] + radius * node[axis] as f32))
            .collect(),
        tied: vec![false; nodes.len()],
        edges: framework
            .edges
            .iter()
            .map(|edge| edge.ends.map(|end| end as u32))
            .collect(),
        triangles: framework
            .surface
            .triangles
            .iter()
            .map(|corners| corners.map(|corner| corner as u32))
            .collect(),
    }
}

/// A ball's first meeting with the net.
#[derive(Default, serde::Deserialize)]
pub struct Catch {
    pub depth: f32,
    pub strain: f32,
    /// m/s, as it passes its starting place again.
    pub returned: Option<f32>,
}

impl Catch {
    pub fn watch(&mut self, y: f32, speed: f32, strain: impl FnOnce() -> f32) {
        if self.returned.is_none() {
            (self.depth, self.strain) = (self.depth.max(y), self.strain.max(strain()));
            self.returned = (speed < 0.0 && y < NET_START[1]).then_some(-speed);
        }
    }

    /// For a rigid ball, finely stepped engines agree on 2.31–2.32 m, 6.2–6.5% and 26–27 m/s.
    /// Another ball or mesh `has_no_reference`, and the ball must only come back.
    pub fn judged(&self, seconds: f64, has_no_reference: bool) -> Timed {
        let (depth, strain, returned) = (
            self.depth,
            100.0 * self.strain,
            self.returned.unwrap_or(0.0),
        );
        let is_right = if has_no_reference {
            (2.2..2.4).contains(&depth) && returned > 15.0
        } else {
            (2.305..2.325).contains(&depth)
                && (6.15..6.55).contains(&strain)
                && (26.0..27.0).contains(&returned)
        };
        let answer = format!("{depth:.3} m, {strain:.2}%, {returned:.1} m/s");
        Timed::new(seconds, answer, is_right)
    }
}

/// At 14 m/s footballs give 0.82–0.85 at 1 bar, and the shell's law 0.83 at 0.8. The peers' mesh of 362 nodes
/// is up to 0.04 under that.
pub fn judged_impact(seconds: f64, restitution: f64) -> Timed {
    let answer = format!("restitution {restitution:.3}");
    Timed::new(seconds, answer, (0.79..0.86).contains(&restitution))
}

/// At 1 bar, where the shell's law converges on 0.846.
pub fn judged_shell(seconds: f64, restitution: f64) -> Timed {
    Timed {
        miss: Some((restitution - 0.846).abs()),
        ..judged_impact(seconds, restitution)
    }
}
