//! Copies, flattening and initialization of structs and arrays.

use dxsig_flow::Command;
use dxsig_flow::ir::{self, Dxil, Storage, Value, Values};
use dxsig_sema::{Conversion, ExprId, ExprKind, Scalar, StructId, Type};
use smallvec::SmallVec;

use crate::Result;
use crate::layout::LeafShape;
use crate::lowerer::Lowerer;
use crate::place::{Place, Root};

/// Scalars and objects in order, each with its HLSL type.
pub(crate) type Components = SmallVec<[(Value, Scalar); 16]>;

/// Called with the same element of each of `N` places.
type Visitor<'v, 'a, const N: usize> = &'v mut dyn FnMut(&mut Lowerer<'a>, &[Place; N]) -> Result<()>;

impl<'a> Lowerer<'a> {
    /// Walks the scalars, vectors, matrices and objects of places of one type, in order.
    pub fn for_each_element<const N: usize>(&mut self, places: &[Place; N], visit: Visitor<'_, 'a, N>) -> Result<()> {
        let ty = places[0].ty;
        if let Some((element, length)) = self.layouts.as_array(ty) {
            // Refuse a huge array before any of it is walked.
            self.expect_steps(self.module.types.component_count(ty) as usize, places[0].span)?;
            let is_variable = |place: &Place| matches!(place.root, Root::Variables(_));
            let is_nested = self.layouts.as_array(element).is_some() && places.iter().any(is_variable);
            let outer = self.copies_nested_arrays;
            self.copies_nested_arrays |= is_nested;
            for index in 0..length {
                self.step(places[0].span)?;
                let elements = places.each_ref().map(|place| self.constant_element(place, index));
                self.for_each_element(&elements, visit)?;
            }
            self.copies_nested_arrays = outer;
            return Ok(());
        }
        match self.module.ty(ty) {
            Type::Struct(id) => self.nested(|this| this.for_each_field(places, id, visit)),
            Type::Void | Type::String => Ok(()),
            _ => visit(self, places),
        }
    }

    fn for_each_field<const N: usize>(
        &mut self,
        places: &[Place; N],
        id: StructId,
        visit: Visitor<'_, 'a, N>,
    ) -> Result<()> {
        self.step(places[0].span)?;
        if let Some(base) = self.module[id].base {
            self.for_each_field(places, base, visit)?;
        }
        for number in 0..self.module[id].fields.len() {
            let fields = places.each_ref().map(|place| self.field(place, id, number));
            self.for_each_element(&fields, visit)?;
        }
        Ok(())
    }

    pub fn copy(&mut self, target: &Place, source: &Place) -> Result<()> {
        self.for_each_element(&[*target, *source], &mut |this, [target, source]| {
            // A Boolean in an aggregate is copied as the integer that it is in memory, so an undefined one stays so.
            let value = if source.part.is_none() && !matches!(this.module.ty(source.ty), Type::Matrix(..)) {
                this.load_whole(source)?
            } else {
                this.load(source)?
            };
            this.store(target, value)
        })
    }

    /// Copies between places whose types may differ, as for an `out` argument.
    pub fn convert_into(&mut self, target: &Place, source: &Place) -> Result<()> {
        if target.ty == source.ty {
            return self.copy(target, source);
        }
        if self.layouts.is_aggregate(target.ty) || self.layouts.is_aggregate(source.ty) {
            let mut components = Components::new();
            self.flatten_place(source, &mut components)?;
            return self.fill(target, &components);
        }
        let value = self.load(source)?;
        let value = self.convert(value, source.ty, target.ty);
        self.store(target, value)
    }

    fn flatten_value(&mut self, value: Value, scalar: Scalar, components: &mut Components) {
        components.extend(self.lanes(value).into_iter().map(|lane| (lane, scalar)));
    }

    fn flatten_place(&mut self, place: &Place, components: &mut Components) -> Result<()> {
        self.for_each_element(std::array::from_ref(place), &mut |this, [element]| {
            let value = this.load(element)?;
            this.flatten_value(value, this.layouts.scalar(element.ty), components);
            Ok(())
        })
    }

    /// The components of some expressions, one after the other.
    pub fn flatten(&mut self, operands: &[ExprId]) -> Result<Components> {
        let mut components = Components::new();
        for &operand in operands {
            let ty = self.module[operand].ty;
            if self.layouts.is_aggregate(ty) {
                let place = self.place(operand)?;
                self.flatten_place(&place, &mut components)?;
            } else {
                let value = self.value(operand)?;
                self.flatten_value(value, self.layouts.scalar(ty), &mut components);
            }
        }
        Ok(components)
    }

    /// The components of an initializer list or a flat cast. Other expressions give `None` and are not evaluated.
    pub fn listed_components(&mut self, expression: ExprId) -> Result<Option<Components>> {
        match self.module[expression].kind {
            ExprKind::Construct(operands) => self.flatten(&self.module[operands]).map(Some),
            ExprKind::Convert(Conversion::Flat, operand) => self.flatten(&[operand]).map(Some),
            _ => Ok(None),
        }
    }

    /// A value of type `ty` from the next components.
    pub fn assemble(&mut self, ty: dxsig_sema::TypeId, components: &mut dyn Iterator<Item = (Value, Scalar)>) -> Value {
        let (ir_type, scalar) = (self.layouts.ir_type(ty), self.layouts.scalar(ty));
        let lane = |_| match components.next() {
            // `(S)0` also reaches the resources in a struct, and leaves them undefined.
            Some((value, from)) if (self.type_of(value) == ir_type) || ir_type != ir::Type::HANDLE => {
                self.cast(value, from, scalar)
            }
            _ => self.function.undefined(ir_type.element()),
        };
        let lanes: Values = (0..ir_type.lanes).map(lane).collect();
        self.gather(&lanes)
    }

    /// Stores components in order. A single one is repeated.
    pub fn fill(&mut self, target: &Place, components: &[(Value, Scalar)]) -> Result<()> {
        let mut components = components.iter().copied().cycle();
        self.for_each_element(std::array::from_ref(target), &mut |this, [element]| {
            let value = this.assemble(element.ty, &mut components);
            this.store(element, value)
        })
    }

    /// Stores the components of `source` in the first ones of `target`, which may have more.
    pub fn copy_to_start(&mut self, target: &Place, source: &Place) -> Result<()> {
        let mut components = Components::new();
        self.flatten_place(source, &mut components)?;
        let mut components = components.into_iter();
        self.for_each_element(std::array::from_ref(target), &mut |this, [element]| {
            let element = match components.len() as u32 {
                0 => return Ok(()),
                left if left >= this.module.types.component_count(element.ty) => *element,
                left => {
                    (*element).pick(0..left as u16, dxsig_sema::TypeId::vector(this.layouts.scalar(element.ty), left))
                }
            };
            let value = this.assemble(element.ty, &mut components);
            this.store(&element, value)
        })
    }

    /// Makes constant components the first value of new variables, which takes no instructions.
    pub fn fill_initial(&mut self, target: &Place, components: &[(Value, Scalar)]) -> Result<()> {
        let mut components = components.iter().copied().cycle();
        self.for_each_element(std::array::from_ref(target), &mut |this, [element]| {
            let value = this.assemble(element.ty, &mut components);
            let value = this.value_for_memory(value);
            if let Root::Variables(first) = element.root {
                this.function[first.offset(element.leaf)].initial.push(value);
            }
            Ok(())
        })
    }

    pub fn are_constant(&self, components: &[(Value, Scalar)]) -> bool {
        components.iter().all(|&(value, _)| self.function.is_constant(value))
    }

    /// Evaluates an expression of any type into a place of that type.
    pub fn evaluate_into(&mut self, target: &Place, expression: ExprId) -> Result<()> {
        if !self.layouts.is_aggregate(target.ty) {
            let value = self.value(expression)?;
            return self.store(target, value);
        }
        if let Some(components) = self.listed_components(expression)? {
            return self.fill(target, &components);
        }
        let source = self.place(expression)?;
        self.copy(target, &source)
    }

    /// Reads the chosen leaves of a place in a way that no pass removes. An unknown index stands for each array.
    pub fn keep_alive(&mut self, place: &Place, is_chosen: impl Fn(&LeafShape) -> bool) -> Result<()> {
        let mut leaves = Vec::new();
        self.layouts.for_each_leaf(place.ty, &mut |leaf| leaves.push(leaf));
        let unknown = self.call(Dxil::Query, ir::Type::I32, &[]);
        for (number, leaf) in (place.leaf..).zip(leaves).filter(|(_, leaf)| is_chosen(leaf)) {
            let index = leaf.length.map(|_| unknown).or(place.index);
            let has_dynamic_index = index.is_some();
            let value = self.load(&Place { ty: leaf.element, leaf: number, index, has_dynamic_index, ..*place })?;
            self.command(Command::Other, ir::Type::VOID, &[value]);
        }
        Ok(())
    }

    /// A new local variable that holds a copy of `source`.
    pub fn copy_to_local(&mut self, source: &Place) -> Result<Place> {
        let copy = self.allocate(source.ty, Storage::Local, source.span)?;
        self.copy(&copy, source)?;
        Ok(copy)
    }
}
