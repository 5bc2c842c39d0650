//! How HLSL types map to IR types, and how aggregates split into leaves.
//!
//! A *leaf* is a scalar, vector, matrix or object, or an array of those. As in DXC, an array of structs becomes one
//! array for each leaf of the struct, with all dimensions flattened into one index.

use dxsig_flow::ir;
use dxsig_sema::{ObjectKind, Scalar, StructId, Type, TypeId, Types};

/// The IR type of one component.
pub(crate) fn ir_scalar(scalar: Scalar) -> ir::Scalar {
    match (scalar.is_float(), scalar.bits()) {
        (false, 1) => ir::Scalar::Bool,
        (false, 16) => ir::Scalar::I16,
        (false, 32) => ir::Scalar::I32,
        (false, _) => ir::Scalar::I64,
        (true, 16) => ir::Scalar::F16,
        (true, 32) => ir::Scalar::F32,
        (true, _) => ir::Scalar::F64,
    }
}

/// A type as it is kept in memory, where a Boolean is a 32-bit integer.
pub(crate) fn stored(ty: ir::Type) -> ir::Type {
    if ty.scalar == ir::Scalar::Bool { ty.with_scalar(ir::Scalar::I32) } else { ty }
}

#[derive(Clone, Copy)]
pub(crate) struct LeafShape {
    pub element: TypeId,
    pub length: Option<u32>,
    /// How many arrays the element is in.
    pub dimensions: u32,
}

pub(crate) struct Layouts<'a> {
    types: &'a Types,
    /// For each struct seen, the first leaf of each field and then the number of leaves.
    field_leaves: Vec<Vec<u32>>,
}

impl<'a> Layouts<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { types, field_leaves: Vec::new() }
    }

    /// The IR type of anything but an aggregate.
    #[inline]
    pub fn ir_type(&self, ty: TypeId) -> ir::Type {
        match self.types.numeric(ty) {
            Some((scalar, shape)) => ir::Type::of(ir_scalar(scalar)).with_lanes(shape.count() as usize),
            None if ty == TypeId::VOID || ty == TypeId::STRING => ir::Type::VOID,
            None => ir::Type::HANDLE,
        }
    }

    /// The component type of a numeric type. Objects pass for unsigned integers, which no conversion changes.
    pub fn scalar(&self, ty: TypeId) -> Scalar {
        self.types.numeric(ty).map_or(Scalar::Uint, |(scalar, _)| scalar)
    }

    /// The element type and length of an array or patch. An unbounded array counts as one element.
    pub fn as_array(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match self.types.get(ty) {
            Type::Array(element, length) => Some((element, length.unwrap_or(1))),
            Type::Object(patch) if matches!(patch.kind, ObjectKind::InputPatch | ObjectKind::OutputPatch) => {
                Some((patch.element, patch.count))
            }
            _ => None,
        }
    }

    /// Whether values of the type exist only as places.
    #[inline]
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        ty.as_numeric().is_none() && (matches!(self.types.get(ty), Type::Struct(_)) || self.as_array(ty).is_some())
    }

    pub fn leaf_count(&mut self, ty: TypeId) -> u32 {
        match (self.types.get(ty), self.as_array(ty)) {
            (_, Some((element, _))) => self.leaf_count(element),
            (Type::Struct(id), _) => self.first_leaf(id, self.types[id].fields.len()),
            (Type::Void | Type::String, _) => 0,
            _ => 1,
        }
    }

    /// How many leaves of a struct come before a field.
    pub fn first_leaf(&mut self, id: StructId, field: usize) -> u32 {
        if self.field_leaves.get(id.index()).is_none_or(Vec::is_empty) {
            let types = self.types;
            let mut starts = Vec::with_capacity(types[id].fields.len() + 1);
            starts.push(types[id].base.map_or(0, |base| self.first_leaf(base, types[base].fields.len())));
            for field in &types[id].fields {
                starts.push(starts[starts.len() - 1].saturating_add(self.leaf_count(field.ty.id)));
            }
            self.field_leaves.resize(self.field_leaves.len().max(id.index() + 1), Vec::new());
            self.field_leaves[id.index()] = starts;
        }
        self.field_leaves[id.index()][field]
    }

    /// Calls `visit` for each leaf of a type, in order.
    pub fn for_each_leaf(&self, ty: TypeId, visit: &mut impl FnMut(LeafShape)) {
        self.for_each_leaf_in(LeafShape { element: ty, length: None, dimensions: 0 }, visit)
    }

    fn for_each_leaf_in(&self, outer: LeafShape, visit: &mut impl FnMut(LeafShape)) {
        match (self.types.get(outer.element), self.as_array(outer.element)) {
            (_, Some((element, count))) => {
                let length = Some(outer.length.unwrap_or(1).saturating_mul(count));
                self.for_each_leaf_in(LeafShape { element, length, dimensions: outer.dimensions + 1 }, visit)
            }
            (Type::Struct(id), _) => self.for_each_field_leaf(id, outer, visit),
            (Type::Void | Type::String, _) => {}
            _ => visit(outer),
        }
    }

    fn for_each_field_leaf(&self, id: StructId, outer: LeafShape, visit: &mut impl FnMut(LeafShape)) {
        if let Some(base) = self.types[id].base {
            self.for_each_field_leaf(base, outer, visit);
        }
        self.types[id]
            .fields
            .iter()
            .for_each(|field| self.for_each_leaf_in(LeafShape { element: field.ty.id, ..outer }, visit));
    }
}
