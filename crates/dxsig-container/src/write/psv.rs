//! PSV0.

use byteorder::{ByteOrder, LittleEndian};
use smallvec::SmallVec;

use super::Put;
use crate::layout::{self, PSV_ELEMENT_SIZE, RUNTIME_INFO_SIZES, RowCounts, Table, info};
use crate::{Element, Resource, SemanticKind, Shader, SignatureKind, StageInfo};

pub(super) fn write(bytes: &mut Vec<u8>, shader: &Shader) {
    let version = shader.validator.psv_version();
    let rows = RowCounts::of(shader);
    let elements = || SignatureKind::ALL.into_iter().flat_map(|kind| shader.signature(kind));
    // The string table starts with the empty name of the system values, and the entry point comes last.
    let entry_name_offset = 1 + elements().filter_map(stored_name).map(|name| name.len() + 1).sum::<usize>();

    let runtime_info = runtime_info(shader, &rows, entry_name_offset as u32);
    bytes.put_sized(|bytes| bytes.extend_from_slice(&runtime_info[..RUNTIME_INFO_SIZES[version]]));
    write_resources(bytes, &shader.resources, version);
    if version == 0 {
        return;
    }
    bytes.put_sized(|bytes| {
        let start = bytes.len();
        let entry_name = (version >= 3).then_some(shader.entry_name.as_str());
        let names = std::iter::once("").chain(elements().filter_map(stored_name)).chain(entry_name);
        names.for_each(|name| bytes.put_string(name));
        bytes.pad_from(start);
    });
    write_elements(bytes, shader, elements());
    for table in Table::all(shader.stage(), shader.uses_view_id) {
        let size = layout::mask_size(rows.get(table.to, table.stream));
        for input in 0..table.mask_count(&rows) {
            bytes.extend_from_slice(&shader.dependence.mask(table, input).0.to_le_bytes()[..size]);
        }
    }
}

/// Only arbitrary elements have a name in the string table, each its own copy.
fn stored_name(element: &Element) -> Option<&str> {
    (element.kind == SemanticKind::Arbitrary).then_some(&element.name)
}

/// The runtime information of the newest version. That of an older one is a prefix of it.
pub(crate) fn runtime_info(shader: &Shader, rows: &RowCounts, entry_name_offset: u32) -> [u8; RUNTIME_INFO_SIZES[4]] {
    let mut bytes = [0; RUNTIME_INFO_SIZES[4]];
    let mut put = |offset: usize, words: &[u32]| {
        LittleEndian::write_u32_into(words, &mut bytes[offset..offset + 4 * words.len()]);
    };
    put(0, &stage_words(shader));
    put(info::WAVE_SIZE, &shader.wave_size.map_or([0, u32::MAX], |size| [size.min, size.max]));
    put(info::THREADS, &shader.info.threads().unwrap_or_default());
    put(info::ENTRY_NAME, &[entry_name_offset]);
    put(info::GROUPSHARED_BYTES, &[shader.total_groupshared_bytes]);

    bytes[info::STAGE] = shader.stage() as u8;
    bytes[info::USES_VIEW_ID] = shader.uses_view_id.into();
    bytes[info::PATCH_CONSTANT_ROWS] = rows.patch_constants as u8;
    match shader.info {
        StageInfo::Geometry { max_vertex_count, .. } => {
            LittleEndian::write_u16(&mut bytes[info::MAX_VERTEX_COUNT..], max_vertex_count);
        }
        StageInfo::Mesh { topology, .. } => bytes[info::MESH_TOPOLOGY] = topology as u8,
        _ => {}
    }
    let counts = SignatureKind::ALL.map(|kind| shader.signature(kind).len() as u8);
    bytes[info::ELEMENT_COUNTS..][..counts.len()].copy_from_slice(&counts);
    bytes[info::INPUT_ROWS] = rows.inputs as u8;
    bytes[info::OUTPUT_ROWS..][..rows.outputs.len()].copy_from_slice(&rows.outputs.map(|count| count as u8));
    bytes
}

/// The 16 bytes whose meaning depends on the stage.
fn stage_words(shader: &Shader) -> [u32; 4] {
    let position = || shader.outputs_position().into();
    match shader.info {
        StageInfo::Vertex => [position(), 0, 0, 0],
        StageInfo::Hull { input_control_points, output_control_points, domain, output_primitive } => {
            [input_control_points, output_control_points, domain as u32, output_primitive as u32]
        }
        StageInfo::Domain { input_control_points, domain } => [input_control_points, position(), domain as u32, 0],
        StageInfo::Geometry { input_primitive, output_topology, stream_mask, .. } => {
            [input_primitive.code(), output_topology as u32, stream_mask, position()]
        }
        StageInfo::Pixel => [u32::from(shader.outputs_depth()) | u32::from(shader.runs_per_sample()) << 8, 0, 0, 0],
        StageInfo::Compute { .. } => [0; 4],
        StageInfo::Amplification { payload_bytes, .. } => [payload_bytes, 0, 0, 0],
        StageInfo::Mesh { groupshared_bytes, payload_bytes, max_vertices, max_primitives, .. } => {
            [groupshared_bytes, 0, payload_bytes, u32::from(max_vertices) | u32::from(max_primitives) << 16]
        }
    }
}

fn write_resources(bytes: &mut Vec<u8>, resources: &[Resource], version: usize) {
    let size = layout::resource_record_size(version);
    bytes.put_size(resources.len());
    if !resources.is_empty() {
        bytes.put_size(size);
    }
    for &Resource { resource_type, kind, space, lower_bound, upper_bound, used_by_atomic64 } in resources {
        let words = [resource_type as u32, space, lower_bound, upper_bound, kind as u32, used_by_atomic64.into()];
        bytes.put_words(&words[..size / 4]);
    }
}

/// Writes the table of semantic indices and the elements, which point into it and into the string table.
fn write_elements<'a>(bytes: &mut Vec<u8>, shader: &Shader, elements: impl Iterator<Item = &'a Element> + Clone) {
    let mut indices = SmallVec::<[u32; 32]>::new();
    let positions: SmallVec<[usize; 32]> =
        elements.clone().map(|element| intern(&mut indices, &element.indices)).collect();
    bytes.put_size(indices.len());
    bytes.put_words(&indices);

    if !positions.is_empty() {
        bytes.put_size(PSV_ELEMENT_SIZE);
    }
    let mut next_name = 1;
    for (element, position) in elements.zip(positions) {
        let name = stored_name(element);
        bytes.put_size(name.map_or(0, |_| next_name));
        bytes.put_size(position);
        bytes.extend_from_slice(&layout::psv_element_fields(element, shader.validator));
        next_name += name.map_or(0, |name| name.len() + 1);
    }
}

/// The first place where the table has this run. Like DXC, it makes no use of a partial match at the end.
fn intern(table: &mut SmallVec<[u32; 32]>, run: &[u32]) -> usize {
    table.windows(run.len()).position(|window| window == run).unwrap_or_else(|| {
        table.extend_from_slice(run);
        table.len() - run.len()
    })
}
