//! How scalar types and shapes combine, and what a conversion costs in overload resolution.

use crate::Scalar::{self, *};
use crate::{Conversion, Shape};

/// The width by which types are ranked. Literals and `bool` adapt to the other operand.
fn rank(scalar: Scalar) -> u32 {
    match scalar {
        Bool | LiteralInt | LiteralFloat => 0,
        Min10Float => 10,
        Min12Int => 12,
        _ => scalar.bits(),
    }
}

/// The type in which two operands meet.
pub(crate) fn common_scalar(left: Scalar, right: Scalar) -> Scalar {
    if left == right {
        return left;
    }
    let (narrow, wide) = if rank(left) <= rank(right) { (left, right) } else { (right, left) };
    match (narrow.is_float(), wide.is_float()) {
        _ if narrow.is_literal() && wide.is_literal() => LiteralFloat,
        (false, false) => common_integer(narrow, wide),
        (true, true) if narrow == LiteralFloat => wide,
        (true, true) if narrow.is_min_precision() && wide.is_min_precision() => Min16Float,
        (true, true) if rank(wide) == 16 => Float16,
        (true, true) if wide == Double => Double,
        (true, true) => Float,
        _ if narrow == LiteralFloat || wide == LiteralFloat => Float,
        _ if (narrow == Half || wide == Half) && rank(narrow) > 0 => Float,
        (true, false) => narrow,
        (false, true) => wide,
    }
}

/// Unlike in C, the result is unsigned if either operand is, even the narrower one.
fn common_integer(narrow: Scalar, wide: Scalar) -> Scalar {
    let is_minimum = wide.is_min_precision() && (narrow.is_min_precision() || rank(narrow) == 0);
    match (rank(wide), narrow.is_unsigned() || wide.is_unsigned()) {
        (12, _) => Min12Int,
        (16, false) if is_minimum => Min16Int,
        (16, true) if is_minimum => Min16Uint,
        (16, false) => Int16,
        (16, true) => Uint16,
        (64, false) => Int64,
        (64, true) => Uint64,
        (_, false) => Int,
        (_, true) => Uint,
    }
}

/// How a value of one shape takes another, if it can. The shapes differ.
pub(crate) fn reshaping(from: Shape, to: Shape) -> Option<Conversion> {
    let is_line = |shape: Shape| matches!(shape.dimensions(), (1, _) | (_, 1));
    match (from, to) {
        _ if from.count() == 1 && to.count() > 1 => Some(Conversion::Splat),
        _ if from.count() > 1 && to.count() == 1 => Some(Conversion::Truncate),
        (Shape::Matrix(rows, columns), Shape::Matrix(to_rows, to_columns)) => {
            (to_rows <= rows && to_columns <= columns).then_some(Conversion::Truncate)
        }
        _ if from.count() == to.count() => Some(Conversion::Reshape),
        _ => (from.count() > to.count() && is_line(from) && is_line(to)).then_some(Conversion::Truncate),
    }
}

/// The shape in which two operands meet: the larger one if the other can become it, or else the smaller.
pub(crate) fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    if left == right {
        return Some(left);
    }
    let (large, small) = if left.count() >= right.count() { (left, right) } else { (right, left) };
    reshaping(small, large).map(|_| large).or_else(|| reshaping(large, small).map(|_| small))
}

/// What passing an argument costs. Each kind of change outweighs any number of milder ones.
pub(crate) type Cost = u64;

/// The changes that a conversion can make, from the mildest.
#[derive(Clone, Copy)]
enum Change {
    /// DXC charges nothing for this, and calls the tie ambiguous.
    Spelling,
    Splat,
    Promotion,
    SignOfTarget,
    SignOfSource,
    CastOfTarget,
    CastOfSource,
    Truncation,
}

impl Change {
    fn cost_if(self, applies: bool) -> Cost {
        Cost::from(applies) << (self as u32 * 8)
    }
}

/// The cost of a conversion between different types that have so many components.
pub(crate) fn size_cost(from: u32, to: u32) -> Cost {
    Change::Spelling.cost_if(true) + Change::Splat.cost_if(from < to) + Change::Truncation.cost_if(from > to)
}

/// The cost of converting a component. DXC measures how far each side is from their common type.
pub(crate) fn scalar_cost(from: Scalar, to: Scalar) -> Cost {
    let common = common_scalar(to, from);
    let distance = |side: Scalar, sign: Change, cast: Change| match side {
        _ if side == common || is_exact_literal(side, common) => 0,
        _ if differ_in_sign(side, common) => sign.cost_if(true),
        _ => cast.cost_if(true),
    };
    let source = if is_promotion(from, common) {
        Change::Promotion.cost_if(true)
    } else {
        distance(from, Change::SignOfSource, Change::CastOfSource)
    };
    source + distance(to, Change::SignOfTarget, Change::CastOfTarget)
}

/// The cost of converting an enumerator, which is a cast whatever the target.
pub(crate) fn enum_cost(to: Scalar) -> Cost {
    Change::CastOfSource.cost_if(true) + Change::CastOfTarget.cost_if(to == Bool)
}

fn is_plain_integer(scalar: Scalar) -> bool {
    matches!(scalar, Int16 | Uint16 | Int | Uint | Int64 | Uint64)
}

fn is_exact_literal(literal: Scalar, other: Scalar) -> bool {
    match literal {
        LiteralInt => is_plain_integer(other),
        LiteralFloat => other.is_float() && !other.is_min_precision(),
        _ => false,
    }
}

fn differ_in_sign(left: Scalar, right: Scalar) -> bool {
    is_plain_integer(left) && is_plain_integer(right) && left.bits() == right.bits()
}

fn is_promotion(from: Scalar, to: Scalar) -> bool {
    match from {
        // The floating-point types are declared from narrow to wide.
        Min10Float | Min16Float | Float16 | Half | Float => to as u8 > from as u8,
        Int16 | Uint16 | Int | Uint => is_plain_integer(to) && to.bits() > from.bits(),
        Min12Int => matches!(to, Min16Int | Int | Int64),
        Min16Int => matches!(to, Int | Int64),
        Min16Uint => matches!(to, Uint | Uint64),
        _ => false,
    }
}
