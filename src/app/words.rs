//! What keys, results and events are called on screen.

use serde_json::Value;

use super::session::Thing;
use crate::physics::{Event, EventKind, Party};
use crate::record::figures;
use crate::scene::{Action, Change, Edit, Key, Kind, List, Settings, StrikerShape, Viewpoint};
use crate::sport::{Arena, Part, Sport, Venue};

/// The keys, and the results of a run, whose own words would not do.
#[rustfmt::skip]
const TITLES: &[(&str, &str)] = &[
    ("ball.model", "Ball model"), ("ball.preset", "Kind of ball"), ("ball.fill", "Share of its air"),
    ("ball.pressure_bar", "Pressure"), ("ball.skin.stiffness", "Skin stiffness"), ("ball.subdivisions", "Mesh refinement"),
    ("ball.skin.modulus", "Young's modulus"), ("ball.skin.thickness", "Skin thickness"), ("ball.skin.poisson", "Poisson's ratio"),
    ("ball.skin.bending", "Bending stiffness"), ("ball.skin.loss_tangent", "Loss tangent"), ("ball.valve_mass", "Valve mass"),
    ("ball.skin.relaxation_time", "Relaxation time"), ("ball.skin.seam_stiffness", "Seam stiffness"),
    ("ball.pumped_at_c", "Pumped at"), ("solver.sleep", "Let a calm skin sleep"),
    ("launch.azimuth_deg", "Direction"), ("launch.clearance", "Starting height"),
    ("air.enabled", "Air"), ("air.wind.x", "Crosswind"), ("air.wind.y", "Tailwind"), ("air.wind.z", "Updraught"),
    ("air.altitude", "Altitude"), ("aero.law", "Drag and lift"), ("aero.knuckle", "Knuckling"),
    ("aero.drag", "Drag coefficient"), ("aero.lift", "Lift coefficient"), ("aero.spin_decay", "Spin decay"),
    ("ground.surface", "Ground"), ("wall.players", "Players in wall"), ("keeper.enabled", "Keeper"),
    ("keeper.x", "Keeper's place"), ("striker.shape", "Struck by"), ("striker.speed", "Swing speed"),
    ("striker.elevation_deg", "Swing elevation"), ("striker.azimuth_deg", "Swing direction"),
    ("striker.offset_side", "Right of centre"), ("striker.offset_up", "Above centre"),
    ("striker.face_elevation_deg", "Face elevation"), ("striker.face_azimuth_deg", "Face direction"),
    ("crowd.balls", "More balls"), ("disc.tilt_deg", "Table tilt"), ("export.fps", "Exported frames"),
    ("solver.step_scale", "Time step scale"), ("seed", "Random seed"), ("ball", "Of its own kind"),
    ("orientation_deg.x", "Tilt"), ("orientation_deg.y", "Lean"), ("orientation_deg.z", "Turn"),
    ("size.x", "Width"), ("size.y", "Depth"), ("size.z", "Height"), ("mount", "On springs"),
    ("others", "More balls"), ("lattice.kick_force.x", "Kick across"), ("lattice.kick_force.y", "Kick ahead"), ("lattice.kick_force.z", "Kick up"),
    ("flight_x", "Flight ends at x"), ("flight_y", "Flight ends at y"), ("flight_z", "Flight ends at height"),
    ("flight_speed", "Speed on arrival"), ("apex_z", "Top of the flight"), ("deformation", "Dent"),
    ("end_x", "Ends at x"), ("end_y", "Ends at y"), ("end_z", "Ends at height"),
    ("end_speed", "Final speed"), ("end_spin", "Final spin"),
    ("vx", "Velocity x"), ("vy", "Velocity y"), ("vz", "Velocity z"),
    ("wx", "Spin x"), ("wy", "Spin y"), ("wz", "Spin z"),
    ("x", "Position x"), ("y", "Position y"), ("z", "Position z"),
];

/// The two sides of a match.
pub const PLAYERS: [&str; 2] = ["A", "B"];

/// With a capital, and spaces between its words.
pub fn sentence(name: &str) -> String {
    let spaced = name.replace(['.', '_'], " ");
    let mut letters = spaced.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect()
}

/// Of a result, a column, or a key without its item.
pub fn name(name: &str) -> String {
    if let Some((_, title)) = TITLES.iter().find(|(known, _)| *known == name) {
        return (*title).into();
    }
    let bare = |word| {
        let units = ["_bar", "_deg", "_rps", "_c"].into_iter();
        units.fold(word, |word: &str, unit| {
            word.strip_suffix(unit).unwrap_or(word)
        })
    };
    let words = name
        .split('.')
        .filter(|word| !["launch", "play"].contains(word));
    let words = words.map(|word| match word {
        "corners" => "corner",
        "a" => "A:",
        "b" => "B:",
        word => bare(word),
    });
    sentence(&Vec::from_iter(words).join(" "))
}

/// With its `unit` in brackets, if it has one.
pub fn with_unit(name: &str, unit: &str) -> String {
    match unit {
        "" => name.into(),
        unit => format!("{name} ({unit})"),
    }
}

/// Of a key, among those of its own item or group.
pub fn own_title(key: Key) -> String {
    let skipped = if key.parameter.list().is_some() { 2 } else { 0 };
    name(&Vec::from_iter(key.to_string().split('.').skip(skipped)).join("."))
}

/// Of a key, among all those of these `settings`.
pub fn title(key: Key, settings: &Settings) -> String {
    match key.parameter.list().filter(|_| key.is_in(settings)) {
        Some(list) => {
            let item = sentence(&Thing::Item(list, key.index).name(settings));
            format!("{item}: {}", own_title(key).to_lowercase())
        }
        None => own_title(key),
    }
}

/// As [`title`], from the key as it is typed.
pub fn title_of(key: &str, settings: &Settings) -> String {
    Key::find(key).map_or_else(|_| name(key), |key| title(key, settings))
}

/// A key's title with its unit, for an axis.
pub fn axis_of(key: &str, settings: &Settings) -> String {
    let unit = Key::find(key).map_or("", |key| key.parameter.unit);
    with_unit(&title_of(key, settings), unit)
}

/// A `number` that is written out, with its `unit` after it.
pub fn amount(number: &str, unit: &str) -> String {
    match unit {
        "" | "°" | "%" => format!("{number}{unit}"),
        unit => format!("{number} {unit}"),
    }
}

/// To four figures, without zeros at the end.
pub fn short(number: f64) -> String {
    let text = figures(number);
    match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').into(),
        false => text,
    }
}

fn with_value(key: Key, value: &Value, settings: &Settings) -> String {
    let title = title(key, settings);
    match (key.kind(), value) {
        (Kind::List(list), _) => {
            let noun = if list == List::Others {
                "more ball"
            } else {
                list.word().trim_end_matches('s')
            };
            match settings.count(list) {
                0 => format!("no {noun}s"),
                1 => format!("1 {noun}"),
                count => format!("{count} {noun}s"),
            }
        }
        (_, Value::Number(number)) => {
            let number = short(number.as_f64().unwrap_or_default());
            format!("{title} {}", amount(&number, key.parameter.unit))
        }
        (_, Value::String(word)) => format!("{title} {word}"),
        (_, Value::Bool(is_on)) => format!("{title} {}", if *is_on { "on" } else { "off" }),
        (_, Value::Null) => format!("{title} unset"),
        (Kind::Corners, _) => {
            let place = Thing::Item(List::Nets, key.index).place(settings);
            format!(
                "{title} round {:.2}, {:.2}, {:.2}",
                place.x, place.y, place.z
            )
        }
        _ => format!("{title} changed"),
    }
}

/// A key with its value, as in "Pressure 0.8 bar".
pub fn setting(key: Key, settings: &Settings) -> String {
    with_value(key, &key.value(settings), settings)
}

/// What a live `edit` does.
pub fn edit(edit: &Edit, settings: &Settings) -> String {
    match &edit.change {
        Change::Set { key, value } => {
            Key::find(key).map_or_else(|_| key.clone(), |key| with_value(key, value, settings))
        }
        Change::Act(Action::ApplyImpulse { .. }) => "A push on a ball".into(),
        Change::Act(_) => "A solid moved".into(),
    }
}

/// What sets the ball going.
pub fn launch_verb(settings: &Settings) -> &'static str {
    let launch = &settings.launch;
    let is_let_fall = launch.speed == 0.0 && launch.position.z > 1.01 * settings.ball.radius;
    match (settings.ball.preset.sport(), settings.striker.shape) {
        (_, StrikerShape::Head) => "Head",
        (Sport::Football, StrikerShape::Foot) => "Kick",
        (_, StrikerShape::None) if is_let_fall && settings.venue == Venue::Open => "Drop",
        (Sport::Pool | Sport::Snooker, _) => "Shoot",
        _ if settings.venue == Venue::Open && launch.elevation_deg <= 0.0 => "Launch",
        (Sport::Tennis | Sport::TableTennis, _) => "Hit",
        (Sport::Basketball | Sport::AmericanFootball, StrikerShape::None) => "Throw",
        (Sport::Volleyball, StrikerShape::None) => "Hit",
        _ => "Kick",
    }
}

/// What a camera is called at this `venue`.
pub fn viewpoint(viewpoint: Viewpoint, venue: Venue) -> &'static str {
    match (viewpoint, venue) {
        (Viewpoint::Follow, _) => "Follow",
        (Viewpoint::Kicker, Venue::Pitch) => "Kicker",
        (Viewpoint::Kicker, Venue::Open) => "Behind",
        (Viewpoint::Kicker, _) => "Player",
        (Viewpoint::Goal, Venue::Pitch) => "Goal",
        (Viewpoint::Goal, Venue::Open) => "Front",
        (Viewpoint::Goal, _) => "Far end",
        (Viewpoint::Side, _) => "Side",
        (Viewpoint::Top, _) => "Top",
        (Viewpoint::Close, _) => "Close",
    }
}

/// The ball at this place in the model's list.
pub fn ball(ball: usize) -> String {
    match ball {
        0 => "the ball".into(),
        ball => format!("ball {ball}"),
    }
}

/// One side of a contact.
pub fn party(party: Party, model: &Arena) -> String {
    match party {
        Party::Ball(index) => ball(index),
        Party::Net(_) if model.name_of(party) == Part::Goal.word() => "net".into(),
        party => model.name_of(party),
    }
}

/// An event in a word or two.
pub fn event(event: &Event) -> String {
    match (&event.kind, Part::touched_in(event)) {
        (_, Some(Part::Ground)) => "Bounce".into(),
        (_, Some(Part::Keeper)) => "Save".into(),
        (_, Some(Part::Goal)) => "Net".into(),
        (EventKind::Bounce(bounce), _) => sentence(&bounce.solid),
        (EventKind::Net(hit), _) => sentence(&hit.net),
        (EventKind::Ball { other, .. }, _) => sentence(&ball(event.ball.max(*other))),
        (EventKind::Apex, _) => "Top".into(),
        (kind, _) => sentence(kind.name()),
    }
}
