//! What a pipeline passes on in vain.

use dxsig_container::SignatureKind::{Input, Output, PatchConstant};
use dxsig_container::{Container, InputPrimitive, Part, PartName, Shader, ValidatorVersion};
use dxsig_inspect::link::{Link, Waste, link};
use dxsig_inspect::{Effects, Subject};

use crate::{DOMAIN, FACTORS, HULL, depend, geometry, mesh, pixel, shader, vertex};

fn known(shader: &Shader) -> Subject<'_> {
    Subject { shader, effects: Some(Effects::default()) }
}

fn waste(link: &Link) -> Vec<String> {
    let describe = |Waste { place, components, reason }: &Waste| {
        format!("{} {} {} {reason:?}", place.stage, place.signature.noun(place.stage), components[0])
    };
    link.waste.iter().map(describe).collect()
}

fn lit_mesh() -> Shader {
    let mut shader = vertex("float3 P, float3 N, float2 UV, float K.", "float4 SV_Position, float2 UV, float3 N");
    depend(&mut shader, Output, "SV_Position.xyzw", "P.xyz");
    depend(&mut shader, Output, "N.xyz", "N.xyz");
    depend(&mut shader, Output, "UV.xy", "UV.xy");
    shader
}

#[test]
fn waste_is_traced_back_to_vertex_attributes() {
    let (first, last) = (lit_mesh(), pixel("float4 SV_Position., float2 UV.x"));
    let report = link(&[known(&first), known(&last)], None).unwrap();
    let expected = [
        "vertex output UV0.y Unread",
        "vertex output N0.xyz Unread",
        "vertex input N0.xyz FeedsOnlyWaste",
        "vertex input K0.x Unread",
    ];
    assert_eq!((waste(&report), report.notes), (expected.map(String::from).to_vec(), vec![]));
}

#[test]
fn what_feeds_an_effect_is_needed() {
    let (first, last) = (lit_mesh(), pixel("float4 SV_Position, float2 UV."));
    let effects = |shader: &Shader, components: &str| {
        Some(Effects { inputs: shader.scalars(Input, 0, &components.parse().unwrap()).unwrap(), ..Effects::default() })
    };
    let stages = [
        Subject { shader: &first, effects: effects(&first, "N.xy") },
        Subject { shader: &last, effects: effects(&last, "UV.xy") },
    ];
    let expected = ["vertex output N0.xyz Unread", "vertex input N0.z FeedsOnlyWaste", "vertex input K0.x Unread"];
    assert_eq!(waste(&link(&stages, None).unwrap()), expected);
}

#[test]
fn with_unknown_effects_only_what_is_unread_is_waste() {
    let (first, last) = (lit_mesh(), pixel("float4 SV_Position, float2 UV"));
    let report = link(&[Subject::new(&first), Subject::new(&last)], None).unwrap();
    assert_eq!(waste(&report), ["vertex output N0.xyz Unread", "vertex input K0.x Unread"]);
    assert!(report.notes[0].contains("EvaluateAttribute") && report.notes[1].contains("UAV writes"));
}

#[test]
fn feature_flags_can_prove_that_there_are_no_effects() {
    let proves = |flags: Option<u64>, shader: &Shader| {
        let data = flags.map(u64::to_le_bytes);
        let bytes = Container::write(&Vec::from_iter(data.iter().map(|data| Part { name: PartName(*b"SFI0"), data })));
        Effects::proven_by(&Container::parse(&bytes.unwrap()).unwrap(), shader).is_some()
    };
    assert!(proves(Some(0), &lit_mesh()));
    assert!(!proves(Some(0x200_0000), &lit_mesh()));
    assert!(!proves(None, &lit_mesh()));
    assert!(!proves(Some(0), &Shader::new(geometry(InputPrimitive::Point))));
}

#[test]
fn what_the_rasterizer_uses_is_never_waste() {
    let per_primitive = "uint SV_RenderTargetArrayIndex, uint SV_ViewportArrayIndex, uint SV_ShadingRate, uint A";
    let first =
        shader(mesh(0), ["", "float4 SV_Position, float SV_ClipDistance, float SV_CullDistance", per_primitive]);
    let report = link(&[known(&first), known(&pixel(""))], None).unwrap();
    assert_eq!(waste(&report), ["mesh primitive output A0.x Unread"]);
}

#[test]
fn an_old_validator_proves_nothing_about_declared_inputs() {
    let mut last = pixel("float4 SV_Position., float2 UV., float3 N.");
    last.validator = ValidatorVersion::new(1, 4);
    assert_eq!(waste(&link(&[known(&lit_mesh()), known(&last)], None).unwrap()), ["vertex input K0.x Unread"]);
}

#[test]
fn a_control_point_that_may_feed_a_tessellation_factor_stays() {
    let mut hull = shader(HULL, ["float A, float B", "float A, float B", FACTORS]);
    depend(&mut hull, Output, "A.x", "A.x");
    depend(&mut hull, Output, "B.x", "B.x");
    depend(&mut hull, PatchConstant, "SV_TessFactor1.x", "A.x");
    let first = vertex("", "float A, float B");
    let domain = shader(
        DOMAIN,
        ["float A., float B.", "float4 SV_Position", "float SV_TessFactor[3]., float SV_InsideTessFactor."],
    );
    let report = link(&[known(&first), known(&hull), known(&domain)], None).unwrap();
    assert_eq!(waste(&report), ["hull output B0.x Unread", "vertex output B0.x FeedsOnlyWaste"]);
}

#[test]
fn stream_output_is_needed() {
    let mut middle = shader(geometry(InputPrimitive::Point), ["float A", "float4 SV_Position, float A@1", ""]);
    middle.dependence.input_to_output[1].insert(0, 0);
    let report = link(&[known(&vertex("", "float A")), known(&middle), known(&pixel(""))], None).unwrap();
    assert_eq!(report.waste, []);
}
