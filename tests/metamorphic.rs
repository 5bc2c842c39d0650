//! Changes to a shader that must not change its bytes, tried on every valid sample.

use std::collections::HashSet;

use dxsig::{Compiler, Options};
use fastrand::Rng;
use xtask::{samples, tokens};

/// `change` gets the preprocessed text of a sample, so it need not care about macros and includes.
fn assert_harmless(change: impl Fn(&str, &mut Rng) -> String) {
    let container = |source: &str, options: &Options| -> xtask::Result<Vec<u8>> {
        Ok(dxsig::compile(source, options).into_result()?.shader.to_container()?)
    };
    let mut changed = 0;
    for sample in samples::all().unwrap().iter().filter(|sample| !sample.is_invalid()) {
        let mut options = sample.options(sample.option_lines().next().unwrap()).unwrap();
        if options.binding_table_file.is_some() || options.binding_table_define.is_some() {
            continue;
        }
        let source = Compiler::new().preprocess(&sample.path, &options).into_result().unwrap();
        // The macros have done their work.
        options.defines.clear();
        options.root_signature_define = None;
        let expected = container(&source, &options).unwrap_or_else(|error| panic!("{}: {error}", sample.name()));
        let variant = change(&source, &mut Rng::with_seed(source.len() as u64));
        let actual =
            container(&variant, &options).unwrap_or_else(|error| panic!("{}: {error}\n{variant}", sample.name()));
        assert!(actual == expected, "{} has other bytes as:\n{variant}", sample.name());
        changed += usize::from(variant != source);
    }
    assert!(changed > 0);
}

fn is_blank(token: &str) -> bool {
    token.trim().is_empty()
}

#[test]
fn reformatting() {
    const GAPS: [&str; 7] = [" ", "\t", "\n", "\r\n  ", " /* } */ ", " // {\n", " \\\n"];
    assert_harmless(|source, random| {
        let mut reformat = |token: &str| {
            let gap = GAPS[random.usize(..GAPS.len())];
            match token {
                _ if is_blank(token) => gap.to_owned(),
                "(" | ")" | "{" | "}" | "," | ";" => format!("{gap}{token}{gap}"),
                _ => token.to_owned(),
            }
        };
        let line = |line: &str| match line.trim_start().starts_with('#') {
            true => format!("\n{line}\n"),
            false => tokens::split(line).into_iter().map(&mut reformat).collect::<String>() + " ",
        };
        source.lines().map(line).collect()
    });
}

#[test]
fn adding_unused_functions() {
    assert_harmless(|source, random| {
        let mut unused = |name: &str| {
            let functions = (0..random.usize(1..5)).map(|n| {
                format!(
                    "RWBuffer<float> {name}_buffer{n};\n\
                     float {name}(float x, int{} i) {{ {name}_buffer{n}[i.x] = x; if (x < 0) discard; return x; }}\n",
                    n + 1
                )
            });
            functions.collect::<String>()
        };
        format!("{}{source}\n{}", unused("never_called_first"), unused("never_called_last"))
    });
}

#[test]
fn renaming_locals() {
    assert_harmless(|source, random| {
        let tokens = tokens::split(source);
        let locals = locals(&tokens);
        let prefix: String = (0..6).map(|_| random.alphabetic()).collect();
        let rename =
            |token: &&str| if locals.contains(token) { format!("{prefix}_{token}") } else { token.to_string() };
        tokens.iter().map(rename).collect()
    });
}

/// The names declared as `float3 name =` or the like within braces, unless they may also mean something else.
fn locals<'a>(tokens: &[&'a str]) -> HashSet<&'a str> {
    let tokens: Vec<&str> = tokens.iter().copied().filter(|token| !is_blank(token)).collect();
    let (mut locals, mut others, mut depth) = (HashSet::new(), HashSet::new(), 0);
    for window in tokens.windows(3) {
        let &[before, name, after] = window else { unreachable!() };
        depth += i32::from(name == "{") - i32::from(name == "}");
        let is_declared = ["float", "int", "uint", "bool", "half"].iter().any(|scalar| before.starts_with(scalar));
        let is_first_keyword = matches!(before, "(" | ",") && tokens::is_identifier(after);
        if depth == 0 || matches!(before, "." | ":" | "[") || after == "(" || is_first_keyword {
            others.insert(name);
        } else if is_declared && after == "=" && tokens::is_identifier(name) {
            locals.insert(name);
        }
    }
    &locals - &others
}
