//! The calls that compile.

use std::path::Path;

use dxsig_interface::BindingTable;
use dxsig_syntax::{Config, Preprocessed, Target};

use crate::{
    Diagnostic, FileSystem, Freshness, MemoryFiles, Options, Provenance, Severity, Shader, SourceMap, WarningLevel,
};

/// The stack that a compilation starts with. On a thread that has less left, it runs on a temporary stack of its own.
///
/// Only the pages that are touched take memory. A thread that compiles many shaders saves a little by being this big.
pub const STACK_SIZE: usize = 4 << 20;

/// Compiles shaders, and keeps the source files that it has read for later compilations.
///
/// One compiler can serve any number of threads at once.
///
/// ```
/// use dxsig::{Compiler, Freshness, MemoryFiles, Options};
///
/// let files = MemoryFiles::default()
///     .with("common.hlsli", "struct Pixel { float4 position : SV_Position; float2 uv : TEXCOORD0; };")
///     .with("flat.hlsl", "#include \"common.hlsli\"\nfloat4 main(Pixel p) : SV_Target { return p.uv.x; }");
/// let compiler = Compiler::with_files(files, Freshness::Fixed);
/// let shader = compiler.compile("flat.hlsl", &Options::parse(["-T", "ps_6_0"])?).into_result()?.shader;
/// assert_eq!(shader.inputs[1].usage.to_string(), "x");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Compiler {
    sources: dxsig_syntax::SourceCache,
}

/// The outcome of a compilation: its output or its errors, its warnings, and the files that it read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compilation<T = Compiled> {
    /// The result, unless one of the diagnostics is an error.
    pub output: Option<T>,
    /// The errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Turns spans into files and lines, and lists the files that were read.
    pub map: SourceMap,
}

/// A shader's interface, with what only its source can tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// Everything that the four parts say.
    pub shader: Shader,
    /// The names and places of its elements and resources.
    pub provenance: Provenance,
    /// The optimizer's IR, if [`Options::dump_ir`] asks for it.
    pub ir: Option<String>,
}

/// The errors of a failed compilation as text, one `file:line:column: error: message` on each line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(String);

/// Compiles a shader that includes no other file.
///
/// ```
/// let source = "float4 main(float3 normal : NORMAL) : SV_Target { return normal.z; }";
/// let compiled = dxsig::compile(source, &dxsig::Options::parse(["-T", "ps_6_0"])?).into_result()?;
/// let container = compiled.shader.to_container()?;
/// assert_eq!(&container[..4], b"DXBC");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile(source: &str, options: &Options) -> Compilation {
    const NAME: &str = "shader.hlsl";
    Compiler::with_files(MemoryFiles::default().with(NAME, source), Freshness::Fixed).compile(NAME, options)
}

impl Compiler {
    /// A compiler that reads from the disk, and reads a file again whenever it has changed.
    pub fn new() -> Self {
        Self::default()
    }

    /// A compiler that gets the shader and its includes from `files`.
    pub fn with_files(files: impl FileSystem + 'static, freshness: Freshness) -> Self {
        Self { sources: dxsig_syntax::SourceCache::new(files, freshness) }
    }

    /// Compiles the entry point that `options` names in the file at `path`.
    pub fn compile(&self, path: impl AsRef<Path>, options: &Options) -> Compilation {
        self.run(path.as_ref(), options, |tokens, map, diagnostics| {
            let table = self.binding_table(&tokens, options, map).map_err(|error| diagnostics.push(error)).ok()?;
            crate::compile::compile(tokens, table.as_ref(), options, diagnostics)
        })
    }

    /// Only preprocesses, as `-P` does.
    pub fn preprocess(&self, path: impl AsRef<Path>, options: &Options) -> Compilation<String> {
        self.run(path.as_ref(), options, |tokens, map, _| Some(tokens.text(map)))
    }

    fn run<T>(
        &self,
        path: &Path,
        options: &Options,
        finish: impl FnOnce(Preprocessed, &mut SourceMap, &mut Vec<Diagnostic>) -> Option<T>,
    ) -> Compilation<T> {
        let mut map = SourceMap::default();
        let mut diagnostics = Vec::new();
        let output = stacker::maybe_grow(STACK_SIZE, STACK_SIZE, || {
            let tokens = self.tokens(path, options, &mut map);
            diagnostics.extend_from_slice(map.warnings());
            let tokens = tokens.map_err(|error| diagnostics.push(error)).ok()?;
            finish(tokens, &mut map, &mut diagnostics)
        });
        diagnostics.retain_mut(|diagnostic| apply_warning_level(diagnostic, options, &map));
        Compilation { output: output.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics, map }
    }

    fn tokens(&self, path: &Path, options: &Options, map: &mut SourceMap) -> Result<Preprocessed, Diagnostic> {
        let queried_macros: Vec<&str> = [&options.root_signature_define, &options.binding_table_define]
            .into_iter()
            .filter_map(Option::as_deref)
            .collect();
        let config = Config {
            include_directories: &options.include_dirs,
            defines: &options.defines,
            target: Target {
                stage: options.profile.stage as u32,
                major: options.profile.shader_model.major.into(),
                minor: options.profile.shader_model.minor.into(),
                language: options.hlsl_version,
                enable_16bit_types: options.native_16_bit_types,
            },
            legacy_macro_expansion: options.legacy_macro_expansion,
            ignore_line_directives: options.ignore_line_directives,
            queried_macros: &queried_macros,
        };
        dxsig_syntax::preprocess(&self.sources, path, &config, map)
    }

    fn binding_table(
        &self,
        tokens: &Preprocessed,
        options: &Options,
        map: &mut SourceMap,
    ) -> Result<Option<BindingTable>, Diagnostic> {
        if let Some(name) = &options.binding_table_define {
            let missing = || Diagnostic::error(format!("the binding table `{name}` is not defined as a string"));
            return BindingTable::parse(tokens.macro_string(name).ok_or_else(missing)?, name).map(Some);
        }
        let Some(path) = &options.binding_table_file else { return Ok(None) };
        let name = path.to_string_lossy();
        let unreadable = |error| Diagnostic::error(format!("cannot read the binding table `{name}`: {error}"));
        BindingTable::parse(&self.sources.text(path, map).map_err(unreadable)?, &name).map(Some)
    }
}

impl Compiled {
    /// The name of each resource in the source, in the order of the shader's resources.
    pub fn resource_names(&self) -> impl Iterator<Item = &str> {
        self.provenance.resources.iter().map(|origin| origin.name.map_or("", |name| name.as_str()))
    }
}

impl<T> Compilation<T> {
    /// The output, or the errors as text. Warnings are dropped.
    pub fn into_result(self) -> Result<T, CompileError> {
        self.output.ok_or_else(|| {
            let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            let lines: Vec<_> =
                errors.map(|error| format!("{}: {}", heading(error, &self.map), error.message)).collect();
            CompileError(lines.join("\n"))
        })
    }
}

/// What comes before a diagnostic's message in the form that editors and build logs know: `file:line:column: error`.
pub fn heading(diagnostic: &Diagnostic, map: &SourceMap) -> String {
    let severity = if diagnostic.is_error() { "error" } else { "warning" };
    match map.locate(diagnostic.span) {
        Some(place) => format!("{}:{}:{}: {severity}", place.path.display(), place.line, place.column),
        None => severity.to_owned(),
    }
}

/// Applies `#pragma dxc diagnostic` or else the options to a warning, and returns whether it is to be kept.
fn apply_warning_level(diagnostic: &mut Diagnostic, options: &Options, map: &SourceMap) -> bool {
    if diagnostic.is_error() {
        return true;
    }
    let by_pragma = diagnostic.warning_name.and_then(|name| map.warning_level(name, diagnostic.span));
    let level = by_pragma.unwrap_or_else(|| options.warnings.level(diagnostic.warning_name));
    if level == WarningLevel::Error {
        diagnostic.severity = Severity::Error;
        diagnostic.help.push("this is a warning that -WX, -Werror or a pragma has made an error".to_owned());
    }
    level != WarningLevel::Ignored
}
