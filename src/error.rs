//! The two ways in which kicklab fails.

/// Why a scene could not be read, run or exported.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// The input is wrong. The message names the place and the mend.
    #[error("{0}")]
    Input(String),
    /// The input was sound but the work could not be done: divergence, a full disk.
    #[error("{0}")]
    Failed(String),
}

/// The result of anything that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Puts a file name or a key in front of the message.
    #[must_use]
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
        }
    }
}

/// Formats an [`Error::Input`].
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}
pub(crate) use bad_input;
