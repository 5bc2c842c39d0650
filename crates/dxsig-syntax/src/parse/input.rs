//! The types that the rules are written in, and the smallest parsers.

use std::ops::Range;

use chumsky::error::EmptyErr;
use chumsky::input::{Checkpoint, Cursor, InputRef};
use chumsky::inspector::Inspector;
use chumsky::prelude::*;
use smallvec::SmallVec;

use super::names::{ScopeId, ScopeKind};
use super::outline::{Braces, Lexeme};
use super::state::{Expected, Recursion, State};
use crate::ast::{Id, Identifier, List, Node};
use crate::{Diagnostic, Span, Symbol, sym};

pub(super) type Extra = extra::Full<EmptyErr, State, ()>;
pub(super) type Input<'t, 'p> = InputRef<'t, 'p, &'t [Lexeme], Extra>;
pub(super) type Parsed<T> = Result<T, EmptyErr>;
/// Nodes on their way into a [`List`].
pub(super) type Nodes<T> = SmallVec<[T; 4]>;

/// A parser of this grammar.
pub(super) trait Rule<'t, T>: Parser<'t, &'t [Lexeme], T, Extra> + Copy {}

impl<'t, T, P: Parser<'t, &'t [Lexeme], T, Extra> + Copy> Rule<'t, T> for P {}

impl<'t> Inspector<'t, &'t [Lexeme]> for State {
    type Checkpoint = ();

    #[inline]
    fn on_token(&mut self, _: &Lexeme) {}

    #[inline]
    fn on_save(&self, _: &Cursor<'t, '_, &'t [Lexeme]>) {}

    #[inline]
    fn on_rewind(&mut self, _: &Checkpoint<'t, '_, &'t [Lexeme], ()>) {}
}

/// The given token.
#[inline]
pub(super) fn token<'t>(symbol: Symbol) -> impl Rule<'t, ()> {
    custom(move |input: &mut Input<'t, '_>| input.expect(symbol))
}

/// What `rule` parses, stored in the tree.
#[inline]
pub(super) fn stored<'t, T: Node>(rule: impl Rule<'t, T>) -> impl Rule<'t, Id<T>> {
    rule.map_with(|node, extra| extra.state().ast.add(node))
}

/// `rule` between brackets, where `>` is an operator whatever lies outside.
#[inline]
pub(super) fn bracketed<'t, T>(open: Symbol, rule: impl Rule<'t, T>, close: Symbol) -> impl Rule<'t, T> {
    custom(move |input: &mut Input<'t, '_>| {
        input.expect(open)?;
        let was_in_angles = std::mem::replace(&mut input.state().local.is_in_angles, open == sym::LESS);
        let value = input.nested(Recursion::Bracket, |input| input.parse(rule));
        input.state().local.is_in_angles = was_in_angles;
        let value = value?;
        if !(close == sym::GREATER && input.eat(sym::GREATER_GREATER)) {
            input.expect(close)?;
        }
        Ok(value)
    })
}

#[inline]
pub(super) fn parenthesized<'t, T>(rule: impl Rule<'t, T>) -> impl Rule<'t, T> {
    bracketed(sym::LEFT_PAREN, rule, sym::RIGHT_PAREN)
}

/// Whether a comma may follow the last item of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LastComma {
    Allowed,
    Refused,
}

/// Items between commas, up to a closing bracket or the end, stored as a list.
#[inline]
pub(super) fn comma_list<'t, T: Node>(item: impl Rule<'t, T>, last_comma: LastComma) -> impl Rule<'t, List<T>> {
    custom(move |input: &mut Input<'t, '_>| {
        let mut items = Nodes::new();
        while !input.is_at_close() || (last_comma == LastComma::Refused && !items.is_empty()) {
            items.push(input.parse(item)?);
            if !input.eat(sym::COMMA) {
                break;
            }
        }
        Ok(input.state().ast.add_list(&items))
    })
}

/// What the rules ask of their input beyond what chumsky gives.
pub(super) trait Lookahead<'t>: Sized {
    /// The lexemes that are left, which end in a marker that no rule takes.
    fn rest(&mut self) -> &'t [Lexeme];
    /// The first of them, or another marker.
    fn next_lexeme(&mut self) -> Lexeme;
    fn advance(&mut self);
    fn shared(&mut self) -> &mut State;

    #[inline]
    fn ahead(&mut self, distance: usize) -> Lexeme {
        if distance == 0 { self.next_lexeme() } else { self.rest().get(distance).copied().unwrap_or(Lexeme::NONE) }
    }

    #[inline]
    fn symbol(&mut self) -> Symbol {
        self.ahead(0).symbol()
    }

    /// The index of the next token in the translation unit.
    #[inline]
    fn position(&mut self) -> u32 {
        self.ahead(0).index
    }

    #[inline]
    fn span_after(&mut self, start: u32) -> Span {
        Span { start, end: self.position() }
    }

    #[inline]
    fn is_at_end(&mut self) -> bool {
        self.symbol() == sym::EMPTY
    }

    #[inline]
    fn is_at_close(&mut self) -> bool {
        matches!(self.symbol(), sym::EMPTY | sym::RIGHT_PAREN | sym::RIGHT_BRACE | sym::GREATER | sym::GREATER_GREATER)
    }

    #[inline]
    fn advance_by(&mut self, count: usize) {
        (0..count).for_each(|_| self.advance());
    }

    #[inline]
    fn eat(&mut self, symbol: Symbol) -> bool {
        let is_next = self.symbol() == symbol;
        if is_next {
            self.advance();
        }
        is_next
    }

    #[inline]
    fn expect(&mut self, symbol: Symbol) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.fail(Expected::Token(symbol)) }
    }

    /// Takes the end marker, which only the driver of a range may do.
    fn expect_end(&mut self, follower: &'static str) -> Parsed<()> {
        if self.eat(sym::EMPTY) { Ok(()) } else { self.expected(follower) }
    }

    /// Takes the next token, whatever it is, as an identifier.
    #[inline]
    fn take_word(&mut self) -> Identifier {
        let next = self.ahead(0);
        self.advance();
        Identifier { symbol: next.symbol(), span: Span { start: next.index, end: next.index + 1 } }
    }

    #[inline]
    fn optional_name(&mut self) -> Option<Identifier> {
        self.ahead(0).is_name().then(|| self.take_word())
    }

    #[inline]
    fn name(&mut self) -> Parsed<Identifier> {
        self.optional_name().map_or_else(|| self.expected("a name"), Ok)
    }

    /// The next name, or an empty one in its place.
    fn name_or_empty(&mut self) -> Identifier {
        let start = self.position();
        self.optional_name().unwrap_or(Identifier { symbol: sym::EMPTY, span: Span { start, end: start + 1 } })
    }

    #[inline(always)]
    fn store<T: Node>(&mut self, node: T) -> Id<T> {
        self.shared().ast.add(node)
    }

    #[inline(always)]
    fn store_all<T: Node>(&mut self, nodes: &[T]) -> List<T> {
        self.shared().ast.add_list(nodes)
    }

    #[inline]
    fn fail<T>(&mut self, expected: Expected) -> Parsed<T> {
        let position = self.position();
        let furthest = &mut self.shared().local.furthest;
        if furthest.0 <= position {
            *furthest = (position, expected);
        }
        Err(EmptyErr::default())
    }

    #[cold]
    fn expected<T>(&mut self, thing: &'static str) -> Parsed<T> {
        self.fail(Expected::Thing(thing))
    }

    /// Fails the whole range with `error`, which is placed at the next token unless it has a place.
    #[cold]
    fn refuse<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        let start = self.position();
        let error = if error.span.is_none() { error.at(Span { start, end: start + 1 }) } else { error };
        self.shared().local.error.get_or_insert(error);
        Err(EmptyErr::default())
    }

    /// Runs a rule that can recurse.
    #[inline]
    fn nested<T>(&mut self, recursion: Recursion, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // The file, a body's range and its braces are levels that the user does not count.
        if self.shared().depths[recursion as usize] >= recursion.limit() + 3 {
            return self.refuse(recursion.too_deep());
        }
        self.shared().depths[recursion as usize] += 1;
        let value = rule(self);
        self.shared().depths[recursion as usize] -= 1;
        value
    }

    #[inline]
    fn scope(&mut self) -> ScopeId {
        self.shared().local.scope
    }

    /// Runs a rule in a new scope.
    #[inline]
    fn scoped<T>(&mut self, kind: ScopeKind, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (outer, state) = (self.scope(), self.shared());
        state.local.scope = state.names.add_scope(outer, kind);
        let value = rule(self);
        self.shared().local.scope = outer;
        value
    }

    /// Skips to the next `symbol`, or to the end.
    fn skip_to(&mut self, symbol: Symbol) {
        while self.symbol() != symbol && !self.is_at_end() {
            self.advance();
        }
    }

    fn skip_past(&mut self, symbol: Symbol) -> Parsed<()> {
        self.skip_to(symbol);
        self.expect(symbol)
    }

    /// Skips from `open` to its `close`, and returns the tokens between them.
    #[inline]
    fn group(&mut self, open: Symbol, close: Symbol) -> Parsed<Range<u32>> {
        let start = self.position();
        self.expect(open)?;
        let mut depth = 1_u32;
        let length = self.rest().iter().position(|next| {
            depth += u32::from(next.symbol() == open);
            depth -= u32::from(next.symbol() == close);
            depth == 0
        });
        let Some(length) = length else { return self.refuse(unclosed(open, close, start)) };
        let end = self.ahead(length).index;
        self.advance_by(length + 1);
        Ok(start + 1..end)
    }

    fn braces(&mut self) -> Parsed<Range<u32>> {
        self.group(sym::LEFT_BRACE, sym::RIGHT_BRACE)
    }

    /// Parses what stands in the next braces right away, in `scope`.
    fn parse_braces<T>(&mut self, scope: ScopeId, rule: fn(&mut Input<'_, '_>) -> Parsed<T>) -> Parsed<T> {
        let tokens = self.braces()?;
        self.shared().parse_range(tokens, scope, Braces::Emptied, "`}`", rule).or_else(|error| self.refuse(error))
    }
}

#[cold]
fn unclosed(open: Symbol, close: Symbol, start: u32) -> Diagnostic {
    Diagnostic::error(format!("this `{open}` has no `{close}`")).at(Span { start, end: start + 1 })
}

impl<'t> Lookahead<'t> for Input<'t, '_> {
    #[inline]
    fn rest(&mut self) -> &'t [Lexeme] {
        self.slice_from(&self.cursor()..)
    }

    #[inline]
    fn next_lexeme(&mut self) -> Lexeme {
        self.peek().unwrap_or(Lexeme::NONE)
    }

    #[inline]
    fn advance(&mut self) {
        self.skip();
    }

    #[inline]
    fn shared(&mut self) -> &mut State {
        self.state()
    }
}
