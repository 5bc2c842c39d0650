//! Statements.

use chumsky::prelude::*;

use super::expression::{conditional, expression};
use super::input::{Input, Lookahead, Parsed, Rule, bracketed, parenthesized, stored, token};
use super::names::ScopeKind;
use super::state::Recursion;
use super::{annotation, declaration};
use crate::ast::{Attribute, Id, List, Statement, StatementKind};
use crate::{LanguageVersion, sym};

pub(super) fn statement(input: &mut Input<'_, '_>) -> Parsed<Statement> {
    let attributes = annotation::attributes(input)?;
    let start = input.position();
    let kind = statement_kind(input, attributes)?;
    Ok(Statement { kind, attributes, span: input.span_after(start) })
}

#[inline]
fn statement_kind(input: &mut Input<'_, '_>, attributes: List<Attribute>) -> Parsed<StatementKind> {
    let rule: fn(&mut Input<'_, '_>) -> Parsed<StatementKind> = match input.symbol() {
        sym::LEFT_BRACE => return block(input),
        sym::IF => if_statement,
        sym::FOR => for_statement,
        sym::WHILE => while_statement,
        sym::DO => do_statement,
        sym::SWITCH => switch_statement,
        sym::CASE => |input| input.parse(custom(conditional).then_ignore(token(sym::COLON)).map(StatementKind::Case)),
        sym::DEFAULT => |input| input.expect(sym::COLON).map(|()| StatementKind::Default),
        sym::RETURN => return_statement,
        sym::BREAK => |input| input.expect(sym::SEMICOLON).map(|()| StatementKind::Break),
        sym::CONTINUE => |input| input.expect(sym::SEMICOLON).map(|()| StatementKind::Continue),
        sym::DISCARD => |input| input.expect(sym::SEMICOLON).map(|()| StatementKind::Discard),
        _ => return simple_statement(input, attributes),
    };
    input.advance();
    rule(input)
}

/// An empty statement, a declaration or an expression.
fn simple_statement(input: &mut Input<'_, '_>, attributes: List<Attribute>) -> Parsed<StatementKind> {
    let rest = input.rest();
    if input.eat(sym::SEMICOLON) {
        Ok(StatementKind::Empty)
    } else if input.state().is_declaration_ahead(rest) {
        let declaration = declaration::local(input, attributes)?;
        Ok(declaration.map_or(StatementKind::Empty, |declaration| StatementKind::Declaration(input.store(declaration))))
    } else {
        input.parse(custom(expression).then_ignore(token(sym::SEMICOLON)).map(StatementKind::Expression))
    }
}

fn block(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    let statements = custom(|input: &mut Input<'_, '_>| {
        let mut statements = smallvec::SmallVec::<[_; 8]>::new();
        while input.symbol() != sym::RIGHT_BRACE {
            statements.push(statement(input)?);
        }
        Ok(StatementKind::Block(input.store_all(&statements)))
    });
    input.scoped(ScopeKind::Ordered, |input| input.parse(bracketed(sym::LEFT_BRACE, statements, sym::RIGHT_BRACE)))
}

/// The body of a branch or a loop. Labels before it make one block with it.
fn body<'t>() -> impl Rule<'t, Id<Statement>> {
    stored(custom(|input: &mut Input<'t, '_>| {
        input.nested(Recursion::Chain, |input| match input.symbol() {
            sym::CASE | sym::DEFAULT => labelled(input),
            _ => statement(input),
        })
    }))
}

#[cold]
fn labelled(input: &mut Input<'_, '_>) -> Parsed<Statement> {
    let start = input.position();
    let mut statements = Vec::new();
    while matches!(input.symbol(), sym::CASE | sym::DEFAULT) {
        statements.push(statement(input)?);
    }
    statements.push(statement(input)?);
    let kind = StatementKind::Block(input.store_all(&statements));
    Ok(Statement { kind, attributes: List::EMPTY, span: input.span_after(start) })
}

/// An expression, or the declaration of one variable.
fn condition(input: &mut Input<'_, '_>) -> Parsed<Id<Statement>> {
    let (start, rest) = (input.position(), input.rest());
    let kind = if input.state().is_declaration_ahead(rest) {
        input.parse(stored(custom(declaration::condition)).map(StatementKind::Declaration))?
    } else {
        input.parse(custom(expression).map(StatementKind::Expression))?
    };
    let span = input.span_after(start);
    Ok(input.store(Statement { kind, attributes: List::EMPTY, span }))
}

/// `(condition) body`
fn guarded_body<'t>() -> impl Rule<'t, (Id<Statement>, Id<Statement>)> {
    parenthesized(custom(condition)).then(body())
}

fn if_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    let (condition, then) = input.parse(guarded_body())?;
    let otherwise = if input.eat(sym::ELSE) { Some(input.parse(body())?) } else { None };
    Ok(StatementKind::If { condition, then, otherwise })
}

fn while_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    input.parse(guarded_body().map(|(condition, body)| StatementKind::While { condition, body }))
}

fn switch_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    input.parse(guarded_body().map(|(condition, body)| StatementKind::Switch { condition, body }))
}

fn do_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    let condition = parenthesized(custom(expression)).delimited_by(token(sym::WHILE), token(sym::SEMICOLON));
    input.parse(body().then(condition).map(|(body, condition)| StatementKind::DoWhile { body, condition }))
}

fn for_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    let initializer = stored(custom(|input: &mut Input<'_, '_>| {
        let start = input.position();
        let kind = simple_statement(input, List::EMPTY)?;
        Ok(Statement { kind, attributes: List::EMPTY, span: input.span_after(start) })
    }));
    let condition = custom(condition).or_not().then_ignore(token(sym::SEMICOLON));
    let head = parenthesized(group((initializer, condition, custom(expression).or_not())));
    let whole = head.then(body()).map(|((initializer, condition, step), body)| StatementKind::For {
        initializer,
        condition,
        step,
        body,
    });
    // Before HLSL 2021 the loop's variable lives on after it.
    if input.state().language < LanguageVersion::V2021 {
        return input.parse(whole);
    }
    input.scoped(ScopeKind::Ordered, |input| input.parse(whole))
}

fn return_statement(input: &mut Input<'_, '_>) -> Parsed<StatementKind> {
    if input.eat(sym::SEMICOLON) {
        return Ok(StatementKind::Return(None));
    }
    input.parse(custom(expression).then_ignore(token(sym::SEMICOLON)).map(Some).map(StatementKind::Return))
}
