//! The sections of PSV0.

use byteorder::{ByteOrder, LittleEndian};

use super::cursor::{Bytes, Cursor};
use super::{Damage, Notes};
use crate::layout::{self, PSV_ELEMENT_SIZE, RUNTIME_INFO_SIZES, RowCounts, Table, info};
use crate::{
    Dependence, MAX_NAME_LENGTH, MAX_ROWS, PartName, Resource, ResourceKind, ResourceType, ScalarSet, SemanticIndices,
    SemanticKind, Stage,
};

pub struct Psv<'a> {
    pub version: usize,
    /// The runtime information, as far as `version` defines it.
    pub info: Bytes<'a>,
    pub resources: Vec<Resource>,
    pub strings: &'a [u8],
    /// The elements of each signature. Version 0 has none.
    pub elements: [Vec<PsvElement<'a>>; 3],
    pub dependence: Dependence,
}

/// An element's record, with what it points to.
pub struct PsvElement<'a> {
    pub name: &'a str,
    pub indices: SemanticIndices,
    pub kind: SemanticKind,
    pub bytes: Bytes<'a>,
}

impl<'a> Psv<'a> {
    pub fn read(data: &'a [u8], notes: &mut Notes) -> Result<Self, Damage> {
        let mut cursor = Cursor::new(PartName::PSV0, data, notes);
        let size = cursor.record_size(RUNTIME_INFO_SIZES[0], "size of the runtime information")?;
        let info = cursor.take(1, size, "runtime information")?;
        let version = RUNTIME_INFO_SIZES.iter().rposition(|&known| known <= size).unwrap_or(0);
        cursor.skip_unknown(info.after(RUNTIME_INFO_SIZES[version]), "runtime information of an unknown version");
        let mut psv = Self {
            version,
            info: Bytes { data: &info.data[..RUNTIME_INFO_SIZES[version]], ..info },
            resources: read_resources(&mut cursor, version)?,
            strings: &[],
            elements: Default::default(),
            dependence: Dependence::default(),
        };
        if version > 0 {
            let size = cursor.size("size of the string table")?;
            psv.strings = cursor.take(1, size, "string table")?.data;
            psv.read_elements(&mut cursor)?;
            psv.read_tables(&mut cursor)?;
        }
        cursor.skip_unknown(cursor.rest, "unknown data after the last table");
        Ok(psv)
    }

    pub fn stage(&self) -> Result<Stage, Damage> {
        self.info.coded_byte(info::STAGE, "stage", Stage::from_code)
    }

    fn read_elements(&mut self, cursor: &mut Cursor<'a, '_>) -> Result<(), Damage> {
        let index_count = cursor.size("number of semantic indices")?;
        let indices = cursor.take(index_count, 4, "semantic indices")?;
        let counts = [0, 1, 2].map(|signature| usize::from(self.info.byte(info::ELEMENT_COUNTS + signature)));
        if counts == [0; 3] {
            return Ok(());
        }
        let size = cursor.record_size(PSV_ELEMENT_SIZE, "size of an element")?;
        for (signature, count) in counts.into_iter().enumerate() {
            let records = cursor.take(count, size, "elements")?;
            if size > PSV_ELEMENT_SIZE {
                cursor.skip_unknown(records, "elements with fields of an unknown version");
            }
            let elements = records.records(size).map(|bytes| read_element(bytes, self.strings, indices));
            self.elements[signature] = elements.collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    fn read_tables(&mut self, cursor: &mut Cursor<'a, '_>) -> Result<(), Damage> {
        let stage = self.stage()?;
        let rows_at = |offset| match usize::from(self.info.byte(offset)) {
            rows if rows > MAX_ROWS => Err(self.info.damage(offset, format!("a signature cannot have {rows} rows"))),
            rows => Ok(rows),
        };
        let mut rows = RowCounts { inputs: rows_at(info::INPUT_ROWS)?, ..RowCounts::default() };
        for (stream, count) in rows.outputs.iter_mut().enumerate() {
            *count = rows_at(info::OUTPUT_ROWS + stream)?;
        }
        if stage != Stage::Geometry {
            rows.patch_constants = rows_at(info::PATCH_CONSTANT_ROWS)?;
        }
        for table in Table::all(stage, self.info.byte(info::USES_VIEW_ID) != 0) {
            let output_rows = rows.get(table.to, table.stream);
            let size = layout::mask_size(output_rows);
            let name = if table.from.is_some() { "dependence table" } else { "ViewID mask" };
            for (input, mask) in cursor.take(table.mask_count(&rows), size, name)?.records(size).enumerate() {
                let outputs = LittleEndian::read_uint128(mask.data, size);
                let beyond = outputs & u128::MAX.unbounded_shl(4 * output_rows as u32);
                if beyond != 0 {
                    cursor
                        .notes
                        .contradictions
                        .push(mask.damage(0, format!("the {name} has a bit beyond the last row")));
                }
                self.dependence.add(table, input, ScalarSet(outputs ^ beyond));
            }
        }
        Ok(())
    }
}

fn read_resources(cursor: &mut Cursor<'_, '_>, version: usize) -> Result<Vec<Resource>, Damage> {
    let count = cursor.size("resource count")?;
    if count == 0 {
        return Ok(Vec::new());
    }
    let size = cursor.record_size(layout::resource_record_size(0), "size of a resource")?;
    let records = cursor.take(count, size, "resources")?;
    if size > layout::resource_record_size(version) || records.records(size).any(|bytes| bytes.word(20) > 1) {
        cursor.skip_unknown(records, "resources with fields or flags of an unknown version");
    }
    let resources = records.records(size).map(|bytes| {
        Ok(Resource {
            resource_type: bytes.coded_word(0, "resource type", ResourceType::from_code)?,
            space: bytes.word(4),
            lower_bound: bytes.word(8),
            upper_bound: bytes.word(12),
            kind: bytes.coded_word(16, "resource kind", ResourceKind::from_code)?,
            used_by_atomic64: bytes.word(20) & 1 != 0,
        })
    });
    resources.collect()
}

fn read_element<'a>(bytes: Bytes<'a>, strings: &'a [u8], indices: Bytes<'_>) -> Result<PsvElement<'a>, Damage> {
    let kind = bytes.coded_byte(11, "system value", SemanticKind::from_code)?;
    let name = bytes.string(0, strings, MAX_NAME_LENGTH)?;
    let (first, rows) = (bytes.word(4) as usize, usize::from(bytes.byte(8)));
    if rows == 0 {
        return Err(bytes.damage(8, "the element has no rows"));
    }
    if first.saturating_add(rows) > indices.data.len() / 4 {
        return Err(bytes.damage(4, format!("{rows} semantic indices from {first} on lie outside their table")));
    }
    Ok(PsvElement {
        name: if kind == SemanticKind::Arbitrary { name } else { kind.name() },
        indices: (first..first + rows).map(|position| indices.word(4 * position)).collect(),
        kind,
        bytes,
    })
}
