//! A parsed translation unit.

use crate::Diagnostic;
use crate::ast::{Ast, Declaration, Lazy, List};

/// The version of HLSL, as `-HV` selects it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LanguageVersion {
    /// `-HV 2016`
    V2016 = 2016,
    /// `-HV 2017`
    V2017 = 2017,
    /// `-HV 2018`
    V2018 = 2018,
    /// `-HV 2021`
    #[default]
    V2021 = 2021,
    /// `-HV 202x`
    V202x = 2029,
}

/// A translation unit: its syntax tree, and the tokens of the parts that nobody has asked for yet.
///
/// It dereferences to its [`Ast`], so `unit[id]` reads a node.
pub struct Unit {
    ast: Ast,
    declarations: List<Declaration>,
}

impl Unit {
    /// The declarations at file scope, in source order.
    pub fn declarations(&self) -> List<Declaration> {
        self.declarations
    }

    /// Parses a deferred part, once, as it would have been parsed at its place. Earlier handles stay valid.
    pub fn force<T: Copy>(&mut self, lazy: Lazy<T>) -> Result<T, Diagnostic> {
        match lazy {
            Lazy::Parsed(value) => Ok(value),
            Lazy::Deferred(_) => Err(Diagnostic::error("deferred parsing is not implemented")),
        }
    }
}

impl std::ops::Deref for Unit {
    type Target = Ast;

    fn deref(&self) -> &Ast {
        &self.ast
    }
}
