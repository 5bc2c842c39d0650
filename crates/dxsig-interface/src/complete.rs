//! Adding what the body decides to an interface, and the validator's rules that need it.

use dxsig_container::{
    ComponentMask, ComponentType, Dependence, DependenceTable, Element, Interpolation, ScalarSet, SemanticKind, Shader,
    SignatureKind, Stage, StageInfo,
};
use dxsig_flow::{Facts, Misuse, Sources};
use dxsig_pack::{SignaturePoint, pack};
use dxsig_sema::{Module, TypeId};
use dxsig_syntax::{Diagnostic, Span};

use crate::report::Report;
use crate::resource_table::ResourceTable;
use crate::{Interface, MemberUse, Origin, ResourceKey, Settings, root_signature};

/// The validator compares a dispatched payload with the size of its address.
const MIN_DISPATCHED_BYTES: u32 = 4;
const MAX_PAYLOAD_BYTES: u32 = 16 * 1024;
const MAX_GROUPSHARED_BYTES: u32 = 32 * 1024;
const MAX_MESH_GROUPSHARED_BYTES: u32 = 28 * 1024;

/// What the analysis of an entry point's body found.
#[derive(Clone, Copy, Debug)]
pub struct BodyResults<'a> {
    /// Usage, dependence and surviving resources.
    pub facts: &'a Facts,
    /// A mistake that the optimized code shows.
    pub misuse: Option<Misuse>,
    /// The loads and stores that break a rule of DXC's validator, and that the optimizer has kept.
    pub invalid_accesses: &'a [Diagnostic],
    /// What each resource id in `facts` stands for, in the order of first mention.
    pub resources: &'a [ResourceKey],
    /// Every use of those that are members, in order.
    pub member_uses: &'a [MemberUse],
    /// The type that is passed to `DispatchMesh`, if it is called.
    pub dispatched_payload: Option<TypeId>,
}

/// What the source says about a [`Shader`] and a container cannot.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// Where each element is declared, indexed by [`SignatureKind`] and then in element order.
    pub elements: [Vec<Origin>; 3],
    /// Where each resource is declared, in the order of [`Shader::resources`].
    pub resources: Vec<Origin>,
    /// The input scalars that feed something other than an output: a resource write, a `discard` or an emit.
    pub effect_inputs: ScalarSet,
    /// The same for the patch constants that a domain shader reads.
    pub effect_patch_constants: ScalarSet,
}

/// Finishes the shader, and adds the errors that only its body reveals to `diagnostics`.
pub fn complete(
    module: &Module,
    interface: Interface,
    body: &BodyResults,
    settings: &Settings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Shader, Provenance)> {
    let report = &mut Report::new(diagnostics, settings.validate);
    let (Interface { mut shader, origins, .. }, facts) = (interface, body.facts);
    for (signature, uses) in SignatureKind::ALL.into_iter().zip(&facts.elements) {
        for (element, used) in shader.signature_mut(signature).iter_mut().zip(uses) {
            (element.usage, element.dynamic_mask) = (ComponentMask(used.usage), ComponentMask(used.dynamic));
        }
    }
    shader.uses_view_id = facts.uses_view_id;
    shader.dependence = dependence(facts, settings.stage);
    shader.total_groupshared_bytes = facts.groupshared_bytes.try_into().unwrap_or(u32::MAX);
    match &mut shader.info {
        StageInfo::Mesh { groupshared_bytes, .. } => *groupshared_bytes = shader.total_groupshared_bytes,
        StageInfo::Amplification { payload_bytes, .. } => {
            if let Some(payload) = body.dispatched_payload {
                *payload_bytes = module.types.size_and_alignment(payload).0;
                check_dispatched_payload(*payload_bytes, module[module.entry].span, report);
            }
        }
        _ => {}
    }
    let table = ResourceTable::new(module, settings, body);
    let (resources, resource_origins) = table.build(report);
    shader.resources = resources;

    let entry = module[module.entry].span;
    check_outputs_are_written(&shader, &origins, report);
    check_masks_fit(&shader, &origins, report);
    check_memory(&shader, entry, report);
    check_room_for_view_id(&shader, settings, entry, report);
    if settings.stage == Stage::Amplification && body.dispatched_payload.is_none() {
        report.invalid(Diagnostic::error("an amplification shader must call `DispatchMesh`").at(entry));
    }
    body.invalid_accesses.iter().for_each(|error| report.invalid(error.clone()));
    if let Some(misuse) = body.misuse {
        report_misuse(misuse, &table, entry, report);
    }
    let attribute =
        module.attributes.root_signature.as_ref().map(|attribute| (attribute.value.as_str(), attribute.span));
    if let Some((text, span)) = settings.root_signature.map(|text| (text, Span::NONE)).or(attribute) {
        root_signature::check(text, span, &shader, &resource_origins, report);
    }
    let provenance = Provenance {
        elements: origins,
        resources: resource_origins,
        effect_inputs: ScalarSet(facts.effect_sources.inputs),
        effect_patch_constants: ScalarSet(facts.effect_sources.patch_constants),
    };
    (!report.is_broken()).then_some((shader, provenance))
}

/// Turns the sources of each output into the outputs of each source.
fn dependence(facts: &Facts, stage: Stage) -> Dependence {
    let view_id_mask = |outputs: &[Sources]| (0..outputs.len()).filter(|&output| outputs[output].view_id).collect();
    let table = |outputs: &[Sources], inputs_of: fn(&Sources) -> u128| {
        let mut table = DependenceTable::default();
        for (output, sources) in outputs.iter().enumerate() {
            ScalarSet(inputs_of(sources)).iter().for_each(|input| table.insert(input, output));
        }
        table
    };
    let from_inputs = |outputs: &[Sources]| table(outputs, |sources| sources.inputs);
    let (streams, patch_constants) = (facts.output_sources.each_ref(), &facts.patch_constant_sources[..]);
    Dependence {
        view_id_outputs: streams.map(|outputs| view_id_mask(outputs)),
        view_id_patch_constants: view_id_mask(patch_constants),
        input_to_output: streams.map(|outputs| from_inputs(outputs)),
        input_to_patch_constant: from_inputs(if stage == Stage::Hull { patch_constants } else { &[] }),
        patch_constant_to_output: table(streams[0], |sources| sources.patch_constants),
    }
}

fn report_misuse(misuse: Misuse, table: &ResourceTable, entry: Span, report: &mut Report) {
    let (message, help) = match misuse {
        Misuse::AmbiguousResource(resources) => return report.error(table.ambiguity(resources)),
        Misuse::UnassignedResource => {
            return report.error(Diagnostic::error("a resource variable is used but never assigned").at(entry));
        }
        Misuse::RepeatedOutputCounts => {
            ("`SetMeshOutputCounts` is called in more than one place", "choose the counts first, then call it once")
        }
        Misuse::UncountedOutput => (
            "an output can be written without a call of `SetMeshOutputCounts`",
            "call it outside every branch, before the outputs are written",
        ),
        Misuse::DispatchNotOnce => (
            "`DispatchMesh` must be called in one place, which every path reaches",
            "call it outside every branch, with a count of 0 where nothing is to be drawn",
        ),
    };
    report.invalid(Diagnostic::error(message).at(entry).help(help));
}

fn check_outputs_are_written(shader: &Shader, origins: &[Vec<Origin>; 3], report: &mut Report) {
    let signature = if shader.stage() == Stage::Hull { SignatureKind::PatchConstant } else { SignatureKind::Output };
    for (element, origin) in shader.signature(signature).iter().zip(&origins[signature as usize]) {
        let unwritten = ComponentMask::first(element.columns) & !element.usage;
        if !unwritten.is_empty() && !matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target) {
            let part = if element.usage.is_empty() { String::new() } else { format!(".{unwritten}") };
            let error = Diagnostic::error(format!("`{}{part}` is never written", element.semantic(0)));
            report.invalid(error.at(origin.span).help("give every component of a system value output a value"));
        }
    }
}

/// DXC's copy of an array of arrays of column-major matrices can touch a component after `w`, which no mask can hold.
fn check_masks_fit(shader: &Shader, origins: &[Vec<Origin>; 3], report: &mut Report) {
    let elements =
        SignatureKind::ALL.into_iter().flat_map(|kind| shader.signature(kind).iter().zip(&origins[kind as usize]));
    for (element, origin) in elements {
        let first_column = element.location.map_or(0, |location| location.column);
        if u32::from(element.usage.0) << first_column > 0b1111 {
            let error =
                Diagnostic::error("DXC copies this array of arrays of column-major matrices beyond its register");
            report.error(error.at(origin.span).help("make it `row_major`, or give it one dimension"));
        }
    }
}

fn check_memory(shader: &Shader, entry: Span, report: &mut Report) {
    let (payload_bytes, max_groupshared_bytes) = match shader.info {
        StageInfo::Compute { .. } => (0, MAX_GROUPSHARED_BYTES),
        StageInfo::Amplification { payload_bytes, .. } => (payload_bytes, MAX_GROUPSHARED_BYTES),
        StageInfo::Mesh { payload_bytes, .. } => (payload_bytes, MAX_MESH_GROUPSHARED_BYTES),
        _ => (0, 0),
    };
    let limits = [
        ("the payload", payload_bytes, MAX_PAYLOAD_BYTES),
        ("`groupshared` memory", shader.total_groupshared_bytes, max_groupshared_bytes),
    ];
    for (what, bytes, limit) in limits.into_iter().filter(|&(_, bytes, limit)| bytes > limit) {
        let message = format!("{what} takes {bytes} bytes, but the limit for {} shaders is {limit}", shader.stage());
        report.invalid(Diagnostic::error(message).at(entry));
    }
}

fn check_dispatched_payload(bytes: u32, entry: Span, report: &mut Report) {
    if bytes < MIN_DISPATCHED_BYTES {
        let error = Diagnostic::error(format!("the payload takes {bytes} bytes, but needs {MIN_DISPATCHED_BYTES}"));
        report.invalid(error.at(entry).help("add a field of 32 bits"));
    }
}

/// A driver may pass `SV_ViewID` to a pixel shader as one more generated value.
fn check_room_for_view_id(shader: &Shader, settings: &Settings, entry: Span, report: &mut Report) {
    if shader.stage() != Stage::Pixel || !shader.uses_view_id {
        return;
    }
    let generated = Element::system_value(SemanticKind::PrimitiveId, 0, ComponentType::Uint32, 1);
    let mut inputs = shader.inputs.clone();
    inputs.push(Element { interpolation: Interpolation::Constant, ..generated });
    if pack(&mut inputs, SignaturePoint::PsIn, settings.strategy).is_err() {
        let error = Diagnostic::error("the inputs leave no room for `SV_ViewID`");
        report.invalid(error.at(entry).help("it needs one free component in a row that is not interpolated"));
    }
}
