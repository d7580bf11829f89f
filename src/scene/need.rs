//! What a scene must have for a parameter to matter.

use super::table::Owner;
use super::{
    AeroLaw, BallModel, BallSettings, Ground, Key, List, Settings, SolidSettings, SolidShape,
    StrikerShape, Venue,
};
use crate::error::bad_input;

/// Each row is a need, the setting that meets it, and the test of that.
macro_rules! needs {
    (|$settings:ident, $ball:ident, $solid:ident| $($need:ident: $wording:literal => $test:expr,)+) => {
        /// Something that a scene must have for a parameter to matter.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Need {
            $(#[doc = $wording] $need,)+
        }

        impl Need {
            /// Whether it holds for one ball, and perhaps one solid, of these settings.
            fn holds(self, $settings: &Settings, $ball: &BallSettings, $solid: Option<&SolidSettings>) -> bool {
                use BallModel as Model;
                match self {
                    $(Self::$need => $test,)+
                }
            }

            /// The setting that meets it.
            pub fn wording(self) -> &'static str {
                match self {
                    $(Self::$need => $wording,)+
                }
            }
        }
    };
}

needs! { |settings, ball, solid|
    Soft: "ball.model=shell or lattice" => ball.model.is_soft(),
    Shell: "ball.model=shell" => ball.model == Model::Shell,
    Lattice: "ball.model=lattice" => ball.model == Model::Lattice,
    // The same test, with a mend of its own in `refusal`.
    Damped: "ball.model=lattice" => ball.model == Model::Lattice,
    Rigid: "ball.model=rigid" => ball.model == Model::Rigid,
    Arcade: "ball.model=arcade" => ball.model == Model::Arcade,
    Disc: "ball.model=disc" => ball.model == Model::Disc,
    Flying: "ball.model=shell or rigid" => matches!(ball.model, Model::Shell | Model::Rigid),
    Lifting: "ball.model=shell, rigid or arcade" => matches!(ball.model, Model::Shell | Model::Rigid | Model::Arcade),
    Physical: "ball.model=shell, lattice or rigid" => matches!(ball.model, Model::Shell | Model::Lattice | Model::Rigid),
    Spinning: "a ball.model other than disc" => ball.model != Model::Disc,
    Many: "a ball.model other than arcade" => ball.model != Model::Arcade,
    Company: "another ball, in `others` or a crowd" => !settings.others.is_empty() || settings.crowd.balls > 0,
    Full: "ball.fill=1" => ball.fill == 1.0 || ball.model != Model::Shell,
    Striker: "a striker.shape" => settings.striker.shape != StrikerShape::None,
    Pointed: "striker.shape=foot, head or cue" => settings.striker.shape != StrikerShape::Racket,
    Head: "striker.shape=head" => settings.striker.shape == StrikerShape::Head,
    Racket: "striker.shape=racket" => settings.striker.shape == StrikerShape::Racket,
    Air: "air.enabled=true" => settings.air.enabled,
    Shear: "air.wind_shear above 0" => settings.air.wind_shear > 0.0,
    Gusts: "air.gust above 0" => settings.air.gust > 0.0,
    Constant: "aero.law=constant" => settings.aero.law == AeroLaw::Constant,
    Measured: "aero.law=measured" => settings.aero.law == AeroLaw::Measured,
    Grounded: "a ground.surface" => settings.ground.surface != Ground::None,
    Goal: "venue=pitch" => settings.venue == Venue::Pitch,
    CueTable: "venue=pool or snooker" => settings.venue.cue_table().is_some(),
    Crowd: "crowd.balls above 0" => settings.crowd.balls > 0,
    Match: "`kicklab play`" => settings.is_match,
    Keeper: "keeper.enabled=true" => settings.keeper.enabled,
    Wall: "wall.players above 0" => settings.wall.players > 0,
    Boxed: "shape=box" => solid.is_some_and(|solid| solid.shape == SolidShape::Box),
    Round: "shape=sphere, capsule, cylinder or ring" => solid.is_some_and(|solid| !matches!(solid.shape, SolidShape::Box | SolidShape::Mesh)),
    Long: "shape=capsule or cylinder" => solid.is_some_and(|solid| matches!(solid.shape, SolidShape::Capsule | SolidShape::Cylinder)),
    Ring: "shape=ring" => solid.is_some_and(|solid| solid.shape == SolidShape::Ring),
    Meshed: "shape=mesh" => solid.is_some_and(|solid| solid.shape == SolidShape::Mesh),
    Free: "the solid's mass" => solid.is_some_and(|solid| solid.mass.is_some()),
    Mounted: "the solid's mount" => solid.is_some_and(|solid| solid.mount.is_some()),
}

impl Need {
    /// Whether `settings` meet it, for the launched ball.
    pub fn is_met(self, settings: &Settings) -> bool {
        self.holds(settings, &settings.ball, None)
    }

    pub(super) fn refusal(self, key: Key) -> crate::Error {
        let mend = match self {
            Self::Damped => "for a shell, set `ball.skin.loss_tangent` in its place",
            _ => "set that too, or leave it out",
        };
        bad_input!(
            "`{key}` has no effect on this run, as it needs {}; {mend}",
            self.wording()
        )
    }
}

impl Key {
    /// The first thing that it needs and `settings` lack.
    pub fn unmet_need(self, settings: &Settings) -> Option<Need> {
        let owner = self.parameter.section.owner;
        let solid = settings
            .solids
            .get(self.index)
            .filter(|_| owner == Owner::Item(List::Solids));
        let unmet = |ball: &BallSettings| {
            let mut needs = self.parameter.needs.iter().copied();
            needs.find(|need| !need.holds(settings, ball, solid))
        };
        let other = settings
            .others
            .get(self.index)
            .filter(|_| owner == Owner::OtherBall);
        let need = unmet(other.map_or(&settings.ball, |other| settings.ball_of(other)))?;
        // Where the launched ball has no use for it, a ball of another kind may have.
        let reaches = |index: usize| match owner {
            Owner::EveryBall => true,
            Owner::Ball => Self::known(&format!("others.{index}.{self}")).is_some_and(|own| {
                !own.is_chosen(settings) && own.value(settings) == self.value(settings)
            }),
            _ => false,
        };
        let mut others = settings.others.iter().enumerate();
        let is_used = others.any(|(index, other)| {
            other
                .ball
                .as_deref()
                .is_some_and(|ball| unmet(ball).is_none() && reaches(index))
        });
        (!is_used).then_some(need)
    }
}
