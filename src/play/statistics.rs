//! What a match came to.

use serde::Serialize;

use super::{Call, Intent, StrokeKind};
use crate::Vec3;
use crate::physics::Motion;

/// One stroke.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StrokeRecord {
    /// Into the match, s.
    pub t: f64,
    /// From 1.
    pub point: u32,
    /// Its place in the rally; the serve is 1.
    pub shot: usize,
    /// 0 is A and 1 is B.
    pub player: usize,
    /// How it was hit.
    pub kind: StrokeKind,
    /// What it was for.
    pub intent: Intent,
    /// For a right-handed player.
    pub is_forehand: bool,
    /// From 0 to 1.
    pub risk: f64,
    /// From 0, when spent, to 1.
    pub stamina: f64,
    /// How the ball left the racket.
    pub launch: Motion,
    /// Where it was aimed.
    pub target: Vec3,
    /// Where it first bounced across the net, or would have.
    pub landing: Option<Vec3>,
    /// What became of it.
    pub call: Call,
}

/// One player's part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct PlayerStatistics {
    /// Won.
    pub points: u32,
    /// Won, in all sets.
    pub games: u32,
    /// Serves included, and lets left out.
    pub strokes: u32,
    /// Of those, how many landed in.
    pub landed: u32,
    /// Strokes that were not returned, aces included.
    pub winners: u32,
    /// Serves that were not returned.
    pub aces: u32,
    /// Points lost by a stroke, serves included.
    pub errors: u32,
    /// Strokes that the player came forward behind.
    pub net_approaches: u32,
    /// Of the strokes, m/s.
    pub mean_speed: f64,
    /// Of the fastest stroke, m/s.
    pub top_speed: f64,
}

/// What the points that are over came to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Statistics {
    /// How many there are.
    pub points: u32,
    /// Strokes in a point, from the serve that counted to the last stroke, in or not.
    pub mean_rally: f64,
    /// The most strokes in any point.
    pub longest_rally: usize,
    /// A and B.
    pub players: [PlayerStatistics; 2],
}

impl Statistics {
    /// Takes a `rally` that ended with a `call` on `player`.
    pub(super) fn note(
        &mut self,
        rally: &[StrokeRecord],
        call: Call,
        player: usize,
        ends_game: bool,
    ) {
        for stroke in rally.iter().filter(|stroke| stroke.call != Call::Let) {
            let (own, speed) = (
                &mut self.players[stroke.player],
                stroke.launch.velocity.norm(),
            );
            own.strokes += 1;
            own.landed += u32::from(!stroke.call.is_fault());
            own.net_approaches += u32::from(stroke.intent == Intent::ApproachNet);
            own.mean_speed += (speed - own.mean_speed) / f64::from(own.strokes);
            own.top_speed = own.top_speed.max(speed);
        }
        let Some(winner) = call.winner(player) else {
            return;
        };
        self.points += 1;
        self.mean_rally += (rally.len() as f64 - self.mean_rally) / f64::from(self.points);
        self.longest_rally = self.longest_rally.max(rally.len());
        self.players[winner].points += 1;
        self.players[winner].games += u32::from(ends_game);
        self.players[player].winners += u32::from(call == Call::Winner);
        self.players[player].aces += u32::from(call == Call::Winner && rally.len() == 1);
        self.players[player].errors += u32::from(winner != player);
    }
}
