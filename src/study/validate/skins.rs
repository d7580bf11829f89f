//! Balls other than the one that the football's skin was fitted to.

use std::f64::consts::TAU;

use super::{Figure, Source, first, impact, impact_figures, rebound, run, scene};
use crate::physics::BallId;
use crate::study::squeeze::Machine;
use crate::{Result, Simulation};

/// m/s, restitution, contact time in ms and deformation in mm.
const IGA: [[f64; 4]; 5] = [
    [9.05, 0.797, 8.5, 24.5],
    [11.36, 0.783, 8.3, 31.3],
    [13.68, 0.772, 7.9, 35.7],
    [16.27, 0.753, 7.7, 40.3],
    [19.46, 0.740, 7.4, 46.4],
];
/// The row whose restitution the loss was fitted to, and that loss tangent.
const IGA_FITTED: (usize, f64) = (2, 0.3);
const BARS_PER_PSI: f64 = 0.068_947_6;

/// The default skin, but for its loss.
pub fn deader_football() -> Result<Vec<Figure>> {
    const SOURCE: &str = "Iga et al. 2013";
    let ((fitted, loss), test, mut figures) = (IGA_FITTED, Source::Predicted(SOURCE), Vec::new());
    for (row, [speed, expected @ ..]) in IGA.into_iter().enumerate() {
        let found = impact(&format!(
            "ball.mass=0.426 ball.pressure_bar=0.9 ball.skin.loss_tangent={loss} launch.speed={speed}"
        ))?;
        let case = format!("Iga's ball at {speed} m/s");
        let of_loss = if row == fitted {
            Source::Fitted(SOURCE)
        } else {
            test
        };
        figures.extend(impact_figures(
            [of_loss, test],
            &case,
            (&expected, &[0.05; 2]),
            found,
        ));
    }
    let peak = |bar: f64| impact(&format!("launch.speed=15.5 ball.pressure_bar={bar}"));
    figures.push(Source::Context("Auger et al. 2020").figure(
        "Fall in peak force from 1.1 to 0.6 bar",
        "%",
        [19.7; 2],
        100.0 * (1.0 - peak(0.6)?[3] / peak(1.1)?[3]),
    ));
    Ok(figures)
}

/// Whether the middle of the cap lifts off the plate by more than the wall's thickness.
fn buckles(speed: f64) -> Result<bool> {
    let scene = scene("buckling", &format!("launch.speed={speed}"))?;
    let mut simulation = Simulation::new(&scene)?;
    while !simulation.is_finished() {
        simulation.advance_to(simulation.state().time() + 5e-5)?;
        let (model, state) = (simulation.model(), simulation.state());
        let (centre, nodes) = (state.motion().position, || model.nodes(state, BallId(0)));
        let under = nodes().filter(|node| node.z < centre.z);
        let pole = under.min_by(|a, b| {
            (a - centre)
                .xy()
                .norm()
                .total_cmp(&(b - centre).xy().norm())
        });
        let thickness = scene.settings().ball.skin.thickness;
        if nodes().any(|node| node.z < 0.01 * thickness) && pole.is_some_and(|it| it.z > thickness)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn table_tennis() -> Result<Vec<Figure>> {
    let [mut low, mut high] = [2.0, 10.0];
    for _ in 0..6 {
        let middle = (low + high) / 2.0;
        *(if buckles(middle)? {
            &mut high
        } else {
            &mut low
        }) = middle;
    }
    let name = "Table tennis, shell: the cap turns inward from";
    let onset =
        Source::Predicted("Rémond et al. 2022").widened(name, "m/s", [[5.5; 2], [4.0, 8.0]], high);
    let mut figures = vec![onset];
    for speed in [3.0, 8.0] {
        let ball = "ball.preset=table-tennis ball.model=shell duration=0.002";
        // That law is of a table, which yields, and not of steel.
        figures.push(Source::Context("Conti et al. 2026").figure(
            format!("Table tennis, shell: restitution at {speed} m/s"),
            "",
            [0.98 - 0.02 * speed; 2],
            impact(&format!("{ball} launch.speed={speed}"))?[0],
        ));
    }
    Ok(figures)
}

pub fn tennis() -> Result<Vec<Figure>> {
    const BALL: &str = "ball.preset=tennis ball.model=shell";
    const SPIN: f64 = 90.0;
    let (sample, progress) = (scene("drop-test", BALL)?, Default::default());
    let [light, heavy] = Machine::new(&sample, &progress)?.squeezes_under([15.57, 95.64])?;
    let name = "Tennis, shell: squeeze from 15.57 to 95.64 N";
    let mut figures =
        vec![Source::Fitted("ITF").figure(name, "mm", [5.6, 7.4], (heavy - light) * 1e3)];
    // The wall is one material, with no felt over it, and has a thin shell's inertia.
    let [struck, spun] = ["Cross 1999", "Cross 2005"].map(Source::Context);
    let at = |speed: u32| impact(&format!("{BALL} launch.speed={speed} duration=0.008"));
    let name = |what| format!("Tennis, shell: {what}");
    let fast = at(17)?;
    figures.extend([
        struck.figure(name("restitution at 4 m/s"), "", [0.76; 2], at(4)?[0]),
        struck.figure(name("restitution at 17 m/s"), "", [0.64; 2], fast[0]),
        struck.figure(name("contact time at 10 m/s"), "ms", [4.0, 4.5], at(10)?[1]),
        struck.figure(name("contact time at 17 m/s"), "ms", [4.0, 4.5], fast[1]),
    ]);
    let spinning = format!(
        "{BALL} launch.speed=6 launch.topspin_rps={} duration=0.008",
        SPIN / TAU
    );
    let left = first(&run("impact", &spinning)?, "bounce")?;
    let (kept, radius) = (-left.spin.x / SPIN, sample.settings().ball.radius);
    let tangential = left.velocity.y / (SPIN * radius) - kept;
    figures.extend([
        spun.figure(
            name("share of its spin that a drop keeps"),
            "",
            [0.26, 0.32],
            kept,
        ),
        spun.figure(
            name("tangential restitution of that drop"),
            "",
            [0.04, 0.12],
            tangential,
        ),
    ]);
    Ok(figures)
}

/// That ball was livelier than FIBA allows, so only the shape of its curve can be compared.
pub fn basketball() -> Result<Vec<Figure>> {
    const HEIGHT: f64 = 2.05;
    let at = |psi: f64| {
        let bar = psi * BARS_PER_PSI;
        let ball =
            format!("ball.preset=basketball ball.pressure_bar={bar} launch.clearance={HEIGHT}");
        Ok(Source::Context("arXiv 2202.03034").figure(
            format!("Basketball at {psi} psi: root of the rebound over the drop"),
            "",
            [((psi + 0.80) / (psi + 4.67)).sqrt(); 2],
            (rebound(&ball)? / HEIGHT).sqrt(),
        ))
    };
    [0.0, 2.0, 4.0, 8.0, 13.0].into_iter().map(at).collect()
}
