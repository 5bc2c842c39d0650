//! Prepares a range of the unit's tokens for the grammar.

use std::ops::Range;

use crate::token::{Class, Token};
use crate::{Symbol, sym};

/// A token and its index in the translation unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub token: Token,
    pub index: u32,
}

impl Lexeme {
    #[inline]
    pub(super) fn symbol(self) -> Symbol {
        self.token.symbol()
    }

    /// Whether this is a word that is not reserved.
    #[inline]
    pub(super) fn is_name(self) -> bool {
        self.token.class() == Class::Word && !self.symbol().is_reserved()
    }
}

/// Whether the grammar sees what stands between braces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Braces {
    /// Only the braces are left, as suits a list of declarations.
    Emptied,
    Kept,
}

/// Appends the lexemes of `range` and an end marker. A `>>` is followed by an extra `>`, so that it can close two
/// lists of template arguments.
pub(super) fn write_outline(tokens: &[Token], range: Range<u32>, braces: Braces, outline: &mut Vec<Lexeme>) {
    let tokens = &tokens[..range.end as usize];
    let mut at = range.start as usize;
    outline.reserve(range.len().min(4096) + 1);
    while let Some(&token) = tokens.get(at) {
        let index = at as u32;
        outline.push(Lexeme { token, index });
        at += 1;
        match token.symbol() {
            sym::LEFT_BRACE if braces == Braces::Emptied => at += closing_brace(&tokens[at..]),
            sym::GREATER_GREATER => outline.push(Lexeme { token: Token::new(Class::Punctuator, sym::GREATER), index }),
            _ => {}
        }
    }
    outline.push(Lexeme { token: Token::NONE, index: range.end });
}

/// The position of the `}` that closes a brace just before `tokens`, or their length.
///
/// Most of a unit's tokens only ever pass through here. They are counted in chunks, which compiles to vector code.
fn closing_brace(tokens: &[Token]) -> usize {
    const CHUNK: usize = 16;
    let count =
        |chunk: &[Token; CHUNK], brace| chunk.iter().map(|token| u32::from(token.symbol() == brace)).sum::<u32>();
    let (mut depth, mut start) = (1, 0);
    while start < tokens.len() {
        let rest = &tokens[start..];
        if let Some(chunk) = rest.first_chunk()
            && let closing = count(chunk, sym::RIGHT_BRACE)
            && closing < depth
        {
            depth = depth - closing + count(chunk, sym::LEFT_BRACE);
        } else {
            for (offset, token) in rest.iter().take(CHUNK).enumerate() {
                depth += u32::from(token.symbol() == sym::LEFT_BRACE);
                depth -= u32::from(token.symbol() == sym::RIGHT_BRACE);
                if depth == 0 {
                    return start + offset;
                }
            }
        }
        start += CHUNK;
    }
    tokens.len()
}
