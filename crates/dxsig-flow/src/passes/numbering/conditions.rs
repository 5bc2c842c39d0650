//! What a branch or switch tells the code that it leads to.

use smallvec::SmallVec;

use super::Numbering;
use crate::ir::{Binary, Block, Domain, Function, Op, Predicate, Type, Use, Value};

/// How many enclosing conditions a comparison is checked against.
const MAX_CONDITIONS: usize = 16;

type Equalities = SmallVec<[(Value, Value); 4]>;

/// `value` is known to be `equal` in `scope` and the blocks that it dominates.
pub(super) struct Fact {
    scope: Block,
    value: Value,
    equal: Value,
    /// What its class was known to be before.
    previous: Option<Value>,
}

impl Numbering<'_> {
    /// Forgets what does not hold in `block`, and learns what the only edge into it tells.
    pub(super) fn enter(&mut self, block: Block) {
        while let Some(fact) = self.facts.pop_if(|fact| !self.tree.dominates(fact.scope, block)) {
            let class = self.class(fact.value);
            match fact.previous {
                Some(previous) => self.known.insert(class, previous),
                None => self.known.remove(&class),
            };
        }
        let Some(predecessor) = self.function.single_predecessor(block) else { return };
        for (value, equal) in equalities(self.function, predecessor, block) {
            let previous = self.known.insert(self.class(value), equal);
            self.facts.push(Fact { scope: block, value, equal, previous });
            let is_inside = |&usage: &Use| self.tree.dominates(block, self.function.use_block(usage));
            for usage in self.function.uses(value).filter(is_inside).collect::<SmallVec<[Use; 8]>>() {
                self.function.set_use(usage, equal);
            }
        }
    }

    /// An edge straight into a join tells only the join's phis.
    pub(super) fn leave(&mut self, block: Block) {
        let successors = &self.function[block].successors;
        for successor in if successors.len() > 1 { successors.clone() } else { SmallVec::new() } {
            let is_only_edge =
                || self.function[block].successors.iter().filter(|&&other| other == successor).count() == 1;
            if self.function.phis(successor).next().is_none() || !is_only_edge() {
                continue;
            }
            let (known, edge) =
                (equalities(self.function, block, successor), self.function.edge_index(block, successor));
            for phi in self.function.phi_list(successor) {
                if let Some(&(_, equal)) = known.iter().find(|pair| pair.0 == self.function.operand(phi, edge)) {
                    self.function.set_operand(phi, edge, equal);
                }
            }
        }
    }

    /// The outcome of a comparison that an enclosing branch has settled.
    #[inline]
    pub(super) fn implied(&mut self, query: Value) -> Option<Value> {
        let function = &*self.function;
        let Op::Compare(asked) = function[query].op else { return None };
        let truth = self.facts.iter().rev().take(MAX_CONDITIONS).find_map(|fact| {
            let Op::Compare(given) = function[fact.value].op else { return None };
            let truth = function.bits(fact.equal)? != 0;
            let is_opposite = given == asked.inverse() && function.operands(fact.value).eq(function.operands(query));
            if is_opposite { Some(!truth) } else { function.implies(fact.value, truth, query) }
        })?;
        Some(self.function.boolean(query, truth))
    }
}

/// The values that are known on an edge, each with what it equals.
fn equalities(function: &mut Function, from: Block, to: Block) -> Equalities {
    let terminator = function.terminator(from);
    let slot = function[from].successors.iter().position(|&successor| successor == to).unwrap_or(0);
    let constant = match function[terminator].op {
        Op::Branch => function.constant(Type::BOOL, (slot == 0).into()),
        Op::Switch if slot > 0 => function.operand(terminator, slot),
        _ => return Equalities::new(),
    };
    let mut pending: Equalities = smallvec::smallvec![(function.operand(terminator, 0), constant)];
    let mut known = Equalities::new();
    while let Some((value, equal)) = pending.pop().filter(|_| known.len() < MAX_CONDITIONS) {
        if !function.is_constant(value) && value != equal {
            known.push((value, equal));
            pending.extend(consequences(function, value, equal));
        }
    }
    known
}

/// The equalities that follow from `value` being `equal`.
fn consequences(function: &Function, value: Value, equal: Value) -> SmallVec<[(Value, Value); 2]> {
    let Some(truth) = function.bits(equal).filter(|_| function[value].ty == Type::BOOL) else {
        return SmallVec::new();
    };
    match (function[value].op, truth != 0) {
        (Op::Binary(Binary::And), true) | (Op::Binary(Binary::Or), false) => {
            function.operands(value).map(|operand| (operand, equal)).collect()
        }
        (Op::Compare(predicate), truth)
            if (if truth { predicate } else { predicate.inverse() }).outcomes == Predicate::EQUAL =>
        {
            let (left, right) = (function.operand(value, 0), function.operand(value, 1));
            // Zero equals its negative, so that comparison does not fix a float's bits.
            let is_exact =
                predicate.domain != Domain::Float || function.float_value(right).is_some_and(|number| number != 0.0);
            let pair = if function.is_constant(right) || left > right { (left, right) } else { (right, left) };
            is_exact.then_some(pair).into_iter().collect()
        }
        _ => SmallVec::new(),
    }
}
