//! Macros, conditionals and pragmas. The expected text is what DXC's `-P` gives, but for white space.

use dxsig_syntax::{Config, LanguageVersion, Span, Target, WarningLevel};

use crate::{describe, expand, expand_files, main_file, run};

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    assert_eq!(expand("#define a a b\n#define b a\na b"), "a a a b");
    assert_eq!(expand("#define f(x) x + f(x)\nf(f(1))"), "1 + f(1) + f(1 + f(1))");
    assert_eq!(expand("#define id(x) x\n#define z z[0]\nid(id(z))"), "z[0]");
}

#[test]
fn a_call_can_start_in_a_macro_and_end_in_the_file() {
    assert_eq!(expand("#define f(x) [x]\n#define open f(1\nopen 2) f\n(3) f"), "[1 2] [3] f");
    assert_eq!(expand("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)"), "2*9*g");
}

#[test]
fn directives_among_arguments_take_effect() {
    assert_eq!(expand("#define f(a, b) b a\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)"), "3 1");
}

#[test]
fn pasting_allows_empty_operands() {
    assert_eq!(
        expand("#define t(x, y, z) x ## y ## z\nt(1,2,3) t(,4,5) t(6,,7) t(,,8) t(,,) t(<,<,=)"),
        "123 45 67 8 <<="
    );
    assert_eq!(expand("#define p(a, b) a ## b\np(., x)"), "main.hlsl:2:1: pasting `.` and `x` does not give one token");
}

#[test]
fn operands_of_pasting_are_expanded_only_in_legacy_mode() {
    let source = "#define SLOT 3\n#define reg(n) t ## n\nreg(SLOT)";
    assert_eq!(expand(source), "tSLOT");
    assert_eq!(expand_files(main_file(source), &Config { legacy_macro_expansion: true, ..Config::default() }), "t3");
}

#[test]
fn stringifying_escapes_literals_and_keeps_single_blanks() {
    assert_eq!(expand("#define s(x) #x\ns( a  +b \"c\\n\" ) s()"), r#""a +b \"c\\n\"" """#);
}

#[test]
fn variadic_macros_drop_the_comma_only_when_nothing_is_written() {
    assert_eq!(expand("#define e(f, ...) e(f, ## __VA_ARGS__)\ne(1) e(1,) e(1,2,3)"), "e(1) e(1,) e(1,2,3)");
    assert_eq!(expand("#define n(rest...) [rest]\nn(1,2) n()"), "[1,2] []");
}

#[test]
fn conditions_follow_the_rules_of_c() {
    let holds =
        |condition: &str| expand(&format!("#define A 2\n#define D defined(A)\n#if {condition}\ny\n#endif")) == "y";
    for condition in
        ["A == 2", "defined A && !defined(B)", "D", "-1 > 0u", "1 || 1 / 0", "'a' == 97", "true", "010 == 8"]
    {
        assert!(holds(condition), "{condition}");
    }
    for condition in ["B", "(1 ? -1 : 0u) < 0", "0xFFFFFFFF < 0", "-7 / 2 != -3", "-8 >> 1 != -4", "defined(defined)"] {
        assert!(!holds(condition), "{condition}");
    }
    assert_eq!(expand("#if 1 / 0\n#endif"), "main.hlsl:1:2: the condition divides by zero");
}

#[test]
fn an_inactive_group_may_hold_anything() {
    let source = "#if 0\n#nonsense\ndon't @ `\n#if 1 / 0\n#else\n#endif\n#elif 1\na\n#elif 1 / 0\nb\n#else\nc\n#endif";
    assert_eq!(expand(source), "a");
}

#[test]
fn bad_directives_are_located() {
    assert_eq!(expand("\n#ifdef A"), "main.hlsl:2:2: this conditional has no `#endif`");
    assert_eq!(expand("#endif"), "main.hlsl:1:2: this directive has no `#if`");
    assert_eq!(expand("#if 1\n#else\n#else\n#endif"), "main.hlsl:3:2: this directive comes after `#else`");
    assert_eq!(expand("#error no  way"), "main.hlsl:1:2: #error no way");
    assert_eq!(
        expand("#define f(a) a\n f(1, 2)"),
        "main.hlsl:2:2: too many arguments for the macro `f`: it takes 1, not 2"
    );
    assert_eq!(expand("a /* b"), "main.hlsl:1:3: this comment has no `*/`");
}

#[test]
fn predefined_macros_describe_the_target() {
    let target = Target { stage: 5, major: 6, minor: 2, language: LanguageVersion::V202x, enable_16bit_types: true };
    let defines = [("X".into(), "1".into()), ("F(a)".into(), "a+".into()), ("E".into(), String::new())];
    let source = "__SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE __SHADER_TARGET_MINOR __HLSL_VERSION \
        __HLSL_ENABLE_16_BIT F(X) E __COUNTER__ __COUNTER__ __cplusplus\n#line 70 \"a.h\"\n__LINE__ __FILE__";
    let text = expand_files(main_file(source), &Config { target, defines: &defines, ..Config::default() });
    assert_eq!(text, "5 5 2 2029 1 1+ 0 1 __cplusplus 70 \"a.h\"");
}

#[test]
fn a_queried_macro_gives_its_joined_strings() {
    let config = Config { queried_macros: &["RS", "NUMBER", "ABSENT"], ..Config::default() };
    let unit = run(main_file("#define B \"CBV(b0)\"\n#define RS \"a, \" \\\n B\n#define NUMBER 1"), &config).0.unwrap();
    assert_eq!(["RS", "NUMBER", "ABSENT"].map(|name| unit.macro_string(name)), [Some("a, CBV(b0)"), Some("1 "), None]);
}

#[test]
fn only_a_different_redefinition_warns() {
    let (_, map) = run(main_file("#define A 1\n#define A  1\n#define A 2"), &Config::default());
    let warnings: Vec<_> = map.warnings().iter().map(|warning| describe(warning, &map)).collect();
    assert_eq!(warnings, ["main.hlsl:3:9: the macro `A` is redefined"]);
}

#[test]
fn diagnostic_pragmas_nest() {
    let source = "a\n#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored \"-Wconversion\"\nb\n\
        #pragma dxc diagnostic pop\nc";
    let (_, map) = run(main_file(source), &Config::default());
    let levels = [1, 2, 3].map(|start| map.warning_level("conversion", Span { start, end: start + 1 }));
    assert_eq!(levels, [None, Some(WarningLevel::Ignored), None]);
}

#[test]
fn text_keeps_places_pragmas_and_token_boundaries() {
    let source = "#define M -\n  a M-b\n\n_Pragma(\"pack_matrix(row_major)\") c\n";
    let (unit, map) = run(main_file(source), &Config::default());
    let expected = "#line 2 \"main.hlsl\"\n  a - -b\n#pragma pack_matrix(row_major)\n#line 4 \"main.hlsl\"\nc\n";
    assert_eq!(unit.unwrap().text(&map), expected);
}

#[test]
fn the_line_macro_among_arguments_is_the_line_where_it_stands() {
    let macros = "#define F(a, b) a b __LINE__\n#define S(x) #x\n#define C(a, b) a##b\n#define D(a, b) C(a, b)\n";
    let calls = "F(__LINE__,\n__LINE__\n) F(S(__LINE__),\n) C(x, __LINE__\n) D(x, __LINE__\n)";
    assert_eq!(expand(&format!("{macros}{calls}")), "5 6 7 \"__LINE__\" 8 x__LINE__ x9");
}

#[test]
fn questions_about_the_compiler_are_answered_or_refused() {
    let features = "__has_feature(is_enum) __has_feature(cxx_range_for) __has_extension(__cxx_range_for__) \
        __has_feature(anything) __has_attribute(unused) __has_builtin(__builtin_expect) __has_builtin(__builtin_bit_cast)";
    assert_eq!(expand(features), "1 0 1 0 1 1 0");
    assert_eq!(expand("__has_builtin(rare)"), "main.hlsl:1:1: `__has_builtin` is not supported for `rare`");
    assert_eq!(expand("__has_feature(1)"), "main.hlsl:1:1: `__has_feature` takes one name");
}
