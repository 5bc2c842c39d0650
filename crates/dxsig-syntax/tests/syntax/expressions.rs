//! The shape of expressions, above all where that depends on what a name means.

use dxsig_syntax::Unit;
use dxsig_syntax::ast::*;

use crate::parse_all;

fn show_segments(unit: &Unit, segments: &[Segment]) -> String {
    let argument = |argument: &TemplateArgument| match *argument {
        TemplateArgument::Type(ty) => format!("type {}", show_type(unit, ty)),
        TemplateArgument::Value(value) => show(unit, value),
    };
    let segment = |segment: &Segment| match segment.arguments {
        Some(list) => {
            format!("{}<{}>", segment.name.symbol, unit[list].iter().map(argument).collect::<Vec<_>>().join(", "))
        }
        None => segment.name.symbol.to_string(),
    };
    segments.iter().map(segment).collect::<Vec<_>>().join("::")
}

fn show_type(unit: &Unit, ty: Id<Type>) -> String {
    match unit[ty].kind {
        TypeKind::Named(path) => show_segments(unit, &unit[path.segments]),
        TypeKind::Numeric(NumericType { scalar, shape }) => format!("{scalar:?}.{shape:?}"),
        other => format!("{other:?}"),
    }
}

/// An expression with every operator in parentheses.
fn show(unit: &Unit, id: Id<Expression>) -> String {
    let show = |id| show(unit, id);
    let list = |list: List<Expression>| list.iter().map(show).collect::<Vec<_>>().join(", ");
    match unit[id].kind {
        ExpressionKind::Literal(Literal::Integer { value, .. }) => value.to_string(),
        ExpressionKind::Name(name) => name.to_string(),
        ExpressionKind::Path(path) => show_segments(unit, &unit[path.segments]),
        ExpressionKind::Unary(operator, operand) => format!("({operator:?} {})", show(operand)),
        ExpressionKind::Binary(operator, left, right) => {
            format!("({} {} {})", show(left), operator.as_str(), show(right))
        }
        ExpressionKind::Assign(_, target, value) => format!("({} = {})", show(target), show(value)),
        ExpressionKind::Conditional(a, b, c) => format!("({} ? {} : {})", show(a), show(b), show(c)),
        ExpressionKind::Call(callee, arguments) => format!("{}({})", show(callee), list(arguments)),
        ExpressionKind::Construct(ty, arguments) => format!("new {}({})", show_type(unit, ty), list(arguments)),
        ExpressionKind::Cast(ty, operand) => format!("(cast {} {})", show_type(unit, ty), show(operand)),
        ExpressionKind::Index(base, index) => format!("{}[{}]", show(base), show(index)),
        ExpressionKind::Member { base, member, .. } => {
            format!("{}.{}", show(base), show_segments(unit, &[unit[member]]))
        }
        ExpressionKind::SizeOfType(ty) => format!("size {}", show_type(unit, ty)),
        ExpressionKind::Literal(literal) => format!("{literal:?}"),
        other => format!("{other:?}"),
    }
}

/// The values that `source` returns, in source order.
fn returned(source: &str) -> Vec<String> {
    let unit = parse_all(source).unwrap_or_else(|error| panic!("{error}"));
    let mut statements = unit.all::<Statement>().to_vec();
    statements.sort_by_key(|statement| statement.span);
    let value = |statement: &Statement| if let StatementKind::Return(value) = statement.kind { value } else { None };
    statements.iter().filter_map(value).map(|value| show(&unit, value)).collect()
}

fn after(declarations: &str, expression: &str) -> String {
    returned(&format!("{declarations} void test() {{ return {expression}; }}")).pop().unwrap()
}

#[test]
fn literals_have_values_suffixes_and_swizzles() {
    assert_eq!(after("", "f(0x1F, 017, 0b11u, 1.xxx, 1..x)"), "f(31, 15, 3, 1.xxx, Float(1.0, None).x)");
    assert_eq!(
        after("", "f(.5f.xx, 1e+1h, 0x1.8p-1L)"),
        "f(Float(0.5, Float).xx, Float(10.0, Half), Float(0.75, Double))"
    );
    assert_eq!(after("", r#"f(1.#INF, '\n', "a\x41" "b")"#), r#"f(Float(inf, None), Character(10), String("aAb"))"#);
}

#[test]
fn numeric_type_names_come_apart() {
    let shown = after("", "f(min16uint2(1), (uint64_t4x3)0, (unsigned)1)");
    assert_eq!(shown, "f(new Min16Uint.Vector(2)(1), (cast Uint64.Matrix(4, 3) 0), (cast Int.Scalar 1))");
    assert_eq!(after("typedef half float16_t;", "(float16_t)1"), "(cast float16_t 1)");
}

#[test]
fn assignment_and_selection_group_from_the_right() {
    assert_eq!(
        after("", "a = b ? c : d ? e : f = -g++[1]"),
        "(a = (b ? c : (d ? e : (f = (Negate (PostIncrement g)[1])))))"
    );
}

#[test]
fn a_name_is_a_type_only_after_its_declaration_and_where_nothing_hides_it() {
    let source = "int a() { return (T)-x; } typedef int T; int b() { return (T)-x; } int c(int T) { return (T)-x; }
        int d() { { int T; return (T)-x; } return (T)-x; } int e() { for (int T;;) return (T)-x; return (T)-x; }";
    let (value, cast) = ("(T - x)", "(cast T (Negate x))");
    assert_eq!(returned(source), [value, cast, value, value, cast, value, cast]);
    assert_eq!(
        after("struct Light {}; Light Light; int sampler;", "(Light) - (sampler) - 1"),
        "((Light - sampler) - 1)"
    );
}

#[test]
fn members_bases_and_namespaces_declare_types() {
    let source =
        "int S_f(); struct B { typedef int T; }; struct S : B { int f(); int g() { return (U)-T(1); } enum U {}; };
        int S::f() { return T(1); }";
    assert_eq!(returned(source), ["(cast U (Negate new T(1)))", "new T(1)"]);
    let namespace = "namespace n { struct S { using T = int; static int v; }; }";
    assert_eq!(after(namespace, "(n::S::T)-(::n::S::v)-(S)-1"), "(((cast n::S::T (Negate n::S::v)) - S) - 1)");
    assert_eq!(after(&format!("{namespace} using namespace n;"), "sizeof(S)"), "size S");
}

#[test]
fn angles_are_arguments_only_after_a_template() {
    let templates = "template <int N, typename T> T f(T x); struct S { template <int A, int B> int m(int); };";
    assert_eq!(after(templates, "f<(4 > 2), vector<int, 2>>(x)"), "f<(4 > 2), type vector<type Int.Scalar, 2>>(x)");
    assert_eq!(after(templates, "g(a < b, c > (d))"), "g((a < b), (c > d))");
    assert_eq!(after(templates, "g(s.x < b, c > (d), s.m<1, 2>(3))"), "g((s.x < b), (c > d), s.m<1, 2>(3))");
    assert_eq!(after(templates, "b.Load<S>(0) >> 1"), "(b.Load<type S>(0) >> 1)");
    assert!(parse_all("void f() { if (a < 0 || b > c) {} }").is_ok());
}

#[test]
fn some_modifiers_are_names_too() {
    assert_eq!(
        returned("void f(sample float sample) { precise int center; center = 1; return (center) + sample; }"),
        ["(center + sample)"]
    );
}

/// A random tree as source with as few parentheses as it needs, the same with all of them, and its precedence.
fn random_tree(random: &mut fastrand::Rng, depth: u32) -> (String, String, usize) {
    const LEVELS: [&[&str]; 10] = [
        &["||"],
        &["&&"],
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", ">", "<="],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "%"],
    ];
    if depth == 0 || random.u8(..4) == 0 {
        let name = random.lowercase().to_string();
        return (name.clone(), name, LEVELS.len());
    }
    let level = random.usize(..LEVELS.len());
    let operator = random.choice(LEVELS[level]).unwrap();
    let [(left, full_left), (right, full_right)] = [level, level + 1].map(|needed| {
        let (source, full, level) = random_tree(random, depth - 1);
        (if level < needed { format!("({source})") } else { source }, full)
    });
    (format!("{left} {operator} {right}"), format!("({full_left} {operator} {full_right})"), level)
}

#[test]
fn random_operator_trees_are_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (source, full, _) = random_tree(&mut random, 5);
        assert_eq!(after("", &source), full, "{source}");
    }
}
