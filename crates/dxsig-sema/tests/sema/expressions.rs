//! Operators, conversions, intrinsics, overloads and constants.

use dxsig_sema::{ExprId, ExprKind, Module, Options};
use dxsig_syntax::LanguageVersion;

use crate::{assert_constants, assert_types, assert_types_with, check_with, expression_with, version};

const VALUES: &str = "static bool b; static int i; static uint u; static half h; static float f; static double d;
    static min16int mi; static min16uint mu; static min16float mf; static int64_t l;
    static float1 f1; static float2 f2; static float3 f3; static float4 f4; static int3 i3; static bool2 b2;
    static float2x2 m22; static float3x4 m34; static float4x4 m44;";

/// An expression as nested kinds, with the type of each conversion.
fn outline(module: &Module, id: ExprId) -> String {
    let of = |operand| outline(module, operand);
    match module[id].kind {
        ExprKind::Literal(constant) => format!("{constant:?}"),
        ExprKind::Global(global) => module[global].name.to_string(),
        ExprKind::Convert(conversion, operand) => {
            format!("{conversion:?}<{}>({})", module.types.name(module[id].ty), of(operand))
        }
        ExprKind::Swizzle(base, swizzle) => format!("{}{:?}", of(base), swizzle.components()),
        ExprKind::Assign(place, value) => format!("{} = {}", of(place), of(value)),
        ExprKind::Binary(op, left, right) => format!("{op:?}({}, {})", of(left), of(right)),
        ExprKind::ShortCircuit(op, left, right) => format!("Short{op:?}({}, {})", of(left), of(right)),
        ExprKind::CompoundAssign { op, place, value, .. } => format!("{} {op:?}= {}", of(place), of(value)),
        ExprKind::Conditional(test, then, otherwise) => format!("If({}, {}, {})", of(test), of(then), of(otherwise)),
        ExprKind::Select(test, then, otherwise) => format!("Select({}, {}, {})", of(test), of(then), of(otherwise)),
        other => panic!("no outline for {other:?}"),
    }
}

#[track_caller]
fn assert_outlines(language: LanguageVersion, cases: &[(&str, &str)]) {
    for &(expression, expected) in cases {
        let (module, value) = expression_with(VALUES, expression, &version(language));
        assert_eq!(outline(&module, value), expected);
    }
}

#[test]
fn operands_meet_in_a_common_type() {
    let cases = [
        ("1 + 2", "literal int"),
        ("1 + 2.5", "literal float"),
        ("i + 2.5", "float"),
        ("b + b", "int"),
        ("b & 1", "int"),
        ("i + u", "uint"),
        ("mu + l", "uint64_t"),
        ("mi + 1", "min16int"),
        ("mi + mu", "min16uint"),
        ("mf * l", "min16float"),
        ("mf * h", "float"),
        ("h * 2", "half"),
        ("h * i", "float"),
        ("1 << u", "uint"),
        ("mi << l", "min16int"),
        ("f1 + i3", "float3"),
        ("f4 + f2", "float2"),
        ("m44 * m22", "float2x2"),
        ("f3 < 1", "bool3"),
        ("-b2", "int2"),
        ("!m22", "bool2x2"),
        ("b ? i3 : d", "double3"),
    ];
    assert_types(VALUES, &cases);
}

#[test]
fn literals_have_the_types_of_c_in_202x() {
    let cases = [("1", "int"), ("0x80000000", "uint"), ("2147483648", "int64_t"), ("1.5", "float"), ("1.5h", "half")];
    assert_types_with("", &cases, &version(LanguageVersion::V202x));
}

#[test]
fn conversions_are_written_out() {
    let cases = [
        ("f3 = i", "f3 = Splat<float3>(Cast<float>(i))"),
        ("f2 = i3", "f2 = Cast<float2>(Truncate<int2>(i3))"),
        ("f4 = m22", "f4 = Reshape<float4>(m22)"),
        ("f = -1", "f = Float(-1.0)"),
        ("u = -1", "u = Int(4294967295)"),
        ("i *= 0.5", "i Multiply= Float(0.5)"),
        ("m34._m12_m20", "m34[6, 8]"),
        ("f4.bgr", "f4[2, 1, 0]"),
    ];
    assert_outlines(LanguageVersion::V2021, &cases);
}

#[test]
fn only_hlsl_2021_short_circuits() {
    assert_outlines(LanguageVersion::V2021, &[("b && b", "ShortAnd(b, b)"), ("b ? f2 : f2", "If(b, f2, f2)")]);
    let cases = [("b && b", "And(b, b)"), ("b ? f2 : f2", "Select(Splat<bool2>(b), f2, f2)")];
    assert_outlines(LanguageVersion::V2018, &cases);
}

#[test]
fn intrinsics_adapt_to_their_arguments() {
    let cases = [
        ("max(1, 2)", "literal int"),
        ("max(b, b)", "float"),
        ("pow(2, 3)", "float"),
        ("sqrt(d)", "float"),
        ("saturate(d)", "double"),
        ("clamp(i3, 0, 1u)", "uint3"),
        ("lerp(f4, f3, 0.5)", "float3"),
        ("lerp(f4, f4, f1)", "float1"),
        ("dot(f4, i3)", "float"),
        ("mul(m34, f4)", "float3"),
        ("mul(f3, m34)", "float4"),
        ("mul(m22, m34)", "float2x4"),
        ("mul(f, m34)", "float3x4"),
        ("transpose(m34)", "float4x3"),
        ("countbits(i3)", "uint3"),
        ("isnan(m22)", "bool2x2"),
        ("select(b2, 1u, i)", "uint2"),
    ];
    assert_types(VALUES, &cases);
}

#[test]
fn methods_follow_their_object() {
    let declarations = "struct P { int n; }; Texture2D<uint2> t; TextureCubeArray cubes; Texture2DMS<float> samples;
        SamplerState s; SamplerComparisonState c; ByteAddressBuffer bytes; StructuredBuffer<P> items;";
    let cases = [
        ("t.Gather(s, 0)", "uint4"),
        ("t.GatherRed(s, 0, 0, 1, 2, 3)", "uint4"),
        ("t.mips[1][uint2(0, 0)]", "uint2"),
        ("cubes.SampleCmp(c, 0, 0.5, 1.0)", "float"),
        ("samples.sample[1][uint2(0, 0)]", "float"),
        ("bytes.Load(0)", "uint"),
        ("bytes.Load<P>(0)", "P"),
        ("items.Load(0).n", "int"),
    ];
    assert_types(declarations, &cases);
}

#[test]
fn the_cheapest_overload_wins() {
    let declarations = format!(
        "{VALUES} int1 g(int x); int2 g(float x); int3 g(float3 x); int4 g(double2 x);
        int1 k(out int x); int2 k(out float x); int1 fma(float x, float y, float z); int1 abs(float x);"
    );
    let cases = [
        ("g(1)", "int1"),
        ("g(u)", "int1"),
        ("g(1.5)", "int2"),
        ("g(h)", "int2"),
        ("g(i3)", "int3"),
        ("g(f2)", "int4"),
        ("k(f)", "int2"),
        // An intrinsic hides the program's function only if it fits.
        ("abs(f)", "float"),
        ("fma(f, f, f)", "int1"),
    ];
    assert_types(&declarations, &cases);
}

#[test]
fn constants_are_evaluated_in_their_own_types() {
    let declarations = "static const uint a = 3; static const uint b = a * 2 - 7; enum E { P = 4, Q, R = Q << 1 };
        struct S { bool x; double y; uint p : 30; uint q : 4; };";
    let conditions = [
        "b == 4294967295",
        "b / 2 == 2147483647",
        "-7 / 2 == -3",
        "(1u << 31) == 2147483648",
        "(1 << 33) == 8589934592",
        "R == 10",
        "max(3, 5) == 5",
        "asuint(1.0f) == 0x3f800000",
        "sizeof(S) == 24",
        "sizeof(float3x3[2]) == 72",
        "(RAY_FLAG_CULL_OPAQUE | 1) == 65",
    ];
    assert_constants(declarations, &conditions);
}

#[test]
fn only_implicit_truncation_warns() {
    let source = "void main(float4 v) {\nfloat2 a = v;\nfloat2 b = (float2)v; int2 c = int2(a) << int4(v); }";
    let (_, warnings) = check_with(source, &Options::default()).unwrap();
    assert_eq!(warnings, ["2:12: implicit truncation of vector type"]);
}
