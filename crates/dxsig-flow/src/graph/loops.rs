//! Natural loops, and the canonical form that LLVM's loop passes give them.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::ir::{Block, Function, Unroll};

/// Room for the blocks that canonical form adds.
const SPARE_BLOCKS: usize = 8;

/// A loop in canonical form: one preheader, one latch, and exit blocks that only the loop leads to.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub header: Block,
    /// All blocks, those of inner loops included. Only back edges lead to an earlier one.
    pub blocks: Vec<Block>,
    /// The numbers of this loop and those in it, and for each block the number of its innermost loop.
    nest: Range<u32>,
    numbers: Rc<[u32]>,
    /// The blocks that are too new to have a number, in ascending order.
    added: SmallVec<[Block; 4]>,
    pub parent: Option<usize>,
}

impl Loop {
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        match self.numbers.get(block.index()) {
            Some(number) => number.wrapping_sub(self.nest.start) < self.nest.len() as u32,
            None => self.added.binary_search(&block).is_ok(),
        }
    }

    /// The edges that leave the loop.
    pub fn exits<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = (Block, Block)> + 'a {
        let edges = self.blocks.iter().flat_map(|&from| function[from].successors.iter().map(move |&to| (from, to)));
        edges.filter(|&(_, to)| !self.contains(to))
    }

    pub fn exit_blocks(&self, function: &Function) -> SmallVec<[Block; 4]> {
        let mut blocks: SmallVec<[Block; 4]> = self.exits(function).map(|(_, to)| to).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    pub fn is_exiting(&self, function: &Function, block: Block) -> bool {
        function[block].successors.iter().any(|&successor| !self.contains(successor))
    }

    fn header_predecessors(&self, function: &Function, inside: bool) -> SmallVec<[Block; 4]> {
        function[self.header].predecessors.iter().copied().filter(|&block| self.contains(block) == inside).collect()
    }

    pub fn preheader(&self, function: &Function) -> Block {
        self.header_predecessors(function, false)[0]
    }

    /// The preheader of a loop that need not be canonical.
    pub fn plain_preheader(&self, function: &Function) -> Option<Block> {
        let [entry] = self.header_predecessors(function, false)[..] else { return None };
        function.jump_target(entry).and(Some(entry))
    }

    pub fn is_innermost(&self) -> bool {
        self.nest.len() == 1
    }

    pub fn latches(&self, function: &Function) -> SmallVec<[Block; 4]> {
        self.header_predecessors(function, true)
    }

    pub fn latch(&self, function: &Function) -> Block {
        self.latches(function)[0]
    }

    pub fn unroll(&self, function: &Function) -> Unroll {
        function[self.header].loop_hint.map_or(Unroll::Automatic, |hint| hint.unroll)
    }

    /// Adds a new block that jumps to `successor`. It goes before that, unless the jump is a back edge.
    fn add(&mut self, function: &Function, block: Block, successor: Block) {
        let goes_after = |other: &Block| function[block].predecessors.contains(other);
        let before_successor = self.blocks.iter().skip(1).position(|&other| other == successor);
        let position = before_successor.map_or(self.blocks.len(), |position| position + 1);
        let passed = self.blocks[position..].iter().rposition(goes_after).map_or(0, |last| last + 1);
        self.blocks.insert(position + passed, block);
        self.added.push(block);
    }
}

/// All loops of a function. An outer loop comes before the loops in it.
#[derive(Clone, Debug)]
pub(crate) struct Loops {
    pub all: Vec<Loop>,
    /// The innermost loop of each block.
    innermost: Vec<Option<u32>>,
}

impl Loops {
    /// Finds the loops as they are.
    pub fn find(function: &mut Function) -> Rc<Self> {
        if function.shape.loops.is_none() {
            function.shape.loops = Some(Rc::new(Self::new(function)));
        }
        Rc::clone(function.shape.loops.as_ref().expect("the loops were just found"))
    }

    fn new(function: &mut Function) -> Self {
        let tree = function.dominators();
        let mut loops: Vec<Loop> = Vec::new();
        if !tree.has_loops {
            return Self { all: loops, innermost: Vec::new() };
        }
        let (mut innermost, unnumbered) = (vec![None; function.blocks.len()], Rc::<[u32]>::default());
        for &header in tree.order.iter() {
            let predecessors = function[header].predecessors.iter().copied();
            if predecessors.len() < 2 {
                continue;
            }
            let mut pending: SmallVec<[Block; 16]> =
                predecessors.filter(|&from| tree.dominates(header, from)).collect();
            if pending.is_empty() {
                continue;
            }
            let this = Some(loops.len() as u32);
            let parent = std::mem::replace(&mut innermost[header.index()], this).map(|parent| parent as usize);
            let mut size = 1;
            while let Some(block) = pending.pop() {
                if std::mem::replace(&mut innermost[block.index()], this) != this {
                    size += 1;
                    pending.extend(function[block].predecessors.iter().copied());
                }
            }
            let (blocks, numbers) = (Vec::with_capacity(size + SPARE_BLOCKS), Rc::clone(&unnumbered));
            loops.push(Loop { header, blocks, nest: 0..1, numbers, added: SmallVec::new(), parent });
        }
        for &block in tree.order.iter() {
            let mut next = innermost[block.index()].map(|index| index as usize);
            while let Some(looped) = next.map(|index| &mut loops[index]) {
                looped.blocks.push(block);
                next = looped.parent;
            }
        }
        let mut loops = Self { all: loops, innermost };
        loops.number();
        loops
    }

    /// Numbers the loops so that those within one loop are consecutive.
    fn number(&mut self) {
        let mut outermost_end = 0;
        for index in (0..self.all.len()).rev() {
            // For now a range is relative to that of the parent.
            let (parent, count) = (self.all[index].parent, self.all[index].nest.end);
            let end = parent.map_or(&mut outermost_end, |parent| &mut self.all[parent].nest.end);
            *end += count;
            self.all[index].nest = *end - count..*end;
        }
        for index in 0..self.all.len() {
            let base = self.all[index].parent.map_or(0, |parent| self.all[parent].nest.start);
            let nest = &mut self.all[index].nest;
            *nest = base + nest.start..base + nest.end;
        }
        let number = |index: &Option<u32>| index.map_or(u32::MAX, |index| self.all[index as usize].nest.start);
        let numbers: Rc<[u32]> = self.innermost.iter().map(number).collect();
        self.all.iter_mut().for_each(|looped| looped.numbers = Rc::clone(&numbers));
    }

    /// Brings every loop into canonical form, as LLVM's LoopSimplify does.
    pub fn canonical(function: &mut Function) -> Rc<Self> {
        if !function.shape.are_loops_canonical {
            let known = function.shape.loops.take();
            let mut loops = known.map_or_else(|| Self::new(function), Rc::unwrap_or_clone);
            (0..loops.all.len()).rev().for_each(|index| loops.canonicalize(function, index));
            (function.shape.loops, function.shape.are_loops_canonical) = (Some(Rc::new(loops)), true);
        }
        Self::find(function)
    }

    fn canonicalize(&mut self, function: &mut Function, index: usize) {
        let header = self.all[index].header;
        if self.all[index].plain_preheader(function).is_none() {
            let entries = self.all[index].header_predecessors(function, false);
            let preheader = function.split_predecessors(header, &entries);
            self.adopt(function, self.all[index].parent, preheader, header);
        }
        for exit in self.all[index].exit_blocks(function) {
            let predecessors = &function[exit].predecessors;
            let inside: SmallVec<[Block; 4]> =
                predecessors.iter().copied().filter(|&block| self.all[index].contains(block)).collect();
            if inside.len() < predecessors.len() {
                let dedicated = function.split_predecessors(exit, &inside);
                self.adopt(function, self.all[index].parent, dedicated, exit);
            }
        }
        let latches = self.all[index].latches(function);
        if latches.len() > 1 {
            let latch = function.split_predecessors(header, &latches);
            self.adopt(function, Some(index), latch, header);
        }
    }

    /// Adds a new block to those loops from `first` outwards that hold its successor.
    fn adopt(&mut self, function: &Function, first: Option<usize>, block: Block, successor: Block) {
        self.innermost.resize(block.index() + 1, None);
        let mut next = first;
        while let Some(index) = next {
            if self.all[index].contains(successor) {
                self.all[index].add(function, block, successor);
                self.innermost[block.index()].get_or_insert(index as u32);
            }
            next = self.all[index].parent;
        }
    }

    /// The innermost loop that holds a block.
    pub fn around(&self, block: Block) -> Option<&Loop> {
        Some(&self.all[(*self.innermost.get(block.index())?)? as usize])
    }

    /// The loops around loop `index`, innermost first.
    pub fn enclosing(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.all[index].parent, |&outer| self.all[outer].parent)
    }
}
