//! Errors and warnings as plain data. Rendering them is the caller's job.

use std::ops::{Deref, DerefMut};

use crate::Span;

/// Whether a diagnostic fails the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The compile goes on.
    Warning,
    /// The compile fails.
    Error,
}

/// A remark about one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What to say there.
    pub message: String,
}

/// An error or a warning. It is one pointer wide, which keeps a `Result` small; its fields are those of [`Details`].
///
/// ```
/// # use dxsig_syntax::{Diagnostic, Span};
/// # let (second, first) = (Span { start: 9, end: 10 }, Span { start: 2, end: 3 });
/// let error = Diagnostic::error("`x` is defined twice").at(second).label(first, "first defined here");
/// assert_eq!(error.span, second);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Diagnostic(Box<Details>);

/// The fields of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Whether it fails the compile.
    pub severity: Severity,
    /// One line, in lower case, with no full stop.
    pub message: String,
    /// The place it is about, or [`Span::NONE`].
    pub span: Span,
    /// Remarks about this place or others.
    pub labels: Vec<Label>,
    /// What the user can do about it.
    pub help: Vec<String>,
    /// The name that `-Wno-NAME` turns it off by.
    pub warning_name: Option<&'static str>,
}

impl Diagnostic {
    /// An error with no place yet.
    #[cold]
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    /// A warning with no place yet.
    #[cold]
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    fn new(severity: Severity, message: String) -> Self {
        let (labels, help) = (Vec::new(), Vec::new());
        Self(Box::new(Details { severity, message, span: Span::NONE, labels, help, warning_name: None }))
    }

    /// Sets the place.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = span;
        self
    }

    /// Adds a remark about a place.
    #[must_use]
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.labels.push(Label { span, message: message.into() });
        self
    }

    /// Adds advice.
    #[must_use]
    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.0.help.push(message.into());
        self
    }

    /// Sets the name that `-Wno-NAME` turns this warning off by.
    #[must_use]
    pub fn named(mut self, warning_name: &'static str) -> Self {
        self.0.warning_name = Some(warning_name);
        self
    }

    /// Whether it fails the compile.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
