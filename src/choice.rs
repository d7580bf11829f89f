//! Enums whose variants users name.

/// An enum that was defined by [`choice!`].
pub trait Choice {}

/// Defines an enum with the word that stands for each variant in scenes and results.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $crate::choice::Choice for $name {}

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for each.
            pub const WORDS: &[&str] = &[$($word),+];

            /// The word for this one.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}
