//! From settings to a checked [`Model`].

use std::f64::consts::TAU;

use nalgebra::UnitQuaternion;

use super::{AeroLaw, BallModel, Settings, StrikerShape, Venue};
use crate::error::bad_input;
use crate::mesh::{MAX_NODES, Mesh};
use crate::physics::aero::{Aero, Air, Coefficients, Curve, KNUCKLE_FREQUENCY, Noise, Wind};
use crate::physics::ball::{Ball, Body, Gas, Lattice, Rigid, Skin, Soft};
use crate::physics::contact::{Material, Obstacle, Part, Shape};
use crate::physics::net::{MAX_KNOTS, Net, NetSpec};
use crate::physics::venue::pitch::{Wall, woodwork};
use crate::physics::{Environment, Model, Motion, Striker};
use crate::{Result, Vec3};

const PASCALS_PER_BAR: f64 = 1e5;
/// A ball may start this far inside a solid, m: the rounding of a typed position.
const START_TOLERANCE: f64 = 1e-6;
/// The seed's independent streams.
const GUST_STREAM: u64 = 0;
const WAKE_STREAM: u64 = 1;

/// The unit vectors ahead, to the right and above, for a direction in degrees.
fn axes(azimuth_deg: f64, elevation_deg: f64) -> [Vec3; 3] {
    crate::physics::axes(azimuth_deg.to_radians(), elevation_deg.to_radians())
}

impl Settings {
    /// Checks the settings against each other and builds what the solver needs.
    ///
    /// # Errors
    /// Settings that cannot go together, or that are past a limit.
    pub fn to_model(&self) -> Result<Model> {
        let environment = self.environment();
        let launch = self.launch();
        let inside = |obstacle: &&Obstacle| {
            obstacle.shape.distance(launch.position).0 < self.radius - START_TOLERANCE
        };
        if let Some(obstacle) = environment.obstacles.iter().find(inside) {
            return Err(match obstacle.part {
                Part::Ground => bad_input!(
                    "the ball starts inside the ground; give `launch.position` a z of at least {}, or set `launch.clearance`",
                    self.radius
                ),
                _ => bad_input!(
                    "the ball starts inside the {}; move `launch.position` clear of it",
                    obstacle.material.name
                ),
            });
        }
        let [roll, pitch, yaw] = self.orientation_deg.map(f64::to_radians).into();
        let ball = self.ball(environment.air)?;
        Ok(Model {
            net: self.net()?,
            striker: self.striker(&ball)?,
            orientation: UnitQuaternion::from_euler_angles(roll, pitch, yaw),
            step_scale: self.step_scale,
            ball,
            launch,
            environment,
        })
    }

    /// The ball's motion at t = 0.
    pub fn launch(&self) -> Motion {
        let [heading, right, up] = axes(self.azimuth_deg, 0.0);
        Motion {
            t: 0.0,
            position: self.position,
            velocity: axes(self.azimuth_deg, self.elevation_deg)[0] * self.speed,
            spin: (heading * self.riflespin_rps
                - right * self.topspin_rps
                - up * self.sidespin_rps)
                * TAU,
        }
    }

    /// The ball's panels.
    pub fn panels(&self) -> &Mesh {
        self.mesh
            .as_ref()
            .filter(|_| self.model == BallModel::Shell)
            .unwrap_or(Mesh::football())
    }

    /// Where the drag and lift coefficients come from.
    pub fn coefficients(&self) -> Coefficients {
        match self.aero_law {
            AeroLaw::Constant => Coefficients::Constant {
                drag: self.drag,
                lift: self.lift,
            },
            AeroLaw::Measured => Coefficients::Measured {
                crisis: self.preset.drag(),
                drag_curve: Curve::new(&self.drag_curve),
                lift_curve: Curve::new(&self.lift_curve),
            },
        }
    }

    fn environment(&self) -> Environment {
        let blowing = if self.air_enabled { 1.0 } else { 0.0 };
        let wind = Wind {
            steady: self.wind * blowing,
            height: self.wind_height,
            shear: self.wind_shear,
            gust: self.gust * blowing,
            noise: Noise::new(self.seed, GUST_STREAM, 1.0 / self.gust_period),
        };
        let aero = self.air_enabled.then(|| Aero {
            coefficients: self.coefficients(),
            spin_decay: self.spin_decay,
            knuckle: self.knuckle,
            wake: Noise::new(self.seed, WAKE_STREAM, KNUCKLE_FREQUENCY),
        });
        let air = Air::new(self.altitude, self.temperature_c, self.humidity);
        Environment {
            gravity: self.gravity,
            air,
            wind,
            aero,
            obstacles: self.obstacles(),
        }
    }

    pub(crate) fn obstacles(&self) -> Vec<Obstacle> {
        let ground = self.ground.material().map(|material| Obstacle {
            part: Part::Ground,
            shape: Shape::Ground,
            material: Material {
                friction: self.ground_friction.unwrap_or(material.friction),
                rolling: self.ground_rolling.unwrap_or(material.rolling),
                ..material
            },
        });
        let mut obstacles = Vec::from_iter(ground);
        if self.venue == Venue::Pitch {
            let wall = Wall {
                players: self.wall_players,
                distance: self.wall_distance,
                offset: self.wall_offset,
                height: self.wall_height,
            };
            obstacles.extend(woodwork());
            obstacles.extend(wall.obstacles(self.position));
        }
        obstacles
    }

    fn ball(&self, outside: Air) -> Result<Ball> {
        let (mass, radius) = (self.mass, self.radius);
        let skin = Skin {
            stiffness: self.skin_stiffness,
            damping: self.skin_damping,
        };
        let pressure = self.pressure_bar * PASCALS_PER_BAR;
        let body = match self.model {
            BallModel::Rigid => Body::Rigid(Rigid {
                inertia: self.inertia,
                restitution: self.restitution,
                restitution_slope: self.restitution_slope,
            }),
            BallModel::Shell => {
                let nodes = self.panels().node_count(self.subdivisions);
                if nodes > MAX_NODES {
                    return Err(bad_input!(
                        "the ball would have {nodes} nodes, past the limit of {MAX_NODES}; lower `ball.subdivisions`"
                    ));
                }
                let gas = Gas {
                    pressure: if self.fill < 1.0 { 0.0 } else { pressure },
                    fill: self.fill,
                    puncture: self.puncture,
                    outside,
                };
                Body::Soft(Box::new(Soft::shell(
                    self.panels(),
                    self.subdivisions,
                    mass,
                    radius,
                    skin,
                    gas,
                )?))
            }
            BallModel::Lattice => {
                let lattice = Lattice {
                    pressure,
                    law: self.pressure_law,
                    wind_force: self.wind_force,
                    spin_force: self.spin_force,
                    terminal_spin: self.terminal_spin_rps * TAU,
                    kick_force: self.kick_force,
                    kick_duration: self.kick_duration,
                };
                Body::Soft(Box::new(Soft::lattice(mass, radius, skin, lattice)?))
            }
        };
        Ok(Ball { mass, radius, body })
    }

    fn striker(&self, ball: &Ball) -> Result<Option<Striker>> {
        // The foot's mass and radius are fitted to a measured kick; the head's are typical.
        let (mass, radius, half_length) = match self.striker {
            StrikerShape::None => return Ok(None),
            StrikerShape::Foot => (1.6, 0.06, 0.06),
            StrikerShape::Head => (4.5, 0.09, 0.0),
        };
        let Body::Soft(soft) = &ball.body else {
            return Err(bad_input!(
                "a striker needs a ball that deforms; set ball.model=shell, or striker.shape=none"
            ));
        };
        let (mass, radius) = (
            self.striker_mass.unwrap_or(mass),
            self.striker_radius.unwrap_or(radius),
        );
        if mass < ball.mass {
            return Err(bad_input!(
                "the striker is lighter than the ball; raise `striker.mass` to at least {} kg",
                ball.mass
            ));
        }
        let spacing = soft
            .springs
            .iter()
            .map(|spring| spring.rest_length)
            .fold(0.0, f64::max);
        if radius < 0.9 * spacing {
            return Err(bad_input!(
                "the striker would slip between the ball's nodes; raise `striker.radius` to {spacing:.3} m, or `ball.subdivisions`"
            ));
        }
        let [heading, right, up] = axes(self.striker_azimuth_deg, self.striker_elevation_deg);
        Ok(Some(Striker {
            mass,
            radius,
            half_axis: up * half_length,
            material: Material {
                name: self.striker.word(),
                friction: self.striker_friction,
                rolling: 0.0,
                ..Material::STEEL
            },
            heading,
            speed: self.striker_speed,
            offset: right * self.striker_offset_side + up * self.striker_offset_up,
        }))
    }

    fn net(&self) -> Result<Option<Net>> {
        if self.venue != Venue::Pitch {
            return Ok(None);
        }
        let spec = NetSpec {
            depth: self.net_depth,
            mesh_size: self.mesh_size,
            slack: self.net_slack,
            stiffness: self.net_stiffness,
            give: self.net_give,
            give_time: self.net_give_time,
            twine_mass: self.twine_mass,
            twine_diameter: self.twine_diameter,
            friction: self.net_friction,
            contact: self.net_contact,
        };
        match spec.knot_count() {
            knots if knots > MAX_KNOTS => Err(bad_input!(
                "the net would have {knots} knots, past the limit of {MAX_KNOTS}; raise `net.mesh_size`"
            )),
            _ => Ok(Some(Net::new(spec))),
        }
    }
}
