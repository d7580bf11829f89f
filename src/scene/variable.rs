//! A number in a scene, as a study varies it.

use super::{Key, Kind, Parameter, Range, Scene, Settings};
use crate::Result;
use crate::error::bad_input;

/// A parameter that holds a number, or one part of a vector.
#[derive(Debug, Clone)]
pub struct Variable {
    /// Such as `air.wind.x`.
    pub key: String,
    /// Its row of the table.
    pub parameter: &'static Parameter,
    /// Its hard limits.
    pub limits: Range,
    /// What is worth dragging through.
    pub slider: Range,
    /// Whether it has no fraction.
    pub is_whole: bool,
    place: Key,
}

impl Variable {
    /// The one that `key` names.
    ///
    /// # Errors
    /// An unknown key, or one that holds no single number.
    pub fn find(key: &str) -> Result<Self> {
        let place = Key::find(key)?;
        let (limits, slider, is_whole) = match place.kind() {
            Kind::Number {
                limits,
                slider,
                whole,
                ..
            } => (limits, slider, whole),
            Kind::Corners => {
                return Err(bad_input!(
                    "`{key}` is four points; name a part of one, such as `{key}.0.x`"
                ));
            }
            Kind::Vector { .. } => {
                return Err(bad_input!(
                    "`{key}` is a vector; name a part of it, such as `{key}.x`"
                ));
            }
            _ => {
                return Err(bad_input!(
                    "`{key}` is not a number; `kicklab compare` takes any key"
                ));
            }
        };
        Ok(Self {
            key: key.into(),
            parameter: place.parameter,
            limits,
            slider,
            is_whole,
            place,
        })
    }

    /// Its value, unless it is unset.
    pub fn get(&self, settings: &Settings) -> Option<f64> {
        self.place.value(settings).as_f64()
    }

    /// Makes sure that it has an effect on a run with these `settings`.
    ///
    /// # Errors
    /// Says what it needs.
    pub fn check_use(&self, settings: &Settings) -> Result<()> {
        self.place.check_item(settings)?;
        self.place
            .unmet_need(settings)
            .map_or(Ok(()), |need| Err(need.refusal(self.place)))
    }

    /// The legal value that is nearest to `number`.
    pub fn legal(&self, number: f64) -> f64 {
        // Inlined, it would round every number, by a call, just in case.
        #[inline(never)]
        fn whole(number: f64) -> f64 {
            std::hint::black_box(number).round()
        }
        if self.is_whole { whole(number) } else { number }.clamp(self.limits[0], self.limits[1])
    }

    /// Sets it to the legal value that is nearest to `number`. It does nothing to a scene without
    /// its item, which [`Variable::check_use`] refuses.
    pub fn set(&self, scene: &mut Scene, number: f64) {
        self.place
            .write_number(&mut scene.settings, self.legal(number));
    }
}
