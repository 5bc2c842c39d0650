//! Places in a translation unit.

/// A run of tokens of the preprocessed translation unit. The compile's `SourceMap` turns it into a file and a line.
///
/// Spans of syntax nodes are ordered as the unit is, across includes and macros, so `a.start < b.start` means that
/// `a` comes before `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The index of the first token.
    pub start: u32,
    /// The index after the last token.
    pub end: u32,
}

impl Span {
    /// No place at all: for what the source does not spell. It is also the default.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// The span from the start of this one to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Whether this is [`Span::NONE`].
    pub fn is_none(self) -> bool {
        self == Span::NONE
    }
}
