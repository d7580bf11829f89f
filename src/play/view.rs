//! What a player, computer or human, has to go on.

use super::Player;
use super::game::Game;
use super::path::Path;
use crate::Vec3;
use crate::scene::Settings;

/// What a player can see in one tick of a rally.
pub struct View<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub path: &'a Path,
    /// Ticks since the last stroke.
    pub now: usize,
    pub own: Player,
    pub opponent: Player,
    /// The ball is not a serve.
    pub may_volley: bool,
}

impl View<'_> {
    /// Of running, m/s.
    pub fn speed(&self) -> f64 {
        self.settings.play.run_speed * (0.75 + 0.25 * self.own.stamina)
    }

    /// How far the ball at `tick` is past the reach of a player at `place`, m. A table is leant over.
    pub fn out_of_reach(&self, place: Vec3, tick: usize) -> f64 {
        let (ball, [lowest, _, highest]) = (self.path.at(tick).position, self.game.heights);
        let mut offset = (ball - place).xy();
        if self.game.court.is_table && ball.y.abs() < place.y.abs() {
            offset.y *= 0.55;
        }
        let is_playable = ball.y * self.own.end > 3.0 * self.settings.ball.radius
            && (lowest.max(1.2 * self.settings.ball.radius)..=highest).contains(&ball.z);
        if is_playable {
            offset.norm() - self.settings.play.reach
        } else {
            f64::INFINITY
        }
    }
}
