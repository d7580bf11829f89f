//! A run is repeatable, however it is watched, copied or edited.

use kicklab::scene::{Effect, Key, Kind, List, Need, PARAMETERS};
use kicklab::{Recording, Scene, Simulation};
use serde_json::{Value, json};

use crate::support::*;

/// Into the net at once, then down onto the turf.
const INTO_THE_NET: &str = "launch.position=[1,1.2,0.6] launch.elevation_deg=-10 duration=1.2";

#[test]
fn looking_at_frames_does_not_change_the_run() {
    for model in ["shell", "rigid"] {
        let changes = format!("{INTO_THE_NET} ball.model={model}");
        for fps in [7.0, 997.0] {
            assert_eq!(
                Recording::of(&scene("free-kick", &format!("{changes} export.fps={fps}")))
                    .unwrap()
                    .summary,
                run("free-kick", &changes)
            );
        }
    }
}

#[test]
fn a_copy_taken_in_mid_contact_goes_on_bit_for_bit() {
    let mut original = start("free-kick", INTO_THE_NET);
    original.advance_to(0.045).unwrap();
    assert!(
        original
            .model()
            .frame(original.state())
            .contact_force
            .norm()
            > 50.0
    );
    let mut copy = original.clone();
    let copy = std::thread::spawn(move || copy.finish().map(|_| copy))
        .join()
        .unwrap()
        .unwrap();
    original.finish().unwrap();
    assert!(copy.state() == original.state());
}

#[test]
fn a_step_allocates_nothing() {
    for model in ["shell", "lattice", "rigid"] {
        let mut simulation = start("free-kick", &format!("{INTO_THE_NET} ball.model={model}"));
        assert_eq!(
            allocation_counter::measure(|| simulation.advance_to(1.2).unwrap()).count_total,
            0
        );
        assert!(
            simulation.summary().net_hits().count() > 0
                && simulation.summary().bounces().count() > 0
        );
    }
}

#[test]
fn pressure_and_stiffness_act_in_mid_run_as_if_they_had_been_set_before() {
    for (key, value) in [("ball.pressure_bar", 1.4), ("ball.skin.stiffness", 4e5)] {
        let mut simulation = start("drop-test", "");
        simulation.advance_to(0.3).unwrap();
        simulation.edit(key, value).unwrap();
        let edited = simulation.finish().unwrap();
        let contact_time = |summary: &kicklab::Summary| {
            summary
                .bounces()
                .next()
                .unwrap()
                .squash
                .unwrap()
                .contact_time
        };
        assert_near(
            contact_time(&edited),
            contact_time(&run("drop-test", &format!("{key}={value}"))),
            1e-4,
        );
        assert!(contact_time(&edited) < contact_time(&run("drop-test", "")) - 5e-4);
        assert_near(edited.ledger_error, 0.0, 0.02);

        let saved = Scene::parse(&simulation.scene().to_json().to_string(), "".as_ref()).unwrap();
        assert_eq!(Simulation::new(&saved).unwrap().finish().unwrap(), edited);
    }
}

#[test]
fn a_refused_edit_leaves_the_run_as_it_was() {
    let mut simulation = start("drop-test", "");
    simulation.advance_to(0.3).unwrap();
    assert_mentions(
        simulation.edit("ball.skin.stiffness", 1000).unwrap_err(),
        &["too soft"],
    );
    assert_mentions(
        simulation.edit("ball.mass", 0.4).unwrap_err(),
        &["cannot change during a run"],
    );
    assert_eq!(simulation.finish().unwrap(), run("drop-test", ""));
}

#[test]
fn too_long_a_step_is_an_error_that_says_when() {
    assert_mentions(
        start("impact", "solver.step_scale=3").finish().unwrap_err(),
        &["diverged at t =", "solver.step_scale"],
    );
}

/// Another legal value, near enough to keep the scene sound.
fn nudged(kind: Kind, value: &Value) -> Value {
    match kind {
        Kind::Number {
            slider: [low, high],
            whole,
            ..
        } => match value.as_f64() {
            Some(number) if whole => json!(number + 1.0),
            Some(number) => json!(number + (high - low) * if number < high { 0.04 } else { -0.04 }),
            None => json!((low + high) / 2.0),
        },
        Kind::Vector { .. } if value.is_null() => json!([1, 5, 0]),
        Kind::List(List::Others) => json!([{ "position": [0.3, 0.3, 0.028575] }]),
        Kind::List(_) => json!([]),
        Kind::Group if value.is_null() => json!({}),
        Kind::Group => Value::Null,
        Kind::Name => json!("renamed"),
        Kind::Corners => json!([[-1, 0, 3], [1, 0, 3], [1, 0.1, 1], [-1, 0.1, 1]]),
        Kind::Vector { .. } => json!([value[0], value[1].as_f64().unwrap() + 0.1, value[2]]),
        Kind::Flag => json!(value == false),
        Kind::Choice(words) => json!(words.iter().find(|word| value != *word)),
        Kind::Curve(_) => json!([[1e3, 0.1]]),
        Kind::Mesh => {
            json!({ "vertices": [[1, 1, 0.6], [1, -1, -0.6], [-1, 1, -0.6], [-1, -1, 0.6]], "faces": [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]] })
        }
    }
}

/// A ball that soon meets the first item of `list`, off its middle.
fn meeting(list: List, key: Key) -> Scene {
    let mut scene = scene(
        "drop-test",
        "duration=0.15 launch.position=[0.04,-0.4,2.03] launch.speed=10 launch.elevation_deg=0 launch.topspin_rps=5",
    );
    let needs = |need| key.parameter.needs.contains(&need);
    let item = match list {
        List::Others => {
            let others = [(Need::Rigid, "rigid"), (Need::Damped, "lattice")];
            let model = others.iter().find(|(need, _)| needs(*need));
            let model = model.map_or("shell", |(_, model)| model);
            scene.set("ball.model", model).unwrap();
            json!({ "position": [0, 0, 2], "ball": { "model": model, "mass": 0.5 } })
        }
        List::Solids => {
            let shapes = [
                (Need::Round, "sphere"),
                (Need::Long, "capsule"),
                (Need::Ring, "ring"),
                (Need::Meshed, "mesh"),
            ];
            let shape = shapes
                .into_iter()
                .find(|(need, _)| needs(*need))
                .map_or("box", |(_, shape)| shape);
            let triangle =
                json!({ "vertices": [[-1, 0, -1], [1, 0, -1], [0, 0, 1]], "faces": [[0, 1, 2]] });
            json!({
                "shape": shape, "position": [0, 0, 2], "orientation_deg": [5, 0, 10], "size": [0.3, 0.3, 0.3],
                "radius": 0.15, "length": 0.02, "mesh": triangle, "mass": 2, "mount": {}
            })
        }
        List::Nets => {
            // Low, so that the foot of the net is dragged.
            scene.set("launch.position.z", 0.3).unwrap();
            json!({ "corners": [[-1, 0, 2], [1, 0, 2], [1, 0, 0], [-1, 0, 0]], "tied": "top" })
        }
    };
    scene.add_item(list, item).unwrap();
    scene
}

#[test]
fn every_parameter_changes_some_result_and_the_live_ones_do_so_in_mid_run() {
    let lively = "launch.position=[1,1,0.3] launch.elevation_deg=-20 launch.sidespin_rps=1 duration=0.2 net.mesh_size=0.2 \
                  air.wind=[3,0,0] air.gust=1 air.wind_shear=0.1 aero.knuckle=1";
    let mut idle = Vec::new();
    // A match's parameters have a test of their own.
    for parameter in PARAMETERS
        .iter()
        .filter(|parameter| !parameter.needs.contains(&Need::Match))
    {
        let key = parameter.at(0);
        let list = match parameter.kind {
            Kind::List(list) if list != List::Others => Some(list),
            _ => parameter.list(),
        };
        let mut base = match parameter.needs {
            _ if list.is_some() => meeting(list.unwrap(), key),
            [.., Need::Company] | [Need::Many, ..] => scene(
                "pool-break",
                "duration=0.3 crowd.balls=2 launch.azimuth_deg=-1",
            ),
            [Need::Head] => scene("header", "duration=0.03 striker.offset_up=0.04"),
            [Need::Disc] => scene("discs", "duration=0.1"),
            [Need::Racket] => scene("table-tennis-loop", "duration=0.1"),
            [Need::Arcade] => scene("arcade-tennis", "duration=0.1"),
            _ if parameter.key.starts_with("keeper") => scene(
                "free-kick",
                "ball.model=rigid duration=1.2 net.mesh_size=0.3 keeper.enabled=true keeper.reaction_time=0.5",
            ),
            _ => scene("free-kick", lively),
        };
        for need in parameter.needs.iter().filter(|_| list.is_none()) {
            let settings = match need {
                Need::Lattice | Need::Damped => {
                    json!({ "ball.model": "lattice", "lattice": { "terminal_spin_rps.x": 9, "kick_force.z": -10 } })
                }
                Need::Rigid => json!({ "ball.model": "rigid" }),
                Need::Constant => json!({ "aero.law": "constant" }),
                Need::Striker => json!({ "striker.shape": "foot", "launch.speed": 0 }),
                Need::Wall => {
                    json!({ "launch": { "position": [0, -9, 1.2], "elevation_deg": 12, "azimuth_deg": 0 }, "wall.distance": 1.5 })
                }
                _ => json!({}),
            };
            base.set("", settings).unwrap();
        }
        let value = match parameter.key {
            "aero.lift_curve" => json!([[0, 0.1]]),
            "wall.players" | "solids.N.friction" => json!(0),
            "solids.N.inertia" => json!([0.1, 0.2, 0.25]),
            "keeper.x" | "keeper.reach" | "keeper.speed" | "keeper.reaction_time" => {
                json!(if parameter.key == "keeper.x" {
                    -3.0
                } else if parameter.key.ends_with("time") {
                    1.0
                } else {
                    0.1
                })
            }
            _ => nudged(parameter.kind, &key.value(base.settings())),
        };
        if parameter.key == "wall.players" {
            base.set(
                "launch",
                json!({ "position": [0, -5, 1], "elevation_deg": 0, "azimuth_deg": 0 }),
            )
            .unwrap();
        }
        // Both runs cut a step short for an edit, so that this is not what differs.
        base.edit(0.002, "gravity", GRAVITY).unwrap();
        let mut changed = base.clone();
        match parameter.effect {
            Effect::Live => changed.edit(0.002, &key.to_string(), value).unwrap(),
            Effect::Restart => changed.set(&key.to_string(), value).unwrap(),
        }
        // A name shows only in the events.
        let result = |scene| {
            Recording::of(scene).map(|recording| {
                let is_name = matches!(parameter.kind, Kind::Name);
                (recording.frames, is_name.then_some(recording.summary))
            })
        };
        match (result(&base), result(&changed)) {
            (Err(error), _) | (_, Err(error)) => idle.push(format!("{key}: {error}")),
            (Ok(base), Ok(changed)) => {
                idle.extend((base == changed).then(|| format!("{key} does nothing")))
            }
        }
    }
    assert!(idle.is_empty(), "{idle:#?}");
}

#[test]
fn a_large_ball_and_a_large_net_run_bit_for_bit_alike_on_any_number_of_threads() {
    let changes = format!("{INTO_THE_NET} ball.subdivisions=3 net.mesh_size=0.07 duration=0.06");
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| run("free-kick", &changes))
    });
    assert!(one.net_hits().count() > 0 && one.ledger_error.abs() < 1.0);
    assert_eq!(one, two);
}
