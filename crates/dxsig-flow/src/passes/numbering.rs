//! Global value numbering: equal computations become one, and code under a branch knows the branch's condition.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::Policy;
use crate::graph::{Dominators, Loops};
use crate::ir::{Binary, Block, Domain, Effect, Function, Op, Predicate, Storage, Value, Values};

/// How many enclosing conditions a comparison is checked against.
const MAX_CONDITIONS: usize = 16;

pub(super) fn run(function: &mut Function, policy: &Policy) {
    super::cfg::merge_blocks(function);
    let mut edges = number_values(function, policy);
    if edges.is_empty() {
        return;
    }
    edges.dedup();
    for (from, join) in edges {
        if function[from].successors.contains(&join) {
            function.split_predecessors(join, &[from]);
        }
    }
    number_values(function, policy);
}

/// Returns the edges that need a block of their own, so that a computation can be made on them.
fn number_values(function: &mut Function, policy: &Policy) -> Vec<(Block, Block)> {
    let tree = function.dominators();
    let mut numbering = Numbering {
        entries: vec![Entry::UNSEEN; function.size()],
        table: FxHashMap::with_capacity_and_hasher(function.size() / 4, Default::default()),
        epochs: vec![None; function.blocks.len()],
        facts: Vec::new(),
        loops: Loops::find(function),
        critical_edges: Vec::new(),
        function,
        policy,
        tree: &tree,
    };
    for block in tree.preorder() {
        numbering.visit(block);
    }
    if tree.order.len() > 1 {
        tree.order.iter().for_each(|&block| numbering.complete_partial_redundancies(block));
        if policy.level >= 2 {
            tree.order.iter().rev().for_each(|&block| numbering.hoist(block));
        }
    }
    numbering.critical_edges
}

#[derive(Clone, Copy)]
struct Entry {
    /// The first value that computes the same thing, which names the class.
    class: Value,
    /// The members of a class form a list that starts at its first value.
    next_member: Value,
    /// The constant or older value that the class equals in the current block.
    known: Value,
    /// The last write before the value, which matters if it reads memory.
    epoch: Value,
}

impl Entry {
    const UNSEEN: Self = Self { class: Value::NONE, next_member: Value::NONE, known: Value::NONE, epoch: Value::NONE };
}

/// A value is known to equal another in `scope` and the blocks that it dominates.
struct Fact {
    scope: Block,
    value: Value,
    previous: Value,
}

struct Numbering<'a> {
    function: &'a mut Function,
    policy: &'a Policy,
    tree: &'a Dominators,
    entries: Vec<Entry>,
    table: FxHashMap<u64, Value>,
    /// The epoch at the end of each visited block.
    epochs: Vec<Option<Value>>,
    facts: Vec<Fact>,
    loops: Loops,
    critical_edges: Vec<(Block, Block)>,
}

impl Numbering<'_> {
    fn entry(&mut self, value: Value) -> &mut Entry {
        if value.index() >= self.entries.len() {
            self.entries.resize(self.function.size(), Entry::UNSEEN);
        }
        &mut self.entries[value.index()]
    }

    fn class(&self, value: Value) -> Value {
        self.entries.get(value.index()).map(|entry| entry.class).filter(|&class| class != Value::NONE).unwrap_or(value)
    }

    fn known(&self, value: Value) -> Option<Value> {
        self.entries.get(self.class(value).index()).map(|entry| entry.known).filter(|&known| known != Value::NONE)
    }

    fn members(&self, class: Value) -> impl Iterator<Item = Value> {
        let next = |member: &Value| {
            self.entries.get(member.index()).map(|entry| entry.next_member).filter(|&next| next != Value::NONE)
        };
        std::iter::successors(Some(class), next).filter(|&member| self.function.is_placed(member))
    }

    fn join_class(&mut self, value: Value, class: Value) {
        let next_member = std::mem::replace(&mut self.entry(class).next_member, value);
        let entry = self.entry(value);
        (entry.class, entry.next_member) = (class, next_member);
    }

    /// A member of the class that is available at the end of `block`.
    fn leader(&self, class: Value, block: Block) -> Option<Value> {
        let dominating = self.members(class).filter(|&member| self.tree.dominates(self.function[member].block, block));
        dominating.max_by_key(|&member| self.tree.rank(self.function[member].block))
    }

    fn visit(&mut self, block: Block) {
        self.forget(|numbering, scope| !numbering.tree.dominates(scope, block));
        if let Some(predecessor) = self.function.single_predecessor(block) {
            self.learn_edge(predecessor, block, block);
        }
        let mut epoch = self.epoch_on_entry(block);
        let mut cursor = self.function.cursor(block);
        while let Some(value) = cursor.next(self.function) {
            if clobbers(self.function, value) {
                epoch = value;
            }
            if let Some(replacement) = self.number(value, epoch) {
                self.function.replace(value, replacement);
            }
        }
        self.epochs[block.index()] = Some(epoch);
        for successor in self.function[block].successors.clone() {
            self.update_phis(block, successor);
        }
    }

    fn epoch_on_entry(&self, block: Block) -> Value {
        let predecessors = &self.function[block].predecessors;
        let mut epochs = predecessors.iter().filter_map(|from| self.epochs[from.index()]);
        let first = epochs.next().unwrap_or(Value::NONE);
        let is_header = predecessors.iter().any(|&from| self.tree.dominates(block, from));
        let is_same = epochs.all(|epoch| epoch == first) && !(is_header && self.loop_clobbers(block));
        if is_same { first } else { self.function.contents(block).next().unwrap_or(Value::NONE) }
    }

    fn loop_clobbers(&self, header: Block) -> bool {
        let blocks = self.loops.around(header).map_or(&[][..], |looped| &looped.blocks);
        blocks.iter().flat_map(|&block| self.function.contents(block)).any(|value| clobbers(self.function, value))
    }

    /// What replaces a value, if anything does.
    fn number(&mut self, value: Value, epoch: Value) -> Option<Value> {
        let op = self.function[value].op;
        if op != Op::Phi {
            for index in 0..if self.facts.is_empty() { 0 } else { self.function.operand_count(value) } {
                self.substitute(value, index);
            }
        }
        let is_settled = !self.function[value].flags.contains(crate::ir::Flags::QUEUED);
        let folded =
            if is_settled { None } else { self.function.fold_instruction(value, self.policy.folds(), Some(self.tree)) };
        if folded.is_some() || op.effect() > Effect::Reads || matches!(op, Op::Phi | Op::Load(_)) {
            return folded;
        }
        if let Some(truth) = self.implied(value) {
            return Some(self.function.boolean(value, truth));
        }
        self.entry(value).epoch = if op.effect() == Effect::Reads { epoch } else { Value::NONE };
        let key = self.key(value);
        let mut hasher = FxHasher::default();
        key.hash(&mut hasher);
        let class = *self.table.entry(hasher.finish()).or_insert(value);
        if class == value || self.key(class) != key {
            return None;
        }
        let block = self.function[value].block;
        // A read in a loop also meets itself on the way back, which LLVM takes for a second, different source.
        let is_usable = |&leader: &Value| {
            op.effect() == Effect::Pure
                || self.loops.around(block).is_none_or(|looped| looped.contains(self.function[leader].block))
        };
        let leader = self.leader(class, block).filter(is_usable);
        let leader = self.known(class).filter(|_| leader.is_some()).or(leader);
        if leader.is_none() {
            self.join_class(value, class);
        }
        leader
    }

    /// The operation, the epoch and the classes of the operands, in an order that commutation does not change.
    fn key(&self, value: Value) -> (Op, crate::ir::Type, Value, Values) {
        let mut op = self.function[value].op;
        let mut classes: Values = self.function.operands(value).map(|operand| self.class(operand)).collect();
        match op {
            Op::Binary(binary) if binary.is_commutative() => classes.sort_unstable(),
            Op::Compare(predicate) if classes[0] > classes[1] => {
                classes.swap(0, 1);
                op = Op::Compare(predicate.swapped());
            }
            _ => {}
        }
        (op, self.function[value].ty, self.entries[value.index()].epoch, classes)
    }

    /// The outcome of a comparison that an enclosing branch has settled.
    fn implied(&self, query: Value) -> Option<bool> {
        let function = &*self.function;
        let Op::Compare(asked) = function[query].op else { return None };
        self.facts.iter().rev().take(MAX_CONDITIONS).find_map(|fact| {
            let Op::Compare(given) = function[fact.value].op else { return None };
            let truth = function.bits(self.known(fact.value)?)? != 0;
            let is_opposite = given == asked.inverse() && function.operands(fact.value).eq(function.operands(query));
            if is_opposite { Some(!truth) } else { function.implies(fact.value, truth, query) }
        })
    }

    fn substitute(&mut self, user: Value, index: usize) {
        if let Some(known) = self.known(self.function.operand(user, index)) {
            self.function.set_operand(user, index, self.function.resolve(known));
        }
    }

    fn update_phis(&mut self, from: Block, to: Block) {
        let phis = self.function.phi_list(to);
        if phis.is_empty() || self.function[from].successors.iter().filter(|&&successor| successor == to).count() > 1 {
            return;
        }
        self.learn_edge(from, to, Block::NONE);
        let index = self.function.edge_index(from, to);
        phis.into_iter().for_each(|phi| self.substitute(phi, index));
        self.forget(|_, scope| scope == Block::NONE);
    }

    fn forget(&mut self, is_over: impl Fn(&Self, Block) -> bool) {
        while let Some(&Fact { value, previous, .. }) = self.facts.last().filter(|fact| is_over(self, fact.scope)) {
            self.entry(self.class(value)).known = previous;
            self.facts.pop();
        }
    }

    fn learn_edge(&mut self, from: Block, to: Block, scope: Block) {
        let terminator = self.function.terminator(from);
        let slot = self.function[from].successors.iter().position(|&successor| successor == to).unwrap_or(0);
        let constant = match self.function[terminator].op {
            Op::Branch => self.function.constant(crate::ir::Type::BOOL, (slot == 0).into()),
            Op::Switch if slot > 0 => self.function.operand(terminator, slot),
            _ => return,
        };
        let mut pending: SmallVec<[(Value, Value); 4]> =
            smallvec::smallvec![(self.function.operand(terminator, 0), constant)];
        while let Some((value, equal)) = pending.pop() {
            if self.function.is_constant(value) || value == equal || self.known(value).is_some() {
                continue;
            }
            let previous = std::mem::replace(&mut self.entry(self.class(value)).known, equal);
            self.facts.push(Fact { scope, value, previous });
            pending.extend(consequences(self.function, value, equal));
        }
    }

    /// A computation that all predecessors of a join but one have made is made there too, and becomes a phi.
    fn complete_partial_redundancies(&mut self, join: Block) {
        let predecessors = self.function[join].predecessors.clone();
        if predecessors.len() < 2 || predecessors.iter().any(|&from| self.tree.dominates(join, from)) {
            return;
        }
        let mut cursor = self.function.cursor(join);
        while let Some(value) = cursor.next(self.function) {
            let (class, op) = (self.class(value), self.function[value].op);
            if class == value || op.effect() != Effect::Pure || matches!(op, Op::Compare(_) | Op::Handle(_)) {
                continue;
            }
            let mut incoming: Values =
                predecessors.iter().map(|&from| self.leader(class, from).unwrap_or(Value::NONE)).collect();
            let mut missing = (0..incoming.len()).filter(|&edge| incoming[edge] == Value::NONE);
            if let Some(edge) = missing.next() {
                let Some(copy) =
                    missing.next().is_none().then(|| self.copy_to_edge(value, predecessors[edge])).flatten()
                else {
                    continue;
                };
                incoming[edge] = copy;
            }
            let phi = self.function.insert_phi(join, self.function[value].ty, &incoming);
            self.function.replace(value, phi);
            self.join_class(phi, class);
        }
    }

    fn copy_to_edge(&mut self, value: Value, from: Block) -> Option<Value> {
        let function = &*self.function;
        let available = |operand: Value| {
            if function.is_constant(operand) { Some(operand) } else { self.leader(self.class(operand), from) }
        };
        let operands: Values = function.operands(value).map(available).collect::<Option<_>>()?;
        if function.jump_target(from).is_none() {
            self.critical_edges.push((from, function[value].block));
            return None;
        }
        let copy = self.function.insert_like(self.function.before_terminator(from), value, &operands);
        self.join_class(copy, self.class(value));
        Some(copy)
    }

    /// Moves what both successors of a branch compute in front of it.
    fn hoist(&mut self, block: Block) {
        let [left, right] = self.function[block].successors[..] else { return };
        let is_fork = self.function[self.function.terminator(block)].op == Op::Fork;
        if is_fork || [left, right].iter().any(|&arm| self.function.single_predecessor(arm).is_none() || arm == block) {
            return;
        }
        let mut cursor = self.function.cursor(right);
        while let Some(value) = cursor.next(self.function) {
            let function = &*self.function;
            let is_twin =
                |&twin: &Value| function[twin].block == left && function.operands(twin).eq(function.operands(value));
            let twin = self.members(self.class(value)).find(is_twin).filter(|_| function[value].op != Op::Phi);
            if let Some(twin) = twin {
                self.function.move_to(twin, self.function.before_terminator(block));
                self.function.replace(value, twin);
            }
        }
    }
}

/// Whether an instruction may change what a DXIL operation reads.
fn clobbers(function: &Function, value: Value) -> bool {
    let op = function[value].op;
    op.may_write() && op.variable().is_none_or(|variable| function[variable].storage != Storage::Local)
}

/// The equalities that follow from `value` being `equal`.
fn consequences(function: &Function, value: Value, equal: Value) -> SmallVec<[(Value, Value); 2]> {
    let Some(truth) = function.bits(equal).filter(|_| function[value].ty == crate::ir::Type::BOOL) else {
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
