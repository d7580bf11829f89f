//! The `kicklab` program, as a script uses it.

use std::process::Command;

use serde_json::Value;

use crate::support::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_kicklab");

/// An empty folder to run the program in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The exit status, stdout and stderr.
    fn command(&self, command: &mut Command) -> (i32, String, String) {
        let output = command.current_dir(&self.0).output().unwrap();
        (
            output.status.code().unwrap_or(-1),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn run(&self, arguments: &str) -> (i32, String, String) {
        self.command(Command::new(PROGRAM).args(arguments.split(' ')))
    }

    fn json(&self, arguments: &str) -> Value {
        let (status, stdout, stderr) = self.run(&format!("{arguments} --json"));
        assert_eq!(status, 0, "{stderr}");
        serde_json::from_str(&stdout).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn file_count(&self) -> usize {
        std::fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn list_and_params_answer_in_json_and_in_text() {
    let desk = Desk::new();
    assert_eq!(desk.json("list")[0]["name"], "free-kick");
    assert!(
        desk.json("params")
            .as_array()
            .unwrap()
            .iter()
            .any(|row| row["key"] == "ball.pressure_bar" && row["unit"] == "bar")
    );
    assert_mentions(desk.run("list").1, &["drop-test"]);
    assert_mentions(desk.run("params").1, &["ball.pressure_bar = 0.8 bar"]);
}

#[test]
fn standard_lists_each_test_with_its_limits_and_exits_with_1_on_a_fail() {
    let desk = Desk::new();
    let mass = serde_json::json!({ "name": "mass", "value": 0.43, "low": 0.42, "high": 0.445, "passed": true });
    let rigid = "standard drop-test --set ball.model=rigid";
    assert_eq!(desk.json(rigid)["tests"][0], mass);
    let (status, stdout, stderr) =
        desk.run(&format!("{rigid} --set ball.mass=0.45 --set gravity=3"));
    assert_eq!(status, 1);
    assert_mentions(stdout, &["450.0 g", "420 to 445", "failed", "at least 125"]);
    assert_mentions(stderr, &["fails on mass", "`gravity` has no effect"]);
}

#[test]
fn the_summary_has_the_documented_fields() {
    let summary = Desk::new().json("run drop-test");
    assert_eq!(
        (&summary["outcome"], &summary["end"]["t"]),
        (&Value::Null, &1.5.into())
    );
    let fields: Vec<_> = summary["events"][0]
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    assert_eq!(
        fields.join(" "),
        "kind solid surface velocity_in restitution contact_time peak_force deformation ball t position velocity spin"
    );
}

#[test]
fn csv_and_json_hold_the_same_frames_with_every_node_and_knot() {
    let desk = Desk::new();
    desk.json("run free-kick --set duration=0.1 --fps 30 --nodes --out a.csv --out a.json");
    let (table, export) = (
        desk.read("a.csv"),
        serde_json::from_str::<Value>(&desk.read("a.json")).unwrap(),
    );
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    assert!(table.starts_with("t,x,y,z,vx,vy,vz,wx,wy,wz,"));
    assert_eq!(
        (rows.len(), export["frames"].as_array().unwrap().len()),
        (5, 4)
    );
    let (last, cell) = (&export["frames"][3], |name| {
        rows[4][rows[0].iter().position(|header| *header == name).unwrap()]
            .parse::<f64>()
            .unwrap()
    });
    assert_eq!(
        [cell("t"), cell("y"), cell("node361_z"), cell("knot3035_x")]
            .map(Value::from)
            .each_ref(),
        [
            &0.1.into(),
            &last["y"],
            &last["nodes"][361][2],
            &last["knots"][3035][0]
        ]
    );
}

#[test]
fn an_export_runs_again_to_the_same_bits_in_another_process() {
    let desk = Desk::new();
    let summary = desk.json(
        "run free-kick --set duration=1.4 --set ball.pressure_bar=1.1 --out a.csv --out a.json",
    );
    assert_eq!(desk.json("run a.csv.json --out b.csv"), summary);
    assert_eq!(desk.json("run a.json"), summary);
    assert_eq!(desk.read("a.csv"), desk.read("b.csv"));
}

#[test]
fn check_reports_how_far_each_result_moves() {
    let desk = Desk::new();
    let restitution = |summary: &Value| summary["events"][0]["restitution"].as_f64().unwrap();
    let checked = desk.json("run impact --check");
    for (repeat, set) in ["solver.step_scale=0.5", "ball.subdivisions=3"]
        .into_iter()
        .enumerate()
    {
        let changes = checked["check"][repeat]["changes"].as_array().unwrap();
        let change = changes
            .iter()
            .find(|change| change["result"] == "bounce 1 restitution")
            .unwrap();
        assert_eq!(
            change["change"],
            restitution(&desk.json(&format!("run impact --set {set}"))) - restitution(&checked)
        );
    }
    assert_mentions(
        desk.run("run impact --check").1,
        &["bounce 1 restitution", "ball.subdivisions=3"],
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_mend() {
    let desk = Desk::new();
    desk.write("broken.json", "{\n\"gravity\": 9.81\n\"seed\": 1}");
    desk.write("mine.json", "{}");
    for (arguments, words) in [
        (
            "run free-kick --set ball.presure=1",
            &["ball.presure", "ball.pressure_bar"][..],
        ),
        (
            "run free-kick --set launch.speed=-3",
            &["launch.speed", "0 to 150"],
        ),
        ("run free-kick --set launch.speed", &["KEY=VALUE"]),
        ("run free-kick --fps 0", &["--fps"]),
        (
            "run flight --set ball.pressure_bar=1",
            &["no effect", "ball.model=shell"],
        ),
        (
            "run flight --set aero.drag=0.3",
            &["no effect", "aero.law=constant"],
        ),
        (
            "compare flight --set gravity=1 --vary gravity=2,3",
            &["no effect", "--vary"],
        ),
        (
            "compare flight --vary seed=1,2",
            &["no effect", "aero.knuckle"],
        ),
        (
            "sweep flight --vary seed=1:9:9 --out a.csv",
            &["no effect", "aero.knuckle"],
        ),
        ("run impact --set seed=4", &["`seed`", "no effect"]),
        ("run impact --set export.fps=50", &["no effect", "--out"]),
        (
            "sweep impact --set export.fps=50 --out a.csv",
            &["`export.fps`", "no effect"],
        ),
        (
            "compare flight --vary launch.speed=20,25 --vary launch.speed=30",
            &["twice"],
        ),
        (
            "compare flight --vary air.wind.x=1,5 --vary air.wind=[0,0,0]",
            &["replaces `air.wind.x`"],
        ),
        (
            "compare flight --set air.wind.x=1 --vary air.wind=[0,0,0]",
            &["`air.wind.x` has no effect"],
        ),
        (
            "sweep flight --vary launch.position.z=1,2 --vary launch.clearance=0 --out a.csv",
            &["replaces"],
        ),
        (
            "sweep flight --vary launch.clearance=1,2 --scatter launch.position.z=0.1 --out a.csv",
            &["replaces"],
        ),
        ("run broken.json", &["broken.json", "line 3"]),
        ("run missing.json", &["missing.json"]),
        ("run freekick", &["`free-kick`"]),
        ("run impact --out a.xlsx", &[".csv, .parquet, .json"]),
        ("run impact --out nowhere/a.csv", &["folder"]),
        ("run mine.json --out ./mine.json", &["an input"]),
    ] {
        let (status, stdout, stderr) = desk.run(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments}");
        assert_mentions(stderr, words);
    }
    assert_eq!(
        (desk.file_count(), desk.read("mine.json").as_str()),
        (2, "{}")
    );
}

#[test]
fn a_run_that_diverges_leaves_the_older_export_and_nothing_else() {
    let desk = Desk::new();
    desk.write("a.csv", "older");
    assert_eq!(
        desk.run("run impact --set solver.step_scale=3 --out a.csv --out b.json")
            .0,
        1
    );
    assert_eq!(
        (desk.file_count(), desk.read("a.csv").as_str()),
        (1, "older")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_older_export_and_nothing_else() {
    let desk = Desk::new();
    desk.write("a.csv", "older");
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" run impact --nodes --out a.csv";
    let (status, _, stderr) = desk.command(Command::new("sh").args(["-c", script, PROGRAM]));
    assert_eq!(
        (status, desk.file_count(), desk.read("a.csv").as_str()),
        (1, 1, "older")
    );
    assert_mentions(stderr, &["cannot write a.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_in_mid_write_leaves_the_older_export_and_nothing_else() {
    let desk = Desk::new();
    desk.write("a.csv", "older");
    // Unless it is ignored, the signal of a file past its limit kills at once.
    let script = "ulimit -c 0; ulimit -f 64; exec \"$0\" run impact --nodes --out a.csv";
    let (status, ..) = desk.command(Command::new("sh").args(["-c", script, PROGRAM]));
    assert_eq!(
        (status, desk.file_count(), desk.read("a.csv").as_str()),
        (-1, 1, "older")
    );
}

#[test]
fn a_closed_pipe_is_no_error_and_the_export_is_whole() {
    let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
    drop(reader);
    let (status, _, stderr) = desk.command(
        Command::new(PROGRAM)
            .args(["run", "flight", "--fps", "10", "--out", "a.csv"])
            .stdout(writer),
    );
    assert_eq!(
        (status, desk.read("a.csv").lines().count()),
        (0, 32),
        "{stderr}"
    );
}

#[test]
fn what_one_study_saves_the_next_one_reads() {
    let desk = Desk::new();
    let aimed = desk.json("aim flight --target 2,20,1.5 --out aimed.json");
    assert!(aimed["miss"].as_f64().unwrap() < 1e-3);
    let compared = desk.json(&format!(
        "compare aimed.json --set duration={} --vary air.wind.x=0,3",
        aimed["time"]
    ));
    let x = |run: usize| {
        compared["runs"][run]["end"]["position"][0]
            .as_f64()
            .unwrap()
    };
    assert_near(x(0), 2.0, 1e-3);
    assert!(x(1) > 2.1);
    desk.json("run aimed.json --set air.wind.x=3 --set duration=0.9 --out track.csv");
    let fitted = desk.json("fit flight track.csv --free air.wind.x");
    assert_near(
        fitted["parameters"]["air.wind.x"]["value"]
            .as_f64()
            .unwrap(),
        3.0,
        0.05,
    );
    assert_eq!(
        desk.json("sweep aimed.json --vary launch.speed=20:30:3 --out rows.csv")["rows"],
        3
    );
    assert!(desk.read("rows.csv").starts_with("launch.speed,outcome,"));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_app_says_so_and_names_the_run_command() {
    let mut headless = Command::new(PROGRAM);
    let (status, _, stderr) = Desk::new().command(
        headless
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET"),
    );
    assert_eq!(status, 1);
    assert_mentions(
        stderr,
        &[
            if cfg!(feature = "app") {
                "no display"
            } else {
                "no app"
            },
            "kicklab run",
        ],
    );
}

#[test]
fn a_key_is_taken_when_only_a_live_edit_or_the_command_uses_it() {
    let desk = Desk::new();
    desk.write("gusty.json", r#"{"venue": "open", "ball": {"model": "rigid"}, "launch": {"speed": 20, "elevation_deg": 30},
        "edits": [{"t": 0.2, "set": {"air.gust": 3}}]}"#);
    for arguments in [
        "run gusty.json --set air.gust_period=1",
        "compare gusty.json --vary seed=1,2",
        "run impact --set export.fps=50 --out a.csv",
        "sweep impact --set seed=4 --scatter launch.speed=1 --out b.csv",
        "sweep gusty.json --samples 3 --out gusts.csv",
    ] {
        let (status, _, stderr) = desk.run(arguments);
        assert_eq!((status, stderr.as_str()), (0, ""), "{arguments}");
    }
    // Each sample meets gusts of its own.
    let rows = desk.read("gusts.csv");
    let results = rows
        .lines()
        .skip(1)
        .filter_map(|row| Some(row.split_once(',')?.1));
    assert_eq!(std::collections::BTreeSet::from_iter(results).len(), 3);
}

#[test]
fn no_study_writes_over_a_file_that_it_varies() {
    let (desk, curve) = (Desk::new(), "re,cd\n100000,0.5\n");
    for name in ["a.csv", "b.csv", "c.csv"] {
        desk.write(name, curve);
    }
    for command in ["sweep", "compare"] {
        let (status, _, stderr) = desk.run(&format!("{command} flight --vary aero.drag_curve=a.csv,b.csv,c.csv --vary launch.speed=9,20 --out b.csv"));
        assert_eq!((status, desk.read("b.csv").as_str()), (2, curve));
        assert_mentions(stderr, &["an input"]);
    }
}

#[test]
fn an_export_that_is_no_single_scene_says_what_it_is() {
    let desk = Desk::new();
    desk.run("compare flight --vary launch.speed=20,30 --out c.csv");
    desk.run("sweep flight --vary launch.speed=10,20 --out s.csv");
    for (file, status, words) in [
        ("c.csv", 2, "in c.csv.json"),
        ("c.csv.json", 2, "comparison"),
        ("s.csv.json", 0, "without its --vary"),
    ] {
        let (found, _, stderr) = desk.run(&format!("run {file}"));
        assert_eq!(found, status, "{file}");
        assert_mentions(stderr, &[words]);
    }
}

#[test]
fn a_sidecar_replaces_an_earlier_one_and_nobody_elses_file() {
    let desk = Desk::new();
    let commands = [
        "run flight --out n.csv",
        "compare flight --vary launch.speed=20,25 --out n.csv",
        "sweep flight --vary launch.speed=20,25 --out n.csv",
        "play table-tennis --set play.best_of=1 --out n.csv",
    ];
    for mine in [r#"{"my":1}"#, r#"{"kicklab":"notes"}"#, "", "not JSON"] {
        desk.write("n.csv.json", mine);
        for command in commands {
            let (status, _, stderr) = desk.run(command);
            assert_eq!(
                (status, desk.read("n.csv.json"), desk.file_count()),
                (2, mine.into(), 1)
            );
            assert_mentions(stderr, &["n.csv.json", "another name"]);
        }
    }
    std::fs::rename(
        desk.0.path().join("n.csv.json"),
        desk.0.path().join("n.csv.partial.json"),
    )
    .unwrap();
    assert_eq!(desk.run(commands[2]).0, 2);
    std::fs::remove_file(desk.0.path().join("n.csv.partial.json")).unwrap();
    for command in commands.iter().cycle().take(5) {
        assert_eq!(desk.run(command).0, 0, "{command}");
    }
}

#[test]
#[cfg(unix)]
fn the_slurm_recipe_gives_the_same_shard_whichever_tasks_are_submitted_with_it() {
    let arguments = |task_count: &str| {
        let recipe = format!(
            "kicklab() {{ echo \"$@\"; }}\n{}",
            include_str!("../../examples/sweep.sbatch")
        );
        let slurm = [
            ("SLURM_ARRAY_TASK_ID", "1"),
            ("SLURM_ARRAY_TASK_COUNT", task_count),
            ("SLURM_CPUS_PER_TASK", "2"),
        ];
        Desk::new()
            .command(Command::new("sh").args(["-c", &recipe]).envs(slurm))
            .1
    };
    for task_count in ["4", "2"] {
        assert_mentions(arguments(task_count), &["--shard 1/4", "part-0001.csv"]);
    }
}

#[test]
fn a_sweep_makes_a_run_for_each_row_of_a_table_and_a_grid_at_each() {
    let desk = Desk::new();
    let rows = "My kicks\nlaunch.speed;air.enabled;gravity\n10,5;FALSE;0\n20;False;0\n";
    desk.write("rows.csv", rows);
    let sweep = "sweep flight --set launch.elevation_deg=90 --rows rows.csv --out";
    desk.json(&format!("{sweep} table.csv --vary duration=1,2"));
    let table = desk.read("table.csv");
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let rows = reader.deserialize::<std::collections::HashMap<String, String>>();
    let heights = Vec::from_iter(rows.map(|row| row.unwrap()["end_z"].parse::<f64>().unwrap()));
    assert_eq!(heights.len(), 4);
    for (height, risen) in heights.into_iter().zip([10.5, 21.0, 20.0, 40.0]) {
        assert_near(height, RADIUS + risen, 1e-3);
    }
    for (rows, out, words) in [
        ("gravity\n1\n", "rows.csv", "rows.csv"),
        ("launch.sped,gravity\n1,2\n", "bad.csv", "launch.speed"),
        ("launch.speed\n1\n999\n", "bad.csv", "row 2"),
        ("launch.speed,gravity\n1,\n", "bad.csv", "line 2"),
        ("launch.speed\n", "bad.csv", "no values"),
    ] {
        desk.write("rows.csv", rows);
        let (status, _, stderr) = desk.run(&format!("{sweep} {out}"));
        assert_eq!(status, 2, "{rows}");
        assert_mentions(stderr, &[words]);
    }
}
