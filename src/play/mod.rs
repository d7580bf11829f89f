//! Tennis and table tennis between computer and human players. Physics knows nothing of it.
//!
//! A stroke's whole path is simulated as it is hit. The players then move in ticks beside it,
//! until one of them hits the ball again or the rules end the point.
//!
//! ```
//! use kicklab::{Scene, play::Match};
//!
//! let mut played = Match::new(&Scene::experiment("tennis")?)?;
//! played.play(Some(1), &Default::default())?;
//! assert!(played.statistics().points >= 4);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod computer;
mod export;
mod game;
mod human;
mod launch;
mod path;
mod point;
mod rules;
mod score;
mod statistics;
mod strategy;
mod view;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use computer::Phase;
pub use game::StrokeKind;
pub use human::{Human, Input};
pub use rules::{Call, Service};
pub use score::Score;
pub use statistics::{PlayerStatistics, Statistics, StrokeRecord};
pub use strategy::{Intent, bisector};

use crate::error::bad_input;
use crate::physics::Motion;
use crate::record::Progress;
use crate::scene::BallModel;
use crate::sport::Arena;
use crate::{Result, Scene, Vec3};
use computer::Computer;
use game::Game;
use launch::Launcher;
use path::Path;

/// The time step of the players and the rules, s.
pub const TICK: f64 = 0.005;
const PLAYER_NAMES: [&str; 2] = ["A", "B"];

/// A player's body.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Player {
    /// Of the feet, on the floor's plan, m.
    pub position: Vec3,
    /// −1 for the end at negative y, 1 for the other.
    pub end: f64,
    /// From 0 to 1.
    pub stamina: f64,
    /// What the player is doing.
    pub phase: Phase,
}

/// Where a point has got to.
#[derive(Debug, Clone)]
enum Stage {
    /// The server has the ball.
    Ready,
    Toss,
    Rally(Box<Path>),
    /// The ball runs on after the point; it was this many ticks into its path.
    Over(Box<Path>, usize),
}

/// A match in the course of being played.
#[derive(Debug, Clone)]
pub struct Match {
    launcher: Launcher,
    game: &'static Game,
    random: ChaCha8Rng,
    score: Score,
    players: [Player; 2],
    computers: [Computer; 2],
    /// In place of player A's computer.
    human: Option<Human>,
    stage: Stage,
    /// Since the stage began, and since the match did.
    stage_ticks: usize,
    ticks: u64,
    strokes: Vec<StrokeRecord>,
    /// In the rally so far.
    rally: usize,
    lets_in_a_row: u32,
    statistics: Statistics,
    last_call: Option<(Call, usize)>,
}

impl Match {
    /// Two computer players, in the venue and with the ball and the `play` keys of `scene`.
    ///
    /// # Errors
    /// A venue without a net, or a model that cannot play there.
    pub fn new(scene: &Scene) -> Result<Self> {
        let settings = scene.settings();
        let court = settings.venue.court().ok_or_else(|| {
            bad_input!("a match needs a net to play across; set venue=tennis or table-tennis")
        })?;
        if !matches!(settings.ball.model, BallModel::Rigid | BallModel::Arcade)
            || settings.ground.surface.material().is_none()
            || settings.gravity < 1.0
        {
            return Err(bad_input!(
                "a match needs a ground, gravity, and ball.model=rigid or, for tennis, arcade; set them"
            ));
        }
        let game = if court.is_table {
            &Game::TABLE_TENNIS
        } else {
            &Game::TENNIS
        };
        let mut random = ChaCha8Rng::seed_from_u64(settings.seed);
        random.set_stream(crate::scene::Stream::Players as u64);
        let player = Player {
            position: Vec3::zeros(),
            end: -1.0,
            stamina: 1.0,
            phase: Phase::Idle,
        };
        let mut new = Self {
            launcher: Launcher::new(scene, game)?,
            game,
            score: Score::new(
                court.is_table,
                settings.play.best_of,
                usize::from(random.random::<bool>()),
            ),
            random,
            players: [player; 2],
            computers: Computer::pair(settings),
            human: None,
            stage: Stage::Ready,
            stage_ticks: 0,
            ticks: 0,
            strokes: Vec::new(),
            rally: 0,
            lets_in_a_row: 0,
            statistics: Statistics::default(),
            last_call: None,
        };
        new.take_places();
        Ok(new)
    }

    /// Hands player A to a human, whose [`Input`] each tick takes. The human serves first.
    #[must_use]
    pub fn with_human(mut self) -> Self {
        self.human = Some(Human::default());
        self.score = Score::new(
            self.game.court.is_table,
            self.launcher.settings().play.best_of,
            0,
        );
        self.take_places();
        self
    }

    /// Plays to the end of the match or, with a number of `games`, match after match until so
    /// many are over.
    ///
    /// # Errors
    /// As [`Match::tick`], and a match that is cancelled.
    pub fn play(&mut self, games: Option<u32>, progress: &Progress) -> Result<()> {
        let played = |statistics: &Statistics| {
            statistics
                .players
                .iter()
                .map(|player| player.games)
                .sum::<u32>()
        };
        progress.expect(games.unwrap_or(0).into());
        while games.map_or(self.score.winner().is_none(), |games| {
            played(&self.statistics) < games
        }) {
            if self.score.winner().is_some() {
                self.score = self.score.rematch();
            }
            let before = played(&self.statistics);
            self.tick(&Input::default())?;
            if played(&self.statistics) > before {
                progress.advance(1)?;
            }
        }
        Ok(())
    }

    /// The venue and the ball.
    pub fn model(&self) -> &Arena {
        self.launcher.model()
    }

    /// Where the ball is now, and how it moves.
    pub fn ball(&self) -> Motion {
        match &self.stage {
            Stage::Rally(path) => path.at(self.stage_ticks),
            Stage::Over(path, start) => path.at(start + self.stage_ticks),
            Stage::Ready => self.game.tossed(&self.players[self.score.server()], 0.0),
            Stage::Toss => self.game.tossed(
                &self.players[self.score.server()],
                self.stage_ticks as f64 * TICK,
            ),
        }
    }

    /// Where the ball will go from here, until the point would end.
    pub fn predicted_path(&self) -> Vec<Vec3> {
        let Stage::Rally(path) = &self.stage else {
            return Vec::new();
        };
        (self.stage_ticks..path.dead)
            .step_by(2)
            .map(|tick| path.at(tick).position)
            .collect()
    }

    /// How far from a player the ball can be hit, m.
    pub fn reach(&self) -> f64 {
        self.launcher.settings().play.reach
    }

    /// Players A and B.
    pub fn players(&self) -> &[Player; 2] {
        &self.players
    }

    /// The state of the human's controls.
    pub fn human(&self) -> Option<&Human> {
        self.human.as_ref()
    }

    /// The [`Input::aim`] that is nearest to a `point` of the playing surface.
    pub fn aim_for(&self, point: Vec3) -> Option<[f64; 2]> {
        let (human, service) = (self.human.as_ref()?, self.human_service());
        let [middle, corner] =
            [0.0, 1.0].map(|part| human.target(self.game, &self.players[0], service, [part; 2]));
        Some([0, 1].map(|axis| ((point - middle)[axis] / (corner - middle)[axis]).clamp(-1.0, 1.0)))
    }

    fn human_service(&self) -> Option<Service> {
        (self.score.server() == 0 && matches!(self.stage, Stage::Ready | Stage::Toss))
            .then(|| self.score.service())
    }

    /// Where the human's next stroke is aimed.
    pub fn aiming_point(&self) -> Option<Vec3> {
        let human = self.human.as_ref()?;
        Some(human.target(
            self.game,
            &self.players[0],
            self.human_service(),
            human.input.aim,
        ))
    }

    /// Whether the server is yet to toss the ball.
    pub fn awaits_serve(&self) -> bool {
        matches!(self.stage, Stage::Ready)
    }

    /// As it stands.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// How the last rally ended, and who hit its last stroke.
    pub fn last_call(&self) -> Option<(Call, usize)> {
        self.last_call
    }

    /// Since the first point, pauses included, s.
    pub fn time(&self) -> f64 {
        self.ticks as f64 * TICK
    }

    /// Every stroke so far.
    pub fn strokes(&self) -> &[StrokeRecord] {
        &self.strokes
    }

    /// Of the points that are over.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// The scene that repeats one stroke.
    pub fn scene_of(&self, stroke: &StrokeRecord) -> Scene {
        let mut scene = self.launcher.scene_for(&stroke.launch);
        scene.description = format!(
            "A {} by player {}, from a match.",
            stroke.kind.word(),
            PLAYER_NAMES[stroke.player]
        );
        scene
    }
}
