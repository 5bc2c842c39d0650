//! The symbols that exist at compile time.

use super::Symbol;

macro_rules! known {
    ($($name:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name,)* }
        const TEXTS: &[&str] = &[$($text,)*];

        /// Symbols that are constants.
        pub mod sym {
            $(#[doc = concat!("`", $text, "`")] pub const $name: super::Symbol = super::Symbol(super::Index::$name as u32);)*
        }
    };
}

// Add the names that a later phase compares with.
known! {
    EMPTY "" VECTOR "vector" MATRIX "matrix" STRING "string" MAIN "main" OPERATOR "operator"
    OPERATOR_CALL "operator()" OPERATOR_INDEX "operator[]" VK "vk" DX "dx" LENGTH "Length"
}

pub(super) const COUNT: usize = TEXTS.len();

pub(super) fn text(symbol: Symbol) -> Option<&'static str> {
    TEXTS.get(symbol.index()).copied()
}

pub(super) fn find(spelling: &str) -> Option<Symbol> {
    TEXTS.iter().position(|text| *text == spelling).map(|index| Symbol(index as u32))
}
