//! The phases of a compilation.

use dxsig_interface::{BindingTable, BodyResults, Strategy};
use dxsig_sema::Orientation;
use dxsig_syntax::Preprocessed;

use crate::{Compiled, Diagnostic, FlowControl, LanguageVersion, Options, ShaderModel, Stage};

/// Runs the phases after preprocessing. `None` means that an error was added to `diagnostics`.
pub(crate) fn compile(
    tokens: Preprocessed,
    binding_table: Option<&BindingTable>,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Compiled> {
    let root_signature =
        options.root_signature_define.as_ref().and_then(|name| tokens.macro_string(name)).map(String::from);
    let settings = interface_settings(options, binding_table, root_signature.as_deref());

    let mut unit = dxsig_syntax::parse(tokens, options.hlsl_version).or_report(diagnostics)?;
    let module = dxsig_sema::check(&mut unit, &language_options(options), &options.entry_point, diagnostics)
        .or_report(diagnostics)?;
    let interface = dxsig_interface::describe(&module, &settings, diagnostics)?;
    let body = dxsig_lower::analyse(&module, &interface, &body_settings(options))
        .map_err(|error| *error)
        .or_report(diagnostics)?;
    let results = BodyResults {
        facts: &body.facts,
        misuse: body.misuse,
        invalid_accesses: &body.invalid_accesses,
        resources: &body.resources,
        member_uses: &body.member_uses,
        dispatched_payload: body.dispatched_payload,
    };
    let (shader, provenance) = dxsig_interface::complete(&module, interface, &results, &settings, diagnostics)?;
    Some(Compiled { shader, provenance, ir: body.ir })
}

/// For the phases that stop at their first error.
trait OrReport<T> {
    fn or_report(self, diagnostics: &mut Vec<Diagnostic>) -> Option<T>;
}

impl<T> OrReport<T> for Result<T, Diagnostic> {
    fn or_report(self, diagnostics: &mut Vec<Diagnostic>) -> Option<T> {
        self.map_err(|error| diagnostics.push(error)).ok()
    }
}

fn language_options(options: &Options) -> dxsig_sema::Options {
    dxsig_sema::Options {
        version: options.hlsl_version,
        native_16bit_types: options.native_16_bit_types,
        default_orientation: if options.row_major { Orientation::RowMajor } else { Orientation::ColumnMajor },
        long_vectors: options.profile.shader_model >= ShaderModel::new(6, 9),
        is_hull_shader: options.profile.stage == Stage::Hull,
        writable_uniforms: options.dx9_compatibility,
        keep_unused_registers: options.legacy_resource_reservation,
    }
}

fn interface_settings<'a>(
    options: &'a Options,
    binding_table: Option<&'a BindingTable>,
    root_signature: Option<&'a str>,
) -> dxsig_interface::Settings<'a> {
    dxsig_interface::Settings {
        stage: options.profile.stage,
        shader_model: options.profile.shader_model.minor.into(),
        validator: options.validator(),
        validate: options.validate,
        strategy: if options.pack_optimized { Strategy::Optimized } else { Strategy::PrefixStable },
        dx9_compatibility: options.dx9_compatibility,
        precise_outputs: &options.precise_outputs,
        auto_binding_space: options.auto_binding_space,
        legacy_resource_reservation: options.legacy_resource_reservation,
        binding_table,
        root_signature,
    }
}

fn body_settings(options: &Options) -> dxsig_lower::Settings {
    dxsig_lower::Settings {
        stage: options.profile.stage,
        shader_model: options.profile.shader_model.minor.into(),
        default_orientation: language_options(options).default_orientation,
        optimization_level: options.optimization_level,
        ieee_strict: options.ieee_strict,
        prefers_branches: options.flow_control == FlowControl::Prefer,
        lifetime_markers: options.has_lifetime_markers(),
        is_fxc_compatible: options.hlsl_version == LanguageVersion::V2016,
        has_writable_uniforms: options.dx9_compatibility,
        dumps_ir: options.dump_ir,
    }
}
