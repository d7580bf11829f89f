//! What the renderer draws.

use kicklab::render::{Camera, Film, Image, Overlay, Picture, Renderer, Sight, Viewpoint};

use crate::support::*;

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

#[test]
fn every_overlay_shows_and_every_venue_has_its_surface() {
    let Some(mut renderer) = renderer("overlays and venues") else {
        return;
    };
    let mut draw = |experiment: &str, t: f64, viewpoint, overlays: &[Overlay]| {
        let mut simulation = start(experiment, "");
        let (model, state) = simulation.look_at(t).unwrap();
        let (frame, pose) = (model.frame(&state), model.pose(&state));
        let mut picture = Picture::of_venue(model, frame.motion.position);
        picture.add_run(
            Sight {
                model,
                frame: &frame,
                pose: &pose,
                tensions: &model.tensions(&state),
            },
            None,
            overlays,
        );
        renderer
            .image(&picture, &Camera::new(viewpoint, model), [200, 200])
            .unwrap()
    };
    let plain = draw("impact", 0.007, Viewpoint::Close, &[]);
    for &overlay in Overlay::ALL {
        let changed = draw("impact", 0.007, Viewpoint::Close, &[overlay])
            .pixels
            .iter()
            .zip(&plain.pixels)
            .filter(|(a, b)| a != b)
            .count();
        assert!(changed > 20, "{overlay:?}");
    }
    for (experiment, strongest) in [
        ("table-tennis", 2),
        ("tennis", 2),
        ("pool", 2),
        ("snooker", 1),
    ] {
        let image = draw(experiment, 0.0, Viewpoint::Top, &[]);
        assert!(
            share(&image, |pixel| pixel[strongest] > pixel[0] + 50
                && pixel[strongest] >= pixel[3 - strongest])
                > 0.15,
            "{experiment}"
        );
    }
}

#[test]
fn an_animation_has_a_frame_for_each_moment() {
    if renderer("animations").is_none() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [gif, apng] = ["drop.gif", "drop.apng"].map(|name| folder.path().join(name));
    let film = Film {
        size: [64, 48],
        fps: 10,
        ..Film::default()
    };
    [&gif, &apng].into_iter().for_each(|path| {
        film.save(&scene("drop-test", "duration=1"), path, &Default::default())
            .unwrap()
    });
    let open = |path| std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let frames: Vec<_> = gif::Decoder::new(open(gif))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(
        frames.len() == 11
            && frames.iter().all(|frame| frame.delay == 10)
            && frames[0].buffer != frames[6].buffer
    );
    assert_eq!(
        png::Decoder::new(open(apng))
            .read_info()
            .unwrap()
            .info()
            .animation_control
            .unwrap()
            .num_frames,
        11
    );
}
