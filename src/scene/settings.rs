//! The one parameter table. Scene files, `--set`, the app's sliders, `kicklab params` and the
//! reference page all come from it.

use super::choices::{
    AeroLaw, ArcadeStroke, BallModel, Ground, Level, Preset, StrikerShape, Style,
};
use super::implied::ERRORS;
use super::kind::{Kind, Numeric, number, optional, optional_vector, vector, whole};
use super::others::Other;
use super::parameter::Effect::{Live, Restart};
use super::parameter::{Need::*, Parameter};
use crate::Vec3;
use crate::mesh::Mesh;
use crate::physics::ball::PressureLaw;
use crate::physics::net::NetContact;
use crate::physics::venue::Venue;

/// Each row is: its meaning; field, type and default; key, unit, kind with hard limits and
/// slider range, when a change acts, and what a scene needs for it to matter.
macro_rules! parameters {
    ($($(#[doc = $meaning:literal])+ $field:ident: $type:ty = $default:expr =>
        $key:literal, $unit:literal, $kind:expr, $effect:expr, $needs:expr;)+) => {
        /// The value of every parameter. Change one through [`Scene::set`](super::Scene::set).
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[doc = $meaning])+ pub $field: $type,)+
            pub(super) given: Given,
        }

        /// Which keys were set. The rest follow the venue and the ball.
        #[derive(Debug, Clone, Default)]
        pub(super) struct Given {
            $(pub $field: bool,)+
            /// The scene is being set up for a match.
            pub is_match: bool,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ given: Given::default() }
            }
        }

        /// Every parameter, in the order in which they are shown.
        pub static PARAMETERS: &[Parameter] = &[$(Parameter {
            key: $key,
            unit: $unit,
            meaning: concat!($($meaning),+).trim_ascii(),
            kind: $kind,
            effect: $effect,
            needs: &$needs,
            read: |settings| serde_json::json!(settings.$field),
            write: |settings, value| serde_json::from_value(value).map(|value| (settings.$field, settings.given.$field) = (value, true)),
            given: |settings| &mut settings.given.$field,
            write_number: |settings, part, number| {
                settings.given.$field = true;
                settings.$field.take_number(part, number);
            },
        },)+];
    };
}

/// Settings with the same values give the same run, however they came by them.
impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

parameters! {
    /// How long the run lasts.
    duration: f64 = 3.0 => "duration", "s", number([1e-4, 3600.0], [0.01, 10.0]), Restart, [];
    /// The acceleration of free fall.
    gravity: f64 = 9.81 => "gravity", "m/s²", number([0.0, 300.0], [0.0, 25.0]), Live, [];
    /// The seed of all that is random: gusts, knuckling, a crowd, a sweep's scatter and the players.
    seed: u64 = 0 => "seed", "", whole([0.0, 9e15], [0.0, 100.0]), Restart, [];
    /// A pitch has a goal and a wall; an open venue is ground alone. Each brings its own ball, surface and starting place.
    venue: Venue = Venue::Pitch => "venue", "", Kind::Choice(Venue::WORDS), Restart, [];

    /// A pressurised skin, a lattice of 60 masses, a rigid sphere, a tennis game's rule, or a spinless disc.
    model: BallModel = BallModel::Shell => "ball.model", "", Kind::Choice(BallModel::WORDS), Restart, [];
    /// The make of ball. It sets the drag and lift curves, and the size, mass and bounce unless they are given.
    preset: Preset = Preset::Football => "ball.preset", "", Kind::Choice(Preset::WORDS), Restart, [];
    /// Gauge pressure. The Laws allow 0.6 to 1.1 bar.
    pressure_bar: f64 = 0.8 => "ball.pressure_bar", "bar", number([0.0, 5.0], [0.0, 2.0]), Live, [Soft, Full];
    /// Of the membrane for a shell, of each spring for a lattice. Stiffer shortens a bounce, and the step.
    skin_stiffness: f64 = 151e3 => "ball.skin.stiffness", "N/m", number([1e3, 1e7], [2e4, 1e6]), Live, [Soft];
    /// The skin's viscosity times its thickness. More deadens the bounce; it never slows flight or spin.
    skin_damping: f64 = 0.555 => "ball.skin.damping", "N·s/m", number([0.0, 50.0], [0.0, 3.0]), Live, [Soft];
    /// The ball's mass.
    mass: f64 = 0.43 => "ball.mass", "kg", number([0.001, 20.0], [0.2, 0.8]), Restart, [];
    /// The ball's radius, as pumped.
    radius: f64 = 0.11 => "ball.radius", "m", number([0.01, 0.5], [0.06, 0.16]), Restart, [];
    /// The share of the volume that the air fills. Below 1 the ball is flat, and has no gauge pressure.
    fill: f64 = 1.0 => "ball.fill", "", number([0.4, 1.0], [0.4, 1.0]), Restart, [Shell];
    /// The diameter of a hole that lets the air out.
    puncture: f64 = 0.0 => "ball.puncture", "m", number([0.0, 0.1], [0.0, 0.05]), Live, [Shell];
    /// How often each triangle is cut in four: the football gets 92, 362, 1,442 or 5,762 nodes.
    subdivisions: u32 = 1 => "ball.subdivisions", "", whole([0.0, 3.0], [0.0, 3.0]), Restart, [Shell];
    /// Your own mesh, in place of the truncated icosahedron: the path of a JSON or OBJ file.
    mesh: Option<Mesh> = None => "ball.mesh", "", Kind::Mesh, Restart, [Shell];
    /// Restitution on a hard surface or another ball, at no speed.
    restitution: f64 = 0.93 => "ball.restitution", "", number([0.0, 1.0], [0.0, 1.0]), Live, [Rigid];
    /// What each m/s of normal speed takes off the restitution.
    restitution_slope: f64 = 0.0063 => "ball.restitution_slope", "s/m", number([0.0, 0.1], [0.0, 0.02]), Live, [Rigid];
    /// The moment of inertia over mr²: 2/3 for a thin shell, 0.4 for a solid ball.
    inertia: f64 = 2.0 / 3.0 => "ball.inertia", "", number([0.1, 1.0], [0.4, 0.7]), Restart, [Rigid];
    /// Friction on another ball. Unset: that of polished balls, which falls from 0.12 to 0.01 as they slip faster.
    ball_friction: Option<f64> = Some(0.4) => "ball.friction", "", optional([0.0, 2.0], [0.0, 0.6]), Live, [Rigid, Many];

    /// The ball's speed at the start.
    speed: f64 = 0.0 => "launch.speed", "m/s", number([0.0, 150.0], [0.0, 45.0]), Restart, [];
    /// Above the horizontal.
    elevation_deg: f64 = 0.0 => "launch.elevation_deg", "°", number([-90.0, 90.0], [-90.0, 90.0]), Restart, [];
    /// 0 is +y, toward the goal, and 90 is +x, to the kicker's right.
    azimuth_deg: f64 = 0.0 => "launch.azimuth_deg", "°", number([-360.0, 360.0], [-45.0, 45.0]), Restart, [];
    /// Positive curls right.
    sidespin_rps: f64 = 0.0 => "launch.sidespin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
    /// Positive dips; negative is backspin.
    topspin_rps: f64 = 0.0 => "launch.topspin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
    /// About the heading; positive is clockwise as the kicker sees it.
    riflespin_rps: f64 = 0.0 => "launch.riflespin_rps", "rev/s", number([-300.0, 300.0], [-15.0, 15.0]), Restart, [Spinning];
    /// The ball's centre at the start.
    position: Vec3 = Vec3::new(0.0, -25.0, 0.11) => "launch.position", "m", vector([-1e4, 1e4], [[-30.0, 30.0], [-50.0, 0.0], [0.0, 5.0]]), Restart, [];
    /// The height of the underside, in place of the position's z. Whichever is set later wins.
    clearance: Option<f64> = Some(0.0) => "launch.clearance", "m", optional([0.0, 1e4], [0.0, 5.0]), Restart, [];
    /// Roll, pitch and yaw of the panels: turns about x, then y, then z.
    orientation_deg: Vec3 = Vec3::zeros() => "launch.orientation_deg", "°", vector([-360.0, 360.0], [[-180.0, 180.0]; 3]), Restart, [];

    /// What hits the ball as the run starts: a foot or a head, which need a soft ball, or the sudden blow of a cue or a racket.
    striker: StrikerShape = StrikerShape::None => "striker.shape", "", Kind::Choice(StrikerShape::WORDS), Restart, [];
    /// The striker's speed.
    striker_speed: f64 = 18.6 => "striker.speed", "m/s", number([0.0, 60.0], [0.0, 30.0]), Restart, [Striker];
    /// The mass that takes part in the contact. Unset: 1.6 kg for a foot, 4.5 kg for a head, 0.54 kg for a cue.
    striker_mass: Option<f64> = None => "striker.mass", "kg", optional([0.1, 1e4], [0.5, 8.0]), Restart, [Striker, Pointed];
    /// The radius of its face. Unset: 0.06 m for a foot, 0.09 m for a head.
    striker_radius: Option<f64> = None => "striker.radius", "m", optional([0.01, 1.0], [0.03, 0.15]), Restart, [Soft, Striker];
    /// Its path, above the horizontal.
    striker_elevation_deg: f64 = 0.0 => "striker.elevation_deg", "°", number([-90.0, 90.0], [-90.0, 90.0]), Restart, [Striker];
    /// Its path: 0 is +y and 90 is +x.
    striker_azimuth_deg: f64 = 0.0 => "striker.azimuth_deg", "°", number([-360.0, 360.0], [-45.0, 45.0]), Restart, [Striker];
    /// How far its path passes to the right of the ball's centre. Positive curls the ball left.
    striker_offset_side: f64 = 0.0 => "striker.offset_side", "m", number([-1.0, 1.0], [-0.1, 0.1]), Restart, [Striker, Pointed];
    /// How far its path passes above the ball's centre. Negative gives backspin.
    striker_offset_up: f64 = 0.0 => "striker.offset_up", "m", number([-1.0, 1.0], [-0.15, 0.15]), Restart, [Striker, Pointed];
    /// Its friction on the ball.
    striker_friction: f64 = 0.6 => "striker.friction", "", number([0.0, 2.0], [0.0, 1.2]), Restart, [Striker];
    /// Where the racket's face points, above the horizontal. Unset: along its path. Below the path gives topspin.
    face_elevation_deg: Option<f64> = None => "striker.face_elevation_deg", "°", optional([-90.0, 90.0], [-60.0, 60.0]), Restart, [Racket];
    /// Where the racket's face points: 0 is +y and 90 is +x. Unset: along its path.
    face_azimuth_deg: Option<f64> = None => "striker.face_azimuth_deg", "°", optional([-360.0, 360.0], [-45.0, 45.0]), Restart, [Racket];

    /// More balls of the same kind, each with a position, and perhaps a velocity and a spin in rad/s.
    others: Vec<Other> = Vec::new() => "others", "", Kind::Balls, Restart, [Many];
    /// How many more balls are spread evenly over the table.
    crowd: u32 = 0 => "crowd.balls", "", whole([0.0, 999.0], [0.0, 300.0]), Restart, [Many, CueTable];
    /// Their speed, in seeded directions.
    crowd_speed: f64 = 0.5 => "crowd.speed", "m/s", number([0.0, 20.0], [0.0, 3.0]), Restart, [Many, CueTable, Crowd];

    /// Whether the air exerts forces. The atmosphere presses on the ball either way.
    air_enabled: bool = true => "air.enabled", "", Kind::Flag, Live, [];
    /// The steady wind.
    wind: Vec3 = Vec3::zeros() => "air.wind", "m/s", vector([-60.0, 60.0], [[-15.0, 15.0]; 3]), Live, [Physical, Air];
    /// The wind grows as height to this power: 0 is even, and about 0.14 over open ground.
    wind_shear: f64 = 0.0 => "air.wind_shear", "", number([0.0, 0.6], [0.0, 0.5]), Live, [Physical, Air];
    /// The height at which a sheared wind has its stated speed.
    wind_height: f64 = 2.0 => "air.wind_height", "m", number([0.1, 100.0], [0.5, 10.0]), Live, [Physical, Air, Shear];
    /// The standard deviation of seeded gusts, along each horizontal axis.
    gust: f64 = 0.0 => "air.gust", "m/s", number([0.0, 20.0], [0.0, 5.0]), Live, [Physical, Air];
    /// The typical time from one gust to the next.
    gust_period: f64 = 3.0 => "air.gust_period", "s", number([0.1, 600.0], [0.5, 10.0]), Restart, [Physical, Air, Gusts];
    /// The air's temperature.
    temperature_c: f64 = 20.0 => "air.temperature_c", "°C", number([-60.0, 60.0], [-10.0, 45.0]), Live, [Spinning];
    /// Above sea level, in the standard atmosphere.
    altitude: f64 = 0.0 => "air.altitude", "m", number([-500.0, 9000.0], [0.0, 4000.0]), Live, [Spinning];
    /// Relative humidity, from 0 to 1. Moist air is lighter.
    humidity: f64 = 0.0 => "air.humidity", "", number([0.0, 1.0], [0.0, 1.0]), Live, [Spinning];

    /// The preset's curves, or two constant coefficients.
    aero_law: AeroLaw = AeroLaw::Measured => "aero.law", "", Kind::Choice(AeroLaw::WORDS), Live, [Air, Lifting];
    /// The constant drag coefficient.
    drag: f64 = 0.25 => "aero.drag", "", number([0.0, 3.0], [0.0, 0.6]), Live, [Air, Flying, Constant];
    /// The constant lift coefficient, along spin × velocity.
    lift: f64 = 0.25 => "aero.lift", "", number([-2.0, 2.0], [-0.2, 0.5]), Live, [Air, Lifting, Constant];
    /// Your own drag without spin, in place of the preset's: pairs of Reynolds number and coefficient, or the path of a CSV file.
    drag_curve: Vec<[f64; 2]> = Vec::new() => "aero.drag_curve", "", Kind::Curve(&super::curve::DRAG), Live, [Air, Flying, Measured];
    /// Your own lift: pairs of spin parameter and coefficient, or the path of a CSV file.
    lift_curve: Vec<[f64; 2]> = Vec::new() => "aero.lift_curve", "", Kind::Curve(&super::curve::LIFT), Live, [Air, Lifting, Measured];
    /// Scales the seeded side force on a ball with under 2 rev/s of spin: 1 is as measured, 0 is none.
    knuckle: f64 = 0.0 => "aero.knuckle", "", number([0.0, 5.0], [0.0, 2.0]), Live, [Air, Flying];
    /// The air's moment coefficient over the spin parameter; 0.02 takes 4% a second at 25 m/s.
    spin_decay: f64 = 0.02 => "aero.spin_decay", "", number([0.0, 1.0], [0.0, 0.1]), Live, [Air, Flying];

    /// What the ground is made of.
    ground: Ground = Ground::MatchGrass => "ground.surface", "", Kind::Choice(Ground::WORDS), Restart, [];
    /// Coulomb friction, in place of the surface's own.
    ground_friction: Option<f64> = None => "ground.friction", "", optional([0.0, 2.0], [0.0, 1.2]), Live, [Physical, Grounded];
    /// A rolling ball's deceleration over gravity, in place of the surface's own.
    ground_rolling: Option<f64> = None => "ground.rolling", "", optional([0.0, 0.4], [0.0, 0.2]), Live, [Physical, Grounded];

    /// How many defenders stand in the wall; 0 for none.
    wall_players: u32 = 4 => "wall.players", "", whole([0.0, 11.0], [0.0, 8.0]), Restart, [Goal];
    /// From the ball, toward the middle of the goal.
    wall_distance: f64 = 9.15 => "wall.distance", "m", number([1.0, 100.0], [3.0, 20.0]), Restart, [Goal, Wall];
    /// Of the wall's middle from that line, to the kicker's right.
    wall_offset: f64 = 0.0 => "wall.offset", "m", number([-20.0, 20.0], [-4.0, 4.0]), Restart, [Goal, Wall];
    /// To the top of the defenders' heads. Raise it for a wall that jumps.
    wall_height: f64 = 1.85 => "wall.height", "m", number([1.0, 3.0], [1.5, 2.5]), Restart, [Goal, Wall];

    /// Whether a keeper parries the shots that come within reach.
    keeper: bool = false => "keeper.enabled", "", Kind::Flag, Restart, [Goal];
    /// Where the keeper stands, from the middle of the goal.
    keeper_x: f64 = 0.0 => "keeper.x", "m", number([-3.66, 3.66], [-3.0, 3.0]), Restart, [Goal, Keeper];
    /// From the kick until the keeper moves. A wall hides the ball for much of it.
    keeper_reaction_time: f64 = 0.5 => "keeper.reaction_time", "s", number([0.0, 10.0], [0.1, 1.0]), Restart, [Goal, Keeper];
    /// From the keeper's chest, without moving.
    keeper_reach: f64 = 1.1 => "keeper.reach", "m", number([0.0, 10.0], [0.5, 2.0]), Restart, [Goal, Keeper];
    /// How fast that reach grows once the keeper moves.
    keeper_speed: f64 = 2.5 => "keeper.speed", "m/s", number([0.0, 20.0], [0.0, 6.0]), Restart, [Goal, Keeper];

    /// The side of a cell, rounded so that whole cells fit. The default gives 3,036 knots.
    mesh_size: f64 = 0.12 => "net.mesh_size", "m", number([0.001, 0.5], [0.06, 0.145]), Restart, [Goal];
    /// From the goal line to the back of the net.
    net_depth: f64 = 2.0 => "net.depth", "m", number([0.5, 5.0], [1.0, 3.0]), Restart, [Goal];
    /// How much longer the strands are than a flat net's, as a share.
    net_slack: f64 = 0.06 => "net.slack", "", number([0.0, 0.15], [0.0, 0.15]), Restart, [Goal];
    /// EA of the twine: its tension over its strain.
    net_stiffness: f64 = 1e4 => "net.stiffness", "N", number([1e3, 1e6], [5e3, 5e4]), Live, [Goal];
    /// What the knots yield under a lasting load, over the elastic stretch, up to a third of their strands' length. It is how the net loses energy.
    net_give: f64 = 600.0 => "net.give", "", number([0.0, 2000.0], [0.0, 1000.0]), Restart, [Goal];
    /// How long the knots take to tighten, under a steady load.
    net_give_time: f64 = 0.8 => "net.give_time", "s", number([0.005, 10.0], [0.1, 3.0]), Live, [Goal];
    /// How long they take to work loose again. Unset: they stay tight.
    net_recovery_time: Option<f64> = None => "net.recovery_time", "s", optional([0.005, 1e4], [0.02, 10.0]), Live, [Goal];
    /// The mass of a weighted line that lies loose along the net's foot, which a shot drags back. Unset: the foot is pegged down, as it is by default when there is no slack.
    ground_line: Option<f64> = Some(1.8) => "net.ground_line", "kg/m", optional([0.0, 20.0], [0.3, 4.0]), Restart, [Goal];
    /// The twine's mass for its length.
    twine_mass: f64 = 0.006 => "net.twine_mass", "kg/m", number([5e-4, 0.1], [0.002, 0.015]), Restart, [Goal];
    /// The twine's thickness, to the air and to the ball.
    twine_diameter: f64 = 0.0035 => "net.twine_diameter", "m", number([0.0, 0.01], [0.0, 0.006]), Restart, [Goal];
    /// The twine's friction on the ball.
    net_friction: f64 = 0.5 => "net.friction", "", number([0.0, 2.0], [0.0, 1.2]), Live, [Goal];
    /// The netting's resistance to a ball that rolls in it, over the normal force. By default there is none without slack.
    net_rolling: f64 = 0.3 => "net.rolling", "", number([0.0, 1.0], [0.0, 0.6]), Live, [Goal];
    /// Whether the ball meets the strands, or only the knots, which lets it through a wide mesh.
    net_contact: NetContact = NetContact::Strands => "net.contact", "", Kind::Choice(NetContact::WORDS), Live, [Goal];

    /// Whether the pressure forces cancel, or are as first described and push a dented ball.
    pressure_law: PressureLaw = PressureLaw::Balanced => "lattice.pressure_law", "", Kind::Choice(PressureLaw::WORDS), Live, [Lattice];
    /// The wind's force on a mass that faces it, until the ball moves with the wind.
    wind_force: f64 = 0.1 => "lattice.wind_force", "N", number([0.0, 10.0], [0.0, 0.5]), Live, [Lattice, Air];
    /// The force that spins the ball up, on each mass for each metre from the axis.
    spin_force: f64 = 1.0 => "lattice.spin_force", "N/m", number([0.0, 100.0], [0.0, 5.0]), Live, [Lattice];
    /// The axis of that force, and the spin at which it stops.
    terminal_spin_rps: Vec3 = Vec3::zeros() => "lattice.terminal_spin_rps", "rev/s", vector([-50.0, 50.0], [[-15.0, 15.0]; 3]), Live, [Lattice];
    /// A force that all masses share, from the start.
    kick_force: Vec3 = Vec3::zeros() => "lattice.kick_force", "N", vector([-1e4, 1e4], [[-1500.0, 1500.0]; 3]), Restart, [Lattice];
    /// How long the kick lasts.
    kick_duration: f64 = 0.01 => "lattice.kick_duration", "s", number([0.0, 1.0], [0.0, 0.03]), Restart, [Lattice];

    /// One of the game's strokes. It sets the spin and the speed unless they are given.
    arcade_stroke: ArcadeStroke = ArcadeStroke::None => "arcade.stroke", "", Kind::Choice(ArcadeStroke::WORDS), Restart, [Arcade];
    /// The game's own side, top and forward spin. Unset: what gives the rigid ball's lift at the launch.
    arcade_spin: Option<Vec3> = None => "arcade.spin", "", optional_vector([-1e4, 1e4], [[-1.0, 1.0], [-15.0, 15.0], [-1.0, 1.0]]), Restart, [Arcade];
    /// Where the game's eight-round rule aims to land, in place of the launch angles. It can miss by metres.
    arcade_target: Option<Vec3> = None => "arcade.target", "m", optional_vector([-1e3, 1e3], [[-5.0, 5.0], [-12.0, 12.0], [0.0, 0.1]]), Restart, [Arcade];

    /// The rate at which a disc loses speed.
    disc_friction: f64 = 0.06 => "disc.friction", "1/s", number([0.0, 20.0], [0.0, 2.0]), Live, [Disc];
    /// Raises the table's +y end.
    disc_tilt_deg: f64 = 0.0 => "disc.tilt_deg", "°", number([-30.0, 30.0], [-5.0, 5.0]), Live, [Disc];

    /// How well player A plays. It sets the error and the update time unless they are given.
    a_level: Level = Level::Intermediate => "play.a.level", "", Kind::Choice(Level::WORDS), Restart, [Match];
    /// How player A goes about a point. It sets the five leanings unless they are given.
    a_style: Style = Style::Balanced => "play.a.style", "", Kind::Choice(Style::WORDS), Restart, [Match];
    /// The standard deviation of the direction of a plain stroke by player A.
    a_error_deg: f64 = ERRORS[0][1] => "play.a.error_deg", "°", number([0.0, 30.0], [0.0, 8.0]), Restart, [Match];
    /// How long player A may take to notice a stroke.
    a_update_time: f64 = 0.2 => "play.a.update_time", "s", number([0.0, 2.0], [0.0, 0.6]), Restart, [Match];
    /// Player A's leaning to attack, and to aim near the lines.
    a_aggression: f64 = 0.5 => "play.a.aggression", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player A's leaning to defend when pressed.
    a_defence: f64 = 0.5 => "play.a.defence", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player A's leaning to come forward.
    a_net_play: f64 = 0.5 => "play.a.net_play", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player A's leaning to bend the ball.
    a_sidespin: f64 = 0.5 => "play.a.sidespin", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player A's leaning to hit hard.
    a_pace: f64 = 0.5 => "play.a.pace", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// How well player B plays. It sets the error and the update time unless they are given.
    b_level: Level = Level::Intermediate => "play.b.level", "", Kind::Choice(Level::WORDS), Restart, [Match];
    /// How player B goes about a point. It sets the five leanings unless they are given.
    b_style: Style = Style::Balanced => "play.b.style", "", Kind::Choice(Style::WORDS), Restart, [Match];
    /// The standard deviation of the direction of a plain stroke by player B.
    b_error_deg: f64 = ERRORS[0][1] => "play.b.error_deg", "°", number([0.0, 30.0], [0.0, 8.0]), Restart, [Match];
    /// How long player B may take to notice a stroke.
    b_update_time: f64 = 0.2 => "play.b.update_time", "s", number([0.0, 2.0], [0.0, 0.6]), Restart, [Match];
    /// Player B's leaning to attack, and to aim near the lines.
    b_aggression: f64 = 0.5 => "play.b.aggression", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player B's leaning to defend when pressed.
    b_defence: f64 = 0.5 => "play.b.defence", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player B's leaning to come forward.
    b_net_play: f64 = 0.5 => "play.b.net_play", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player B's leaning to bend the ball.
    b_sidespin: f64 = 0.5 => "play.b.sidespin", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// Player B's leaning to hit hard.
    b_pace: f64 = 0.5 => "play.b.pace", "", number([0.0, 1.0], [0.0, 1.0]), Restart, [Match];
    /// A match is the best of this many sets of tennis, or games of table tennis. An even number counts as the next odd one.
    best_of: u32 = 3 => "play.best_of", "", whole([1.0, 9.0], [1.0, 7.0]), Restart, [Match];
    /// A fresh player's speed about the court.
    run_speed: f64 = 3.8 => "play.run_speed", "m/s", number([0.0, 20.0], [1.0, 8.0]), Restart, [Match];
    /// How far from a player the ball can be hit.
    play_reach: f64 = 1.1 => "play.reach", "m", number([0.1, 5.0], [0.3, 2.0]), Restart, [Match];
    /// The share of stamina that each metre run takes. A stroke counts as a metre.
    tiring: f64 = 0.003 => "play.tiring", "1/m", number([0.0, 1.0], [0.0, 0.05]), Restart, [Match];
    /// How fast the human player's power meter fills.
    meter_rate: f64 = 1.0 => "play.meter_rate", "1/s", number([0.05, 20.0], [0.15, 3.0]), Restart, [Match];

    /// Multiplies the step that the solver picks for itself. Above 1 it may diverge.
    step_scale: f64 = 1.0 => "solver.step_scale", "", number([0.01, 10.0], [0.1, 1.0]), Live, [];
    /// Frames for each simulated second in an export. It never changes the physics.
    fps: f64 = 100.0 => "export.fps", "1/s", number([0.01, 1e6], [10.0, 1e4]), Restart, [];
}
