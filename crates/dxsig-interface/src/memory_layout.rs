//! The size of a type in memory.

use std::collections::HashMap;

use dxsig_sema::{Field, StructId, Type, TypeId, Types};

/// The size of a payload of this type. It is laid out as in C; vectors and matrices are aligned as their components.
pub fn size_in_bytes(types: &Types, ty: TypeId) -> u64 {
    Layouts { types, structs: HashMap::new() }.of(ty).size
}

#[derive(Clone, Copy)]
struct Layout {
    size: u64,
    alignment: u64,
}

impl Layout {
    const EMPTY: Self = Self { size: 0, alignment: 1 };

    fn followed_by(self, next: Self) -> Self {
        let offset = self.size.checked_next_multiple_of(next.alignment).unwrap_or(u64::MAX);
        Self { size: offset.saturating_add(next.size), alignment: self.alignment.max(next.alignment) }
    }
}

struct Layouts<'a> {
    types: &'a Types,
    structs: HashMap<StructId, Layout>,
}

impl Layouts<'_> {
    fn of(&mut self, ty: TypeId) -> Layout {
        if let Some((scalar, shape)) = self.types.numeric(ty) {
            return Layout { size: (scalar.bytes() * shape.count()).into(), alignment: scalar.bytes().into() };
        }
        match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.of(element);
                Layout { size: element.size.saturating_mul(length.unwrap_or(0).into()), ..element }
            }
            Type::Struct(id) => self.of_struct(id),
            _ => Layout::EMPTY,
        }
    }

    fn of_struct(&mut self, id: StructId) -> Layout {
        if let Some(&known) = self.structs.get(&id) {
            return known;
        }
        let types = self.types;
        let mut layout = types[id].base.map_or(Layout::EMPTY, |base| self.of_struct(base));
        let mut word = BitFieldWord::default();
        for field in types[id].fields.iter().filter(|field| !word.absorbs(types, field)) {
            layout = layout.followed_by(self.of(field.ty.id));
        }
        layout = layout.followed_by(Layout { size: 0, ..layout });
        self.structs.insert(id, layout);
        layout
    }
}

/// The word that consecutive bit-fields are filling.
#[derive(Default)]
pub(crate) struct BitFieldWord {
    bytes: u32,
    free_bits: u32,
}

impl BitFieldWord {
    /// Takes the next field of a struct, and says whether it needs no storage of its own.
    pub fn absorbs(&mut self, types: &Types, field: &Field) -> bool {
        let (Some(width @ 1..), Some((scalar, _))) = (field.bit_width, types.numeric(field.ty.id)) else {
            *self = Self::default();
            return field.bit_width.is_some();
        };
        let fits = scalar.bytes() == self.bytes && width <= self.free_bits;
        let available = if fits { self.free_bits } else { 8 * scalar.bytes() };
        *self = Self { bytes: scalar.bytes(), free_bits: available.saturating_sub(width) };
        fits
    }
}
