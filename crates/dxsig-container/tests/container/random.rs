//! Properties that hold for random shaders and for random damage to them.

use dxsig_container::json::Dump;
use dxsig_container::*;
use fastrand::Rng;

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn stage_info(rng: &mut Rng) -> StageInfo {
    let (threads, domain) = ([rng.u32(..), rng.u32(..), rng.u32(..)], pick(rng, Domain::ALL));
    let (input_control_points, payload_bytes) = (rng.u32(..33), rng.u32(..));
    match pick(rng, Stage::ALL) {
        Stage::Pixel => StageInfo::Pixel,
        Stage::Vertex => StageInfo::Vertex,
        Stage::Compute => StageInfo::Compute { threads },
        Stage::Amplification => StageInfo::Amplification { threads, payload_bytes },
        Stage::Domain => StageInfo::Domain { input_control_points, domain },
        Stage::Hull => StageInfo::Hull {
            input_control_points,
            output_control_points: rng.u32(..33),
            domain,
            output_primitive: pick(rng, TessellatorOutput::ALL),
        },
        Stage::Geometry => StageInfo::Geometry {
            input_primitive: InputPrimitive::from_code(rng.u32(..40)).unwrap_or_default(),
            output_topology: pick(rng, OutputTopology::ALL),
            stream_mask: rng.u32(1..16),
            max_vertex_count: rng.u16(..),
        },
        Stage::Mesh => StageInfo::Mesh {
            threads,
            groupshared_bytes: rng.u32(..),
            payload_bytes,
            max_vertices: rng.u16(..),
            max_primitives: rng.u16(..),
            topology: pick(rng, MeshTopology::ALL),
        },
    }
}

/// Elements in random places, which may overlap: the parts can hold that too.
fn signature(rng: &mut Rng, streams: u8) -> Vec<Element> {
    let element = |number: u32| {
        let (rows, columns) = (rng.u8(1..4), rng.u8(1..=4));
        let kind = if rng.bool() { SemanticKind::Arbitrary } else { pick(rng, SemanticKind::ALL) };
        let name =
            if kind == SemanticKind::Arbitrary { pick(rng, &["TEXCOORD", "Color", "größe"]) } else { kind.name() };
        let component_type = pick(rng, &ComponentType::ALL[..7]);
        Element {
            indices: (0..u32::from(rows)).map(|row| 4 * number + row).collect(),
            kind,
            min_precision: component_type.is_16_bit() && rng.bool(),
            interpolation: pick(rng, Interpolation::ALL),
            stream: rng.u8(..streams),
            location: (rng.u8(..8) > 0).then(|| Location { row: rng.u8(..=32 - rows), column: rng.u8(..=4 - columns) }),
            usage: ComponentMask(rng.u8(..1 << columns)),
            dynamic_mask: ComponentMask(rng.u8(..1 << columns)),
            ..Element::new(name, 0, component_type, columns)
        }
    };
    (0..24).map(element).collect::<Vec<_>>().split_off(rng.usize(..=24))
}

fn shader(rng: &mut Rng) -> Shader {
    let mut shader = Shader::new(stage_info(rng));
    let stage = shader.stage();
    shader.uses_view_id = rng.bool();
    shader.wave_size = rng.bool().then(|| WaveSize { min: rng.u32(4..129), max: rng.u32(4..129) });
    shader.inputs = signature(rng, 1);
    shader.outputs = signature(rng, if stage == Stage::Geometry { 4 } else { 1 });
    if stage.has_patch_constants() {
        shader.patch_constants = signature(rng, 1);
    }
    for _ in 0..rng.usize(..4) {
        let (resource_type, kind) = (pick(rng, ResourceType::ALL), pick(rng, ResourceKind::ALL));
        let (space, lower_bound, upper_bound) = (rng.u32(..), rng.u32(..), pick(rng, &[7, Resource::UNBOUNDED]));
        shader.resources.push(Resource {
            resource_type,
            kind,
            space,
            lower_bound,
            upper_bound,
            used_by_atomic64: rng.bool(),
        });
    }
    let inputs = 4 * shader.row_count(SignatureKind::Input, 0);
    for stream in 0..MAX_STREAMS {
        let outputs = 4 * shader.row_count(SignatureKind::Output, stream);
        for _ in 0..outputs.min(6) {
            if inputs > 0 && stage != Stage::Mesh {
                shader.dependence.input_to_output[stream].insert(rng.usize(..inputs), rng.usize(..outputs));
            }
            if shader.uses_view_id {
                shader.dependence.view_id_outputs[stream].insert(rng.usize(..outputs));
            }
        }
    }
    shader
}

fn through_json(bytes: &[u8]) -> Vec<u8> {
    let text = serde_json::to_string(&Dump::of(&Container::parse(bytes).unwrap()).unwrap()).unwrap();
    Dump::parse(&text).and_then(|dump| dump.assemble()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn reading_gives_back_the_shader() {
    for seed in 0..300 {
        let shader = shader(&mut Rng::with_seed(seed));
        let bytes = shader.to_container().unwrap();
        assert_eq!(Shader::from_container(&bytes).as_ref(), Ok(&shader), "seed {seed}");
        assert_eq!(Container::parse(&bytes).unwrap().hash_status(), HashStatus::Valid);
    }
}

#[test]
fn every_version_survives_reading_and_json() {
    for seed in 0..300 {
        let mut shader = shader(&mut Rng::with_seed(seed));
        shader.validator = ValidatorVersion::new(1, 1 + seed as u32 % 10);
        let bytes = shader.to_container().unwrap();
        assert_eq!(Shader::from_container(&bytes).unwrap().to_container().unwrap(), bytes, "seed {seed}");
        assert_eq!(through_json(&bytes), bytes, "seed {seed}");
    }
}

#[test]
fn version_0_survives_although_psv0_names_no_element() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let mut shader = Shader::new(StageInfo::Pixel);
        shader.validator = ValidatorVersion::new(1, 0);
        shader.inputs = signature(rng, 1);
        shader.inputs.retain(|input| matches!(input.kind, SemanticKind::Arbitrary | SemanticKind::ClipDistance));
        shader.outputs.push(Element::system_value(SemanticKind::Depth, 0, ComponentType::Float32, 1));
        let bytes = shader.to_container().unwrap();
        assert_eq!(Shader::from_container(&bytes).unwrap().to_container().unwrap(), bytes, "seed {seed}");
    }
}

#[test]
fn damage_is_refused_or_kept_but_never_lost() {
    let (mut refused, mut kept) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let mut shader = shader(rng);
        shader.validator.minor = rng.u32(0..=10);
        shader.inputs.truncate(3);
        shader.outputs.truncate(3);
        shader.patch_constants.truncate(3);
        shader.dependence = Dependence::default();
        let name = pick(rng, &[PartName::ISG1, PartName::OSG1, PartName::PSV0]);
        let damaged = crate::with_part(&shader.to_container().unwrap(), name, |data| {
            let offset = rng.usize(..data.len());
            data[offset] = pick(rng, &[0, 1, 2, 0x40, 0xFF, data[offset] ^ 4]);
        });
        if Dump::of(&Container::parse(&damaged).unwrap()).is_ok() {
            assert_eq!(through_json(&damaged), damaged, "seed {seed}");
            kept += 1;
        } else {
            refused += 1;
        }
    }
    assert!(refused > 200 && kept > 200, "{refused} refused, {kept} kept");
}

#[test]
fn every_truncation_is_refused() {
    let bytes = crate::hull_shader();
    for length in 0..bytes.len() {
        assert!(Shader::from_container(&bytes[..length]).is_err(), "{length} bytes");
    }
    for length in 0..Container::parse(&bytes).unwrap().part(PartName::PSV0).unwrap().len() {
        let cut = crate::with_part(&bytes, PartName::PSV0, |data| data.truncate(length));
        let error = Shader::from_container(&cut).unwrap_err().to_string();
        assert!(error.starts_with("damaged container: PSV0, offset "), "{error}");
    }
}
