//! The table of compile-time symbols, which the Rust compiler builds so that a process does not have to.
//!
//! In order it holds the constants of `sym`, the object types, the numeric types and the predefined macros.

use super::Symbol;
use super::names::{NAMED, OBJECT_TYPES, PREDEFINED_MACROS, sym};
use crate::ast::{NumericType, ScalarName, Shape};

const SUFFIXES: [&str; 21] = [
    "", "1", "2", "3", "4", "1x1", "1x2", "1x3", "1x4", "2x1", "2x2", "2x3", "2x4", "3x1", "3x2", "3x3", "3x4", "4x1",
    "4x2", "4x3", "4x4",
];
const FIRST_NUMERIC: usize = NAMED.len() + OBJECT_TYPES.len();
const FIRST_MACRO: usize = FIRST_NUMERIC + ScalarName::ALL.len() * SUFFIXES.len();
pub(super) const COUNT: usize = FIRST_MACRO + PREDEFINED_MACROS.len();

/// A spelling in two pieces.
const fn pieces(index: usize) -> [&'static str; 2] {
    if index < NAMED.len() {
        [NAMED[index], ""]
    } else if index < FIRST_NUMERIC {
        [OBJECT_TYPES[index - NAMED.len()], ""]
    } else if index < FIRST_MACRO {
        let numeric = index - FIRST_NUMERIC;
        [ScalarName::ALL[numeric / SUFFIXES.len()].as_str(), SUFFIXES[numeric % SUFFIXES.len()]]
    } else {
        [PREDEFINED_MACROS[index - FIRST_MACRO].0, ""]
    }
}

/// Where each spelling starts in `TEXT`. Offsets, unlike pointers, give the loader nothing to relocate.
static STARTS: [u16; COUNT + 1] = {
    let mut starts = [0; COUNT + 1];
    let mut index = 0;
    while index < COUNT {
        let [stem, suffix] = pieces(index);
        starts[index + 1] = starts[index] + (stem.len() + suffix.len()) as u16;
        index += 1;
    }
    starts
};

static BYTES: [u8; STARTS[COUNT] as usize] = {
    let mut bytes = [0; STARTS[COUNT] as usize];
    let mut rest: &mut [u8] = &mut bytes;
    let mut piece = 0;
    while piece < 2 * COUNT {
        let text = pieces(piece / 2)[piece % 2].as_bytes();
        let (head, tail) = rest.split_at_mut(text.len());
        head.copy_from_slice(text);
        rest = tail;
        piece += 1;
    }
    bytes
};

static TEXT: &str = match str::from_utf8(&BYTES) {
    Ok(text) => text,
    Err(_) => panic!("strings were joined"),
};

static NUMERIC_TYPES: [NumericType; FIRST_MACRO - FIRST_NUMERIC] = {
    let mut types = [NumericType { scalar: ScalarName::Bool, shape: Shape::Scalar }; FIRST_MACRO - FIRST_NUMERIC];
    let mut index = 0;
    while index < types.len() {
        let shape = match (index % SUFFIXES.len()) as u8 {
            0 => Shape::Scalar,
            length @ 1..=4 => Shape::Vector(length),
            suffix => Shape::Matrix((suffix - 1) / 4, (suffix - 1) % 4 + 1),
        };
        types[index] = NumericType { scalar: ScalarName::ALL[index / SUFFIXES.len()], shape };
        index += 1;
    }
    types
};

const FREE: u16 = u16::MAX;
const SLOT_COUNT: usize = 4096;

/// An open-addressing hash table of indices.
static SLOTS: [u16; SLOT_COUNT] = {
    let mut slots = [FREE; SLOT_COUNT];
    let mut index = 0;
    while index < COUNT {
        let mut at = hash(bytes(index)) as usize % SLOT_COUNT;
        while slots[at] != FREE {
            at = (at + 1) % SLOT_COUNT;
        }
        slots[at] = index as u16;
        index += 1;
    }
    slots
};

const fn bytes(index: usize) -> &'static [u8] {
    BYTES.split_at(STARTS[index + 1] as usize).0.split_at(STARTS[index] as usize).1
}

#[inline]
pub(super) const fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word) as u128 * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Hashes a word at a time. No library's hash can run at compile time.
#[inline]
const fn hash(bytes: &[u8]) -> u32 {
    let mut state = (bytes.len() as u64).rotate_right(8);
    let mut rest = bytes;
    while let Some((word, tail @ [_, ..])) = rest.split_first_chunk() {
        state = mix(state, u64::from_le_bytes(*word));
        rest = tail;
    }
    let last = match (bytes.last_chunk(), bytes.first_chunk(), bytes.last_chunk()) {
        (Some(word), ..) => u64::from_le_bytes(*word),
        (_, Some(low), Some(high)) => u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << 32,
        _ if bytes.is_empty() => 0,
        _ => u32::from_le_bytes([bytes[0], bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0]) as u64,
    };
    mix(state, last) as u32
}

#[inline]
pub(super) fn text(symbol: Symbol) -> Option<&'static str> {
    let index = symbol.index();
    (index < COUNT).then(|| &TEXT[usize::from(STARTS[index])..usize::from(STARTS[index + 1])])
}

#[inline]
pub(super) fn find(spelling: &[u8]) -> Option<Symbol> {
    let mut at = hash(spelling) as usize % SLOT_COUNT;
    while SLOTS[at] != FREE {
        if bytes(SLOTS[at].into()) == spelling {
            return Some(Symbol(SLOTS[at].into()));
        }
        at = (at + 1) % SLOT_COUNT;
    }
    None
}

impl Symbol {
    /// The built-in scalar, vector or matrix type that this spells.
    #[inline]
    pub fn numeric_type(self) -> Option<NumericType> {
        NUMERIC_TYPES.get(self.index().wrapping_sub(FIRST_NUMERIC)).copied()
    }

    /// Whether this spells a built-in type, numeric or not.
    pub(crate) fn is_built_in_type(self) -> bool {
        (sym::VECTOR.index()..FIRST_MACRO).contains(&self.index())
    }

    /// Whether this is a word that can never be a name.
    pub(crate) fn is_reserved(self) -> bool {
        (sym::CHAR.0..=sym::TRIANGLEADJ.0).contains(&self.0)
    }

    /// Whether this is a keyword of C++ that HLSL reserves and does not use.
    pub(crate) fn is_unused_keyword(self) -> bool {
        (sym::CHAR.0..sym::AUTO.0).contains(&self.0)
    }

    /// The macros that are always defined, each with its position in `PREDEFINED_MACROS`.
    pub(crate) fn predefined_macros() -> impl Iterator<Item = (usize, Symbol)> {
        (FIRST_MACRO as u32..COUNT as u32).map(Symbol).enumerate()
    }
}
