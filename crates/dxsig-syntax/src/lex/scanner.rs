//! The spelling of tokens.

use logos::{Lexer, Logos};

use crate::bytes::{Lanes, length_until, length_while, positions};
use crate::{Symbol, sym};

/// What the scanner finds in text that has no line continuations left. Any other character is an error, which
/// becomes a token all the same, because an inactive group may hold anything.
///
/// Each state of the scanner is a function that calls the next, so a pattern may only repeat single bytes: any longer
/// cycle would overflow the stack of an unoptimized build on a long token.
#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false, skip r"[ \t\x0B\x0C\x00]+")]
pub(super) enum Scanned {
    #[regex(r"[\u{A0}\u{3000}\u{FEFF}]")]
    WideBlank,
    #[regex(r"[\r\n]", line_end)]
    LineEnd,
    #[token("//", line_comment)]
    LineComment,
    /// Holds whether the comment is closed.
    #[token("/*", block_comment)]
    BlockComment(bool),
    #[regex(r"[A-Za-z_$]", identifier)]
    #[regex(r"[^\x00-\x7F\u{A0}\u{3000}\u{FEFF}]", international_identifier)]
    Identifier,
    #[regex(r"\.?[0-9]", number)]
    Number,
    /// Holds whether the literal is closed on its line.
    #[token("\"", |lexer| quoted(lexer, b'"'))]
    String(bool),
    #[token("'", |lexer| quoted(lexer, b'\''))]
    Character(bool),
    #[token("{", |_| sym::LEFT_BRACE)]
    #[token("}", |_| sym::RIGHT_BRACE)]
    #[token("(", |_| sym::LEFT_PAREN)]
    #[token(")", |_| sym::RIGHT_PAREN)]
    #[token("[", |_| sym::LEFT_BRACKET)]
    #[token("]", |_| sym::RIGHT_BRACKET)]
    #[token(";", |_| sym::SEMICOLON)]
    #[token(",", |_| sym::COMMA)]
    #[token(":", |_| sym::COLON)]
    #[token("::", |_| sym::COLON_COLON)]
    #[token(".", |_| sym::DOT)]
    #[token("...", |_| sym::ELLIPSIS)]
    #[token("?", |_| sym::QUESTION)]
    #[token("#", |_| sym::HASH)]
    #[token("##", |_| sym::HASH_HASH)]
    #[token("->", |_| sym::ARROW)]
    #[token("!", |_| sym::BANG)]
    #[token("~", |_| sym::TILDE)]
    #[token("++", |_| sym::PLUS_PLUS)]
    #[token("--", |_| sym::MINUS_MINUS)]
    #[token("+", |_| sym::PLUS)]
    #[token("-", |_| sym::MINUS)]
    #[token("*", |_| sym::STAR)]
    #[token("/", |_| sym::SLASH)]
    #[token("%", |_| sym::PERCENT)]
    #[token("<<", |_| sym::LESS_LESS)]
    #[token(">>", |_| sym::GREATER_GREATER)]
    #[token("&", |_| sym::AMPERSAND)]
    #[token("|", |_| sym::PIPE)]
    #[token("^", |_| sym::CARET)]
    #[token("&&", |_| sym::AMPERSAND_AMPERSAND)]
    #[token("||", |_| sym::PIPE_PIPE)]
    #[token("==", |_| sym::EQUAL_EQUAL)]
    #[token("!=", |_| sym::BANG_EQUAL)]
    #[token("<", |_| sym::LESS)]
    #[token("<=", |_| sym::LESS_EQUAL)]
    #[token(">", |_| sym::GREATER)]
    #[token(">=", |_| sym::GREATER_EQUAL)]
    #[token("=", |_| sym::EQUAL)]
    #[token("+=", |_| sym::PLUS_EQUAL)]
    #[token("-=", |_| sym::MINUS_EQUAL)]
    #[token("*=", |_| sym::STAR_EQUAL)]
    #[token("/=", |_| sym::SLASH_EQUAL)]
    #[token("%=", |_| sym::PERCENT_EQUAL)]
    #[token("<<=", |_| sym::LESS_LESS_EQUAL)]
    #[token(">>=", |_| sym::GREATER_GREATER_EQUAL)]
    #[token("&=", |_| sym::AMPERSAND_EQUAL)]
    #[token("|=", |_| sym::PIPE_EQUAL)]
    #[token("^=", |_| sym::CARET_EQUAL)]
    Punctuator(Symbol),
}

impl Scanned {
    /// Whether it only stands between tokens.
    pub(super) fn is_white_space(self) -> bool {
        matches!(self, Scanned::WideBlank | Scanned::LineEnd | Scanned::LineComment | Scanned::BlockComment(_))
    }
}

#[inline(always)]
fn line_end(lexer: &mut Lexer<'_, Scanned>) {
    let is_blank = |bytes: Lanes| bytes.is_between(b'\t', b'\r') | bytes.is(b' ');
    lexer.bump(length_while(lexer.remainder(), is_blank));
}

#[inline(always)]
fn identifier(lexer: &mut Lexer<'_, Scanned>) {
    let rest = lexer.remainder();
    let is_letter = |bytes: Lanes| bytes.is_between(b'a', b'z') | bytes.is_between(b'A', b'Z');
    let length =
        length_while(rest, |bytes| is_letter(bytes) | bytes.is_between(b'0', b'9') | bytes.is(b'_') | bytes.is(b'$'));
    lexer.bump(length);
    if rest.get(length).is_some_and(|next| !next.is_ascii()) {
        international_identifier(lexer);
    }
}

#[cold]
fn international_identifier(lexer: &mut Lexer<'_, Scanned>) {
    let rest = lexer.remainder();
    let ends = |&at: &usize| match rest[at] {
        b'_' | b'$' => false,
        byte if byte.is_ascii() => !byte.is_ascii_alphanumeric(),
        _ => ["\u{A0}", "\u{3000}", "\u{FEFF}"].iter().any(|blank| rest[at..].starts_with(blank.as_bytes())),
    };
    lexer.bump((0..rest.len()).find(ends).unwrap_or(rest.len()));
}

#[inline(never)]
fn line_comment(lexer: &mut Lexer<'_, Scanned>) {
    lexer.bump(length_until(lexer.remainder(), |bytes| bytes.is(b'\n') | bytes.is(b'\r')));
}

#[inline(never)]
fn block_comment(lexer: &mut Lexer<'_, Scanned>) -> bool {
    let rest = lexer.remainder();
    let close = positions(rest, b'/').find(|&at| at > 0 && rest[at - 1] == b'*');
    lexer.bump(close.map_or(rest.len(), |at| at + 1));
    close.is_some()
}

/// Takes the rest of a preprocessing number. Unlike C's, it may hold `#` (for `1.#INF`), and it stops before a second
/// dot or a dot that starts a swizzle (`1.0.xx`, `1.xx`).
#[inline(never)]
fn number(lexer: &mut Lexer<'_, Scanned>) {
    let rest = lexer.remainder();
    let mut has_dot = lexer.slice().starts_with(b".");
    let mut length = 0;
    let is_hexadecimal = matches!(rest.first(), Some(b'x' | b'X'));
    while let Some(&byte) = rest.get(length) {
        match byte {
            b'.' if has_dot || matches!(rest.get(length + 1), Some(b'x' | b'r')) => break,
            b'.' => has_dot = true,
            b'+' | b'-' if length > 0 && matches!(rest[length - 1], b'e' | b'E') => {}
            b'+' | b'-' if is_hexadecimal && matches!(rest[length - 1], b'p' | b'P') => {}
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'#' => {}
            _ => break,
        }
        length += 1;
    }
    lexer.bump(length);
}

/// Takes the rest of a literal, or the rest of the line if the literal is not closed.
#[inline(never)]
fn quoted(lexer: &mut Lexer<'_, Scanned>, quote: u8) -> bool {
    let rest = lexer.remainder();
    let mut is_escaped = false;
    let stop = rest.iter().position(|&byte| {
        let stops = matches!(byte, b'\n' | b'\r') || (byte == quote && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        stops
    });
    let length = stop.unwrap_or(rest.len());
    let is_closed = rest.get(length) == Some(&quote);
    lexer.bump(length + usize::from(is_closed));
    is_closed
}
