//! Parses the file scope, and starts from where an earlier unit that began with the same tokens had got to.
//!
//! Shaders of one project mostly begin with the same headers. When two units in a row do, the thread keeps a copy of
//! the parser's state at the end of what they share. That state depends on nothing but the tokens up to there, so
//! going on from it gives the same tree as starting anew.

use std::cell::RefCell;

use super::declaration;
use super::input::{Input, Lookahead, Parsed};
use super::names::ScopeId;
use super::outline::{Braces, Lexeme};
use super::state::{State, Tree};
use crate::ast::{Declaration, List, MatrixOrder};
use crate::recycle::Recycled;
use crate::token::Token;
use crate::{Diagnostic, LanguageVersion, Preprocessed, sym};

/// A new prelude has to save so many tokens more than the best one that there is.
const MIN_GAIN: usize = 1024;
/// These two bound the memory of a thread.
const MAX_PRELUDES: usize = 8;
const MAX_PRELUDE_TOKENS: usize = 1 << 17;
/// No rule looks further than this past the end of a declaration.
const LOOKAHEAD: usize = 8;
/// Units are compared in blocks of so many tokens.
const BLOCK: usize = 128;

thread_local! {
    static HISTORY: RefCell<History> = const { RefCell::new(History { preludes: Vec::new(), last_unit: Vec::new() }) };
}

struct History {
    /// The one that was used last comes last.
    preludes: Vec<Prelude>,
    /// The checksums of the unit before this one.
    last_unit: Vec<u32>,
}

/// The first declarations of a unit.
struct Prelude {
    /// Their tokens, and `LOOKAHEAD` more.
    tokens: Vec<Token>,
    checksums: Vec<u32>,
    pack_matrix: Vec<(u32, MatrixOrder)>,
    language: LanguageVersion,
    declarations: Vec<Declaration>,
    tree: Tree,
}

impl Prelude {
    fn starts(&self, unit: &Preprocessed, checksums: &[u32], language: LanguageVersion) -> bool {
        self.language == language
            && checksums.starts_with(&self.checksums)
            && unit.tokens.get(..self.tokens.len()).is_some_and(|start| are_equal(start, &self.tokens))
            && self.pack_matrix == pragmas_before(unit, self.tokens.len())
    }
}

impl History {
    /// Notes that `unit` is being parsed, and returns how many of its tokens an earlier one seems to start with too.
    fn visit(&mut self, unit: &Preprocessed) -> usize {
        let checksums = checksums(&unit.tokens[..unit.tokens.len().min(MAX_PRELUDE_TOKENS)]);
        let earlier = self.preludes.iter().map(|prelude| &prelude.checksums).chain([&self.last_unit]);
        let shared = |earlier: &Vec<u32>| earlier.iter().zip(&checksums).take_while(|(old, new)| old == new).count();
        let blocks = earlier.map(shared).max().unwrap_or(0);
        self.last_unit = checksums;
        blocks * BLOCK
    }

    /// The longest prelude of the unit that was visited last.
    fn find(&mut self, unit: &Preprocessed, language: LanguageVersion) -> Option<&Prelude> {
        let mut by_length: Vec<usize> = (0..self.preludes.len()).collect();
        by_length.sort_by_key(|&position| self.preludes[position].tokens.len());
        let fits = |&position: &usize| self.preludes[position].starts(unit, &self.last_unit, language);
        let position = by_length.into_iter().rfind(fits)?;
        self.preludes[position..].rotate_left(1);
        self.preludes.last()
    }

    fn keep(&mut self, state: &State, declarations: &[Declaration], end: usize) {
        let Some(tokens) = state.unit.tokens.get(..end + LOOKAHEAD) else { return };
        if self.preludes.len() == MAX_PRELUDES {
            self.preludes.remove(0);
        }
        self.preludes.push(Prelude {
            tokens: tokens.to_vec(),
            checksums: checksums(tokens),
            pack_matrix: pragmas_before(&state.unit, tokens.len()).to_vec(),
            language: state.language,
            declarations: declarations.to_vec(),
            tree: state.tree(),
        });
    }
}

/// Parses the declarations at file scope.
pub(crate) fn parse_file_scope(state: &mut State) -> Result<List<Declaration>, Diagnostic> {
    let (mut start, mut declarations) = (1, Recycled::with_capacity(64));
    let shared = HISTORY.with_borrow_mut(|history| {
        let shared = history.visit(&state.unit);
        if let Some(prelude) = history.find(&state.unit, state.language) {
            state.restore(&prelude.tree);
            declarations.extend_from_slice(&prelude.declarations);
            start = prelude.tokens.len() - LOOKAHEAD;
        }
        shared
    });
    let tokens = start as u32..state.unit.tokens.len() as u32;
    state.parse_range(tokens, ScopeId::FILE, Braces::Emptied, "a declaration", |input| {
        let end = last_boundary(input.rest(), shared.saturating_sub(LOOKAHEAD));
        if let Some(end) = end.filter(|&end| end as usize >= start + MIN_GAIN) {
            parse_prelude(input, &mut declarations, end)?;
        }
        declaration::declarations_before(input, u32::MAX, &mut declarations)?;
        Ok(input.store_all(&declarations))
    })
}

fn parse_prelude(input: &mut Input<'_, '_>, declarations: &mut Vec<Declaration>, end: u32) -> Parsed<()> {
    declaration::declarations_before(input, end, declarations)?;
    let (position, state) = (input.position(), input.state());
    // Those two are looked at when the range ends, and a prelude does not hold them.
    if position == end && state.local.error.is_none() && !state.local.has_long_expression {
        HISTORY.with_borrow_mut(|history| history.keep(state, declarations, end as usize));
    }
    Ok(())
}

/// The last token up to `limit` before which a declaration seems to end.
fn last_boundary(lexemes: &[Lexeme], limit: usize) -> Option<u32> {
    let lexemes = &lexemes[..lexemes.partition_point(|lexeme| lexeme.index as usize <= limit)];
    let ends_declaration = |before: &[Lexeme]| {
        matches!((before[0].symbol(), before[2].symbol()), (_, sym::SEMICOLON) | (sym::RIGHT_PAREN, sym::RIGHT_BRACE))
    };
    lexemes.windows(4).rfind(|window| ends_declaration(window)).map(|window| window[3].index)
}

fn pragmas_before(unit: &Preprocessed, end: usize) -> &[(u32, MatrixOrder)] {
    &unit.pack_matrix[..unit.pack_matrix.partition_point(|&(from, _)| from as usize <= end)]
}

/// One for each whole block. They only suggest where a prelude is worth keeping, and rule out those that do not fit.
fn checksums(tokens: &[Token]) -> Vec<u32> {
    let checksum = |block: &[Token; BLOCK]| block.iter().fold(0, |sum, token| token.bits().wrapping_add(sum));
    tokens.as_chunks().0.iter().map(checksum).collect()
}

/// With no early exit, this compiles to vector code.
fn are_equal(first: &[Token], second: &[Token]) -> bool {
    first.iter().zip(second).fold(0, |differences, (first, second)| differences | (first.bits() ^ second.bits())) == 0
}
