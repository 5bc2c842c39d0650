//! What a pipeline computes or fetches and then does not use, found by walking it backwards.

use dxsig_container::{Components, Element, MAX_STREAMS, ScalarSet, SemanticKind, Shader, SignatureKind, Stage};

use super::pair::source_column;
use super::{ElementRef, Port};
use crate::Subject;

/// Components of one element that could go.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Waste {
    /// An output, or an input of the vertex shader.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub place: ElementRef,
    /// The components.
    pub components: Vec<Components>,
    /// Why they are not needed.
    pub reason: WasteReason,
}

/// Why components are not needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum WasteReason {
    /// The shader that they are for does not read them.
    Unread,
    /// It reads them only to compute other waste.
    FeedsOnlyWaste,
}

/// How the scalars of one signature are used further down the pipeline.
#[derive(Clone, Copy, Default)]
struct Demand {
    read: ScalarSet,
    /// Those of `read` that reach something that matters.
    needed: ScalarSet,
}

/// Indexed by [`SignatureKind`].
type Demands = [Demand; 3];

const ALL: ScalarSet = ScalarSet(u128::MAX);

/// The waste of a pipeline that links, from its end to its start, and notes on what could not be known.
pub fn find(pipeline: &[Subject<'_>]) -> (Vec<Waste>, Vec<String>) {
    let (mut waste, mut notes) = (Vec::new(), Vec::new());
    let mut next: Option<(&Shader, Demands)> = None;
    for (position, subject) in pipeline.iter().enumerate().rev() {
        let (shader, stage) = (subject.shader, subject.shader.stage());
        // Whatever the last stage outputs may go to a render target, a stream-output buffer or a stage not given.
        let mut demands = match next {
            Some((consumer, demands)) => demanded_outputs(subject, consumer, &demands),
            None => [Demand { read: ALL, needed: ALL }; 3],
        };
        let before = waste.len();
        for kind in SignatureKind::ALL.into_iter().filter(|kind| !kind.is_input(stage)) {
            collect(Port { shader, kind }, demands[kind as usize], &mut waste);
        }
        let is_fed = stage == Stage::Vertex || position > 0 && stage != Stage::Mesh;
        notes.extend(subject.usage_caveat().filter(|_| is_fed));
        if is_fed && subject.effects.is_none() && waste.len() > before {
            notes.push(format!(
                "the {stage} shader's container does not show what feeds UAV writes or emits, \
                 so all that it reads counts as needed; give its HLSL to trace the waste further"
            ));
        }
        demand_inputs(subject, &mut demands);
        if stage == Stage::Vertex {
            collect(Port { shader, kind: SignatureKind::Input }, demands[SignatureKind::Input as usize], &mut waste);
        }
        next = Some((shader, demands));
    }
    (waste, notes)
}

/// What the consumer, and the fixed stages between the two, want of a producer's outputs.
fn demanded_outputs(producer: &Subject<'_>, consumer: &Shader, wanted: &Demands) -> Demands {
    let mut demands = Demands::default();
    for (outputs, inputs) in Port::between(producer.shader, consumer) {
        let wanted = wanted[inputs.kind as usize];
        for input in inputs.elements().flat_map(|input| input.rows()) {
            let Some(output) = input.partner(&outputs) else { continue };
            for column in 0..input.element.columns {
                let Some(to) = input.element.scalar(input.row, column) else { continue };
                let from =
                    ScalarSet::from_iter(output.element.scalar(output.row, source_column(output, input, column)));
                let demand = &mut demands[output.port.kind as usize];
                if wanted.read.contains(to) {
                    demand.read |= from;
                }
                if wanted.needed.contains(to) {
                    demand.needed |= from;
                }
            }
        }
        for output in outputs.iter().flat_map(|port| port.elements()) {
            if feeds_fixed_stage(output.element, consumer.stage()) {
                demands[output.port.kind as usize].need(output.element.scalars());
            }
        }
    }
    if producer.shader.stage() == Stage::Hull {
        let kept = read_by_patch_function(producer, demands[SignatureKind::PatchConstant as usize].needed);
        demands[SignatureKind::Output as usize].need(kept);
    }
    demands
}

impl Demand {
    fn need(&mut self, scalars: ScalarSet) {
        self.read |= scalars;
        self.needed |= scalars;
    }
}

/// Whether the tessellator or the rasterizer uses an output.
fn feeds_fixed_stage(output: &Element, consumer: Stage) -> bool {
    use SemanticKind as Kind;
    match output.kind {
        Kind::TessFactor | Kind::InsideTessFactor => true,
        Kind::Position | Kind::ClipDistance | Kind::CullDistance | Kind::CullPrimitive => consumer == Stage::Pixel,
        Kind::RenderTargetArrayIndex | Kind::ViewportArrayIndex | Kind::ShadingRate => consumer == Stage::Pixel,
        _ => false,
    }
}

/// The control-point outputs that the patch-constant function may read for a needed result.
///
/// Nothing records such a read, but the result inherits the inputs of what it reads. So an output is ruled out if one
/// of its inputs is missing from every result.
fn read_by_patch_function(hull: &Subject<'_>, needed_constants: ScalarSet) -> ScalarSet {
    let dependence = &hull.shader.dependence;
    let results = needed_constants
        .iter()
        .map(|constant| dependence.input_to_patch_constant.inputs_of(ScalarSet::from_iter([constant])));
    let results = Vec::from_iter(results.chain(hull.effects.map(|effects| effects.inputs)));
    let outputs = hull.shader.outputs.iter().flat_map(|output| output.scalars().iter());
    let may_be_read = |&output: &usize| {
        let inputs = dependence.input_to_output[0].inputs_of(ScalarSet::from_iter([output]));
        results.iter().any(|&result| (inputs - result).is_empty())
    };
    outputs.filter(may_be_read).collect()
}

/// Fills in the demand for a shader's inputs, given that for its outputs.
fn demand_inputs(subject: &Subject<'_>, demands: &mut Demands) {
    let (shader, dependence) = (subject.shader, &subject.shader.dependence);
    let [_, outputs, constants] = demands.map(|demand| demand.needed);
    let mut traced =
        dependence.input_to_output[0].inputs_of(outputs) | dependence.input_to_patch_constant.inputs_of(constants);
    for stream in 1..MAX_STREAMS {
        traced |= dependence.input_to_output[stream].inputs_of(ALL);
    }
    // A pixel shader's depth and coverage are in no table, and version 0 has no tables at all.
    let has_tables = shader.stage() != Stage::Pixel && shader.validator.psv_version() > 0;
    let patch_constants = dependence.patch_constant_to_output.inputs_of(outputs);
    for (kind, traced) in [(SignatureKind::Input, traced), (SignatureKind::PatchConstant, patch_constants)] {
        let read =
            shader.signature(kind).iter().fold(ScalarSet::default(), |all, input| all | subject.used(kind, input));
        let effects = subject.effects.filter(|_| has_tables);
        demands[kind as usize] = Demand { read, needed: effects.map_or(read, |effects| traced | effects.on(kind)) };
    }
}

fn collect(port: Port<'_>, demand: Demand, waste: &mut Vec<Waste>) {
    let is_free = |element: &Element| port.kind == SignatureKind::Input && element.kind != SemanticKind::Arbitrary;
    for entry in port.elements().filter(|entry| !is_free(entry.element)) {
        let idle = entry.element.scalars() - demand.needed;
        for (scalars, reason) in
            [(idle - demand.read, WasteReason::Unread), (idle & demand.read, WasteReason::FeedsOnlyWaste)]
        {
            if !scalars.is_empty() {
                let components = port.shader.components(port.kind, 0, scalars);
                waste.push(Waste { place: entry.reference(), components, reason });
            }
        }
    }
}
