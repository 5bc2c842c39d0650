//! Shaders of any size, each growing in one direction.

/// A direction in which shaders grow, its usual size, and a pixel shader of a given size.
pub type Direction = (&'static str, usize, fn(usize) -> String);

/// The directions in which time and memory have to grow linearly.
pub const DIRECTIONS: [Direction; 5] = [
    ("lines of unused source", 20_000, unused_source),
    ("functions called", 500, called_functions),
    ("call depth", 20, call_chain),
    ("unrolled iterations", 100, unrolled_loop),
    ("resources", 200, resources),
];

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn pixel_shader(declarations: &str, statements: &str) -> String {
    format!(
        "{declarations}\nfloat4 main(float4 a : A, float4 b : B) : SV_Target {{\n    float4 sum = b;\n{statements}    return sum;\n}}\n"
    )
}

fn helpers(count: usize) -> String {
    repeat(count, |n| {
        format!(
            "// Helper {n}.\nfloat4 helper{n}(float4 v, float k) {{\n    float3 n = normalize(v.xyz + {n});\n    \
             if (k > {n}.5) n = -n;\n    return float4(n * saturate(dot(n, v.wzy)), k);\n}}\n"
        )
    })
}

fn unused_source(lines: usize) -> String {
    pixel_shader(&helpers(lines / 6), "    sum += helper0(a, b.x);\n")
}

fn called_functions(count: usize) -> String {
    pixel_shader(&helpers(count), &repeat(count, |n| format!("    sum += helper{n}(a, b.x);\n")))
}

fn call_chain(depth: usize) -> String {
    let links = repeat(depth, |n| format!("float4 link{}(float4 v) {{ return link{n}(v.yzwx) * v + {n}; }}\n", n + 1));
    pixel_shader(&format!("float4 link0(float4 v) {{ return v; }}\n{links}"), &format!("    sum += link{depth}(a);\n"))
}

fn unrolled_loop(iterations: usize) -> String {
    pixel_shader("", &format!("    [unroll] for (int i = 0; i < {iterations}; ++i) sum = sum.yzwx * a + sin(b * i);\n"))
}

fn resources(count: usize) -> String {
    let textures = repeat(count, |n| format!("Texture2D layer{n};\n"));
    pixel_shader(
        &(textures + "SamplerState smooth;"),
        &repeat(count, |n| format!("    sum += layer{n}.Sample(smooth, a.xy);\n")),
    )
}

/// A shader like an engine's: a library of helpers of which it calls a tenth, and a texture for each call.
pub fn engine_like(functions: usize) -> String {
    let calls = functions.div_ceil(10);
    let textures = repeat(calls, |n| format!("Texture2D layer{n};\n"));
    let statements = repeat(calls, |n| format!("    sum += helper{n}(layer{n}.Sample(smooth, a.xy), b.x);\n"));
    pixel_shader(&format!("{}{textures}SamplerState smooth;", helpers(functions)), &statements)
}
