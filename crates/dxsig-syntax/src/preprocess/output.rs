//! The preprocessor's result, and its form as text.

use std::fmt::Write;

use crate::ast::MatrixOrder;
use crate::recycle::{Recycled, recyclable};
use crate::token::{Class, Token};
use crate::{IncludeSite, SourceMap, literal, sym};

/// A gap of more lines than this gets a `#line`.
const MAX_BLANK_LINES: u32 = 8;

/// A unit starts with room for a small shader. Past that it takes room for a very large one, since memory that is never
/// written costs next to nothing and growing means copying.
const FEW_TOKENS: usize = 1 << 10;
const MANY_TOKENS: usize = 1 << 18;

/// The tokens of a translation unit.
#[derive(Debug)]
pub struct Preprocessed {
    /// The first is a filler, so that no token has the index of `Span::NONE`.
    pub(crate) tokens: Recycled<Token>,
    /// Each `#pragma pack_matrix`, with the index of the token after it.
    pub(crate) pack_matrix: Vec<(u32, MatrixOrder)>,
    pub(super) macro_strings: Vec<(String, String)>,
}

recyclable!(Token);

impl Preprocessed {
    pub(super) fn new() -> Self {
        let mut tokens = Recycled::with_capacity(FEW_TOKENS);
        tokens.push(Token::NONE);
        Preprocessed { tokens, pack_matrix: Vec::new(), macro_strings: Vec::new() }
    }

    /// Makes room for the tokens of one more file.
    pub(super) fn expect(&mut self, count: usize) {
        if self.tokens.len() + count > self.tokens.capacity() {
            self.tokens.reserve(count.max(MANY_TOKENS));
        }
    }

    /// The string that the macro `name` expands to at the end of the unit, with string literals unquoted, if it is
    /// one of `Config::queried_macros` and is defined.
    pub fn macro_string(&self, name: &str) -> Option<&str> {
        self.macro_strings.iter().find(|(queried, _)| queried == name).map(|(_, value)| value.as_str())
    }

    /// The unit as source text, as `-P` writes it. Compiling it gives the same shader, and `#line` keeps the places.
    pub fn text(&self, map: &SourceMap) -> String {
        let mut text = String::new();
        let mut pragmas = self.pack_matrix.iter().peekable();
        let mut written: Option<IncludeSite<'_>> = None;
        for (index, pair) in (1..).zip(self.tokens.windows(2)) {
            while let Some((_, order)) = pragmas.next_if(|(position, _)| *position <= index) {
                let order = if *order == MatrixOrder::RowMajor { sym::ROW_MAJOR } else { sym::COLUMN_MAJOR };
                end_line(&mut text);
                let _ = writeln!(text, "#pragma pack_matrix({order})");
                written = None;
            }
            let Some(place) = map.place_of(index) else { continue };
            let site = map.line_of(place);
            if written != Some(site) {
                start_line(&mut text, written.replace(site), site);
                text.push_str(map.indentation_of(place));
            } else if pair[1].has_space() || could_merge(pair[0], pair[1]) {
                text.push(' ');
            }
            text.push_str(pair[1].text());
        }
        end_line(&mut text);
        text
    }
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}

fn start_line(text: &mut String, from: Option<IncludeSite<'_>>, to: IncludeSite<'_>) {
    match from.filter(|from| from.path == to.path).and_then(|from| to.line.checked_sub(from.line)) {
        Some(gap @ ..=MAX_BLANK_LINES) => text.extend((0..gap).map(|_| '\n')),
        _ => {
            end_line(text);
            let _ = writeln!(text, "#line {} \"{}\"", to.line, literal::escape(&to.path.to_string_lossy()));
        }
    }
}

/// Whether two tokens could be read as other ones if nothing stood between them.
fn could_merge(left: Token, right: Token) -> bool {
    let is_separator = |token: Token| (sym::LEFT_BRACE.index()..=sym::COMMA.index()).contains(&token.payload());
    match (left.class(), right.class()) {
        (Class::Word | Class::Number, Class::Word | Class::Number) => true,
        (Class::Number, Class::Punctuator) => {
            right.text().starts_with(['.', '#']) || (left.text().ends_with(['e', 'E']) && !is_separator(right))
        }
        (Class::Punctuator, Class::Number) => left.symbol() == sym::DOT,
        (Class::Punctuator, Class::Punctuator) => !is_separator(left) && !is_separator(right),
        _ => false,
    }
}

/// The tokens on one line, with a blank wherever they had white space between them.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.has_space() && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text());
    }
    text
}
