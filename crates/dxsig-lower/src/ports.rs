//! Loads and stores of the parameters that are tied to signatures.
//!
//! Where an output is stored decides what it depends on. DXC stores an `out` leaf at each assignment unless it is ever
//! read, in which case it lives in a local that is stored once at the end. That is known only afterwards, so both are
//! lowered, and [`Lowerer::close_ports`] erases the one that does not apply.

use dxsig_container::{SemanticKind, SignatureKind};
use dxsig_flow::ir::{Dxil, Op, Port, Storage, Type, Value, Values, Variable};
use dxsig_flow::{Command, Signature};
use dxsig_interface::{Binding, ElementId, Leaf, ParameterBindings, ParameterRole, unreadable_system_value};
use dxsig_sema::{Direction, Orientation, Parameter, Shape};

use dxsig_syntax::{Diagnostic, Span};

use crate::Result;
use crate::layout::stored;
use crate::lowerer::{Lowerer, error};
use crate::place::{Lanes, Part, Place, Root};

/// One parameter or result of the entry point.
pub(crate) struct Ports<'a> {
    bindings: &'a ParameterBindings,
    direction: Direction,
    /// The local that an `out` or `inout` parameter, a matrix, or an array of render targets may turn out to live in.
    shadow: Option<Place>,
    states: Vec<LeafState>,
}

#[derive(Default)]
struct LeafState {
    /// An input that is no array is loaded once, at the start.
    input: Option<Value>,
    is_read: bool,
    is_written: bool,
    /// The output stores at assignments.
    direct_stores: Vec<Value>,
    /// Each load from the shadow, with the input that replaces it if the leaf is stored directly.
    loads: Vec<(Value, Value)>,
}

impl Ports<'_> {
    /// Whether the outermost index chooses a vertex or primitive.
    pub fn has_vertices(&self) -> bool {
        !matches!(self.bindings.role, ParameterRole::Plain | ParameterRole::Stream(_) | ParameterRole::Payload)
    }

    pub fn is_payload(&self) -> bool {
        self.bindings.role == ParameterRole::Payload
    }

    pub fn is_output(&self) -> bool {
        self.direction != Direction::In
    }
}

pub(crate) fn port(element: ElementId, column: u16) -> Port {
    let signature = match element.signature {
        SignatureKind::Input => Signature::Input,
        SignatureKind::Output => Signature::Output,
        SignatureKind::PatchConstant => Signature::PatchConstant,
    };
    Port { signature, element: element.index as u16, column: column as u8 }
}

/// One scalar of a leaf in its signature.
#[derive(Clone, Copy)]
struct Cell {
    port: Port,
    row: Value,
}

impl<'a> Lowerer<'a> {
    /// Makes the place of a parameter, and loads the inputs that DXC loads at the start.
    pub fn open_ports(
        &mut self,
        parameter: &Parameter,
        bindings: &'a ParameterBindings,
        may_be_read: bool,
    ) -> Result<Place> {
        let (ty, span) = (parameter.ty.id, parameter.span);
        let is_stored_late = |leaf: &Leaf| match leaf.write {
            Some(Binding::Rows(_)) => true,
            Some(_) => {
                bindings.role == ParameterRole::Plain && matches!(self.module.ty(leaf.ty), dxsig_sema::Type::Matrix(..))
            }
            None => false,
        };
        let shadow = (may_be_read || bindings.leaves.iter().any(is_stored_late))
            .then(|| self.allocate(ty, Storage::Local, span))
            .transpose()?;
        let number = self.ports.len();
        let states = bindings.leaves.iter().map(|_| LeafState::default()).collect();
        self.ports.push(Ports { bindings, direction: parameter.direction, shadow, states });
        let place = Place::new(Root::Ports(number as u32, None), ty, span);
        if bindings.role == ParameterRole::Plain && parameter.direction != Direction::Out {
            self.for_each_element(&[place, shadow.unwrap_or(place)], &mut |this, [element, _]| {
                if element.index.is_none() || shadow.is_some() {
                    let value = this.load_input(element, number, None)?;
                    this.ports[number].states[element.leaf as usize].input = element.index.is_none().then_some(value);
                    this.shadow_variable(number, element)
                        .map(|variable| this.store_variable(element, variable, value))
                        .transpose()?;
                }
                Ok(())
            })?;
        }
        Ok(place)
    }

    pub fn is_output(&self, place: &Place) -> bool {
        matches!(place.root, Root::Ports(parameter, _) if self.ports[parameter as usize].is_output())
    }

    fn leaf(&self, parameter: usize, place: &Place) -> &'a Leaf {
        &self.ports[parameter].bindings.leaves[place.leaf as usize]
    }

    fn shadow_variable(&self, parameter: usize, place: &Place) -> Option<Variable> {
        let Root::Variables(first) = self.ports[parameter].shadow.as_ref()?.root else { return None };
        Some(first.offset(place.leaf))
    }

    /// The element, row and column of one lane.
    fn cell(&mut self, leaf: &Leaf, binding: &Binding, place: &Place, lane: u16) -> Option<Cell> {
        let (rows, row, column) = match (self.module.types.numeric(leaf.ty)?.1, leaf.orientation) {
            (Shape::Matrix(rows, columns), Orientation::RowMajor) => {
                (rows, lane / columns as u16, lane % columns as u16)
            }
            // When DXC copies an array of arrays, it cuts the columns into pieces of the length of a row.
            (Shape::Matrix(rows, columns), Orientation::ColumnMajor) if self.copies_nested_arrays => {
                let position = lane % columns as u16 * rows as u16 + lane / columns as u16;
                (columns, position / columns as u16, position % columns as u16)
            }
            (Shape::Matrix(_, columns), Orientation::ColumnMajor) => {
                (columns, lane % columns as u16, lane / columns as u16)
            }
            _ => (1, 0, lane),
        };
        let row = self.integer(row.into());
        match binding {
            Binding::Element(element) if rows == 1 => {
                Some(Cell { port: port(*element, column), row: place.index.unwrap_or(row) })
            }
            Binding::Element(element) => {
                Some(Cell { port: port(*element, column), row: self.scaled_sum(place, rows, row) })
            }
            Binding::Rows(elements) => {
                Some(Cell { port: port(*elements.get(self.function.bits(place.index?)? as usize)?, column), row })
            }
            Binding::SystemValue(_) => None,
        }
    }

    /// Whether DXC's validator refuses a cell. It allows one column too many.
    fn is_outside_element(&self, cell: Cell) -> bool {
        let elements = self.interface.shader.signature(SignatureKind::ALL[cell.port.signature as usize]);
        let element = &elements[usize::from(cell.port.element)];
        self.function.bits(cell.row) >= Some(element.indices.len() as u64) || cell.port.column > element.columns
    }

    /// A load or store of a cell.
    fn access(&mut self, op: fn(Port) -> Op, cell: Cell, ty: Type, rest: &[Value], span: Span) -> Value {
        let operands: Values = [cell.row].iter().chain(rest).copied().collect();
        let access = self.emit(op(cell.port), ty, &operands);
        if self.copies_nested_arrays && self.is_outside_element(cell) {
            let error = Diagnostic::error("DXC cannot copy this array of arrays of column-major matrices");
            self.invalid_accesses.push((access, error.at(span).help("make it `row_major`, or give it one dimension")));
        }
        access
    }

    fn load_input(&mut self, place: &Place, parameter: usize, vertex: Option<Value>) -> Result<Value> {
        let (leaf, ty) = (self.leaf(parameter, place), stored(self.layouts.ir_type(place.whole())));
        let Some(binding) = &leaf.read else { return Ok(self.function.undefined(ty)) };
        let vertex = vertex.unwrap_or_else(|| self.absent());
        let lane = |lane: u16| match (self.cell(leaf, binding, place, lane), binding) {
            (Some(cell), _) => self.access(Op::LoadInput, cell, ty.element(), &[vertex], place.span),
            (None, Binding::SystemValue(SemanticKind::ViewId)) => self.call(Dxil::ViewId, ty.element(), &[]),
            // A culled primitive has no pixels.
            (None, Binding::SystemValue(SemanticKind::CullPrimitive)) => self.function.constant(ty.element(), 0),
            (None, Binding::SystemValue(kind)) => {
                let operands = [self.integer(*kind as u32), self.integer(lane.into())];
                self.call(Dxil::SystemValue, ty.element(), &operands)
            }
            (None, _) => self.function.undefined(ty.element()),
        };
        let lanes: Values = (0..ty.lanes).map(lane).collect();
        if let Binding::SystemValue(kind) = *binding
            && let Some(error) = unreadable_system_value(&self.module.types, kind, leaf.ty)
        {
            self.invalid_accesses.extend(lanes.iter().map(|&lane| (lane, error.clone().at(place.span))));
        }
        Ok(self.gather(&lanes))
    }

    pub fn load_port(&mut self, place: &Place, parameter: usize, vertex: Option<Value>) -> Result<Value> {
        let role = self.ports[parameter].bindings.role;
        match role {
            ParameterRole::Payload => {
                let leaf = self.integer(place.leaf);
                let ty = stored(self.layouts.ir_type(place.whole()));
                return Ok(self.call(Dxil::LoadPayload, ty, &[leaf, place.index.unwrap_or(leaf)]));
            }
            ParameterRole::Plain | ParameterRole::InputVertices | ParameterRole::OutputPatch => {}
            _ => return Err(error("this output cannot be read", place.span)),
        }
        let input = match self.ports[parameter].states[place.leaf as usize].input {
            Some(input) => input,
            None => self.load_input(place, parameter, vertex)?,
        };
        let Some(variable) = self.shadow_variable(parameter, place) else { return Ok(input) };
        let load = self.load_variable(place, variable);
        let state = &mut self.ports[parameter].states[place.leaf as usize];
        state.is_read = true;
        state.loads.push((load, input));
        Ok(load)
    }

    pub fn store_port(&mut self, place: &Place, parameter: usize, vertex: Option<Value>, value: Value) -> Result<()> {
        if self.ports[parameter].bindings.role == ParameterRole::MeshIndices {
            let operands = [vertex.unwrap_or(value), value];
            self.command(Command::EmitIndices, Type::VOID, &operands);
            return Ok(());
        } else if !self.ports[parameter].is_output() {
            return Err(error("this input cannot be assigned to", place.span));
        }
        let stores = match place.part {
            Some(part @ Part { offset: Some(offset), .. }) => {
                self.store_chosen_lanes(place, (part, offset), parameter, vertex, value)
            }
            _ => self.store_output(place, parameter, vertex, value),
        };
        if let Some(variable) = self.shadow_variable(parameter, place) {
            self.store_variable(place, variable, value)?;
            let state = &mut self.ports[parameter].states[place.leaf as usize];
            // clang loads a vector before it assigns to a swizzle of it.
            state.is_read |= place.part.as_ref().is_some_and(|part| part.is_swizzle);
            state.is_written = true;
            state.direct_stores.extend(stores);
        }
        Ok(())
    }

    /// A column must be a constant, so DXC switches over all that a variable offset can choose.
    fn store_chosen_lanes(
        &mut self,
        place: &Place,
        (part, offset): (Part, Value),
        parameter: usize,
        vertex: Option<Value>,
        value: Value,
    ) -> Values {
        let count = self.layouts.ir_type(part.whole).lanes - part.lanes.iter().max().unwrap_or(0);
        let shifts = (0..count).step_by(part.lanes.iter().count());
        let operands: Values =
            [offset].into_iter().chain(shifts.clone().map(|shift| self.integer(shift.into()))).collect();
        let blocks: Vec<_> = operands.iter().map(|_| self.function.add_block()).collect();
        self.switch_on(&operands, &blocks);
        let mut stores = Values::new();
        for (shift, &block) in shifts.zip(&blocks[1..]) {
            self.block = block;
            if self.is_reachable() {
                let whole = Place { ty: part.whole, part: None, ..*place };
                let chosen =
                    whole.pick(part.lanes.iter().map(|lane| lane + shift).collect::<Lanes>().into_iter(), place.ty);
                stores.extend(self.store_output(&chosen, parameter, vertex, value));
            }
            self.continue_in(blocks[0]);
        }
        stores
    }

    /// Stores to the signature, and returns the instructions that do so.
    fn store_output(&mut self, place: &Place, parameter: usize, vertex: Option<Value>, value: Value) -> Values {
        let leaf = self.leaf(parameter, place);
        let (Some(binding), mut stores) = (&leaf.write, Values::new()) else { return Values::new() };
        self.mark_precise(value, leaf.precise);
        let all = 0..self.layouts.ir_type(place.whole()).lanes;
        let lanes: Lanes = place.part.map_or_else(|| all.collect(), |part| part.lanes.iter().collect());
        let vertex = vertex.unwrap_or_else(|| self.absent());
        for (lane, scalar) in lanes.into_iter().zip(self.lanes(value)) {
            let Some(cell) = self.cell(leaf, binding, place, lane) else { continue };
            stores.push(self.access(Op::StoreOutput, cell, Type::VOID, &[vertex, scalar], place.span));
            if let Some(variable) =
                self.clip_position.filter(|_| cell.port == port(self.interface.clip_planes[0].position, lane))
            {
                let operands = [self.integer(0), self.integer(lane.into()), scalar];
                self.emit(Op::Store(variable), Type::VOID, &operands);
            }
        }
        stores
    }

    /// Decides for each leaf of a parameter whether it was stored at its assignments, or is stored now.
    pub fn close_ports(&mut self, parameter: usize) -> Result<()> {
        let Some(shadow @ Place { root: Root::Variables(first), .. }) = self.ports[parameter].shadow.take() else {
            return Ok(());
        };
        let Ports { bindings, direction, .. } = self.ports[parameter];
        let mut is_stored_now = Vec::new();
        for (number, (leaf, state)) in
            (0..).zip(bindings.leaves.iter().zip(std::mem::take(&mut self.ports[parameter].states)))
        {
            let data = &self.function[first.offset(number)];
            let is_matrix = data.is_matrix && data.length.is_none();
            let is_direct = match direction {
                _ if is_matrix || matches!(leaf.write, Some(Binding::Rows(_))) => false,
                Direction::InOut => state.is_read && state.is_written,
                _ => !state.is_read,
            };
            if is_direct {
                // Reads of such an `inout` leaf always see the input.
                state.loads.into_iter().for_each(|(load, input)| self.function.replace(load, input));
            } else {
                state.direct_stores.into_iter().for_each(|store| self.function.erase(store));
            }
            // DXC never stores an `inout` matrix.
            let is_lost = is_matrix && direction == Direction::InOut;
            is_stored_now.push(!is_direct && (state.is_written || direction == Direction::InOut) && !is_lost);
        }
        self.for_each_element(&[shadow], &mut |this, [element]| {
            if is_stored_now[element.leaf as usize] {
                let mut value = this.load_whole(element)?;
                // A matrix passes through registers, which turns each undefined `bool` into false.
                if matches!(this.module.ty(element.ty), dxsig_sema::Type::Matrix(..)) {
                    let converted = this.value_from_memory(value, this.layouts.ir_type(element.ty));
                    value = this.value_for_memory(converted);
                }
                this.store_output(element, parameter, None, value);
            }
            Ok(())
        })
    }
}
