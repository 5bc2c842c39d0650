//! The 64-bit arithmetic of `#if`.

use crate::ast::{BinaryOperator, IntegerSuffix, Literal};
use crate::limits::MAX_NESTING;
use crate::token::{Class, Token};
use crate::{Symbol, literal, operator, sym};

type Result<T> = std::result::Result<T, String>;

/// Whether a condition, with its macros expanded, holds. A name counts as zero.
pub(super) fn evaluate(tokens: &[Token]) -> Result<bool> {
    let mut evaluator = Evaluator { tokens, nesting: 0 };
    let value = evaluator.conditional(true)?;
    match evaluator.tokens.first() {
        Some(extra) => Err(format!("expected an operator in the condition, found {}", extra.quoted())),
        None => Ok(value.bits != 0),
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value { bits: truth.into(), is_unsigned: false }
    }
}

/// Each method takes whether its value is used, since dividing by zero is no error where it is not.
struct Evaluator<'a> {
    tokens: &'a [Token],
    nesting: u32,
}

impl Evaluator<'_> {
    fn eat(&mut self, symbol: Symbol) -> bool {
        self.tokens.first().is_some_and(|next| next.symbol() == symbol) && self.tokens.split_off_first().is_some()
    }

    fn expect(&mut self, symbol: Symbol) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(format!("expected `{symbol}` in the condition")) }
    }

    fn nested(&mut self, rule: fn(&mut Self, bool) -> Result<Value>, is_used: bool) -> Result<Value> {
        if self.nesting == MAX_NESTING {
            return Err(format!("the condition nests deeper than the limit of {MAX_NESTING}"));
        }
        self.nesting += 1;
        let value = rule(self, is_used);
        self.nesting -= 1;
        value
    }

    fn conditional(&mut self, is_used: bool) -> Result<Value> {
        let condition = self.binary(1, is_used)?;
        if !self.eat(sym::QUESTION) {
            return Ok(condition);
        }
        let holds = condition.bits != 0;
        let then = self.nested(Self::conditional, is_used && holds)?;
        self.expect(sym::COLON)?;
        let otherwise = self.nested(Self::conditional, is_used && !holds)?;
        let bits = if holds { then.bits } else { otherwise.bits };
        Ok(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned })
    }

    fn binary(&mut self, loosest: u16, is_used: bool) -> Result<Value> {
        let mut left = self.unary(is_used)?;
        while let Some(operator) = self.tokens.first().and_then(|next| operator::binary(next.symbol()))
            && operator::precedence(operator) >= loosest
        {
            self.tokens = &self.tokens[1..];
            let is_decided = match operator {
                BinaryOperator::LogicalAnd => left.bits == 0,
                BinaryOperator::LogicalOr => left.bits != 0,
                _ => false,
            };
            let right = self.binary(operator::precedence(operator) + 1, is_used && !is_decided)?;
            left = match apply(operator, left, right) {
                Some(value) => value,
                None if is_used => return Err("the condition divides by zero".into()),
                None => left,
            };
        }
        Ok(left)
    }

    fn unary(&mut self, is_used: bool) -> Result<Value> {
        let token = *self.tokens.split_off_first().ok_or("expected a value in the condition")?;
        let mut operand = || self.nested(Self::unary, is_used);
        match (token.class(), token.symbol()) {
            (_, sym::ZERO) => Ok(false.into()),
            (_, sym::ONE | sym::TRUE) => Ok(true.into()),
            (Class::Word, _) => Ok(false.into()),
            (Class::Number, _) => integer(token),
            (Class::Character, _) => Ok(Value { bits: literal::character(token.text()).into(), is_unsigned: false }),
            (_, sym::PLUS) => operand(),
            (_, sym::MINUS) => operand().map(|value| Value { bits: value.bits.wrapping_neg(), ..value }),
            (_, sym::TILDE) => operand().map(|value| Value { bits: !value.bits, ..value }),
            (_, sym::BANG) => operand().map(|value| (value.bits == 0).into()),
            (_, sym::LEFT_PAREN) => {
                let value = self.nested(Self::conditional, is_used)?;
                self.expect(sym::RIGHT_PAREN).map(|()| value)
            }
            _ => Err(format!("expected a value in the condition, found {}", token.quoted())),
        }
    }
}

fn integer(token: Token) -> Result<Value> {
    use IntegerSuffix::{Unsigned, UnsignedLong, UnsignedLongLong};
    let Literal::Integer { value, suffix, .. } = literal::number(token.text())? else {
        return Err(format!("a condition cannot hold the floating-point number {}", token.quoted()));
    };
    let is_unsigned = matches!(suffix, Unsigned | UnsignedLong | UnsignedLongLong) || i64::try_from(value).is_err();
    Ok(Value { bits: value, is_unsigned })
}

/// The result, unless it is a division by zero.
fn apply(operator: BinaryOperator, left: Value, right: Value) -> Option<Value> {
    use BinaryOperator::*;
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !matches!(operator, ShiftLeft | ShiftRight));
    let widen = |value: Value| if is_unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let (a, b) = (widen(left), widen(right));
    let wide = match operator {
        Add => a + b,
        Subtract => a - b,
        Multiply => a.wrapping_mul(b),
        Divide => a.checked_div(b)?,
        Remainder => a.checked_rem(b)?,
        ShiftLeft => a << right.bits.min(64),
        ShiftRight => a >> right.bits.min(63),
        BitAnd => a & b,
        BitOr => a | b,
        BitXor => a ^ b,
        LogicalAnd => return Some((a != 0 && b != 0).into()),
        LogicalOr => return Some((a != 0 || b != 0).into()),
        Equal => return Some((a == b).into()),
        NotEqual => return Some((a != b).into()),
        Less => return Some((a < b).into()),
        LessEqual => return Some((a <= b).into()),
        Greater => return Some((a > b).into()),
        GreaterEqual => return Some((a >= b).into()),
    };
    Some(Value { bits: wide as u64, is_unsigned })
}
