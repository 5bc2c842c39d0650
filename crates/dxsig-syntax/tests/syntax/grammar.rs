//! Declarations, statements and syntax errors.

use dxsig_syntax::ast::*;
use dxsig_syntax::{Config, LanguageVersion, parse};

use crate::{error_of, main_file, parse_all, run};

const SAMPLE: &str = include_str!("grammar.hlsl");

#[test]
fn every_kind_of_declaration_is_read() {
    let unit = parse_all(SAMPLE).unwrap();
    let kind = |declaration: &Declaration| format!("{:?}", declaration.kind).split('(').next().unwrap().to_owned();
    let kinds: Vec<_> = unit[unit.declarations()].iter().map(kind).collect();
    let expected = "Namespace UsingNamespace Typedef Enum Enum Record Record Record Function Template Template \
        Template Template Buffer Variables Variables Variables Variables Variables StaticAssert Function Function";
    assert_eq!(kinds.join(" "), expected);
    let mut names: Vec<_> = unit.all::<Function>().iter().map(|function| function.name.symbol.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["area", "area", "area", "first", "first", "main", "operator+", "operator[]", "pair"]);
}

#[test]
fn registers_and_offsets_are_decoded() {
    let unit = parse_all("T a : register(ps_5_0, T3[1 + 1], space4) : register(space1) : packoffset(c2.b);").unwrap();
    let kinds: Vec<_> = unit.all::<Annotation>().iter().map(|annotation| annotation.kind).collect();
    let profile = Some(dxsig_syntax::Symbol::intern("ps_5_0"));
    let expected = [
        AnnotationKind::Register(Register { profile, slot: Some((b't', 3)), space: Some(4) }),
        AnnotationKind::Register(Register { space: Some(1), ..Register::default() }),
        AnnotationKind::PackOffset { row: 2, component: 2 },
    ];
    assert_eq!(kinds, expected);
}

#[test]
fn a_declared_name_may_stand_in_parentheses() {
    let unit = parse_all("int (a), ((b)); void (f)(int (c)) { int (d) = 1; f(a); }").unwrap();
    let names: Vec<_> = unit.all::<Variable>().iter().map(|variable| variable.name.symbol.as_str()).collect();
    assert_eq!(names, ["a", "b", "c", "d"]);
}

#[test]
fn a_late_part_has_the_matrix_order_of_its_place() {
    let source = "float2x2 a;\n#pragma pack_matrix(row_major)\nstruct S { float2x2 b;\n\
        #pragma pack_matrix(column_major)\nfloat2x2 c; };\n#pragma pack_matrix(row_major);\nfloat2x2 d;";
    let mut types = parse_all(source).unwrap().all::<Type>().to_vec();
    types.sort_by_key(|ty| ty.span);
    let (rows, columns) = (Some(MatrixOrder::RowMajor), Some(MatrixOrder::ColumnMajor));
    assert_eq!(types.iter().map(|ty| ty.pack_matrix).collect::<Vec<_>>(), [None, rows, columns, columns]);
}

#[test]
fn a_body_is_parsed_once_and_only_on_demand() {
    let tokens = run(main_file("void good() { a; } void bad() { + }"), &Config::default()).0.unwrap();
    let mut unit = parse(tokens, LanguageVersion::V2021).unwrap();
    assert!(unit.all::<Statement>().is_empty());
    let [good, bad] = [0, 1].map(|index| unit.all::<Function>()[index].body.unwrap());
    assert_eq!(unit.force(good).unwrap(), unit.force(good).unwrap());
    assert_eq!(unit.force(bad).unwrap_err().message, "expected an expression, found `}`");
}

#[test]
fn errors_say_what_was_expected_and_where() {
    for (source, error) in [
        ("float a\nfloat b;", "2:1: expected `;`, found `float`"),
        ("void f() { g(1, ); }", "1:17: expected an expression, found `)`"),
        ("void f() { for (;; a +) {} }", "1:23: expected an expression, found `)`"),
        ("void f() { if (a) {", "1:10: this `{` has no `}`"),
        ("struct S { int a }", "1:18: expected a name, found the end of the file"),
        ("void f(int a b) {}", "1:14: expected `,` or `)`, found `b`"),
        ("static int a = 1\nint b;", "2:1: expected `;`, found `int`"),
        ("#define BAD 1f\nstatic int a = BAD;", "2:16: `1f` is not a valid number"),
        ("T a : register(x0);", "1:16: expected a register such as `b0`, `t1`, `u2` or `s3`, found `x0`"),
        ("#line 9\nint @;", "9:5: expected a name, found `@`"),
        ("void f() { long a; }", "1:12: `long` is a reserved word that HLSL does not use"),
    ] {
        assert_eq!(error_of(source), format!("main.hlsl:{error}"));
    }
}

#[test]
fn damaged_sources_parse_or_get_a_located_error() {
    let mut random = fastrand::Rng::with_seed(2);
    let pieces: Vec<_> = SAMPLE.split_inclusive(|character: char| !character.is_alphanumeric()).collect();
    let mut failures = 0;
    for _ in 0..2000 {
        let mut damaged = pieces.clone();
        for _ in 0..random.usize(1..4) {
            let extra = random.choice(["", "é", "\\\n", "\"", "##", ">>", "\n#"]).unwrap();
            let replacement = if random.bool() { extra } else { random.choice(&pieces).unwrap() };
            damaged[random.usize(..pieces.len())] = replacement;
        }
        // `parse_all` insists that an error has a place.
        failures += usize::from(parse_all(&damaged.concat()).is_err());
    }
    assert!((1000..2000).contains(&failures), "{failures}");
}
