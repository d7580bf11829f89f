//! The few numbers by which runs are compared, and which a sweep writes for each.

use super::Summary;
use crate::physics::{Bounce, Event, EventKind, Motion};
use crate::sport::{Outcome, ends_flight};

macro_rules! results {
    ($($(#[doc = $meaning:literal])+ $name:ident: $unit:literal,)+) => {
        /// What a run came to for the launched ball. What did not happen is `None`.
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub struct Results {
            /// As in a [`Summary`].
            pub outcome: Option<Outcome>,
            $($(#[doc = $meaning])+ pub $name: Option<f64>,)+
        }

        impl Results {
            /// Those of a run in which nothing happened.
            pub(crate) const NONE: Self = Self { outcome: None, $($name: None),+ };

            /// The name and the unit of each number.
            pub const NAMES: &[(&str, &str)] = &[$((stringify!($name), $unit)),+];

            /// The numbers, in that order.
            #[inline]
            pub fn numbers(&self) -> [Option<f64>; Self::NAMES.len()] {
                [$(self.$name),+]
            }

            /// Rounds each number to six places.
            pub(crate) fn round(&mut self) {
                $(self.$name.iter_mut().for_each(|number| *number = to_six_places(*number));)+
            }
        }
    };
}

results! {
    /// Until the ball first reaches the goal line or hits something.
    flight_time: "s",
    /// The x of the centre then.
    flight_x: "m",
    /// Its y.
    flight_y: "m",
    /// Its z.
    flight_z: "m",
    /// As it arrives there.
    flight_speed: "m/s",
    /// The centre's height at the first apex.
    apex_z: "m",
    /// To the right of the launch line, at the goal line.
    bend: "m",
    /// The least gap between the ball and the wall.
    wall_clearance: "m",
    /// Of the first impact, on a solid or on another ball.
    restitution: "",
    /// How long that impact lasts, if a ball in it is soft.
    contact_time: "s",
    /// Its greatest force along the normal.
    peak_force: "N",
    /// Its greatest squash along the normal.
    deformation: "m",
    /// How far the centre goes into the first net that it meets.
    net_depth: "m",
    /// The greatest stretch of any strand in that contact.
    peak_strain: "",
    /// The x of the centre as the run ends.
    end_x: "m",
    /// Its y.
    end_y: "m",
    /// Its z.
    end_z: "m",
    /// Its speed.
    end_speed: "m/s",
    /// Its rate of spin.
    end_spin: "rad/s",
    /// The underside's height at the first apex after the first impact.
    rebound_height: "m",
    /// Of the velocity as that impact ends, above the horizontal.
    rebound_angle: "rad",
    /// Of the first free solid that a soft ball strikes.
    peak_acceleration: "m/s²",
    /// Of the same solid.
    peak_angular_acceleration: "rad/s²",
}

/// A portable build has no instruction that rounds, but a sum with this constant has no fraction.
fn to_six_places(number: f64) -> f64 {
    const WHOLE: f64 = 1.5 * (1u64 << 52) as f64;
    (number * 1e6 + WHOLE - WHOLE) / 1e6
}

impl Results {
    /// Those of a finished run.
    pub fn of(summary: &Summary) -> Self {
        let mut results = Self {
            outcome: summary.outcome,
            bend: summary.bend,
            wall_clearance: summary.wall_clearance,
            ..Self::default()
        };
        summary
            .events
            .iter()
            .filter(|event| event.ball == 0)
            .for_each(|event| results.note(event, summary.radius));
        results.end_at(&summary.end);
        results
    }

    /// Takes the next event of the launched ball, which has this `radius`.
    #[inline]
    pub(crate) fn note(&mut self, event: &Event, radius: f64) {
        let Motion {
            t,
            position,
            velocity,
            ..
        } = event.arrival();
        match event.kind {
            EventKind::Apex => self.note_apex(position.z, radius),
            EventKind::Net(hit) if self.net_depth.is_none() => {
                (self.net_depth, self.peak_strain) = (Some(hit.depth), Some(hit.peak_strain))
            }
            EventKind::Bounce(Bounce {
                restitution,
                squash,
                ..
            })
            | EventKind::Ball {
                restitution,
                squash,
                ..
            } if self.restitution.is_none() => {
                self.restitution = Some(restitution);
                self.contact_time = squash.map(|squash| squash.contact_time);
                self.peak_force = squash.map(|squash| squash.peak_force);
                self.deformation = squash.map(|squash| squash.deformation);
                let leaving = event.motion.velocity;
                self.rebound_angle = Some((leaving.z / leaving.xy().norm().max(1e-100)).atan());
            }
            _ => {}
        }
        if let (EventKind::Bounce(bounce), None) = (&event.kind, self.peak_acceleration)
            && let Some(squash) = bounce.squash
        {
            self.peak_acceleration = squash.peak_acceleration;
            self.peak_angular_acceleration = squash.peak_angular_acceleration;
        }
        if self.flight_time.is_none() && ends_flight(event) {
            (self.flight_time, self.flight_speed) = (Some(t), Some(velocity.norm()));
            (self.flight_x, self.flight_y) = (Some(position.x), Some(position.y));
            self.flight_z = Some(position.z);
        }
    }

    /// Takes its next apex, where its centre is at the height `z`.
    pub(crate) fn note_apex(&mut self, z: f64, radius: f64) {
        self.apex_z.get_or_insert(z);
        if self.restitution.is_some() {
            self.rebound_height.get_or_insert(z - radius);
        }
    }

    pub(crate) fn end_at(&mut self, end: &Motion) {
        (self.end_x, self.end_y) = (Some(end.position.x), Some(end.position.y));
        self.end_z = Some(end.position.z);
        (self.end_speed, self.end_spin) = (Some(end.velocity.norm()), Some(end.spin.norm()));
    }
}
