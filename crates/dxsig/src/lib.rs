//! HLSL to the DXIL container parts that describe a shader's interface, byte for byte as DXC writes them.

#![warn(missing_docs)]

mod command_line;
mod compile;
mod options;
mod profile;

pub use command_line::{
    CommandLine, OptionError, OptionGroup, OptionReference, Outputs, UnclosedQuote, decode_text, is_blank_or_comment,
    operand_positions, option_reference, split_words,
};
pub use dxsig_container::{Shader, Stage, ValidatorVersion};
pub use dxsig_syntax::LanguageVersion;
pub use options::{FlowControl, Options, WarningLevel, Warnings};
pub use profile::{Profile, ProfileError, ShaderModel};
