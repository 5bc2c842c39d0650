//! The text of each kind of interface error. `UPDATE_EXPECT=1` rewrites the `.stderr` files beside the samples.

use expect_test::{expect, expect_file};
use xtask::samples;

use crate::support::Scratch;

/// What dxsig says about a shader that it refuses.
fn errors(options: &str, name: &str, source: &str) -> String {
    let scratch = Scratch::new();
    scratch.write(name, source);
    scratch.run(&format!("{options} {name}")).expect(1).stderr
}

#[test]
fn each_invalid_interface_gets_its_text() {
    let all = samples::all().unwrap();
    let chosen: Vec<_> = all.iter().filter(|sample| sample.name().starts_with("invalid/interface/")).collect();
    assert!(!chosen.is_empty());
    for sample in chosen {
        let name = sample.path.file_name().unwrap().to_str().unwrap();
        let text: String = sample.option_lines().map(|options| errors(options, name, &sample.source)).collect();
        expect_file![sample.path.with_extension("stderr")].assert_eq(&text);
    }
}

// DXC aborts on the shaders below, so they have no recorded answers.

#[test]
fn a_33rd_row_is_named_at_each_signature_point() {
    const HULL: &str = r#"[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
        [outputcontrolpoints(1)] [patchconstantfunc("constants")]"#;
    const CONSTANTS: &str = "void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }";
    const MESH: &str = r#"[numthreads(1, 1, 1)] [outputtopology("line")]"#;
    let shaders = [
        ("vs", "void main(Wide wide) {}".to_owned()),
        ("vs", "void main(out Wide wide) {}".to_owned()),
        ("hs", format!("{CONSTANTS} {HULL} void main(InputPatch<Wide, 1> wide) {{}}")),
        ("hs", format!("{CONSTANTS} {HULL} void main(out Wide wide) {{}}")),
        ("hs", format!("{} {HULL} void main() {{}}", CONSTANTS.replace("(out", "(out Wide wide, out"))),
        ("ds", r#"[domain("tri")] void main(OutputPatch<Wide, 1> wide) {}"#.to_owned()),
        ("ds", r#"[domain("tri")] void main(Wide wide) {}"#.to_owned()),
        ("ds", r#"[domain("tri")] void main(out Wide wide) {}"#.to_owned()),
        ("gs", "[maxvertexcount(1)] void main(point Wide wide[1], inout PointStream<Narrow> stream) {}".to_owned()),
        ("gs", "[maxvertexcount(1)] void main(inout PointStream<Narrow> a, inout PointStream<Wide> b) {}".to_owned()),
        ("ps", "void main(Wide wide) {}".to_owned()),
        ("ms", format!("{MESH} void main(out vertices Wide wide[1]) {{}}")),
        ("ms", format!("{MESH} void main(out primitives Wide wide[1]) {{}}")),
    ];
    for (stage, function) in shaders {
        let source = format!(
            "struct Narrow {{ float a : A; }};\nstruct Wide {{ float4 full[32] : FULL;\nfloat4 last : LAST; }};\n{function}"
        );
        let text = errors(&format!("-T {stage}_6_5"), "wide.hlsl", &source);
        assert!(
            text.starts_with("wide.hlsl:3:") && text.contains("`LAST0` does not fit in the 32 rows"),
            "{function}\n{text}"
        );
    }
}

#[test]
fn an_overflow_says_whether_optimized_packing_would_help() {
    let source = "void main(out float clip : SV_ClipDistance,\n          out float3 data[32] : DATA) { clip = 0; }\n";
    expect![[r#"
        tight.hlsl:2:22: error: `DATA0` does not fit in the 32 rows of a signature
           ╭─[ tight.hlsl:2:22 ]
           │
         2 │           out float3 data[32] : DATA) { clip = 0; }
           │                      ──┬─  
           │                        ╰─── here
           │ 
           │ Help: it would fit with `-pack-optimized`, which the stage on the other side then needs too
        ───╯
    "#]]
    .assert_eq(&errors("-T vs_6_0", "tight.hlsl", source));

    let scratch = Scratch::new();
    scratch.write("tight.hlsl", source);
    scratch.run("-T vs_6_0 -pack-optimized tight.hlsl").expect(0);
}

#[test]
fn a_ninth_distance_shows_the_others() {
    let source = "void main(float4 a : SV_ClipDistance0,\n          float4 b : SV_ClipDistance1,\n          float c : SV_CullDistance) {}\n";
    expect![[r#"
        distances.hlsl:3:17: error: `SV_CullDistance0` does not fit in the 2 rows for clip and cull distances
           ╭─[ distances.hlsl:3:17 ]
           │
         3 │           float c : SV_CullDistance) {}
           │                 ┬  
           │                 ╰── here
           │
           ├─[ distances.hlsl:1:18 ]
           │
         1 │ void main(float4 a : SV_ClipDistance0,
           │                  ┬  
           │                  ╰── this takes 4 of the 8 distances
           │
           ├─[ distances.hlsl:2:18 ]
           │
         2 │           float4 b : SV_ClipDistance1,
           │                  ┬  
           │                  ╰── this takes 4 of the 8 distances
           │ 
           │ Help: it would not fit with `-pack-optimized` either; remove or shrink some elements
        ───╯
    "#]]
    .assert_eq(&errors("-T ps_6_0", "distances.hlsl", source));
}

#[test]
fn a_position_cannot_be_flat() {
    let source = "void main(nointerpolation float4 position : SV_Position) {}\n";
    expect![[r#"
        flat.hlsl:1:34: error: `SV_Position` cannot be `nointerpolation`
           ╭─[ flat.hlsl:1:34 ]
           │
         1 │ void main(nointerpolation float4 position : SV_Position) {}
           │                                  ────┬───  
           │                                      ╰───── here
           │ 
           │ Help: give it `noperspective`, or remove the modifier
        ───╯
    "#]]
    .assert_eq(&errors("-T ps_6_0 -Vd", "flat.hlsl", source));
}

#[test]
fn a_huge_parameter_is_refused_before_it_is_flattened() {
    let source = "void main(float4 data[100000][100000] : DATA) {}\n";
    assert!(errors("-T ps_6_0", "huge.hlsl", source).contains("far more than fits"));
}

#[test]
fn targets_past_the_last_register_are_refused_without_the_validator() {
    for count in [33, 256] {
        let source = format!("void main(out float4 targets[{count}] : SV_Target) {{}}\n");
        assert!(errors("-T ps_6_0 -Vd", "many.hlsl", &source).contains("many.hlsl:1:22: error: these targets reach"));
    }
}

#[test]
fn an_array_without_elements_is_refused() {
    for source in [
        "float main(float a[0] : A) : SV_Target { return a[0]; }",
        "struct S { float a[0]; float b; }; float main(S s[2] : A) : SV_Target { return s[1].b; }",
    ] {
        assert!(errors("-T ps_6_0", "empty.hlsl", source).contains("an array without elements"));
    }
}
