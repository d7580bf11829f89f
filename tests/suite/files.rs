//! Curves and scenes, as people save them.

use kicklab::Scene;

use crate::support::*;

#[test]
fn a_curve_reads_the_same_however_a_spreadsheet_saved_it() {
    for text in [
        "re,cd\n100000,0.5\n300000,0.2\n",
        "re,speed,cd\n[-],[m/s],[-]\n100000,7,0.5\n300000,21,0.2\n",
        "\u{feff}Tunnel run 3\r\n\r\nCd;Note;Reynolds number\r\n0,2;;300000\r\n;;\r\n0,5;first;1e5\r\n",
        "\"RE\"\t\"C_D\"\r100000\t .5\r300000\t0.2",
    ] {
        assert_eq!(
            with_file("aero.drag_curve", "drag.csv", text)
                .unwrap()
                .settings()
                .aero
                .drag_curve,
            [[1e5, 0.5], [3e5, 0.2]],
            "{text}"
        );
    }
    // A football at 10 m/s in air with a kinematic viscosity of 1.506e-5 m²/s.
    for text in [
        "speed_mps,cd\n10,0.5",
        "speed m/s,cd\n10,0.5",
        "Speed (km/h);Cd\n36;0,5",
        "speed,cd\nkm/h,-\n36,0.5",
    ] {
        let scene = with_file("aero.drag_curve", "drag.csv", text).unwrap();
        assert_near(
            scene.settings().aero.drag_curve[0][0],
            2.2 / 1.506e-5,
            200.0,
        );
    }
}

#[test]
fn an_ambiguous_curve_is_refused_with_its_line() {
    for (text, words) in [
        ("100000,0.5\n", &["header"][..]),
        ("speed,cd\nknots,-\n36,0.5\n", &["`knots`", "km/h"]),
        ("Re (10^5),cd\n3,0.5\n", &["`10^5`"]),
        ("re,cd,Cd\n100000,0.5,0.4\n", &["columns 2 and 3"]),
        ("re,cd\n\n100000,0,5\n", &["line 3", "decimal commas"]),
        ("re;cd\n100.000;0,5\n", &["line 2", "thousands"]),
        ("re,cd\n100000,0.5\n200000,n/a\n", &["line 3", "`n/a`"]),
        ("re,cd\n100000,0.5\n100000,0.4\n", &["lines 2 and 3"]),
    ] {
        assert_mentions(
            with_file("aero.drag_curve", "drag.csv", text).unwrap_err(),
            words,
        );
    }
}

#[test]
fn a_scene_from_windows_finds_its_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("traînée 1.csv"), "re,cd\n100000,0.5\n").unwrap();
    let text = "\u{feff}{\r\n\"aero\": {\"drag_curve\": \"traînée 1.csv\"}\r\n}";
    for bytes in [
        text.as_bytes().to_vec(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        std::fs::write(folder.path().join("scene.json"), bytes).unwrap();
        assert_eq!(
            Scene::read(&folder.path().join("scene.json"))
                .unwrap()
                .settings()
                .aero
                .drag_curve,
            [[1e5, 0.5]]
        );
    }
}
