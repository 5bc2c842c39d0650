//! Loads from constant buffers, and the handles of global resources.

use dxsig_flow::ir::{self, Dxil, Flags, Op, Position, Type, Value, Values};
use dxsig_interface::{MemberUse, ResourceKey, Route};
use dxsig_sema::{Direction, GlobalId, Orientation, Shape};

use crate::Result;
use crate::layout::stored;
use crate::lowerer::{Lowerer, error};
use crate::place::{Place, Root};

impl Lowerer<'_> {
    /// Under `-Gec`, each uniform that is assigned to becomes a static variable that starts as a copy of it.
    pub fn copy_assigned_uniforms(&mut self) -> Result<()> {
        for id in self.writes.assigned_globals() {
            let uniform = match self.module[id].storage {
                dxsig_sema::Storage::Uniform(_) => self.global(id, self.module[id].span)?,
                _ => continue,
            };
            if uniform.root == Root::Global(id) {
                let copy = Place {
                    orientation: uniform.orientation,
                    ..self.allocate(uniform.ty, ir::Storage::Static, uniform.span)?
                };
                self.copy(&copy, &uniform)?;
                self.globals[id.index()] = Some(copy);
            }
        }
        Ok(())
    }

    /// The handle of a resource among the contents of a `ConstantBuffer` or `TextureBuffer`.
    pub fn handle_in_view(&mut self, place: &Place, view: Value) -> Result<Value> {
        let Op::Handle(id) = self.function[view].op else {
            return Err(error("a resource in a buffer is supported only if the buffer is named directly", place.span));
        };
        match self.resources[id.0 as usize] {
            ResourceKey::Global(global) => self.handle(place, ResourceKey::Member(global, place.component)),
            _ => Err(error("a resource in a buffer that is itself a member is not supported", place.span)),
        }
    }

    pub fn handle(&mut self, place: &Place, key: ResourceKey) -> Result<Value> {
        let (zero, is_member) = (self.integer(0), matches!(key, ResourceKey::Member(..)));
        let index = place.index.unwrap_or(zero);
        let resource = if is_member && self.function.bits(index).is_none() {
            let resource = self.new_resource(key);
            self.unknown_members.push((resource, place.span));
            resource
        } else {
            self.resource(key)
        };
        if is_member {
            let (call, route) = self.route_of(place.root);
            self.member_uses.push(MemberUse { resource, span: place.span, call, route });
        }
        let handle = self.emit(Op::Handle(resource), Type::HANDLE, &[if is_member { zero } else { index }]);
        // From shader model 6.6 on, each use annotates the handle where it stands.
        let is_made_once = self.settings.shader_model < 6 && (is_member || place.index.is_none());
        self.function[handle].flags.set(Flags::UNCONDITIONAL, is_made_once);
        Ok(handle)
    }

    /// The number of the innermost call that is not given a uniform as an argument, and how it passes the uniform on.
    fn route_of(&self, root: Root) -> (usize, Route) {
        let mut route = Route::Direct;
        for (depth, frame) in (1..).zip(self.frames.iter().rev()) {
            let mut parameters = self.module[frame.function].parameters.iter().zip(&self.locals[frame.first_local..]);
            route = match parameters.find(|(_, place)| place.is_some_and(|place| place.root == root)) {
                None => return (frame.number, route),
                Some((parameter, _)) if parameter.direction == Direction::Reference => Route::This,
                Some(_) => Route::Argument { outer: frame.number, inner: self.frame().number, depth },
            };
        }
        (0, route)
    }

    /// The handle of the constant buffer that holds a uniform. It is made once, at the start.
    fn buffer_handle(&mut self, global: GlobalId) -> Value {
        let (dxsig_sema::Storage::Uniform(block) | dxsig_sema::Storage::Resource(block)) = self.module[global].storage
        else {
            unreachable!("other globals are variables")
        };
        let resource = self.resource(ResourceKey::of_uniforms(block));
        if let Some(&(_, handle)) = self.buffer_handles.iter().find(|known| known.0 == resource) {
            return handle;
        }
        let index = self.integer(0);
        let handle = self.function.insert(
            Position::Start(ir::Block::ENTRY),
            Op::Handle(resource),
            Type::HANDLE,
            &[index],
            Flags::empty(),
        );
        self.buffer_handles.push((resource, handle));
        handle
    }

    /// Loads one 16-byte register of a leaf. Its offset is of no interest, so the variable and the leaf stand for it.
    fn load_register(&mut self, place: &Place, register: Value, ty: Type) -> Value {
        let (handle, variable) = match place.root {
            Root::Global(global) => (self.buffer_handle(global), global.index() as u64),
            Root::Constants(handle) => (handle, 0),
            _ => unreachable!("only uniforms are in registers"),
        };
        let member = self.function.constant(Type::of(ir::Scalar::I64), variable << 32 | u64::from(place.leaf));
        self.call(Dxil::CBufferLoad, ty, &[handle, member, register])
    }

    /// The whole scalar, vector or matrix that a place in a constant buffer is part of.
    pub fn load_uniform(&mut self, place: &Place) -> Value {
        let ty = stored(self.layouts.ir_type(place.whole()));
        let Some((_, Shape::Matrix(rows, columns))) = self.module.types.numeric(place.whole()) else {
            let register = place.index.unwrap_or_else(|| self.integer(0));
            return self.load_register(place, register, ty);
        };
        let is_row_major = place.orientation == Orientation::RowMajor;
        let (count, width) = if is_row_major { (rows, columns) } else { (columns, rows) };
        let mut lanes: Values = smallvec::smallvec![self.absent(); ty.lanes.into()];
        for register in 0..count {
            let number = self.integer(register);
            let number = self.scaled_sum(place, count, number);
            let loaded = self.load_register(place, number, ty.with_lanes(width as usize));
            for position in 0..width {
                let lane = if is_row_major { register * columns + position } else { position * columns + register };
                lanes[lane as usize] = self.lane(loaded, position as u16);
            }
        }
        self.gather(&lanes)
    }

    /// A variable row of a row-major matrix in a constant buffer is simply another register.
    pub fn load_uniform_row(&mut self, place: &Place) -> Option<Value> {
        let part = place.part.as_ref()?;
        let (Root::Global(_) | Root::Constants(_), Some(row)) = (place.root, part.row) else { return None };
        let (scalar, Shape::Matrix(rows, columns)) = self.module.types.numeric(part.whole)? else { return None };
        let element = stored(self.layouts.ir_type(dxsig_sema::TypeId::vector(scalar, 1)));
        if place.orientation == Orientation::RowMajor {
            let register = self.scaled_sum(place, rows, row);
            let loaded = self.load_register(place, register, element.with_lanes(columns as usize));
            return Some(self.select_lanes(loaded, &part.lanes));
        }
        // DXC copies one column after another to an array, even those that are not needed.
        let mut data = ir::VariableData::new(element, Some(rows), ir::Storage::Local);
        data.has_dynamic_index = true;
        let array = self.function.add_variable(data);
        let lane = |column: u32| {
            let column = self.integer(column);
            let register = self.scaled_sum(place, columns, column);
            let loaded = self.load_register(place, register, element.with_lanes(rows as usize));
            for (index, scalar) in (0..).zip(self.lanes(loaded)) {
                let index = self.integer(index);
                self.store_element(array, index, scalar);
            }
            self.emit(Op::Load(array), element, &[row, self.absent()])
        };
        let lanes: Values = (0..columns).map(lane).collect();
        Some(self.gather(&part.lanes.iter().map(|column| lanes[usize::from(column)]).collect::<Values>()))
    }
}
