//! Qualified names and template arguments.

use chumsky::prelude::*;

use super::input::{Input, LastComma, Lookahead, Nodes, Parsed, bracketed, comma_list, stored};
use super::lookahead::{angles_length, is_built_in_template};
use super::names::{Meaning, ScopeId};
use super::{expression, types};
use crate::ast::{Identifier, List, Path, Segment, TemplateArgument};
use crate::token::Class;
use crate::{Symbol, sym};

/// Where a path stands, which decides what a `<` after a name means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It always opens template arguments.
    Type,
    /// It does after the name of a template, and otherwise compares.
    Value,
    /// It does unless it opens annotations, which are empty or hold a `;`.
    Declarator,
}

/// A path, and what its last name means.
pub(super) fn path(input: &mut Input<'_, '_>, role: Role) -> Parsed<(Path, Meaning)> {
    let is_global = input.eat(sym::COLON_COLON);
    let mut qualifier = is_global.then_some(Meaning::Namespace(ScopeId::FILE));
    let mut segments = Nodes::new();
    loop {
        let is_marked = qualifier.is_some() && input.eat(sym::TEMPLATE);
        let first = input.ahead(0);
        let name = name_or_operator(input)?;
        let meaning = match qualifier {
            Some(qualifier) => input.state().look_up_member(qualifier, first),
            None => input.state().look_up(first),
        };
        let has_arguments = input.symbol() == sym::LESS
            && match role {
                Role::Type => true,
                Role::Value => is_marked || meaning.takes_arguments() || is_built_in_template(first),
                Role::Declarator => angles_length(input.rest())
                    .is_some_and(|length| length > 2 || input.ahead(length).symbol() == sym::LEFT_PAREN),
            };
        let arguments = if has_arguments { Some(template_arguments(input)?) } else { None };
        segments.push(Segment { name, arguments });
        if !input.eat(sym::COLON_COLON) {
            return Ok((Path { is_global, segments: input.store_all(&segments) }, meaning));
        }
        if role == Role::Declarator
            && let Some(members) = meaning.scope()
        {
            // The rest of an out-of-line definition sees the members; the caller has opened a scope for them.
            let scope = input.scope();
            input.state().names.import(scope, members);
        }
        qualifier = Some(meaning);
    }
}

/// A name, or `operator` and its punctuators as one name.
#[inline(always)]
pub(super) fn name_or_operator(input: &mut Input<'_, '_>) -> Parsed<Identifier> {
    if input.symbol() == sym::OPERATOR { operator_name(input) } else { input.name() }
}

#[cold]
fn operator_name(input: &mut Input<'_, '_>) -> Parsed<Identifier> {
    let start = input.position();
    input.advance();
    let (symbol, length) = match input.symbol() {
        sym::LEFT_PAREN => (sym::OPERATOR_CALL, 2),
        sym::LEFT_BRACKET => (sym::OPERATOR_INDEX, 2),
        punctuator if input.ahead(0).token.class() == Class::Punctuator => {
            (Symbol::intern(&format!("operator{punctuator}")), 1 + usize::from(punctuator == sym::GREATER_GREATER))
        }
        _ => return input.expected("an operator"),
    };
    if input.rest().len() <= length {
        return input.expected("an operator");
    }
    input.advance_by(length);
    Ok(Identifier { symbol, span: input.span_after(start) })
}

/// `<type, value>`
pub(super) fn template_arguments(input: &mut Input<'_, '_>) -> Parsed<List<TemplateArgument>> {
    input.parse(bracketed(sym::LESS, comma_list(custom(template_argument), LastComma::Refused), sym::GREATER))
}

fn template_argument(input: &mut Input<'_, '_>) -> Parsed<TemplateArgument> {
    let rest = input.rest();
    if input.state().is_type_ahead(rest) {
        input.parse(stored(custom(types::type_name)).map(TemplateArgument::Type))
    } else {
        input.parse(custom(expression::conditional).map(TemplateArgument::Value))
    }
}
