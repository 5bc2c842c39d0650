//! The pragmas that DXC knows. It ignores all others, `push_macro` among them.

use super::expand::Context;
use super::output::spell;
use super::{Preprocessor, Result};
use crate::ast::MatrixOrder;
use crate::source::WarningChange;
use crate::token::{Class, Token};
use crate::{Symbol, WarningLevel, literal, sym};

impl Preprocessor<'_> {
    pub(super) fn run_pragma(&mut self, tokens: &[Token]) -> Result<()> {
        let position = self.result.tokens.len() as u32;
        match tokens {
            [name, ..] if name.symbol() == sym::ONCE => self.include_only_once(),
            [name, operands @ ..] if name.symbol() == sym::PACK_MATRIX => {
                let order = match self.with_expanded(operands, Context::Isolated, spell)?.replace(' ', "").as_str() {
                    "(row_major)" => MatrixOrder::RowMajor,
                    "(column_major)" => MatrixOrder::ColumnMajor,
                    // DXC drops the whole pragma if anything follows it, even a semicolon.
                    text if text.starts_with("(row_major)") || text.starts_with("(column_major)") => return Ok(()),
                    _ => return Err(self.error("`pack_matrix` takes `(row_major)` or `(column_major)`")),
                };
                self.result.pack_matrix.push((position, order));
            }
            [space, name, operands @ ..] if (space.symbol(), name.symbol()) == (sym::DXC, sym::DIAGNOSTIC) => {
                self.map.warning_changes.extend(warning_change(operands).map(|change| (position, change)));
            }
            _ => {}
        }
        Ok(())
    }
}

fn warning_change(operands: &[Token]) -> Option<WarningChange> {
    let level = match operands.first()?.text() {
        "push" => return Some(WarningChange::Push),
        "pop" => return Some(WarningChange::Pop),
        "ignored" => WarningLevel::Ignored,
        "warning" => WarningLevel::Warning,
        "error" | "fatal" => WarningLevel::Error,
        _ => return None,
    };
    let option = literal::unquote(operands.get(1).filter(|option| option.class() == Class::String)?.text());
    Some(WarningChange::Set(Symbol::intern(option.strip_prefix("-W")?), level))
}
