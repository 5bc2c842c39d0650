//! The process's table of spellings that are not known at compile time.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Symbol, known};

/// Spellings are copied into blocks of this size, so that a new name costs no allocation.
const TEXT_BLOCK: usize = 16 * 1024;
/// The first page of `PAGES` has `1 << FIRST_PAGE_BITS` entries, and each later one twice as many as the one before.
const FIRST_PAGE_BITS: u32 = 9;

type Page = Box<[OnceLock<&'static str>]>;

static PAGES: [OnceLock<Page>; 32] = [const { OnceLock::new() }; 32];
static INTERNER: Mutex<Interner> = Mutex::new(Interner { slots: Vec::new(), count: 0, spare: &mut [] });

/// An open-addressing table from spellings to symbols.
pub(crate) struct Interner {
    /// A hash and a symbol's index, which is zero in a free slot.
    slots: Vec<(u32, u32)>,
    count: u32,
    spare: &'static mut [u8],
}

impl Interner {
    /// Takes the lock, which the lexer holds for a whole file.
    pub(crate) fn lock() -> MutexGuard<'static, Interner> {
        INTERNER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn intern(&mut self, spelling: &str) -> Symbol {
        let hash = known::hash(spelling.as_bytes());
        if let Some(symbol) = known::find(spelling, hash) {
            return symbol;
        }
        if self.count as usize * 2 >= self.slots.len() {
            self.grow();
        }
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            match self.slots[at] {
                (_, 0) => break,
                (other, index) if other == hash && text(Symbol(index)) == spelling => return Symbol(index),
                _ => at = (at + 1) & mask,
            }
        }
        let symbol = Symbol(known::COUNT as u32 + self.count);
        assert!(symbol.0 < 1 << Symbol::BITS, "the table of names is full");
        self.count += 1;
        self.slots[at] = (hash, symbol.0);
        entry(symbol).get_or_init(|| self.keep(spelling));
        symbol
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![(0, 0); (self.slots.len() * 4).max(1024)];
        let mask = slots.len() - 1;
        for &(hash, index) in self.slots.iter().filter(|slot| slot.1 != 0) {
            let mut at = hash as usize & mask;
            while slots[at].1 != 0 {
                at = (at + 1) & mask;
            }
            slots[at] = (hash, index);
        }
        self.slots = slots;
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

#[inline]
pub(super) fn text(symbol: Symbol) -> &'static str {
    entry(symbol).get().expect("a symbol is stored before it is handed out")
}
