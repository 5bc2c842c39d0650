//! Local and global variables.

use dxsig_flow::ir::{self, Storage, Value, Variable, VariableData};
use dxsig_sema::{ExprId, ExprKind, GlobalId, LocalId, ObjectKind, Shape, TypeId};
use dxsig_syntax::Span;

use crate::Result;
use crate::layout::stored;
use crate::lowerer::Lowerer;
use crate::place::{Place, Root};

impl Lowerer<'_> {
    /// Makes one variable for each leaf of a type.
    pub fn allocate(&mut self, ty: TypeId, storage: Storage, span: Span) -> Result<Place> {
        let leaves = self.layouts.leaf_count(ty);
        self.expect_steps(leaves as usize, span)?;
        let first = self.function.next_variable();
        self.layouts.for_each_leaf(ty, &mut |leaf| {
            let numeric = self.module.types.numeric(leaf.element);
            let storage = match (storage, numeric) {
                (Storage::GroupShared(_), Some((scalar, _))) => Storage::GroupShared(scalar.bytes() as u8),
                _ => storage,
            };
            let mut data = VariableData::new(stored(self.layouts.ir_type(leaf.element)), leaf.length, storage);
            data.is_matrix = matches!(numeric, Some((_, Shape::Matrix(..))));
            data.is_nested = leaf.dimensions + u32::from(data.is_matrix && !self.function.keeps_vectors) > 1;
            self.function.add_variable(data);
            self.steps += 1;
        });
        Ok(Place::new(Root::Variables(first), ty, span))
    }

    pub fn bind(&mut self, local: LocalId, place: Place) {
        let slot = self.frame().first_local + local.index();
        self.locals[slot] = Some(place);
    }

    pub fn local(&mut self, local: LocalId, span: Span) -> Result<Place> {
        if self.locals[self.frame().first_local + local.index()].is_none() {
            // A `case` label has jumped over the declaration.
            self.declare_in_memory(local)?;
        }
        let place = self.locals[self.frame().first_local + local.index()];
        let place = place.expect("the local was just declared");
        // A copy that is only another name for a uniform is still laid out as the uniform is.
        let is_own = matches!(place.root, Root::Variables(_) | Root::Ports(..));
        let orientation =
            if is_own { self.module[self.frame().function][local].ty.orientation } else { place.orientation };
        Ok(Place { span, orientation, ..place })
    }

    /// Gives a local new variables of its own.
    pub fn declare_in_memory(&mut self, local: LocalId) -> Result<Place> {
        let declared = self.module[self.frame().function][local];
        let is_precise = self.writes.is_precise(self.frame().function, local);
        let place = Place { is_precise, ..self.allocate(declared.ty.id, Storage::Local, declared.span)? };
        self.bind(local, place);
        Ok(place)
    }

    /// Gives a local its first value. One that is never assigned needs no memory.
    pub fn bind_value(&mut self, local: LocalId, value: Value) -> Result<()> {
        let function = self.frame().function;
        let declared = self.module[function][local];
        let is_constant = declared.is_const && self.function.is_constant(value);
        if self.writes.needs_memory(function, local) && !is_constant || self.writes.is_precise(function, local) {
            let place = self.declare_in_memory(local)?;
            return self.store(&place, value);
        }
        self.occupy_block();
        let value = self.through_memory(value);
        self.bind(local, Place::new(Root::Value(value), declared.ty.id, declared.span));
        Ok(())
    }

    pub fn declare(&mut self, local: LocalId, initializer: Option<ExprId>) -> Result<()> {
        let declared = self.module[self.frame().function][local];
        if let Some(result) = self.frame().result.filter(|_| self.frame().named_result == Some(local)) {
            return initializer.map_or(Ok(()), |value| self.evaluate_result(&result, value));
        }
        let Some(initializer) = initializer.filter(|_| declared.ty.id != TypeId::STRING) else {
            let place = self.declare_in_memory(local)?;
            return if self.is_ray_query(place.ty) {
                self.allocate_ray_queries(&place)
            } else {
                self.forget_value(&place)
            };
        };
        if !self.layouts.is_aggregate(declared.ty.id) {
            let value = self.value(initializer)?;
            return self.bind_value(local, value);
        }
        if self.writes.is_precise(self.frame().function, local) {
            let place = self.declare_in_memory(local)?;
            return self.evaluate_into(&place, initializer);
        }
        // Without optimization, only `const` makes a list a table.
        let is_listed = matches!(self.module[initializer].kind, ExprKind::Construct(_));
        let is_assigned = self.writes.needs_memory(self.frame().function, local)
            || is_listed && !declared.is_const && self.settings.optimization_level == 0;
        let place = self.aggregate_from(initializer, is_assigned, Storage::Local)?;
        self.occupy_block();
        self.bind(local, place);
        Ok(())
    }

    pub fn is_ray_query(&self, ty: TypeId) -> bool {
        self.module
            .types
            .object(self.module.types.innermost(ty))
            .is_some_and(|object| object.kind == ObjectKind::RayQuery)
    }

    fn allocate_ray_queries(&mut self, place: &Place) -> Result<()> {
        self.for_each_element(std::array::from_ref(place), &mut |this, [element]| {
            let number = this.integer(this.function.size() as u32);
            let query = this.call(ir::Dxil::SystemValue, ir::Type::HANDLE, &[number]);
            this.store(element, query)
        })
    }

    /// With lifetime markers, a variable in a loop does not keep its value from the last iteration.
    fn forget_value(&mut self, place: &Place) -> Result<()> {
        let Root::Variables(first) = place.root else { return Ok(()) };
        if self.settings.lifetime_markers && self.jumps.iter().any(|jumps| jumps.on_continue.is_some()) {
            for variable in (0..self.layouts.leaf_count(place.ty)).map(|leaf| first.offset(leaf)) {
                if self.function[variable].length.is_none() {
                    let (index, undefined) = (self.integer(0), self.function.undefined(self.function[variable].ty));
                    self.store_element(variable, index, undefined);
                }
            }
        }
        Ok(())
    }

    /// The place of a new struct or array variable. Like DXC, it copies only where the original will not do.
    fn aggregate_from(&mut self, initializer: ExprId, is_assigned: bool, storage: Storage) -> Result<Place> {
        let (ty, span) = (self.module[initializer].ty, self.module[initializer].span);
        let first_new = self.function.next_variable();
        let Some(components) = self.listed_components(initializer)? else {
            let source = self.place(initializer)?;
            if !is_assigned && self.is_immutable(&source) || self.is_temporary(&source, first_new) {
                return Ok(self.as_copy(source));
            }
            let copy = self.allocate(ty, storage, span)?;
            return self.copy(&copy, &source).map(|()| copy);
        };
        let is_table = self.are_constant(&components) && (!is_assigned || storage == Storage::Static);
        let place = self.allocate(ty, if is_table && !is_assigned { Storage::Constant } else { storage }, span)?;
        if is_table {
            self.fill_initial(&place, &components)?
        } else {
            self.fill(&place, &components)?
        }
        Ok(place)
    }

    /// Whether a place is in local variables made since `first_new`, to which nothing else refers any more.
    pub fn is_temporary(&self, place: &Place, first_new: Variable) -> bool {
        matches!(place.root, Root::Variables(first) if first >= first_new)
            && self.storage_of(place) == Some(Storage::Local)
    }

    /// Runs the initializers of all static globals, as DXC does before the entry point and before the patch constant
    /// function. The two share those that are aggregates and can change.
    pub fn initialize_globals(&mut self) -> Result<()> {
        let mut statics = self.module.globals_in_order();
        statics.retain(|&id| self.module[id].storage == dxsig_sema::Storage::Static);
        let is_shared = |id: GlobalId| !self.module[id].is_const && self.layouts.is_aggregate(self.module[id].ty.id);
        statics.iter().filter(|&&id| !is_shared(id)).for_each(|id| self.globals[id.index()] = None);
        let is_repeated: Vec<bool> = statics.iter().map(|id| self.globals[id.index()].is_some()).collect();
        for (id, is_repeated) in statics.into_iter().zip(is_repeated) {
            let place = self.global(id, self.module[id].span)?;
            if let Some(initializer) =
                self.module[id].initializer.filter(|&value| is_repeated && !self.is_constant_expression(value))
            {
                self.evaluate_into(&place, initializer)?;
            }
        }
        Ok(())
    }

    pub fn global(&mut self, id: GlobalId, span: Span) -> Result<Place> {
        if let Some(place) = &self.globals[id.index()] {
            return Ok(Place { span, ..*place });
        }
        let global = &self.module[id];
        let ty = global.ty.id;
        let place = match (global.storage, global.initializer) {
            (dxsig_sema::Storage::Static, Some(initializer)) if ty != TypeId::STRING => {
                self.initialize_static(id, initializer)?
            }
            (dxsig_sema::Storage::Static | dxsig_sema::Storage::StaticLocal, _) => {
                self.allocate(ty, Storage::Static, span)?
            }
            (dxsig_sema::Storage::GroupShared, _) => self.allocate(ty, Storage::GroupShared(4), span)?,
            _ => Place::new(Root::Global(id), ty, span),
        };
        Ok(*self.globals[id.index()].insert(Place { orientation: global.ty.orientation, ..place }))
    }

    fn initialize_static(&mut self, id: GlobalId, initializer: ExprId) -> Result<Place> {
        let global = &self.module[id];
        // An initializer that mentions its own variable sees zero.
        self.globals[id.index()] = Some(self.allocate(global.ty.id, Storage::Static, global.span)?);
        if self.layouts.is_aggregate(global.ty.id) {
            return self.aggregate_from(initializer, !global.is_const, Storage::Static);
        }
        let value = self.value(initializer)?;
        if global.is_const {
            return Ok(Place::new(Root::Value(value), global.ty.id, global.span));
        }
        let place = self.global(id, global.span)?;
        self.store(&place, value).map(|()| place)
    }

    /// Initializes a static local the first time that control gets here.
    pub fn declare_static(&mut self, id: GlobalId) -> Result<()> {
        let Some(initializer) = self.module[id].initializer else { return Ok(()) };
        let is_first = self.globals[id.index()].is_none();
        let place = self.global(id, self.module[id].span)?;
        if self.is_constant_expression(initializer) {
            let components = self.flatten(&[initializer])?;
            return if is_first { self.fill_initial(&place, &components) } else { Ok(()) };
        }
        let function = &mut self.function;
        let guard = *self
            .static_guards
            .entry(id)
            .or_insert_with(|| function.add_variable(VariableData::new(ir::Type::I32, None, Storage::Static)));
        let guard = Place::new(Root::Variables(guard), TypeId::BOOL, place.span);
        let [first_time, done] = [(); 2].map(|()| self.function.add_block());
        let is_done = self.load(&guard)?;
        self.branch(is_done, [done, first_time], ir::Flags::empty());
        self.block = first_time;
        let truth = self.function.constant(ir::Type::BOOL, 1);
        self.store(&guard, truth)?;
        self.evaluate_into(&place, initializer)?;
        self.continue_in(done);
        Ok(())
    }
}
