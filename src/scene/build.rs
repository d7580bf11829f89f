//! From settings to a checked [`Arena`].

use std::sync::Arc;

use super::{AeroLaw, BallModel, Settings, SolidSettings, StrikerShape, Venue};
use crate::error::bad_input;
use crate::mesh::Mesh;
use crate::physics::aero::{Air, Coefficients, Curve, Noise, Wind};
use crate::physics::ball::Body;
use crate::physics::{Blueprint, Environment, Launch, Material, Model};
use crate::sport::venue::pitch::Goal;
use crate::sport::{Arena, Keeper, Wall};
use crate::{Result, Vec3};

/// No launch is faster, m/s.
const TOP_SPEED: f64 = 150.0;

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

/// The turn by a roll, a pitch and a yaw in degrees: about x, then y, then z.
pub(super) fn orientation(degrees: Vec3) -> nalgebra::UnitQuaternion<f64> {
    let [roll, pitch, yaw] = degrees.map(f64::to_radians).into();
    nalgebra::UnitQuaternion::from_euler_angles(roll, pitch, yaw)
}

impl Settings {
    /// Checks the settings against each other and builds what the solver needs.
    ///
    /// # Errors
    /// Settings that cannot go together, or that are past a limit.
    pub fn to_model(&self) -> Result<Arena> {
        self.arena(self.goal())
    }

    /// As [`Settings::to_model`], without the goal's net, which is most of a run's cost.
    pub(crate) fn to_model_without_net(&self) -> Result<Arena> {
        self.arena(Goal {
            twine: None,
            ..self.goal()
        })
    }

    /// The goal that a pitch would have.
    pub fn goal(&self) -> Goal {
        Goal {
            width: self.goal.width,
            height: self.goal.height,
            depth: self.goal.net_depth,
            twine: Some(self.net.twine()),
        }
    }

    fn arena(&self, goal: Goal) -> Result<Arena> {
        let mut blueprint = Blueprint {
            environment: self.environment(),
            step_scale: self.solver.step_scale,
            lets_skins_sleep: self.solver.sleep,
            ..Blueprint::default()
        };
        let (launch, stroke) = self.struck(self.launch())?;
        let kind = Arc::new(self.ball(&self.ball, &blueprint.environment, &launch)?);
        let mut presets = Vec::new();
        for (index, motion) in self.starts(launch)?.into_iter().enumerate() {
            let own = self.own_kind(index);
            let ball = own.map(|own| self.ball(own, &blueprint.environment, &motion));
            let ball = ball
                .transpose()
                .map_err(|error| error.within(format_args!("`others.{}`", index - 1)))?;
            presets.push(own.unwrap_or(&self.ball).preset);
            blueprint.balls.push(Launch {
                ball: ball.map_or_else(|| kind.clone(), Arc::new),
                motion,
                orientation: orientation(self.launch.orientation_deg),
            });
        }
        let launch = &mut blueprint.balls[0].motion;
        if let (Body::Arcade(arcade), Some(target)) = (&kind.body, self.arcade.target) {
            launch.velocity = arcade.velocity_for(launch.position, target, self.launch.speed);
            if launch.velocity.amax() > TOP_SPEED {
                return Err(bad_input!(
                    "the game's rule would launch the ball at over {TOP_SPEED} m/s; bring `arcade.target` nearer"
                ));
            }
        }

        self.venue.furnish(&mut blueprint, self.surface(), &goal);
        let is_pitch = self.venue == Venue::Pitch;
        blueprint.solids.extend(
            is_pitch
                .then(|| self.wall().solid(self.launch.position))
                .flatten(),
        );
        blueprint.solids.extend(self.striker(&kind)?);
        self.add_own_bodies(&mut blueprint)?;

        let mut arena = Arena::new(Model::new(blueprint)?, self.venue, presets);
        arena.stroke = stroke;
        arena.goal = is_pitch.then_some(goal);
        arena.keeper = (is_pitch && self.keeper.enabled).then_some(Keeper {
            x: self.keeper.x,
            reaction_time: self.keeper.reaction_time,
            reach: self.keeper.reach,
            speed: self.keeper.speed,
        });
        Ok(arena)
    }

    /// What the ground is made of, if there is any.
    pub(crate) fn surface(&self) -> Option<Material> {
        self.ground.surface.material().map(|material| Material {
            friction: self.ground.friction.unwrap_or(material.friction),
            rolling: self.ground.rolling.unwrap_or(material.rolling),
            ..material
        })
    }

    /// The same settings with a rigid ball in place of a shell. The two fly alike.
    pub(crate) fn with_rigid_stand_in(&self) -> Self {
        let stands_in = self.ball.model == BallModel::Shell
            && !matches!(self.striker.shape, StrikerShape::Foot | StrikerShape::Head)
            && (self.ball.oval().is_none() || self.is_alone_among_fixtures());
        let mut settings = self.clone();
        if stands_in {
            settings.ball.model = BallModel::Rigid;
        }
        settings
    }

    /// Whether it has one ball and no solid that moves, as a rigid oval ball needs.
    fn is_alone_among_fixtures(&self) -> bool {
        self.others.is_empty()
            && self.crowd.balls == 0
            && !self.solids.iter().any(SolidSettings::is_movable)
    }

    /// The mesh that gives the launched ball its shape.
    pub fn panels(&self) -> &Mesh {
        self.ball.panels()
    }

    /// Where the launched ball's drag and lift coefficients come from.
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

    /// The course of something random, if it has any `strength`.
    pub(super) fn noise(&self, strength: f64, stream: Stream, frequency: f64) -> Noise {
        if strength > 0.0 {
            Noise::new(self.seed, stream as u64, frequency)
        } else {
            Noise::default()
        }
    }

    pub(super) fn environment(&self) -> Environment {
        let blowing = if self.air.enabled { 1.0 } else { 0.0 };
        Environment {
            gravity: self.gravity,
            air: Air::new(self.air.altitude, self.air.temperature_c, self.air.humidity),
            wind: Wind {
                steady: self.air.wind * blowing,
                height: self.air.wind_height,
                shear: self.air.wind_shear,
                gust: self.air.gust * blowing,
                noise: self.noise(self.air.gust, Stream::Gusts, 1.0 / self.air.gust_period),
            },
            drags_nets: self.air.enabled,
            gates: Vec::new(),
            sinks: Vec::new(),
        }
    }

    fn wall(&self) -> Wall {
        Wall {
            players: self.wall.players,
            distance: self.wall.distance,
            offset: self.wall.offset,
            height: self.wall.height,
        }
    }
}
