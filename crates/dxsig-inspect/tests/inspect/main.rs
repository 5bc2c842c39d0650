//! Differences, linkage and cost, on shaders that are described here in a line each and packed as DXC packs them.

mod cost;
mod diff;
mod rules;
mod tiles;
mod waste;

use dxsig_container::*;
use dxsig_pack::{Interpretation, SignaturePoint, Strategy, pack, semantic_kind, split_semantic};

const HULL: StageInfo = StageInfo::Hull {
    input_control_points: 3,
    output_control_points: 3,
    domain: Domain::Tri,
    output_primitive: TessellatorOutput::TriangleCw,
};
const DOMAIN: StageInfo = StageInfo::Domain { input_control_points: 3, domain: Domain::Tri };
const FACTORS: &str = "float SV_TessFactor[3], float SV_InsideTessFactor";

fn geometry(input_primitive: InputPrimitive) -> StageInfo {
    StageInfo::Geometry {
        input_primitive,
        output_topology: OutputTopology::PointList,
        stream_mask: 3,
        max_vertex_count: 3,
    }
}

fn mesh(payload_bytes: u32) -> StageInfo {
    let topology = MeshTopology::Triangle;
    StageInfo::Mesh {
        threads: [1; 3],
        groupshared_bytes: 0,
        payload_bytes,
        max_vertices: 3,
        max_primitives: 1,
        topology,
    }
}

fn vertex(inputs: &str, outputs: &str) -> Shader {
    shader(StageInfo::Vertex, [inputs, outputs, ""])
}

fn pixel(inputs: &str) -> Shader {
    shader(StageInfo::Pixel, [inputs, "float4 SV_Target", ""])
}

fn shader(info: StageInfo, signatures: [&str; 3]) -> Shader {
    packed(info, signatures, Strategy::PrefixStable)
}

/// Each signature is a list of `[MODE] TYPE SEMANTIC[ROWS][.USAGE][@STREAM]`. Without a usage, all is used.
fn packed(info: StageInfo, signatures: [&str; 3], strategy: Strategy) -> Shader {
    let mut shader = Shader::new(info);
    for (kind, text) in SignatureKind::ALL.into_iter().zip(signatures).filter(|(_, text)| !text.is_empty()) {
        let point = SignaturePoint::of(info.stage(), kind).unwrap();
        let elements = shader.signature_mut(kind);
        elements.extend(text.split(", ").map(|declaration| element(declaration, point)));
        pack(elements, point, strategy).unwrap();
    }
    shader
}

fn element(declaration: &str, point: SignaturePoint) -> Element {
    let mut words = declaration.rsplit(' ');
    let (rest, type_name, mode) = (words.next().unwrap(), words.next().unwrap(), words.next());
    let (rest, stream) = rest.split_once('@').unwrap_or((rest, "0"));
    let (rest, usage) = rest.split_once('.').unwrap_or((rest, "xyzw"));
    let (semantic, rows) = rest.trim_end_matches(']').split_once('[').unwrap_or((rest, "1"));
    let ((name, index), (scalar, columns)) = (split_semantic(semantic), split_semantic(type_name));

    let kind = semantic_kind(name).filter(|&kind| point.interpretation(kind) != Some(Interpretation::Arbitrary));
    let mode = Interpolation::ALL.iter().copied().find(|known| Some(known.name()) == mode);
    let (component_type, columns) = match scalar {
        "uint" => (ComponentType::Uint32, columns.max(1) as u8),
        "float" => (ComponentType::Float32, columns.max(1) as u8),
        _ => (ComponentType::Float16, columns.max(1) as u8),
    };
    Element {
        indices: (index..index + rows.parse::<u32>().unwrap()).collect(),
        kind: kind.unwrap_or_default(),
        min_precision: scalar == "min16float",
        interpolation: point.interpolation(kind.unwrap_or_default(), mode.unwrap_or_default(), scalar != "uint"),
        stream: stream.parse().unwrap(),
        usage: usage.parse::<ComponentMask>().unwrap() & ComponentMask::first(columns),
        ..Element::new(name, index, component_type, columns)
    }
}

/// Records that each of the components `to` depends on each of the input components `from`.
fn depend(shader: &mut Shader, kind: SignatureKind, to: &str, from: &str) {
    let outputs = shader.scalars(kind, 0, &to.parse().unwrap()).unwrap();
    for input in shader.scalars(SignatureKind::Input, 0, &from.parse().unwrap()).unwrap().iter() {
        match kind {
            SignatureKind::PatchConstant => shader.dependence.input_to_patch_constant.insert_all(input, outputs),
            _ => shader.dependence.input_to_output[0].insert_all(input, outputs),
        }
    }
}
