//! The process's table of spellings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Symbol, known};
use crate::bytes::{WINDOW, window};

static INTERNER: Mutex<Interner> = Mutex::new(Interner {
    slots: Vec::new(),
    met: Vec::new(),
    text: Vec::new(),
    places: Vec::new(),
    lent: FxHashMap::with_hasher(FxBuildHasher),
    line_macros: BTreeMap::new(),
});

thread_local! {
    /// The spellings that this thread has asked for, which it gets again without the lock.
    static BORROWED: RefCell<FxHashMap<Symbol, &'static str>> =
        const { RefCell::new(FxHashMap::with_hasher(FxBuildHasher)) };
}

/// What tells nearly all spellings apart with no loop over their bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
struct Key {
    /// The first bytes, and zeros after the end.
    head: u128,
    /// The length of a spelling that fits in `head`, and otherwise a hash that is larger than any such length.
    tail: u32,
}

impl Key {
    /// `text` starts with the spelling, and may go on.
    #[inline(always)]
    fn new(text: &[u8], length: usize) -> Key {
        static MASKS: [u128; WINDOW + 1] = {
            let (mut masks, mut length) = ([0; WINDOW + 1], 1);
            while length <= WINDOW {
                masks[length] = masks[length - 1] << 8 | 0xFF;
                length += 1;
            }
            masks
        };
        let head = u128::from_le_bytes(window(text));
        match MASKS.get(length) {
            Some(mask) => Key { head: head & mask, tail: length as u32 },
            None => Key { head, tail: FxBuildHasher.hash_one(&text[WINDOW..length]) as u32 | 1 << 31 },
        }
    }

    #[inline(always)]
    fn hash(self) -> usize {
        known::mix(self.head as u64, ((self.head >> 64) as u64 ^ u64::from(self.tail)).rotate_left(29)) as usize
    }
}

/// An open-addressing table from spellings to symbols, and the way back.
pub(crate) struct Interner {
    /// Positions in `met`, or `FREE`.
    slots: Vec<u32>,
    /// The spellings that have been met, whether they are known at compile time or not.
    met: Vec<(Key, Symbol)>,
    /// The spellings of the symbols that are not known at compile time, and where each one is.
    text: Vec<u8>,
    places: Vec<Range<u32>>,
    /// Copies that never move, of those spellings that somebody has asked for. Most names never need one.
    lent: FxHashMap<Symbol, &'static str>,
    line_macros: BTreeMap<u32, Symbol>,
}

const FREE: u32 = u32::MAX;

impl Interner {
    /// Takes the lock, which the lexer holds for a whole file.
    pub(crate) fn lock() -> MutexGuard<'static, Interner> {
        INTERNER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The symbol of the first `length` bytes of `text`. Having more lets a short spelling be read in one load.
    #[inline(always)]
    pub(crate) fn intern(&mut self, text: &[u8], length: usize) -> Symbol {
        // Most spellings are short, and sit in the first slot that they try.
        if length <= WINDOW
            && let key = Key::new(text, length)
            && let Some(&(first, symbol)) = self.probe(key.hash())
            && first == key
        {
            return symbol;
        }
        self.search(text, length)
    }

    /// A symbol that is spelled `__LINE__`, but is another one for each line.
    pub(crate) fn line_macro(&mut self, line: u32) -> Symbol {
        let symbol = self.line_macros.get(&line).copied().unwrap_or_else(|| self.new_symbol(b"__LINE__"));
        self.line_macros.insert(line, symbol);
        symbol
    }

    #[inline(always)]
    fn probe(&self, at: usize) -> Option<&(Key, Symbol)> {
        self.met.get(*self.slots.get(at & self.slots.len().wrapping_sub(1))? as usize)
    }

    #[inline(never)]
    fn search(&mut self, text: &[u8], length: usize) -> Symbol {
        let (key, spelling) = (Key::new(text, length), &text[..length]);
        let mut at = key.hash();
        while let Some(&(other, symbol)) = self.probe(at) {
            if other == key && (length <= WINDOW || self.spelling(symbol) == spelling) {
                return symbol;
            }
            at = at.wrapping_add(1);
        }
        let symbol = known::find(spelling).unwrap_or_else(|| self.new_symbol(spelling));
        if self.met.len() * 2 >= self.slots.len() {
            self.slots = vec![FREE; (self.slots.len() * 4).max(1024)];
            self.met.reserve_exact(self.slots.len() / 2 - self.met.len());
            (0..self.met.len()).for_each(|position| self.give_slot(position));
        }
        self.met.push((key, symbol));
        self.give_slot(self.met.len() - 1);
        symbol
    }

    fn give_slot(&mut self, position: usize) {
        let mask = self.slots.len() - 1;
        let mut at = self.met[position].0.hash() & mask;
        while self.slots[at] != FREE {
            at = (at + 1) & mask;
        }
        self.slots[at] = position as u32;
    }

    fn new_symbol(&mut self, spelling: &[u8]) -> Symbol {
        let (symbol, start) = (Symbol((known::COUNT + self.places.len()) as u32), self.text.len());
        let end = u32::try_from(start + spelling.len()).ok().filter(|_| symbol.0 < 1 << Symbol::BITS);
        self.places.push(start as u32..end.expect("the table of names is full"));
        self.text.extend_from_slice(spelling);
        symbol
    }

    fn spelling(&self, symbol: Symbol) -> &[u8] {
        known::text(symbol).map(str::as_bytes).unwrap_or_else(|| {
            let Range { start, end } = self.places[symbol.index() - known::COUNT];
            &self.text[start as usize..end as usize]
        })
    }

    fn lend(&mut self, symbol: Symbol) -> &'static str {
        let lent = self.lent.get(&symbol).copied();
        let lent = lent.unwrap_or_else(|| String::from_utf8_lossy(self.spelling(symbol)).into_owned().leak());
        self.lent.insert(symbol, lent);
        lent
    }
}

/// The spelling of a symbol that is not known at compile time.
pub(super) fn text(symbol: Symbol) -> &'static str {
    let lend = || Interner::lock().lend(symbol);
    // The table is gone if the thread is ending.
    BORROWED.try_with(|borrowed| *borrowed.borrow_mut().entry(symbol).or_insert_with(lend)).unwrap_or_else(|_| lend())
}
