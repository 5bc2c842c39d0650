//! The phases of a compilation.

use dxsig_syntax::Preprocessed;

use crate::{Compiled, Diagnostic, Options};

/// Runs the phases after preprocessing. `None` means that an error was added to `diagnostics`.
pub(crate) fn compile(tokens: Preprocessed, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Option<Compiled> {
    let error = dxsig_syntax::parse(tokens, options.hlsl_version).err();
    diagnostics.push(error.unwrap_or_else(|| Diagnostic::error("the phases after parsing are not connected yet")));
    None
}
