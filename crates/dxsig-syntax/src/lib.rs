//! Tokens, preprocessor, syntax tree and diagnostics of HLSL.
//!
//! The entry points, in the order a compile calls them:
//!
//! ```text
//! trait FileSystem: Send + Sync { fn read(&self, &Path) -> io::Result<Vec<u8>>; fn version(..); fn list(..) }
//! SourceCache::new(impl FileSystem + 'static, Freshness::{Checked, Fixed})     // `Disk` is the real file system
//!
//! let mut map = SourceMap::default();       // outlives errors; also collects warnings
//! preprocess(&SourceCache, main: &Path, &Config, &mut map) -> Result<Preprocessed, Diagnostic>
//! Config { include_directories, defines: Vec<(String, String)>, target: Target { .. }, legacy_macro_expansion, .. }
//! Preprocessed::text(&self, &SourceMap) -> String                       // -P
//! Config::queried_macros -> Preprocessed::macro_string(&self, name)     // -rootsig-define
//! parse(Preprocessed, LanguageVersion) -> Result<Unit, Diagnostic>
//! Unit::force(&mut self, Lazy<T>) -> Result<T, Diagnostic>              // bodies, members, parameters, initializers
//!
//! SourceMap::locate(&self, Span) -> Option<Location { path, text, range, line, column, included_from }>
//! SourceMap::files(&self) -> impl Iterator<Item = &Path>                // depfiles
//! SourceMap::warnings(&self) -> &[Diagnostic]
//! ```

pub mod ast;
mod diagnostic;
mod span;
mod symbol;
mod unit;

pub use diagnostic::{Details, Diagnostic, Label, Severity};
pub use span::Span;
pub use symbol::{Symbol, sym};
pub use unit::{LanguageVersion, Unit};
