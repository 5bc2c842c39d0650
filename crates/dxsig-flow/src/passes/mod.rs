//! The optimizer: DXC's passes that can change a shader's interface, in DXC's order.

mod breaks;
mod cfg;
mod combine;
mod constants;
mod convergent;
mod counters;
mod dead;
mod exits;
mod memory;
mod numbering;
mod precise;
mod promote;
mod rotate;
mod scalarize;
mod simplify;
mod size;
mod split;
mod thread;
mod trip_count;
mod unroll;

use self::Pass::*;
use self::promote::Promote;
use crate::fold::Folds;
use crate::ir::Function;

/// The most instructions that one entry point may grow to by inlining and unrolling.
pub const MAX_INSTRUCTIONS: usize = 4_000_000;

/// The most blocks that unrolling may lead to, and the most edges that may leave one unrolled loop.
const MAX_BLOCKS: usize = 500_000;
const MAX_EXITS: usize = 8192;

/// The options that decide how much is optimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// 0 for `-Od` to 3 for `-O3`.
    pub level: u8,
    /// Lifetime markers are on. They end the life of arrays, and bring an early round of jump threading.
    pub has_lifetimes: bool,
    /// The stage can take derivatives, whose operands must stay out of branches.
    pub has_derivatives: bool,
    /// An `[unroll]` loop whose end cannot be found stays a loop, and is no error.
    pub tolerates_failed_unroll: bool,
}

impl Policy {
    fn folds(&self) -> Folds {
        if self.level == 0 { Folds::Unoptimized } else { Folds::FastMath }
    }
}

/// Why a function cannot be optimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptimizeError {
    /// An `[unroll]` loop has no constant end.
    #[error("this loop cannot be unrolled, because its number of iterations is not a constant")]
    EndlessUnroll {
        /// The loop's [`site`](crate::ir::LoopHint::site).
        site: u32,
    },
    /// Unrolling would pass [`MAX_INSTRUCTIONS`].
    #[error("unrolling this loop makes the shader larger than {MAX_INSTRUCTIONS} instructions or {MAX_BLOCKS} blocks")]
    TooLarge {
        /// The loop's [`site`](crate::ir::LoopHint::site).
        site: u32,
    },
    /// The unrolled loop would have a test in too many of its iterations.
    #[error("when it is unrolled, this loop can be left at more than {MAX_EXITS} places")]
    TooManyExits {
        /// The loop's [`site`](crate::ir::LoopHint::site).
        site: u32,
    },
}

/// A pass, by which an observer can tell what has changed a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pass {
    MergeBlocks,
    SplitVariables,
    RotateLoops,
    RotateRemainingLoops,
    PromoteVariables,
    PromoteLocalArrays,
    PromoteStaticArrays,
    PromoteResources,
    ReleaseBreaks,
    MarkDerivativeOperands,
    ClearDerivativeOperands,
    SimplifyVectors,
    Simplify,
    SimplifyPhis,
    ThreadJumps,
    SimplifyControlFlow,
    SpreadPrecise,
    Scalarize,
    UnrollMarkedLoops,
    UnrollSmallLoops,
    PropagateConstants,
    Combine,
    ReplaceFinalCounters,
    SinkPastLoops,
    ForwardStores,
    NumberValues,
    DeleteStores,
    DeleteCycles,
    DeleteLoops,
    DeleteRegions,
}

impl Pass {
    const COUNT: usize = DeleteRegions as usize + 1;

    /// `last_run` is the revision that this pass left behind, if it has run before.
    fn run(self, function: &mut Function, policy: &Policy, last_run: Option<u32>) -> Result<(), OptimizeError> {
        match self {
            MergeBlocks => cfg::run(function, cfg::Rules::Blocks, 0),
            SplitVariables => split::run(function, policy),
            RotateLoops => rotate::run(function),
            RotateRemainingLoops => rotate::remaining(function),
            PromoteVariables => promote::run(function, Promote::Early),
            PromoteLocalArrays => promote::run(function, Promote::Locals),
            PromoteStaticArrays => promote::run(function, Promote::Statics),
            PromoteResources => promote::run(function, Promote::Resources),
            ReleaseBreaks => breaks::release(function),
            MarkDerivativeOperands => convergent::mark(function, policy),
            ClearDerivativeOperands => convergent::clear(function),
            SimplifyVectors => simplify::run(function, Folds::Exact),
            Simplify => simplify::run(function, policy.folds()),
            SimplifyPhis => simplify::phis(function),
            ThreadJumps => thread::run(function),
            SimplifyControlFlow => cfg::run(function, cfg::Rules::All, last_run.unwrap_or(0)),
            SpreadPrecise => precise::run(function),
            Scalarize => scalarize::run(function, policy),
            UnrollMarkedLoops => unroll::marked_loops(function, policy)?,
            UnrollSmallLoops => unroll::small_loops(function, policy)?,
            PropagateConstants => constants::run(function),
            Combine => combine::run(function, policy, last_run),
            ReplaceFinalCounters => counters::replace_final_values(function),
            SinkPastLoops => combine::sink_past_loops(function),
            ForwardStores => memory::forward_stores(function),
            NumberValues => numbering::run(function, policy),
            DeleteStores => memory::delete_stores(function, policy),
            DeleteCycles => dead::cycles(function),
            DeleteLoops => dead::loops(function),
            DeleteRegions => dead::regions(function),
        }
        Ok(())
    }
}

/// Optimizes a function as DXC would. `observe` sees the function after each pass that changed it.
pub fn optimize(
    function: &mut Function,
    policy: &Policy,
    observe: &mut dyn FnMut(Pass, &Function),
) -> Result<(), OptimizeError> {
    function.evaluated_ports = crate::analysis::evaluated_ports(function);
    let mut pipeline = Pipeline { function, policy, observe, last_runs: [None; Pass::COUNT] };
    pipeline.on_vectors()?;
    pipeline.on_scalars()?;
    if policy.level > 0 {
        pipeline.like_llvm()?;
        pipeline.run_all(&[DeleteRegions, ClearDerivativeOperands])
    } else {
        pipeline.delete_dead_code()
    }
}

struct Pipeline<'a> {
    function: &'a mut Function,
    policy: &'a Policy,
    observe: &'a mut dyn FnMut(Pass, &Function),
    last_runs: [Option<u32>; Pass::COUNT],
}

impl Pipeline<'_> {
    /// Runs a pass unless the function is as that pass last left it, and says whether it changed anything.
    fn run(&mut self, pass: Pass) -> Result<bool, OptimizeError> {
        let (before, last_run) = (self.function.revision, self.last_runs[pass as usize]);
        if last_run != Some(before) {
            pass.run(self.function, self.policy, last_run)?;
            self.last_runs[pass as usize] = Some(self.function.revision);
        }
        let changed = self.function.revision != before;
        if changed {
            (self.observe)(pass, self.function);
        }
        Ok(changed)
    }

    fn run_all(&mut self, passes: &[Pass]) -> Result<(), OptimizeError> {
        passes.iter().try_for_each(|&pass| self.run(pass).map(drop))
    }

    /// DXC's first passes, which see whole vectors and unexpanded intrinsics, and use no fast-math.
    fn on_vectors(&mut self) -> Result<(), OptimizeError> {
        if self.policy.level == 0 {
            self.run_all(&[SplitVariables, RotateLoops, PromoteVariables])?;
        } else {
            self.run_all(&[MergeBlocks, SplitVariables, RotateLoops, PromoteVariables])?;
            self.run_all(&[ReleaseBreaks, MarkDerivativeOperands])?;
            // These matter only for what they do to branches.
            if self.function.order().len() > 1 {
                if self.policy.has_lifetimes {
                    self.run_all(&[PromoteLocalArrays, SimplifyVectors, ThreadJumps])?;
                }
                self.run_all(&[SimplifyVectors, SimplifyControlFlow])?;
            }
        }
        self.function.counters = crate::analysis::counters(self.function);
        Ok(())
    }

    fn on_scalars(&mut self) -> Result<(), OptimizeError> {
        self.run_all(&[SpreadPrecise, Scalarize])?;
        if self.run(UnrollMarkedLoops)? {
            self.run(PromoteResources)?;
        }
        self.run_all(&[Simplify])
    }

    /// All that `-Od` does after folding.
    fn delete_dead_code(&mut self) -> Result<(), OptimizeError> {
        while self.run(DeleteCycles)? | self.run(DeleteRegions)? {}
        self.run(SimplifyPhis).map(drop)
    }

    /// LLVM 3.7's scalar pipeline, without the repetitions that never find anything.
    fn like_llvm(&mut self) -> Result<(), OptimizeError> {
        self.run_all(&[SimplifyControlFlow, PropagateConstants, PromoteStaticArrays, Combine, SimplifyControlFlow])?;
        self.run_all(&[PromoteLocalArrays, SimplifyControlFlow, Combine, SimplifyControlFlow])?;
        self.run_all(&[RotateLoops, Combine, ReplaceFinalCounters, SinkPastLoops, DeleteLoops, UnrollSmallLoops])?;
        // LLVM does these two in one pass, where each helps the other.
        self.run_all(&[ForwardStores, NumberValues])?;
        if self.run(ForwardStores)? {
            self.run(NumberValues)?;
        }
        self.run_all(&[PropagateConstants, Combine, DeleteStores, DeleteCycles, SimplifyControlFlow, Combine])?;
        self.run_all(&[RotateRemainingLoops, Combine, SimplifyControlFlow, DeleteLoops, UnrollSmallLoops, Combine])
    }
}
