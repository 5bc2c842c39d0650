//! Inlining, with DXC's rules for when an argument is copied.

use dxsig_flow::ir::{Storage, Value};
use dxsig_sema::{Direction, ExprId, FunctionId, LocalId, Parameter, TypeId};
use dxsig_syntax::Span;
use smallvec::SmallVec;

use crate::Result;
use crate::lowerer::{Frame, Lowerer, MAX_CALL_DEPTH, error};
use crate::place::{Place, Root};

/// What a parameter is bound to.
enum Argument {
    Value(Value),
    Place(Place),
    /// A temporary that is copied to the second place after the call.
    CopiedOut(Place, Place),
}

impl Lowerer<'_> {
    /// Inlines a call, and returns where its result is: in `outputs`, if those of the entry point are given.
    pub fn inline(
        &mut self,
        id: FunctionId,
        expressions: &[ExprId],
        outputs: Option<Place>,
        span: Span,
    ) -> Result<Place> {
        self.step(span)?;
        if self.frames.len() >= MAX_CALL_DEPTH {
            return Err(error(format!("calls are nested more than {MAX_CALL_DEPTH} deep"), span));
        }
        if !self.module[id].is_defined {
            return Err(error("this function is declared but never defined", span));
        }
        let arguments = self.arguments(id, expressions)?;
        // DXC first tidies each function by itself, when the call still fills these blocks.
        self.occupy_block();
        self.enter(id);
        outputs.inspect(|&outputs| self.return_into(outputs));
        for (local, argument) in (0..).map(LocalId::new).zip(&arguments) {
            match argument {
                Argument::Value(value) => self.bind_value(local, *value)?,
                Argument::Place(place) if self.is_read_output(id, local) => self.redirect_to_local(local, *place)?,
                Argument::Place(place) | Argument::CopiedOut(place, _) => self.bind(local, *place),
            }
        }
        let result = self.function_body(span)?;
        self.copy_out_locals()?;
        self.leave();
        self.occupy_block();
        for argument in &arguments {
            if let Argument::CopiedOut(temporary, target) = argument {
                self.convert_into(target, temporary)?;
            }
        }
        Ok(result)
    }

    fn is_read_output(&mut self, function: FunctionId, local: LocalId) -> bool {
        let parameter = &self.module[function].parameters[local.index()];
        let is_object = self.module.types.object(self.module.types.innermost(parameter.ty.id)).is_some();
        parameter.direction == Direction::Out && !is_object && self.writes.is_read(function, local)
    }

    /// An `out` parameter of which any part is read lives in a local, all of which is copied out at the end.
    pub fn redirect_to_local(&mut self, local: LocalId, argument: Place) -> Result<()> {
        let copy = self.declare_in_memory(local)?;
        self.frames.last_mut().expect("the frame was entered").copied_out.push([argument, copy]);
        Ok(())
    }

    pub fn copy_out_locals(&mut self) -> Result<()> {
        let pairs = std::mem::take(&mut self.frames.last_mut().expect("the frame was entered").copied_out);
        pairs.iter().try_for_each(|[argument, local]| self.copy(argument, local))
    }

    pub fn enter(&mut self, function: FunctionId) {
        self.frames.push(Frame {
            function,
            number: if self.frames.is_empty() { 0 } else { self.steps },
            first_local: self.locals.len(),
            result: None,
            named_result: None,
            exit: None,
            copied_out: Vec::new(),
        });
        self.locals.resize(self.locals.len() + self.module[function].locals.len(), None);
    }

    pub fn leave(&mut self) {
        self.locals.truncate(self.frame().first_local);
        self.frames.pop();
    }

    /// clang prepares the arguments that have addresses from left to right, and then evaluates the rest from right to
    /// left.
    fn arguments(&mut self, id: FunctionId, expressions: &[ExprId]) -> Result<SmallVec<[Argument; 4]>> {
        let mut shared: SmallVec<[Root; 4]> = SmallVec::new();
        let mut arguments: SmallVec<[Argument; 4]> = SmallVec::new();
        for (number, (parameter, &expression)) in self.module[id].parameters.iter().zip(expressions).enumerate() {
            let ty = parameter.ty.id;
            arguments.push(
                if parameter.direction == Direction::In && !self.layouts.is_aggregate(ty) && !self.is_stream(ty) {
                    Argument::Value(self.absent())
                } else {
                    let is_assigned = self.writes.needs_memory(id, LocalId::new(number));
                    self.addressed_argument(parameter, expression, is_assigned, &mut shared)?
                },
            );
        }
        for (argument, &expression) in arguments.iter_mut().zip(expressions).rev() {
            if let Argument::Value(value) = argument {
                *value = self.value(expression)?;
            }
        }
        Ok(arguments)
    }

    /// `shared` holds the roots that earlier arguments pass by reference, since each may be passed so only once.
    fn addressed_argument(
        &mut self,
        parameter: &Parameter,
        expression: ExprId,
        is_assigned: bool,
        shared: &mut SmallVec<[Root; 4]>,
    ) -> Result<Argument> {
        let (ty, direction) = (parameter.ty.id, parameter.direction);
        let first_new = self.function.next_variable();
        let place = self.place(expression)?;
        let is_unbounded = matches!(self.module.ty(ty), dxsig_sema::Type::Array(_, None));
        let is_own = match place.root {
            Root::Ports(..) => direction != Direction::In && self.is_output(&place),
            _ => self.storage_of(&place) == Some(Storage::Local),
        };
        let may_share = is_own
            && place.ty == ty
            && place.part.is_none()
            && place.bit_width.is_none()
            && !shared.contains(&place.root);
        let needs_no_copy = match direction {
            _ if is_unbounded || self.is_stream(ty) => true,
            Direction::Reference if place.ty != ty && !self.layouts.is_aggregate(ty) => {
                return Err(error("a `groupshared` parameter needs an argument of its own type", place.span));
            }
            // An input whose address is taken is copied.
            Direction::Reference if matches!(place.root, Root::Ports(..)) && !self.is_immutable(&place) => {
                self.is_output(&place)
            }
            Direction::Reference => !is_assigned || !self.is_immutable(&place),
            Direction::In => {
                self.is_temporary(&place, first_new) || !is_assigned && (may_share || self.is_immutable(&place))
            }
            Direction::Out | Direction::InOut => may_share,
        };
        if needs_no_copy {
            shared.push(place.root);
            return Ok(Argument::Place(if direction == Direction::In { self.as_copy(place) } else { place }));
        }
        let temporary = self.allocate(ty, Storage::Local, place.span)?;
        if direction != Direction::Out {
            self.convert_into(&temporary, &place)?;
        }
        let is_callers_copy = !may_share && direction != Direction::Reference;
        if is_callers_copy && self.settings.lifetime_markers && self.settings.optimization_level == 0 {
            // The caller's copy has markers even under `-Od`, and they keep its arrays.
            let types = &self.module.types;
            self.keep_alive(&temporary, |leaf| leaf.length.is_some() && types.numeric(leaf.element).is_some())?;
        }
        let is_copied_out =
            matches!(direction, Direction::Out | Direction::InOut) && !matches!(place.root, Root::Global(_));
        Ok(if is_copied_out { Argument::CopiedOut(temporary, place) } else { Argument::Place(temporary) })
    }

    fn is_stream(&self, ty: TypeId) -> bool {
        use dxsig_sema::ObjectKind::*;
        self.module
            .types
            .object(ty)
            .is_some_and(|object| matches!(object.kind, PointStream | LineStream | TriangleStream))
    }
}
