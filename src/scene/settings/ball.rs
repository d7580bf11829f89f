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
        /// The make of ball. It sets the drag and lift curves, and the size, mass and bounce unless they are given.
        preset: Preset = Preset::Football => "preset", "", Kind::Choice(Preset::WORDS), Restart, [], implies Preset;
        /// Gauge pressure. The Laws allow 0.6 to 1.1 bar.
        pressure_bar: f64 = 0.8 => "pressure_bar", "bar", number([0.0, 5.0], [0.0, 2.0]), Live, [Soft, Full];
        /// The ball's mass.
        mass: f64 = 0.43 => "mass", "kg", number([0.001, 20.0], [0.2, 0.8]), Restart, [];
        /// The ball's radius, as pumped.
        radius: f64 = 0.11 => "radius", "m", number([0.01, 0.5], [0.06, 0.16]), Restart, [];
        /// The share of the volume that the air fills. Below 1 the ball is flat, and has no gauge pressure.
        fill: f64 = 1.0 => "fill", "", number([0.4, 1.0], [0.4, 1.0]), Restart, [Shell];
        /// The diameter of a hole that lets the air out.
        puncture: f64 = 0.0 => "puncture", "m", number([0.0, 0.1], [0.0, 0.05]), Live, [Shell];
        /// How often each triangle is cut in four: the football gets 92, 362, 1,442 or 5,762 nodes.
        subdivisions: u32 = 1 => "subdivisions", "", whole([0.0, 3.0], [0.0, 3.0]), Restart, [Shell];
        /// Your own mesh, in place of the truncated icosahedron: the path of a JSON or OBJ file.
        mesh: Option<Arc<Mesh>> = None => "mesh", "", Kind::Mesh, Restart, [Shell];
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
        /// Of the membrane for a shell, of each spring for a lattice. Stiffer shortens a bounce, and the step.
        stiffness: f64 = 151e3 => "stiffness", "N/m", number([1e3, 1e7], [2e4, 1e6]), Live, [Soft];
        /// The skin's viscosity times its thickness. More deadens the bounce; it never slows flight or spin.
        damping: f64 = 0.555 => "damping", "N·s/m", number([0.0, 50.0], [0.0, 3.0]), Live, [Soft];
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
