//! What follows the type in a declaration: variables, parameters and functions.

use chumsky::prelude::*;

use super::annotation::{annotations, attributes};
use super::input::{Input, LastComma, Lookahead, Nodes, Parsed, comma_list, parenthesized};
use super::lookahead::initializer_length;
use super::names::{Meaning, ScopeId, ScopeKind};
use super::path::{Role, name_or_operator, path};
use super::state::PartKind;
use super::{expression, types};
use crate::ast::*;
use crate::sym;

/// When initializers are parsed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Initializers {
    Now,
    OnFirstUse,
}

/// What the declarators of one declaration share.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub attributes: List<Attribute>,
    pub ty: Id<Type>,
    /// What the declared names will mean.
    pub meaning: Meaning,
    pub initializers: Initializers,
}

/// The name in a declarator.
#[derive(Clone, Copy)]
pub(super) struct Name {
    qualifiers: List<Segment>,
    last: Segment,
    /// The scope of what follows the name.
    scope: ScopeId,
}

impl Name {
    pub(super) fn plain(input: &mut Input<'_, '_>, name: Identifier) -> Name {
        Name { qualifiers: List::EMPTY, last: Segment { name, arguments: None }, scope: input.scope() }
    }
}

/// `a`, `S::a`, `f<int>` or `operator+`.
#[inline(always)]
pub(super) fn declared_name(input: &mut Input<'_, '_>) -> Parsed<Name> {
    if input.symbol() == sym::LEFT_PAREN {
        return name_in_parentheses(input);
    }
    if !matches!(input.ahead(1).symbol(), sym::COLON_COLON | sym::LESS) {
        // An unnamed bit-field has no name before its colon.
        let name = if input.symbol() == sym::COLON { input.name_or_empty() } else { name_or_operator(input)? };
        return Ok(Name::plain(input, name));
    }
    qualified_name(input)
}

#[cold]
fn qualified_name(input: &mut Input<'_, '_>) -> Parsed<Name> {
    input.scoped(ScopeKind::Ordered, |input| {
        let (path, _) = path(input, Role::Declarator)?;
        let Some((last, qualifiers)) = path.segments.split_last() else { return input.expected("a name") };
        Ok(Name { qualifiers, last: input.state().ast[last], scope: input.scope() })
    })
}

/// `(a)`, which a macro that guards its parameters leaves behind.
#[cold]
fn name_in_parentheses(input: &mut Input<'_, '_>) -> Parsed<Name> {
    input.parse(parenthesized(custom(declared_name)))
}

/// `a[2] : SEMANTIC = value, b;`, of which the first name is already read.
pub(super) fn variables(input: &mut Input<'_, '_>, head: Head, first: Name) -> Parsed<List<Variable>> {
    let first = variable(input, head, first)?;
    if input.eat(sym::SEMICOLON) { Ok(input.store_all(&[first])) } else { more_variables(input, head, first) }
}

#[inline(never)]
fn more_variables(input: &mut Input<'_, '_>, head: Head, first: Variable) -> Parsed<List<Variable>> {
    let mut variables = Nodes::from_slice(&[first]);
    while input.eat(sym::COMMA) {
        let name = declared_name(input)?;
        variables.push(variable(input, head, name)?);
    }
    input.expect(sym::SEMICOLON)?;
    Ok(input.store_all(&variables))
}

/// The rest of one declarator.
#[inline(always)]
pub(super) fn variable(input: &mut Input<'_, '_>, head: Head, name: Name) -> Parsed<Variable> {
    let Name { qualifiers, last: Segment { name, arguments: specialization }, scope } = name;
    let dimensions = types::dimensions(input)?;
    if qualifiers.is_empty() {
        input.state().declare(name, head.meaning);
    }
    let mut annotations = annotations(input)?;
    let mut bit_width = None;
    if input.eat(sym::COLON) {
        bit_width = Some(input.parse(custom(expression::conditional))?);
        if annotations.is_empty() {
            annotations = self::annotations(input)?;
        }
    }
    let initializer = initializer(input, head.initializers, scope)?;
    Ok(Variable {
        attributes: head.attributes,
        ty: head.ty,
        qualifiers,
        name,
        specialization,
        dimensions,
        annotations,
        bit_width,
        initializer,
    })
}

/// `= value`. The state blocks of effects are skipped.
#[inline]
fn initializer(input: &mut Input<'_, '_>, when: Initializers, scope: ScopeId) -> Parsed<Option<Lazy<Id<Expression>>>> {
    let has_value = input.eat(sym::EQUAL);
    if if has_value { input.eat(sym::SAMPLER_STATE) } else { input.symbol() == sym::LEFT_BRACE } {
        return input.braces().map(|_| None);
    }
    if !has_value {
        return Ok(None);
    }
    if when == Initializers::Now {
        return input.parse(custom(expression::initializer).map(Lazy::Parsed).map(Some));
    }
    let (start, length) = (input.position(), initializer_length(input.rest()));
    input.advance_by(length);
    let tokens = start..input.position();
    Ok(Some(Lazy::Deferred(input.state().defer(PartKind::Initializer, tokens, scope))))
}

/// What stands between a function's parentheses.
pub(super) fn parameters(input: &mut Input<'_, '_>) -> Parsed<List<Variable>> {
    if input.ahead(1).symbol() == sym::EMPTY && input.eat(sym::VOID) {
        return Ok(List::EMPTY);
    }
    input.parse(comma_list(custom(parameter), LastComma::Refused))
}

fn parameter(input: &mut Input<'_, '_>) -> Parsed<Variable> {
    let attributes = attributes(input)?;
    let (ty, _) = types::specifiers(input)?;
    let head = Head { attributes, ty, meaning: Meaning::Value, initializers: Initializers::Now };
    let name = if input.symbol() == sym::LEFT_PAREN {
        name_in_parentheses(input)?
    } else {
        let name = input.name_or_empty();
        Name::plain(input, name)
    };
    variable(input, head, name)
}

/// `(parameters) const : SEMANTIC { body }`
#[inline(never)]
pub(super) fn function(input: &mut Input<'_, '_>, head: Head, name: Name) -> Parsed<Id<Function>> {
    let Name { qualifiers, last: Segment { name, arguments: specialization }, scope } = name;
    if qualifiers.is_empty() {
        input.state().declare(name, Meaning::Value);
    }
    let tokens = input.group(sym::LEFT_PAREN, sym::RIGHT_PAREN)?;
    let parameters = input.state().defer(PartKind::Parameters, tokens, scope);
    let is_const = input.eat(sym::CONST);
    let return_dimensions = types::dimensions(input)?;
    let annotations = annotations(input)?;
    let body = if input.symbol() == sym::LEFT_BRACE {
        let inside = input.braces()?;
        Some(Lazy::Deferred(input.state().defer(PartKind::Body(parameters), inside.start - 1..inside.end + 1, scope)))
    } else if input.eat(sym::SEMICOLON) {
        None
    } else {
        return input.expected("the function's body or `;`");
    };
    Ok(input.store(Function {
        attributes: head.attributes,
        return_type: head.ty,
        return_dimensions,
        qualifiers,
        name,
        specialization,
        parameters: Lazy::Deferred(parameters),
        is_const,
        annotations,
        body,
    }))
}
