//! From settings to a checked [`Model`].

use std::f64::consts::TAU;

use nalgebra::UnitQuaternion;

use super::{AeroLaw, BallModel, Settings, StrikerShape, Venue};
use crate::error::bad_input;
use crate::mesh::{MAX_NODES, Mesh};
use crate::physics::aero::{Aero, Air, Coefficients, Curve, KNUCKLE_FREQUENCY, Noise, Wind};
use crate::physics::ball::{Arcade, Ball, Body, Disc, Gas, Lattice, Rigid, Skin, Soft, Sport};
use crate::physics::contact::{Material, Obstacle};
use crate::physics::net::{MAX_KNOTS, Net, NetSpec};
use crate::physics::venue::keeper::Keeper;
use crate::physics::venue::pitch::Wall;
use crate::physics::{Environment, Model, Motion};
use crate::{Result, Vec3};

const PASCALS_PER_BAR: f64 = 1e5;

/// The seed's independent streams. A stored scene's run depends on their numbers.
pub(crate) enum Stream {
    Gusts = 0,
    Wake = 1,
    Crowd = 2,
    Players = 3,
}

/// The unit vectors ahead, to the right and above, for a direction in degrees.
pub(super) fn axes(azimuth_deg: f64, elevation_deg: f64) -> [Vec3; 3] {
    crate::physics::axes(azimuth_deg.to_radians(), elevation_deg.to_radians())
}

impl Settings {
    /// Checks the settings against each other and builds what the solver needs.
    ///
    /// # Errors
    /// Settings that cannot go together, or that are past a limit.
    pub fn to_model(&self) -> Result<Model> {
        self.model_with(self.net()?)
    }

    fn model_with(&self, net: Option<Net>) -> Result<Model> {
        self.check_pairing()?;
        let environment = self.environment();
        let (launch, stroke) = self.struck(self.launch())?;
        let mut others = self.starts(launch, &environment.obstacles)?;
        let mut launch = others.remove(0);
        let [roll, pitch, yaw] = self.orientation_deg.map(f64::to_radians).into();
        let ball = self.ball(&environment, &launch)?;
        if let (Body::Arcade(arcade), Some(target)) = (&ball.body, self.arcade_target) {
            launch.velocity = arcade.velocity_for(launch.position, target, self.speed);
        }
        Ok(Model {
            net,
            striker: self.striker(&ball)?,
            orientation: UnitQuaternion::from_euler_angles(roll, pitch, yaw),
            keeper: (self.keeper && self.venue == Venue::Pitch).then_some(Keeper {
                x: self.keeper_x,
                reaction_time: self.keeper_reaction_time,
                reach: self.keeper_reach,
                speed: self.keeper_speed,
            }),
            step_scale: self.step_scale,
            ball,
            launch,
            stroke,
            others,
            environment,
        })
    }

    /// Refuses a model with a ball or in a venue where it would mean nothing.
    fn check_pairing(&self) -> Result<()> {
        let (venue, is_on_cloth) = (self.venue, self.venue.cue_table().is_some());
        let is_soft = self.model.is_soft();
        let reason = match self.model {
            _ if is_soft && !matches!(self.preset.sport(), Sport::Football | Sport::Tennis) => {
                format!(
                    "is a skin held out by pressure, and a {} ball is not",
                    self.preset.word()
                )
            }
            _ if is_soft && is_on_cloth => format!(
                "cannot meet the cushions and pockets of a {} table",
                venue.word()
            ),
            BallModel::Arcade if venue.table_top().is_some() => format!(
                "knows only endless ground, and {} is played on a table",
                venue.word()
            ),
            BallModel::Disc if !(is_on_cloth || venue == Venue::Open) => {
                format!(
                    "slides on a flat table and never flies, so it has no part in the venue `{}`",
                    venue.word()
                )
            }
            _ => return Ok(()),
        };
        Err(bad_input!(
            "the `{}` model {reason}; set ball.model=rigid",
            self.model.word()
        ))
    }

    /// The same settings with a rigid ball in place of a shell. The two fly alike.
    pub(crate) fn with_rigid_stand_in(&self) -> Self {
        let stands_in = self.model == BallModel::Shell
            && !matches!(self.striker, StrikerShape::Foot | StrikerShape::Head);
        Self {
            model: if stands_in {
                BallModel::Rigid
            } else {
                self.model
            },
            ..self.clone()
        }
    }

    /// As [`Settings::to_model`], without the goal's net, which is most of a run's cost.
    pub(crate) fn to_model_without_net(&self) -> Result<Model> {
        self.model_with(None)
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
                cover: self.preset.cover(),
                drag_curve: Curve::new(&self.drag_curve),
                lift_curve: Curve::new(&self.lift_curve),
            },
        }
    }

    fn environment(&self) -> Environment {
        let noise = |strength: f64, stream: Stream, frequency| {
            if strength > 0.0 {
                Noise::new(self.seed, stream as u64, frequency)
            } else {
                Noise::default()
            }
        };
        let blowing = if self.air_enabled { 1.0 } else { 0.0 };
        let wind = Wind {
            steady: self.wind * blowing,
            height: self.wind_height,
            shear: self.wind_shear,
            gust: self.gust * blowing,
            noise: noise(self.gust, Stream::Gusts, 1.0 / self.gust_period),
        };
        let aero = self.air_enabled.then(|| Aero {
            coefficients: self.coefficients(),
            spin_decay: self.spin_decay,
            knuckle: self.knuckle,
            wake: noise(self.knuckle, Stream::Wake, KNUCKLE_FREQUENCY),
        });
        let air = Air::new(self.altitude, self.temperature_c, self.humidity);
        Environment {
            gravity: self.gravity,
            air,
            wind,
            aero,
            venue: self.venue,
            obstacles: self.obstacles(),
        }
    }

    fn obstacles(&self) -> Vec<Obstacle> {
        let mut obstacles = self
            .venue
            .obstacles(self.ground.material().map(|material| Material {
                friction: self.ground_friction.unwrap_or(material.friction),
                rolling: self.ground_rolling.unwrap_or(material.rolling),
                ..material
            }));
        if self.venue == Venue::Pitch {
            let wall = Wall {
                players: self.wall_players,
                distance: self.wall_distance,
                offset: self.wall_offset,
                height: self.wall_height,
            };

            obstacles.extend(wall.obstacles(self.position));
        }
        obstacles
    }

    fn ball(&self, environment: &Environment, launch: &Motion) -> Result<Ball> {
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
                friction: self.ball_friction,
            }),
            BallModel::Arcade => {
                let like_rigid =
                    || Arcade::spin_for(environment.air_load(radius, launch).lift / mass);
                Body::Arcade(Arcade::new(
                    self.arcade_spin.unwrap_or_else(like_rigid),
                    radius,
                    environment,
                ))
            }
            BallModel::Disc => Body::Disc(Disc {
                friction: self.disc_friction,
                tilt: self.disc_tilt_deg.to_radians(),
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
                    outside: environment.air,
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
        Ok(Ball {
            mass,
            radius,
            sport: self.preset.sport(),
            body,
        })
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
            recovery_time: self.net_recovery_time,
            ground_line: self.ground_line,
            twine_mass: self.twine_mass,
            twine_diameter: self.twine_diameter,
            friction: self.net_friction,
            rolling: self.net_rolling,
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
