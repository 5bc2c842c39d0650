//! The checker.
//!
//! It first records which names the file declares, and nothing else. Types, variables and signatures are resolved when
//! they are first used. Bodies and initializers go on a work list, so a long chain of calls needs no stack.

/// Returns an error at a span.
macro_rules! bail {
    ($span:expr, $($message:tt)+) => {
        return Err(dxsig_syntax::Diagnostic::error(format!($($message)+)).at($span))
    };
}

mod access;
mod builtin;
mod call;
mod convert;
mod declare;
mod deduce;
mod entry;
mod evaluate;
mod expression;
mod function;
mod initializer;
mod lookup;
mod operator;
mod overload;
mod record;
mod scope;
mod statement;
mod template;
mod type_name;
mod variable;

use dxsig_syntax::ast::{self, Id};
use dxsig_syntax::{Diagnostic, LanguageVersion, Span, Symbol, Unit};
use rustc_hash::FxHashMap;

use self::declare::Detached;
use self::function::{Body, FunctionSource, Signature};
use self::record::RecordSource;
use self::scope::{EntryId, ScopeId, Scopes};
use self::template::Instances;
use self::variable::GlobalSource;
use crate::limits::{MAX_DEPTH, MAX_WORK};
use crate::{BufferId, Expr, ExprId, ExprKind, FunctionId, GlobalId, List, Module, Orientation, TypeId};

type Result<T> = std::result::Result<T, Diagnostic>;

/// The stack is grown if it has less room than so many levels need, with the parser on top of them.
const LEVELS_BETWEEN_CHECKS: u32 = 64;
const STACK_RESERVE: usize = 3 << 20;

/// The options that change what a program means.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `-HV`
    pub version: LanguageVersion,
    /// `-enable-16bit-types`
    pub native_16bit_types: bool,
    /// `-Zpr` or `-Zpc`.
    pub default_orientation: Orientation,
    /// Whether vectors may have more than four components, as from shader model 6.9.
    pub long_vectors: bool,
    /// Whether the entry point is a hull shader, whose patch constant function is then checked too.
    pub is_hull_shader: bool,
    /// `-Gec`: uniforms may be assigned to.
    pub writable_uniforms: bool,
    /// Whether the module also lists the unused globals and blocks that have a `register`.
    pub keep_unused_registers: bool,
}

/// Checks the function called `entry` and everything that it can reach.
///
/// # Errors
///
/// Returns the first mistake found. Code that the entry point cannot reach is not looked at.
pub fn check(unit: &mut Unit, options: &Options, entry: &str, warnings: &mut Vec<Diagnostic>) -> Result<Module> {
    let mut checker = Checker::new(unit, *options, warnings);
    let outcome = checker.run(entry);
    checker.exceeded_limit.map_or(outcome, Err).map(|()| checker.module)
}

/// What has been mentioned but not yet checked.
#[derive(Clone, Copy)]
enum Work {
    Body(FunctionId),
    Initializer(GlobalId),
}

struct Checker<'a> {
    unit: &'a mut Unit,
    options: Options,
    warnings: &'a mut Vec<Diagnostic>,
    module: Module,
    work: Vec<Work>,

    scopes: Scopes,
    /// Where names are looked up and declared.
    scope: ScopeId,
    /// The token at which the innermost block ends, and with it the names that it declares.
    block_end: u32,
    body: Body,
    depth: u32,
    /// How often a declaration has been looked at.
    visits: usize,
    /// The first limit that was reached. Unlike other errors, it cannot merely rule out a template.
    exceeded_limit: Option<Diagnostic>,
    type_errors: Vec<Diagnostic>,

    detached: FxHashMap<Symbol, Vec<Detached>>,
    /// The structs and enums that are defined as part of another declaration, since they may have no name.
    definitions: FxHashMap<(ScopeId, Id<ast::Type>), EntryId>,
    /// The globals that can matter although nothing mentions them.
    unmentioned: Vec<EntryId>,
    buffers: FxHashMap<Id<ast::Buffer>, BufferId>,
    instances: Instances,
    signatures: Vec<Signature>,
    builtin_structs: FxHashMap<Symbol, TypeId>,
    /// Each call of a function, grouped by caller.
    calls: Vec<(FunctionId, Span)>,

    // Side tables of the module's structs, enums, globals and functions.
    records: Vec<RecordSource>,
    enum_scopes: Vec<ScopeId>,
    globals: Vec<GlobalSource>,
    functions: Vec<FunctionSource>,
}

impl<'a> Checker<'a> {
    fn new(unit: &'a mut Unit, options: Options, warnings: &'a mut Vec<Diagnostic>) -> Self {
        // Tables start at what a unit of so many tokens usually needs, since growing them means copying.
        let size = unit.token_count().min(1 << 16);
        Self {
            scopes: Scopes::new((size / 4).min(128) + 16 + size / 32),
            unit,
            options,
            warnings,
            module: Module::with_room(size),
            work: Vec::new(),
            scope: ScopeId::FILE,
            block_end: u32::MAX,
            body: Body::default(),
            depth: 0,
            visits: 0,
            exceeded_limit: None,
            type_errors: Vec::new(),
            detached: FxHashMap::default(),
            definitions: FxHashMap::default(),
            unmentioned: Vec::with_capacity(size / 128),
            buffers: FxHashMap::default(),
            instances: Instances::default(),
            signatures: Vec::with_capacity(16 + size / 256),
            builtin_structs: FxHashMap::default(),
            calls: Vec::with_capacity(size / 128),
            records: Vec::new(),
            enum_scopes: Vec::new(),
            globals: Vec::new(),
            functions: Vec::new(),
        }
    }

    fn run(&mut self, entry: &str) -> Result<()> {
        self.declare_all(self.unit.declarations(), None)?;
        self.check_entry_point(entry)?;
        self.add_unmentioned_globals()?;
        while let Some(work) = self.work.pop() {
            match work {
                Work::Body(function) => self.check_body(function)?,
                Work::Initializer(global) => self.check_global_initializer(global)?,
            }
        }
        self.reject_recursion()
    }

    /// Ends the check: from here on nothing goes any deeper.
    #[cold]
    fn exceed_limit(&mut self, message: std::fmt::Arguments, span: Span) -> Diagnostic {
        self.depth = u32::MAX;
        self.exceeded_limit.get_or_insert_with(|| Diagnostic::error(message.to_string()).at(span)).clone()
    }

    /// Runs `action` one level deeper. All recursion of the checker passes through here.
    #[inline(always)]
    fn nested<T>(&mut self, span: Span, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_DEPTH {
            return Err(self.exceed_limit(
                format_args!(
                    "expressions, statements and the declarations that they need nest more than {MAX_DEPTH} deep"
                ),
                span,
            ));
        }
        self.depth += 1;
        let result =
            if self.depth.is_multiple_of(LEVELS_BETWEEN_CHECKS) { self.with_more_stack(action) } else { action(self) };
        self.depth -= 1;
        result
    }

    #[cold]
    fn with_more_stack<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        stacker::maybe_grow(STACK_RESERVE, 8 * STACK_RESERVE, || action(self))
    }

    /// Runs `action` in another scope, for the declaration at `span`.
    fn within<T>(&mut self, scope: ScopeId, span: Span, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.visits += 1;
        if self.visits + self.module.exprs.len() > MAX_WORK {
            return Err(self.exceed_limit(format_args!("checking takes more than {MAX_WORK} steps"), span));
        }
        let outer = (self.scope, self.block_end);
        (self.scope, self.block_end) = (scope, u32::MAX);
        let result = self.nested(span, action);
        (self.scope, self.block_end) = outer;
        result
    }

    #[inline]
    fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.module.exprs.push(Expr { kind, ty, span });
        ExprId::new(self.module.exprs.len() - 1)
    }

    fn add_list(&mut self, items: &[ExprId]) -> List<ExprId> {
        List::append(&mut self.module.expr_lists, items)
    }

    fn type_of(&self, expr: ExprId) -> TypeId {
        self.module[expr].ty
    }

    fn describe(&self, ty: TypeId) -> String {
        self.module.types.name(ty)
    }

    fn is_2021(&self) -> bool {
        self.options.version >= LanguageVersion::V2021
    }
}
