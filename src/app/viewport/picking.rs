//! What is under the pointer.

use eframe::egui::Pos2;

use crate::Vec3;
use crate::app::session::{Moment, Thing};
use crate::app::view::View;
use crate::physics::solid::Placement;
use crate::physics::{Outline, Shape};
use crate::scene::{List, Settings};
use crate::sport::Part;

/// However small a ball is on screen, it can be gripped from this near, in points; and a solid from this.
const BALL_GRIP: f32 = 12.0;
const SOLID_GRIP: f64 = 4.0;
/// A ray is followed this far, m, in at most this many steps.
const FARTHEST: f64 = 300.0;
const STEPS: usize = 80;
/// Round the keeper's chest, m.
const KEEPER_GRIP: f64 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub enum Hit {
    /// At this place in the model's list.
    Ball(usize),
    Other(Thing),
}

impl Hit {
    pub fn thing(self, settings: &Settings) -> Option<Thing> {
        match self {
            Self::Ball(ball) => Thing::of_ball(ball, settings),
            Self::Other(thing) => Some(thing).filter(|thing| thing.is_in(settings)),
        }
    }
}

/// A ball wins over all else, as it is small and may be behind a net.
pub fn under(pointer: Pos2, view: &View, moment: &Moment) -> Option<Hit> {
    let model = &moment.model;
    let miss = |centre: Vec3, radius: f64| {
        let (place, scale) = view.project(centre)?;
        Some(place.distance(pointer)).filter(|miss| *miss < (radius as f32 * scale).max(BALL_GRIP))
    };
    let balls = (moment
        .pose
        .balls
        .iter()
        .enumerate()
        .filter(|(_, ball)| !ball.is_sunk))
    .filter_map(|(ball, now)| Some((miss(now.position, model.balls()[ball].ball.radius)?, ball)));
    if let Some((_, ball)) = balls.min_by(|a, b| a.0.total_cmp(&b.0)) {
        return Some(Hit::Ball(ball));
    }
    let (eye, ray) = (view.lens.eye, view.ray(pointer));
    let slack = SOLID_GRIP * (view.ray(pointer + [1.0, 0.0].into()) - ray).norm();
    let solids = model.own_solids().enumerate().filter_map(|(index, solid)| {
        let travel = cast_ray(
            &model.solids()[solid.0].shape,
            moment.placement(solid.0)?,
            [eye, ray],
            slack,
        )?;
        Some((travel, Thing::Item(List::Solids, index)))
    });
    let own_nets = (model.nets().iter()).filter(|net| Part::named(&net.spec().name).is_none());
    let nets = own_nets.enumerate().filter_map(|(index, net)| {
        let Outline::Panel { corners, .. } = net.spec().outline else {
            return None;
        };
        Some((
            cross_panel(corners, [eye, ray])?,
            Thing::Item(List::Nets, index),
        ))
    });
    let wall = (model.part(Part::Wall))
        .and_then(|wall| cast_ray(&wall.shape, wall.placement(), [eye, ray], slack))
        .map(|travel| (travel, Thing::Wall));
    let keeper = (model.keeper.map(|keeper| keeper.chest()))
        .filter(|chest| miss(*chest, KEEPER_GRIP).is_some())
        .map(|chest| ((chest - eye).norm(), Thing::Keeper));
    let nearest = (solids.chain(nets).chain(wall).chain(keeper)).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, thing)| Hit::Other(thing))
}

/// How far a ray goes until it is within the angle `slack` of a `shape`, by sphere tracing.
fn cast_ray(shape: &Shape, placement: Placement, [eye, ray]: [Vec3; 2], slack: f64) -> Option<f64> {
    let mut travel = 0.0;
    for _ in 0..STEPS {
        let (gap, _) = shape.distance(placement.to_local(eye + ray * travel));
        if gap <= slack * travel {
            return Some(travel);
        }
        travel = Some(travel + gap).filter(|travel| *travel < FARTHEST)?;
    }
    None
}

/// How far a ray goes until it passes between these `corners`.
fn cross_panel(corners: [Vec3; 4], [eye, ray]: [Vec3; 2]) -> Option<f64> {
    let sides = [0, 1, 2, 3].map(|at| {
        (corners[at] - eye)
            .cross(&(corners[(at + 1) % 4] - eye))
            .dot(&ray)
    });
    let is_between = sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0);
    let travel = (corners.iter().sum::<Vec3>() / 4.0 - eye).dot(&ray);
    (is_between && travel > 0.0).then_some(travel)
}
