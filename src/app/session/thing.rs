//! What can be picked in the view, and the keys that move and turn it.

use nalgebra::UnitQuaternion;
use serde_json::{Value, json};

use crate::Vec3;
use crate::scene::{List, Settings, Variable, Venue};

/// Something in a scene that has a place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Thing {
    /// The launched ball.
    Launched,
    /// Another ball, a solid or a net.
    Item(List, usize),
    /// The defenders.
    Wall,
    /// The goalkeeper.
    Keeper,
}

/// To the millimetre.
fn rounded(point: Vec3) -> Vec3 {
    point.map(|part| (part * 1e3).round() / 1e3 + 0.0)
}

fn legal(key: &str, value: f64) -> f64 {
    Variable::find(key).map_or(value, |it| it.legal((value * 1e3).round() / 1e3))
}

/// From −180 to 180, and whole.
fn wrapped(degrees: f64) -> f64 {
    (degrees.round() + 180.0).rem_euclid(360.0) - 180.0
}

/// From the ball toward the goal, and to the right of that.
fn wall_axes(settings: &Settings) -> [Vec3; 2] {
    let ahead = (-settings.launch.position.xy().push(0.0)).try_normalize(0.0);
    let ahead = ahead.unwrap_or(Vec3::y());
    [ahead, ahead.cross(&Vec3::z())]
}

impl Thing {
    /// The one that is the ball at this place in the model's list. A crowd's balls are none.
    pub fn of_ball(ball: usize, settings: &Settings) -> Option<Self> {
        let other = |index| Self::Item(List::Others, index);
        Some(ball.checked_sub(1).map_or(Self::Launched, other)).filter(|it| it.is_in(settings))
    }

    /// Whether `settings` have it.
    pub fn is_in(self, settings: &Settings) -> bool {
        match self {
            Self::Launched => true,
            Self::Item(list, index) => index < settings.count(list),
            Self::Wall => settings.venue == Venue::Pitch && settings.wall.players > 0,
            Self::Keeper => settings.venue == Venue::Pitch && settings.keeper.enabled,
        }
    }

    /// What the user knows it by.
    pub fn name(self, settings: &Settings) -> String {
        match self {
            Self::Launched => "the ball".into(),
            Self::Item(List::Others, index) => format!("ball {}", index + 1),
            Self::Item(List::Solids, index) => settings.solids[index].name.clone(),
            Self::Item(List::Nets, index) => settings.nets[index].name.clone(),
            Self::Wall => "the wall".into(),
            Self::Keeper => "the keeper".into(),
        }
    }

    /// Where it is at the start.
    pub fn place(self, settings: &Settings) -> Vec3 {
        match self {
            Self::Launched => settings.launch.position,
            Self::Item(List::Others, index) => settings.others[index].position,
            Self::Item(List::Solids, index) => settings.solids[index].position,
            Self::Item(List::Nets, index) => {
                settings.nets[index].corners.iter().sum::<Vec3>() / 4.0
            }
            Self::Wall => {
                let ([ahead, right], wall) = (wall_axes(settings), &settings.wall);
                settings.launch.position.xy().push(0.0)
                    + ahead * wall.distance
                    + right * wall.offset
            }
            Self::Keeper => Vec3::x() * settings.keeper.x,
        }
    }

    /// A ball's radius.
    pub fn radius(self, settings: &Settings) -> Option<f64> {
        match self {
            Self::Launched => Some(settings.ball.radius),
            Self::Item(List::Others, index) => {
                Some(settings.ball_of(&settings.others[index]).radius)
            }
            _ => None,
        }
    }

    /// The key and the value that put it at `to`. A ball stays above the ground.
    pub fn moved(self, settings: &Settings, mut to: Vec3) -> (String, Value) {
        let from = self.place(settings);
        if to.z != from.z {
            to.z = rounded(to).z.max(self.radius(settings).unwrap_or(f64::MIN));
        }
        let to = rounded(to).xy().push(to.z);
        match self {
            // Its height is left alone if it can be, as that may follow the ball's size.
            Self::Launched if to.z == from.z => {
                ("launch.position".into(), json!({ "x": to.x, "y": to.y }))
            }
            Self::Launched => ("launch.position".into(), json!(to)),
            Self::Item(List::Nets, index) => {
                let corners = settings.nets[index]
                    .corners
                    .map(|at| rounded(at + to - from));
                (format!("nets.{index}.corners"), json!(corners))
            }
            Self::Item(list, index) => (format!("{}.{index}.position", list.word()), json!(to)),
            Self::Wall => {
                let offset = to - settings.launch.position;
                let [distance, offset] = wall_axes(settings).map(|axis| offset.dot(&axis));
                let (distance, offset) = (
                    legal("wall.distance", distance),
                    legal("wall.offset", offset),
                );
                (
                    "wall".into(),
                    json!({ "distance": distance, "offset": offset }),
                )
            }
            Self::Keeper => ("keeper.x".into(), json!(legal("keeper.x", to.x))),
        }
    }

    /// The key and the value that `turn` it anticlockwise about the vertical and `tilt` it, in degrees.
    /// For a ball it is the way that it goes that turns. `None` for what cannot be turned.
    pub fn turned(self, settings: &Settings, turn: f64, tilt: f64) -> Option<(String, Value)> {
        let rotation = |level_axis: Vec3| {
            let axis = level_axis.try_normalize(1e-9).unwrap_or(Vec3::x());
            UnitQuaternion::new(Vec3::z() * turn.round().to_radians())
                * UnitQuaternion::new(axis * tilt.round().to_radians())
        };
        Some(match self {
            Self::Launched if settings.launch.speed > 0.0 => {
                let launch = &settings.launch;
                let azimuth = legal("launch.azimuth_deg", launch.azimuth_deg - turn.round());
                let elevation = legal("launch.elevation_deg", launch.elevation_deg + tilt.round());
                let angles = json!({ "azimuth_deg": azimuth, "elevation_deg": elevation });
                ("launch".into(), angles)
            }
            Self::Item(List::Others, index) if settings.others[index].velocity != Vec3::zeros() => {
                let velocity = settings.others[index].velocity;
                let turned = rounded(rotation(velocity.cross(&Vec3::z())) * velocity);
                (format!("others.{index}.velocity"), json!(turned))
            }
            Self::Item(List::Solids, index) => {
                let angles = settings.solids[index].orientation_deg;
                let angles = [wrapped(angles.x + tilt), angles.y, wrapped(angles.z + turn)];
                (format!("solids.{index}.orientation_deg"), json!(angles))
            }
            Self::Item(List::Nets, index) => {
                let (corners, middle) = (settings.nets[index].corners, self.place(settings));
                let rotation = rotation(corners[1] - corners[0]);
                let corners = corners.map(|at| rounded(middle + rotation * (at - middle)));
                (format!("nets.{index}.corners"), json!(corners))
            }
            _ => return None,
        })
    }
}
