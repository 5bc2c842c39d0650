//! The C preprocessor, on tokens, as the clang 3.7 inside DXC has it.

mod built_in;
mod condition;
mod directive;
mod expand;
mod features;
mod include;
mod macros;
mod output;
mod pragma;
mod substitute;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_arena::Arena;

use macros::Macros;
pub use output::Preprocessed;

use crate::limits::MAX_TOKENS;
use crate::source::{Place, SourceFile};
use crate::token::Token;
use crate::{Diagnostic, LanguageVersion, SourceCache, SourceMap};

/// What the command line says to the preprocessor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Config<'a> {
    /// The `-I` folders, in order.
    pub include_directories: &'a [PathBuf],
    /// The names and values of `-D`. A name may have parameters, and `-D X` has the value `1`.
    pub defines: &'a [(String, String)],
    /// What the predefined macros describe.
    pub target: Target,
    /// `-flegacy-macro-expansion`: the operands of `##` are expanded before they are pasted.
    pub legacy_macro_expansion: bool,
    /// `-ignore-line-directives`
    pub ignore_line_directives: bool,
    /// The macros whose final values [`Preprocessed::macro_string`] is to give.
    pub queried_macros: &'a [&'a str],
}

/// The values of the predefined macros that depend on options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    /// `__SHADER_TARGET_STAGE`, which is DXIL's number for the shader kind.
    pub stage: u32,
    /// `__SHADER_TARGET_MAJOR`
    pub major: u32,
    /// `__SHADER_TARGET_MINOR`
    pub minor: u32,
    /// `__HLSL_VERSION`
    pub language: LanguageVersion,
    /// Whether `__HLSL_ENABLE_16_BIT` is defined.
    pub enable_16bit_types: bool,
}

/// Preprocesses the file `main`. `map` is filled in even when that fails, since it locates the error.
pub fn preprocess(cache: &SourceCache, main: &Path, config: &Config<'_>, map: &mut SourceMap) -> Result<Preprocessed> {
    *map = SourceMap::with_room();
    let keeper = Arena::with_capacity(32);
    let command_line = keeper.alloc(command_line(config));
    let mut preprocessor = Preprocessor::new(cache, config, map, &keeper, command_line);
    preprocessor.define_built_ins();
    preprocessor.enter(command_line, None)?;
    preprocessor.run()?;
    preprocessor.enter_main(main)?;
    preprocessor.run()?;
    preprocessor.finish()
}

/// The `-D` options as a file.
fn command_line(config: &Config<'_>) -> Arc<SourceFile> {
    let mut text = String::new();
    for (name, value) in config.defines {
        let first_line = value.split(['\n', '\r']).next().unwrap_or_default();
        // The empty line is there for a value that ends in a backslash.
        text.extend(["#define ", name, " ", first_line, "\n\n"]);
    }
    Arc::new(SourceFile::new(Path::new("<command line>"), text))
}

type Result<T> = std::result::Result<T, Diagnostic>;

/// A position in a file that is being read.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    file: &'a SourceFile,
    inclusion: u32,
    /// The index of the next token.
    token: usize,
    /// The index of the next directive.
    directive: usize,
}

impl<'a> Cursor<'a> {
    /// The tokens from here to the next directive.
    #[inline]
    fn text(&self) -> &'a [Token] {
        let lexed = &self.file.lexed;
        let end = lexed.directives.get(self.directive).map_or(lexed.tokens.len(), |next| next.start as usize);
        &lexed.tokens[self.token..end]
    }

    fn place(&self, token: usize) -> Place {
        Place { inclusion: self.inclusion, token: token as u32 }
    }
}

/// A file that this compile has read.
#[derive(Clone, Copy)]
struct KnownFile<'a> {
    file: &'a Arc<SourceFile>,
    has_pragma_once: bool,
}

struct Preprocessor<'a> {
    cache: &'a SourceCache,
    config: &'a Config<'a>,
    map: &'a mut SourceMap,
    /// Keeps files alive, so that macros can borrow their tokens.
    keeper: &'a Arena<Arc<SourceFile>>,
    /// By the text of their paths, which is how DXC tells files apart.
    files: FxHashMap<&'a OsStr, KnownFile<'a>>,
    cursor: Cursor<'a>,
    includers: Vec<Cursor<'a>>,
    macros: Macros<'a>,
    result: Preprocessed,
    /// The tokens that macros have produced and that are still to be scanned; the next one is last.
    pending: Vec<Token>,
    /// The arguments of the macro calls in progress, innermost last.
    arguments: Vec<Token>,
    /// The directive or outermost macro call in progress, which errors point at.
    site: Place,
    nesting: u32,
    tokens_spent: usize,
    counter: u32,
}

impl<'a> Preprocessor<'a> {
    fn new(
        cache: &'a SourceCache,
        config: &'a Config<'a>,
        map: &'a mut SourceMap,
        keeper: &'a Arena<Arc<SourceFile>>,
        file: &'a SourceFile,
    ) -> Self {
        Preprocessor {
            cache,
            config,
            map,
            keeper,
            files: FxHashMap::with_capacity_and_hasher(28, Default::default()),
            cursor: Cursor { file, inclusion: 0, token: 0, directive: 0 },
            includers: Vec::new(),
            macros: Macros::new(),
            result: Preprocessed::new(),
            pending: Vec::new(),
            arguments: Vec::new(),
            site: Place::default(),
            nesting: 0,
            tokens_spent: 0,
            counter: 0,
        }
    }

    /// Reads the current file, and those it includes, to the end.
    fn run(&mut self) -> Result<()> {
        loop {
            self.copy_text()?;
            if let Some(directive) = self.cursor.file.lexed.directives.get(self.cursor.directive) {
                self.run_directive(directive)?;
            } else if let Some(includer) = self.includers.pop() {
                self.cursor = includer;
            } else {
                return Ok(());
            }
        }
    }

    /// Copies the tokens up to the next directive to the output, a run at a time, and expands the macros among them.
    fn copy_text(&mut self) -> Result<()> {
        loop {
            let text = self.cursor.text();
            let (plain, rest) = text.split_at(self.macros.find_first(text));
            if !plain.is_empty() {
                self.map.start_run(self.result.tokens.len(), self.cursor.place(self.cursor.token), false);
                self.result.tokens.extend_from_slice(plain);
                self.cursor.token += plain.len();
            }
            let Some(&name) = rest.first() else { return Ok(()) };
            self.site = self.cursor.place(self.cursor.token);
            self.map.start_run(self.result.tokens.len(), self.site, true);
            self.cursor.token += 1;
            self.expand_in_text(name)?;
        }
    }

    fn finish(mut self) -> Result<Preprocessed> {
        for &name in self.config.queried_macros {
            if let Some(value) = self.string_of_macro(name)? {
                self.result.macro_strings.push((name.to_owned(), value));
            }
        }
        Ok(self.result)
    }

    /// Counts work against the limit that stops runaway macros and includes.
    #[inline]
    fn spend(&mut self, tokens: usize) -> Result<()> {
        self.tokens_spent += tokens;
        if self.tokens_spent > MAX_TOKENS { Err(self.out_of_tokens()) } else { Ok(()) }
    }

    #[cold]
    fn out_of_tokens(&mut self) -> Diagnostic {
        let message = format!("files and macros produce more than the limit of {MAX_TOKENS} tokens");
        if self.site.inclusion == 0 { Diagnostic::error(message) } else { self.error(message) }
    }

    /// An error at the directive or macro call in progress.
    #[cold]
    fn error(&mut self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.map.mark(self.site))
    }
}
