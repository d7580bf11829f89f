//! The types that a group's fields have, as the parameter table reads and writes them.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Result, Value, from_value, json};

use super::{BallSettings, Items, MountSettings};
use crate::Vec3;
use crate::choice::Choice;
use crate::mesh::Mesh;

/// One value in a group. A list or an inner group reads and writes as an empty one, since its
/// members have keys of their own.
pub(super) trait Field {
    fn to_json(&self) -> Value;

    fn take_json(&mut self, value: Value) -> Result<()>;

    /// Takes a study's `number` without going through JSON. `place` counts through the numbers
    /// that it holds. A type that holds none does nothing.
    fn take_number(&mut self, _place: usize, _number: f64) {}
}

macro_rules! through_serde {
    () => {
        fn to_json(&self) -> Value {
            json!(self)
        }

        fn take_json(&mut self, value: Value) -> Result<()> {
            from_value(value).map(|value| *self = value)
        }
    };
    ($($type:ty $(: |$this:ident, $place:pat_param, $number:ident| $take:expr)?;)+) => {
        $(impl Field for $type {
            through_serde!();
            $(fn take_number(&mut self, $place: usize, $number: f64) {
                let $this = self;
                $take;
            })?
        })+
    };
}

through_serde! {
    bool;
    String;
    Vec<[f64; 2]>;
    f64: |this, _, number| *this = number;
    u32: |this, _, number| *this = number as u32;
    u64: |this, _, number| *this = number as u64;
    Option<f64>: |this, _, number| *this = Some(number);
    Vec3: |this, place, number| this[place] = number;
    [Vec3; 4]: |this, place, number| this[place / 3][place % 3] = number;
    Option<Vec3>: |this, place, number| this.get_or_insert_default()[place] = number;
}

impl<T: Choice + Serialize + DeserializeOwned> Field for T {
    through_serde!();
}

impl Field for Option<Arc<Mesh>> {
    fn to_json(&self) -> Value {
        json!(self.as_deref())
    }

    fn take_json(&mut self, value: Value) -> Result<()> {
        from_value(value).map(|mesh: Option<Mesh>| *self = mesh.map(Arc::new))
    }
}

macro_rules! optional_groups {
    ($($type:ty),+) => {
        $(impl Field for Option<$type> {
            fn to_json(&self) -> Value {
                self.as_ref().map_or(Value::Null, |_| json!({}))
            }

            fn take_json(&mut self, value: Value) -> Result<()> {
                *self = value.is_object().then(|| self.take().unwrap_or_default());
                Ok(())
            }
        })+
    };
}
optional_groups!(Box<BallSettings>, MountSettings);

impl<T> Field for Items<T> {
    fn to_json(&self) -> Value {
        json!([])
    }

    fn take_json(&mut self, _: Value) -> Result<()> {
        *self = Self::default();
        Ok(())
    }
}
