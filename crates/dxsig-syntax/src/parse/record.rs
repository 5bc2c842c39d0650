//! Structs, classes, interfaces and enums.

use chumsky::prelude::*;

use super::input::{Input, LastComma, Lookahead, Nodes, Parsed, comma_list, stored, token};
use super::names::{Meaning, ScopeId, ScopeKind};
use super::path::{Role, path};
use super::state::{PartKind, Recursion};
use super::{annotation, expression, types};
use crate::ast::*;
use crate::sym;

/// `struct S : Base { members }`, `struct S` before a `;`, or `struct S` as the name of a type.
#[inline(never)]
pub(super) fn record(input: &mut Input<'_, '_>) -> Parsed<(TypeKind, Meaning)> {
    let keyword = input.take_word();
    let kind = match keyword.symbol {
        sym::CLASS => RecordKind::Class,
        sym::INTERFACE => RecordKind::Interface,
        _ => RecordKind::Struct,
    };
    let attributes = annotation::attributes(input)?;
    let (qualifiers, bases, span) = (List::EMPTY, List::EMPTY, keyword.span);
    let mut record =
        Record { kind, attributes, qualifiers, name: None, specialization: None, bases, members: None, span };
    let mut named = Meaning::Value;
    if !matches!(input.symbol(), sym::LEFT_BRACE | sym::COLON) {
        let (path, meaning) = path(input, Role::Type)?;
        if matches!(input.ahead(1).symbol(), sym::LEFT_BRACE | sym::COLON) {
            input.eat(sym::FINAL);
        }
        let is_declaration = matches!(input.symbol(), sym::LEFT_BRACE | sym::COLON | sym::SEMICOLON);
        let Some((last, qualifiers)) = path.segments.split_last().filter(|_| is_declaration) else {
            return Ok((TypeKind::Named(path), meaning));
        };
        let Segment { name, arguments } = input.state().ast[last];
        record = Record { qualifiers, name: Some(name), specialization: arguments, ..record };
        named = meaning;
    }
    let scope = record_scope(input, &record, named);
    if input.eat(sym::COLON) {
        record.bases = input.nested(Recursion::Bracket, |input| self::bases(input, scope))?;
    }
    if input.symbol() != sym::SEMICOLON {
        let tokens = input.braces()?;
        let (outer, state) = (input.scope(), input.state());
        let members = state.defer(PartKind::Members, tokens, scope);
        *state.names.unparsed_members(scope) = Some(members);
        // A template's definition may name its parameters differently from an earlier declaration.
        if record.qualifiers.is_empty() {
            state.names.set_parent(scope, outer);
        }
        record.members = Some(Lazy::Deferred(members));
    }
    record.span = input.span_after(keyword.span.start);
    Ok((TypeKind::Record(input.store(record)), Meaning::Type(Some(scope))))
}

/// The scope of a record's members. `named` is what its name meant before.
fn record_scope(input: &mut Input<'_, '_>, record: &Record, named: Meaning) -> ScopeId {
    let (outer, state) = (input.scope(), input.state());
    let earlier = match record.name {
        Some(name) if record.qualifiers.is_empty() && record.specialization.is_none() => {
            state.names.declared(state.names.owner(outer), name.symbol).and_then(Meaning::scope)
        }
        _ => named.scope(),
    };
    if let Some(earlier) = earlier.filter(|&scope| state.names.kind(scope) == ScopeKind::Record)
        && record.specialization.is_none()
    {
        return earlier;
    }
    let scope = state.names.add_scope(outer, ScopeKind::Record);
    match (earlier, record.name) {
        // Arguments are not matched here, so a template is taken to have the members of all its specializations.
        (Some(template), _) => state.names.import(template, scope),
        (None, Some(name)) => state.declare(name, Meaning::Type(Some(scope))),
        (None, None) => {}
    }
    scope
}

fn bases(input: &mut Input<'_, '_>, scope: ScopeId) -> Parsed<List<Type>> {
    let mut bases = Nodes::new();
    loop {
        if matches!(input.symbol(), sym::PUBLIC | sym::PRIVATE | sym::PROTECTED) {
            input.advance();
        }
        let (base, meaning) = types::specifiers(input)?;
        if let Some(members) = meaning.scope() {
            input.state().names.import(scope, members);
        }
        bases.push(input.state().ast.take_last(base));
        if !input.eat(sym::COMMA) {
            return Ok(input.store_all(&bases));
        }
    }
}

/// `enum class E : uint { a, b = 2 }`, or `enum E` as the name of a type.
#[inline(never)]
pub(super) fn enumeration(input: &mut Input<'_, '_>) -> Parsed<(TypeKind, Meaning)> {
    let start = input.position();
    input.advance();
    let is_scoped = input.eat(sym::CLASS) || input.eat(sym::STRUCT);
    annotation::attributes(input)?;
    if input.ahead(0).is_name() && !matches!(input.ahead(1).symbol(), sym::LEFT_BRACE | sym::COLON | sym::SEMICOLON) {
        return types::named_type(input);
    }
    let name = input.optional_name();
    if let Some(name) = name {
        input.state().declare(name, Meaning::Type(None));
    }
    let underlying = token(sym::COLON).ignore_then(stored(custom(types::type_name))).or_not();
    let underlying = input.nested(Recursion::Bracket, |input| input.parse(underlying))?;
    let scope = input.scope();
    let enumerators = match input.symbol() {
        sym::SEMICOLON => List::EMPTY,
        _ => input.parse_braces(scope, |input| input.parse(comma_list(custom(enumerator), LastComma::Allowed)))?,
    };
    if !is_scoped {
        for enumerator in enumerators.iter() {
            let name = input.state().ast[enumerator].name;
            input.state().declare(name, Meaning::Value);
        }
    }
    let span = input.span_after(start);
    Ok((TypeKind::Enum(input.store(Enum { name, is_scoped, underlying, enumerators, span })), Meaning::Type(None)))
}

fn enumerator(input: &mut Input<'_, '_>) -> Parsed<Enumerator> {
    let name = input.name()?;
    let value = input.parse(token(sym::EQUAL).ignore_then(custom(expression::conditional)).or_not())?;
    Ok(Enumerator { name, value })
}
