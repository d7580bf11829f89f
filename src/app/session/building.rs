//! Adding, copying and deleting balls, solids and nets.

use serde_json::{Value, json};

use super::{Session, Thing};
use crate::scene::{List, Settings};
use crate::{Result, Scene, Vec3};

/// A new thing goes this share of the way along the ball's flight, but no farther than this, m.
const SHARE_OF_FLIGHT: f64 = 0.5;
const FARTHEST: f64 = 5.0;
/// How many places to the side are tried when that one is taken.
const TRIES: u8 = 6;

/// What can be added.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Addition {
    /// Of the launched ball's kind.
    Ball,
    /// Fixed, of wood.
    Board,
    /// Tied along its edges.
    Net,
    /// Free to be knocked over.
    Crate,
    /// An upright cylinder.
    Post,
    /// A ring that the ball fits through.
    Hoop,
    /// Fixed.
    Sphere,
}

/// Where a new thing goes.
#[derive(Clone, Copy)]
struct Spot {
    /// On the ball's path.
    point: Vec3,
    /// The level unit vector along which the ball goes.
    ahead: Vec3,
    /// The ball comes from above.
    is_under_drop: bool,
}

impl Spot {
    fn on(path: &[Vec3], settings: &Settings) -> Self {
        let (start, radius) = (settings.launch.position, settings.ball.radius);
        let length: f64 = path.array_windows().map(|[a, b]| (b - a).norm()).sum();
        let mut left = (SHARE_OF_FLIGHT * length).min(FARTHEST);
        let reached = path.array_windows().find_map(|&[from, to]| {
            let step = to - from;
            left -= step.norm();
            (left <= 0.0).then(|| (to - step.cap_magnitude(-left), step))
        });
        let level = |direction: Vec3| direction.xy().push(0.0).try_normalize(1e-3 * radius);
        match reached.filter(|_| length > 8.0 * radius) {
            Some((point, step)) => Self {
                point,
                ahead: level(step).unwrap_or(Vec3::y()),
                is_under_drop: step.xy().norm() < -step.z,
            },
            // A ball that rolls, or has a striker, has no flight to go by.
            None => {
                let ahead = level(settings.launch().velocity).unwrap_or(Vec3::y());
                Self {
                    point: start + ahead * (14.0 * radius),
                    ahead,
                    is_under_drop: false,
                }
            }
        }
    }

    fn right(&self) -> Vec3 {
        self.ahead.cross(&Vec3::z())
    }
}

impl Addition {
    /// Each, with its name.
    pub const ALL: [(Self, &str); 7] = [
        (Self::Ball, "ball"),
        (Self::Board, "board"),
        (Self::Net, "net"),
        (Self::Crate, "crate"),
        (Self::Post, "post"),
        (Self::Hoop, "hoop"),
        (Self::Sphere, "sphere"),
    ];

    /// Its name, with a number if that is taken.
    fn free_name(self, settings: &Settings) -> String {
        let stem = match self {
            // The venues keep that name for a court's.
            Self::Net => "netting",
            _ => Self::ALL[self as usize].1,
        };
        let solids = settings.solids.iter().map(|solid| &solid.name);
        let taken = Vec::from_iter(solids.chain(settings.nets.iter().map(|net| &net.name)));
        let numbered = (2..).map(|number: usize| format!("{stem} {number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names
            .find(|name| !taken.contains(&name))
            .unwrap_or_default()
    }

    /// As a scene holds it, sized for the ball.
    fn item(self, spot: Spot, settings: &Settings) -> (List, Value) {
        let Spot { point, ahead, .. } = spot;
        let round = |length: f64| (length * 1e3).round() / 1e3 + 0.0;
        let radii = |count: f64| round(count * settings.ball.radius);
        let (name, yaw) = (
            self.free_name(settings),
            -ahead.x.atan2(ahead.y).to_degrees().round() + 0.0,
        );
        let at = |z: f64| [round(point.x), round(point.y), z];
        // What is upright stands on the ground, unless the ball is far above that.
        let top = round(point.z) + radii(6.0);
        let foot = if point.z < radii(25.0) {
            0.0
        } else {
            top - radii(12.0)
        };
        let (middle, height) = (at((foot + top) / 2.0), top - foot);
        let mut solid = match self {
            Self::Ball => {
                let lies = settings.ball.radius;
                let z = if spot.is_under_drop {
                    lies
                } else {
                    round(point.z).max(lies)
                };
                return (List::Others, json!({ "position": at(z) }));
            }
            Self::Net => {
                let (side, half) = (spot.right() * radii(8.0), Vec3::z() * (height / 2.0));
                let (middle, up) = match spot.is_under_drop {
                    true => (point, ahead * radii(8.0)),
                    false => (middle.into(), half),
                };
                let corners = [up - side, up + side, side - up, -side - up];
                let corners = corners.map(|corner| (middle + corner).map(round));
                let mesh_size = radii(1.0).clamp(0.01, 0.12);
                let net = json!({ "name": name, "corners": corners, "mesh_size": mesh_size });
                return (List::Nets, net);
            }
            Self::Board if spot.is_under_drop => json!({
                "size": [radii(9.0), radii(0.3), radii(9.0)], "surface": "wood",
                "position": at(round(point.z)), "orientation_deg": [-70, 0, yaw],
            }),
            Self::Board => json!({
                "size": [radii(14.0), radii(0.3), height], "surface": "wood",
                "position": middle, "orientation_deg": [0, 0, yaw],
            }),
            Self::Crate => json!({
                "size": [radii(4.0), radii(4.0), radii(4.0)], "surface": "wood",
                "position": at(radii(2.0)), "orientation_deg": [0, 0, yaw],
                "mass": round(4.0 * settings.ball.mass).max(1e-3),
            }),
            Self::Post => json!({
                "shape": "cylinder", "radius": radii(0.55), "length": height,
                "position": if spot.is_under_drop { at(round(point.z) - height / 2.0) } else { middle },
            }),
            Self::Hoop => json!({
                "shape": "ring", "radius": radii(2.1), "bar_radius": radii(0.1),
                "position": at(round(point.z).max(radii(2.2))),
                "orientation_deg": [if spot.is_under_drop { 0 } else { 90 }, 0, yaw],
            }),
            Self::Sphere => {
                json!({ "shape": "sphere", "radius": radii(2.0), "position": at(round(point.z)) })
            }
        };
        solid["name"] = name.into();
        (List::Solids, solid)
    }
}

/// Makes the first of several tries that leaves a scene that can start. Each is given its number.
fn first_that_fits(
    scene: &mut Scene,
    make: impl Fn(&mut Scene, f64) -> Result<Thing>,
) -> Result<Thing> {
    let attempt = |number: u8| {
        let mut tried = scene.clone();
        let thing = make(&mut tried, number.into())?;
        tried.settings().to_model()?.start()?;
        Ok((tried, thing))
    };
    let first: Result<_> = attempt(0);
    let (tried, thing) =
        first.or_else(|refusal| (1..TRIES).flat_map(attempt).next().ok_or(refusal))?;
    *scene = tried;
    Ok(thing)
}

/// How far an item reaches along the level unit vector `right`, from side to side, m.
fn width_of(list: List, index: usize, settings: &Settings, right: Vec3) -> Result<f64> {
    let points = match list {
        List::Others => return Ok(2.0 * settings.ball_of(&settings.others[index]).radius),
        List::Nets => settings.nets[index].corners.to_vec(),
        List::Solids => {
            let solid = settings.solids[index].to_solid()?;
            let corner = |corner| solid.orientation * solid.shape.bounds().corner(corner);
            (0..8).map(corner).collect()
        }
    };
    let most = |along: Vec3| {
        points
            .iter()
            .fold(f64::MIN, |most, at| at.dot(&along).max(most))
    };
    Ok(most(right) + most(-right))
}

impl Session {
    /// Puts something new in the ball's way, or beside that if the place is taken, and selects it.
    pub fn add(&mut self, addition: Addition) {
        let spot = Spot::on(&self.forecast, self.scene().settings());
        let add = |scene: &mut Scene, number: f64| {
            let aside = spot.right() * (5.0 * scene.settings().ball.radius * number);
            let point = spot.point + aside;
            let (list, item) = addition.item(Spot { point, ..spot }, scene.settings());
            Ok(Thing::Item(list, scene.add_item(list, item)?))
        };
        self.selected = (self.change(|scene| first_that_fits(scene, add))).or(self.selected);
    }

    /// Puts a copy of what is selected beside it, and selects that.
    pub fn copy_selected(&mut self) {
        let Some(original @ (Thing::Item(..) | Thing::Launched)) = self.selected else {
            return;
        };
        let right = Spot::on(&self.forecast, self.scene().settings()).right();
        let copy = |scene: &mut Scene, number: f64| {
            let (list, index) = match original {
                Thing::Item(list, index) => (list, scene.copy_item(list, index)?),
                _ => {
                    let launch = scene.settings().launch();
                    let ball = json!({ "position": launch.position, "velocity": launch.velocity, "spin": launch.spin });
                    (List::Others, scene.add_item(List::Others, ball)?)
                }
            };
            let (thing, settings) = (Thing::Item(list, index), scene.settings());
            let gap = width_of(list, index, settings, right)? + 2.0 * settings.ball.radius;
            let aside = right * (gap * (number + 1.0));
            let (key, value) = thing.moved(settings, thing.place(settings) + aside);
            scene.set(&key, value).map(|()| thing)
        };
        self.selected = (self.change(|scene| first_that_fits(scene, copy))).or(self.selected);
    }

    /// Takes what is selected out of the scene. The launched ball stays.
    pub fn delete_selected(&mut self) {
        match self.selected.take_if(|thing| *thing != Thing::Launched) {
            Some(Thing::Item(list, index)) => drop(self.change(|it| it.remove_item(list, index))),
            Some(Thing::Wall) => self.set("wall.players", 0.into()),
            Some(Thing::Keeper) => self.set("keeper.enabled", false.into()),
            Some(Thing::Launched) | None => {}
        }
    }
}
