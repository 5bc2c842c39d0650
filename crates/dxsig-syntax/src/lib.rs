//! Tokens, preprocessor, syntax tree and diagnostics of HLSL.
//!
//! A [`SourceCache`] reads and lexes each file once. [`preprocess`] makes a translation unit of them, and fills a
//! [`SourceMap`] that locates its spans. [`parse`] reads the unit's outline, and [`Unit::force`] parses a body, a
//! parameter list, a record's members or a global's initializer when somebody first needs it.
//!
//! ```
//! use dxsig_syntax::ast::DeclarationKind;
//! use dxsig_syntax::{Config, Freshness, LanguageVersion, MemoryFiles, SourceCache, SourceMap, parse, preprocess};
//!
//! let files = MemoryFiles::default().with("a.hlsl", "#define ONE 1\nfloat main() : SV_Target { return ONE; }");
//! let cache = SourceCache::new(files, Freshness::Fixed);
//! let mut map = SourceMap::default();
//! let tokens = preprocess(&cache, "a.hlsl".as_ref(), &Config::default(), &mut map)?;
//! let mut unit = parse(tokens, LanguageVersion::V2021)?;
//!
//! let DeclarationKind::Function(main) = unit[unit.declarations()][0].kind else { panic!() };
//! let body = unit.force(unit[main].body.unwrap())?;
//! assert_eq!(map.locate(unit[body].span).unwrap().line, 2);
//! # Ok::<(), dxsig_syntax::Diagnostic>(())
//! ```

pub mod ast;
pub mod bytes;
mod diagnostic;
mod lex;
pub mod limits;
mod literal;
mod operator;
mod parse;
mod preprocess;
mod recycle;
mod source;
mod span;
mod symbol;
mod token;
mod unit;

pub use diagnostic::{Details, Diagnostic, Label, Severity};
pub use preprocess::{Config, Preprocessed, Target, preprocess};
pub use source::{Disk, FileSystem, Freshness, MemoryFiles, SourceCache, Version};
pub use source::{IncludeSite, Location, SourceMap, WarningLevel};
pub use span::Span;
pub use symbol::{Symbol, sym};
pub use unit::{Deferrable, LanguageVersion, Unit, parse};
