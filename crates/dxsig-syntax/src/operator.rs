//! The binary operators' tokens and precedence, for the parser and for `#if`.

use crate::ast::BinaryOperator::{self, *};
use crate::{Symbol, sym};

/// The operator that `symbol` spells.
#[inline]
pub(crate) fn binary(symbol: Symbol) -> Option<BinaryOperator> {
    Some(match symbol {
        sym::PLUS => Add,
        sym::MINUS => Subtract,
        sym::STAR => Multiply,
        sym::SLASH => Divide,
        sym::PERCENT => Remainder,
        sym::LESS_LESS => ShiftLeft,
        sym::GREATER_GREATER => ShiftRight,
        sym::AMPERSAND => BitAnd,
        sym::PIPE => BitOr,
        sym::CARET => BitXor,
        sym::AMPERSAND_AMPERSAND => LogicalAnd,
        sym::PIPE_PIPE => LogicalOr,
        sym::EQUAL_EQUAL => Equal,
        sym::BANG_EQUAL => NotEqual,
        sym::LESS => Less,
        sym::LESS_EQUAL => LessEqual,
        sym::GREATER => Greater,
        sym::GREATER_EQUAL => GreaterEqual,
        _ => return None,
    })
}

/// If `symbol` assigns, the operator that it applies first, if any.
#[inline]
pub(crate) fn assignment(symbol: Symbol) -> Option<Option<BinaryOperator>> {
    Some(Some(match symbol {
        sym::EQUAL => return Some(None),
        sym::PLUS_EQUAL => Add,
        sym::MINUS_EQUAL => Subtract,
        sym::STAR_EQUAL => Multiply,
        sym::SLASH_EQUAL => Divide,
        sym::PERCENT_EQUAL => Remainder,
        sym::LESS_LESS_EQUAL => ShiftLeft,
        sym::GREATER_GREATER_EQUAL => ShiftRight,
        sym::AMPERSAND_EQUAL => BitAnd,
        sym::PIPE_EQUAL => BitOr,
        sym::CARET_EQUAL => BitXor,
        _ => return None,
    }))
}

/// How tightly an operator binds, from 1 to 10. All of them group from the left.
#[inline]
pub(crate) fn precedence(operator: BinaryOperator) -> u16 {
    match operator {
        LogicalOr => 1,
        LogicalAnd => 2,
        BitOr => 3,
        BitXor => 4,
        BitAnd => 5,
        Equal | NotEqual => 6,
        Less | LessEqual | Greater | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Add | Subtract => 9,
        Multiply | Divide | Remainder => 10,
    }
}
