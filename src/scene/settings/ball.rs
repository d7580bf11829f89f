//! The keys of a ball, and of the models that have some of their own.

use std::sync::Arc;

use crate::Vec3;
use crate::mesh::Mesh;
use crate::physics::ball::PressureLaw;
use crate::scene::group::prelude::*;
use crate::scene::{ArcadeStroke, BallModel, Preset};

group! {
    /// `ball.*`, and `others.N.ball.*`
    BallSettings {
        /// A pressurised skin, a lattice of 60 masses, a rigid sphere, a tennis game's rule, or a spinless disc.
        model: BallModel = BallModel::Shell => "model", "", Kind::Choice(BallModel::WORDS), Restart, [];
        /// The make of ball. It sets the drag and lift curves, and the shape, size, mass, pressure and bounce unless they are given.
        preset: Preset = Preset::Football => "preset", "", Kind::Choice(Preset::WORDS), Restart, [], implies Preset;
        /// Gauge pressure. The Laws allow 0.6 to 1.1 bar.
        pressure_bar: f64 = 0.8 => "pressure_bar", "bar", number([0.0, 5.0], [0.0, 2.0]), Live, [Soft, Full];
        /// The ball's mass.
        mass: f64 = 0.43 => "mass", "kg", number([0.001, 20.0], [0.2, 0.8]), Restart, [];
        /// The ball's radius, as pumped. An oval ball's is to its farthest point.
        radius: f64 = 0.11 => "radius", "m", number([0.01, 0.5], [0.06, 0.16]), Restart, [];
        /// The share of the volume that the air fills. Below 1 the ball is flat, and has no gauge pressure.
        fill: f64 = 1.0 => "fill", "", number([0.4, 1.0], [0.4, 1.0]), Restart, [Shell];
        /// The diameter of a hole that lets the air out.
        puncture: f64 = 0.0 => "puncture", "m", number([0.0, 0.1], [0.0, 0.05]), Live, [Shell];
        /// The part of the ball's mass that is in a valve, in the panel that faces +z before the ball is turned.
        valve_mass: f64 = 0.0 => "valve_mass", "kg", number([0.0, 10.0], [0.0, 0.03]), Restart, [Shell];
        /// Of the skin and the gas. A cold skin loses more. Unset: the air's.
        temperature_c: Option<f64> = None => "temperature_c", "°C", optional([-60.0, 60.0], [-10.0, 45.0]), Live, [Shell];
        /// The temperature at which the pressure was read. Unset: the ball's.
        pumped_at_c: Option<f64> = None => "pumped_at_c", "°C", optional([-60.0, 60.0], [-10.0, 45.0]), Live, [Shell];
        /// How often each triangle is cut in four: the football gets 92, 362, 1,442 or 5,762 nodes.
        subdivisions: u32 = 2 => "subdivisions", "", whole([0.0, 3.0], [0.0, 3.0]), Restart, [Shell];
        /// The ball's shape, in place of the preset's: the path of an OBJ, STL, glTF or JSON file.
        mesh: Option<Arc<Mesh>> = None => "mesh", "", Kind::Mesh, Restart, [Flying];
        /// Restitution on a hard surface or another ball, at no speed.
        restitution: f64 = 0.93 => "restitution", "", number([0.0, 1.0], [0.0, 1.0]), Live, [Rigid];
        /// What each m/s of normal speed takes off the restitution.
        restitution_slope: f64 = 0.0063 => "restitution_slope", "s/m", number([0.0, 0.1], [0.0, 0.02]), Live, [Rigid];
        /// The moment of inertia over mr²: 2/3 for a thin shell, 0.4 for a solid ball.
        inertia: f64 = 2.0 / 3.0 => "inertia", "", number([0.1, 1.0], [0.4, 0.7]), Restart, [Rigid];
        /// Friction on another ball. Unset: that of polished balls, which falls from 0.12 to 0.01 as they slip faster.
        friction: Option<f64> = Some(0.4) => "friction", "", optional([0.0, 2.0], [0.0, 0.6]), Live, [Physical, Company];
    }
    parts {
        /// A soft ball's skin.
        pub skin: SkinSettings,
    }
}

group! {
    /// `ball.skin.*`
    SkinSettings {
        /// Young's modulus times the thickness; for a lattice, of each spring. Stiffer shortens a bounce, and the step.
        stiffness: f64 = 143e3 => "stiffness", "N/m", number([1e3, 1e7], [2e4, 1e6]), Live, [Soft], implies Stiffness;
        /// Young's modulus under a lasting load, in place of the stiffness. Whichever is set later wins.
        modulus: Option<f64> = None => "modulus", "Pa", optional([1e5, 1e10], [5e6, 2e8]), Live, [Shell];
        /// Of the wall. At one stiffness, a thicker wall is harder to bend.
        thickness: f64 = 3e-3 => "thickness", "m", number([5e-5, 0.02], [3e-4, 8e-3]), Live, [Shell];
        /// Poisson's ratio.
        poisson: f64 = 1.0 / 3.0 => "poisson", "", number([0.0, 0.5], [0.0, 0.5]), Live, [Shell];
        /// The bending stiffness of a layered wall. Unset: a uniform wall's.
        bending: Option<f64> = None => "bending", "N·m", optional([0.0, 100.0], [0.0, 1.0]), Live, [Shell];
        /// tan δ, at 100 Hz and 20 °C. More deadens the bounce; it never slows flight or spin.
        loss_tangent: f64 = 0.176 => "loss_tangent", "", number([0.0, 5.0], [0.0, 0.6]), Live, [Shell];
        /// The time in which the wall's stress relaxes, at 20 °C. With a shorter one, the loss rises more with the frequency.
        relaxation_time: f64 = 0.17e-3 => "relaxation_time", "s", number([1e-5, 0.1], [5e-5, 2e-3]), Live, [Shell];
        /// The stiffness of the seams between the 32 panels, over the panels'. 1 is an even skin.
        seam_stiffness: f64 = 1.0 => "seam_stiffness", "", number([1.0, 50.0], [1.0, 10.0]), Restart, [Shell];
        /// Of each spring of a lattice. A shell has `ball.skin.loss_tangent` in its place.
        damping: f64 = 0.555 => "damping", "N·s/m", number([0.0, 50.0], [0.0, 3.0]), Live, [Damped];
    }
}

group! {
    /// `lattice.*`
    LatticeSettings {
        /// Whether the pressure forces cancel, or are as first described and push a dented ball.
        pressure_law: PressureLaw = PressureLaw::Balanced => "pressure_law", "", Kind::Choice(PressureLaw::WORDS), Live, [Lattice];
        /// The wind's force on a mass that faces it, until the ball moves with the wind.
        wind_force: f64 = 0.1 => "wind_force", "N", number([0.0, 10.0], [0.0, 0.5]), Live, [Lattice, Air];
        /// The force that spins the ball up, on each mass for each metre from the axis.
        spin_force: f64 = 1.0 => "spin_force", "N/m", number([0.0, 100.0], [0.0, 5.0]), Live, [Lattice];
        /// The axis of that force, and the spin at which it stops.
        terminal_spin_rps: Vec3 = Vec3::zeros() => "terminal_spin_rps", "rev/s", vector([-50.0, 50.0], [[-15.0, 15.0]; 3]), Live, [Lattice];
        /// A force that all masses share, from the start.
        kick_force: Vec3 = Vec3::zeros() => "kick_force", "N", vector([-1e4, 1e4], [[-1500.0, 1500.0]; 3]), Restart, [Lattice];
        /// How long the kick lasts.
        kick_duration: f64 = 0.01 => "kick_duration", "s", number([0.0, 1.0], [0.0, 0.03]), Restart, [Lattice];
    }
}

group! {
    /// `arcade.*`
    ArcadeSettings {
        /// One of the game's strokes. It sets the spin and the speed unless they are given.
        stroke: ArcadeStroke = ArcadeStroke::None => "stroke", "", Kind::Choice(ArcadeStroke::WORDS), Restart, [Arcade], implies Stroke;
        /// The game's own side, top and forward spin. Unset: what gives the rigid ball's lift at the launch.
        spin: Option<Vec3> = None => "spin", "", optional_vector([-1e4, 1e4], [[-1.0, 1.0], [-15.0, 15.0], [-1.0, 1.0]]), Restart, [Arcade];
        /// Where the game's eight-round rule aims to land, in place of the launch angles. It can miss by metres.
        target: Option<Vec3> = None => "target", "m", optional_vector([-1e3, 1e3], [[-5.0, 5.0], [-12.0, 12.0], [0.0, 0.1]]), Restart, [Arcade];
    }
}

group! {
    /// `disc.*`
    DiscSettings {
        /// The rate at which a disc loses speed.
        friction: f64 = 0.06 => "friction", "1/s", number([0.0, 20.0], [0.0, 2.0]), Live, [Disc];
        /// Raises the table's +y end.
        tilt_deg: f64 = 0.0 => "tilt_deg", "°", number([-30.0, 30.0], [-5.0, 5.0]), Live, [Disc];
    }
}
