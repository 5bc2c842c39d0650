//! Naming what differs between two containers.

use dxsig_container::SignatureKind::Output;
use dxsig_container::{Container, Part, PartName, Resource, ResourceKind, ResourceType, Shader, ValidatorVersion};
use dxsig_inspect::diff::diff;

use crate::{depend, pixel};

fn lines(left: &[u8], right: &[u8]) -> Option<Vec<String>> {
    let differences = diff(&Container::parse(left).ok()?, &Container::parse(right).ok()?).ok()?;
    Some(differences.iter().map(|difference| difference.describe("a", "b")).collect())
}

fn compare(left: &Shader, right: &Shader) -> Vec<String> {
    lines(&left.to_container().unwrap(), &right.to_container().unwrap()).unwrap()
}

/// Where a part's payload starts.
fn start_of(bytes: &[u8], name: PartName) -> usize {
    bytes.windows(4).position(|window| window == name.0).unwrap() + 8
}

fn textured() -> Shader {
    let mut shader = pixel("float4 SV_Position, float2 TEXCOORD0, float2 TEXCOORD1");
    depend(&mut shader, Output, "SV_Target.xy", "TEXCOORD1.xy");
    let (resource_type, kind) = (ResourceType::SrvTyped, ResourceKind::Texture2d);
    shader.resources.push(Resource {
        resource_type,
        kind,
        space: 0,
        lower_bound: 1,
        upper_bound: 1,
        used_by_atomic64: false,
    });
    shader
}

#[test]
fn other_parts_and_the_hash_do_not_count() {
    let bytes = textured().to_container().unwrap();
    let mut parts = Container::parse(&bytes).unwrap().parts().to_vec();
    parts.push(Part { name: PartName::DXIL, data: &[0; 8] });
    assert_eq!(lines(&bytes, &Container::write(&parts).unwrap()), Some(vec![]));
}

#[test]
fn a_moved_element_is_one_line() {
    assert_eq!(
        compare(&pixel("float4 A"), &{
            let mut moved = pixel("float4 A");
            moved.inputs[0].location.as_mut().unwrap().row = 3;
            moved
        }),
        ["ISG1 A0: register 0, but 3 in b"]
    );
}

#[test]
fn an_insertion_is_one_line_although_the_tables_grow() {
    let mut longer = textured();
    longer.inputs = pixel("float4 SV_Position, float2 TEXCOORD0, float3 NORMAL, float2 TEXCOORD1").inputs;
    depend(&mut longer, Output, "SV_Target.xz", "NORMAL.x");
    assert_eq!(compare(&textured(), &longer), ["ISG1 NORMAL0: only in b (float3, register 2.xyz)"]);
}

#[test]
fn psv0_fields_are_named() {
    let mut changed = textured();
    changed.entry_name = "other".into();
    changed.resources[0].kind = ResourceKind::Texture3d;
    depend(&mut changed, Output, "SV_Target.zw", "TEXCOORD0.y");
    let expected = [
        "PSV0: entry point main, but other in b",
        "PSV0 resource t1: kind Texture2D, but Texture3D in b",
        "PSV0 output SV_Target0.zw: depends on nothing, but TEXCOORD0.y in b",
    ];
    assert_eq!(compare(&textured(), &changed), expected);
}

#[test]
fn another_validator_is_one_line() {
    let mut old = textured();
    old.validator = ValidatorVersion::new(1, 4);
    assert_eq!(compare(&textured(), &old), ["PSV0: version 3 (validator 1.9), but 1 (validator 1.4) in b"]);
}

#[test]
fn the_order_of_ties_and_padding_get_an_offset() {
    let bytes = textured().to_container().unwrap();
    let (mut swapped, mut padded) = (bytes.clone(), bytes.clone());
    swapped[start_of(&bytes, PartName::ISG1) + 40..][..64].rotate_left(32);
    padded[start_of(&bytes, PartName::OSG1) - 9] = 0xAB;
    assert!(
        lines(&bytes, &swapped).unwrap()[0].starts_with("ISG1: only the order of tied records differs, from offset 48")
    );
    let expected = "ISG1: only the layout differs, from offset 127 (names and padding): 0x00, but 0xab in b";
    assert_eq!(lines(&bytes, &padded).unwrap(), [expected]);
}

#[test]
fn no_changed_bit_goes_unnoticed() {
    let bytes = textured().to_container().unwrap();
    let mut named = 0;
    for offset in start_of(&bytes, PartName::ISG1)..bytes.len() {
        for bit in [1, 4, 0x40] {
            let mut changed = bytes.clone();
            changed[offset] ^= bit;
            let lines = lines(&bytes, &changed);
            assert_ne!(lines, Some(vec![]), "offset {offset}, bit {bit}");
            named += usize::from(lines.is_some());
        }
    }
    assert!(named > bytes.len(), "{named}");
}
