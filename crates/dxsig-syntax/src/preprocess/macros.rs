//! The table of defined macros.

use std::cell::Cell;

use super::built_in::BuiltIn;
use crate::Symbol;
use crate::lex::Definition;
use crate::source::Place;
use crate::token::Token;

const FILTER_SIZE: usize = 1 << 13;

thread_local! {
    /// Tables of zeros. They are far larger than what one compile sets, so it borrows them and clears only that.
    static SPARE_TABLES: Cell<(Vec<u32>, Vec<bool>)> = const { Cell::new((Vec::new(), Vec::new())) };
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Defined(UserMacro<'a>),
    BuiltIn(BuiltIn),
}

#[derive(Clone, Copy)]
pub(super) struct UserMacro<'a> {
    pub definition: &'a Definition,
    pub body: &'a [Token],
    pub place: Place,
}

pub(super) struct Macro<'a> {
    pub meaning: Meaning<'a>,
    /// Whether its expansion is being scanned, during which its name is not expanded.
    pub is_active: bool,
    name: Symbol,
}

pub(super) struct Macros<'a> {
    /// For each symbol, one more than the number of its macro, or zero.
    table: Vec<u32>,
    /// Whether any name with these low bits has been a macro. Its fixed size spares the scan a bounds check a token.
    filter: Vec<bool>,
    /// Every definition so far.
    macros: Vec<Macro<'a>>,
}

impl<'a> Macros<'a> {
    pub(super) fn new() -> Self {
        let (table, filter) = SPARE_TABLES.take();
        let filter = if filter.is_empty() { vec![false; FILTER_SIZE] } else { filter };
        Macros { table, filter, macros: Vec::with_capacity(128) }
    }

    /// The number of the macro that `name` names.
    #[inline]
    pub(super) fn find(&self, name: Symbol) -> Option<usize> {
        (*self.table.get(name.index())? as usize).checked_sub(1)
    }

    /// The position of the first token that names a macro, or the length of `tokens`.
    #[inline]
    pub(super) fn find_first(&self, tokens: &[Token]) -> usize {
        let filter = &self.filter[..FILTER_SIZE];
        let is_macro = |token: &Token| filter[token.payload() % FILTER_SIZE] && self.find(token.symbol()).is_some();
        // A chunk's fixed length lets the loop over it be unrolled.
        let (chunks, rest) = tokens.as_chunks::<8>();
        for (index, chunk) in chunks.iter().enumerate() {
            if let Some(offset) = chunk.iter().position(is_macro) {
                return index * 8 + offset;
            }
        }
        chunks.len() * 8 + rest.iter().position(is_macro).unwrap_or(rest.len())
    }

    pub(super) fn is_defined(&self, name: Symbol) -> bool {
        self.find(name).is_some() && name != crate::sym::DEFINED
    }

    /// Defines `name`, and returns the number of the macro that it named before.
    #[inline]
    pub(super) fn define(&mut self, name: Symbol, meaning: Meaning<'a>) -> Option<usize> {
        if self.table.len() <= name.index() {
            self.table.resize((name.index() + 1).next_power_of_two(), 0);
        }
        let previous = self.find(name);
        self.filter[name.index() % FILTER_SIZE] = true;
        self.macros.push(Macro { meaning, is_active: false, name });
        self.table[name.index()] = self.macros.len() as u32;
        previous
    }

    pub(super) fn undefine(&mut self, name: Symbol) {
        if self.is_defined(name) {
            self.table[name.index()] = 0;
        }
    }
}

impl<'a> std::ops::Index<usize> for Macros<'a> {
    type Output = Macro<'a>;

    fn index(&self, number: usize) -> &Macro<'a> {
        &self.macros[number]
    }
}

impl std::ops::IndexMut<usize> for Macros<'_> {
    fn index_mut(&mut self, number: usize) -> &mut Self::Output {
        &mut self.macros[number]
    }
}

impl Drop for Macros<'_> {
    fn drop(&mut self) {
        for defined in &self.macros {
            self.table[defined.name.index()] = 0;
            self.filter[defined.name.index() % FILTER_SIZE] = false;
        }
        SPARE_TABLES.set((std::mem::take(&mut self.table), std::mem::take(&mut self.filter)));
    }
}
