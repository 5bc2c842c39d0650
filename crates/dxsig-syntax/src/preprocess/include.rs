//! Finds and enters files.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::expand::Context;
use super::output::spell;
use super::{Cursor, KnownFile, Preprocessor, Result};
use crate::lex::HeaderName;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUSIONS};
use crate::source::{Inclusion, Place, SourceFile};
use crate::token::{Token, abbreviated};
use crate::{Diagnostic, SourceCache, sym};

/// So many spellings of one name are enough to say that it is ambiguous.
const MAX_CASE_MATCHES: usize = 16;

/// Equivalents of the headers that DXC has built in. A name in `<>` finds them after the `-I` folders.
const BUILT_IN_HEADERS: [(&str, &str); 4] = [
    ("enable_if", include_str!("../../headers/enable_if.hlsli")),
    ("type_traits", include_str!("../../headers/type_traits.hlsli")),
    ("vector_utils", include_str!("../../headers/vector_utils.hlsli")),
    ("dx/linalg.h", include_str!("../../headers/linalg.hlsli")),
];

impl<'a> Preprocessor<'a> {
    pub(super) fn enter_main(&mut self, path: &Path) -> Result<()> {
        let reason = match self.load(path) {
            Ok(Some(known)) => return self.enter(known.file, None),
            Ok(None) => "there is no such file".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(Diagnostic::error(format!("cannot read `{}`: {reason}", path.display())))
    }

    pub(super) fn include(&mut self, header: HeaderName) -> Result<()> {
        self.site.token += 1;
        let Some(known) = self.search(header)? else { return Err(self.not_found(header)) };
        if known.has_pragma_once || known.file.lexed.guard.is_some_and(|guard| self.macros.is_defined(guard)) {
            return Ok(());
        }
        if self.includers.len() + 1 >= MAX_INCLUDE_DEPTH {
            let error = self.error(format!("`#include` nests deeper than the limit of {MAX_INCLUDE_DEPTH}"));
            return Err(error.help("if files include one another, give them include guards or `#pragma once`"));
        }
        if self.map.inclusions.len() > MAX_INCLUSIONS {
            return Err(self.error(format!("files are included more than the limit of {MAX_INCLUSIONS} times")));
        }
        self.includers.push(self.cursor);
        self.enter(known.file, Some(self.site))
    }

    pub(super) fn enter(&mut self, file: &'a Arc<SourceFile>, parent: Option<Place>) -> Result<()> {
        self.spend(file.lexed.tokens.len())?;
        self.result.expect(file.lexed.tokens.len());
        let inclusion = self.map.inclusions.len() as u32;
        self.map.inclusions.push(Inclusion { file: Arc::clone(file), parent, line_changes: Vec::new() });
        self.cursor = Cursor { file, inclusion, token: 0, directive: 0 };
        for &at in file.lexed.accidental_continuations() {
            let warning = Diagnostic::warning("this comment ends in a backslash byte, so it hides the next line too");
            let warning = warning.at(self.map.mark_bytes(inclusion, at..at + 1)).named("comment");
            self.warn(warning.help("the byte may be half of a Shift-JIS character: save the file as UTF-8"));
        }
        match file.lexed.open_comment {
            Some(at) => {
                Err(Diagnostic::error("this comment has no `*/`").at(self.map.mark_bytes(inclusion, at..at + 1)))
            }
            None => Ok(()),
        }
    }

    /// `#pragma once`. DXC ignores it in the main file.
    pub(super) fn include_only_once(&mut self) {
        if let Some(known) = self.files.get_mut(self.cursor.file.path.as_os_str()) {
            known.has_pragma_once |= !self.includers.is_empty();
        }
    }

    /// The header that `tokens` spell or expand to.
    pub(super) fn header_name(&mut self, tokens: &[Token]) -> Result<HeaderName> {
        let is_spelled = tokens.first().is_some_and(|first| first.symbol() == sym::LESS);
        let text = if is_spelled { spell(tokens) } else { self.with_expanded(tokens, Context::Isolated, spell)? };
        HeaderName::read(&text).ok_or_else(|| self.error("expected a file's name in quotes or in `<>`"))
    }

    /// The folders to search: for a quoted name those of the including files, innermost first, and then those of `-I`.
    fn directory(&self, header: HeaderName, index: usize) -> Option<&'a Path> {
        let open_files = if header.is_angled { 0 } else { self.includers.len() + 1 };
        match index.checked_sub(open_files) {
            Some(index) => self.config.include_directories.get(index).map(|directory| without_dot(directory)),
            None => {
                let depth = self.includers.len() - index;
                let directory = &self.includers.get(depth).unwrap_or(&self.cursor).file.directory;
                Some(if depth == 0 { without_dot(directory) } else { directory })
            }
        }
    }

    pub(super) fn search(&mut self, header: HeaderName) -> Result<Option<KnownFile<'a>>> {
        let name = Path::new(header.path.as_str());
        if name.is_absolute() {
            return self.load_include(name);
        }
        let mut candidate = PathBuf::with_capacity(256);
        for index in 0.. {
            let Some(directory) = self.directory(header, index) else { break };
            candidate.clear();
            candidate.push(directory);
            candidate.push(name);
            if let Some(known) = self.load_include(&candidate)? {
                return Ok(Some(known));
            }
        }
        self.built_in_header(header).map_or_else(|| self.search_in_any_case(header), |known| Ok(Some(known)))
    }

    /// It is not listed among the files that were read, since no build system could find it.
    fn built_in_header(&mut self, header: HeaderName) -> Option<KnownFile<'a>> {
        let (name, text) =
            BUILT_IN_HEADERS.iter().find(|(name, _)| header.is_angled && *name == header.path.as_str())?;
        let path = Path::new("<built-in>").join(name);
        let known = self.files.get(path.as_os_str()).copied();
        Some(known.unwrap_or_else(|| self.remember(Arc::new(SourceFile::new(&path, (*text).to_owned())))))
    }

    /// Trees that were written on Windows often spell a name in another letter case than the file has.
    fn search_in_any_case(&mut self, header: HeaderName) -> Result<Option<KnownFile<'a>>> {
        let name = Path::new(header.path.as_str());
        let mut directories = (0..).map_while(|index| self.directory(header, index));
        let matches = directories.find_map(|directory| {
            Some(paths_in_any_case(self.cache, directory, name)).filter(|matches| !matches.is_empty())
        });
        match matches.as_deref() {
            None => Ok(None),
            Some([only]) => self.load_include(only),
            Some(several) => {
                let names: Vec<_> = several.iter().map(|path| format!("`{}`", path.display())).collect();
                let message = format!("no file is named exactly `{}`, and several differ only in case", name.display());
                Err(self.error(message).help(format!("it could be {}", names.join(" or "))))
            }
        }
    }

    fn load_include(&mut self, path: &Path) -> Result<Option<KnownFile<'a>>> {
        self.load(path)
            .map_err(|error| self.error(format!("cannot read `{}`: {error}", abbreviated(&path.to_string_lossy()))))
    }

    fn load(&mut self, path: &Path) -> std::io::Result<Option<KnownFile<'a>>> {
        if let Some(&known) = self.files.get(path.as_os_str()) {
            return Ok(Some(known));
        }
        let Some(file) = self.cache.load(path)? else { return Ok(None) };
        self.map.files.push(Arc::clone(&file));
        Ok(Some(self.remember(file)))
    }

    fn remember(&mut self, file: Arc<SourceFile>) -> KnownFile<'a> {
        let known = KnownFile { file: self.keeper.alloc(file), has_pragma_once: false };
        self.files.insert(known.file.path.as_os_str(), known);
        known
    }

    fn not_found(&mut self, header: HeaderName) -> Diagnostic {
        let name = header.path.as_str();
        let error = self.error(format!("cannot find the file `{}`", abbreviated(name)));
        if !header.is_angled {
            error.help("the folders of the including files are searched, and then those of `-I`")
        } else {
            error.help("a name in `<>` is searched for in the `-I` folders only")
        }
    }
}

/// DXC tells files apart by the text of their paths, but takes `./a` and `a` on the command line as the same.
fn without_dot(directory: &Path) -> &Path {
    let starts_with_dot = directory.as_os_str().as_encoded_bytes().starts_with(b".");
    if starts_with_dot { directory.strip_prefix(".").unwrap_or(directory) } else { directory }
}

fn lower_case(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}

/// The paths under `directory` that equal `name` but for letter case.
fn paths_in_any_case(cache: &SourceCache, directory: &Path, name: &Path) -> Vec<PathBuf> {
    let mut paths = vec![directory.to_owned()];
    for component in name.components() {
        let Component::Normal(wanted) = component else {
            paths.iter_mut().for_each(|path| path.push(component));
            continue;
        };
        let wanted = wanted.to_string_lossy();
        let matches_in = |path: &PathBuf| -> Vec<PathBuf> {
            let is_wanted = |name: &&OsString| lower_case(&name.to_string_lossy()).eq(lower_case(&wanted));
            cache.list(path).iter().filter(is_wanted).map(|name| path.join(name)).collect()
        };
        paths = paths.iter().flat_map(matches_in).take(MAX_CASE_MATCHES).collect();
    }
    paths.sort();
    paths
}
