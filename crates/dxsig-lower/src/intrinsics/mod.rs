//! Built-in functions and methods, expanded as DXC expands them, since that decides which component of a result
//! depends on which component of an argument.

mod arithmetic;
mod geometry;
mod immediate;
mod resources;
mod stages;
mod tessellation;

use dxsig_flow::ir::{Flags, Storage, Type, Value, Values};
use dxsig_sema::{ExprId, Intrinsic, Module, ObjectKind, Scalar, TypeId};
use smallvec::SmallVec;

pub(crate) use self::stages::wave_operation;
use crate::Result;
use crate::lowerer::{Lowerer, error};
use crate::place::{Place, Root};

/// A call whose input arguments have been evaluated.
struct Call<'e> {
    intrinsic: Intrinsic,
    expressions: &'e [ExprId],
    inputs: Values,
    /// The component type of the first argument.
    scalar: Scalar,
    result: Type,
}

/// The values of output arguments, each with its component type.
type Outputs = SmallVec<[(Value, Scalar); 4]>;

/// How many arguments come before the output arguments.
fn input_count(module: &Module, intrinsic: Intrinsic, arguments: &[ExprId]) -> usize {
    use Intrinsic::*;
    let object = arguments.first().and_then(|&first| module.types.object(module[first].ty)).map(|object| object.kind);
    let count = match (intrinsic, object) {
        (frexp | modf | sincos | asuint, _) => 1,
        (GetDimensions, Some(ObjectKind::Texture(dimension, _))) => {
            let sizes = dimension.coordinates() as usize - usize::from(dimension.is_cube());
            1 + usize::from(arguments.len() == sizes + 3)
        }
        (GetDimensions, _) => 1,
        _ if tessellation::is_factor_helper(intrinsic) => 2,
        _ if resources::atomic_operands(intrinsic).is_some() => {
            1 + usize::from(object.is_some()) + resources::atomic_operands(intrinsic).unwrap_or(0)
        }
        // The other inputs of a fetch are signed or floating-point, so an unsigned one at the end is the status.
        (_, Some(_)) if resources::fetch_operation(intrinsic).is_some() && arguments.len() > 2 => {
            arguments.len() - usize::from(module[arguments[arguments.len() - 1]].ty == TypeId::UINT)
        }
        _ => arguments.len(),
    };
    count.min(arguments.len())
}

/// The arguments that a call assigns to.
pub(crate) fn written_arguments<'e>(
    module: &Module,
    intrinsic: Intrinsic,
    arguments: &'e [ExprId],
) -> impl Iterator<Item = ExprId> + use<'e> {
    arguments[input_count(module, intrinsic, arguments)..].iter().copied()
}

impl Lowerer<'_> {
    /// A call whose result is no aggregate.
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], id: ExprId) -> Result<Value> {
        let (ty, span) = (self.module[id].ty, self.module[id].span);
        if let Some(value) = self.on_places(intrinsic, arguments, id)? {
            return Ok(value);
        }
        let (expressions, written) = arguments.split_at(input_count(self.module, intrinsic, arguments));
        // clang evaluates arguments from right to left.
        let mut inputs: Values =
            expressions.iter().rev().map(|&argument| self.value(argument)).collect::<Result<_>>()?;
        inputs.reverse();
        let scalar = expressions.first().map_or(Scalar::Uint, |&first| self.layouts.scalar(self.module[first].ty));
        let call = Call { intrinsic, expressions, inputs, scalar, result: self.layouts.ir_type(ty) };
        let mut outputs = Outputs::new();
        let is_method = expressions.first().is_some_and(|&first| self.object_kind(first).is_some());
        let value = self.evaluated_by_clang(&call).or_else(|| self.single_operation(&call)).or_else(|| {
            self.flags.insert(Flags::EXPANDED);
            let value = (self.arithmetic_intrinsic(&call, &mut outputs).or_else(|| self.geometry_intrinsic(&call)))
                .or_else(|| self.tessellation_factors(&call, &mut outputs));
            self.flags.remove(Flags::EXPANDED);
            value
                .or_else(|| self.resource_method(&call, written.len(), &mut outputs))
                .or_else(|| self.stage_intrinsic(&call))
        });
        let value = value
            .ok_or_else(|| error(format!("dxsig does not model `{}` with these arguments", intrinsic.name()), span))?;
        for (&argument, output) in written.iter().zip(outputs) {
            // No method has an `int` output, so such an argument is a copy.
            if is_method && self.module[argument].ty != TypeId::INT {
                self.assign_by_address(argument, output)?;
            } else {
                self.assign_output(argument, output)?;
            }
        }
        Ok(value)
    }

    /// DXC expands resource methods and atomics after it has built SSA form. Under `-Od` it does not build that again,
    /// so a variable whose address they are given stays in memory.
    fn assign_by_address(&mut self, argument: ExprId, output: (Value, Scalar)) -> Result<()> {
        let target = self.assign_output(argument, output)?;
        if let (Root::Variables(first), None, 0) = (target.root, &target.part, self.settings.optimization_level) {
            let variable = &mut self.function[first.offset(target.leaf)];
            variable.is_pinned |= variable.length.is_none() && variable.storage == Storage::Local;
        }
        Ok(())
    }

    /// Stores to an output argument, which may have another type, and returns its place.
    fn assign_output(&mut self, argument: ExprId, (value, scalar): (Value, Scalar)) -> Result<Place> {
        let mut target: Place = self.place(argument)?;
        if target.orientation == dxsig_sema::Orientation::ColumnMajor {
            // DXC writes the elements row by row, however the matrix is laid out.
            target = self.misoriented(target);
        }
        let value = self.convert(value, TypeId::vector(scalar, self.type_of(value).lanes.into()), target.ty);
        self.store(&target, value).map(|()| target)
    }
}
