//! Joins what a signature part and PSV0 each say about an element.
//!
//! The signature has the names of system values, usage and minimum precision. PSV0 has the order of the elements, which
//! rows belong together, interpolation and dynamic indexing. Both have the rest, and must agree.

use super::psv::{Psv, PsvElement};
use super::signature::{Row, Signature};
use super::{Damage, Notes};
use crate::layout::{self, NO_REGISTER, Record};
use crate::write::{check_element, sort_like_libstdcxx};
use crate::{
    ComponentMask, ComponentType, Element, Interpolation, Location, MAX_ELEMENTS, SemanticKind, Shader, SignatureKind,
};

pub fn elements(
    shader: &Shader,
    signature: &Signature<'_>,
    psv: &Psv<'_>,
    notes: &mut Notes,
) -> Result<Vec<Element>, Damage> {
    let mut merger = Merger { shader, kind: signature.kind, notes };
    if psv.version == 0 {
        return merger.without_psv(&signature.rows);
    }
    let mut unclaimed = signature.rows.clone();
    let described = psv.elements[signature.kind as usize].iter();
    let elements = described.map(|described| merger.with_psv(described, &mut unclaimed)).collect::<Result<_, _>>()?;
    match unclaimed.first() {
        Some(row) => {
            Err(row.bytes.damage(0, format!("PSV0 has no element for {}", quoted(row.name, row.record.index))))
        }
        None => Ok(elements),
    }
}

fn quoted(name: &str, index: u32) -> String {
    format!("{}{index}", name.escape_debug())
}

/// The records by name, with those that tie in an order that the writer's sort turns back into the stored one.
fn in_element_order<'a>(stored: &[Row<'a>]) -> Vec<Row<'a>> {
    let mut rows = stored.to_vec();
    rows.sort_by_key(|row| row.record.name_offset);
    if stored.is_sorted_by_key(|row| row.record.sort_key()) {
        let mut origins: Vec<usize> = (0..rows.len()).collect();
        sort_like_libstdcxx(&mut origins, |&origin| rows[origin].record.sort_key());
        origins.into_iter().zip(stored).for_each(|(origin, &row)| rows[origin] = row);
    }
    rows
}

struct Merger<'a> {
    shader: &'a Shader,
    kind: SignatureKind,
    notes: &'a mut Notes,
}

impl Merger<'_> {
    fn with_psv(&mut self, described: &PsvElement<'_>, unclaimed: &mut Vec<Row<'_>>) -> Result<Element, Damage> {
        let bytes = described.bytes;
        let rows = (0..described.indices.len()).map(|row| self.claim(described, row, unclaimed));
        let element = Element {
            interpolation: bytes.coded_byte(13, "interpolation mode", Interpolation::from_code)?,
            dynamic_mask: ComponentMask(bytes.byte(14) & 0xF),
            ..self.element(described.kind, &rows.collect::<Result<Vec<_>, _>>()?)?
        };
        let expected = layout::psv_element_fields(&element, self.shader.validator);
        for (offset, field) in [(9, "register"), (10, "columns"), (12, "component type"), (14, "stream")] {
            if bytes.byte(offset) != expected[offset - 8] {
                let semantic = quoted(&element.name, element.indices[0]);
                let problem = format!("{} gives {semantic} another value for its {field}", self.kind.part());
                self.notes.contradictions.push(bytes.damage(offset, problem));
            }
        }
        Ok(element)
    }

    /// Takes the record of one row. The place decides only between equal semantics, which `dxc -Vd` lets through.
    fn claim<'r>(
        &self,
        described: &PsvElement<'_>,
        row: usize,
        unclaimed: &mut Vec<Row<'r>>,
    ) -> Result<Row<'r>, Damage> {
        let (bytes, index) = (described.bytes, described.indices[row]);
        let candidates = unclaimed.iter().enumerate();
        let best = candidates
            .filter(|(_, other)| other.record.index == index && other.name.eq_ignore_ascii_case(described.name))
            .min_by_key(|(_, Row { record, .. })| {
                let stream = record.stream != u32::from(bytes.byte(14) >> 4 & 3);
                let register = record.register as usize != usize::from(bytes.byte(9)) + row;
                (stream, register, record.mask.trailing_zeros() != u32::from(bytes.byte(10) >> 4 & 3))
            });
        match best {
            Some((position, _)) => Ok(unclaimed.remove(position)),
            None => {
                Err(bytes
                    .damage(0, format!("{} has no record for {}", self.kind.part(), quoted(described.name, index))))
            }
        }
    }

    /// PSV0 of version 0 lists no elements, but the names tell: they are in the order of the elements, and each
    /// arbitrary element has its own copy.
    fn without_psv(&mut self, rows: &[Row<'_>]) -> Result<Vec<Element>, Damage> {
        let kind_of = |row: &Row<'_>| {
            let is_named =
                |kind: &SemanticKind| row.record.system_value != 0 && kind.name().eq_ignore_ascii_case(row.name);
            SemanticKind::ALL.iter().copied().find(is_named).unwrap_or_default()
        };
        let continues = |above: &Row<'_>, below: &Row<'_>| {
            let has_rows = matches!(
                kind_of(above),
                SemanticKind::Arbitrary | SemanticKind::TessFactor | SemanticKind::InsideTessFactor
            );
            has_rows && above.record.name_offset == below.record.name_offset
        };
        let rows = in_element_order(rows);
        if let Some(excess) = rows.chunk_by(continues).nth(MAX_ELEMENTS) {
            return Err(excess[0].bytes.damage(0, format!("there are more than {MAX_ELEMENTS} elements")));
        }
        rows.chunk_by(continues).map(|rows| self.element(kind_of(&rows[0]), rows)).collect()
    }

    /// The element that the first record describes. The others must go on from it.
    fn element(&mut self, kind: SemanticKind, rows: &[Row<'_>]) -> Result<Element, Damage> {
        let Row { record, name, bytes } = rows[0];
        let narrow = |value: u32| u8::try_from(value).unwrap_or(u8::MAX);
        let column = if record.register == NO_REGISTER { 0 } else { record.mask.trailing_zeros() as u8 % 8 };
        let stage = self.shader.stage();
        let used = if self.kind.is_input(stage) { record.rw_mask } else { !record.rw_mask };
        let stored_type = |code| ComponentType::from_code(code).filter(|&known| known <= ComponentType::Float64);
        let element = Element {
            indices: rows.iter().map(|row| row.record.index).collect(),
            kind,
            min_precision: record.min_precision != 0,
            stream: narrow(record.stream),
            location: (record.register != NO_REGISTER).then(|| Location { row: narrow(record.register), column }),
            usage: ComponentMask((used & 0xF) >> column),
            ..Element::new(
                name,
                0,
                bytes.coded_word(16, "component type", stored_type)?,
                record.mask.count_ones() as u8,
            )
        };
        check_element(&element, self.kind, stage)
            .map_err(|problem| bytes.damage(0, format!("{}: {problem}", quoted(name, record.index))))?;
        for (number, row) in rows.iter().enumerate() {
            self.compare(row, &Record::of(self.shader, self.kind, &element, number, row.record.name_offset));
        }
        Ok(element)
    }

    fn compare(&mut self, row: &Row<'_>, expected: &Record) {
        let fields = |record: &Record| {
            [
                (0, "stream", record.stream),
                (12, "system value", record.system_value),
                (16, "component type", record.component_type),
                (20, "register", record.register),
                (24, "mask", record.mask.into()),
                (25, "usage mask", record.rw_mask.into()),
                (28, "minimum precision", record.min_precision),
            ]
        };
        for ((offset, field, found), (_, _, expected)) in fields(&row.record).into_iter().zip(fields(expected)) {
            if found != expected {
                let semantic = quoted(row.name, row.record.index);
                let problem =
                    format!("the {field} of {semantic} is {found}, but the rest of its element implies {expected}");
                self.notes.contradictions.push(row.bytes.damage(offset, problem));
            }
        }
    }
}
