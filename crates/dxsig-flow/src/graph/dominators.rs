//! Block order, dominators, post-dominators and control dependence, after Cooper, Harvey and Kennedy's "A Simple,
//! Fast Dominance Algorithm".

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::ir::{Block, Function};

const UNREACHED: u32 = u32::MAX;

/// Reverse postorder from `root`. Successors are visited last first, so that the order follows the source.
fn reverse_postorder<'a>(count: usize, root: Block, edges: impl Fn(Block) -> &'a [Block]) -> Vec<Block> {
    let (mut order, mut seen) = (Vec::with_capacity(count), vec![false; count]);
    let mut stack = Vec::with_capacity(count);
    let (mut block, mut targets) = (root, edges(root));
    let mut remaining = targets.len();
    seen[root.index()] = true;
    loop {
        if remaining == 0 {
            order.push(block);
            let Some(outer) = stack.pop() else { break };
            (block, targets, remaining) = outer;
            continue;
        }
        remaining -= 1;
        // The default of a switch is its first edge, but comes last in most sources.
        let next = targets[if targets.len() > 2 { (remaining + 1) % targets.len() } else { remaining }];
        if !std::mem::replace(&mut seen[next.index()], true) {
            stack.push((block, targets, remaining));
            (block, targets, remaining) = (next, edges(next), edges(next).len());
        }
    }
    order.reverse();
    order
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The position in reverse postorder.
    rank: u32,
    parent: Block,
    /// The position in a preorder walk of the tree, and the size of the subtree.
    start: u32,
    size: u32,
}

/// A dominator tree, of the graph or of its reverse.
#[derive(Debug)]
pub(crate) struct Dominators {
    /// The reachable blocks in reverse postorder.
    pub order: Rc<[Block]>,
    pub has_loops: bool,
    nodes: Vec<Node>,
}

impl Dominators {
    fn new<'a>(count: usize, order: Rc<[Block]>, incoming: impl Fn(Block) -> &'a [Block]) -> Self {
        let nodes = vec![Node { rank: UNREACHED, parent: Block::NONE, start: 0, size: 1 }; count];
        let mut tree = Self { order, has_loops: false, nodes };
        for (rank, block) in tree.order.iter().enumerate() {
            tree.nodes[block.index()].rank = rank as u32;
        }
        while tree.refine(&incoming) && tree.has_loops {}
        tree.number();
        tree
    }

    fn refine<'a>(&mut self, incoming: impl Fn(Block) -> &'a [Block]) -> bool {
        let mut changed = false;
        for rank in 1..self.order.len() {
            let block = self.order[rank];
            let mut parent = Block::NONE;
            for &source in incoming(block) {
                let node = self.nodes[source.index()];
                self.has_loops |= node.rank != UNREACHED && node.rank as usize >= rank;
                if node.rank == 0 || node.parent != Block::NONE {
                    parent = if parent == Block::NONE { source } else { self.common(parent, source) };
                }
            }
            changed |= std::mem::replace(&mut self.nodes[block.index()].parent, parent) != parent;
        }
        changed
    }

    fn number(&mut self) {
        for &block in self.order[1..].iter().rev() {
            let Node { parent, size, .. } = self.nodes[block.index()];
            // For now `start` is the distance from the end of the parent's range.
            self.nodes[block.index()].start = self.nodes[parent.index()].size - 1 + size;
            self.nodes[parent.index()].size += size;
        }
        for &block in &self.order[1..] {
            let parent = self.nodes[self.nodes[block.index()].parent.index()];
            let node = &mut self.nodes[block.index()];
            node.start = parent.start + parent.size - node.start;
        }
    }

    pub fn reaches(&self, block: Block) -> bool {
        self.nodes.get(block.index()).is_some_and(|node| node.rank != UNREACHED)
    }

    pub fn rank(&self, block: Block) -> u32 {
        self.nodes[block.index()].rank
    }

    pub fn parent(&self, block: Block) -> Option<Block> {
        Some(self.nodes[block.index()].parent).filter(|&parent| parent != Block::NONE)
    }

    /// `block` and its ancestors in the tree.
    pub fn ancestors(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(block), |&block| self.parent(block))
    }

    #[inline]
    pub fn dominates(&self, ancestor: Block, block: Block) -> bool {
        let (ancestor, node) = (self.nodes[ancestor.index()], self.nodes[block.index()]);
        node.start.wrapping_sub(ancestor.start) < ancestor.size && ancestor.rank <= node.rank && node.rank != UNREACHED
    }

    /// Whether a back edge leads to `block`.
    pub fn is_loop_header(&self, function: &Function, block: Block) -> bool {
        function[block].predecessors.iter().any(|&from| self.dominates(block, from))
    }

    /// The nearest common ancestor.
    pub fn common(&self, mut left: Block, mut right: Block) -> Block {
        while left != right {
            let deeper = if self.rank(left) > self.rank(right) { &mut left } else { &mut right };
            *deeper = self.nodes[deeper.index()].parent;
        }
        left
    }

    /// The blocks in a preorder walk of the tree, with siblings in reverse postorder.
    pub fn preorder(&self) -> Vec<Block> {
        let mut preorder = self.order.to_vec();
        for &block in self.order.iter() {
            preorder[self.nodes[block.index()].start as usize] = block;
        }
        preorder
    }

    /// For each block, the blocks where its dominance ends.
    fn frontiers<'a>(&self, incoming: impl Fn(Block) -> &'a [Block]) -> Vec<SmallVec<[Block; 4]>> {
        let mut frontiers = vec![SmallVec::new(); self.nodes.len()];
        for &join in self.order.iter().filter(|&&block| incoming(block).len() > 1) {
            for &source in incoming(join).iter().filter(|&&source| self.reaches(source)) {
                for block in self.ancestors(source).take_while(|&block| Some(block) != self.parent(join)) {
                    let frontier: &mut SmallVec<[Block; 4]> = &mut frontiers[block.index()];
                    if frontier.last() == Some(&join) {
                        break;
                    }
                    frontier.push(join);
                }
            }
        }
        frontiers
    }

    pub fn dominance_frontiers(&self, function: &Function) -> Vec<SmallVec<[Block; 4]>> {
        self.frontiers(|block| &function[block].predecessors)
    }
}

/// The dominator tree of the reversed graph. Blocks that never reach the return are not in it.
pub(crate) struct PostDominators(Dominators);

impl std::ops::Deref for PostDominators {
    type Target = Dominators;

    fn deref(&self) -> &Dominators {
        &self.0
    }
}

impl PostDominators {
    /// `None` if the function never returns.
    pub fn new(function: &Function, order: &[Block]) -> Option<Self> {
        let exit = *order.iter().rfind(|&&block| function[block].successors.is_empty())?;
        let count = function.blocks.len();
        let order = reverse_postorder(count, exit, |block| &function[block].predecessors);
        Some(Self(Dominators::new(count, order.into(), |block| &function[block].successors)))
    }
}

/// For each block, the blocks whose terminators decide whether it runs.
pub(crate) struct ControlDependence(Vec<SmallVec<[Block; 4]>>);

impl ControlDependence {
    pub fn new(function: &Function, order: &[Block]) -> Self {
        let tree = if order.len() > 1 { PostDominators::new(function, order) } else { None };
        Self(tree.map_or_else(Vec::new, |tree| tree.frontiers(|block| &function[block].successors)))
    }

    pub fn deciders(&self, block: Block) -> &[Block] {
        self.0.get(block.index()).map_or(&[], |deciders| deciders)
    }
}

impl Function {
    pub(crate) fn reverse_postorder(&self) -> Vec<Block> {
        reverse_postorder(self.blocks.len(), Block::ENTRY, |block| &self[block].successors)
    }

    /// Whether control can come back to `block`.
    pub(crate) fn is_in_cycle(&self, block: Block, tree: &Dominators) -> bool {
        let is_later_latch =
            |header: Block, from: Block| tree.dominates(header, from) && tree.rank(from) >= tree.rank(block);
        tree.ancestors(block).any(|header| self[header].predecessors.iter().any(|&from| is_later_latch(header, from)))
    }

    /// The reachable blocks in reverse postorder. The others are deleted.
    pub(crate) fn order(&mut self) -> Rc<[Block]> {
        if let Some(order) = &self.shape.order {
            return Rc::clone(order);
        }
        let order: Rc<[Block]> = self.reverse_postorder().into();
        if self.blocks.iter().filter(|block| !block.is_empty()).count() > order.len() {
            let mut reachable = FixedBitSet::with_capacity(self.blocks.len());
            reachable.extend(order.iter().map(|block| block.index()));
            reachable.zeroes().for_each(|index| self.delete_block(Block(index as u32)));
        }
        Rc::clone(self.shape.order.insert(order))
    }

    pub(crate) fn dominators(&mut self) -> Rc<Dominators> {
        if let Some(tree) = &self.shape.dominators {
            return Rc::clone(tree);
        }
        let order = self.order();
        let tree = Dominators::new(self.blocks.len(), order, |block| &self[block].predecessors);
        Rc::clone(self.shape.dominators.insert(Rc::new(tree)))
    }
}
