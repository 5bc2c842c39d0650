//! HLSL to the DXIL container parts that describe a shader's interface, byte for byte as DXC writes them.
//!
//! [`compile()`] is one call from a source and [`Options`] to a [`Shader`]. A [`Compiler`] also takes includes, from the
//! disk or any other [`FileSystem`], and keeps what it has read for later compilations. Errors and warnings come back
//! as [`Diagnostic`]s; nothing is printed.
//!
//! ```
//! let options = dxsig::Options::parse(["-T", "vs_6_0"])?;
//! let source = "float4 main(float3 position : POSITION) : SV_Position { return float4(position.xy, 0, 1); }";
//! let shader = dxsig::compile(source, &options).into_result()?.shader;
//! assert_eq!(shader.inputs[0].usage.to_string(), "xy");
//!
//! let failed = dxsig::compile("float4 main() : SV_Position { return missing; }", &options);
//! let place = failed.map.locate(failed.diagnostics[0].span).unwrap();
//! assert_eq!(&place.text[place.range], "missing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
