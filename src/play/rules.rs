//! The umpire's call on one stroke.

use crate::Vec3;
use crate::physics::Motion;
use crate::sport::Outcome;
use crate::sport::venue::court::{CENTRE_LINE_WIDTH, Court, SERVICE_LINE};

choice! {
    /// What became of a stroke.
    Call {
        /// It landed in.
        In = "in",
        /// It landed in and was not returned.
        Winner = "winner",
        /// It landed outside, or on its own side.
        Out = "out",
        /// The net stopped it.
        Net = "net",
        /// A serve that touched the net and was otherwise good. It is played again.
        Let = "let",
        /// A first serve in tennis that missed.
        Fault = "fault",
        /// A serve that missed, and lost the point.
        ServiceError = "service-error",
        /// It was hit before a bounce that the rules ask for.
        Volleyed = "volleyed",
        /// The receiver's thirteenth good return under expedite.
        Expedited = "expedited",
    }
}

/// Which serve is due.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Service {
    /// From the server's right half, into the box across from it.
    pub from_right: bool,
    /// After a fault.
    pub is_second: bool,
}

impl Call {
    /// Of a stroke from `start` with this `outcome`, which first landed across the net at `landing`.
    pub fn of(
        court: &Court,
        start: Vec3,
        outcome: Option<Outcome>,
        landing: Option<Vec3>,
        touched_net: bool,
        service: Option<Service>,
    ) -> Self {
        let is_in_box = |service: Service| {
            let side = start.y.signum() * if service.from_right { 1.0 } else { -1.0 };
            landing.is_some_and(|place| {
                place.y.abs() <= SERVICE_LINE && place.x * side >= -CENTRE_LINE_WIDTH / 2.0
            })
        };
        match (outcome, service) {
            (Some(Outcome::Net), _) => Self::Net,
            (Some(Outcome::In), None) | (Some(Outcome::Serve), Some(_)) => Self::In,
            (Some(Outcome::Let), Some(_)) => Self::Let,
            (Some(Outcome::In), Some(service)) if !court.is_table && is_in_box(service) => {
                if touched_net {
                    Self::Let
                } else {
                    Self::In
                }
            }
            _ => Self::Out,
        }
    }

    /// Of a stroke that would have had this call, when the receiver hits the `ball` before a bounce
    /// that the rules ask for. A ball that has missed the table cannot be obstructed (ITTF Law
    /// 2.5.8), and a serve off the net stays a let.
    #[must_use]
    pub fn when_volleyed(self, court: &Court, ball: &Motion) -> Self {
        let has_missed = court.is_table && self.is_fault() && !court.is_ahead_of(ball);
        if has_missed || self == Self::Let {
            self
        } else {
            Self::Volleyed
        }
    }

    /// Whether the stroke missed.
    pub fn is_fault(self) -> bool {
        matches!(
            self,
            Self::Out | Self::Net | Self::Fault | Self::ServiceError
        )
    }

    /// Who wins the point, if it ends so on a stroke by `player`.
    pub fn winner(self, player: usize) -> Option<usize> {
        match self {
            Self::In | Self::Let | Self::Fault => None,
            Self::Winner | Self::Expedited => Some(player),
            Self::Out | Self::Net | Self::ServiceError | Self::Volleyed => Some(1 - player),
        }
    }
}
