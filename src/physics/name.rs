//! The names of solids and nets.

use arrayvec::ArrayString;
use serde::Serialize;

/// What a solid or a net is called: at most 40 bytes, so that events can hold it by value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Name(ArrayString<40>);

impl Name {
    /// `None` if `text` is too long.
    pub fn new(text: &str) -> Option<Self> {
        ArrayString::from(text).ok().map(Self)
    }

    /// One of the project's own, which are all short.
    pub(crate) fn known(text: &'static str) -> Self {
        Self::new(text).unwrap_or_default()
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
