//! The clock: playing, looping, replaying, and holding a ball.

use super::Session;
use super::player::Order;
use super::replay::Replay;
use crate::Vec3;
use crate::physics::Event;

/// A frame that took longer than this, s, moves the run on by no more.
const LONGEST_FRAME: f64 = 0.25;
/// The real-time rate is averaged over about this long, s.
const RATE_SMOOTHING: f64 = 0.5;
/// The reels stand in for the physics from this speed up, with moments no older than this, s.
const BRIDGED_RATE: f64 = 0.5;
const LONGEST_GAP: f64 = 0.05;
/// A held ball is this far behind the hand, s, and goes no faster than this, m/s.
const HAND_LAG: f64 = 0.06;
const FASTEST_THROW: f64 = 40.0;
/// It is pushed at least this often, s, even if that slows the clock.
const LONGEST_PULL: f64 = 0.04;
/// A run in which a ball is held has at least this long to go, s. It is lengthened by twice that.
const TIME_TO_THROW: f64 = 3.0;

impl Session {
    /// Whether the clock is running.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Simulated seconds for each real one, as reached.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Simulated seconds for each real one, as asked for: the replay's, if there is one.
    pub fn wanted_rate(&self) -> f64 {
        (self.replay.as_ref()).map_or(self.speed, |replay| replay.speed)
    }

    /// Changes the [wanted rate](Session::wanted_rate).
    pub fn set_speed(&mut self, speed: f64) {
        *(self.replay.as_mut()).map_or(&mut self.speed, |replay| &mut replay.speed) = speed;
        self.rate = speed;
    }

    /// What is being replayed.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// Plays from the start.
    pub fn kick(&mut self) {
        if self.time() > 0.0
            || self.comparison.is_some()
            || (self.moment()).is_none_or(|moment| moment.scene != *self.scene())
        {
            self.reset();
        }
        self.replay = None;
        self.play(true);
    }

    /// Starts or stops the clock.
    pub fn play(&mut self, playing: bool) {
        (self.is_playing, self.clock, self.rate) = (playing, None, self.wanted_rate());
        self.asked = None;
    }

    /// Stops the clock at `t`. That ends a replay, unless it is within it.
    pub fn seek(&mut self, t: f64) {
        (self.replay).take_if(|replay| !(replay.span[0]..=replay.span[1]).contains(&t));
        self.play(false);
        self.order(Order::Seek(t.max(0.0)));
    }

    /// Plays one of the first run's events from just before it, slowly, again and again.
    pub fn replay_event(&mut self, event: &Event) {
        if let Some(trace) = self.traces().first() {
            self.start_replay(Replay::of(event, &trace.model, self.duration()));
        }
    }

    pub(super) fn start_replay(&mut self, replay: Replay) {
        self.order(Order::Seek(replay.span[0]));
        self.replay = Some(replay);
        self.play(true);
    }

    /// Stops where the replay has got to.
    pub fn end_replay(&mut self) {
        self.replay = None;
        self.play(false);
    }

    /// Draws a `ball` toward the `hand` while the run goes on. It keeps its velocity when it is let go.
    pub fn hold(&mut self, ball: usize, hand: Vec3) {
        if self.held.replace((ball, hand)).is_none() {
            (self.replay, self.speed) = (None, 1.0);
            self.play(true);
        }
    }

    /// Lets go of the ball that is held.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Shows the moment that was asked for from the reels, as the physics is late with it. False if they
    /// do not have it, or the playback is slow enough to show the gaps between theirs.
    pub(super) fn bridge(&mut self) -> bool {
        let (Some(t), true) = (self.asked, self.wanted_rate() >= BRIDGED_RATE) else {
            return false;
        };
        let kept: Option<Vec<_>> = self.outlook.reels.iter().map(|reel| reel.by(t)).collect();
        let kept = kept.unwrap_or_default();
        let reached = kept
            .iter()
            .map(|it| it.frame.motion.t)
            .fold(f64::MIN, f64::max);
        if reached < t - LONGEST_GAP
            || kept
                .iter()
                .map(|it| &it.scene)
                .ne(self.moments.iter().map(|it| &it.scene))
        {
            return false;
        }
        if reached > self.time() {
            (self.moments, self.bridged) = (kept.into_iter().cloned().collect(), reached);
        }
        true
    }

    /// Asks for the moment that goes with the real time `now`. It is called only once the last one is on
    /// screen, which slows the clock to what the physics can do.
    pub(super) fn advance(&mut self, now: f64) {
        if !self.is_current() {
            return self.play(false);
        }
        let elapsed = self.clock.replace(now).map_or(0.0, |then| now - then);
        let advance = elapsed.min(LONGEST_FRAME) * self.wanted_rate();
        self.rate += (advance - self.rate * elapsed) / (RATE_SMOOTHING + elapsed);
        if let Some((ball, hand)) = self.held {
            return self.pull(ball, hand, advance.min(LONGEST_PULL));
        }
        let [start, end] = (self.replay.as_ref()).map_or([0.0, self.duration()], |it| it.span);
        let (shown, bridged) = (self.asked.unwrap_or(self.time()), self.bridged);
        if shown < end {
            let t = end.min(shown + advance);
            self.order(Order::Seek(t));
            (self.asked, self.bridged) = (Some(t), bridged);
        } else if self.is_looping || self.replay.is_some() {
            self.order(Order::Seek(start));
        } else {
            self.is_playing = false;
        }
    }

    /// Sets a `ball` going toward the `hand`, and moves the run on by `advance`.
    fn pull(&mut self, ball: usize, hand: Vec3, advance: f64) {
        let t = self.time();
        if self.duration() < t + TIME_TO_THROW {
            let duration = (t + 2.0 * TIME_TO_THROW).ceil();
            match self.change_document(|scene| scene.set("duration", duration)) {
                Some(()) => self.order(Order::Lengthen(duration)),
                None => return self.play(false),
            }
        }
        if let Some(moment) = self.moment()
            && let Some(motion) = moment.motions.get(ball)
        {
            let mut velocity = (hand - motion.position) / HAND_LAG.max(1.5 * advance);
            // This makes up for the fall until the next push, unless the ball is slid along the ground.
            if hand.z > 1.05 * moment.model.balls()[ball].ball.radius {
                velocity.z += moment.model.environment().gravity * advance / 2.0;
            }
            self.order(Order::Push(ball, velocity.cap_magnitude(FASTEST_THROW)));
            self.document.mark_unsaved();
        }
        self.order(Order::Seek(t + advance));
    }
}
