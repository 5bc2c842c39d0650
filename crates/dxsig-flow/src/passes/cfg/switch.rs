//! Rules for switches and equality tests. DXC never turns a chain of tests into a switch.

use smallvec::SmallVec;

use crate::ir::{Binary, Block, Domain, Flags, Function, Op, Predicate, Type, Value, Values};

/// A switch, or a branch that compares a value with a constant.
struct Cases {
    selector: Value,
    default_slot: usize,
    /// Each constant with its successor's slot.
    cases: SmallVec<[(Value, usize); 4]>,
}

fn cases_of(function: &Function, block: Block) -> Option<Cases> {
    let terminator = function.terminator(block);
    if function[terminator].op == Op::Switch {
        let cases = function.operands(terminator).zip(0..).skip(1).collect();
        return Some(Cases { selector: function.operand(terminator, 0), default_slot: 0, cases });
    }
    let (condition, _) = function.as_branch(block).filter(|&(condition, _)| function[condition].uses == 1)?;
    let (selector, predicate, _) = function.as_constant_test(condition).filter(|test| test.1.is_integer_equality())?;
    let default_slot = usize::from(predicate == Predicate::INTEGER_EQUAL);
    Some(Cases {
        selector,
        default_slot,
        cases: smallvec::smallvec![(function.operand(condition, 1), 1 - default_slot)],
    })
}

/// A test of the value that the only predecessor has just found equal to a constant is decided.
pub(super) fn follow_predecessor(function: &mut Function, block: Block) -> bool {
    let Some(predecessor) = function.single_predecessor(block) else { return false };
    let Some(second) = cases_of(function, block) else { return false };
    let Some(first) = cases_of(function, predecessor) else { return false };
    let leads_here = |case: &&(Value, usize)| function[predecessor].successors[case.1] == block;
    let Some(&(constant, _)) = first.cases.iter().find(leads_here).filter(|_| first.selector == second.selector) else {
        return false;
    };
    let taken = second.cases.iter().find(|case| case.0 == constant);
    function.keep_only_edge(block, taken.map_or(second.default_slot, |case| case.1));
    true
}

/// Drops the cases that are impossible or equal the default, and turns one range of cases into a branch.
pub(super) fn simplify(function: &mut Function, block: Block) -> bool {
    let Some(Cases { selector, mut cases, .. }) = cases_of(function, block) else { return false };
    let (successors, known) = (function[block].successors.clone(), function.known_bits(selector));
    cases.retain(|&mut (constant, slot)| {
        let is_possible =
            function.bits(constant).is_some_and(|bits| bits & known.zeros == 0 && !bits & known.ones == 0);
        is_possible && successors[slot] != successors[0]
    });
    if cases.len() + 1 < successors.len() {
        let operands: Values = std::iter::once(selector).chain(cases.iter().map(|case| case.0)).collect();
        let slots: Vec<usize> = std::iter::once(0).chain(cases.iter().map(|case| case.1)).collect();
        function.replace_terminator(block, Op::Switch, &operands, &slots);
        return true;
    }
    let numbers = cases.iter().filter_map(|case| function.bits(case.0));
    let (Some(low), Some(high)) = (numbers.clone().min(), numbers.max()) else { return false };
    if high - low != cases.len() as u64 - 1 || successors[1..].iter().any(|&successor| successor != successors[1]) {
        return false;
    }
    let (position, ty, flags) = (function.before_terminator(block), function[selector].ty, Flags::empty());
    let [start, span] = [low, high - low].map(|number| function.constant(ty, number));
    let condition = if low == high {
        function.insert(position, Op::Compare(Predicate::INTEGER_EQUAL), Type::BOOL, &[selector, start], flags)
    } else {
        let offset =
            function.build(position, Op::Binary(Binary::Sub), ty, &[selector, start], flags, crate::fold::Folds::Exact);
        let at_most = Predicate::new(Domain::Unsigned, Predicate::LESS | Predicate::EQUAL);
        function.insert(position, Op::Compare(at_most), Type::BOOL, &[offset, span], flags)
    };
    function.replace_terminator(block, Op::Branch, &[condition], &[1, 0]);
    true
}
