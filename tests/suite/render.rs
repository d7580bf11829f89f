//! What the renderer draws.

use std::io::Write;

use kicklab::render::{Camera, Image, Picture, Renderer, Viewpoint};

use crate::support::*;

/// A renderer, if there is a graphics adapter. In CI there has to be one.
fn renderer(test: &str) -> Option<Renderer> {
    let found = Renderer::without_window();
    if let Err(error) = &found {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        // Past the test harness, which hides what `eprintln!` says in a test that passes.
        std::io::stderr()
            .write_all(format!("SKIPPED {test}: {error}\n").as_bytes())
            .unwrap();
    }
    found.ok()
}

fn draw(renderer: &mut Renderer, changes: &str, t: f64, viewpoint: Viewpoint) -> Image {
    let mut simulation = start("free-kick", changes);
    let (model, state) = simulation.look_at(t).unwrap();
    let pose = model.pose(&state);
    renderer
        .image(
            &Picture::new(model, &model.frame(&state), &pose),
            &Camera::new(viewpoint, model),
            [300, 300],
        )
        .unwrap()
}

fn share(image: &Image, is_counted: impl Fn([i32; 3]) -> bool) -> f64 {
    image
        .pixels
        .iter()
        .filter(|pixel| is_counted(pixel.map(i32::from)))
        .count() as f64
        / image.pixels.len() as f64
}

#[test]
fn every_ball_is_round_and_black_and_white_on_green_turf() {
    let Some(mut renderer) = renderer("the ball's picture") else {
        return;
    };
    for model in ["shell", "rigid", "lattice"] {
        let image = draw(
            &mut renderer,
            &format!("venue=open ball.model={model}"),
            0.0,
            Viewpoint::Close,
        );
        // Eight radii away, a sphere's outline has a tangent of 1/√63; the picture's half height has 0.36.
        let disc = std::f64::consts::PI / 63.0 / (2.0f64 * 0.36).powi(2);
        let turned = draw(
            &mut renderer,
            &format!("venue=open ball.model={model} launch.orientation_deg.z=40"),
            0.0,
            Viewpoint::Close,
        );
        let changed = image
            .pixels
            .iter()
            .zip(&turned.pixels)
            .filter(|(a, b)| a != b)
            .count() as f64
            / 9e4;
        assert!(
            (0.3 * disc..1.05 * disc).contains(&changed),
            "{model}: turning the ball changes {changed} of the picture"
        );
        // Pentagons are 28% of a football.
        assert_near(
            share(&image, |[red, green, blue]| red.max(green).max(blue) < 45) / disc,
            0.28,
            0.1,
        );
        assert!(
            share(&image, |[red, green, blue]| green > red + 20
                && green > blue + 20)
                > 0.4
        );
    }
}

#[test]
fn a_finer_net_shows_more_twine() {
    let Some(mut renderer) = renderer("the net's picture") else {
        return;
    };
    let mut white = |changes: &str| {
        share(
            &draw(&mut renderer, changes, 0.0, Viewpoint::Goal),
            |pixel| pixel.iter().all(|&part| part > 190),
        )
    };
    assert!(white("net.mesh_size=0.1 net.twine_diameter=0.01") > white("net.mesh_size=0.4") + 0.01);
}
