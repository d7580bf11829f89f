//! A group of keys: one struct, and its rows of the parameter table, written once.

use super::field::Field;
use super::implied::Cause;
use super::{Effect, Kind, Need};

/// What a file of groups needs.
pub(super) mod prelude {
    pub(in crate::scene) use super::group;
    pub(in crate::scene) use crate::scene::Effect::*;
    pub(in crate::scene) use crate::scene::Need::*;
    pub(in crate::scene) use crate::scene::kind::*;
}

/// A parameter as its group declares it, wherever in a scene the group stands.
#[derive(Debug)]
pub(super) struct Row {
    pub key: &'static str,
    pub unit: &'static str,
    pub meaning: &'static str,
    pub kind: Kind,
    pub effect: Effect,
    pub needs: &'static [Need],
    /// What follows from a change to it.
    pub cause: Option<Cause>,
}

/// Reaches a group's fields by the numbers of their rows.
pub(super) trait Group {
    fn rows(&self) -> &'static [Row];

    /// A row's value, and whether it was chosen.
    fn field(&self, row: usize) -> (&dyn Field, bool);

    fn field_mut(&mut self, row: usize) -> (&mut dyn Field, &mut bool);
}

/// Remembers which values the user chose. The rest follow the keys that imply them.
pub(super) trait Choices {
    /// A flag for each field, under the field's name.
    type Flags;

    /// Takes the `leader`'s value for each field that was not chosen.
    fn follow(&mut self, leader: &Self);
}

/// Each row is: its meaning; field, type and default; key, unit, kind with hard limits and slider
/// range, when a change acts, what a scene needs for it to matter, and perhaps what it implies.
/// `parts` are fields without a row, such as inner groups.
macro_rules! group {
    (@cause) => { None };
    (@cause $cause:ident) => { Some($crate::scene::implied::Cause::$cause) };
    (
        $(#[$doc:meta])+ $name:ident {
            $($(#[doc = $meaning:literal])+ $field:ident: $type:ty = $default:expr =>
                $key:literal, $unit:literal, $kind:expr, $effect:expr, $needs:expr $(, implies $cause:ident)?;)+
        }
        $(parts { $($(#[$part_doc:meta])+ $visibility:vis $part:ident: $part_type:ty,)+ })?
    ) => {
        $(#[$doc])+
        #[derive(Debug, Clone)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $meaning])+ pub $field: $type,)+
            $($($(#[$part_doc])+ $visibility $part: $part_type,)+)?
            pub(in crate::scene) chosen: <$name as $crate::scene::group::Choices>::Flags,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ $($($part: Default::default(),)+)? chosen: Default::default() }
            }
        }

        /// Compares the values, which decide the run, and not which of them were chosen.
        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+ $($(&& self.$part == other.$part)+)?
            }
        }

        const _: () = {
            use $crate::scene::field::Field;
            use $crate::scene::group::{Choices, Group, Row};

            #[derive(Debug, Clone, Copy, Default)]
            pub struct Flags {
                $(pub $field: bool,)+
            }

            #[allow(non_camel_case_types)]
            enum Name {
                $($field,)+
            }
            const NAMES: &[Name] = &[$(Name::$field),+];

            static ROWS: &[Row] = &[$(Row {
                key: $key,
                unit: $unit,
                meaning: concat!($($meaning),+).trim_ascii(),
                kind: $kind,
                effect: $effect,
                needs: &$needs,
                cause: group!(@cause $($cause)?),
            },)+];

            impl Group for $name {
                fn rows(&self) -> &'static [Row] {
                    ROWS
                }

                fn field(&self, row: usize) -> (&dyn Field, bool) {
                    match NAMES[row] {
                        $(Name::$field => (&self.$field, self.chosen.$field),)+
                    }
                }

                fn field_mut(&mut self, row: usize) -> (&mut dyn Field, &mut bool) {
                    match NAMES[row] {
                        $(Name::$field => (&mut self.$field, &mut self.chosen.$field),)+
                    }
                }
            }

            impl Choices for $name {
                type Flags = Flags;

                fn follow(&mut self, leader: &Self) {
                    $(if !self.chosen.$field {
                        self.$field.clone_from(&leader.$field);
                    })+
                }
            }
        };
    };
}
pub(super) use group;
