//! The records of ISG1, OSG1 and PSG1.

use super::cursor::{Bytes, Cursor};
use super::{Damage, Notes};
use crate::layout::{RECORD_SIZE, Record, SIGNATURE_HEADER_SIZE};
use crate::{MAX_NAME_LENGTH, MAX_RECORDS, SignatureKind, Stage};

/// A record, with its name and its place in the part.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub record: Record,
    pub name: &'a str,
    pub bytes: Bytes<'a>,
}

pub struct Signature<'a> {
    pub kind: SignatureKind,
    pub rows: Vec<Row<'a>>,
    size: usize,
}

impl<'a> Signature<'a> {
    /// A part that is not there is an empty signature.
    pub fn read(kind: SignatureKind, part: Option<&'a [u8]>, notes: &mut Notes) -> Result<Self, Damage> {
        let Some(data) = part else { return Ok(Self { kind, rows: Vec::new(), size: 0 }) };
        let mut cursor = Cursor::new(kind.part(), data, notes);
        let header = cursor.rest;
        let count = cursor.size("record count")?;
        let start = cursor.record_size(SIGNATURE_HEADER_SIZE, "offset of the records")?;
        cursor.take(1, start - SIGNATURE_HEADER_SIZE, "padding")?;
        let records = cursor.take(count, RECORD_SIZE, "records")?;
        cursor.take(1, cursor.rest.data.len(), "names and padding")?;
        if count > MAX_RECORDS {
            return Err(header.damage(0, format!("{count} records are more than the limit of {MAX_RECORDS}")));
        }
        let rows = records.records(RECORD_SIZE).map(|bytes| {
            let record = Record {
                stream: bytes.word(0),
                name_offset: bytes.word(4),
                index: bytes.word(8),
                system_value: bytes.word(12),
                component_type: bytes.word(16),
                register: bytes.word(20),
                mask: bytes.byte(24),
                rw_mask: bytes.byte(25),
                min_precision: bytes.word(28),
            };
            Ok(Row { record, name: bytes.string(4, data, MAX_NAME_LENGTH)?, bytes })
        });
        Ok(Self { kind, rows: rows.collect::<Result<_, _>>()?, size: data.len() })
    }

    /// Whether a mask is one that validators before 1.5 never write.
    pub fn shows_usage(&self, stage: Stage) -> bool {
        let is_input = self.kind.is_input(stage);
        self.rows.iter().any(|row| if is_input { row.record.rw_mask != 0 } else { row.record.rw_mask <= 0xF })
    }

    /// Whether the names are stored as validators from 1.7 want them.
    pub fn shares_names(&self) -> bool {
        let is_copy = |row: &Row<'_>| {
            self.rows.iter().any(|other| other.record.name_offset != row.record.name_offset && other.name == row.name)
        };
        self.size.is_multiple_of(4) && !self.rows.iter().any(is_copy)
    }
}

/// Whether two signature parts differ in nothing but the order of records that DXC's sort sees as equal.
///
/// That order depends on the C++ library that DXC was built with. Equal parts do not count as differing.
pub fn differs_only_in_tie_order(left: &[u8], right: &[u8]) -> bool {
    let normalize = |part: &[u8]| {
        let mut rows = Signature::read(SignatureKind::Input, Some(part), &mut Notes::default()).ok()?.rows;
        let start = rows.first()?.bytes.start;
        for ties in rows.chunk_by_mut(|left, right| left.record.sort_key() == right.record.sort_key()) {
            ties.sort_by_key(|row| row.bytes.data);
        }
        let mut normal = part.to_vec();
        for (place, row) in normal[start..].chunks_mut(RECORD_SIZE).zip(rows) {
            place.copy_from_slice(row.bytes.data);
        }
        Some(normal)
    };
    left != right && normalize(left).is_some_and(|left| Some(left) == normalize(right))
}
