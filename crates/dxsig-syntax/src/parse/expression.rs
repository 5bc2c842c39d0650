//! Expressions.
//!
//! A rule stores its node and returns the handle, which passes through the levels of the grammar in a register.

use chumsky::prelude::*;

use super::input::{Input, LastComma, Lookahead, Nodes, Parsed, Rule};
use super::input::{bracketed, comma_list, parenthesized, stored, token};

use super::path::{Role, name_or_operator, path, template_arguments};
use super::state::Recursion;
use super::types;
use crate::ast::{BinaryOperator, Expression, ExpressionKind, Id, List, Literal, Modifiers, Segment, UnaryOperator};
use crate::ast::{Type, TypeKind};
use crate::limits::MAX_EXPRESSION_DEPTH;
use crate::token::Class;
use crate::{Diagnostic, Symbol, literal, operator, sym};

/// Stores the node of `kind` that reaches from the token `start` to here.
#[inline(always)]
fn finish(input: &mut Input<'_, '_>, start: u32, kind: ExpressionKind) -> Id<Expression> {
    let span = input.span_after(start);
    input.state().local.has_long_expression |= span.end - span.start > MAX_EXPRESSION_DEPTH;
    input.store(Expression { kind, span })
}

/// Stores the node of `kind` that reaches from its `first` operand to here.
#[inline]
fn extend(input: &mut Input<'_, '_>, first: Id<Expression>, kind: ExpressionKind) -> Id<Expression> {
    let start = input.state().ast[first].span.start;
    finish(input, start, kind)
}

/// What `rule` parses, taken out of the tree again so that it can go into a list.
#[inline]
fn unstored<'t>(rule: impl Rule<'t, Id<Expression>>) -> impl Rule<'t, Expression> {
    rule.map_with(|root, extra| extra.state().ast.take_last(root))
}

/// `a, b`
pub(super) fn expression(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let mut value = assignment(input)?;
    while input.eat(sym::COMMA) {
        let kind = ExpressionKind::Comma(value, assignment(input)?);
        value = extend(input, value, kind);
    }
    Ok(value)
}

/// An expression or a list in braces.
pub(super) fn initializer(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    if input.symbol() != sym::LEFT_BRACE {
        return assignment(input);
    }
    let start = input.position();
    let items = comma_list(unstored(custom(initializer)), LastComma::Allowed);
    let items = input.parse(bracketed(sym::LEFT_BRACE, items, sym::RIGHT_BRACE))?;
    // A long list is not deep, so it does not go through `finish`.
    let span = input.span_after(start);
    Ok(input.store(Expression { kind: ExpressionKind::InitializerList(items), span }))
}

/// `a = b`
pub(super) fn assignment(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let target = conditional(input)?;
    let Some(operator) = operator::assignment(input.symbol()) else { return Ok(target) };
    input.advance();
    let value = input.nested(Recursion::Chain, assignment)?;
    let kind = ExpressionKind::Assign(operator, target, value);
    Ok(extend(input, target, kind))
}

/// `a ? b : c`
pub(super) fn conditional(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let condition = binary(input, 1)?;
    if !input.eat(sym::QUESTION) {
        return Ok(condition);
    }
    let branches = custom(expression).then_ignore(token(sym::COLON)).then(custom(assignment));
    let (then, otherwise) = input.nested(Recursion::Chain, |input| input.parse(branches))?;
    let kind = ExpressionKind::Conditional(condition, then, otherwise);
    Ok(extend(input, condition, kind))
}

/// An operand, and the binary operators after it that bind at least as tightly as `loosest`.
///
/// chumsky's `pratt` tries every precedence in turn after each operand, which was 40% of parsing a body.
#[inline]
fn binary(input: &mut Input<'_, '_>, loosest: u16) -> Parsed<Id<Expression>> {
    let first = unary(input)?;
    if operator::binary(input.symbol()).is_some() { operations(input, first, loosest) } else { Ok(first) }
}

fn operations(input: &mut Input<'_, '_>, mut left: Id<Expression>, loosest: u16) -> Parsed<Id<Expression>> {
    while let Some(operator) = operator::binary(input.symbol())
        && operator::precedence(operator) >= loosest
        && !(matches!(operator, BinaryOperator::Greater | BinaryOperator::ShiftRight)
            && input.state().local.is_in_angles)
    {
        input.advance_by(1 + usize::from(operator == BinaryOperator::ShiftRight));
        let right = binary(input, operator::precedence(operator) + 1)?;
        let kind = ExpressionKind::Binary(operator, left, right);
        left = extend(input, left, kind);
    }
    Ok(left)
}

/// A prefix operator, a cast or `sizeof`, and its operand.
fn unary(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let operator = match input.symbol() {
        sym::PLUS => UnaryOperator::Plus,
        sym::MINUS => UnaryOperator::Negate,
        sym::BANG => UnaryOperator::LogicalNot,
        sym::TILDE => UnaryOperator::BitNot,
        sym::PLUS_PLUS => UnaryOperator::PreIncrement,
        sym::MINUS_MINUS => UnaryOperator::PreDecrement,
        sym::SIZEOF => return size_of(input),
        sym::LEFT_PAREN => return cast_or_postfix(input),
        _ => return postfix(input),
    };
    prefixed(input, operator)
}

#[inline(never)]
fn cast_or_postfix(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let (start, rest) = (input.position(), input.rest());
    if !input.state().is_cast_ahead(&rest[1..]) {
        return postfix(input);
    }
    let kind = ExpressionKind::Cast(type_in_parentheses(input)?, operand(input)?);
    Ok(finish(input, start, kind))
}

#[inline(never)]
fn prefixed(input: &mut Input<'_, '_>, operator: UnaryOperator) -> Parsed<Id<Expression>> {
    let start = input.position();
    input.advance();
    let kind = ExpressionKind::Unary(operator, operand(input)?);
    Ok(finish(input, start, kind))
}

fn operand(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    input.nested(Recursion::Chain, unary)
}

fn type_in_parentheses(input: &mut Input<'_, '_>) -> Parsed<Id<Type>> {
    input.parse(parenthesized(stored(custom(types::type_name))))
}

#[inline(never)]
fn size_of(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let start = input.position();
    input.advance();
    let rest = input.rest();
    let kind = if input.symbol() == sym::LEFT_PAREN && input.state().is_type_ahead(&rest[1..]) {
        ExpressionKind::SizeOfType(type_in_parentheses(input)?)
    } else {
        ExpressionKind::SizeOfValue(operand(input)?)
    };
    Ok(finish(input, start, kind))
}

/// A primary expression and the calls, indices, members and increments after it.
#[inline(always)]
fn postfix(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let value = primary(input)?;
    match input.symbol() {
        sym::LEFT_PAREN | sym::DOT | sym::LEFT_BRACKET | sym::PLUS_PLUS | sym::MINUS_MINUS => suffixes(input, value),
        _ => Ok(value),
    }
}

#[inline(never)]
fn suffixes(input: &mut Input<'_, '_>, mut value: Id<Expression>) -> Parsed<Id<Expression>> {
    loop {
        let kind = match input.symbol() {
            sym::LEFT_PAREN => ExpressionKind::Call(value, arguments(input)?),
            sym::DOT => member(input, value)?,
            sym::LEFT_BRACKET => {
                let index = bracketed(sym::LEFT_BRACKET, custom(expression), sym::RIGHT_BRACKET);
                ExpressionKind::Index(value, input.parse(index)?)
            }
            _ if input.eat(sym::PLUS_PLUS) => ExpressionKind::Unary(UnaryOperator::PostIncrement, value),
            _ if input.eat(sym::MINUS_MINUS) => ExpressionKind::Unary(UnaryOperator::PostDecrement, value),
            _ => return Ok(value),
        };
        value = extend(input, value, kind);
    }
}

/// `(a, b)`
pub(super) fn arguments(input: &mut Input<'_, '_>) -> Parsed<List<Expression>> {
    input.parse(parenthesized(comma_list(unstored(custom(assignment)), LastComma::Refused)))
}

fn member(input: &mut Input<'_, '_>, base: Id<Expression>) -> Parsed<ExpressionKind> {
    input.advance();
    let mut qualifiers = Nodes::new();
    loop {
        let is_marked = input.eat(sym::TEMPLATE);
        let name = name_or_operator(input)?;
        let rest = input.rest();
        let has_arguments =
            input.symbol() == sym::LESS && (is_marked || input.state().are_member_arguments_ahead(name.symbol, rest));
        let segment = Segment { name, arguments: if has_arguments { Some(template_arguments(input)?) } else { None } };
        if !input.eat(sym::COLON_COLON) {
            let qualifiers = input.store_all(&qualifiers);
            return Ok(ExpressionKind::Member { base, qualifiers, member: input.store(segment) });
        }
        qualifiers.push(segment);
    }
}

#[inline(always)]
fn primary(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let first = input.ahead(0);
    let is_plain_name = first.is_name()
        && match input.ahead(1).symbol() {
            sym::COLON_COLON => false,
            sym::LEFT_PAREN => !input.state().look_up(first).is_type(),
            sym::LESS => !input.state().look_up(first).takes_arguments(),
            _ => true,
        };
    if !is_plain_name {
        return other_primary(input);
    }
    input.advance();
    let span = input.span_after(first.index);
    Ok(input.store(Expression { kind: ExpressionKind::Name(first.symbol()), span }))
}

#[inline(never)]
fn other_primary(input: &mut Input<'_, '_>) -> Parsed<Id<Expression>> {
    let start = input.position();
    let kind = primary_kind(input)?;
    Ok(finish(input, start, kind))
}

#[inline]
fn primary_kind(input: &mut Input<'_, '_>) -> Parsed<ExpressionKind> {
    let first = input.ahead(0);
    let kind = match (first.token.class(), first.symbol()) {
        _ if first.is_name() && input.ahead(1).symbol() == sym::LEFT_PAREN => return construct(input),
        _ if first.is_name() => return qualified(input),
        (Class::Number, _) => match literal::number(first.token.text()) {
            Ok(value) => ExpressionKind::Literal(value),
            Err(message) => return input.refuse(Diagnostic::error(message)),
        },
        (Class::Character, _) => ExpressionKind::Literal(Literal::Character(literal::character(first.token.text()))),
        (Class::String, _) => return Ok(ExpressionKind::Literal(Literal::String(string(input)))),
        (_, sym::LEFT_PAREN) => {
            return input.parse(parenthesized(unstored(custom(expression))).map(|inner| inner.kind));
        }
        (_, sym::TRUE | sym::FALSE) => ExpressionKind::Literal(Literal::Bool(first.symbol() == sym::TRUE)),
        (_, sym::THIS) => ExpressionKind::This,
        (_, sym::COLON_COLON | sym::OPERATOR) => return qualified(input),
        (_, sym::UNSIGNED | sym::TYPENAME | sym::DECLTYPE) => return construct(input),
        _ => return input.expected("an expression"),
    };
    input.advance();
    Ok(kind)
}

/// Adjacent string literals, joined.
#[inline(never)]
pub(super) fn string(input: &mut Input<'_, '_>) -> Symbol {
    let pieces = input.rest().iter().take_while(|piece| piece.token.class() == Class::String);
    let text: String = pieces.map(|piece| literal::unquote(piece.token.text())).inspect(|_| input.advance()).collect();
    Symbol::intern(&text)
}

/// `type(arguments)`
#[inline(never)]
fn construct(input: &mut Input<'_, '_>) -> Parsed<ExpressionKind> {
    let (ty, _) = types::specifiers(input)?;
    Ok(ExpressionKind::Construct(ty, arguments(input)?))
}

/// A name with `::` or template arguments, which may turn out to be a type.
#[inline(never)]
fn qualified(input: &mut Input<'_, '_>) -> Parsed<ExpressionKind> {
    let start = input.position();
    let (path, meaning) = path(input, Role::Value)?;
    if !meaning.is_type() || input.symbol() != sym::LEFT_PAREN {
        return Ok(ExpressionKind::Path(path));
    }
    let (pack_matrix, span) = (input.state().pack_matrix_at(start), input.span_after(start));
    let ty =
        Type { kind: TypeKind::Named(path), modifiers: Modifiers::empty(), pack_matrix, dimensions: List::EMPTY, span };
    Ok(ExpressionKind::Construct(input.store(ty), arguments(input)?))
}
