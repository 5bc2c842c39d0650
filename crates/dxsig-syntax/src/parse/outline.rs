//! Prepares a range of the unit's tokens for the grammar.

use std::ops::Range;

use crate::recycle::{Recycled, recyclable};
use crate::token::{Class, Token};
use crate::{Symbol, sym};

const USUAL_LEXEMES: usize = 8192;

/// A token and its index in the translation unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub token: Token,
    pub index: u32,
}

recyclable!(Lexeme);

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
    /// Only the braces are left, and of the parameters before a body only the parentheses, as suits declarations.
    Emptied,
    Kept,
}

/// The lexemes of `range` and an end marker. A `>>` is followed by an extra `>`, so that it can close two
/// lists of template arguments.
pub(super) fn outline(tokens: &[Token], range: Range<u32>, braces: Braces) -> Recycled<Lexeme> {
    let tokens = &tokens[..range.end as usize];
    let mut at = range.start as usize;
    // Parentheses before this index lie inside others that were looked at.
    let mut unexamined = 0;
    let mut outline = Recycled::with_capacity(range.len().min(USUAL_LEXEMES) + 1);
    while let Some(&token) = tokens.get(at) {
        let index = at as u32;
        outline.push(Lexeme { token, index });
        at += 1;
        match token.symbol() {
            sym::GREATER_GREATER => outline.push(Lexeme { token: Token::new(Class::Punctuator, sym::GREATER), index }),
            sym::LEFT_BRACE if braces == Braces::Emptied => at += closing_brace(&tokens[at..]),
            sym::LEFT_PAREN if braces == Braces::Emptied && at > unexamined => {
                unexamined = at + closing(&tokens[at..], sym::LEFT_PAREN, sym::RIGHT_PAREN, &mut 1);
                let is_before_body = tokens.get(unexamined + 1).is_some_and(|next| next.symbol() == sym::LEFT_BRACE);
                if is_before_body && !tokens[at - 2].symbol().is_reserved() {
                    at = unexamined;
                }
            }
            _ => {}
        }
    }
    outline.push(Lexeme { token: Token::NONE, index: range.end });
    outline
}

/// The position at which `depth` open brackets are all closed, or the length of `tokens`.
#[inline]
fn closing(tokens: &[Token], open: Symbol, close: Symbol, depth: &mut u32) -> usize {
    let closes_all = |token: &Token| {
        let symbol = token.symbol();
        if symbol.index().wrapping_sub(open.index()) > close.index() - open.index() {
            return false;
        }
        *depth = if symbol == open { *depth + 1 } else { *depth - u32::from(symbol == close) };
        *depth == 0
    };
    tokens.iter().position(closes_all).unwrap_or(tokens.len())
}

/// The position of the `}` that closes a brace just before `tokens`, or their length.
///
/// Most of a unit's tokens only ever pass through here. Testing a chunk for braces compiles to vector code.
fn closing_brace(tokens: &[Token]) -> usize {
    const CHUNK: usize = 8;
    let is_brace = |token: &Token| matches!(token.symbol(), sym::LEFT_BRACE | sym::RIGHT_BRACE);
    let (mut rest, mut depth) = (tokens, 1);
    while let Some((chunk, after)) = rest.split_first_chunk::<CHUNK>() {
        if chunk.iter().fold(false, |found, token| found | is_brace(token)) {
            let offset = closing(chunk, sym::LEFT_BRACE, sym::RIGHT_BRACE, &mut depth);
            if offset < CHUNK {
                return tokens.len() - rest.len() + offset;
            }
        }
        rest = after;
    }
    tokens.len() - rest.len() + closing(rest, sym::LEFT_BRACE, sym::RIGHT_BRACE, &mut depth)
}
