//! What the rules share, and the parsing of one range of tokens.

use std::cell::Cell;
use std::cmp::Reverse;
use std::mem;
use std::ops::Range;

use chumsky::prelude::*;

use super::input::{Input, Lookahead, Parsed};
use super::names::{Meaning, Names, ScopeId, ScopeKind};
use super::outline::{Braces, Lexeme, outline};
use super::{declaration, declarator, expression, statement};
use crate::ast::*;
use crate::limits::{MAX_CHAIN, MAX_EXPRESSION_DEPTH, MAX_NESTING};
use crate::recycle::{Recycled, recyclable};
use crate::token::Token;
use crate::{Diagnostic, LanguageVersion, Preprocessed, Span, Symbol};

/// A deferred part, once parsed.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Parameters(List<Variable>),
    Body(Id<Statement>),
    Members(List<Declaration>),
    Initializer(Id<Expression>),
}

/// Which rule parses a deferred part.
#[derive(Clone, Copy)]
pub(super) enum PartKind {
    Parameters,
    /// It lies in the scope of these parameters.
    Body(DeferredId),
    Members,
    Initializer,
}

#[derive(Clone)]
struct Deferred {
    kind: PartKind,
    tokens: Range<u32>,
    scope: ScopeId,
    /// How deep in brackets it lies.
    depth: u32,
    part: Option<Part>,
}

recyclable!(Deferred);

/// What a rule wanted to find.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    Token(Symbol),
    Thing(&'static str),
}

/// The ways in which rules recurse, each with its limit.
#[derive(Clone, Copy)]
pub(super) enum Recursion {
    Bracket,
    Chain,
}

impl Recursion {
    pub(super) fn limit(self) -> u32 {
        match self {
            Recursion::Bracket => MAX_NESTING,
            Recursion::Chain => MAX_CHAIN,
        }
    }

    #[cold]
    pub(super) fn too_deep(self) -> Diagnostic {
        let what = match self {
            Recursion::Bracket => "brackets nest",
            Recursion::Chain => "this chain of operators or statements is",
        };
        Diagnostic::error(format!("{what} deeper than the limit of {}", self.limit()))
    }
}

/// The part of the state that belongs to the range being parsed.
pub(super) struct Local {
    pub scope: ScopeId,
    /// Whether `>` ends a list of template arguments here, and so is no operator.
    pub is_in_angles: bool,
    /// Whether an expression has so many tokens that its depth has to be measured.
    pub has_long_expression: bool,
    /// The furthest token at which a rule failed.
    pub furthest: (u32, Expected),
    /// An error that says more than what was expected.
    pub error: Option<Diagnostic>,
}

impl Local {
    fn new(scope: ScopeId) -> Local {
        let furthest = (0, Expected::Thing("a declaration"));
        Local { scope, is_in_angles: false, has_long_expression: false, furthest, error: None }
    }
}

pub(crate) struct State {
    pub ast: Ast,
    pub(super) language: LanguageVersion,
    pub(super) names: Names,
    pub(super) local: Local,
    /// How deep each kind of [`Recursion`] is.
    pub(super) depths: [u32; 2],
    pub unit: Preprocessed,
    deferred: Recycled<Deferred>,
}

/// What parsing has added to a [`State`].
pub(super) struct Tree {
    ast: Ast,
    names: Names,
    deferred: Recycled<Deferred>,
}

impl State {
    pub(crate) fn new(unit: Preprocessed, language: LanguageVersion) -> State {
        State {
            ast: Ast::with_room(unit.tokens.len()),
            language,
            names: Names::new(),
            local: Local::new(ScopeId::FILE),
            depths: [0; 2],
            deferred: Recycled::with_capacity(unit.tokens.len() / 32),
            unit,
        }
    }

    /// A copy of all that has been parsed.
    pub(super) fn tree(&self) -> Tree {
        Tree { ast: self.ast.clone(), names: self.names.clone(), deferred: self.deferred.clone() }
    }

    pub(super) fn restore(&mut self, Tree { ast, names, deferred }: &Tree) {
        self.ast.copy_from(ast);
        self.names.clone_from(names);
        self.deferred.clone_from(deferred);
    }

    pub(super) fn defer(&mut self, kind: PartKind, tokens: Range<u32>, scope: ScopeId) -> DeferredId {
        self.deferred.push(Deferred {
            kind,
            tokens,
            scope,
            depth: self.depths[Recursion::Bracket as usize],
            part: None,
        });
        DeferredId(self.deferred.len() as u32 - 1)
    }

    pub(crate) fn force(&mut self, id: DeferredId) -> Result<Part, Diagnostic> {
        let Deferred { depth, part, .. } = self.deferred[id.0 as usize];
        if let Some(part) = part {
            return Ok(part);
        }
        let outer = self.depths;
        self.depths[Recursion::Bracket as usize] = outer[Recursion::Bracket as usize].max(depth);
        let part = self.parse_deferred(id);
        self.depths = outer;
        self.deferred[id.0 as usize].part = part.as_ref().ok().copied();
        part
    }

    fn parse_deferred(&mut self, id: DeferredId) -> Result<Part, Diagnostic> {
        let Deferred { kind, ref tokens, scope, .. } = self.deferred[id.0 as usize];
        let tokens = tokens.clone();
        Ok(match kind {
            PartKind::Parameters => {
                let scope = self.names.add_scope(scope, ScopeKind::Ordered);
                self.deferred[id.0 as usize].scope = scope;
                Part::Parameters(self.parse_range(tokens, scope, Braces::Kept, "`,` or `)`", declarator::parameters)?)
            }
            PartKind::Body(parameters) => {
                self.force(parameters)?;
                let scope = self.deferred[parameters.0 as usize].scope;
                let block = self.parse_range(tokens, scope, Braces::Kept, "`}`", statement::statement)?;
                Part::Body(self.ast.add(block))
            }
            PartKind::Members => {
                *self.names.unparsed_members(scope) = None;
                Part::Members(self.parse_range(tokens, scope, Braces::Emptied, "`}`", declaration::members)?)
            }
            PartKind::Initializer => {
                Part::Initializer(self.parse_range(tokens, scope, Braces::Kept, "`;`", expression::initializer)?)
            }
        })
    }

    /// Parses all of `tokens` with one rule, or says that `follower` was expected where that stops. A rule may call
    /// this, too.
    pub(super) fn parse_range<T>(
        &mut self,
        tokens: Range<u32>,
        scope: ScopeId,
        braces: Braces,
        follower: &'static str,
        rule: impl FnOnce(&mut Input<'_, '_>) -> Parsed<T>,
    ) -> Result<T, Diagnostic> {
        let outline = outline(&self.unit.tokens, tokens, braces);
        let first_expression = self.ast.all::<Expression>().len();
        let outer = mem::replace(&mut self.local, Local::new(scope));
        // chumsky wants a parser that can run again, but runs this one once.
        let rule = Cell::new(Some(rule));
        let whole = custom(|input| {
            let rule = rule.take().ok_or_else(EmptyErr::default)?;
            let value = input.nested(Recursion::Bracket, rule)?;
            input.expect_end(follower).map(|()| value)
        });
        let value = whole.parse_with_state(outline.as_slice(), self).into_output();

        let local = mem::replace(&mut self.local, outer);
        match (local.error, value) {
            (Some(error), _) => Err(error),
            (_, None) => Err(self.unexpected(local.furthest)),
            (_, Some(value)) if local.has_long_expression => self.check_depth(first_expression).map(|()| value),
            (_, Some(value)) => Ok(value),
        }
    }

    #[cold]
    fn unexpected(&self, (index, expected): (u32, Expected)) -> Diagnostic {
        let tokens = &self.unit.tokens;
        let token = tokens.get(index as usize).copied();
        let found = token.map_or("the end of the file".into(), Token::quoted);
        let message = match expected {
            _ if token.is_some_and(|token| token.symbol().is_unused_keyword()) => {
                format!("{found} is a reserved word that HLSL does not use")
            }
            Expected::Token(symbol) => format!("expected `{symbol}`, found {found}"),
            Expected::Thing(thing) => format!("expected {thing}, found {found}"),
        };
        let start = index.min(tokens.len() as u32 - 1);
        Diagnostic::error(message).at(Span { start, end: start + 1 })
    }

    /// Refuses a tree too deep for later phases. `a + b + c` is parsed by a loop, so no counter has seen its depth, but
    /// a node's ancestors are the nodes whose spans enclose it.
    #[cold]
    fn check_depth(&self, first: usize) -> Result<(), Diagnostic> {
        let mut spans: Vec<Span> = self.ast.all::<Expression>()[first..].iter().map(|node| node.span).collect();
        spans.sort_unstable_by_key(|span| (span.start, Reverse(span.end)));
        let mut ends = Vec::new();
        for span in spans {
            while ends.pop_if(|end| *end <= span.start).is_some() {}
            ends.push(span.end);
            if ends.len() > MAX_EXPRESSION_DEPTH as usize {
                let message = format!("this expression is deeper than the limit of {MAX_EXPRESSION_DEPTH} operators");
                let error = Diagnostic::error(message).at(Span { end: span.start + 1, ..span });
                return Err(error.help("split the expression into several statements"));
            }
        }
        Ok(())
    }

    pub(crate) fn tokens_of(&self, id: DeferredId) -> &[crate::token::Token] {
        let Range { start, end } = self.deferred[id.0 as usize].tokens;
        &self.unit.tokens[start as usize..end as usize]
    }

    /// The `#pragma pack_matrix` in force at a token.
    #[inline]
    pub(super) fn pack_matrix_at(&self, index: u32) -> Option<MatrixOrder> {
        let pragmas = &self.unit.pack_matrix;
        pragmas[..pragmas.partition_point(|&(from, _)| from <= index)].last().map(|&(_, order)| order)
    }

    /// Declares a name in the current scope, or around the current template.
    #[inline]
    pub(super) fn declare(&mut self, name: Identifier, meaning: Meaning) {
        let owner = self.names.owner(self.local.scope);
        let is_template = owner != self.local.scope && meaning == Meaning::Value;
        self.names.declare(owner, name, if is_template { Meaning::ValueTemplate } else { meaning });
    }

    #[inline]
    pub(super) fn look_up(&self, name: Lexeme) -> Meaning {
        self.names.look_up(self.local.scope, name.symbol(), name.index)
    }

    /// Parses the members of a record, and of those it imports, so that their names are known. An error in them is
    /// left for whoever forces them.
    pub(super) fn open(&mut self, scope: ScopeId) {
        for scope in self.names.take_unopened(scope).into_iter().rev() {
            if let Some(members) = *self.names.unparsed_members(scope) {
                let _ = self.force(members);
            }
        }
    }
}
