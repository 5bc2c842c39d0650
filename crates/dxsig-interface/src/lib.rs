//! The interface of an HLSL entry point: its signatures, its stage and its resources.
//!
//! [`describe`] reads the declarations. The [`Interface`] that it returns tells the analysis of the body which element
//! each parameter stands for. [`complete`] then adds what that analysis found, binds the resources that survived it, and
//! gives the [`Shader`].

#![warn(missing_docs)]

mod binding_table;
mod complete;
mod flatten;
mod interface;
mod member_order;
mod parameters;
mod reads;
mod report;
mod resource_key;
mod resource_members;
mod resource_table;
mod resource_types;
mod root_signature;
mod rules;
mod semantics;
mod signatures;
mod stage;

use dxsig_container::{Shader, Stage, ValidatorVersion};
pub use dxsig_pack::Strategy;
use dxsig_sema::Module;
use dxsig_syntax::Diagnostic;

pub use binding_table::BindingTable;
pub use complete::{BodyResults, Provenance, complete};
pub use interface::{
    Binding, ClipPlane, ElementId, FunctionBindings, Interface, Leaf, Origin, ParameterBindings, ParameterRole,
};
pub use member_order::{MemberUse, Route};
pub use reads::unreadable_system_value;
pub use resource_key::ResourceKey;

use parameters::{Owner, ports};
use report::Report;
use rules::Rules;
use signatures::SignatureBuilder;
use stage::StageReader;

/// The options that bear on an interface.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// The stage of the profile.
    pub stage: Stage,
    /// The `N` of shader model 6.`N`.
    pub shader_model: u32,
    /// The validator whose formats the parts follow.
    pub validator: ValidatorVersion,
    /// Whether the rules of DXC's validator are enforced.
    pub validate: bool,
    /// How signatures are packed.
    pub strategy: Strategy,
    /// Whether the semantics of Direct3D 9 are mapped to system values.
    pub dx9_compatibility: bool,
    /// The semantics that are `precise`.
    pub precise_outputs: &'a [String],
    /// The space of resources that have no `register`.
    pub auto_binding_space: u32,
    /// Whether unused resources keep their explicit registers reserved.
    pub legacy_resource_reservation: bool,
    /// Registers for resources that have none in the source.
    pub binding_table: Option<&'a BindingTable>,
    /// A root signature that replaces the entry point's `[RootSignature]`.
    pub root_signature: Option<&'a str>,
}

/// Reads the declarations of the module's entry point, and adds every mistake in them to `diagnostics`.
///
/// A breach of the validator's rules still gives an interface, so that the same run can find the errors of the body.
pub fn describe(module: &Module, settings: &Settings, diagnostics: &mut Vec<Diagnostic>) -> Option<Interface> {
    let report = &mut Report::new(diagnostics, settings.validate);
    if !settings.validator.is_at_least(settings.shader_model) {
        let (validator, minor) = (settings.validator, settings.shader_model);
        let error = Diagnostic::error(format!("validator {validator} is too old for shader model 6.{minor}"));
        report.error(error.help(format!("pass `-validator-version 1.{minor}` or later, or leave the option out")));
    }
    let attributes = &module.attributes;
    let constants =
        attributes.patch_constant_function.as_ref().filter(|_| settings.stage == Stage::Hull).map(|f| f.value);
    let entry_ports = &ports(&module.types, &module[module.entry], Owner::Entry(settings.stage), report);
    let constant_ports = &constants
        .map(|function| ports(&module.types, &module[function], Owner::PatchConstantFunction, report))
        .unwrap_or_default();

    let mut stage =
        StageReader { module, settings, entry: entry_ports, patch_constant_function: constant_ports, report };
    let mut shader = Shader::new(stage.info());
    shader.wave_size = stage.wave_size();
    shader.validator = settings.validator;
    shader.entry_name = module[module.entry].name.map(|name| name.as_str().to_owned()).unwrap_or_default();

    let mut signatures = SignatureBuilder::new(module, settings, &mut shader, report);
    let entry = signatures.add_function(module.entry, entry_ports);
    let patch_constant_function = constants.and_then(|function| signatures.add_function(function, constant_ports));
    let planes =
        attributes.clip_planes.as_ref().filter(|planes| settings.stage == Stage::Vertex && !planes.value.is_empty());
    let clip_planes = planes.map(|planes| signatures.add_clip_planes(planes)).unwrap_or_default();
    let origins = signatures.pack();

    Rules { module, shader: &shader, origins: &origins, report }.check();
    resource_types::check_declarations(module, report);
    parameters::check_streams(module, report);
    let entry = entry.filter(|_| !report.is_broken())?;
    Some(Interface { shader, origins, entry, patch_constant_function, clip_planes })
}
