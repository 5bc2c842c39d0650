//! The text and place of errors.

use crate::error;

#[test]
fn mistakes_in_a_body_are_located() {
    let declarations =
        "struct S { float x; }; float uniform_value; Texture2D t; void two(int a, float b); void two(float a, int b);";
    for (statement, expected) in [
        ("missing;", "2:1: `missing` is not declared"),
        ("float2 v; v.z;", "2:13: `float2` has no components `z`"),
        ("S s; s.y;", "2:8: `S` has no member `y`"),
        ("S s; float f = s;", "2:16: cannot convert `S` to `float`"),
        ("float2 v; float3 w = v;", "2:22: cannot convert `float2` to `float3`"),
        ("float3(1, 2);", "2:1: `float3` has 3 components, but 2 are given"),
        ("uniform_value = 1;", "2:1: cannot write to `uniform_value`, which is uniform and not `static`"),
        ("const int c = 1; c++;", "2:18: cannot write to a `const` variable"),
        ("float2 v; v.xx = 1;", "2:11: cannot write to a swizzle that repeats a component"),
        ("t[uint2(0, 0)] = 1;", "2:1: cannot write to a `Texture2D<float4>`"),
        ("t.Store(0, 0);", "2:3: `Texture2D<float4>` has no method `Store`"),
        ("t.Sample(1);", "2:1: no overload of `Sample` takes (literal int)"),
        ("two(1.0f, 1.0f, 1);", "2:1: no overload of `two` takes (float, float, literal int)"),
        ("two(1.0f, 1.0f);", "2:1: this call of `two` is ambiguous"),
        ("S s; s + s;", "2:6: there is no `operator+` for `S` and `S`"),
        ("1.5 & 1;", "2:1: `&` needs integers"),
        ("bool2 b; b && b;", "2:10: in HLSL 2021 `&&` needs scalars; `and` and `or` take vectors"),
        ("int n = 2; float a[n];", "2:20: this is not a compile-time constant"),
        ("float a[1 / 0];", "2:9: this constant divides by zero"),
        ("switch (1) { case 1: case 1: break; }", "2:22: this `switch` has the same label twice"),
        ("continue;", "2:1: `continue` is outside any loop"),
        ("float16_t h;", "2:1: `float16_t` needs -enable-16bit-types"),
        ("vector<float, 5> v;", "2:1: the size of a vector is from 1 to 4, not 5"),
    ] {
        assert_eq!(error(&format!("{declarations} void main() {{\n{statement} }}")), expected);
    }
}

#[test]
fn mistakes_in_declarations_are_located() {
    for (source, expected) in [
        ("void other() {}", "missing entry point definition: no function `main`"),
        ("void main() {} void main(int i) {}", "1:21: the entry point `main` is defined more than once"),
        ("struct S { S inner; }; void main(S s) {}", "1:14: `S` is not defined yet"),
        (
            "void a(); void b() { a(); } void a() { b(); } void main() { a(); }",
            "1:22: this call is recursive, which HLSL does not allow",
        ),
        ("[numthreads(1)] void main() {}", "1:2: the number of arguments of `numthreads` must be 3"),
    ] {
        assert_eq!(error(source), expected);
    }
}
