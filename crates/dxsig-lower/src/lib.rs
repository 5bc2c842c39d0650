//! Lowers a checked HLSL entry point to SSA, and reads off what its body contributes to the interface.
//!
//! Every call is inlined, and the blocks have the shape that clang gives them in DXC, because dependence follows that
//! shape. Vectors stay whole, and variables that are assigned stay in memory, until `dxsig-flow` takes over.

#![warn(missing_docs)]

mod access;
mod aggregates;
mod calls;
mod control;
mod entry;
mod expressions;
mod intrinsics;
mod layout;
mod lowerer;
mod operators;
mod place;
mod ports;
mod results;
mod statements;
mod uniforms;
mod variables;
mod writes;

use std::fmt::{Debug, Write};

use dxsig_container::{Element, SignatureKind, Stage};
use dxsig_flow::ir::Function;
use dxsig_flow::{Facts, Misuse, OptimizeError, Placement, Policy};
use dxsig_interface::{Interface, MemberUse, ResourceKey};
use dxsig_sema::{Module, Orientation, TypeId};
use dxsig_syntax::{Diagnostic, Span};

use crate::lowerer::{Lowerer, error};

/// The options that bear on a shader's body.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The stage of the profile.
    pub stage: Stage,
    /// The `N` of shader model 6.`N`.
    pub shader_model: u32,
    /// The orientation of matrices that declare none.
    pub default_orientation: Orientation,
    /// 0 for `-Od` to 3 for `-O3`.
    pub optimization_level: u8,
    /// `-Gis`: everything is `precise`.
    pub ieee_strict: bool,
    /// `-Gfp`: an `if` without an attribute is a `[branch]`.
    pub prefers_branches: bool,
    /// Whether variables are undefined again each time their scope is entered.
    pub lifetime_markers: bool,
    /// HLSL 2016: a failed `[unroll]` is no error, and small powers are multiplications.
    pub is_fxc_compatible: bool,
    /// `-Gec`: uniforms can be assigned to.
    pub has_writable_uniforms: bool,
    /// Whether to give the IR after each pass as text.
    pub dumps_ir: bool,
}

impl Settings {
    /// From shader model 6.9 on, vectors are not split into scalars.
    fn keeps_vectors(&self) -> bool {
        self.shader_model >= 9
    }

    /// Without optimization, nothing turns the address of a lane of such a vector into an insertion.
    fn keeps_lane_addresses(&self) -> bool {
        self.keeps_vectors() && self.optimization_level == 0
    }

    fn policy(&self) -> Policy {
        let has_compute_derivatives = matches!(self.stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
        Policy {
            level: self.optimization_level,
            has_lifetimes: self.lifetime_markers,
            has_derivatives: self.stage == Stage::Pixel || has_compute_derivatives && self.shader_model >= 6,
            tolerates_failed_unroll: self.is_fxc_compatible,
        }
    }
}

/// What an entry point's body contributes to its interface.
#[derive(Clone, Debug)]
pub struct Body {
    /// Usage, dependence and surviving resources.
    pub facts: Facts,
    /// A mistake that the optimized code shows.
    pub misuse: Option<Misuse>,
    /// The loads and stores that break a rule of DXC's validator, and that the optimizer has kept.
    pub invalid_accesses: Vec<Diagnostic>,
    /// What each resource id in `facts` stands for, in the order of first mention.
    pub resources: Vec<ResourceKey>,
    /// Every use of those that are members, in order.
    pub member_uses: Vec<MemberUse>,
    /// The type that is passed to `DispatchMesh`, if it is called.
    pub dispatched_payload: Option<TypeId>,
    /// The IR after each pass, if [`Settings::dumps_ir`] asks for it.
    pub ir: Option<String>,
}

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// Lowers, optimizes and analyses the entry point and its patch constant function.
///
/// # Errors
/// A construct that is not modelled, a loop that cannot be unrolled, or code beyond the size limit.
pub fn analyse(module: &Module, interface: &Interface, settings: &Settings) -> Result<Body> {
    let mut lowerer = Lowerer::new(module, interface, settings);
    let mut ir = settings.dumps_ir.then(String::new);
    let mut observe = |step: &dyn Debug, function: &Function| {
        if let Some(text) = &mut ir {
            writeln!(text, "; after: {step:?}\n{function}").expect("a string takes any text");
        }
    };
    lowerer.shader()?;
    let mut function = lowerer.function;
    observe(&format_args!("Lower"), &function);
    dxsig_flow::optimize(&mut function, &settings.policy(), &mut |pass, function| observe(&pass, function))
        .map_err(|error| explain(error, &lowerer.loops))?;
    let placements = SignatureKind::ALL.map(|kind| interface.shader.signature(kind).iter().map(placement).collect());
    let facts = dxsig_flow::analyse(&mut function, &placements);
    let is_used = |id| facts.resources.binary_search_by_key(&id, |used| used.resource.0).is_ok();
    if let Some(&(_, span)) = lowerer.unknown_members.iter().find(|(resource, _)| is_used(resource.0)) {
        return Err(error("an array of resources within a struct or a cbuffer needs a constant index", span));
    }
    // Under `-Od` and `[unroll]`, DXC has more ways to tell which resource a variable holds.
    let misuse = dxsig_flow::find_misuse(&mut function, settings.optimization_level > 0 && !lowerer.has_marked_loop);
    let invalid_accesses =
        lowerer.invalid_accesses.into_iter().filter(|(read, _)| function.has_kept(*read)).map(|read| read.1).collect();
    Ok(Body {
        facts,
        misuse,
        invalid_accesses,
        resources: lowerer.resources,
        member_uses: lowerer.member_uses,
        dispatched_payload: lowerer.dispatched_payload,
        ir,
    })
}

fn placement(element: &Element) -> Placement {
    let start = element.location.map(|location| (location.row, location.column));
    Placement { start, rows: element.indices.len() as u32, stream: element.stream }
}

fn explain(error: OptimizeError, loops: &[Span]) -> Diagnostic {
    let (site, help) = match error {
        OptimizeError::EndlessUnroll { site } => (site, "give it a limit with `[unroll(n)]`, or use `[loop]`"),
        OptimizeError::TooLarge { site } | OptimizeError::TooManyExits { site } => (site, "use `[loop]`"),
    };
    Diagnostic::error(error.to_string()).at(loops[site as usize]).help(help)
}
