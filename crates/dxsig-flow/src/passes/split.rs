//! Turns vectors that stay in memory into scalars, as DXC does before it builds SSA form.
//!
//! An array of vectors becomes one array for each component, so a store to one component is no source of a load of
//! another. Matrices, `groupshared` arrays, and vectors with a variable lane index become a single array of scalars.

use super::Policy;
use crate::ir::{Binary, Block, Flags, Function, Op, Position, Storage, Type, Value, Values, Variable, VariableData};

/// Longer arrays are not taken apart, so that a huge one costs nothing.
const MAX_ELEMENTS: u32 = 4096;

#[derive(Clone, Copy)]
enum Layout {
    Whole,
    /// One variable for each lane, starting with this one.
    ByLane(Variable),
    /// All lanes of all elements in this variable.
    Flat(Variable),
    /// One vector for each element, starting with this one.
    ByElement(Variable),
}

pub(super) fn run(function: &mut Function, policy: &Policy) {
    let count = function.variables.len() as u32;
    let layouts: Vec<Layout> = (0..count).map(|index| choose_layout(function, Variable(index), policy)).collect();
    if function.variables.len() as u32 == count {
        return;
    }
    for &block in function.order().iter() {
        let mut cursor = function.cursor(block);
        while let Some(access) = cursor.next(function) {
            if let Some(variable) = function[access].op.variable()
                && let Some(&layout) = layouts.get(variable.index())
            {
                match layout {
                    Layout::Whole => {}
                    Layout::ByElement(first) => move_to_element(function, access, first),
                    _ => split_access(function, access, function[variable].ty, layout),
                }
            }
        }
    }
}

fn choose_layout(function: &mut Function, variable: Variable, policy: &Policy) -> Layout {
    let data = &function[variable];
    let is_direct =
        policy.level > 0 && data.storage == Storage::Local && !data.has_dynamic_index && !data.has_dynamic_lane;
    if let Some(length) =
        data.length.filter(|length| data.is_pinned && is_direct && (1..=MAX_ELEMENTS).contains(length))
    {
        let (element, first) = (VariableData::new(data.ty, None, data.storage), function.next_variable());
        (0..length).for_each(|_| _ = function.add_variable(element.clone()));
        return Layout::ByElement(first);
    }
    let in_memory = data.length.is_some() || matches!(data.storage, Storage::GroupShared(_));
    let can_address_lanes = function.keeps_vectors && data.storage == Storage::Local && !data.is_matrix;
    if !data.ty.is_vector()
        || !(data.has_dynamic_lane && !can_address_lanes || data.is_split || in_memory && !function.keeps_vectors)
    {
        return Layout::Whole;
    }
    let (data, first) = (data.clone(), function.next_variable());
    let add = |function: &mut Function, length: Option<u32>, lanes: std::ops::Range<u16>| {
        let scalars = data.initial.iter().flat_map(|&element| lanes.clone().map(move |lane| (element, lane)));
        let initial = scalars.filter_map(|(element, lane)| function.find_lane(element, lane)).collect();
        let has_dynamic_index = data.has_dynamic_index || data.has_dynamic_lane;
        let scalar = VariableData::new(data.ty.element(), length, data.storage);
        function.add_variable(VariableData {
            has_dynamic_index,
            initial,
            is_split: true,
            is_matrix: data.is_matrix,
            is_nested: data.is_nested,
            is_pinned: data.is_pinned && policy.level == 0 && data.is_split,
            ..scalar
        });
    };
    if data.has_dynamic_lane || data.is_matrix || data.is_shared_array() {
        add(function, Some(data.length.unwrap_or(1).saturating_mul(data.ty.lanes.into())), 0..data.ty.lanes);
        if data.storage == Storage::Static && data.length.is_none() {
            make_local(function, first);
        }
        return Layout::Flat(first);
    }
    (0..data.ty.lanes).for_each(|lane| add(function, data.length, lane..lane + 1));
    Layout::ByLane(first)
}

/// A static that is no array in the source has become a local by now.
fn make_local(function: &mut Function, variable: Variable) {
    for index in 0..function[variable].length.unwrap_or(1) {
        let operands =
            [function.integer(index), function.undefined(Type::I32), function.initial_value(variable, index.into())];
        function.insert(Position::Start(Block::ENTRY), Op::Store(variable), Type::VOID, &operands, Flags::empty());
    }
    function[variable].storage = Storage::Local;
}

/// Of a pinned array, only the elements with a store to one lane stay pinned.
fn move_to_element(function: &mut Function, access: Value, first: Variable) {
    let (op, mut operands) = (function[access].op, function.operand_list(access));
    let last = op.variable().and_then(|array| function[array].length).unwrap_or(1).saturating_sub(1);
    let element = first.offset(function.bits(operands[0]).unwrap_or(0).min(last.into()) as u32);
    function[element].is_pinned |= !function.is_undefined(operands[1]);
    operands[0] = function.integer(0);
    function.redefine(access, op.with_variable(element), &operands);
}

fn split_access(function: &mut Function, access: Value, ty: Type, layout: Layout) {
    let (position, flags) = (Position::Before(access), Flags::empty());
    let (op, operands) = (function[access].op, function.operand_list(access));
    let is_whole = function.is_undefined(operands[1]);
    let lanes: Values = if is_whole {
        (0..ty.lanes).map(|lane| function.integer(lane.into())).collect()
    } else {
        operands[1..2].into()
    };
    let mut results = Values::new();
    for (number, &lane) in lanes.iter().enumerate() {
        let (variable, index) = locate(function, position, layout, ty, operands[0], lane);
        let mut scalar_operands: Values = smallvec::smallvec![index, function.undefined(Type::I32)];
        scalar_operands
            .extend(operands[2..].iter().map(|&value| function.extract(position, value, number as u16, flags)));
        let op = op.with_variable(variable);
        results.push(function.emit(position, op, function[access].ty.element(), &scalar_operands, flags));
    }
    if function[access].ty == Type::VOID {
        function.erase(access);
    } else {
        let result = function.gather(position, &results, flags);
        function.replace(access, result);
    }
}

/// The variable and index that hold one lane of one element.
fn locate(
    function: &mut Function,
    position: Position,
    layout: Layout,
    ty: Type,
    index: Value,
    lane: Value,
) -> (Variable, Value) {
    match layout {
        Layout::ByLane(first) => {
            let lane = function.bits(lane).unwrap_or(0).min(u64::from(ty.lanes) - 1);
            (first.offset(lane as u32), index)
        }
        Layout::Flat(variable) if function.bits(index) == Some(0) => (variable, lane),
        Layout::Flat(variable) => {
            let stride = function.integer(ty.lanes.into());
            let base = function.emit(position, Op::Binary(Binary::Mul), Type::I32, &[index, stride], Flags::ADDRESS);
            (variable, function.emit(position, Op::Binary(Binary::Add), Type::I32, &[base, lane], Flags::ADDRESS))
        }
        Layout::Whole | Layout::ByElement(_) => unreachable!("these keep their vectors"),
    }
}
