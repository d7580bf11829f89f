//! The squeeze, the modes, and a material's fit.

use kicklab::record::Progress;
use kicklab::study::modes::modes;
use kicklab::study::squeeze::squeeze;
use kicklab::study::standard::standard;

use crate::support::*;

#[test]
fn a_squeeze_gives_an_axisymmetric_solvers_force_and_comes_back_the_same_way() {
    for (bar, metres, force) in [
        (0.0, 0.008, 39.0),
        (0.3, 0.03, 420.1),
        (0.8, 0.01, 140.7),
        (0.8, 0.06, 1763.2),
    ] {
        let ball = scene("drop-test", &format!("ball.pressure_bar={bar}"));
        let curve = squeeze(&ball, metres, &Progress::default()).unwrap();
        let turn = curve.turn();
        assert_near(curve.force[turn] / force, 1.0, 0.04);
        assert_near(curve.force[turn + 6] / curve.force[turn - 6], 1.0, 0.02);
    }
}

#[test]
fn a_shells_first_three_families_of_modes_are_lambs_and_kalninss() {
    let ball = scene(
        "drop-test",
        "ball.preset=table-tennis ball.model=shell ball.radius=0.0198",
    );
    let found = modes(&ball, 21, &Progress::default()).unwrap().frequencies;
    let expected = [vec![7399.0; 5], vec![8821.0; 7], vec![9426.0; 9]].concat();
    assert_eq!(found.len(), expected.len());
    (found.iter().zip(expected))
        .for_each(|(found, expected)| assert_near(found / expected, 1.0, 0.02));
}

#[test]
fn each_preset_passes_its_standard_and_with_twice_the_loss_fails_its_rebound() {
    for (preset, has_rebound_limits) in [
        ("football", true),
        ("football-4", false),
        ("futsal", true),
        ("basketball", true),
        ("volleyball", false),
        ("american-football", false),
        ("tennis", true),
        ("table-tennis", true),
    ] {
        let failed = |changes: &str| {
            let ball = scene("drop-test", &format!("ball.preset={preset} {changes}"));
            Vec::from_iter(standard(&ball, &Progress::default()).unwrap().failed())
        };
        assert_eq!(failed("ball.model=shell"), [""; 0], "{preset}");
        assert_eq!(failed("ball.model=rigid"), [""; 0], "{preset}");
        let ball = scene("drop-test", &format!("ball.preset={preset}"));
        let loss = 2.0 * ball.settings().ball.skin.loss_tangent;
        let deadened = failed(&format!("ball.model=shell ball.skin.loss_tangent={loss}"));
        assert_eq!(
            deadened.iter().any(|name| name.starts_with("rebound")),
            has_rebound_limits,
            "{preset}"
        );
    }
}
