//! Resources inside uniform structs and blocks.

use std::fmt::Write;

use dxsig_sema::{Global, Object, ObjectKind, StructId, Type, TypeId, Types};
use rustc_hash::FxHashMap;

/// One resource within a variable.
pub(crate) struct Member {
    pub object: Object,
    /// The path from the variable, as DXC spells it: `materials.1.albedo`.
    pub name: String,
    /// How many of the resources before it in the variable have one of the types that were asked for.
    pub position: u32,
}

/// The resource that is component number `component` of a variable, or of the contents of a `ConstantBuffer`.
pub(crate) fn member_of(types: &Types, global: &Global, mut component: u32, counted: &[Object]) -> Option<Member> {
    let mut counter = Counter::new(types, |object| counted.contains(&object));
    let mut ty = contents_of_view(types, global.ty.id).unwrap_or(global.ty.id);
    let (mut name, mut position) = (global.name.to_string(), 0u32);
    loop {
        match types.get(ty) {
            Type::Object(object) => return Some(Member { object, name, position }),
            Type::Array(element, _) => {
                let index = component.checked_div(types.component_count(element))?;
                component %= types.component_count(element);
                position = position.saturating_add(counter.count(element).saturating_mul(index));
                write!(name, ".{index}").ok()?;
                ty = element;
            }
            Type::Struct(mut id) => {
                while let Some(base) = types[id].base.filter(|&base| component < types[base].component_count) {
                    id = base;
                }
                let index = types[id].fields.iter().rposition(|field| field.first_component <= component)?;
                let field = &types[id].fields[index];
                component -= field.first_component;
                position = position.saturating_add(counter.count_fields(id, index));
                write!(name, ".{}", field.name?).ok()?;
                ty = field.ty.id;
            }
            _ => return None,
        }
    }
}

/// The `T` of a `ConstantBuffer<T>` or a `TextureBuffer<T>`.
pub(crate) fn contents_of_view(types: &Types, ty: TypeId) -> Option<TypeId> {
    let is_view = |object: &Object| matches!(object.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer);
    types.object(ty).filter(is_view).map(|view| view.element)
}

pub(crate) fn holds_objects(types: &Types, ty: TypeId) -> bool {
    Counter::new(types, |_| true).count(ty) > 0
}

/// Counts the objects within types.
struct Counter<'a, F> {
    types: &'a Types,
    is_counted: F,
    structs: FxHashMap<StructId, u32>,
}

impl<'a, F: Fn(Object) -> bool> Counter<'a, F> {
    fn new(types: &'a Types, is_counted: F) -> Self {
        Self { types, is_counted, structs: FxHashMap::default() }
    }

    fn count(&mut self, ty: TypeId) -> u32 {
        match self.types.get(ty) {
            Type::Object(object) => (self.is_counted)(object).into(),
            Type::Array(element, length) => self.count(element).saturating_mul(length.unwrap_or(0)),
            Type::Struct(id) => self.count_struct(id),
            _ => 0,
        }
    }

    fn count_struct(&mut self, id: StructId) -> u32 {
        if !self.structs.contains_key(&id) {
            let count = self.count_fields(id, self.types[id].fields.len());
            self.structs.insert(id, count);
        }
        self.structs[&id]
    }

    /// The count in the base of a struct and its first `fields` fields.
    fn count_fields(&mut self, id: StructId, fields: usize) -> u32 {
        let types = self.types;
        let base = types[id].base.map_or(0, |base| self.count_struct(base));
        types[id].fields[..fields].iter().map(|field| self.count(field.ty.id)).fold(base, u32::saturating_add)
    }
}
