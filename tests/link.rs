//! `dxsig link`. Each rule has its tests in `dxsig-inspect`.

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::worked_examples::examples;

const LIT: &str = "lit.hlsl:vertex:vs_6_0 lit.hlsl:pixel:ps_6_0";

fn report(scratch: &Scratch, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&scratch.run(&format!("link --json {arguments}")).expect(status).stdout).unwrap()
}

fn waste(source: &str, stages: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("f.hlsl", source);
    let describe = |waste: &Value| format!("{} {} {}", waste["stage"], waste["signature"], waste["components"][0]);
    report(&scratch, stages, 0)["waste"]
        .as_array()
        .unwrap()
        .iter()
        .map(|waste| describe(waste).replace('"', ""))
        .collect()
}

#[test]
fn a_mismatch_labels_both_declarations() {
    let (scratch, stages) = (examples(), "blit.hlsl:vertex:vs_6_0 blit.hlsl:pixel:ps_6_0");
    let run = scratch.run(&format!("link {stages}")).expect(1).says("because the pixel input leaves out SV_Position");
    run.says("float2 uv : TEXCOORD0;").says("float4 pixel(float2 uv : TEXCOORD0)");
    let report = report(&scratch, stages, 1);
    assert_eq!((&report["links"], &report["findings"][0]["rule"]), (&json!(false), &json!("register")));
    assert_eq!(Vec::from_iter(report["declarations"].as_array().unwrap().iter().map(|one| &one["line"])), [12, 2, 3]);
}

#[test]
fn containers_and_sources_mix() {
    let scratch = examples();
    scratch.write("v.dxo", scratch.container("-T vs_6_0 -E vertex blit.hlsl"));
    scratch.write("p.dxo", scratch.container("-T ps_6_0 -E pixel blit.hlsl"));
    scratch.run("link p.dxo v.dxo").expect(1).says("because the pixel input leaves out SV_Position");
    scratch.run("link v.dxo blit.hlsl:pixel:ps_6_0").expect(1).says("float4 pixel(");
}

#[test]
fn options_are_shared_unless_jobs_give_each_stage_its_own() {
    let scratch = examples();
    assert!(!scratch.run(&format!("link -D BAKED {LIT}")).expect(0).stdout.contains("TEXCOORD1"));
    scratch.write("jobs", "-T vs_6_0 -E vertex lit.hlsl -pack-optimized\n-T ps_6_0 -E pixel lit.hlsl");
    scratch.run("link --jobs jobs").expect(1).says("only the vertex output is packed with -pack-optimized");
    scratch.run("link --jobs jobs -pack-optimized").expect(0);
}

#[test]
fn an_input_layout_is_checked() {
    let (scratch, command) = (examples(), "link lit.hlsl:vertex:vs_6_0 --input-layout");
    scratch.run(&format!("{command} layout.json")).expect(0).prints("COLOR0");
    scratch.write("short.json", r#"[{"SemanticName": "POSITION", "Format": "DXGI_FORMAT_R32_UINT", "InputSlot": 0}]"#);
    scratch.run(&format!("{command} short.json")).expect(1).says("reinterpreted").says("NORMAL0").prints("3 errors");
    scratch.write("bad.json", r#"[{"semantic": "POSITION", "format": "float3"}]"#);
    scratch.run(&format!("{command} bad.json")).expect(2).says("[0].format: \"float3\" is not a vertex format");
}

#[test]
fn what_is_no_pipeline_is_a_wrong_call() {
    let scratch = examples();
    scratch.run("link lit.hlsl:pixel:ps_6_0 blit.hlsl:pixel:ps_6_0").expect(2).says("only one pixel shader");
    scratch.run("link lit.hlsl lit.hlsl:pixel:ps_6_0").expect(2).says("FILE.hlsl:ENTRY:PROFILE");
    scratch.run("link lit.hlsl:vertex:vs_6_0 lit.hlsl:missing:ps_6_0").expect(1).says("missing");
}

#[test]
fn what_feeds_a_uav_write_or_an_emit_is_not_waste() {
    let source = "
        RWBuffer<float> log;
        struct V { float4 p : SV_Position; float count : COUNT; float idle : IDLE; };
        V vs(float4 p : P, float count : COUNT, float logged : LOGGED, float idle : IDLE) {
            log[0] = logged;
            V v = { p, count, idle + logged };
            return v;
        }
        [maxvertexcount(2)] void gs(point V v[1], inout LineStream<V> s) {
            s.Append(v[0]);
            if (v[0].count > 0) s.RestartStrip();
            s.Append(v[0]);
        }
        float4 ps() : SV_Target { return 1; }";
    let expected =
        ["geometry output COUNT0.x", "geometry output IDLE0.x", "vertex output IDLE0.x", "vertex input IDLE0.x"];
    assert_eq!(waste(source, "f.hlsl:vs:vs_6_0 f.hlsl:gs:gs_6_0 f.hlsl:ps:ps_6_0"), expected);
}

#[test]
fn what_feeds_a_discard_or_the_depth_or_is_evaluated_is_not_waste() {
    let source = "
        struct V { float4 p : SV_Position; float alpha : A; float depth : D; float2 uv : UV; float idle : IDLE; };
        V vs(uint id : SV_VertexID) { return (V)id; }
        float2 centred(float2 attribute) { return EvaluateAttributeCentroid(attribute); }
        float ps(V v, out float depth : SV_Depth) : SV_Target {
            clip(v.alpha);
            depth = v.depth;
            return length(centred(v.uv));
        }";
    assert_eq!(waste(source, "f.hlsl:vs:vs_6_0 f.hlsl:ps:ps_6_0"), ["vertex output IDLE0.x"]);
}
