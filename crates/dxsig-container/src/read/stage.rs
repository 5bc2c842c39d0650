//! PSV0's runtime information.

use super::cursor::Bytes;
use super::psv::Psv;
use super::signature::Signature;
use super::{Damage, Notes};
use crate::layout::{RowCounts, info};
use crate::write::runtime_info;
use crate::{
    Domain, InputPrimitive, MeshTopology, OutputTopology, Shader, Stage, StageInfo, TessellatorOutput, WaveSize,
};

/// A shader with all that the runtime information says, and no elements yet.
pub fn read(psv: &Psv<'_>, program_stage: Option<Stage>, signatures: &[Signature<'_>; 3]) -> Result<Shader, Damage> {
    let bytes = psv.info;
    let stage = match psv.version {
        0 => program_stage.unwrap_or_else(|| deduce_stage(bytes, signatures)),
        _ => psv.stage()?,
    };
    if let Some(row) = signatures[2].rows.first().filter(|_| !stage.has_patch_constants()) {
        return Err(row.bytes.damage(0, format!("a {stage} shader has no such signature")));
    }
    let mut shader = Shader::new(stage_info(stage, bytes)?);
    let wave_size = WaveSize { min: bytes.word(info::WAVE_SIZE), max: bytes.word(info::WAVE_SIZE + 4) };
    shader.wave_size = (wave_size != WaveSize { min: 0, max: u32::MAX }).then_some(wave_size);
    shader.uses_view_id = bytes.byte(info::USES_VIEW_ID) != 0;
    shader.total_groupshared_bytes = bytes.word(info::GROUPSHARED_BYTES);
    shader.entry_name =
        if psv.version >= 3 { bytes.string(info::ENTRY_NAME, psv.strings, usize::MAX)? } else { "" }.into();
    Ok(shader)
}

/// Version 0 does not name the stage, so a container without a program has only its signatures to go by.
fn deduce_stage(bytes: Bytes<'_>, [inputs, outputs, patch_constants]: &[Signature<'_>; 3]) -> Stage {
    const FIRST_PIXEL_OUTPUT: u32 = 64;
    let (position_or_flags, fourth_word) = (bytes.word(0), bytes.word(12));
    let is_pixel_output = outputs.rows.iter().any(|row| row.record.system_value >= FIRST_PIXEL_OUTPUT);
    let is_vertex_input = inputs.rows.iter().any(|row| matches!(row.record.system_value, 6 | 8));
    if !patch_constants.rows.is_empty() && fourth_word != 0 {
        Stage::Hull
    } else if !patch_constants.rows.is_empty() || bytes.word(8) != 0 && bytes.word(4) == 0 {
        Stage::Domain
    } else if bytes.word(8) != 0 {
        Stage::Geometry
    } else if is_vertex_input || !outputs.rows.is_empty() && !is_pixel_output {
        Stage::Vertex
    } else if is_pixel_output || !inputs.rows.is_empty() || position_or_flags != 0 {
        Stage::Pixel
    } else {
        Stage::Compute
    }
}

fn stage_info(stage: Stage, bytes: Bytes<'_>) -> Result<StageInfo, Damage> {
    let threads = [0, 4, 8].map(|offset| bytes.word(info::THREADS + offset));
    let domain = || bytes.coded_word(8, "domain", Domain::from_code);
    Ok(match stage {
        Stage::Vertex => StageInfo::Vertex,
        Stage::Hull => StageInfo::Hull {
            input_control_points: bytes.word(0),
            output_control_points: bytes.word(4),
            domain: domain()?,
            output_primitive: bytes.coded_word(12, "output primitive", TessellatorOutput::from_code)?,
        },
        Stage::Domain => StageInfo::Domain { input_control_points: bytes.word(0), domain: domain()? },
        Stage::Geometry => StageInfo::Geometry {
            input_primitive: bytes.coded_word(0, "input primitive", InputPrimitive::from_code)?,
            output_topology: bytes.coded_word(4, "output topology", OutputTopology::from_code)?,
            stream_mask: bytes.word(8),
            max_vertex_count: bytes.half(info::MAX_VERTEX_COUNT),
        },
        Stage::Pixel => StageInfo::Pixel,
        Stage::Compute => StageInfo::Compute { threads },
        Stage::Amplification => StageInfo::Amplification { threads, payload_bytes: bytes.word(0) },
        Stage::Mesh => StageInfo::Mesh {
            threads,
            groupshared_bytes: bytes.word(0),
            payload_bytes: bytes.word(8),
            max_vertices: bytes.half(12),
            max_primitives: bytes.half(14),
            topology: bytes.coded_byte(info::MESH_TOPOLOGY, "output topology", MeshTopology::from_code)?,
        },
    })
}

/// Compares the flags and counts that follow from the elements with those that are stored.
pub fn reconcile(shader: &mut Shader, psv: &Psv<'_>, notes: &mut Notes) {
    let bytes = psv.info;
    let stage = shader.stage();
    shader.forces_per_sample =
        psv.version == 0 && stage == Stage::Pixel && bytes.byte(1) != 0 && !shader.runs_per_sample();
    let expected = runtime_info(shader, &RowCounts::of(shader), bytes.word(info::ENTRY_NAME));
    for (offset, (&found, expected)) in bytes.data.iter().zip(expected).enumerate() {
        let field = match (offset, stage) {
            (0, Stage::Vertex) | (4, Stage::Domain) | (12, Stage::Geometry) => "position flag",
            (0, Stage::Pixel) => "depth output flag",
            (1, Stage::Pixel) => "sample frequency flag",
            (info::PATCH_CONSTANT_ROWS | info::INPUT_ROWS..info::THREADS, _) => "number of rows",
            _ => continue,
        };
        if found != expected {
            notes
                .contradictions
                .push(bytes.damage(offset, format!("the {field} is {found}, but the signatures imply {expected}")));
        }
    }
}
