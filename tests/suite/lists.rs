//! The items of `others`, `solids` and `nets` are keys like any other.

use kicklab::Scene;
use kicklab::scene::{BallModel, Key, List, Variable};
use kicklab::study::sweep::Axis;
use serde_json::{Value, json};

use crate::support::*;

const CORNERS: &str = "[[0,0,2],[2,0,2],[2,0,0],[0,0,0]]";

fn furnished() -> Scene {
    scene(
        "drop-test",
        &format!(
            r#"others=[{{"position":[1,0,1]}},{{"position":[2,0,1],"ball":{{"preset":"tennis"}}}},{{"position":[3,0,1],"ball":{{"mass":0.5}}}}]
               solids=[{{}},{{"name":"hoop","shape":"ring","mass":3,"mount":{{}}}},{{"shape":"sphere"}}]
               nets=[{{"corners":{CORNERS}}},{{"corners":{CORNERS},"tied":"top"}}]"#
        ),
    )
}

fn with(changes: &str) -> kicklab::Result<Scene> {
    let mut scene = furnished();
    scene.assign(&changes.split_whitespace().collect::<Vec<_>>())?;
    Ok(scene)
}

fn value(scene: &Scene, key: &str) -> Value {
    Key::find(key).unwrap().value(scene.settings())
}

fn saved_and_read(scene: &Scene) -> Scene {
    Scene::parse(&scene.to_json().to_string(), "".as_ref()).unwrap()
}

#[test]
fn an_items_number_is_set_and_varied_by_its_index() {
    for key in [
        "solids.0.position.z",
        "solids.1.mount.anchor.y",
        "solids.1.inertia.x",
        "others.0.ball.pressure_bar",
        "nets.1.corners.2.z",
        "nets.0.slack",
    ] {
        let (variable, mut varied) = (Variable::find(key).unwrap(), furnished());
        variable.set(&mut varied, 0.125);
        assert_eq!(variable.get(varied.settings()), Some(0.125), "{key}");
        assert_eq!(varied, with(&format!("{key}=0.125")).unwrap(), "{key}");
        assert_eq!(saved_and_read(&varied), varied, "{key}");
        Axis::parse(&format!("{key}=0.1:0.15:3")).unwrap();
    }
}

#[test]
fn a_whole_item_is_replaced_or_added_at_the_end() {
    let scene = with(r#"solids.1={"shape":"capsule"} solids.3={"name":"last"}"#).unwrap();
    let solids = &scene.settings().solids;
    assert_eq!(
        Vec::from_iter(solids.iter().map(|solid| &*solid.name)),
        ["solid-0", "solid-1", "solid-2", "last"]
    );
    assert_eq!(solids[1].mass, None);
}

#[test]
fn another_ball_follows_the_launched_one_unless_its_preset_differs() {
    for scene in [furnished(), saved_and_read(&furnished())] {
        let mut scene = scene;
        scene
            .assign(&["ball.radius=0.12", "ball.pressure_bar=1"])
            .unwrap();
        let settings = scene.settings();
        let kinds = [0, 1, 2].map(|index| {
            let ball = settings.ball_of(&settings.others[index]);
            (ball.model, ball.mass, ball.radius, ball.pressure_bar)
        });
        assert_eq!(
            kinds,
            [
                (BallModel::Shell, MASS, 0.12, 1.0),
                (BallModel::Rigid, 0.0577, 0.0335, 0.8),
                (BallModel::Shell, 0.5, 0.12, 1.0)
            ]
        );
        scene.set("others.1.ball.preset", "pool").unwrap();
        assert_eq!(value(&scene, "others.1.ball.mass"), 0.17);
    }
}

#[test]
fn a_ball_key_matters_if_any_ball_that_follows_it_has_a_use_for_it() {
    with("others.2.ball.model=rigid ball.restitution=0.5").unwrap();
    assert_mentions(with("ball.restitution=0.5").unwrap_err(), &["no effect"]);
}

#[test]
fn only_a_loose_net_that_is_tied_at_the_top_has_a_ground_line() {
    let lines = |changes| {
        let scene = saved_and_read(&with(changes).unwrap());
        [0, 1].map(|index| scene.settings().nets[index].netting.ground_line)
    };
    assert_eq!(lines(""), [None, Some(1.8)]);
    assert_eq!(
        lines("nets.0.tied=top nets.1.slack=-0.01"),
        [Some(1.8), None]
    );
    assert_eq!(
        lines("nets.0.ground_line=1 nets.1.ground_line=null"),
        [Some(1.0), None]
    );
}

#[test]
fn a_bad_item_is_refused_with_the_place_and_the_mend() {
    for (change, words) in [
        ("solids.4={}", &["no `solids.4`", "solids.3="][..]),
        ("solids.3.mass=1", &["no `solids.3`"]),
        ("solids.N.mass=1", &["unknown key", "`solids.0.mass`"]),
        ("solids.1.raduis=1", &["did you mean `solids.1.radius`"]),
        (
            r#"solids=[{},{"positon":[0,0,0]}]"#,
            &["did you mean `solids.1.position`"],
        ),
        ("solids=[3]", &["`solids.0`", "object"]),
        ("solids.0.radius=1", &["no effect", "shape=sphere"]),
        (
            r#"solids.3={"shape":"sphere","size":[1,1,1]}"#,
            &["`solids.3.size`", "shape=box"],
        ),
        ("solids.0.mount={}", &["`solids.0.mount`", "mass"]),
        ("solids.0.size.x=0", &["out of range"]),
        ("solids.0.surface=none", &["not known", "wood"]),
        ("solids.0.name=goal", &["reserved"]),
        (r#"solids.0.name="a\nb""#, &["control"]),
        ("nets.0.name=hoop", &["`nets.0.name`", "`hoop`"]),
        (
            r#"solids=[{"name":"a"},{"name":"a"}]"#,
            &["`solids.1.name`"],
        ),
        (
            r#"solids.0.mesh={"vertices":[[0,0,0]],"faces":[[0,1,2]]}"#,
            &["face 0"],
        ),
        (
            r#"solids.0.mesh={"vertices":[[0,0,0]],"faces":[[0,0,0]]}"#,
            &["area"],
        ),
        ("others.1.ball.fill=0.5", &["no effect", "shell"]),
        ("others.3={}", &["`others.3`", "`position`"]),
        ("nets=[{}]", &["`nets.0`", "`corners`"]),
        ("nets.0.corners=[[0,0,0]]", &["four points"]),
        ("nets.0.depth=1", &["unknown key"]),
    ] {
        assert_mentions(with(change).unwrap_err(), words);
    }
}

#[test]
fn a_refused_list_leaves_the_scene_as_it_was() {
    let mut scene = furnished();
    scene
        .set("solids", json!([{}, { "mass": -1 }]))
        .unwrap_err();
    assert_eq!(scene, furnished());
}

#[test]
fn a_solids_mesh_may_be_open_and_is_kept_as_it_is() {
    let mesh = json!({ "vertices": [[5.0, 0.0, 0.0], [7.0, 0.0, 0.0], [5.0, 3.0, 0.0]], "faces": [[0, 1, 2]] });
    let scene = with(&format!("solids.0.shape=mesh solids.0.mesh={mesh}")).unwrap();
    assert_eq!(value(&saved_and_read(&scene), "solids.0.mesh"), mesh);
}

#[test]
fn a_list_is_read_up_to_its_limit_and_no_further() {
    let mut scene = Scene::default();
    scene
        .set("solids", vec![json!({ "mass": 1 }); 10_000])
        .unwrap();
    assert_eq!(saved_and_read(&scene), scene);
    assert_mentions(
        scene.copy_item(List::Solids, 0).unwrap_err(),
        &["limit of 10000"],
    );
    for (list, count) in [("others", 1000), ("solids", 10_001), ("nets", 101)] {
        assert_mentions(
            scene.set(list, vec![json!({}); count]).unwrap_err(),
            &["past the limit"],
        );
    }
}

#[test]
fn live_edits_follow_their_item_when_another_is_removed() {
    let mut scene = furnished();
    for index in 0..3 {
        scene
            .edit(1.0, &format!("solids.{index}.friction"), index)
            .unwrap();
    }
    assert_mentions(
        scene.edit(1.0, "solids.3.friction", 1).unwrap_err(),
        &["no `solids.3`"],
    );
    scene.remove_item(List::Solids, 1).unwrap();
    let edits = Vec::from_iter(scene.edits().iter().map(|edit| edit.change.to_string()));
    assert_eq!(edits, ["solids.0.friction=0", "solids.1.friction=2"]);
    assert_eq!(scene.copy_item(List::Solids, 1), Ok(2));
    assert_eq!(value(&scene, "solids.2.name"), "solid-3");
    assert_eq!(saved_and_read(&scene), scene);
    scene.set("solids", json!([])).unwrap();
    assert!(scene.edits().is_empty());
}

#[test]
fn the_assignments_from_a_base_give_the_same_items() {
    let moved = with("solids.2.radius=2").unwrap();
    assert_eq!(
        moved.assignments_from(&furnished()),
        ["solids.2.radius=2.0"]
    );
    for base in [
        scene("drop-test", ""),
        with("solids.3={} others.0.ball={}").unwrap(),
    ] {
        let mut rebuilt = base.clone();
        rebuilt.assign(&moved.assignments_from(&base)).unwrap();
        assert_eq!(rebuilt, moved);
    }
}

#[test]
fn the_schema_has_the_items_keys() {
    let schema = Scene::schema();
    let solid = &schema["properties"]["solids"]["anyOf"][0]["items"]["properties"];
    assert_eq!(
        solid["mount"]["anyOf"][0]["properties"]["damping"]["default"],
        50.0
    );
}
