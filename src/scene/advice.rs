//! Says what the physics refused in terms of a scene's keys, with the mend.

use crate::Error;
use crate::error::bad_input;
use crate::physics::Error as Refusal;
use crate::sport::Part;

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let mend = match refusal {
            Refusal::Diverged { step_scale, .. } => {
                let half = step_scale.min(1.0) / 2.0;
                return Self::Failed(format!(
                    "{refusal}; try less speed, spin or mass, or `solver.step_scale={half}`"
                ));
            }
            Refusal::Crushed { .. } => {
                return Self::Failed(format!(
                    "{refusal}; end the run sooner, or give the driven solid a `mass`, so that it can be stopped"
                ));
            }
            Refusal::SkinTooSoft { needed } => {
                return bad_input!(
                    "the skin is too soft to hold this pressure; raise `ball.skin.stiffness` (Young's modulus times thickness) to {needed} N/m or lower `ball.pressure_bar`"
                );
            }
            Refusal::StartsInSolid {
                ball,
                solid,
                radius,
            } => {
                let (ball, key) = (name_of(ball), position_key(ball));
                return match Part::named(&solid) {
                    Some(Part::Ground) => bad_input!(
                        "{ball} starts inside the ground; give `{key}` a z of at least {radius}"
                    ),
                    Some(_) => {
                        bad_input!("{ball} starts inside the {solid}; move `{key}` clear of it")
                    }
                    None => bad_input!(
                        "{ball} starts inside the solid `{solid}`; move `{key}` clear of it"
                    ),
                };
            }
            Refusal::StartsInNet { ball, net } => {
                return bad_input!(
                    "{} starts tangled in the net `{net}`; move `{}` clear of it",
                    name_of(ball),
                    position_key(ball)
                );
            }
            Refusal::StartsInBall { least_distance, .. } => {
                format!("in `others`, keep the centres {least_distance} m apart")
            }
            Refusal::SolidsOverlap { .. } => {
                "move its `position`, which is its centre, clear of that".into()
            }
            Refusal::MountTooStiff { .. } => {
                "lower its stiffnesses and dampings, or leave out the `mass` and the `mount` to fix it".into()
            }
            Refusal::LossTooHigh { .. } => {
                "lower `ball.skin.loss_tangent`, or bring `ball.skin.relaxation_time` nearer to 0.11 ms".into()
            }
            Refusal::ValveTooHeavy { .. } => "lower `ball.valve_mass`".into(),
            Refusal::OvalInCompany { .. } => "set its `ball.model` to shell".into(),
            Refusal::NoLaw { .. } => "set its `ball.model` to rigid".into(),
            Refusal::TooMany { what: "knots", .. } => {
                "raise `net.mesh_size`, or that net's own".into()
            }
            Refusal::TooMany { what: "nodes", .. } => "lower `ball.subdivisions`".into(),
            _ => return bad_input!("{refusal}"),
        };
        bad_input!("{refusal}; {mend}")
    }
}

/// For the ball at this place in the world's list.
pub(super) fn name_of(ball: usize) -> String {
    match ball {
        0 => "the ball".into(),
        _ => format!("ball {ball}"),
    }
}

/// The key that says where that ball starts.
pub(super) fn position_key(ball: usize) -> String {
    match ball.checked_sub(1) {
        None => "launch.position".into(),
        Some(other) => format!("others.{other}.position"),
    }
}
