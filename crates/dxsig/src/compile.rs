//! The phases of a compilation.
//!
//! `Compiler::compile` (compiler.rs) makes room on the stack, preprocesses (which it shares with `-P`), calls the
//! function below, and then applies `-WX` and `-Wno-*` to the diagnostics:
//!
//! ```text
//! /// Public: the shader, the side tables that only the source can give, and the IR if `Options::dump_ir` asks for it.
//! pub struct Compiled { pub shader: Shader, /* side tables */ pub ir: Option<String> }
//!
//! /// `None` if an error was pushed.
//! pub(crate) fn compile(tokens: Preprocessed, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Option<Compiled>
//! ```
