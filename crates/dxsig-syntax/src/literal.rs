//! The values of literals, for the parser and for `#if`.

use std::borrow::Cow;

use crate::bytes::positions;

use crate::ast::{FloatSuffix, IntegerSuffix, Literal};
use crate::token::abbreviated;

/// The value of a number token, or what is wrong with it.
pub(crate) fn number(text: &str) -> Result<Literal, String> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let (digits, suffix) = digits.split_at(digits.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count());
    let literal = if radix == 10 && suffix.starts_with(['.', 'e', 'E']) {
        float(text)
    } else if radix == 16 && suffix.starts_with(['.', 'p', 'P']) {
        hexadecimal_float(&text[2..])
    } else {
        let radix = if radix == 10 && digits.len() > 1 && digits.starts_with('0') { 8 } else { radix };
        let value = u64::from_str_radix(digits, radix);
        if value.as_ref().is_err_and(|error| *error.kind() == std::num::IntErrorKind::PosOverflow) {
            return Err(format!("the integer `{}` does not fit in 64 bits", abbreviated(text)));
        }
        let is_decimal = radix == 10;
        value.ok().zip(integer_suffix(suffix)).map(|(value, suffix)| Literal::Integer { value, suffix, is_decimal })
    };
    literal.ok_or_else(|| format!("`{}` is not a valid number", abbreviated(text)))
}

fn integer_suffix(suffix: &str) -> Option<IntegerSuffix> {
    let length = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    Some(match (length.is_some(), length.unwrap_or(suffix)) {
        (false, "") => IntegerSuffix::None,
        (true, "") => IntegerSuffix::Unsigned,
        (false, "l" | "L") => IntegerSuffix::Long,
        (true, "l" | "L") => IntegerSuffix::UnsignedLong,
        (false, "ll" | "LL") => IntegerSuffix::LongLong,
        (true, "ll" | "LL") => IntegerSuffix::UnsignedLongLong,
        _ => return None,
    })
}

fn float(text: &str) -> Option<Literal> {
    let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-');
    let (digits, suffix) = text.split_at(text.bytes().take_while(is_numeric).count());
    let (digits, suffix) = suffix.strip_prefix("#INF").map_or((digits, suffix), |suffix| ("inf", suffix));
    let suffix = float_suffix(suffix)?;
    // Rounding to 64 bits first could give another 32-bit value.
    let value = match suffix {
        FloatSuffix::Half | FloatSuffix::Float => digits.parse::<f32>().ok()?.into(),
        FloatSuffix::None | FloatSuffix::Double => digits.parse().ok()?,
    };
    Some(Literal::Float(value, suffix))
}

/// `1.8p3f`, which is what follows `0x`.
fn hexadecimal_float(text: &str) -> Option<Literal> {
    let (mantissa, rest) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (exponent, suffix) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * i32::try_from(fraction.len()).ok()?;
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    // In two steps, since the whole power may be out of range where the value is not.
    let value = mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2);
    Some(match float_suffix(suffix)? {
        suffix @ (FloatSuffix::Half | FloatSuffix::Float) => Literal::Float((value as f32).into(), suffix),
        suffix => Literal::Float(value, suffix),
    })
}

fn float_suffix(suffix: &str) -> Option<FloatSuffix> {
    Some(match suffix {
        "" => FloatSuffix::None,
        "h" | "H" | "f16" | "F16" => FloatSuffix::Half,
        "f" | "F" | "f32" | "F32" => FloatSuffix::Float,
        "l" | "L" | "f64" | "F64" => FloatSuffix::Double,
        _ => return None,
    })
}

/// The value of a character token. Several characters make one number, first one highest, as in C.
pub(crate) fn character(text: &str) -> u32 {
    unquote(text).chars().fold(0, |value, character| value << 8 | u32::from(character))
}

/// What a string or character token holds, with its escapes resolved.
pub(crate) fn unquote(text: &str) -> Cow<'_, str> {
    let mut rest = &text[1..text.len() - 1];
    let mut value = String::new();
    while let Some(at) = positions(rest.as_bytes(), b'\\').next() {
        let (character, length) = read_escape(&rest[at + 1..]);
        value.push_str(&rest[..at]);
        value.push(character);
        rest = &rest[at + 1 + length..];
    }
    if value.is_empty() { rest.into() } else { (value + rest).into() }
}

/// The character that the escape at the start of `text`, after its backslash, stands for, and the escape's length.
fn read_escape(text: &str) -> (char, usize) {
    let numeric = |skip: usize, radix: u32, most: usize| {
        let digits = text[skip..].chars().take(most).map_while(|digit| digit.to_digit(radix));
        let (code, length) = digits.fold((0, skip), |(code, length), digit| (code * radix + digit, length + 1));
        (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), length)
    };
    match text.chars().next() {
        Some('0'..='7') => numeric(0, 8, 3),
        Some('x') => numeric(1, 16, 8),
        Some('a') => ('\x07', 1),
        Some('b') => ('\x08', 1),
        Some('f') => ('\x0C', 1),
        Some('n') => ('\n', 1),
        Some('r') => ('\r', 1),
        Some('t') => ('\t', 1),
        Some('v') => ('\x0B', 1),
        Some(other) => (other, other.len_utf8()),
        None => ('\\', 0),
    }
}

/// `text` as it has to be spelled inside a string literal.
pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}
