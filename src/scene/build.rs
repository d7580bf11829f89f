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
        let [roll, pitch, yaw] = self.launch.orientation_deg.map(f64::to_radians).into();
        let ball = self.ball(&environment, &launch)?;
        if let (Body::Arcade(arcade), Some(target)) = (&ball.body, self.arcade.target) {
            launch.velocity = arcade.velocity_for(launch.position, target, self.launch.speed);
        }
        Ok(Model {
            net,
            striker: self.striker(&ball)?,
            orientation: UnitQuaternion::from_euler_angles(roll, pitch, yaw),
            keeper: (self.keeper.enabled && self.venue == Venue::Pitch).then_some(Keeper {
                x: self.keeper.x,
                reaction_time: self.keeper.reaction_time,
                reach: self.keeper.reach,
                speed: self.keeper.speed,
            }),
            step_scale: self.solver.step_scale,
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
        let is_soft = self.ball.model.is_soft();
        let reason = match self.ball.model {
            _ if is_soft
                && !matches!(self.ball.preset.sport(), Sport::Football | Sport::Tennis) =>
            {
                format!(
                    "is a skin held out by pressure, and a {} ball is not",
                    self.ball.preset.word()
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
            self.ball.model.word()
        ))
    }

    /// The same settings with a rigid ball in place of a shell. The two fly alike.
    pub(crate) fn with_rigid_stand_in(&self) -> Self {
        let stands_in = self.ball.model == BallModel::Shell
            && !matches!(self.striker.shape, StrikerShape::Foot | StrikerShape::Head);
        let mut settings = self.clone();
        if stands_in {
            settings.ball.model = BallModel::Rigid;
        }
        settings
    }

    /// As [`Settings::to_model`], without the goal's net, which is most of a run's cost.
    pub(crate) fn to_model_without_net(&self) -> Result<Model> {
        self.model_with(None)
    }

    /// The ball's panels.
    pub fn panels(&self) -> &Mesh {
        self.ball
            .mesh
            .as_deref()
            .filter(|_| self.ball.model == BallModel::Shell)
            .unwrap_or(Mesh::football())
    }

    /// Where the drag and lift coefficients come from.
    pub fn coefficients(&self) -> Coefficients {
        match self.aero.law {
            AeroLaw::Constant => Coefficients::Constant {
                drag: self.aero.drag,
                lift: self.aero.lift,
            },
            AeroLaw::Measured => Coefficients::Measured {
                cover: self.ball.preset.cover(),
                drag_curve: Curve::new(&self.aero.drag_curve),
                lift_curve: Curve::new(&self.aero.lift_curve),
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
        let blowing = if self.air.enabled { 1.0 } else { 0.0 };
        let wind = Wind {
            steady: self.air.wind * blowing,
            height: self.air.wind_height,
            shear: self.air.wind_shear,
            gust: self.air.gust * blowing,
            noise: noise(self.air.gust, Stream::Gusts, 1.0 / self.air.gust_period),
        };
        let aero = self.air.enabled.then(|| Aero {
            coefficients: self.coefficients(),
            spin_decay: self.aero.spin_decay,
            knuckle: self.aero.knuckle,
            wake: noise(self.aero.knuckle, Stream::Wake, KNUCKLE_FREQUENCY),
        });
        let air = Air::new(self.air.altitude, self.air.temperature_c, self.air.humidity);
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
            .obstacles(self.ground.surface.material().map(|material| Material {
                friction: self.ground.friction.unwrap_or(material.friction),
                rolling: self.ground.rolling.unwrap_or(material.rolling),
                ..material
            }));
        if self.venue == Venue::Pitch {
            let wall = Wall {
                players: self.wall.players,
                distance: self.wall.distance,
                offset: self.wall.offset,
                height: self.wall.height,
            };

            obstacles.extend(wall.obstacles(self.launch.position));
        }
        obstacles
    }

    fn ball(&self, environment: &Environment, launch: &Motion) -> Result<Ball> {
        let (mass, radius) = (self.ball.mass, self.ball.radius);
        let skin = Skin {
            stiffness: self.ball.skin.stiffness,
            damping: self.ball.skin.damping,
        };
        let pressure = self.ball.pressure_bar * PASCALS_PER_BAR;
        let body = match self.ball.model {
            BallModel::Rigid => Body::Rigid(Rigid {
                inertia: self.ball.inertia,
                restitution: self.ball.restitution,
                restitution_slope: self.ball.restitution_slope,
                friction: self.ball.friction,
            }),
            BallModel::Arcade => {
                let like_rigid =
                    || Arcade::spin_for(environment.air_load(radius, launch).lift / mass);
                Body::Arcade(Arcade::new(
                    self.arcade.spin.unwrap_or_else(like_rigid),
                    radius,
                    environment,
                ))
            }
            BallModel::Disc => Body::Disc(Disc {
                friction: self.disc.friction,
                tilt: self.disc.tilt_deg.to_radians(),
            }),
            BallModel::Shell => {
                let nodes = self.panels().node_count(self.ball.subdivisions);
                if nodes > MAX_NODES {
                    return Err(bad_input!(
                        "the ball would have {nodes} nodes, past the limit of {MAX_NODES}; lower `ball.subdivisions`"
                    ));
                }
                let gas = Gas {
                    pressure: if self.ball.fill < 1.0 { 0.0 } else { pressure },
                    fill: self.ball.fill,
                    puncture: self.ball.puncture,
                    outside: environment.air,
                };
                Body::Soft(Box::new(Soft::shell(
                    self.panels(),
                    self.ball.subdivisions,
                    mass,
                    radius,
                    skin,
                    gas,
                )?))
            }
            BallModel::Lattice => {
                let lattice = Lattice {
                    pressure,
                    law: self.lattice.pressure_law,
                    wind_force: self.lattice.wind_force,
                    spin_force: self.lattice.spin_force,
                    terminal_spin: self.lattice.terminal_spin_rps * TAU,
                    kick_force: self.lattice.kick_force,
                    kick_duration: self.lattice.kick_duration,
                };
                Body::Soft(Box::new(Soft::lattice(mass, radius, skin, lattice)?))
            }
        };
        Ok(Ball {
            mass,
            radius,
            sport: self.ball.preset.sport(),
            body,
        })
    }

    fn net(&self) -> Result<Option<Net>> {
        if self.venue != Venue::Pitch {
            return Ok(None);
        }
        let spec = NetSpec {
            depth: self.goal.net_depth,
            mesh_size: self.net.mesh_size,
            slack: self.net.slack,
            stiffness: self.net.stiffness,
            give: self.net.give,
            give_time: self.net.give_time,
            recovery_time: self.net.recovery_time,
            ground_line: self.net.ground_line,
            twine_mass: self.net.twine_mass,
            twine_diameter: self.net.twine_diameter,
            friction: self.net.friction,
            rolling: self.net.rolling,
            contact: self.net.contact,
        };
        match spec.knot_count() {
            knots if knots > MAX_KNOTS => Err(bad_input!(
                "the net would have {knots} knots, past the limit of {MAX_KNOTS}; raise `net.mesh_size`"
            )),
            _ => Ok(Some(Net::new(spec))),
        }
    }
}
