//! Attributes, semantics, registers and packing offsets.

use chumsky::prelude::*;

use super::expression::arguments;
use super::input::{Input, Lookahead, Nodes, Parsed, parenthesized};
use crate::ast::{Annotation, AnnotationKind, Attribute, Identifier, List, Register};
use crate::token::{Class, abbreviated};
use crate::{Diagnostic, sym};

/// `[a(1)] [b, c] [[vk::d(2)]]`
#[inline]
pub(super) fn attributes(input: &mut Input<'_, '_>) -> Parsed<List<Attribute>> {
    if input.symbol() == sym::LEFT_BRACKET { some_attributes(input) } else { Ok(List::EMPTY) }
}

#[inline(never)]
fn some_attributes(input: &mut Input<'_, '_>) -> Parsed<List<Attribute>> {
    let mut attributes = Nodes::new();
    while input.eat(sym::LEFT_BRACKET) {
        let is_double = input.eat(sym::LEFT_BRACKET);
        while input.ahead(0).token.class() == Class::Word {
            attributes.push(attribute(input)?);
            input.eat(sym::COMMA);
        }
        input.expect(sym::RIGHT_BRACKET)?;
        if is_double {
            input.expect(sym::RIGHT_BRACKET)?;
        }
    }
    Ok(input.store_all(&attributes))
}

fn attribute(input: &mut Input<'_, '_>) -> Parsed<Attribute> {
    let first = input.take_word();
    let (namespace, name) =
        if input.eat(sym::COLON_COLON) { (Some(first.symbol), word(input)?) } else { (None, first) };
    let arguments = match input.symbol() {
        sym::LEFT_PAREN if namespace == Some(sym::VK) => {
            input.group(sym::LEFT_PAREN, sym::RIGHT_PAREN).map(|_| List::EMPTY)?
        }
        sym::LEFT_PAREN => arguments(input)?,
        _ => List::EMPTY,
    };
    Ok(Attribute { namespace, name, arguments, span: input.span_after(first.span.start) })
}

fn word(input: &mut Input<'_, '_>) -> Parsed<Identifier> {
    if input.ahead(0).token.class() == Class::Word { Ok(input.take_word()) } else { input.expected("a name") }
}

/// `: SEMANTIC : register(t0) : packoffset(c1.x)`, and the `<annotations>` of effects, which are skipped.
#[inline]
pub(super) fn annotations(input: &mut Input<'_, '_>) -> Parsed<List<Annotation>> {
    if matches!(input.symbol(), sym::COLON | sym::LESS) { some_annotations(input) } else { Ok(List::EMPTY) }
}

#[inline(never)]
fn some_annotations(input: &mut Input<'_, '_>) -> Parsed<List<Annotation>> {
    let mut annotations = Nodes::new();
    loop {
        let next = input.ahead(1);
        if input.symbol() == sym::LESS {
            skip_effect_annotations(input)?;
        } else if input.symbol() == sym::COLON
            && (next.is_name() || matches!(next.symbol(), sym::REGISTER | sym::PACKOFFSET))
        {
            input.advance();
            if let Some(kind) = annotation(input)? {
                annotations.push(Annotation { kind, span: input.span_after(next.index) });
            }
        } else {
            return Ok(input.store_all(&annotations));
        }
    }
}

fn annotation(input: &mut Input<'_, '_>) -> Parsed<Option<AnnotationKind>> {
    match input.take_word().symbol {
        sym::REGISTER => input.parse(parenthesized(custom(register))).map(AnnotationKind::Register).map(Some),
        sym::PACKOFFSET => input.parse(parenthesized(custom(pack_offset))).map(Some),
        sym::READ | sym::WRITE => input.group(sym::LEFT_PAREN, sym::RIGHT_PAREN).map(|_| None),
        semantic => Ok(Some(AnnotationKind::Semantic(semantic))),
    }
}

/// `<string name = "x"; int size = 2;>`
fn skip_effect_annotations(input: &mut Input<'_, '_>) -> Parsed<()> {
    input.advance();
    while !input.eat(sym::GREATER) {
        input.skip_past(sym::SEMICOLON)?;
    }
    Ok(())
}

fn invalid<T>(input: &mut Input<'_, '_>, name: Identifier, wanted: &str) -> Parsed<T> {
    let found = abbreviated(name.symbol.as_str());
    input.refuse(Diagnostic::error(format!("expected {wanted}, found `{found}`")).at(name.span))
}

/// `ps_5_0, t3[2], space1`
fn register(input: &mut Input<'_, '_>) -> Parsed<Register> {
    let mut register = Register::default();
    let mut name = input.name()?;
    if let [b'c' | b'd' | b'g' | b'h' | b'p' | b'v', b's'] | [_, b's', b'_', ..] = name.symbol.as_str().as_bytes() {
        register.profile = Some(name.symbol);
        input.expect(sym::COMMA)?;
        name = input.name()?;
    }
    if !name.symbol.as_str().starts_with("space") {
        register.slot = Some(slot(input, name)?);
        if !input.eat(sym::COMMA) {
            return Ok(register);
        }
        name = input.name()?;
    }
    match name.symbol.as_str().strip_prefix("space").and_then(|number| number.parse().ok()) {
        Some(space) => Ok(Register { space: Some(space), ..register }),
        None => invalid(input, name, "a register space such as `space1`"),
    }
}

fn slot(input: &mut Input<'_, '_>, name: Identifier) -> Parsed<(u8, u32)> {
    let text = name.symbol.as_str();
    let letter = text.as_bytes()[0].to_ascii_lowercase();
    let number = match text.get(1..).filter(|_| b"bcistu".contains(&letter)) {
        Some("") => Some(0),
        digits => digits.and_then(|digits| digits.parse::<u32>().ok()),
    };
    let Some(number) = number else { return invalid(input, name, "a register such as `b0`, `t1`, `u2` or `s3`") };
    // DXC ignores an offset in brackets.
    if input.symbol() == sym::LEFT_BRACKET {
        input.group(sym::LEFT_BRACKET, sym::RIGHT_BRACKET)?;
    }
    Ok((letter, number))
}

/// `c1.y`
fn pack_offset(input: &mut Input<'_, '_>) -> Parsed<AnnotationKind> {
    let name = input.name()?;
    let row = match name.symbol.as_str().strip_prefix(['c', 'C']) {
        Some("") => Some(0),
        digits => digits.and_then(|digits| digits.parse().ok()),
    };
    let Some(row) = row else { return invalid(input, name, "an offset such as `c1`") };
    if !input.eat(sym::DOT) {
        return Ok(AnnotationKind::PackOffset { row, component: 0 });
    }
    let name = input.name()?;
    match ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|letter| *letter == name.symbol.as_str()) {
        Some(position) => Ok(AnnotationKind::PackOffset { row, component: position as u8 % 4 }),
        None => invalid(input, name, "a component such as `x`"),
    }
}
