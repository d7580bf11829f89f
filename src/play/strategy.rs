//! What a player means to do with the ball: the intent, and from it the stroke, target, spin and power.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::game::{Game, StrokeKind};
use super::{Player, Service};
use crate::Vec3;
use crate::physics::Motion;
use crate::sport::venue::court::SERVICE_LINE;

choice! {
    /// What a stroke is for.
    Intent {
        /// To keep the rally going.
        Neutral = "neutral",
        /// To win the point.
        Attack = "attack",
        /// To stay in it.
        Defend = "defend",
        /// To come forward behind it.
        ApproachNet = "approach-net",
        /// To start it.
        Serve = "serve",
    }
}

/// A style, as five leanings from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub struct Leanings {
    pub aggression: f64,
    pub defence: f64,
    pub net_play: f64,
    pub sidespin: f64,
    pub pace: f64,
}

/// A point as a player sees it, at the moment of hitting.
pub struct Context {
    pub ball: Motion,
    pub own: Player,
    pub opponent: Player,
    /// The share of the time there was that it took to get to the ball.
    pub strain: f64,
    pub is_volley: bool,
    /// The ball landed short, or sits up.
    pub is_opening: bool,
}

/// A stroke as it is meant.
#[derive(Debug, Clone, Copy)]
pub struct Shot {
    pub kind: StrokeKind,
    pub intent: Intent,
    /// From 0 to 1.
    pub risk: f64,
    /// On the playing surface.
    pub target: Vec3,
    /// m/s, before it is slowed to clear the net.
    pub speed: f64,
    /// rev/s
    pub topspin: f64,
    pub sidespin: f64,
}

fn between([low, high]: [f64; 2], share: f64) -> f64 {
    low + (high - low) * share
}

/// How steady a player with this stamina is: 1.02 when fresh.
pub fn control(stamina: f64) -> f64 {
    between([0.8, 1.02], stamina)
}

/// Where a player `depth` from the net at `end` halves the angle that a ball from `from` can be
/// hit into, between the corners of a half with this half-width and length.
pub fn bisector(from: Vec3, end: f64, depth: f64, [width, length]: [f64; 2]) -> Vec3 {
    let toward = |x: f64| (Vec3::new(x, length * end, 0.0) - from).xy().normalize();
    let middle = toward(-width) + toward(width);
    Vec3::new(
        from.x + middle.x / middle.y * (depth * end - from.y),
        depth * end,
        0.0,
    )
}

impl Shot {
    /// The power is the stroke's base speed times the multipliers for intent, pace, risk, control and stamina.
    pub fn new(
        game: &Game,
        kind: StrokeKind,
        intent: Intent,
        [risk, pace, stamina]: [f64; 3],
        target: Vec3,
        bend: f64,
    ) -> Self {
        let [speed, topspin, _] = game.stroke(kind);
        let (power, spin) = match intent {
            Intent::Neutral => (1.0, 1.0),
            Intent::Attack => (1.2, 1.15),
            Intent::Defend => (0.8, 0.85),
            Intent::ApproachNet => (1.05, 1.0),
            Intent::Serve => (1.3, 1.0),
        };
        let multipliers = [
            power,
            between([0.9, 1.1], pace),
            between([1.0, 0.8], risk),
            control(stamina),
            between([0.76, 1.0], stamina),
        ];
        Self {
            kind,
            intent,
            risk,
            target,
            speed: speed * multipliers.iter().product::<f64>(),
            topspin: topspin * spin * control(stamina),
            sidespin: game.sidespin * bend * spin,
        }
    }
}

/// A place in the service box, or on the far half of a table: across from −1 to 1, and deep from 0 to 1.
pub fn service_target(
    game: &Game,
    server: &Player,
    service: Service,
    [across, depth]: [f64; 2],
) -> Vec3 {
    if game.court.is_table {
        return game.place(-server.end, [0.7 * across, between([0.4, 0.85], depth)]);
    }
    let middle = if service.from_right { -0.5 } else { 0.5 };
    game.place(
        -server.end,
        [
            middle + 0.4 * across,
            between([0.65, 0.92], depth) * SERVICE_LINE / game.court.half_size[1],
        ],
    )
}

impl Leanings {
    pub fn serve(
        &self,
        game: &Game,
        server: &Player,
        service: Service,
        random: &mut ChaCha8Rng,
    ) -> Shot {
        let risk = if service.is_second {
            0.1
        } else {
            between([0.3, 0.9], self.aggression)
        };
        let across = random.random_range(-1.0..1.0) * between([0.4, 1.0], risk);
        let target = service_target(
            game,
            server,
            service,
            [across, random.random_range(0.2..0.7)],
        );
        let bend = self.sidespin * random.random_range(-1.0..1.0);
        let mut shot = Shot::new(
            game,
            StrokeKind::Serve,
            Intent::Serve,
            [risk, self.pace, server.stamina],
            target,
            bend,
        );
        if game.court.is_table {
            shot.topspin *= random.random_range(-1.0..1.0);
        } else if service.is_second {
            (shot.speed, shot.topspin) = (0.72 * shot.speed, 2.0 * shot.topspin);
        }
        shot
    }

    fn intent(&self, context: &Context, random: &mut ChaCha8Rng) -> Intent {
        let (pressed, opening) = (
            context.strain.powi(2),
            f64::from(u8::from(context.is_opening || context.is_volley)),
        );
        let weights = [
            (Intent::Neutral, 0.8),
            (
                Intent::Attack,
                self.aggression.powi(2)
                    * (1.5 + 4.0 * opening)
                    * (1.0 - 0.8 * pressed)
                    * context.own.stamina,
            ),
            (
                Intent::Defend,
                self.defence * (0.2 + 3.0 * pressed + (1.0 - context.own.stamina)),
            ),
            (
                Intent::ApproachNet,
                2.0 * self.net_play.powi(2)
                    * (0.1 + 1.2 * opening)
                    * (1.0 - pressed)
                    * f64::from(u8::from(!context.is_volley)),
            ),
        ];
        let mut draw =
            random.random::<f64>() * weights.iter().map(|(_, weight)| weight).sum::<f64>();
        let is_drawn = |(_, weight): &&(Intent, f64)| {
            draw -= weight;
            draw <= 0.0
        };
        weights
            .iter()
            .find(is_drawn)
            .map_or(Intent::Neutral, |(intent, _)| *intent)
    }

    pub fn reply(&self, game: &Game, context: &Context, random: &mut ChaCha8Rng) -> Shot {
        let (intent, opponent) = (self.intent(context, random), context.opponent);
        let daring = match intent {
            Intent::Attack | Intent::ApproachNet | Intent::Serve => 0.5,
            Intent::Neutral => 0.2,
            Intent::Defend => 0.0,
        };
        let risk = daring + 0.5 * self.aggression;
        let opponent_depth = opponent.position.y.abs();
        let is_up = !game.court.is_table && opponent_depth < 1.6 * game.waiting[1];
        let kind = match (intent, random.random::<f64>()) {
            _ if context.is_volley => StrokeKind::Volley,
            (Intent::Defend, draw) if is_up || draw < 0.2 => StrokeKind::Lob,
            (Intent::Defend | Intent::ApproachNet, draw) if draw < 0.6 => StrokeKind::Slice,
            (Intent::Attack, _) if context.ball.position.z > 1.3 * game.heights[1] => {
                StrokeKind::Flat
            }
            (Intent::Attack, draw)
                if draw < 0.15 && context.is_opening && opponent_depth > 0.95 * game.waiting[0] =>
            {
                StrokeKind::Drop
            }
            _ => StrokeKind::Drive,
        };
        // Away from the opponent, as a rule.
        let open_side = if opponent.position.x * opponent.end > 0.0 {
            -1.0
        } else {
            1.0
        };
        let side = open_side
            * if random.random::<f64>() < between([0.6, 0.95], risk) {
                1.0
            } else {
                -1.0
            };
        let across = side * between([0.2, 0.85], risk) * random.random_range(0.6..1.0);
        let depth = if kind == StrokeKind::Drop {
            0.3
        } else {
            between([0.62, 0.78], risk) + random.random_range(-0.06..0.06)
        };
        Shot::new(
            game,
            kind,
            intent,
            [risk, self.pace, context.own.stamina],
            game.place(opponent.end, [across, depth]),
            side * self.sidespin * risk,
        )
    }
}
