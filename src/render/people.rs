//! The poses of the keeper, the striker and the players. They only illustrate: the ball meets none
//! of these limbs.

use super::course::Course;
use super::figure::{Figure, STANDING, TRUNK};
use super::picture::Picture;
use super::sight::Sight;
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::solid::{Capsule, Convex};
use crate::scenery::{BOOT, Colour, KEEPER, PAINT, Rod, SKIN, STAY, Srgb, linear};
use crate::sport::Keeper;
use crate::sport::venue::TABLE_HEIGHT;

const RUBBER: Colour = [0.7, 0.02, 0.02, 1.0];
const STRIKERS_SHIRT: Colour = [0.6, 0.03, 0.03, 1.0];
const HAIR: Colour = [0.03, 0.018, 0.01, 1.0];
/// The least and the most that a dive takes, and the fall after it, s.
const DIVE_TIMES: [f64; 2] = [0.25, 0.7];
const FALL_TIME: f64 = 0.45;
/// From the pelvis to the hands at full stretch, m.
const STRETCH: f64 = 1.05;
/// A striker that has gone this far from its start has followed through, and is not drawn, m.
const FOLLOW_THROUGH: f64 = 0.7;

/// Someone who plays across a net.
#[derive(Debug, Clone, Copy)]
pub struct RacketPlayer {
    /// On the floor's plan, m.
    pub position: Vec3,
    /// −1 for the end at negative y, 1 for the other.
    pub end: f64,
    /// Whether the ball is theirs to hit.
    pub is_receiving: bool,
    /// Its colour.
    pub shirt: Srgb,
    /// Without it only the forearm and the racket are drawn.
    pub has_body: bool,
}

/// Goes smoothly from 0 to 1 as `value` goes `from` one number `to` another.
fn ease(value: f64, from: f64, to: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Takes a keeper who stands ready toward the `ball`, as it will pass him, as far as he can reach.
fn dive(figure: &mut Figure, keeper: &Keeper, ball: &Motion, t: f64) {
    let to_ball = ball.position - keeper.chest();
    let reach = Vec3::new(to_ball.x, 0.0, to_ball.z).cap_magnitude(keeper.reach_at(ball.t));
    let (hands, side) = (keeper.chest() + reach + Vec3::y() * 0.1, reach.x.signum());
    let taken = (ball.t - keeper.reaction_time).clamp(DIVE_TIMES[0], DIVE_TIMES[1]);
    // He takes a near ball on his feet, and stands up again after it.
    let (flight, after) = (
        ease(reach.x.abs(), 0.5, 1.2),
        ease(t, ball.t, ball.t + FALL_TIME),
    );
    let gone = ease(t, (ball.t - taken).max(0.0), ball.t) * (1.0 - after * (1.0 - flight));
    let fallen = after * flight;
    let lean = flight * reach.x.abs().atan2((hands.z - 0.2).max(0.1)).min(1.5);
    let spine = |lean: f64| Vec3::new(side * lean.sin(), 0.0, lean.cos());
    let height = (hands.z - STRETCH).max((hands.z + 0.1).min(STANDING - 0.1));
    let on_feet = Vec3::new(keeper.x + 0.6 * reach.x, hands.y + 0.2, height);
    let mut pelvis = on_feet.lerp(&(hands - spine(lean) * STRETCH), flight);
    pelvis.z = (pelvis.z * (1.0 - fallen)).max(0.2);
    figure.pelvis = figure.pelvis.lerp(&pelvis, gone);
    figure.up = spine(gone * lean + fallen * (1.5 - lean));
    let hands = hands.lerp(&(figure.pelvis + figure.up * STRETCH), fallen);
    for (which, side) in [-1.0, 1.0].into_iter().enumerate() {
        let right = figure.right() * side;
        figure.hands[which] = figure.hands[which].lerp(&(hands + right * 0.08), gone);
        let mut ankle = figure.pelvis - figure.up * 0.82 + right * 0.2;
        ankle.z = ankle.z.max(0.06);
        figure.ankles[which] = figure.ankles[which].lerp(&ankle, gone);
    }
}

impl Picture<'_> {
    /// Adds the keeper at time `t`, if there is one, as he goes for a ball on this `course`.
    pub fn add_keeper(&mut self, t: f64, course: &Course) {
        let Some((keeper, goal)) = self.model.keeper.zip(self.model.goal) else {
            return;
        };
        let (feet, shirt) = (keeper.chest().xy().push(0.0), linear(KEEPER, 1.0));
        let mut figure = Figure::standing(feet, -Vec3::y(), 0.1, shirt);
        figure.hands = [0.42, -0.42].map(|x| feet + Vec3::new(x, -0.25, 1.0));
        figure.gloves = (PAINT, 0.07);
        let is_near_goal = |ball: &Motion| {
            ball.position.x.abs() < goal.width / 2.0 + 1.0 && ball.position.z < goal.height + 1.0
        };
        if let Some(ball) = course.past_keeper.filter(is_near_goal) {
            dive(&mut figure, &keeper, &ball, t);
        }
        self.capsules.extend(figure.rods());
    }

    /// Adds the foot or the head, with the player whose it is.
    pub(super) fn add_striker(&mut self, sight: &Sight) {
        let Some(id) = sight.model.striker() else {
            return;
        };
        let (solid, moved) = (&sight.model.solids()[id.0], &sight.pose.solids);
        let (Some(now), &[Convex::Capsule(Capsule { from, to, radius })]) = (
            moved.iter().find(|now| now.solid == id.0),
            solid.shape.pieces(),
        ) else {
            return;
        };
        let [low, high] = [from, to].map(|end| now.position + now.orientation * end);
        let middle = now.position;
        if (middle - solid.position).norm() > FOLLOW_THROUGH {
            return;
        }
        let heading = (solid.orientation * Vec3::y()).xy().push(0.0);
        let forward = heading.try_normalize(1e-6).unwrap_or(Vec3::y());
        if low == high {
            let feet = middle - forward * 0.03 - Vec3::z() * (STANDING + TRUNK + 0.15 + radius);
            let figure = Figure::standing(feet, forward, 0.0, STRIKERS_SHIRT);
            let crown = middle + (Vec3::z() - forward) * (0.2 * radius);
            let nose = middle + forward * (0.85 * radius) - Vec3::z() * (0.35 * radius);
            self.capsules.extend(figure.upper_body());
            self.capsules
                .extend([figure.leg(0), figure.leg(1)].concat());
            self.capsules.extend([
                Rod::new(middle, middle, radius, SKIN),
                Rod::new(crown, crown, 0.86 * radius, HAIR),
                Rod::new(nose, nose, 0.2 * radius, SKIN),
            ]);
            return;
        }
        let right = forward.cross(&Vec3::z());
        let planted = (solid.position - right * 0.32 - forward * 0.05).xy();
        let ground = (solid.position.z - 0.4).max(0.0);
        let mut figure = Figure::standing(planted.push(ground), forward, 0.08, STRIKERS_SHIRT);
        figure.pelvis += right * 0.16 - forward * 0.12;
        figure.ankles = [planted.push(ground + 0.06), high];
        figure.hands[0] = figure.pelvis + Vec3::z() * 0.4 - right * 0.7;
        // The toe points down, and is drawn short of the turf that the instep's capsule dips into.
        let mut toe = low + forward * (0.3 * radius);
        toe.z = toe.z.max(0.7 * radius);
        self.capsules.extend(figure.upper_body());
        self.capsules.extend(figure.leg(0));
        self.capsules.extend(&figure.leg(1)[..3]);
        self.capsules.extend([
            figure.head(),
            Rod::new(high.lerp(&low, 0.15), middle, radius, BOOT),
            Rod::new(middle, toe, 0.7 * radius, BOOT),
            Rod::new(high, high - forward * radius, 0.65 * radius, BOOT),
        ]);
    }

    /// Adds a `player`, who swings as the `ball` comes and goes.
    pub fn add_player(&mut self, player: &RacketPlayer, ball: &Motion) {
        // The floor, the racket's radius, and how far off the ball is when the swing begins, m.
        let (floor, radius, range) = match self.model.venue.table_top() {
            Some(_) => (-TABLE_HEIGHT, 0.08, 1.0),
            None => (0.0, 0.16, 4.0),
        };
        let forward = Vec3::y() * -player.end;
        let feet = (player.position - forward * 0.15).xy().push(floor);
        let mut figure = Figure::standing(feet, forward, 0.08, linear(player.shirt, 1.0));
        let (right, to_ball) = (figure.right(), ball.position - player.position);
        let (ahead, side) = (to_ball.dot(&forward) / range, to_ball.dot(&right).signum());
        let is_coming = ball.velocity.dot(&forward) < 0.0;
        // The arm's angle from straight out: back as the ball comes, and across as it leaves.
        let (swing, engaged) = match is_coming {
            true if !player.is_receiving => (0.0, 0.0),
            true => (-1.2 * ease(ahead, 0.0, 0.5), ease(ahead, 2.0, 1.0)),
            false => (2.2 * ease(ahead, 0.0, 0.7), ease(ahead, 2.5, 1.0)),
        };
        let (across, out) = swing.sin_cos();
        let rise = (ball.position.z - floor - 1.2).clamp(-0.7, 1.0) * ease(ahead, 1.0, 0.0);
        let swung = right * (side * out) + forward * across + Vec3::z() * (rise + 0.25 * across);
        let ready = forward + right * 0.5 - Vec3::z() * 0.2;
        let along = ready
            .lerp(&swung, engaged)
            .try_normalize(0.0)
            .unwrap_or(forward);
        let shoulder = figure.pelvis + Vec3::z() * TRUNK + right * 0.18;
        let hand = shoulder + (along * 0.5 - Vec3::z() * 0.22).cap_magnitude(0.58);
        figure.hands[1] = hand;
        let stride = (player.position.x + player.position.y) * 5.0;
        for (ankle, step) in figure.ankles.iter_mut().zip([stride.sin(), -stride.sin()]) {
            *ankle += forward * (0.15 * step);
        }
        if player.has_body {
            self.capsules.extend(figure.rods());
        } else {
            let arm = figure.upper_body();
            self.capsules.extend(&arm[arm.len() - 2..]);
        }
        self.add_racket(hand + along * (2.4 * radius), along, radius);
    }

    /// Adds a racket whose face, of `radius`, is at `face`, and which points `along` from the hand.
    fn add_racket(&mut self, face: Vec3, along: Vec3, radius: f64) {
        // A bat is solid where a tennis racket has strings.
        let (thickness, colour) = match self.model.venue.table_top() {
            Some(_) => (0.3, RUBBER),
            None => (0.02, PAINT),
        };
        let upright = crate::physics::along_surface(Vec3::z(), along);
        let across = upright.try_normalize(1e-3).unwrap_or(Vec3::x());
        let rim = |side: u32| {
            let (sine, cosine) = (std::f64::consts::TAU * f64::from(side) / 12.0).sin_cos();
            face + (across * sine - along * (1.15 * cosine)) * radius
        };
        let frame = (0..12).map(|side| Rod::new(rim(side), rim(side + 1), 0.1 * radius, RUBBER));
        let handle = Rod::new(rim(0), rim(0) - along * (1.5 * radius), 0.13 * radius, STAY);
        self.capsules.extend(frame.chain([handle]));
        let string = |side| Rod::new(rim(side), rim(12 - side), thickness * radius, colour);
        self.lines.extend((1..6).map(string));
    }
}
