//! From settings to balls, solids and nets.

use std::f64::consts::TAU;

use super::build::orientation;
use super::{
    AeroLaw, BallModel, BallSettings, Ground, NetSettings, NettingSettings, Settings,
    SolidSettings, SolidShape, Stream, Venue,
};
use crate::error::bad_input;
use crate::physics::aero::{Aero, KNUCKLE_FREQUENCY};
use crate::physics::ball::{Arcade, Body, Disc, Lattice, Oval, Rim, Soft};
use crate::physics::{
    Ball, Blueprint, Environment, Free, Gas, Material, Mobility, Motion, Mount, NetSpec, Rigid,
    Shape, Skin, Solid, Twine,
};
use crate::sport::{Part, Sport};
use crate::{Error, Result, Vec3};

pub(super) const PASCALS_PER_BAR: f64 = 1e5;
/// K
const FREEZING_POINT: f64 = 273.15;

impl Settings {
    /// The kind of the ball at this place in the world's list, unless it is the launched ball's.
    pub(super) fn own_kind(&self, index: usize) -> Option<&BallSettings> {
        self.others.get(index.checked_sub(1)?)?.ball.as_deref()
    }

    /// A ball of this `kind`, which starts with this motion.
    pub(super) fn ball(
        &self,
        kind: &BallSettings,
        environment: &Environment,
        launch: &Motion,
    ) -> Result<Ball> {
        self.check_pairing(kind)?;
        let (mass, radius, aero) = (kind.mass, kind.radius, self.aero_of(kind));
        let pressure = kind.pressure_bar * PASCALS_PER_BAR;
        let body = match kind.model {
            BallModel::Rigid => {
                let rigid = Rigid {
                    inertia: kind.inertia,
                    restitution: kind.restitution,
                    restitution_slope: kind.restitution_slope,
                };
                let oval = kind.oval().and_then(|surface| Oval::new(surface, rigid));
                oval.map_or(Body::Rigid(rigid), Body::Oval)
            }
            BallModel::Arcade => {
                let lift = |aero: &Aero| {
                    aero.load(&environment.air, &environment.wind, radius, launch)
                        .lift
                };
                let like_rigid =
                    || Arcade::spin_for(aero.as_ref().map(lift).unwrap_or_default() / mass);
                let spin = self.arcade.spin.unwrap_or_else(like_rigid);
                let arcade = Arcade::new(spin, radius, self.gravity, self.air.enabled);
                Body::Arcade(match self.ground.surface {
                    Ground::None => arcade.without_ground(),
                    _ => arcade,
                })
            }
            BallModel::Disc => Body::Disc(Disc {
                friction: self.disc.friction,
                tilt: self.disc.tilt_deg.to_radians(),
                rim: self.venue.cue_table().map(|table| Rim {
                    name: Part::Cushion.word(),
                    half_size: table.half_size,
                }),
            }),
            BallModel::Shell => {
                let celsius = kind.temperature_c.unwrap_or(self.air.temperature_c);
                let [temperature, pumped_at] =
                    [celsius, kind.pumped_at_c.unwrap_or(celsius)].map(|it| it + FREEZING_POINT);
                let gas = Gas {
                    pressure: if kind.fill < 1.0 { 0.0 } else { pressure },
                    fill: kind.fill,
                    puncture: kind.puncture,
                    outside: environment.air,
                };
                let (skin, gas) = (
                    kind.skin_at(temperature),
                    gas.warmed(temperature / pumped_at),
                );
                let shell = Soft::shell(kind.panels(), kind.subdivisions, mass, radius, skin, gas)?;
                Body::Soft(Box::new(shell))
            }
            BallModel::Lattice => {
                let lattice = Lattice {
                    pressure,
                    stiffness: kind.skin.stiffness,
                    damping: kind.skin.damping,
                    law: self.lattice.pressure_law,
                    wind_force: self.lattice.wind_force,
                    spin_force: self.lattice.spin_force,
                    terminal_spin: self.lattice.terminal_spin_rps * TAU,
                    kick_force: self.lattice.kick_force,
                    kick_duration: self.lattice.kick_duration,
                };
                Body::Soft(Box::new(Soft::lattice(mass, radius, lattice)?))
            }
        };
        Ok(Ball {
            mass,
            radius,
            // A disc has no spin to rub with.
            friction: if kind.model == BallModel::Disc {
                Some(0.0)
            } else {
                kind.friction
            },
            aero,
            body,
        })
    }

    /// The curves and the decay of spin in `aero.*` are the launched ball's. A ball of another
    /// make has its own.
    fn aero_of(&self, kind: &BallSettings) -> Option<Aero> {
        self.air.enabled.then(|| {
            let mut aero = kind.preset.aero();
            if kind.preset == self.ball.preset {
                aero.spin_decay = self.aero.spin_decay;
            }
            if kind.preset == self.ball.preset || self.aero.law == AeroLaw::Constant {
                aero.coefficients = self.coefficients();
            }
            aero.knuckle = self.aero.knuckle;
            aero.wake = self.noise(self.aero.knuckle, Stream::Wake, KNUCKLE_FREQUENCY);
            aero
        })
    }

    /// Refuses a model with a ball or in a venue where it would mean nothing.
    fn check_pairing(&self, kind: &BallSettings) -> Result<()> {
        let (venue, sport) = (self.venue, kind.preset.sport());
        let has_own_bodies = !(self.solids.is_empty() && self.nets.is_empty());
        let reason = match kind.model {
            model if model.is_soft() && matches!(sport, Sport::Pool | Sport::Snooker) => {
                format!("is a hollow skin, and a {} ball is not", kind.preset.word())
            }
            BallModel::Lattice if sport == Sport::TableTennis => {
                "is held out by pressure, and a table-tennis ball is not".into()
            }
            BallModel::Lattice | BallModel::Arcade | BallModel::Disc
                if sport == Sport::AmericanFootball =>
            {
                "is round, and an American football is not".into()
            }
            BallModel::Arcade if venue.table_top().is_some() => format!(
                "knows only endless ground, and {} is played on a table",
                venue.word()
            ),
            BallModel::Arcade if !self.others.is_empty() => {
                "has no law for one ball on another".into()
            }
            BallModel::Disc if !(venue.cue_table().is_some() || venue == Venue::Open) => format!(
                "slides on a flat table and never flies, so it has no part in the venue `{}`",
                venue.word()
            ),
            BallModel::Disc if has_own_bodies => {
                "meets only discs and cushions, and no `solids` or `nets`".into()
            }
            _ => return Ok(()),
        };
        Err(bad_input!(
            "the `{}` model {reason}; set ball.model=rigid",
            kind.model.word()
        ))
    }

    /// Adds `solids` and `nets`, after the venue's own.
    pub(super) fn add_own_bodies(&self, blueprint: &mut Blueprint) -> Result<()> {
        for (index, solid) in self.solids.iter().enumerate() {
            let within = |error: Error| error.within(format_args!("`solids.{index}`"));
            blueprint.add_solid(solid.to_solid().map_err(within)?);
        }
        for (index, net) in self.nets.iter().enumerate() {
            let within = |error: Error| error.within(format_args!("`nets.{index}`"));
            blueprint.add_net(net.to_spec().map_err(within)?);
        }
        Ok(())
    }
}

impl BallSettings {
    /// At this `temperature`, K.
    fn skin_at(&self, temperature: f64) -> Skin {
        let skin = &self.skin;
        Skin {
            stiffness: skin.stiffness,
            thickness: skin.thickness,
            poisson: skin.poisson,
            bending: skin.bending,
            loss_tangent: skin.loss_tangent,
            relaxation_time: skin.relaxation_time,
            seam_stiffness: skin.seam_stiffness,
            valve_mass: self.valve_mass,
            temperature,
        }
    }
}

impl SolidSettings {
    /// The solid that they describe.
    ///
    /// # Errors
    /// Sizes that cannot go together, and a mesh that is missing.
    pub fn to_solid(&self) -> Result<Solid> {
        let material = self.surface.material().unwrap_or(Material::STEEL);
        let material = Material {
            friction: self.friction.unwrap_or(material.friction),
            ..material
        };
        let mount = self.mount.as_ref().map(|mount| Mount {
            anchor: mount.anchor,
            stiffness: mount.stiffness,
            damping: mount.damping,
            turning_stiffness: mount.turning_stiffness,
            turning_damping: mount.turning_damping,
            velocity: Vec3::zeros(),
        });
        let mobility = match self.mass {
            Some(mass) => Mobility::Free(Free {
                inertia: self.inertia,
                mount,
                ..Free::uniform(mass)
            }),
            None if mount.is_some() || self.inertia.is_some() => {
                return Err(bad_input!(
                    "a `mount` or an `inertia` needs a `mass`; give one, or leave them out"
                ));
            }
            None if self.velocity.or(self.spin).is_some() => Mobility::Driven,
            None => Mobility::Fixed,
        };
        Ok(Solid {
            position: self.position,
            orientation: orientation(self.orientation_deg),
            velocity: self.velocity.unwrap_or_default(),
            spin: self.spin.unwrap_or_default(),
            mobility,
            ..Solid::new(&self.name, self.to_shape()?, material)?
        })
    }

    fn to_shape(&self) -> Result<Shape> {
        Ok(match self.shape {
            SolidShape::Box => Shape::cuboid(self.size),
            SolidShape::Sphere => Shape::sphere(self.radius),
            SolidShape::Capsule => Shape::capsule(self.radius, self.length),
            SolidShape::Cylinder => Shape::cylinder(self.radius, self.length),
            SolidShape::Ring if self.bar_radius >= self.radius => {
                return Err(bad_input!(
                    "the ring has no hole; keep `bar_radius` under `radius`"
                ));
            }
            SolidShape::Ring => Shape::ring(self.radius, self.bar_radius),
            SolidShape::Mesh => {
                let missing = || {
                    bad_input!(
                        "the shape `mesh` needs a `mesh`: the path of an OBJ, STL, glTF or JSON file"
                    )
                };
                Shape::mesh(self.mesh.as_deref().ok_or_else(missing)?.triangles())
            }
        })
    }
}

impl NetSettings {
    fn to_spec(&self) -> Result<NetSpec> {
        let spec = NetSpec::panel(&self.name, self.corners, self.tied, self.netting.twine())?;
        spec.check()?;
        Ok(spec)
    }
}

impl NettingSettings {
    pub(super) fn twine(&self) -> Twine {
        Twine {
            mesh_size: self.mesh_size,
            slack: self.slack,
            stiffness: self.stiffness,
            creep_ratio: self.give,
            creep_time: self.give_time,
            recovery_time: self.recovery_time,
            ground_line: self.ground_line,
            mass: self.twine_mass,
            diameter: self.twine_diameter,
            friction: self.friction,
            rolling: self.rolling,
            internal_friction: self.internal_friction,
            contact: self.contact,
        }
    }
}
