//! Interned spellings.

mod interner;
mod known;
mod names;

use std::fmt;

pub(crate) use interner::Interner;
pub(crate) use names::PREDEFINED_MACROS;
pub use names::sym;

/// An interned spelling: comparing two is comparing integers.
///
/// Symbols belong to the process, not to a compile, so a cached file is interned once for every shader that includes
/// it. Each distinct spelling is kept until the process ends. The constants in [`sym`] can be used as patterns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// How many bits a symbol takes in a token.
    pub(crate) const BITS: u32 = 27;

    /// The symbol of `text`. This takes a lock, so prefer a constant from [`sym`] on a hot path.
    pub fn intern(text: &str) -> Symbol {
        Interner::lock().intern(text.as_bytes(), text.len())
    }

    /// The spelling. This takes a lock only the first time that a thread asks for it.
    #[inline]
    pub fn as_str(self) -> &'static str {
        known::text(self).unwrap_or_else(|| interner::text(self))
    }

    /// A small number that no other symbol has, for side tables. It differs from run to run.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), formatter)
    }
}
