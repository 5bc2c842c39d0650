//! HLSL to the DXIL container parts that describe a shader's interface, byte for byte as DXC writes them.

#![warn(missing_docs)]

mod command_line;
mod compile;
mod compiler;
mod options;
mod profile;

pub use command_line::{
    CommandLine, OptionError, OptionGroup, OptionReference, Outputs, UnclosedQuote, argument_lines, decode_text,
    expand_response_files, option_length, option_reference, split_words,
};
pub use compiler::{Compilation, CompileError, Compiled, Compiler, STACK_SIZE, compile, heading};
pub use dxsig_container::{self as container, Shader, Stage, ValidatorVersion};
pub use dxsig_interface::{Origin, Provenance};
pub use dxsig_syntax::{
    Diagnostic, Disk, FileSystem, Freshness, IncludeSite, Label, LanguageVersion, Location, MemoryFiles, Severity,
    SourceMap, Span, Version as FileVersion, WarningLevel,
};
pub use options::{FlowControl, Options, Warnings};
pub use profile::{Profile, ProfileError, ShaderModel};
