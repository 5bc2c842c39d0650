//! The process's table of spellings that are not known at compile time.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxBuildHasher;

use super::{Symbol, known};

/// Spellings are copied into blocks of this size, so that a new name costs no allocation.
const TEXT_BLOCK: usize = 16 * 1024;
/// The first page of `PAGES` has `1 << FIRST_PAGE_BITS` entries, and each later one twice as many as the one before.
const FIRST_PAGE_BITS: u32 = 9;

type Page = Box<[OnceLock<&'static str>]>;

static PAGES: [OnceLock<Page>; 32] = [const { OnceLock::new() }; 32];
static INTERNER: Mutex<Interner> =
    Mutex::new(Interner { slots: Vec::new(), met: Vec::new(), line_macros: BTreeMap::new(), count: 0, spare: &mut [] });

/// How many bytes of a spelling its [`Key`] holds.
const HEAD: usize = 16;

/// What tells nearly all spellings apart with no loop over their bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    /// The first bytes, and zeros after the end.
    head: [u64; 2],
    /// The length of a spelling that fits in `head`, and otherwise a hash that is larger than any such length.
    tail: u32,
}

impl Key {
    #[inline(always)]
    fn new(text: &[u8], Range { start, end }: Range<usize>) -> Key {
        static MASKS: [u128; HEAD + 1] = {
            let (mut masks, mut length) = ([0; HEAD + 1], 1);
            while length <= HEAD {
                masks[length] = masks[length - 1] << 8 | 0xFF;
                length += 1;
            }
            masks
        };
        let bytes = u128::from_le_bytes(text[start..].first_chunk().copied().unwrap_or_else(|| padded(&text[start..])));
        let (head, tail) = match MASKS.get(end - start) {
            Some(mask) => (bytes & mask, (end - start) as u32),
            None => (bytes, FxBuildHasher.hash_one(&text[start + HEAD..end]) as u32 | 1 << 31),
        };
        Key { head: [head as u64, (head >> 64) as u64], tail }
    }

    #[inline(always)]
    fn hash(self) -> usize {
        known::mix(known::mix(self.head[0], u64::from(self.tail) << 32), self.head[1]) as usize
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; HEAD] {
    let mut padded = [0; HEAD];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// An open-addressing table from spellings to symbols.
pub(crate) struct Interner {
    /// Positions in `met`, or `FREE`.
    slots: Vec<u32>,
    /// The spellings that have been met, whether they are known at compile time or not.
    met: Vec<(Key, Symbol)>,
    line_macros: BTreeMap<u32, Symbol>,
    /// How many symbols there are besides those known at compile time.
    count: u32,
    spare: &'static mut [u8],
}

const FREE: u32 = u32::MAX;

impl Interner {
    /// Takes the lock, which the lexer holds for a whole file.
    pub(crate) fn lock() -> MutexGuard<'static, Interner> {
        INTERNER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The symbol of `source[range]`. Having the text around it lets a short spelling be read in one load.
    #[inline(always)]
    pub(crate) fn intern(&mut self, source: &str, range: Range<usize>) -> Symbol {
        let key = Key::new(source.as_bytes(), range.clone());
        let mut at = key.hash();
        while let Some(&slot) = self.slots.get(at & self.slots.len().wrapping_sub(1))
            && let Some(&(other, symbol)) = self.met.get(slot as usize)
        {
            if other == key && (range.len() <= HEAD || symbol.as_str() == &source[range.clone()]) {
                return symbol;
            }
            at = at.wrapping_add(1);
        }
        self.add(key, &source[range])
    }

    /// A symbol that is spelled `__LINE__`, but is another one for each line.
    pub(crate) fn line_macro(&mut self, line: u32) -> Symbol {
        let symbol = self.line_macros.get(&line).copied().unwrap_or_else(|| self.new_symbol("__LINE__"));
        self.line_macros.insert(line, symbol);
        symbol
    }

    #[inline(never)]
    fn add(&mut self, key: Key, spelling: &str) -> Symbol {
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

    fn new_symbol(&mut self, spelling: &str) -> Symbol {
        let symbol = Symbol(known::COUNT as u32 + self.count);
        assert!(symbol.0 < 1 << Symbol::BITS, "the table of names is full");
        self.count += 1;
        entry(symbol).get_or_init(|| self.keep(spelling));
        symbol
    }

    fn keep(&mut self, spelling: &str) -> &'static str {
        if self.spare.len() < spelling.len() {
            self.spare = vec![0; spelling.len().max(TEXT_BLOCK)].leak();
        }
        let (kept, spare) = std::mem::take(&mut self.spare).split_at_mut(spelling.len());
        self.spare = spare;
        kept.copy_from_slice(spelling.as_bytes());
        str::from_utf8(kept).expect("a copy of a string is a string")
    }
}

#[inline]
fn entry(symbol: Symbol) -> &'static OnceLock<&'static str> {
    let position = symbol.index() - known::COUNT + (1 << FIRST_PAGE_BITS);
    let bits = position.ilog2();
    let page = PAGES[(bits - FIRST_PAGE_BITS) as usize].get_or_init(|| vec![OnceLock::new(); 1 << bits].into());
    &page[position - (1 << bits)]
}

pub(super) fn text(symbol: Symbol) -> &'static str {
    entry(symbol).get().expect("a symbol is stored before it is handed out")
}
