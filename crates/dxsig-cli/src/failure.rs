//! Why a command fails, and the exit status that says so.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use crate::render;

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Status 1: the shader has errors, the inputs differ, the stages do not link or a budget is exceeded. The command
    /// has already said why.
    #[error("rejected")]
    Rejected,
    /// Status 2: a wrong call, or a file that cannot be read or written.
    #[error("{0}")]
    Usage(String),
}

impl Failure {
    /// A wrong call.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// A file that is missing or is not what it should be.
    pub fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("cannot read `{}`: {cause}", path.display()))
    }

    /// A file that cannot be written.
    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("cannot write `{}`: {cause}", path.display()))
    }

    /// The text for standard error.
    pub fn report(&self) -> String {
        match self {
            Self::Rejected => String::new(),
            Self::Usage(message) => render::plain_line("error", message),
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Rejected => 1,
            Self::Usage(_) => 2,
        })
    }
}

impl From<dxsig::OptionError> for Failure {
    fn from(error: dxsig::OptionError) -> Self {
        Self::usage(error)
    }
}

/// Runs one of many jobs, so that a bug which it meets does not end the others.
pub fn isolate<T>(job: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(job))
        .unwrap_or_else(|_| Err(Failure::usage("internal error; this is a bug in dxsig")))
}
