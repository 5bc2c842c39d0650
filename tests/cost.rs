//! `dxsig cost`.

use serde_json::Value;

use crate::support::Scratch;

const TEN_ATTRIBUTES: &str = "-T ps_6_0 ten.hlsl";

fn with_shader() -> Scratch {
    let scratch = Scratch::new();
    let source = "
        void main(float4 p : SV_Position, float3 a : A, float3 b : B, out float4 targets[4] : SV_Target) {
            for (int i = 0; i < 4; ++i) targets[i] = p + a.x + b.xyzz;
        }";
    scratch.write("ten.hlsl", source);
    scratch
}

fn report(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.run(&format!("cost --json {arguments}")).expect(0).stdout).unwrap()
}

#[test]
fn a_pixel_shaders_figures_are_at_the_top_level() {
    let scratch = with_shader();
    scratch.write("ten.dxo", scratch.container(TEN_ATTRIBUTES));
    for input in [TEN_ATTRIBUTES, "ten.dxo"] {
        let report = report(&scratch, &format!("{input} --screen 1280x720 --triangles 1"));
        assert_eq!([&report["scalar_attributes"], &report["rows"], &report["inputs"]["unused_components"]], [10, 3, 2]);
        assert_eq!([&report["primitives_loaded"], &report["attribute_bytes_loaded"]], [3600, 3600 * 3 * 40]);
        assert_eq!(report["fragments_per_primitive"], 256.0);
    }
}

#[test]
fn other_stages_have_inputs_and_outputs() {
    let report = report(&crate::worked_examples::examples(), "-T vs_6_0 -E vertex lit.hlsl");
    assert_eq!([&report["inputs"]["scalar_attributes"], &report["outputs"]["scalar_attributes"]], [14, 15]);
}

#[test]
fn budgets_decide_the_exit_status() {
    let scratch = with_shader();
    let run = |budget: &str| scratch.run(&format!("cost {TEN_ATTRIBUTES} {budget}"));
    run("--max-attributes 10 --max-rows 3").expect(0);
    run("--max-attributes 9").expect(1).says("10 scalar attributes, but the budget is 9");
    run("--max-rows 2 --svg map.svg").expect(1).says("3 rows, but the budget is 2");
    assert!(!scratch.path("map.svg").exists());
}

#[test]
fn small_triangles_get_a_warning_and_impossible_ones_an_error() {
    let scratch = with_shader();
    let run = |scene: &str| scratch.run(&format!("cost {TEN_ATTRIBUTES} --screen {scene}"));
    assert_eq!(run("1280x720 --triangles 1000 --tile 32").expect(0).prints("an estimate").stderr, "");
    run("1280x720 --triangles 500000").expect(0).says("at least 10 fragments");
    for wrong in ["1280x720", "1280 --triangles 1", "0x720 --triangles 1", "1280x720 --triangles 1 --coverage nan"] {
        run(wrong).expect(2);
    }
}

#[test]
fn a_name_from_a_container_stays_text() {
    let scratch = Scratch::new();
    let element = r#"{"name": "<a&\u001b", "indices": [0], "type": "float", "register": 0, "mask": "xy"}"#;
    scratch.write("odd.json", format!(r#"{{"format": 1, "stage": "pixel", "inputs": [{element}]}}"#));
    scratch.run("assemble odd.json -o odd.dxo").expect(0);
    scratch.run("cost odd.dxo --svg odd.svg").expect(0).prints("<a&?0");
    scratch.run("dump odd.dxo").expect(0).prints("<a&?0");
    assert!(scratch.text("odd.svg").contains(">&lt;a&amp;?0</text>"));
}
