//! Turns the text of a file into tokens and directives. Nothing here depends on macros, so it is done once a file.

mod directive;
mod scanner;
mod splice;

use std::ops::Range;
use std::sync::OnceLock;

use logos::Logos;

pub(crate) use directive::{Definition, Directive, DirectiveKind, HeaderName};
use scanner::Scanned;
use splice::Splices;

use crate::Symbol;
use crate::sym;
use crate::symbol::Interner;
use crate::token::{Class, Token};

/// The tokens and directives of a file.
#[derive(Debug, Default)]
pub(crate) struct Lexed {
    pub tokens: Vec<Token>,
    pub directives: Vec<Directive>,
    /// The macro whose `#ifndef` encloses the whole file.
    pub guard: Option<Symbol>,
    /// Where a block comment starts that is never closed, in bytes.
    pub open_comment: Option<usize>,
    /// Where each token starts in the text without its line continuations, once a message has needed that.
    offsets: OnceLock<Vec<u32>>,
    splices: Splices,
}

impl Lexed {
    pub(crate) fn new(text: &str) -> Lexed {
        let (text, splices) = Splices::remove(text);
        let mut lexed = Lexed { splices, ..Lexed::default() };
        let lines = lexed.scan(&text);
        lexed.directives = directive::read_all(&lines, &mut lexed.tokens);
        lexed.guard = directive::find_guard(&lexed.directives, &lexed.tokens);
        lexed
    }

    /// Finds the tokens, and returns the runs of them that are directives, each with the text from its line on.
    #[inline(never)]
    fn scan<'t>(&mut self, text: &'t str) -> Vec<(Range<u32>, &'t str)> {
        let (mut interner, bytes) = (Interner::lock(), text.as_bytes());
        let mut scanner = Scanned::lexer(bytes);
        let (mut tokens, mut lines) = (Vec::<Token>::with_capacity(64 + text.len() / 4), Vec::new());
        let (mut line_start, mut line_offset, mut previous_end) = (0, 0, 0);
        loop {
            let scanned = scanner.next();
            let Range { start, end } = scanner.span();
            let token = match scanned {
                Some(Ok(Scanned::Punctuator(symbol))) => Token::new(Class::Punctuator, symbol),
                Some(Ok(Scanned::Identifier)) => Token::new(Class::Word, interner.intern(&bytes[start..], end - start)),
                Some(Ok(Scanned::LineEnd)) | None => {
                    if tokens.get(line_start).is_some_and(|first| first.is_punctuator(sym::HASH)) {
                        lines.push((line_start as u32..tokens.len() as u32, &text[line_offset..]));
                    }
                    if scanned.is_none() {
                        self.tokens = tokens;
                        return lines;
                    }
                    (line_start, line_offset) = (tokens.len(), end);
                    continue;
                }
                Some(other) => match self.rarer_token(other, &mut interner, bytes, start..end) {
                    Some(token) => token,
                    None => continue,
                },
            };
            tokens.push(token.with_space(start != previous_end));
            previous_end = end;
        }
    }

    /// Apart from the loop above, these cases cost it neither registers nor a table of jumps.
    #[inline(never)]
    fn rarer_token(
        &mut self,
        scanned: Result<Scanned, ()>,
        interner: &mut Interner,
        text: &[u8],
        span: Range<usize>,
    ) -> Option<Token> {
        if scanned == Ok(Scanned::BlockComment(false)) {
            self.open_comment = Some(self.splices.original(span.start));
        }
        let token = || Token::new(class_of(scanned), interner.intern(&text[span.start..], span.len()));
        (!scanned.is_ok_and(Scanned::is_white_space)).then(token)
    }

    /// The bytes of the original `text` that a token covers.
    pub(crate) fn bytes_of(&self, token: usize, text: &str) -> Range<usize> {
        let offsets = self.offsets.get_or_init(|| token_starts(&Splices::remove(text).0).collect());
        let start = offsets[token] as usize;
        let length = if self.tokens[token].class() == Class::Parameter { 1 } else { self.tokens[token].text().len() };
        self.splices.original(start)..self.splices.original(start + length - 1) + 1
    }

    /// Where a double-byte character ends a `//` comment in a backslash, and so hides the next line.
    pub(crate) fn accidental_continuations(&self) -> &[usize] {
        &self.splices.accidental
    }
}

fn token_starts(text: &str) -> impl Iterator<Item = u32> {
    let tokens =
        Scanned::lexer(text.as_bytes()).spanned().filter(|(scanned, _)| !scanned.is_ok_and(Scanned::is_white_space));
    tokens.map(|(_, bytes)| bytes.start as u32)
}

fn class_of(scanned: Result<Scanned, ()>) -> Class {
    match scanned {
        Ok(Scanned::Identifier) => Class::Word,
        Ok(Scanned::Number) => Class::Number,
        Ok(Scanned::String(true)) => Class::String,
        Ok(Scanned::Character(true)) => Class::Character,
        Ok(Scanned::Punctuator(_)) => Class::Punctuator,
        _ => Class::Invalid,
    }
}

/// The token that `text` spells, if it spells exactly one.
pub(crate) fn single_token(text: &str) -> Option<Token> {
    let mut scanner = Scanned::lexer(text.as_bytes());
    let class = class_of(scanner.next()?);
    (class != Class::Invalid && scanner.span() == (0..text.len())).then(|| Token::new(class, Symbol::intern(text)))
}
