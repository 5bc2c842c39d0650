//! The optimizer: DXC's passes that can change a shader's interface, in DXC's order.

mod cfg;
mod combine;
mod constants;
mod convergent;
mod dead;
mod exits;
mod memory;
mod numbering;
mod precise;
mod promote;
mod rotate;
mod scalarize;
mod simplify;
mod split;
mod thread;
mod trip_count;
mod unroll;

use self::promote::Promote;
use crate::fold::Folds;
use crate::ir::Function;

/// The most instructions that one entry point may grow to by inlining and unrolling.
pub const MAX_INSTRUCTIONS: usize = 4_000_000;

/// The options that decide how much is optimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// 0 for `-Od` to 3 for `-O3`.
    pub level: u8,
    /// Vectors stay whole, as in shader model 6.9.
    pub keeps_vectors: bool,
    /// Lifetime markers are on, which brings an early round of jump threading.
    pub threads_jumps: bool,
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
    #[error("unrolling this loop makes the shader larger than {MAX_INSTRUCTIONS} instructions")]
    TooLarge {
        /// The loop's [`site`](crate::ir::LoopHint::site).
        site: u32,
    },
}

/// Optimizes a function as DXC would. `observe` sees the function after each pass that changed it.
pub fn optimize(
    function: &mut Function,
    policy: &Policy,
    observe: &mut dyn FnMut(&'static str, &Function),
) -> Result<(), OptimizeError> {
    function.evaluated_ports = crate::analysis::evaluated_ports(function);
    let mut pipeline = Pipeline { function, policy, observe, settled: Vec::new() };
    pipeline.on_vectors();
    pipeline.on_scalars()?;
    if policy.level > 0 {
        pipeline.like_llvm();
    }
    pipeline.finish();
    Ok(())
}

struct Pipeline<'a> {
    function: &'a mut Function,
    policy: &'a Policy,
    observe: &'a mut dyn FnMut(&'static str, &Function),
    /// The revision that each pass left behind.
    settled: Vec<(&'static str, u32)>,
}

impl Pipeline<'_> {
    /// Runs a pass unless the function is as that pass last left it, and says whether it changed anything.
    fn run(&mut self, name: &'static str, pass: impl FnOnce(&mut Function, &Policy)) -> bool {
        let before = self.function.revision;
        if self.last_run(name) == Some(before) {
            return false;
        }
        pass(self.function, self.policy);
        self.settled.push((name, self.function.revision));
        let changed = self.function.revision != before;
        if changed {
            (self.observe)(name, self.function);
        }
        changed
    }

    fn last_run(&self, name: &str) -> Option<u32> {
        self.settled.iter().rfind(|run| run.0 == name).map(|run| run.1)
    }

    fn simplify_cfg(&mut self) -> bool {
        const NAME: &str = "simplify control flow";
        let settled = self.last_run(NAME).unwrap_or(0);
        self.run(NAME, |function, _| cfg::run(function, cfg::Rules::All, settled))
    }

    fn combine(&mut self) -> bool {
        const NAME: &str = "combine";
        let is_first = self.last_run(NAME).is_none();
        self.run(NAME, |function, policy| combine::run(function, policy, is_first))
    }

    fn rotate(&mut self) -> bool {
        self.run("rotate loops", |function, _| rotate::run(function))
    }

    fn unroll_small_loops(&mut self) -> bool {
        self.run("unroll small loops", unroll::small_loops)
    }

    /// DXC's first passes, which see whole vectors and unexpanded intrinsics, and use no fast-math.
    fn on_vectors(&mut self) {
        let optimizes = self.policy.level > 0;
        if optimizes {
            self.run("merge blocks", |function, _| cfg::run(function, cfg::Rules::Blocks, 0));
        }
        self.run("split variables", split::run);
        self.rotate();
        self.run("promote variables", |function, _| promote::run(function, Promote::Early));
        if optimizes {
            self.run("mark derivative operands", convergent::mark);
        }
        if optimizes && self.function.order().len() > 1 {
            if self.policy.threads_jumps {
                self.run("promote arrays", |function, _| promote::run(function, Promote::Locals));
                self.run("simplify vectors", |function, _| simplify::run(function, Folds::Exact));
                self.run("thread jumps", |function, _| thread::run(function));
            }
            self.run("simplify vectors", |function, _| simplify::run(function, Folds::Exact));
            self.simplify_cfg();
        }
        self.function.counters = crate::analysis::counters(self.function);
    }

    fn on_scalars(&mut self) -> Result<(), OptimizeError> {
        self.run("spread precise", |function, _| precise::run(function));
        self.run("scalarize", scalarize::run);
        let mut outcome = Ok(());
        if self.run("unroll", |function, policy| outcome = unroll::marked_loops(function, policy)) {
            self.run("promote resources", |function, _| promote::run(function, Promote::Resources));
        }
        outcome
    }

    /// LLVM 3.7's scalar pipeline, without the repetitions that never find anything.
    fn like_llvm(&mut self) {
        self.run("simplify", |function, policy| simplify::run(function, policy.folds()));
        self.simplify_cfg();
        self.run("propagate constants", |function, _| constants::run(function));
        self.run("promote statics", |function, _| promote::run(function, Promote::Statics));
        self.combine();
        self.simplify_cfg();
        self.run("promote arrays", |function, _| promote::run(function, Promote::Locals));
        self.simplify_cfg();
        self.combine();
        self.simplify_cfg();
        self.rotate();
        self.combine();
        self.run("sink invariants", |function, _| combine::sink_past_loops(function));
        self.run("delete loops", |function, _| dead::loops(function));
        self.unroll_small_loops();

        self.run("forward stores", |function, _| memory::forward_stores(function));
        self.run("number values", numbering::run);
        if self.run("forward stores", |function, _| memory::forward_stores(function)) {
            self.run("number values", numbering::run);
        }
        self.run("propagate constants", |function, _| constants::run(function));
        self.combine();
        self.run("delete stores", |function, _| memory::delete_stores(function));
        self.run("delete unused values", |function, _| dead::values(function));
        self.simplify_cfg();
        self.combine();
        self.rotate();
        self.combine();
        self.simplify_cfg();
        self.run("delete loops", |function, _| dead::loops(function));
        self.unroll_small_loops();
        self.combine();
    }

    fn finish(&mut self) {
        if self.policy.level == 0 {
            self.run("simplify", |function, policy| simplify::run(function, policy.folds()));
        }
        self.run("delete regions", |function, _| dead::regions(function));
        self.run("clear derivative operands", convergent::clear);
    }
}
