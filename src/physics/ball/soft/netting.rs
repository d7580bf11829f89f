//! A soft ball against a court's net.
//!
//! Netting gives way under a force that hardly dents the ball. So the ball meets it as a whole,
//! by the impulse that a rigid ball would get.

use super::touch::LEAST_APPROACH;
use super::{SoftBall, SoftState};
use crate::Vec3;
use crate::physics::event::{Bounce, EventKind, Log};

impl SoftBall<'_> {
    /// Stops the centre at whatever gives way, in the middle of a step that began with the
    /// velocity `start`. Returns the angular acceleration for the nodes.
    pub(super) fn meet_netting(
        &self,
        state: &mut SoftState,
        start: Vec3,
        dt: f64,
        log: &mut Log,
    ) -> Vec3 {
        let (free, obstacles) = (state.motion, self.environment.obstacles.iter());
        for netting in obstacles.filter(|obstacle| obstacle.material.gives_way) {
            let (material, motion) = (&netting.material, &mut state.motion);
            let (distance, normal) = netting.shape.distance(motion.position);
            let (velocity_in, approach) = (motion.velocity, -motion.velocity.dot(&normal));
            if approach <= 0.0 || distance - self.ball.radius > approach * dt {
                continue;
            }
            let restitution = material.restitution.filter(|_| approach > LEAST_APPROACH);
            let push = (1.0 + restitution.unwrap_or(0.0)) * approach;
            self.as_sphere().press(motion, normal, push, material);
            if let Some(restitution) = restitution {
                let bounce = Bounce::instant(netting.part, material.name, velocity_in, restitution);
                log.record(EventKind::Bounce(bounce), *motion);
            }
        }
        if state.motion == free {
            return Vec3::zeros();
        }
        self.book_push(start, &free, &state.motion, log);
        state.note_jolt(None, state.motion.velocity - free.velocity);
        (state.motion.spin - free.spin) / dt
    }
}
