//! Tests of the checker through its public interface. Expected types and values are those that DXC gives.

mod declarations;
mod errors;
mod expressions;
mod limits;
mod properties;
mod templates;

use dxsig_sema::{ExprId, Module, Options, StmtKind, check};
use dxsig_syntax::{Config, Diagnostic, Freshness, LanguageVersion, MemoryFiles, SourceCache, SourceMap};

/// A module with its warnings, or the error. Diagnostics are `line:column: message`.
fn check_with(source: &str, options: &Options) -> Result<(Module, Vec<String>), String> {
    let sources = SourceCache::new(MemoryFiles::default().with("main.hlsl", source), Freshness::Fixed);
    let (mut map, mut warnings) = (SourceMap::default(), Vec::new());
    let module = dxsig_syntax::preprocess(&sources, "main.hlsl".as_ref(), &Config::default(), &mut map)
        .and_then(|tokens| dxsig_syntax::parse(tokens, options.version))
        .and_then(|mut unit| check(&mut unit, options, "main", &mut warnings));
    let describe = |diagnostic: &Diagnostic| match map.locate(diagnostic.span) {
        Some(place) => format!("{}:{}: {}", place.line, place.column, diagnostic.message),
        None => diagnostic.message.clone(),
    };
    module.map(|module| (module, warnings.iter().map(describe).collect())).map_err(|error| describe(&error))
}

fn version(version: LanguageVersion) -> Options {
    Options { version, ..Options::default() }
}

#[track_caller]
fn module_with(source: &str, options: &Options) -> Module {
    check_with(source, options).unwrap_or_else(|error| panic!("{error}\nin: {source}")).0
}

#[track_caller]
fn module(source: &str) -> Module {
    module_with(source, &Options::default())
}

#[track_caller]
fn error(source: &str) -> String {
    check_with(source, &Options::default()).map(drop).expect_err(source)
}

/// Checks `expression` as the only statement of an entry point that follows `declarations`.
#[track_caller]
fn expression_with(declarations: &str, expression: &str, options: &Options) -> (Module, ExprId) {
    let module = module_with(&format!("{declarations}\nvoid main() {{ {expression}; }}"), options);
    let StmtKind::Block(statements) = module[module[module.entry].body].kind else { panic!("a body is a block") };
    let StmtKind::Expr(value) = module[module[statements][0]].kind else { panic!("{expression} is no expression") };
    (module, value)
}

#[track_caller]
fn assert_types_with(declarations: &str, cases: &[(&str, &str)], options: &Options) {
    for &(expression, expected) in cases {
        let (module, value) = expression_with(declarations, expression, options);
        assert_eq!(module.types.name(module[value].ty), expected, "the type of {expression}");
    }
}

#[track_caller]
fn assert_types(declarations: &str, cases: &[(&str, &str)]) {
    assert_types_with(declarations, cases, &Options::default());
}

/// Asserts that each condition is a constant that holds, and that its opposite is one that does not.
#[track_caller]
fn assert_constants(declarations: &str, conditions: &[&str]) {
    for condition in conditions {
        module(&format!("{declarations}\nvoid main() {{ _Static_assert({condition}, \"\"); }}"));
        let opposite = error(&format!("{declarations}\nvoid main() {{ _Static_assert(!({condition}), \"no\"); }}"));
        assert!(opposite.ends_with("static assertion failed: no"), "{condition}: {opposite}");
    }
}
