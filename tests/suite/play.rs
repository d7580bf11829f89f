//! Matches, and their players.

use kicklab::play::{Call, Input, Match, Statistics, TICK, bisector};
use kicklab::record::Progress;
use kicklab::scene::{Kind, Need, PARAMETERS};
use kicklab::sport::venue::court::Court;
use kicklab::{Summary, Vec3};

use crate::support::*;

const GAMES: [&str; 2] = ["tennis", "table-tennis"];

pub fn new_match(game: &str, changes: &str) -> Match {
    let mut scene = scene(game, "").for_match();
    scene
        .assign(&changes.split_whitespace().collect::<Vec<_>>())
        .unwrap();
    Match::new(&scene).unwrap()
}

fn played(game: &str, changes: &str, games: u32) -> Statistics {
    let mut played = new_match(game, changes);
    played.play(Some(games), &Progress::default()).unwrap();
    *played.statistics()
}

#[test]
fn the_bisector_halves_the_angle() {
    let from = Vec3::new(3.0, 12.0, 0.0);
    let place = bisector(from, -1.0, 8.0, [4.115, 11.885]);
    let [left, right] =
        [-4.115, 4.115].map(|x| (Vec3::new(x, -11.885, 0.0) - from).angle(&(place - from)));
    assert_near((left - right).abs() + (place.y + 8.0).abs(), 0.0, 1e-12);
}

#[test]
fn whole_matches_end_by_the_rules_and_repeat_with_their_seed() {
    for (game, changes) in [
        ("tennis", ""),
        ("arcade-tennis", "seed=1"),
        ("table-tennis", "play.best_of=5"),
    ] {
        let [one, two] = [(); 2].map(|()| {
            let mut played = new_match(game, changes);
            played.play(None, &Progress::default()).unwrap();
            played
        });
        assert!(one.strokes() == two.strokes() && one.score().winner().is_some());
        for [high, low] in one
            .score()
            .finished
            .iter()
            .map(|&[a, b]| [a.max(b), a.min(b)])
        {
            assert!(if game == "table-tennis" {
                (high == 11 && low < 10) || (high > 11 && high == low + 2)
            } else {
                (high == 6 && low < 5) || (high == 7 && low > 4)
            });
        }
        // A stroke, as a scene, lands where it did.
        for stroke in one
            .strokes()
            .iter()
            .filter(|stroke| stroke.shot > 1 && stroke.call == Call::In)
            .take(20)
        {
            let alone = Summary::of(&one.scene_of(stroke)).unwrap();
            assert!(
                alone
                    .motions_at("bounce")
                    .any(|bounce| (bounce.position - stroke.landing.unwrap()).norm() < 1e-3)
            );
        }
    }
}

#[test]
fn equal_players_share_200_games_and_an_expert_beats_a_beginner() {
    for game in GAMES {
        assert!((80..=120).contains(&played(game, "", 200).players[0].games));
        assert!(
            played(game, "play.a.level=beginner play.b.level=expert", 200).players[1].games >= 180
        );
    }
}

#[test]
fn the_levels_land_60_80_and_95_in_a_hundred() {
    for game in ["tennis", "arcade-tennis", "table-tennis"] {
        for (level, share, games) in [
            ("beginner", 60.0, 60),
            ("intermediate", 80.0, 30),
            ("expert", 95.0, 8),
        ] {
            let [a, b] = played(
                game,
                &format!("play.a.level={level} play.b.level={level}"),
                games,
            )
            .players;
            assert_near(
                100.0 * f64::from(a.landed + b.landed) / f64::from(a.strokes + b.strokes),
                share,
                5.0,
            );
        }
    }
}

#[test]
fn aggressive_players_have_shorter_rallies_and_come_forward_more() {
    for game in GAMES {
        let [aggressive, defensive] = ["aggressive", "defensive"].map(|style| {
            played(
                game,
                &format!("play.a.style={style} play.b.style={style}"),
                60,
            )
        });
        let approaches = |statistics: Statistics| {
            statistics
                .players
                .iter()
                .map(|player| player.net_approaches)
                .sum::<u32>()
        };
        assert!(
            aggressive.mean_rally < 0.8 * defensive.mean_rally
                && approaches(aggressive) > approaches(defensive),
            "{game}: {aggressive:?} {defensive:?}"
        );
    }
}

#[test]
fn every_play_parameter_changes_the_match() {
    let strokes = |changes: &str| {
        let mut played = new_match("tennis", changes).with_human();
        (0..400).for_each(|tick| {
            played
                .tick(&Input {
                    charging: true,
                    swing: tick == 0,
                    ..Input::default()
                })
                .unwrap()
        });
        let mut watched = new_match("tennis", changes);
        watched.play(Some(14), &Progress::default()).unwrap();
        (
            played.strokes().to_vec(),
            watched.strokes().to_vec(),
            watched.score().clone(),
        )
    };
    let usual = strokes("");
    for parameter in PARAMETERS
        .iter()
        .filter(|parameter| parameter.needs.contains(&Need::Match))
    {
        let value = match parameter.kind {
            Kind::Choice(words) => words[0].to_owned(),
            Kind::Number { slider, whole, .. } => {
                slider[usize::from(!whole && parameter.key != "play.meter_rate")].to_string()
            }
            _ => panic!("{} is of a new kind", parameter.key),
        };
        assert!(
            strokes(&format!("{}={value}", parameter.key)) != usual,
            "{} does nothing",
            parameter.key
        );
    }
}

/// Serves, runs across to the return, and presses so that the racket meets the ball `late`
/// ticks after it passes. Returns the match once that swing is over.
fn human_return(game: &str, late: i32) -> Match {
    let mut played = new_match(
        game,
        "play.b.error_deg=0 play.b.style=defensive play.reach=1.2",
    )
    .with_human();
    played
        .tick(&Input {
            swing: true,
            ..Input::default()
        })
        .unwrap();
    while played.strokes().len() < 2 {
        played.tick(&Input::default()).unwrap();
    }
    let (path, own) = (played.predicted_path(), played.players()[0].position);
    let passing = path.iter().position(|point| point.y < own.y).unwrap();
    for tick in 1..2 * passing as i32 + 40 {
        let across =
            ((path[passing].x - played.players()[0].position.x) / (2.0 * TICK)).clamp(-1.0, 1.0);
        played
            .tick(&Input {
                movement: [across, 0.0],
                swing: tick == 2 * passing as i32 - 9 + late,
                ..Input::default()
            })
            .unwrap();
    }
    played
}

#[test]
fn a_timed_stroke_lands_where_it_is_aimed_and_in_table_tennis_timing_moves_it() {
    let miss = |played: &Match| {
        played.strokes().get(2).map(|stroke| {
            stroke
                .landing
                .map_or(9.0, |landing| (landing - stroke.target).xy().norm())
        })
    };
    assert!(miss(&human_return("tennis", -20)).unwrap() < 2.5);
    let [timed, early] = [0, -14].map(|late| miss(&human_return("table-tennis", late)).unwrap());
    assert!(timed < 0.12 && early > timed + 0.1, "{timed} {early}");
    let missed = human_return("table-tennis", -100);
    assert_eq!(
        (miss(&missed), missed.human().unwrap().miss),
        (None, Some("Too early"))
    );
}

#[test]
fn a_table_tennis_ball_is_obstructed_only_above_the_table_or_on_its_way_there() {
    let swing_at = |position: [f64; 3], velocity: [f64; 3]| {
        let ball = kicklab::physics::Motion {
            position: position.into(),
            velocity: velocity.into(),
            ..Default::default()
        };
        Call::Out.when_volleyed(&Court::TABLE_TENNIS, &ball)
    };
    assert_eq!(swing_at([0.0, 1.3, 0.3], [0.0, 8.0, -1.0]), Call::Volleyed);
    assert_eq!(swing_at([0.9, 0.8, 0.3], [-4.0, 6.0, -1.0]), Call::Volleyed);
    assert_eq!(swing_at([0.0, 1.5, 0.3], [0.0, 8.0, -1.0]), Call::Out);
    assert_eq!(swing_at([0.9, 0.8, 0.3], [1.0, 6.0, -1.0]), Call::Out);
}

#[test]
fn a_screen_over_the_net_stops_every_serve_and_a_moving_solid_is_refused() {
    let screen = r#"solids=[{"size":[30,0.1,20],"position":[0,0,11]}]"#;
    let statistics = played("tennis", screen, 1);
    assert!(statistics.points >= 4 && statistics.longest_rally <= 1);
    let moving = scene("tennis", &format!("{screen} solids.0.mass=1")).for_match();
    assert_mentions(Match::new(&moving).err().unwrap(), &["`solids.0`", "fixed"]);
}
