//! The order of the records of resources inside uniform structs and blocks.
//!
//! DXC makes these records while it walks LLVM's lists of uses, newest first, so the order follows from when each of its
//! steps touches a use. The rules here were found by experiment.

use std::cmp::Reverse;

use dxsig_flow::ResourceId;
use dxsig_sema::{ExprId, ExprKind, Global, Intrinsic, Module, Storage, TypeId};
use dxsig_syntax::Span;
use rustc_hash::FxHashMap;

use crate::ResourceKey;
use crate::resource_members::contents_of_view;

/// One place where a body uses a [`ResourceKey::Member`].
#[derive(Clone, Copy, Debug)]
pub struct MemberUse {
    /// The member.
    pub resource: ResourceId,
    /// The expression that names the variable around it.
    pub span: Span,
    /// The call in which that variable is first named, by a number that grows with each call. 0 is the entry point.
    pub call: usize,
    /// How the variable gets from there to the use.
    pub route: Route,
}

/// How a variable gets to the function that uses a resource in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// That function names it.
    Direct,
    /// As the object of a method.
    This,
    /// As an argument of one call, or of several within each other.
    Argument {
        /// The number of the outermost call.
        outer: usize,
        /// The number of the call that holds the use.
        inner: usize,
        /// How many calls pass it on.
        depth: usize,
    },
}

/// Where a use puts its record, unless another use of the resource comes earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberOrder {
    block: Option<u32>,
    call: Reverse<usize>,
    step: Step,
}

/// The last step that touches a use, latest first. Each has the variable's place in the source, if that counts, and
/// the number of the use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// Addresses are merged after inlining.
    Merged { variable: u32, calls: Reverse<(usize, usize)>, number: isize },
    /// It stands where the code has it.
    InPlace(Reverse<usize>),
    /// The entry function's constant addresses become instructions.
    InEntry { variable: u32, user: User },
    /// It stands at the start of its function.
    AtStart { variable: Reverse<u32>, number: usize },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum User {
    /// An overload of a method, numbered by its first call, and the number of the use.
    Method(Reverse<usize>, usize),
    /// Anything else, which takes the resource as a value.
    Other(Reverse<u32>),
}

/// The order of each resource that is a member.
pub(crate) fn order_members(
    module: &Module,
    keys: &[ResourceKey],
    uses: &[MemberUse],
) -> FxHashMap<ResourceId, MemberOrder> {
    let mut orders = FxHashMap::default();
    let methods = if uses.is_empty() { FxHashMap::default() } else { methods_by_operand(module) };
    for (number, used) in uses.iter().enumerate() {
        let ResourceKey::Member(global, _) = keys[used.resource.0 as usize] else { continue };
        let global = &module[global];
        let block = match global.storage {
            Storage::Uniform(block) | Storage::Resource(block @ Some(_)) => block.map(|id| module[id].order),
            _ => Some(global.order),
        };
        let step = step(module, global, used, number, methods.get(&used.span).copied());
        let order = MemberOrder { block, call: Reverse(used.call), step };
        orders.entry(used.resource).and_modify(|known| *known = order.min(*known)).or_insert(order);
    }
    orders
}

fn step(module: &Module, global: &Global, used: &MemberUse, number: usize, method: Option<usize>) -> Step {
    let is_view = contents_of_view(&module.types, global.ty.id).is_some();
    let is_single = !is_view && module.types.object(global.ty.id).is_some();
    let variable = global.order;
    match (used.route, method) {
        (Route::This, _) => Step::Merged { variable, calls: Reverse((0, 0)), number: number as isize },
        (Route::Argument { outer, .. }, _) if is_view => {
            Step::Merged { variable, calls: Reverse((outer, 0)), number: number as isize }
        }
        // Each call that passes the variable on reverses its list of uses.
        (Route::Argument { outer, inner, depth }, _) => {
            let direction = if depth.is_multiple_of(2) { 1 } else { -1 };
            Step::Merged { variable, calls: Reverse((outer, inner)), number: direction * number as isize }
        }
        (_, None) if is_view => Step::InPlace(Reverse(number)),
        _ if is_single => Step::AtStart { variable: Reverse(variable), number },
        (_, Some(method)) if used.call == 0 => Step::InEntry { variable, user: User::Method(Reverse(method), number) },
        (_, None) if used.call == 0 => Step::InEntry { variable, user: User::Other(Reverse(used.resource.0)) },
        (_, Some(_)) => Step::InPlace(Reverse(number)),
        (_, None) => Step::AtStart { variable: Reverse(variable), number },
    }
}

/// What tells the overloads of methods and subscripts apart: the name, the object's type and the number of arguments.
type Overload = (Option<Intrinsic>, TypeId, usize);

/// For each variable that leads to a resource that a method or subscript is given, the number of the overload. clang
/// meets those of the entry function first.
fn methods_by_operand(module: &Module) -> FxHashMap<Span, usize> {
    let body = module[module[module.entry].body].span;
    let mut expressions: Vec<_> = (0..module.expr_count()).map(|index| &module[ExprId::new(index)]).collect();
    expressions.sort_by_key(|expression| !(body.start..body.end).contains(&expression.span.start));
    let (mut overloads, mut methods) = (FxHashMap::<Overload, usize>::default(), FxHashMap::default());
    for expression in expressions {
        let (name, operands) = match &expression.kind {
            ExprKind::Intrinsic(intrinsic, arguments) => (Some(*intrinsic), &module[*arguments]),
            ExprKind::Subscript { resource, .. } => (None, std::slice::from_ref(resource)),
            _ => continue,
        };
        for &operand in operands.iter().filter(|&&operand| module.types.object(module[operand].ty).is_some()) {
            let next = overloads.len();
            let overload = *overloads.entry((name, module[operands[0]].ty, operands.len())).or_insert(next);
            methods.extend(variable_span(module, operand).map(|span| (span, overload)));
        }
    }
    methods
}

/// `None` for a `ConstantBuffer` itself, whose addresses are not constant, unlike those of a copy of it.
fn variable_span(module: &Module, mut place: ExprId) -> Option<Span> {
    while let ExprKind::Field(outer, _) | ExprKind::Index(outer, _) | ExprKind::Convert(_, outer) = module[place].kind {
        place = outer;
    }
    (!matches!(module[place].kind, ExprKind::BufferContents(_))).then_some(module[place].span)
}
