//! From the spans of one compile to files and lines.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::SourceFile;
use crate::recycle::{Recycled, recyclable};
use crate::{Diagnostic, Span, Symbol};

/// Spans from here up name places that are not tokens of the translation unit, such as directives.
const FIRST_MARK: u32 = 1 << 31;

/// Where the tokens of one translation unit came from. It also holds the preprocessor's warnings.
#[derive(Debug, Default)]
pub struct SourceMap {
    /// The files that were read, each once.
    pub(crate) files: Vec<Arc<SourceFile>>,
    pub(crate) inclusions: Vec<Inclusion>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) warning_changes: Vec<(u32, WarningChange)>,
    runs: Recycled<Run>,
    /// An inclusion and bytes of its file.
    marks: Vec<(u32, Range<usize>)>,
}

/// One visit to a file.
#[derive(Debug)]
pub(crate) struct Inclusion {
    pub file: Arc<SourceFile>,
    /// The `#include` that led here.
    pub parent: Option<Place>,
    pub line_changes: Vec<LineChange>,
}

/// A token of an inclusion.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub inclusion: u32,
    pub token: u32,
}

/// What a `#line` says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineChange {
    /// The first line of the file that it applies to.
    pub from: u32,
    /// The number that line gets.
    pub number: u32,
    pub name: Option<Symbol>,
}

/// Tokens of the unit, from `start` to the next run, that follow one another in a file or come from one macro call.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u32,
    place: Place,
    is_expansion: bool,
}

recyclable!(Run);

/// What `#pragma dxc diagnostic` makes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningLevel {
    /// It is not reported.
    Ignored,
    /// It is a warning, even under `-WX`.
    Warning,
    /// It is an error.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum WarningChange {
    Push,
    Pop,
    Set(Symbol, WarningLevel),
}

/// Where a span lies. A token that a macro produced lies where the outermost macro was called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's path, or the name that `#line` gave it.
    pub path: &'a Path,
    /// The whole text of the file.
    pub text: &'a str,
    /// The bytes of `text` that the span covers.
    pub range: Range<usize>,
    /// The line, from 1, as `#line` counts.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The `#include` lines that led to the file, innermost first.
    pub included_from: Vec<IncludeSite<'a>>,
}

/// Where an `#include` stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IncludeSite<'a> {
    /// The including file.
    pub path: &'a Path,
    /// The line, from 1.
    pub line: u32,
}

impl SourceMap {
    /// An empty map with room for a usual shader.
    pub(crate) fn with_room() -> SourceMap {
        let (files, inclusions) = (Vec::with_capacity(32), Vec::with_capacity(32));
        SourceMap { files, inclusions, runs: Recycled::with_capacity(64), ..SourceMap::default() }
    }

    /// The files that were read, each once, starting with the main one.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    /// The preprocessor's warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What `#pragma dxc diagnostic` says about the warning `name` at a node of the syntax tree, if anything.
    pub fn warning_level(&self, name: &str, span: Span) -> Option<WarningLevel> {
        let (mut level, mut pushed) = (None, Vec::new());
        for &(_, change) in self.warning_changes.iter().take_while(|(from, _)| *from <= span.start) {
            match change {
                WarningChange::Push => pushed.push(level),
                WarningChange::Pop => level = pushed.pop().unwrap_or(level),
                WarningChange::Set(warning, new) if warning.as_str() == name => level = Some(new),
                WarningChange::Set(..) => {}
            }
        }
        level
    }

    /// Where `span` lies; nowhere for [`Span::NONE`].
    pub fn locate(&self, span: Span) -> Option<Location<'_>> {
        let (inclusion, mut range) = self.bytes_of(span.start)?;
        if let Some((other, last)) = self.bytes_of(span.end.saturating_sub(1))
            && other == inclusion
        {
            range.end = range.end.max(last.end);
        }
        let Inclusion { file, parent, .. } = &self.inclusions[inclusion as usize];
        range.end =
            (range.end..file.text.len()).find(|&end| file.text.is_char_boundary(end)).unwrap_or(file.text.len());
        let IncludeSite { path, line } = self.line_at(inclusion, range.start);
        let column = file.text[file.line_of(range.start).1..range.start].chars().count() as u32 + 1;
        let parents = std::iter::successors(*parent, |place| self.inclusions[place.inclusion as usize].parent);
        let included_from = parents.map(|place| self.line_of(place)).collect();
        Some(Location { path, text: &file.text, range, line, column, included_from })
    }

    fn bytes_of(&self, index: u32) -> Option<(u32, Range<usize>)> {
        match index.checked_sub(FIRST_MARK) {
            Some(mark) => self.marks.get(mark as usize).cloned(),
            None => self.place_of(index).map(|place| (place.inclusion, self.bytes_at(place))),
        }
    }

    fn bytes_at(&self, place: Place) -> Range<usize> {
        self.inclusions[place.inclusion as usize].file.bytes_of(place.token as usize)
    }

    /// The place of the token that has this index in the translation unit.
    pub(crate) fn place_of(&self, index: u32) -> Option<Place> {
        let run = self.runs[..self.runs.partition_point(|run| run.start <= index)].last()?;
        let token = run.place.token + if run.is_expansion { 0 } else { index - run.start };
        let count = self.inclusions[run.place.inclusion as usize].file.lexed.tokens.len() as u32;
        Some(Place { token: token.min(count - 1), ..run.place })
    }

    /// The file name and line of a token, as `#line` has them.
    pub(crate) fn line_of(&self, place: Place) -> IncludeSite<'_> {
        self.line_at(place.inclusion, self.bytes_at(place).start)
    }

    /// The blanks that a token's line starts with.
    pub(crate) fn indentation_of(&self, place: Place) -> &str {
        let file = &self.inclusions[place.inclusion as usize].file;
        let line = &file.text[file.line_of(self.bytes_at(place).start).1..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn line_at(&self, inclusion: u32, offset: usize) -> IncludeSite<'_> {
        let Inclusion { file, line_changes, .. } = &self.inclusions[inclusion as usize];
        let line = file.line_of(offset).0;
        match line_changes[..line_changes.partition_point(|change| change.from <= line)].last() {
            Some(change) => IncludeSite {
                path: change.name.map_or(&file.path, |name| Path::new(name.as_str())),
                line: change.number.saturating_add(line - change.from),
            },
            None => IncludeSite { path: &file.path, line },
        }
    }

    /// Says where the unit's tokens come from, starting with the one at `start`.
    #[inline]
    pub(crate) fn start_run(&mut self, start: usize, place: Place, is_expansion: bool) {
        self.runs.push(Run { start: start as u32, place, is_expansion });
    }

    /// A span for a token that need not be in the translation unit.
    pub(crate) fn mark(&mut self, place: Place) -> Span {
        self.mark_bytes(place.inclusion, self.bytes_at(place))
    }

    pub(crate) fn mark_bytes(&mut self, inclusion: u32, bytes: Range<usize>) -> Span {
        let start = FIRST_MARK + self.marks.len() as u32;
        self.marks.push((inclusion, bytes));
        Span { start, end: start + 1 }
    }
}
