//! Loads and stores of scalars, vectors, matrices and objects.

use dxsig_flow::ir::{self, Binary, Cast, Dxil, Op, Position, Storage, Type, Value, Values, Variable, VariableData};
use dxsig_interface::ResourceKey;

use crate::Result;
use crate::layout::stored;
use crate::lowerer::{Lowerer, error};
use crate::place::{Lanes, Part, Place, ResourceElement, Root};

impl Lowerer<'_> {
    pub fn load(&mut self, place: &Place) -> Result<Value> {
        let value = match (&place.part, place.root) {
            (None, Root::Value(value)) => return Ok(value),
            (None, _) => self.load_whole(place)?,
            (Some(part), _) if part.offset.is_none() => {
                let whole = self.load_whole(place)?;
                let whole = self.value_from_memory(whole, self.layouts.ir_type(part.whole));
                let selected = self.select_lanes(whole, &part.lanes);
                let lanes = self.type_of(selected).lanes;
                // To swizzle a scalar, clang shuffles twice. That can make an arm too costly for a select.
                let is_shuffled_twice = part.is_swizzle && lanes > 1 && !self.type_of(whole).is_vector();
                if is_shuffled_twice { self.shuffle(selected, &Lanes::from_elem(0, lanes.into())) } else { selected }
            }
            (Some(part), _) => {
                self.load_uniform_row(place).map_or_else(|| self.load_variable_lanes(place, part), Ok)?
            }
        };
        Ok(self.value_from_memory(value, self.layouts.ir_type(place.ty)))
    }

    fn load_variable_lanes(&mut self, place: &Place, part: &Part) -> Result<Value> {
        let (variable, index) = match self.addressable_variable(place) {
            Some(variable) => (variable, self.address(place, variable)),
            None => self.spill(place)?,
        };
        let ty = self.function[variable].ty.element();
        let lanes: Values = self
            .lane_numbers(part, variable)
            .into_iter()
            .map(|lane| self.emit(Op::Load(variable), ty, &[index, lane]))
            .collect();
        Ok(self.gather(&lanes))
    }

    pub fn store(&mut self, place: &Place, value: Value) -> Result<()> {
        // DXC loses `precise` on static variables.
        self.mark_precise(value, place.is_precise && self.storage_of(place) != Some(Storage::Static));
        let value = self.value_for_memory(value);
        let value = place.bit_width.map_or(value, |width| self.cut_to_width(value, width, place));
        match place.root {
            Root::Variables(first) => self.store_variable(place, first.offset(place.leaf), value),
            Root::Ports(parameter, vertex) => self.store_port(place, parameter as usize, vertex, value),
            Root::Resource(element) => {
                let mut operands = self.resource_operands(place, element);
                operands.push(value);
                self.call(Dxil::BufferStore, Type::VOID, &operands);
                Ok(())
            }
            Root::Value(_) | Root::Global(_) | Root::Constants(_) => {
                Err(error("this cannot be assigned to", place.span))
            }
        }
    }

    pub fn mark_precise(&mut self, value: Value, is_precise: bool) {
        if is_precise {
            self.call(Dxil::Precise, Type::VOID, &[value]);
        }
    }

    pub fn value_for_memory(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        if stored(ty) == ty { value } else { self.emit(Op::Cast(Cast::ZeroExtend), stored(ty), &[value]) }
    }

    pub fn value_from_memory(&mut self, value: Value, ty: Type) -> Value {
        if ty.scalar == ir::Scalar::Bool && self.type_of(value) != ty { self.is_nonzero(value) } else { value }
    }

    /// A value once it was stored and loaded. A Boolean is an integer there, which does not fold away for whole vectors.
    pub fn through_memory(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        let kept = if self.function.keeps_vectors && ty.is_vector() { self.value_for_memory(value) } else { value };
        self.value_from_memory(kept, ty)
    }

    /// What a bit-field keeps of a value.
    fn cut_to_width(&mut self, value: Value, width: u8, place: &Place) -> Value {
        let ty = self.type_of(value);
        let unused = ty.scalar.width().saturating_sub(width.into()).min(ty.scalar.width() - 1);
        if self.layouts.scalar(place.ty).is_signed() {
            let unused = self.function.constant(ty, unused.into());
            let raised = self.binary(Binary::Shl, value, unused);
            return self.binary(Binary::AShr, raised, unused);
        }
        let mask = self.function.constant(ty, u64::MAX >> (64 - ty.scalar.width() + unused));
        self.binary(Binary::And, value, mask)
    }

    /// The whole element that a place is part of, as it is in memory.
    pub fn load_whole(&mut self, place: &Place) -> Result<Value> {
        let ty = stored(self.layouts.ir_type(place.whole()));
        Ok(match place.root {
            Root::Value(value) => value,
            Root::Variables(first) => self.load_variable(place, first.offset(place.leaf)),
            Root::Global(global) if ty == Type::HANDLE => {
                self.handle(place, ResourceKey::of_object(self.module, global, place.component))?
            }
            Root::Constants(view) if ty == Type::HANDLE => self.handle_in_view(place, view)?,
            Root::Global(_) | Root::Constants(_) => self.load_uniform(place),
            Root::Resource(element) => self.load_from_resource(place, element, ty),
            Root::Ports(parameter, vertex) => self.load_port(place, parameter as usize, vertex)?,
        })
    }

    fn load_from_resource(&mut self, place: &Place, element: ResourceElement, ty: Type) -> Value {
        let operands = self.resource_operands(&Place { part: None, ..*place }, element);
        let dxil = if element.is_texture { Dxil::TextureLoad } else { Dxil::BufferLoad };
        match element.copied_at.filter(|_| place.index.is_none_or(|index| self.function.is_constant(index))) {
            Some(copy) => *self.copied_leaves.entry((copy, place.leaf, place.index)).or_insert_with(|| {
                self.function.emit(Position::Before(copy), Op::Dxil(dxil), ty, &operands, self.flags)
            }),
            None => self.call(dxil, ty, &operands),
        }
    }

    /// Lets a place stand for a copy of itself. DXC loads all of a buffer's element where it is copied, so the leaves that
    /// turn out to be used are loaded here.
    pub fn as_copy(&mut self, mut place: Place) -> Place {
        if let Root::Resource(ResourceElement { copied_at: position @ None, .. }) = &mut place.root {
            *position = Some(self.emit(Op::Placeholder, Type::VOID, &[]));
        }
        place
    }

    pub fn load_variable(&mut self, place: &Place, variable: Variable) -> Value {
        self.keep_precise_apart(place, variable);
        let operands = [self.address(place, variable), self.absent()];
        self.emit(Op::Load(variable), self.function[variable].ty, &operands)
    }

    pub fn store_variable(&mut self, place: &Place, variable: Variable, value: Value) -> Result<()> {
        let index = self.address(place, variable);
        self.keep_precise_apart(place, variable);
        let data = &mut self.function[variable];
        // In shader model 6.9, LLVM cannot tell which lane of a minimum-precision vector an address means.
        let is_padded = self.settings.keeps_vectors() && self.layouts.scalar(place.ty).is_min_precision();
        // A swizzle of all lanes is stored whole.
        let is_partial = place.part.is_some_and(|part| part.lanes.iter().count() < data.ty.lanes.into());
        data.is_pinned |= (is_padded || self.settings.keeps_lane_addresses()) && is_partial && !data.is_matrix;
        match &place.part {
            None => self.store_element(variable, index, value),
            Some(part) if part.offset.is_none() || self.is_addressable(variable) => {
                self.store_lanes(variable, index, part, value)
            }
            Some(part) => {
                let (copy, first) = self.spill(&Place { root: Root::Variables(variable), leaf: 0, ..*place })?;
                self.store_lanes(copy, first, part, value);
                let all = self.absent();
                let whole = self.emit(Op::Load(copy), self.function[copy].ty, &[first, all]);
                self.store_element(variable, index, whole);
            }
        }
        Ok(())
    }

    /// DXC gives each component of a `precise` variable its own memory. For floats, only optimization takes that away.
    fn keep_precise_apart(&mut self, place: &Place, variable: Variable) {
        let data = &mut self.function[variable];
        if place.is_precise && data.length.is_none() && !data.is_matrix {
            data.is_split = true;
            let is_kept = data.storage == Storage::Local && data.ty.scalar.is_float();
            data.is_pinned |= is_kept && self.settings.optimization_level == 0;
        }
    }

    pub fn store_element(&mut self, variable: Variable, index: Value, value: Value) {
        let all = self.absent();
        self.emit(Op::Store(variable), Type::VOID, &[index, all, value]);
    }

    fn store_lanes(&mut self, variable: Variable, index: Value, part: &Part, value: Value) {
        for (lane, scalar) in self.lane_numbers(part, variable).into_iter().zip(self.lanes(value)) {
            self.emit(Op::Store(variable), Type::VOID, &[index, lane, scalar]);
        }
    }

    /// The index of a place in its variable.
    pub fn address(&mut self, place: &Place, variable: Variable) -> Value {
        self.function[variable].has_dynamic_index |= place.has_dynamic_index;
        place.index.unwrap_or_else(|| self.integer(0))
    }

    pub fn lane_numbers(&mut self, part: &Part, variable: Variable) -> Values {
        let data = &mut self.function[variable];
        data.has_dynamic_lane |= part.offset.is_some();
        let is_vector = data.ty.is_vector();
        // An undefined lane would stand for the whole element. A mask, which is free, turns one into zero.
        let offset = part.offset.map(|offset| {
            let operands = [offset, self.integer(u32::MAX >> 1)];
            let may_stay = self.function.keeps_vectors || self.function.is_constant(offset);
            let mask = Op::Binary(Binary::And);
            if may_stay {
                self.function.emit(self.here(), mask, Type::I32, &operands, ir::Flags::ADDRESS)
            } else {
                offset
            }
        });
        let number = |lane: u16| match (self.integer(lane.into()), offset) {
            _ if !is_vector => self.absent(),
            (_, Some(offset)) if lane == 0 => offset,
            (lane, Some(offset)) => self.binary(Binary::Add, offset, lane),
            (lane, None) => lane,
        };
        part.lanes.iter().map(number).collect()
    }

    /// Whether a lane can be addressed in place. DXC copies a local matrix to an array each time instead.
    fn is_addressable(&self, variable: Variable) -> bool {
        let data = &self.function[variable];
        !data.is_matrix || data.storage != Storage::Local && (data.length.is_some() || data.storage != Storage::Static)
    }

    fn addressable_variable(&self, place: &Place) -> Option<Variable> {
        let Root::Variables(first) = place.root else { return None };
        Some(first.offset(place.leaf)).filter(|&variable| self.is_addressable(variable))
    }

    /// Copies a whole element to a new variable, and returns that with its index.
    fn spill(&mut self, place: &Place) -> Result<(Variable, Value)> {
        let whole = self.load_whole(place)?;
        let variable = self.function.add_variable(VariableData::new(self.type_of(whole), None, Storage::Local));
        let first = self.integer(0);
        self.store_element(variable, first, whole);
        Ok((variable, first))
    }

    pub fn resource_operands(&mut self, place: &Place, element: ResourceElement) -> SmallOperands {
        let (leaf, offset) = (self.integer(place.leaf), place.part.as_ref().and_then(|part| part.offset));
        [element.handle, element.coordinates, element.level, leaf]
            .into_iter()
            .chain(place.index)
            .chain(offset)
            .collect()
    }

    /// Whether nothing can change what a place holds.
    pub fn is_immutable(&self, place: &Place) -> bool {
        match place.root {
            Root::Value(_) | Root::Global(_) | Root::Constants(_) => true,
            Root::Resource(element) => !element.is_writable,
            Root::Variables(_) => self.storage_of(place) == Some(Storage::Constant),
            Root::Ports(parameter, _) => self.ports[parameter as usize].is_payload(),
        }
    }

    /// The storage of a place's variables, if it has any.
    pub fn storage_of(&self, place: &Place) -> Option<Storage> {
        let Root::Variables(first) = place.root else { return None };
        let has_leaves = self.module.types.component_count(place.ty) > 0;
        Some(if has_leaves { self.function[first.offset(place.leaf)].storage } else { Storage::Local })
    }
}

type SmallOperands = smallvec::SmallVec<[Value; 8]>;
