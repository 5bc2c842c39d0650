//! Tokens.

use std::fmt;

use crate::Symbol;

/// A spelling, a class and two flags in 32 bits.
///
/// A token does not hold its place, so a run of them is copied from a cached file into a translation unit as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token(u32);

/// The kinds of [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A name or a keyword.
    Word,
    Punctuator,
    Number,
    String,
    Character,
    /// A character that starts no token, or a literal that is not closed.
    Invalid,
    /// In a macro's body, a use of the parameter that the payload numbers.
    Parameter,
    /// Among the tokens to rescan, the end of the macro that the payload numbers.
    MacroEnd,
}

const PAYLOAD: u32 = (1 << Symbol::BITS) - 1;
const SPACE_BEFORE: u32 = 1 << Symbol::BITS;
const PAINTED: u32 = 2 << Symbol::BITS;
const CLASS_SHIFT: u32 = Symbol::BITS + 2;

impl Token {
    /// Stands for the end of the input, or for an empty operand of `##`.
    pub(crate) const NONE: Token = Token::new(Class::Invalid, crate::sym::EMPTY);

    pub(crate) const fn new(class: Class, symbol: Symbol) -> Token {
        Token::numbered(class, symbol.index())
    }

    pub(crate) const fn numbered(class: Class, payload: usize) -> Token {
        Token((class as u32) << CLASS_SHIFT | payload as u32)
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        match self.0 >> CLASS_SHIFT {
            0 => Class::Word,
            1 => Class::Punctuator,
            2 => Class::Number,
            3 => Class::String,
            4 => Class::Character,
            5 => Class::Invalid,
            6 => Class::Parameter,
            _ => Class::MacroEnd,
        }
    }

    #[inline]
    pub(crate) fn symbol(self) -> Symbol {
        Symbol(self.0 & PAYLOAD)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn payload(self) -> usize {
        self.symbol().index()
    }

    /// Whether this is the given punctuator. Unlike comparing symbols, it is safe on numbered tokens.
    #[inline]
    pub(crate) fn is_punctuator(self, symbol: Symbol) -> bool {
        self.with_space(false) == Token::new(Class::Punctuator, symbol)
    }

    pub(crate) fn has_space(self) -> bool {
        self.0 & SPACE_BEFORE != 0
    }

    #[inline]
    pub(crate) fn with_space(self, has_space: bool) -> Token {
        Token(self.0 & !SPACE_BEFORE | if has_space { SPACE_BEFORE } else { 0 })
    }

    /// Whether this names a macro, but was met inside that macro and so is never expanded.
    pub(crate) fn is_painted(self) -> bool {
        self.0 & PAINTED != 0
    }

    pub(crate) fn painted(self) -> Token {
        Token(self.0 | PAINTED)
    }

    pub(crate) fn text(self) -> &'static str {
        self.symbol().as_str()
    }

    /// The spelling in backticks, cut short enough for a message.
    pub(crate) fn quoted(self) -> String {
        format!("`{}`", abbreviated(self.text()))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}#{}", self.class(), self.payload())
    }
}

/// The user's `text`, cut short enough for a message.
pub(crate) fn abbreviated(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
