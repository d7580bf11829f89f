//! The keys of netting, and of the nets in `nets`.

use crate::Vec3;
use crate::physics::net::NetContact;
use crate::scene::Tied;
use crate::scene::group::prelude::*;

group! {
    /// What a net is made of: `net.*` for the goal's, and the same keys in `nets.N`.
    NettingSettings {
        /// The side of a cell, rounded so that whole cells fit. The default gives a goal 3,036 knots.
        mesh_size: f64 = 0.12 => "mesh_size", "m", number([0.001, 0.5], [0.06, 0.145]), Restart, [];
        /// How much longer the strands are than a flat net's, as a share. Below 0 the strands are under tension, as a racket's strings are.
        slack: f64 = 0.06 => "slack", "", number([-0.05, 0.15], [0.0, 0.15]), Restart, [], implies Slack;
        /// EA of the twine: its tension over its strain.
        stiffness: f64 = 1e4 => "stiffness", "N", number([1e3, 1e6], [5e3, 5e4]), Live, [];
        /// What the knots yield under a lasting load, over the elastic stretch, up to a third of their strands' length. It is how the net loses energy.
        give: f64 = 600.0 => "give", "", number([0.0, 2000.0], [0.0, 1000.0]), Restart, [];
        /// How long the knots take to tighten, under a steady load.
        give_time: f64 = 0.8 => "give_time", "s", number([0.005, 10.0], [0.1, 3.0]), Live, [];
        /// How long they take to work loose again. Unset: they stay tight.
        recovery_time: Option<f64> = None => "recovery_time", "s", optional([0.005, 1e4], [0.02, 10.0]), Live, [];
        /// The mass of a weighted line that lies loose along the net's foot, which a shot drags back. Unset: the foot is pegged down, as it is by default when there is no slack. In `nets` it is unset by default unless tied=top.
        ground_line: Option<f64> = Some(1.8) => "ground_line", "kg/m", optional([0.0, 20.0], [0.3, 4.0]), Restart, [];
        /// The twine's mass for its length.
        twine_mass: f64 = 0.006 => "twine_mass", "kg/m", number([5e-4, 0.1], [0.002, 0.015]), Restart, [];
        /// The twine's thickness, to the air and to the ball.
        twine_diameter: f64 = 0.0035 => "twine_diameter", "m", number([0.0, 0.01], [0.0, 0.006]), Restart, [];
        /// The twine's friction on the ball.
        friction: f64 = 0.5 => "friction", "", number([0.0, 2.0], [0.0, 1.2]), Live, [];
        /// The netting's resistance to a ball that rolls in it, over the normal force. By default there is none without slack.
        rolling: f64 = 0.3 => "rolling", "", number([0.0, 1.0], [0.0, 0.6]), Live, [];
        /// The netting's own friction as it flexes, over its weight. It ends the net's swaying. By default there is none without slack.
        internal_friction: f64 = 0.05 => "internal_friction", "", number([0.0, 0.5], [0.0, 0.1]), Live, [];
        /// What meets the twine: a sphere in the ball's place (`strands`), that sphere on the knots alone, which lets it through a wide mesh, or a soft ball's real `skin`.
        contact: NetContact = NetContact::Strands => "contact", "", Kind::Choice(NetContact::WORDS), Live, [];
    }
}

group! {
    /// `nets.N`
    NetSettings {
        /// What events call it. No other net or solid may have the same.
        name: String = "net-N".into() => "name", "", Kind::Name, Restart, [];
        /// Its four corners, in order round its edge. Required.
        corners: [Vec3; 4] = [Vec3::zeros(); 4] => "corners", "m", Kind::Corners, Restart, [];
        /// Where it is held: along all its edges, at its corners, or along the edge from the first corner to the second.
        tied: Tied = Tied::Edges => "tied", "", Kind::Choice(Tied::WORDS), Restart, [], implies Slack;
    }
    parts {
        /// What it is made of.
        pub netting: NettingSettings,
    }
}
