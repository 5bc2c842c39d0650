//! Counting attributes, and packing them again.

use dxsig_container::Shader;
use dxsig_inspect::Subject;
use dxsig_inspect::cost::{Advice, Measure, SignatureCost, Size, cost};

use crate::{pixel, vertex};

fn inputs(shader: &Shader) -> SignatureCost {
    cost(&Subject::new(shader)).inputs
}

fn advice(members: &str, measure: Measure) -> Advice {
    inputs(&pixel(members)).advice.into_iter().find(|advice| advice.measure == measure).unwrap()
}

#[test]
fn only_a_pixel_shaders_packed_inputs_count() {
    let report = cost(&Subject::new(&pixel("float4 SV_Position, float3 A.xy, half3 B, uint SV_SampleIndex")));
    assert_eq!(report.inputs.size, Size { scalar_attributes: 10, rows: 3, empty_components: 2, bytes_per_vertex: 34 });
    assert_eq!((report.inputs.unused_components, report.outputs), (Some(1), None));
    let groups =
        report.inputs.groups.iter().map(|group| format!("{} {} {}", group.interpolation, group.bits, group.scalars));
    assert_eq!(Vec::from_iter(groups), ["linear 16 3", "linear 32 3", "noperspective 32 4"]);
}

#[test]
fn other_stages_have_inputs_and_outputs() {
    let report = cost(&Subject::new(&vertex("float A, float B", "float A, float B")));
    assert_eq!((report.inputs.size.rows, report.rasterized().size.rows), (2, 1));
    assert!(report.inputs.advice.iter().all(|advice| advice.measure == Measure::HalfFloats));
}

#[test]
fn the_map_marks_unused_and_empty_cells() {
    let map = inputs(&pixel("float2 M3[2].x")).maps.remove(0);
    let cells = map.rows[1].each_ref().map(|cell| cell.as_ref().map(|cell| (cell.semantic.as_str(), cell.used)));
    assert_eq!(cells, [Some(("M4", true)), Some(("M4", false)), None, None]);
}

#[test]
fn dropping_what_is_unread() {
    let advice = advice("float4 A.xz, float4 B., float2 C", Measure::DropUnused);
    assert_eq!((advice.members, advice.rows_saved, advice.bytes_saved), (vec!["A0.yw".into(), "B0".into()], 2, 24));
}

#[test]
fn sixteen_bit_types_save_bytes_but_may_cost_rows() {
    let advice = advice("nointerpolation float2 A, uint2 B", Measure::HalfFloats);
    assert_eq!((advice.rows_saved, advice.bytes_saved), (-1, 4));
}

#[test]
fn optimized_packing_fills_the_gaps() {
    assert_eq!(advice("float A, float B, float3 C, float3 D", Measure::PackOptimized).rows_saved, 1);
}

#[test]
fn the_advised_order_gives_the_promised_rows() {
    let mut savings = 0;
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let members =
            Vec::from_iter((0..7).map(|number| format!("float{} M{number}0[{}]", rng.u8(1..=3), rng.u8(1..3))));
        let advice = advice(&members.join(", "), Measure::Reorder);
        let declaration = |semantic: &String| &members[semantic[1..].parse::<usize>().unwrap() / 10][..];
        let reordered = Vec::from_iter(advice.members.iter().map(declaration)).join(", ");
        assert_eq!(inputs(&pixel(&reordered)).size.rows, advice.rows, "seed {seed}");
        assert!(advice.rows_saved >= 0);
        savings += advice.rows_saved;
    }
    assert!(savings > 50, "{savings}");
}
