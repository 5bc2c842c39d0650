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
    pub(super) const NONE: Lexeme = Lexeme { token: Token::NONE, index: 0 };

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
    let mut outline = Recycled::with_capacity(range.len().min(USUAL_LEXEMES) + 1);
    let mut at = range.start as usize;
    // Parentheses before this index lie inside others that were looked at.
    let mut unexamined = 0;
    loop {
        let stop = match braces {
            Braces::Emptied => {
                positions(&tokens[at..], [sym::GREATER_GREATER, sym::LEFT_BRACE, sym::LEFT_PAREN]).next()
            }
            Braces::Kept => positions(&tokens[at..], [sym::GREATER_GREATER]).next(),
        };
        let run = &tokens[at..stop.map_or(tokens.len(), |offset| at + offset + 1)];
        outline.extend(run.iter().enumerate().map(|(offset, &token)| Lexeme { token, index: (at + offset) as u32 }));
        at += run.len();
        match stop.map(|offset| run[offset].symbol()) {
            None => break,
            Some(sym::LEFT_BRACE) => at += closing_brace(&tokens[at..]),
            Some(sym::LEFT_PAREN) if at <= unexamined => {}
            Some(sym::LEFT_PAREN) => {
                unexamined = at + closing_parenthesis(&tokens[at..]);
                let is_before_body = matches!(tokens[unexamined..], [close, next, ..]
                    if close.symbol() == sym::RIGHT_PAREN && next.symbol() == sym::LEFT_BRACE);
                if is_before_body && !tokens[at - 2].symbol().is_reserved() {
                    at = unexamined;
                }
            }
            Some(_) => {
                outline.push(Lexeme { token: Token::new(Class::Punctuator, sym::GREATER), index: at as u32 - 1 })
            }
        }
    }
    outline.push(Lexeme { token: Token::NONE, index: range.end });
    outline
}

/// The position of the `}` that closes a brace just before `tokens`, or their length.
#[inline(never)]
fn closing_brace(tokens: &[Token]) -> usize {
    let mut depth = 1_u32;
    let closes = |&at: &usize| {
        depth = if tokens[at].symbol() == sym::LEFT_BRACE { depth + 1 } else { depth - 1 };
        depth == 0
    };
    positions(tokens, [sym::LEFT_BRACE, sym::RIGHT_BRACE]).find(closes).unwrap_or(tokens.len())
}

/// The position of the `)` that closes a parenthesis just before `tokens`. The search gives up at a `;` or a `}`, so
/// that no declaration's outline depends on the next one.
#[inline(never)]
fn closing_parenthesis(tokens: &[Token]) -> usize {
    let mut depth = 1_u32;
    let closes = |&at: &usize| {
        depth = match tokens[at].symbol() {
            sym::LEFT_PAREN => depth + 1,
            sym::RIGHT_PAREN => depth - 1,
            _ => 0,
        };
        depth == 0
    };
    let stops = [sym::RIGHT_BRACE, sym::LEFT_PAREN, sym::RIGHT_PAREN, sym::SEMICOLON];
    positions(tokens, stops).find(closes).unwrap_or(tokens.len())
}

/// Where any of `symbols` stands.
///
/// Most of a unit's tokens only ever pass through here. Testing a whole chunk compiles to vector code.
#[inline(always)]
fn positions<const N: usize>(tokens: &[Token], symbols: [Symbol; N]) -> impl Iterator<Item = usize> {
    const CHUNK: usize = size_of::<u64>();
    let is_wanted = move |token: Token| symbols.iter().fold(false, |found, &symbol| found | (token.symbol() == symbol));
    // `hits` has a byte for each token of the chunk that ends at `end`.
    let (mut end, mut hits) = (0, 0_u64);
    std::iter::from_fn(move || {
        while hits == 0 {
            let rest = tokens.get(end..)?;
            hits = match rest.first_chunk::<CHUNK>() {
                Some(chunk) => u64::from_le_bytes(chunk.map(|token| u8::from(is_wanted(token)).wrapping_neg())),
                None => rest.iter().rfold(0, |hits, &token| hits << 8 | u64::from(is_wanted(token))),
            };
            end += CHUNK;
        }
        let offset = hits.trailing_zeros() / 8;
        hits &= !(0xFF << (8 * offset));
        Some(end - CHUNK + offset as usize)
    })
}
