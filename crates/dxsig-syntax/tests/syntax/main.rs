//! Tests of the crate through its public interface.

mod expressions;
mod grammar;
mod limits;
mod macros;
mod preludes;
mod sources;

use dxsig_syntax::ast::{Function, Record, Variable};
use dxsig_syntax::{Config, Diagnostic, Freshness, LanguageVersion, MemoryFiles, SourceCache, SourceMap, Unit};
use dxsig_syntax::{Preprocessed, parse, preprocess};

fn main_file(source: impl Into<Vec<u8>>) -> MemoryFiles {
    MemoryFiles::default().with("main.hlsl", source)
}

fn run(files: MemoryFiles, config: &Config<'_>) -> (Result<Preprocessed, Diagnostic>, SourceMap) {
    let mut map = SourceMap::default();
    (preprocess(&SourceCache::new(files, Freshness::Fixed), "main.hlsl".as_ref(), config, &mut map), map)
}

fn describe(diagnostic: &Diagnostic, map: &SourceMap) -> String {
    let place = map.locate(diagnostic.span).expect("every diagnostic about a source has a place");
    format!("{}:{}:{}: {}", place.path.display(), place.line, place.column, diagnostic.message)
}

fn one_line(unit: &Preprocessed, map: &SourceMap) -> String {
    let text = unit.text(map);
    let words = text.lines().filter(|line| !line.starts_with("#line")).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ")
}

/// The preprocessed text on one line, or the error.
fn expand_files(files: MemoryFiles, config: &Config<'_>) -> String {
    let (unit, map) = run(files, config);
    unit.map_or_else(|error| describe(&error, &map), |unit| one_line(&unit, &map))
}

fn expand(source: &str) -> String {
    expand_files(main_file(source), &Config::default())
}

/// Parses `source`, deferred parts included.
fn parse_all(source: &str) -> Result<Unit, String> {
    let (tokens, map) = run(main_file(source), &Config::default());
    tokens.and_then(|tokens| force_all(parse(tokens, LanguageVersion::V2021)?)).map_err(|error| describe(&error, &map))
}

fn force_all(mut unit: Unit) -> Result<Unit, Diagnostic> {
    let (mut records, mut functions, mut variables) = (0, 0, 0);
    loop {
        if let Some(&function) = unit.all::<Function>().get(functions) {
            functions += 1;
            unit.force(function.parameters)?;
            function.body.map(|body| unit.force(body)).transpose()?;
        } else if let Some(&record) = unit.all::<Record>().get(records) {
            records += 1;
            record.members.map(|members| unit.force(members)).transpose()?;
        } else if let Some(&variable) = unit.all::<Variable>().get(variables) {
            variables += 1;
            variable.initializer.map(|value| unit.force(value)).transpose()?;
        } else {
            return Ok(unit);
        }
    }
}

fn error_of(source: &str) -> String {
    parse_all(source).err().unwrap_or_else(|| "no error".into())
}
