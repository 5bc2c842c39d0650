//! What a type is made of: its components and its size.

use crate::{Struct, Type, TypeId, Types};

impl Types {
    /// The scalar, enumeration or object at `index` among the components of `id`.
    pub fn component_type(&self, mut id: TypeId, mut index: u32) -> TypeId {
        loop {
            match self.get(id) {
                Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => return TypeId::scalar(scalar),
                Type::Array(element, _) => (id, index) = (element, index % self.component_count(element).max(1)),
                Type::Struct(record) => {
                    let mut bases = std::iter::successors(Some(&self[record]), |record| Some(&self[record.base?]));
                    let field = bases.find_map(|Struct { fields, .. }| {
                        fields[..fields.partition_point(|field| field.first_component <= index)].last()
                    });
                    let Some(field) = field else { return TypeId::VOID };
                    (id, index) = (field.ty.id, index - field.first_component);
                }
                _ => return id,
            }
        }
    }

    /// The size and alignment in bytes, as `sizeof` sees them: vectors and matrices are aligned as their components.
    pub fn size_and_alignment(&self, id: TypeId) -> (u32, u32) {
        if let Some((scalar, shape)) = self.numeric(id) {
            return (scalar.bytes() * shape.count(), scalar.bytes());
        }
        match self.get(id) {
            Type::Array(element, length) => {
                let (size, alignment) = self.size_and_alignment(element);
                (size.saturating_mul(length.unwrap_or(0)), alignment)
            }
            Type::Struct(record) => self[record].size_and_alignment,
            _ => (0, 1),
        }
    }

    /// Lays out the base and fields of a struct. A bit-field never straddles a unit of its own type.
    pub(crate) fn measure(&self, record: &Struct) -> (u32, u32) {
        let (base_size, mut alignment) = record.base.map_or((0, 1), |base| self[base].size_and_alignment);
        let mut bits = u64::from(base_size) * 8;
        for field in &record.fields {
            let (size, field_alignment) = self.size_and_alignment(field.ty.id);
            let unit = u64::from(field_alignment) * 8;
            let width = field.bit_width.map_or(u64::from(size) * 8, u64::from);
            if field.bit_width.is_none_or(|width| width == 0) || bits % unit + width > unit {
                bits = bits.next_multiple_of(unit);
            }
            bits += width;
            alignment = alignment.max(field_alignment);
        }
        let size = bits.div_ceil(8).next_multiple_of(alignment.into());
        (size.try_into().unwrap_or(u32::MAX), alignment)
    }
}
