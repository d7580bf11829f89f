//! What the renderer draws.

use kicklab::Scene;
use kicklab::render::{Film, Image, Overlay, Renderer, Viewpoint};

use crate::support::*;

fn still(
    renderer: &mut Renderer,
    scene: &Scene,
    t: f64,
    viewpoint: Viewpoint,
    overlays: &[Overlay],
) -> Image {
    let film = Film {
        size: [300, 300],
        viewpoint: Some(viewpoint),
        overlays: overlays.into(),
        from: t,
        ..Film::default()
    };
    film.still(scene, renderer).unwrap()
}

fn draw(renderer: &mut Renderer, changes: &str, t: f64, viewpoint: Viewpoint) -> Image {
    let kick = scene("free-kick", &format!("duration=1.2 {changes}"));
    still(renderer, &kick, t, viewpoint, &[])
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
        still(
            &mut renderer,
            &scene(experiment, ""),
            t,
            viewpoint,
            overlays,
        )
    };
    let plain = draw("impact", 0.007, Viewpoint::Close, &[]);
    for &overlay in Overlay::ALL {
        let changed = draw("impact", 0.007, Viewpoint::Close, &[overlay])
            .pixels
            .iter()
            .zip(&plain.pixels)
            .filter(|(a, b)| a != b)
            .count();
        assert!(changed > 45, "{overlay:?}");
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
fn a_solid_of_any_shape_is_drawn_in_its_surfaces_colour_with_a_shadow() {
    let Some(mut renderer) = renderer("solids") else {
        return;
    };
    for shape in [
        r#""size":[1,1,0.1]"#,
        r#""shape":"sphere","radius":0.5"#,
        r#""shape":"cylinder","radius":0.5,"length":0.1"#,
        r#""shape":"ring","radius":0.5,"bar_radius":0.2"#,
    ] {
        let solid = format!(r#"solids=[{{{shape},"position":[0.6,1.5,0.7],"surface":"clay"}}]"#);
        let changes = format!("duration=0.01 ground.surface=concrete {solid}");
        let image = still(
            &mut renderer,
            &scene("flight", &changes),
            0.0,
            Viewpoint::Top,
            &[],
        );
        let clay = share(&image, |[red, green, _]| red > green + 40);
        let shade = share(&image, |[red, _, blue]| {
            (70..115).contains(&red) && blue > red + 4
        });
        assert!(clay > 0.04 && shade > 0.01, "{shape}: {clay}, {shade}");
    }
}

#[test]
fn each_ball_has_the_look_of_its_own_sport() {
    let Some(mut renderer) = renderer("several balls") else {
        return;
    };
    let image = still(
        &mut renderer,
        &scene("stacked-drop", ""),
        0.0,
        Viewpoint::Close,
        &[],
    );
    let felt = share(&image, |[red, green, blue]| green > red && red > blue + 50);
    let pentagons = share(&image, |pixel| pixel.iter().all(|part| *part < 45));
    assert!(felt > 0.05 && pentagons > 0.005, "{felt}, {pentagons}");
}

#[test]
fn a_still_has_the_legend_of_its_overlay_and_a_harder_ball_is_a_warmer_colour() {
    let Some(mut renderer) = renderer("legends") else {
        return;
    };
    let [soft, hard] = [0.4, 1.4].map(|bar| {
        let ball = scene("impact", &format!("ball.pressure_bar={bar}"));
        still(
            &mut renderer,
            &ball,
            0.0,
            Viewpoint::Close,
            &[Overlay::Strain],
        )
    });
    let middle = |image: &Image| i32::from(image.pixels[150 * 300 + 150][0]);
    assert!(middle(&hard) > middle(&soft) + 40);
    let is_top_of_ramp = |it: &[u8; 3]| it[0] > 230 && it[1] > 230 && it[2] < 110;
    assert!(soft.pixels[260 * 300..].iter().any(is_top_of_ramp));
}

#[test]
fn the_keeper_dives_toward_the_ball() {
    let Some(mut renderer) = renderer("the keeper") else {
        return;
    };
    let mut shirt_at = |t: f64| {
        let image = draw(&mut renderer, "keeper.enabled=true", t, Viewpoint::Goal);
        let is_shirt = |it: &[u8; 3]| {
            it[0] > 130 && it[1] > 115 && it[0] > it[1] && it[1] > it[0] - 40 && it[2] < 70
        };
        let columns = Vec::from_iter(
            (0..)
                .zip(&image.pixels)
                .filter(|(_, it)| is_shirt(it))
                .map(|(place, _)| f64::from(place % 300)),
        );
        columns.iter().sum::<f64>() / columns.len() as f64
    };
    let crossing = first(&run("free-kick", "duration=1.2"), "goal_line");
    // From behind the goal, +x is to the left.
    assert!((shirt_at(0.0) - shirt_at(crossing.t - 0.04)) * crossing.position.x.signum() > 15.0);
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

#[test]
fn an_animation_of_no_frames_a_second_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let film = Film {
        fps: 0,
        ..Film::default()
    };
    let path = folder.path().join("drop.gif");
    let saved = film.save(&scene("drop-test", ""), &path, &Default::default());
    assert_mentions(saved.unwrap_err(), &["`fps`"]);
}
