//! Places: where a value is, described so that it can be narrowed to a field, an element or some lanes.

use dxsig_flow::ir::{Binary, Domain, Flags, Op, Predicate, Type, Value, Variable};
use dxsig_sema::{GlobalId, Orientation, Shape, StructId, Swizzle, TypeId};
use dxsig_syntax::Span;
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

/// What a place is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    /// A value with no storage: a temporary, or a variable that is never assigned.
    Value(Value),
    /// One variable for each leaf, starting with this one.
    Variables(Variable),
    /// A uniform or a resource.
    Global(GlobalId),
    /// The contents of the `ConstantBuffer` or `TextureBuffer` with this handle.
    Constants(Value),
    /// An element of a texture or buffer.
    Resource(ResourceElement),
    /// A parameter of the entry point, by its position in [`Lowerer::ports`], and the vertex once that is chosen.
    Ports(u32, Option<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResourceElement {
    pub handle: Value,
    pub coordinates: Value,
    /// The mip level or sample, or else absent.
    pub level: Value,
    pub is_texture: bool,
    pub is_writable: bool,
    /// The instruction before which it is loaded, if the place stands for a copy.
    pub copied_at: Option<Value>,
}

/// An array, vector or matrix index.
#[derive(Clone, Copy)]
pub(crate) struct Index {
    pub value: Value,
    /// It is no constant expression in the source, whatever it folds to.
    pub is_dynamic: bool,
}

pub(crate) type Lanes = SmallVec<[u16; 8]>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub root: Root,
    pub ty: TypeId,
    /// The first leaf of the root that the place covers.
    pub leaf: u32,
    /// The flattened index through all arrays so far.
    pub index: Option<Value>,
    pub has_dynamic_index: bool,
    /// How many components of the root come first, if every index is a constant.
    pub component: u32,
    /// The part of a vector or matrix, if it is not all of it.
    pub part: Option<Part>,
    pub orientation: Orientation,
    pub bit_width: Option<u8>,
    pub is_precise: bool,
    /// The expression that named the root.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// The type of the whole vector or matrix.
    pub whole: TypeId,
    pub lanes: Selection,
    /// A variable that is added to every lane number.
    pub offset: Option<Value>,
    /// The row of a matrix, if that is all that the offset stands for.
    pub row: Option<Value>,
    /// The lanes are chosen by letters, and not by an index.
    pub is_swizzle: bool,
}

/// Some lanes of a vector or matrix: up to 16 of the 16 from `first` on, or else a longer run of a long vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    first: u16,
    count: u16,
    offsets: [u8; 16],
}

impl Selection {
    #[inline]
    fn new(lanes: impl Iterator<Item = u16> + Clone) -> Self {
        let mut selection = Self { first: lanes.clone().min().unwrap_or(0), count: 0, offsets: [0; 16] };
        for lane in lanes {
            selection.offsets[usize::from(selection.count % 16)] = (lane - selection.first) as u8;
            selection.count += 1;
        }
        selection
    }

    #[inline]
    fn get(&self, position: u16) -> u16 {
        self.first + if self.count > 16 { position } else { self.offsets[usize::from(position % 16)].into() }
    }

    pub fn iter(&self) -> impl Iterator<Item = u16> {
        (0..self.count).map(|position| self.get(position))
    }
}

impl Place {
    pub fn new(root: Root, ty: TypeId, span: Span) -> Self {
        let (leaf, component) = (0, 0);
        Self {
            root,
            ty,
            leaf,
            index: None,
            has_dynamic_index: false,
            component,
            part: None,
            orientation: Orientation::ColumnMajor,
            bit_width: None,
            is_precise: false,
            span,
        }
    }

    /// The type of the leaf's whole element.
    pub fn whole(&self) -> TypeId {
        self.part.as_ref().map_or(self.ty, |part| part.whole)
    }

    /// The same place as another type with the same leaves first: a base class, or another shape.
    pub fn retyped(self, ty: TypeId) -> Self {
        Self { ty, ..self }
    }

    /// Some lanes of a scalar, vector or matrix, numbered as the place's own type numbers them.
    pub fn pick(self, lanes: impl Iterator<Item = u16> + Clone, ty: TypeId) -> Self {
        let part = match &self.part {
            Some(part) => Part { lanes: Selection::new(lanes.map(|lane| part.lanes.get(lane))), ..*part },
            None => Part { whole: self.ty, lanes: Selection::new(lanes), offset: None, row: None, is_swizzle: false },
        };
        Self { ty, part: Some(part), ..self }
    }

    pub fn swizzle(self, swizzle: Swizzle, ty: TypeId) -> Self {
        let mut place = self.pick(swizzle.components().iter().map(|&lane| lane.into()), ty);
        place.part.iter_mut().for_each(|part| part.is_swizzle = true);
        place
    }
}

impl Lowerer<'_> {
    pub fn field(&mut self, place: &Place, id: StructId, number: usize) -> Place {
        let field = &self.module[id].fields[number];
        Place {
            ty: field.ty.id,
            leaf: place.leaf + self.layouts.first_leaf(id, number),
            component: place.component.saturating_add(field.first_component),
            orientation: field.ty.orientation,
            bit_width: field.bit_width.map(|width| width as u8),
            is_precise: place.is_precise || field.precise,
            part: None,
            ..*place
        }
    }

    /// An element of an array or patch.
    pub fn element(&mut self, place: &Place, index: Index) -> Place {
        let (ty, length) = self.layouts.as_array(place.ty).expect("the place is an array");
        let element = Place { ty, part: None, ..*place };
        if let Root::Ports(parameter, None) = place.root
            && self.ports[parameter as usize].has_vertices()
        {
            return Place { root: Root::Ports(parameter, Some(index.value)), ..element };
        }
        let before = self.function.bits(index.value).unwrap_or(0) as u32;
        Place {
            index: Some(self.scaled_sum(place, length, index.value)),
            has_dynamic_index: place.has_dynamic_index || index.is_dynamic,
            component: place.component.wrapping_add(before.wrapping_mul(self.module.types.component_count(ty))),
            ..element
        }
    }

    pub fn constant_element(&mut self, place: &Place, index: u32) -> Place {
        let value = self.integer(index);
        self.element(place, Index { value, is_dynamic: false })
    }

    /// The index of a place, times `scale`, plus `addend`. Only the arrays of variables keep their dimensions in DXC.
    pub fn scaled_sum(&mut self, place: &Place, scale: u32, addend: Value) -> Value {
        let Some(base) = place.index else { return addend };
        let flags = if matches!(place.root, Root::Variables(_)) { Flags::ADDRESS } else { Flags::empty() };
        let scale = self.integer(scale);
        let scaled = self.function.emit(self.here(), Op::Binary(Binary::Mul), Type::I32, &[base, scale], flags);
        self.function.emit(self.here(), Op::Binary(Binary::Add), Type::I32, &[scaled, addend], flags)
    }

    /// A component of a vector or a row of a matrix, which has type `ty`.
    pub fn row(&mut self, place: Place, index: Index, ty: TypeId) -> Place {
        let (count, width) = match self.module.types.numeric(place.ty) {
            Some((_, Shape::Matrix(rows, columns))) => (rows as u16, columns as u16),
            shape => (shape.map_or(1, |(_, shape)| shape.count() as u16), 1),
        };
        if let Root::Variables(first) = place.root
            && self.settings.keeps_lane_addresses()
        {
            // The subscript takes the address of a lane.
            let variable = &mut self.function[first.offset(place.leaf)];
            variable.is_pinned |= !variable.is_matrix && variable.length.is_none();
        }
        if let Some(row) = self.function.bits(index.value).filter(|_| !index.is_dynamic) {
            let first = row.min(u64::from(count) - 1) as u16 * width;
            return place.pick(first..first + width, ty);
        }
        let starts: Lanes =
            (0..count).map(|row| place.part.as_ref().map_or(row * width, |part| part.lanes.get(row * width))).collect();
        let mut offset = self.look_up_offset(&starts, index.value);
        let is_whole_row = place.part.is_none();
        let mut row = place.pick(0..width, ty);
        let part = row.part.as_mut().expect("lanes were just picked");
        if let Some(earlier) = part.offset {
            offset = self.binary(Binary::Add, earlier, offset);
        }
        (part.offset, part.row) = (Some(offset), is_whole_row.then_some(index.value));
        row
    }

    /// `starts[index] - starts[0]`.
    fn look_up_offset(&mut self, starts: &[u16], index: Value) -> Value {
        let distance = |row: usize| u32::from(starts[row]).wrapping_sub(starts[0].into());
        let stride = if starts.len() > 1 { distance(1) } else { 1 };
        if (0..starts.len()).all(|row| distance(row) == stride.wrapping_mul(row as u32)) {
            let factor = self.integer(stride);
            return if stride == 1 { index } else { self.binary(Binary::Mul, index, factor) };
        }
        (1..starts.len()).fold(self.integer(0), |otherwise, row| {
            let (number, offset) = (self.integer(row as u32), self.integer(distance(row)));
            let is_row = self.emit(
                Op::Compare(Predicate::new(Domain::Unsigned, Predicate::EQUAL)),
                Type::BOOL,
                &[index, number],
            );
            self.select(is_row, offset, otherwise)
        })
    }
}
