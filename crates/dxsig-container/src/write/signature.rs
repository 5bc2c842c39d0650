//! ISG1, OSG1 and PSG1.

use smallvec::SmallVec;

use super::{Put, sort_like_libstdcxx};

use crate::layout::{RECORD_SIZE, Record, SIGNATURE_HEADER_SIZE};
use crate::{Element, SemanticKind, Shader, SignatureKind};

pub(super) fn write(bytes: &mut Vec<u8>, shader: &Shader, kind: SignatureKind) {
    let elements = shader.signature(kind);
    let count: usize = elements.iter().map(Element::rows).sum();
    let mut names = Names {
        stored: SmallVec::new(),
        end: SIGNATURE_HEADER_SIZE + count * RECORD_SIZE,
        shares_all: shader.validator.shares_names(),
    };
    let mut records = SmallVec::<[Record; 32]>::new();
    for element in elements {
        let name_offset = names.offset_of(element) as u32;
        records.extend((0..element.rows()).map(|row| Record::of(shader, kind, element, row, name_offset)));
    }
    sort_like_libstdcxx(&mut records, Record::sort_key);

    let start = bytes.len();
    bytes.put_size(count);
    bytes.put_size(SIGNATURE_HEADER_SIZE);
    for record in &records {
        bytes.put_words(&[
            record.stream,
            record.name_offset,
            record.index,
            record.system_value,
            record.component_type,
            record.register,
            u32::from(record.mask) | u32::from(record.rw_mask) << 8,
            record.min_precision,
        ]);
    }
    for (element, _) in &names.stored {
        bytes.put_string(&element.name);
    }
    if names.shares_all {
        bytes.pad_from(start);
    }
}

/// The names after the records, in the order of the elements.
struct Names<'a> {
    stored: SmallVec<[(&'a Element, usize); 16]>,
    end: usize,
    /// Before validator 1.7, DXC compares names by address, and only those of system values have the same one.
    shares_all: bool,
}

impl<'a> Names<'a> {
    fn offset_of(&mut self, element: &'a Element) -> usize {
        let is_shared = |element: &Element| self.shares_all || element.kind != SemanticKind::Arbitrary;
        let earlier = self.stored.iter().find(|(other, _)| other.name == element.name && is_shared(other));
        if let Some(&(_, offset)) = earlier.filter(|_| is_shared(element)) {
            return offset;
        }
        let offset = self.end;
        self.stored.push((element, offset));
        self.end += element.name.len() + 1;
        offset
    }
}
