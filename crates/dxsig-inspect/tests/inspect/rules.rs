//! Each rule of linkage, on the side that links and on the side that does not.

use dxsig_container::{Domain, InputPrimitive, SemanticKind, Shader, Stage, StageInfo};
use dxsig_inspect::Subject;
use dxsig_inspect::link::{LayoutElement, Link, PipelineError, Rule, link};
use dxsig_pack::Strategy;

use crate::{DOMAIN, FACTORS, HULL, geometry, mesh, packed, pixel, shader, vertex};

const POSITION: &str = "float4 SV_Position";

fn try_link(shaders: &[&Shader], layout: Option<&[LayoutElement]>) -> Result<Link, PipelineError> {
    link(&Vec::from_iter(shaders.iter().map(|shader| Subject::new(shader))), layout)
}

fn verdict(link: Link) -> (bool, Vec<Rule>) {
    (link.links, link.findings.iter().map(|finding| finding.rule).collect())
}

#[track_caller]
fn passes(shaders: &[&Shader]) {
    assert_eq!(try_link(shaders, None).unwrap().findings, []);
}

#[track_caller]
fn fails(shaders: &[&Shader], rules: &[Rule]) {
    assert_eq!(verdict(try_link(shaders, None).unwrap()), (false, rules.to_vec()));
}

#[track_caller]
fn warns(shaders: &[&Shader], rule: Rule) {
    assert_eq!(verdict(try_link(shaders, None).unwrap()), (true, vec![rule]));
}

/// A vertex shader that outputs these, and then the position.
fn outputs(members: &str) -> Shader {
    vertex("", &format!("{members}, {POSITION}"))
}

fn first_message(vertex: &Shader, pixel: &Shader) -> String {
    try_link(&[vertex, pixel], None).unwrap().findings.remove(0).message
}

#[test]
fn every_input_needs_an_output_even_if_unread() {
    passes(&[&outputs("float2 TEXCOORD"), &pixel("float2 TexCoord0")]);
    passes(&[&outputs("float4 M0[3]"), &pixel("float4 M0, float4 M1, float4 M2")]);
    fails(&[&outputs("float2 TEXCOORD0"), &pixel("float2 TEXCOORD1.")], &[Rule::MissingOutput]);
    fails(&[&outputs("float4 M0[2]"), &pixel("float4 M0[4]")], &[Rule::MissingOutput]);
}

#[test]
fn registers_must_be_equal() {
    passes(&[&outputs("float4 A, float4 B"), &pixel("float4 A, float4 B")]);
    fails(&[&outputs("float4 A, float4 B"), &pixel("float4 B, float4 A")], &[Rule::Register; 2]);
}

#[test]
fn an_input_may_be_narrower_but_not_wider_or_shifted() {
    passes(&[&outputs("float3 A"), &pixel("float2 A")]);
    fails(&[&outputs("float3 A"), &pixel("float4 A")], &[Rule::Mask]);
    fails(&[&outputs("float A, float B"), &pixel("float B")], &[Rule::Mask]);
    fails(&[&outputs("float3 A, float3 B"), &pixel("float3 A, float B")], &[Rule::Register]);
}

#[test]
fn types_and_minimum_precision_must_be_equal() {
    passes(&[&outputs("uint A, min16float B"), &pixel("uint A, min16float B")]);
    fails(&[&outputs("uint A"), &pixel("nointerpolation float A")], &[Rule::ComponentType]);
    fails(&[&outputs("half A"), &pixel("min16float A")], &[Rule::MinPrecision]);
}

#[test]
fn outputs_may_be_left_out_only_where_nothing_moves() {
    passes(&[&outputs("float4 A, float4 B"), &pixel("float4 A")]);
    fails(&[&outputs("float4 A, float4 B"), &pixel("float4 B")], &[Rule::Register]);
}

#[test]
fn interpolation_counts_only_through_packing() {
    passes(&[&outputs("float4 A"), &pixel("centroid float4 A")]);
    fails(&[&outputs("float2 A, float2 B"), &pixel("float2 A, centroid float2 B")], &[Rule::Register]);
}

#[test]
fn generated_values_need_no_output() {
    let generated =
        "uint SV_IsFrontFace, uint SV_SampleIndex, float3 SV_Barycentrics, uint SV_ShadingRate, uint SV_PrimitiveID";
    passes(&[&outputs("float4 A"), &pixel(&format!("float4 A, {generated}"))]);
    fails(&[&outputs("float4 A"), &pixel("uint SV_IsFrontFace, float4 A")], &[Rule::Register]);
    fails(&[&outputs("float4 A"), &pixel("float4 A, uint SV_InstanceID")], &[Rule::MissingOutput]);
    fails(&[&outputs("float4 A, uint SV_ShadingRate"), &pixel("uint SV_ShadingRate")], &[Rule::Register]);
}

#[test]
fn the_primitive_id_must_come_from_a_geometry_or_mesh_shader() {
    let (with_id, triangles) = ("float4 SV_Position, uint SV_PrimitiveID", geometry(InputPrimitive::Triangle));
    passes(&[&vertex("", POSITION), &shader(triangles, [with_id, with_id, ""]), &pixel(with_id)]);
    fails(&[&shader(triangles, [with_id, POSITION, ""]), &pixel(with_id)], &[Rule::MissingOutput]);
    passes(&[&shader(mesh(0), ["", POSITION, "uint SV_PrimitiveID"]), &pixel(with_id)]);
    fails(&[&shader(mesh(0), ["", POSITION, ""]), &pixel(with_id)], &[Rule::MissingOutput]);
}

#[test]
fn only_stream_0_is_compared() {
    let streams = shader(geometry(InputPrimitive::Point), ["", "float4 A, float4 SV_Position, float4 B@1", ""]);
    passes(&[&streams, &pixel("float4 A")]);
    fails(&[&streams, &pixel("float4 B")], &[Rule::MissingOutput]);
}

#[test]
fn system_values_should_agree() {
    let mut consumer = pixel(POSITION);
    passes(&[&vertex("", POSITION), &consumer]);
    consumer.inputs[0].kind = SemanticKind::Arbitrary;
    warns(&[&vertex("", POSITION), &consumer], Rule::SystemValue);
}

#[test]
fn what_is_read_should_be_written() {
    passes(&[&outputs("float4 A.xy"), &pixel("float4 A.y")]);
    warns(&[&outputs("float4 A.xy"), &pixel("float4 A.yz")], Rule::NeverWritten);
}

#[test]
fn hull_and_domain_signatures_must_be_identical() {
    let constants = format!("{FACTORS}, float4 K");
    let hull = shader(HULL, ["", "float4 A, float4 B", &constants]);
    let domain = |points, constants| shader(DOMAIN, [points, POSITION, constants]);
    passes(&[&hull, &domain("float4 A, float4 B", &constants)]);
    fails(&[&hull, &domain("float4 A", &constants)], &[Rule::MissingInput]);
    fails(&[&hull, &domain("float4 A, float3 B", &constants)], &[Rule::Mask]);
    fails(&[&hull, &domain("float4 A, float4 B", FACTORS)], &[Rule::MissingInput]);
    let without_inside = domain("float4 A, float4 B", "float SV_TessFactor[3], float4 K");
    fails(&[&hull, &without_inside], &[Rule::Register, Rule::MissingInput]);
}

#[test]
fn control_points_and_domains_should_agree() {
    let hull = shader(HULL, ["", "", FACTORS]);
    let domain = |input_control_points, domain| {
        shader(StageInfo::Domain { input_control_points, domain }, ["", POSITION, FACTORS])
    };
    passes(&[&hull, &domain(3, Domain::Tri)]);
    warns(&[&hull, &domain(4, Domain::Tri)], Rule::ControlPoints);
    warns(&[&hull, &domain(3, Domain::Quad)], Rule::Domain);
}

#[test]
fn hull_and_domain_shaders_come_together() {
    let (first, hull, domain) =
        (vertex("", ""), shader(HULL, ["", "", FACTORS]), shader(DOMAIN, ["", POSITION, FACTORS]));
    passes(&[&first, &hull, &domain, &pixel("")]);
    fails(&[&first, &hull, &pixel("")], &[Rule::LoneTessellationStage]);
    fails(&[&first, &domain, &pixel("")], &[Rule::LoneTessellationStage]);
}

#[test]
fn mesh_outputs_link_by_semantic_alone() {
    let producer = shader(mesh(0), ["", "float4 SV_Position, float3 A, float2 B", "uint C"]);
    passes(&[&producer, &pixel("uint C, float2 B")]);
    fails(&[&producer, &pixel("uint D")], &[Rule::MissingOutput]);
}

#[test]
fn mesh_outputs_need_equal_types_and_widths() {
    let producer = shader(mesh(0), ["", "float4 SV_Position, float3 A", "uint C"]);
    passes(&[&producer, &pixel("centroid float3 A, uint SV_IsFrontFace")]);
    fails(&[&producer, &pixel("float2 A")], &[Rule::Mask]);
    fails(&[&producer, &pixel("float C")], &[Rule::ComponentType]);
}

#[test]
fn payloads_must_have_the_same_size() {
    let amplification = Shader::new(StageInfo::Amplification { threads: [1; 3], payload_bytes: 16 });
    passes(&[&amplification, &shader(mesh(16), ["", POSITION, ""])]);
    fails(&[&amplification, &shader(mesh(12), ["", POSITION, ""])], &[Rule::PayloadSize]);
}

#[test]
fn the_rasterizer_needs_a_position() {
    let (first, points) = (vertex("", "float4 A"), geometry(InputPrimitive::Point));
    passes(&[&first, &shader(points, ["float4 A", POSITION, ""]), &pixel("")]);
    fails(&[&first, &pixel("float4 A")], &[Rule::NoPosition]);
    warns(&[&first, &shader(points, ["float4 A", "float4 A", ""])], Rule::NothingToRasterize);
}

#[test]
fn a_geometry_shader_should_take_what_the_tessellator_makes() {
    let (hull, domain) = (shader(HULL, ["", "", FACTORS]), shader(DOMAIN, ["", "", FACTORS]));
    passes(&[&hull, &domain, &shader(geometry(InputPrimitive::Triangle), ["", POSITION, ""])]);
    warns(&[&hull, &domain, &shader(geometry(InputPrimitive::Line), ["", POSITION, ""])], Rule::InputPrimitive);
}

#[test]
fn view_instancing_pairs_elements_in_order() {
    let mut producer = outputs("float3 A");
    passes(&[&producer, &pixel("float2 A")]);
    producer.uses_view_id = true;
    passes(&[&producer, &pixel("float3 A")]);
    warns(&[&producer, &pixel("float2 A")], Rule::ViewInstancing);
}

fn with_layout(inputs: &str, layout: &[(&str, u32, &str)]) -> (bool, Vec<Rule>) {
    let element = |&(semantic, index, format): &(&str, u32, &str)| LayoutElement {
        semantic: semantic.to_owned(),
        index,
        format: format.parse().unwrap(),
    };
    verdict(try_link(&[&vertex(inputs, POSITION)], Some(&Vec::from_iter(layout.iter().map(element)))).unwrap())
}

#[test]
fn every_vertex_input_needs_a_layout_element() {
    let layout = [("extra", 0, "R8_UNORM"), ("m", 1, "R32_FLOAT"), ("M", 0, "DXGI_FORMAT_R32_FLOAT")];
    assert_eq!(with_layout("float M[2], uint SV_VertexID, uint SV_InstanceID", &layout), (true, vec![]));
    assert_eq!(with_layout("float M[3].", &layout), (false, vec![Rule::LayoutMissing]));
}

#[test]
fn a_format_of_another_type_only_warns() {
    assert_eq!(with_layout("float4 A, uint B", &[("A", 0, "R16G16_SNORM"), ("B", 0, "R8_UINT")]), (true, vec![]));
    assert_eq!(with_layout("uint A", &[("A", 0, "R8_UNORM")]), (true, vec![Rule::LayoutType]));
}

#[test]
fn layout_semantics_must_be_distinct_names_without_digits() {
    assert_eq!(with_layout("", &[("A", 0, "R32_FLOAT"), ("A", 1, "R32_FLOAT")]), (true, vec![]));
    assert_eq!(with_layout("", &[("A", 0, "R32_FLOAT"), ("a", 0, "R32_FLOAT")]), (false, vec![Rule::LayoutDuplicate]));
    assert_eq!(with_layout("", &[("A1", 0, "R32_FLOAT")]), (true, vec![Rule::LayoutName]));
}

#[test]
fn stages_come_in_any_order_but_must_make_one_pipeline() {
    let (first, last) = (vertex("", POSITION), pixel(POSITION));
    passes(&[&last, &first]);
    assert_eq!(try_link(&[&first], None), Err(PipelineError::TooFew));
    assert_eq!(try_link(&[&first, &first], None), Err(PipelineError::Repeated(Stage::Vertex)));
    assert_eq!(try_link(&[&first, &Shader::new(mesh(0))], None), Err(PipelineError::Mixed(Stage::Vertex)));
    assert_eq!(try_link(&[&last], Some(&[])), Err(PipelineError::NoVertex));
}

#[test]
fn the_cause_of_a_misplaced_input_is_named() {
    assert_eq!(
        first_message(
            &vertex("", "float4 SV_Position, float2 TEXCOORD0, float4 UNRELATED"),
            &pixel("float2 TEXCOORD0")
        ),
        "TEXCOORD0 is in register 1 of the vertex output but register 0 of the pixel input, \
         because the pixel input leaves out SV_Position"
    );
    let cases = [
        ("float4 A, float4 B", "float4 B, float4 A", "the two declare their members in different orders"),
        ("float4 A", "uint SV_IsFrontFace, float4 A", "the pixel input declares SV_IsFrontFace before it"),
        (
            "float2 A, float2 B",
            "float2 A, sample float2 B",
            "B0 is linear in the vertex output but sample in the pixel input",
        ),
        ("float3 A, float2 B", "float2 A, float2 B", "A0 is float3 in the vertex output but float2 in the pixel input"),
    ];
    for (offered, wanted, cause) in cases {
        let message = first_message(&outputs(offered), &pixel(wanted));
        assert_eq!(message.split_once(", because ").map(|(_, cause)| cause), Some(cause), "{message}");
    }
    let members = "float2 A, float4 SV_Position";
    let message = first_message(&packed(StageInfo::Vertex, ["", members, ""], Strategy::Optimized), &pixel(members));
    assert!(message.ends_with("because only the vertex output is packed with -pack-optimized"), "{message}");
}

#[test]
fn any_prefix_links_and_any_misplaced_input_gets_a_cause() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let member =
            |number| format!("{}{} M{number}", ["float", "uint", "centroid float"][rng.usize(..3)], rng.u8(1..=4));
        let mut members = Vec::from_iter((0..6).map(member));
        let producer = outputs(&members.join(", "));
        members.truncate(rng.usize(1..=6));
        passes(&[&producer, &pixel(&members.join(", "))]);

        rng.shuffle(&mut members);
        members.truncate(4);
        for finding in try_link(&[&producer, &pixel(&members.join(", "))], None).unwrap().findings {
            assert!(finding.message.contains(", because "), "seed {seed}: {}", finding.message);
        }
    }
}
