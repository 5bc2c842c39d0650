//! An entry point or patch constant function: its parameters on the way in, and its outputs on the way out.

use dxsig_flow::ir::{Block, Dxil, Flags, Op, Storage, Type, VariableData};
use dxsig_interface::{FunctionBindings, ParameterBindings, ParameterRole};
use dxsig_sema::{Direction, LocalId, Parameter, TypeId};

use crate::Result;
use crate::lowerer::Lowerer;
use crate::place::{Place, Root};
use crate::ports::port;

impl<'a> Lowerer<'a> {
    /// Lowers the entry point, and beside it the patch constant function if there is one.
    pub fn shader(&mut self) -> Result<()> {
        let Some(patch_constant_function) = &self.interface.patch_constant_function else {
            return self.entry_point(&self.interface.entry, &[]);
        };
        let [first, second, end] = [(); 3].map(|()| self.function.add_block());
        self.terminate(Op::Fork, &[], &[first, second], Flags::empty());
        for (block, bindings) in [(first, &self.interface.entry), (second, patch_constant_function)] {
            self.block = block;
            self.entry_point(bindings, &[end])?;
        }
        self.block = end;
        self.terminate(Op::Return, &[], &[], Flags::empty());
        Ok(())
    }

    fn entry_point(&mut self, bindings: &'a FunctionBindings, after: &[Block]) -> Result<()> {
        let (id, function) = (bindings.function, &self.module[bindings.function]);
        self.ports.clear();
        let has_planes = !self.interface.clip_planes.is_empty();
        self.clip_position = has_planes
            .then(|| self.function.add_variable(VariableData::new(Type::F32.with_lanes(4), None, Storage::Local)));

        self.enter(id);
        for (number, (parameter, bindings)) in function.parameters.iter().zip(&bindings.parameters).enumerate() {
            self.bind_parameter(LocalId::new(number), parameter, bindings)?;
        }
        let output = self.open_ports(&function.result, &bindings.result, false)?;
        // A struct is stored at each `return`, but a scalar, vector or matrix once, after all paths have joined.
        let is_stored_at_return = self.layouts.is_aggregate(output.ty);
        self.frames[0].result = is_stored_at_return.then_some(output);
        if self.settings.has_writable_uniforms {
            self.copy_assigned_uniforms()?;
        }
        self.initialize_globals()?;
        let result = self.function_body(function.span)?;
        if !is_stored_at_return && output.ty != TypeId::VOID {
            self.copy(&output, &result)?;
        }
        self.copy_out_locals()?;
        (0..self.ports.len()).try_for_each(|parameter| self.close_ports(parameter))?;
        self.store_clip_distances()?;
        self.terminate(Op::Return, &[], after, Flags::empty());
        self.leave();
        Ok(())
    }

    fn bind_parameter(&mut self, local: LocalId, parameter: &Parameter, bindings: &'a ParameterBindings) -> Result<()> {
        let is_plain = bindings.role == ParameterRole::Plain;
        let place = self.open_ports(parameter, bindings, is_plain && parameter.direction != Direction::In)?;
        let is_input = !self.is_output(&place);
        if is_input && !self.layouts.is_aggregate(place.ty) && bindings.role != ParameterRole::Payload {
            let value = self.load(&place)?;
            return self.bind_value(local, value);
        }
        if is_plain && parameter.direction == Direction::Out && self.writes.is_read(self.frame().function, local) {
            return self.redirect_to_local(local, place);
        }
        let is_copied = is_input && self.writes.needs_memory(self.frame().function, local);
        let place = if is_copied { self.copy_to_local(&place)? } else { place };
        self.bind(local, place);
        Ok(())
    }

    /// Each `[clipplanes]` distance is the dot product of the position and a plane.
    fn store_clip_distances(&mut self) -> Result<()> {
        let Some(variable) = self.clip_position.take() else { return Ok(()) };
        for plane in &self.interface.clip_planes {
            let expression = self.module[plane.plane];
            let position = self.load(&Place::new(Root::Variables(variable), expression.ty, expression.span))?;
            let operands = [position, self.value(plane.plane)?];
            let distance = self.call(Dxil::Dot4, Type::F32, &operands);
            let operands = [self.integer(0), self.absent(), distance];
            self.emit(Op::StoreOutput(port(plane.distance, 0)), Type::VOID, &operands);
        }
        Ok(())
    }
}
