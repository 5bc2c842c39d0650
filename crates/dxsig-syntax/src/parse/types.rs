//! Types and modifiers.

use chumsky::prelude::*;

use super::input::{Input, Lookahead, Nodes, Parsed, bracketed, parenthesized};
use super::names::Meaning;
use super::outline::Lexeme;
use super::path::{Role, path};
use super::{annotation, expression, record};
use crate::ast::{Dimension, Id, List, Modifiers, NumericType, ScalarName, Shape, Type, TypeKind};
use crate::sym;
use crate::token::Class;

/// The modifier that `lexemes` start with. One that is not reserved is a name unless a type follows it.
#[inline]
pub(super) fn modifier(lexemes: &[Lexeme]) -> Option<Modifiers> {
    let [word, next, ..] = lexemes else { return None };
    let modifier = match word.symbol() {
        sym::CONST => Modifiers::CONST,
        sym::STATIC => Modifiers::STATIC,
        sym::EXTERN => Modifiers::EXTERN,
        sym::UNIFORM => Modifiers::UNIFORM,
        sym::VOLATILE => Modifiers::VOLATILE,
        sym::INLINE => Modifiers::INLINE,
        sym::EXPORT => Modifiers::EXPORT,
        sym::SHARED => Modifiers::SHARED,
        sym::GROUPSHARED => Modifiers::GROUPSHARED,
        sym::IN => Modifiers::IN,
        sym::OUT => Modifiers::OUT,
        sym::INOUT => Modifiers::INOUT,
        sym::ROW_MAJOR => Modifiers::ROW_MAJOR,
        sym::COLUMN_MAJOR => Modifiers::COLUMN_MAJOR,
        sym::SNORM => Modifiers::SNORM,
        sym::UNORM => Modifiers::UNORM,
        sym::UNSIGNED => Modifiers::UNSIGNED,
        sym::TYPEDEF => Modifiers::TYPEDEF,
        sym::LINEAR => Modifiers::LINEAR,
        sym::CENTROID => Modifiers::CENTROID,
        sym::NOINTERPOLATION => Modifiers::NOINTERPOLATION,
        sym::NOPERSPECTIVE => Modifiers::NOPERSPECTIVE,
        sym::POINT => Modifiers::POINT,
        sym::LINE => Modifiers::LINE,
        sym::LINEADJ => Modifiers::LINEADJ,
        sym::TRIANGLE => Modifiers::TRIANGLE,
        sym::TRIANGLEADJ => Modifiers::TRIANGLEADJ,
        sym::PRECISE => Modifiers::PRECISE,
        sym::GLOBALLYCOHERENT => Modifiers::GLOBALLYCOHERENT,
        sym::REORDERCOHERENT => Modifiers::REORDERCOHERENT,
        sym::SAMPLE => Modifiers::SAMPLE,
        sym::CENTER => Modifiers::CENTER,
        sym::INDICES => Modifiers::INDICES,
        sym::VERTICES => Modifiers::VERTICES,
        sym::PRIMITIVES => Modifiers::PRIMITIVES,
        sym::PAYLOAD => Modifiers::PAYLOAD,
        _ => return None,
    };
    (word.symbol().is_reserved() || next.token.class() == Class::Word || next.symbol() == sym::COLON_COLON)
        .then_some(modifier)
}

/// A type with its modifiers, and what its name means.
pub(super) fn specifiers(input: &mut Input<'_, '_>) -> Parsed<(Id<Type>, Meaning)> {
    let start = input.position();
    let mut modifiers = Modifiers::empty();
    loop {
        if let Some(modifier) = modifier(input.rest()) {
            modifiers |= modifier;
            input.advance();
        } else if input.symbol() == sym::LEFT_BRACKET && input.ahead(1).symbol() == sym::LEFT_BRACKET {
            annotation::attributes(input)?;
        } else {
            break;
        }
    }
    let (kind, meaning) = if modifiers.contains(Modifiers::UNSIGNED) && is_lone_unsigned(input) {
        (TypeKind::Numeric(NumericType { scalar: ScalarName::Int, shape: Shape::Scalar }), Meaning::BuiltInType)
    } else {
        type_kind(input)?
    };
    while input.symbol().is_reserved()
        && let Some(modifier) = modifier(input.rest())
    {
        modifiers |= modifier;
        input.advance();
    }
    let pack_matrix = input.state().pack_matrix_at(start);
    let span = input.span_after(start);
    Ok((input.store(Type { kind, modifiers, pack_matrix, dimensions: List::EMPTY, span }), meaning))
}

fn is_lone_unsigned(input: &mut Input<'_, '_>) -> bool {
    let next = input.ahead(0);
    !(next.is_name() && input.state().look_up(next).is_type())
}

#[inline]
fn type_kind(input: &mut Input<'_, '_>) -> Parsed<(TypeKind, Meaning)> {
    let first = input.ahead(0);
    let kind = match first.symbol() {
        sym::STRUCT | sym::CLASS | sym::INTERFACE => return record::record(input),
        sym::ENUM => return record::enumeration(input),
        sym::DECLTYPE => {
            input.advance();
            let operand = input.parse(parenthesized(custom(expression::expression)))?;
            return Ok((TypeKind::Decltype(operand), Meaning::Type(None)));
        }
        sym::VOID => TypeKind::Void,
        sym::AUTO => TypeKind::Auto,
        // A shader may declare such a name itself, as in `typedef min16float float16_t;`.
        name => match name.numeric_type() {
            Some(numeric) if !matches!(input.state().look_up(first), Meaning::Type(_)) => TypeKind::Numeric(numeric),
            _ if input.eat(sym::TYPENAME) || first.is_name() || name == sym::COLON_COLON => return named_type(input),
            _ => return input.expected("a type"),
        },
    };
    input.advance();
    Ok((kind, Meaning::BuiltInType))
}

#[inline(never)]
pub(super) fn named_type(input: &mut Input<'_, '_>) -> Parsed<(TypeKind, Meaning)> {
    path(input, Role::Type).map(|(path, meaning)| (TypeKind::Named(path), meaning))
}

/// A type that has no declarator, as in a cast.
pub(super) fn type_name(input: &mut Input<'_, '_>) -> Parsed<Type> {
    let (ty, _) = specifiers(input)?;
    let ty = input.state().ast.take_last(ty);
    Ok(Type { dimensions: dimensions(input)?, span: input.span_after(ty.span.start), ..ty })
}

/// `[2][]`
#[inline]
pub(super) fn dimensions(input: &mut Input<'_, '_>) -> Parsed<List<Dimension>> {
    if input.symbol() == sym::LEFT_BRACKET { some_dimensions(input) } else { Ok(List::EMPTY) }
}

#[inline(never)]
fn some_dimensions(input: &mut Input<'_, '_>) -> Parsed<List<Dimension>> {
    let size = bracketed(sym::LEFT_BRACKET, custom(expression::expression).or_not(), sym::RIGHT_BRACKET);
    let mut dimensions = Nodes::new();
    while input.symbol() == sym::LEFT_BRACKET {
        if input.ahead(1).symbol() == sym::LEFT_BRACKET {
            annotation::attributes(input)?;
        } else {
            dimensions.push(Dimension { size: input.parse(size)? });
        }
    }
    Ok(input.store_all(&dimensions))
}
