//! Runaway input gets an answer or a short, located refusal, also on a library user's small stack.

use crate::support::Scratch;

const MANY: usize = 200_000;
/// A quarter of what Windows gives a thread.
const SMALL_STACK: usize = 256 << 10;

fn shader(declarations: &str, body: &str) -> String {
    format!("{declarations}\nfloat4 main(float4 a : A, uint n : N) : SV_Target {{\n{body}\n}}\n")
}

/// Checks how the program and the library end, and returns whether they accepted the source.
#[track_caller]
fn ends_cleanly(source: &str) -> bool {
    let scratch = Scratch::new();
    scratch.write("b.hlsl", source);
    scratch.write("b.dxo", "old");
    let run = scratch.run("-T ps_6_0 b.hlsl -Fo b.dxo");
    let accepted = run.status == Some(0);
    if !accepted {
        let run = run.expect(1).says("b.hlsl:");
        assert!(run.stderr.len() < 4000, "{}", run.stderr);
        assert_eq!(scratch.text("b.dxo"), "old");
    }
    let (path, options) = (scratch.path("b.hlsl"), dxsig::Options::parse(["-T", "ps_6_0"]).unwrap());
    let compile = move || dxsig::Compiler::new().compile(path, &options).output.is_some();
    assert_eq!(std::thread::Builder::new().stack_size(SMALL_STACK).spawn(compile).unwrap().join().unwrap(), accepted);
    accepted
}

#[test]
fn nested_parentheses() {
    let nested = |depth| shader("", &format!("return {}a{};", "(".repeat(depth), ")".repeat(depth)));
    assert!(ends_cleanly(&nested(200)));
    ends_cleanly(&nested(MANY));
}

#[test]
fn nested_blocks() {
    let nested = |depth| shader("", &format!("{}return a;{}", "{".repeat(depth), "}".repeat(depth)));
    assert!(ends_cleanly(&nested(200)));
    ends_cleanly(&nested(MANY));
}

#[test]
fn a_long_sum() {
    let sum = |terms| shader("", &format!("return a{};", " + a.x".repeat(terms)));
    assert!(ends_cleanly(&sum(1000)));
    ends_cleanly(&sum(MANY));
}

#[test]
fn macros_that_double() {
    let macros: String = (0..40).map(|n| format!("#define M{} M{n} + M{n}\n", n + 1)).collect();
    let doubled = |times| shader(&format!("#define M0 a\n{macros}"), &format!("return M{times};"));
    assert!(ends_cleanly(&doubled(8)));
    assert!(!ends_cleanly(&doubled(40)));
}

#[test]
fn an_include_cycle() {
    assert!(!ends_cleanly("#include \"b.hlsl\"\n#include \"b.hlsl\"\n"));
}

#[test]
fn calls_that_double() {
    let functions: String =
        (0..40).map(|n| format!("float4 f{}(float4 v) {{ return f{n}(f{n}(v)); }}\n", n + 1)).collect();
    let functions = format!("float4 f0(float4 v) {{ return sin(v); }}\n{functions}");
    assert!(ends_cleanly(&shader(&functions, "return f8(a);")));
    ends_cleanly(&shader(&functions, "return f40(a);"));
}

#[test]
fn recursion() {
    assert!(!ends_cleanly(&shader("float4 f(float4 v) { return v.x > 0 ? f(v - 1) : v; }", "return f(a);")));
}

#[test]
fn nested_unrolled_loops() {
    let loops =
        |count| ["i", "j", "k", "l"].map(|i| format!("[unroll] for (int {i} = 0; {i} < {count}; ++{i})\n")).concat();
    assert!(ends_cleanly(&shader("", &format!("{} a = sin(a) + l; return a;", loops(5)))));
    ends_cleanly(&shader("", &format!("{} a = sin(a) + l; return a;", loops(1000))));
}

#[test]
fn unrolled_loops_with_too_many_exits_or_no_end() {
    let exits = "[unroll(65536)] for (uint i = 0; i < n; ++i) a = sin(a); return a;";
    assert!(!ends_cleanly(&shader("", exits)));
    let endless = "[unroll] for (int i = 1; i < 1024; ++i) [unroll] for (int j = 0; j + i; ++j) a = sin(a); return a;";
    assert!(!ends_cleanly(&shader("", endless)));
}

#[test]
fn odd_places_of_vectors() {
    let swizzled = "float2 twice(groupshared float2 x) { return x * 2; }";
    ends_cleanly(&shader(swizzled, "float4 b = a + 1; return twice(b.zw).xyxy;"));
    let options = dxsig::Options::parse(["-T", "vs_6_9"]).unwrap();
    let unset_lane = "float main(float4 a : A, out uint i : I) : O { float4 b = a * 2; return b[i]; }";
    assert!(dxsig::compile(unset_lane, &options).into_result().is_ok());
}

#[test]
fn a_copy_beyond_the_last_component() {
    let source = "struct Output { float2 first : FIRST; float2x3 frames[2][2] : FRAME; };
        Output main(float a : A) { Output output; output.frames[0][0] = a; return output; }";
    let error = dxsig::compile(source, &dxsig::Options::parse(["-T", "vs_6_0", "-Vd"]).unwrap()).into_result();
    assert!(error.unwrap_err().to_string().contains("beyond its register"));
}

#[test]
fn a_huge_array() {
    let array = |size| shader("", &format!("float big[{size}][{size}]; big[n][n] = a.x; return big[1][n];"));
    assert!(ends_cleanly(&array(64)));
    ends_cleanly(&array(65536));
}

#[test]
fn a_template_without_end() {
    let function = "template <int N> float4 f(float4 v) { return f<N + 1>(v); }";
    assert!(!ends_cleanly(&shader(function, "return f<0>(a);")));
    let structure = "template <typename T> struct S { S<S<T> > inner; };";
    assert!(!ends_cleanly(&shader(structure, "S<float> s; return a;")));
}

#[test]
fn an_undefined_index_into_a_vector() {
    ends_cleanly(&shader("", "return a[1 / 0];"));
    ends_cleanly(&shader("", "int i; a[i] = 1; float2x2 m = (float2x2)a; m[i] = a.xy; return a[i] + m[i][i];"));
}

#[test]
fn a_groupshared_argument_of_another_type() {
    let function = "void set(groupshared int2 whole) { whole = 1; }";
    assert!(!ends_cleanly(&shader(function, "set(a.zy); return a;")));
}
