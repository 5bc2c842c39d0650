//! Whether Direct3D 12 accepts the stages of a pipeline together.

mod cause;
mod finding;
mod input_layout;
mod pair;
mod pipeline;
mod waste;

use dxsig_container::{Element, Shader, SignatureKind, Stage};
pub use finding::{ElementRef, Finding, Label, Rule, Severity};
pub use input_layout::{LayoutElement, UnknownFormat, VertexFormat};
pub use waste::{Waste, WasteReason};

use crate::Subject;

/// Later findings are reported without their cause, which takes many packings to find.
pub const MAX_EXPLAINED_FINDINGS: usize = 16;

/// What [`link`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Link {
    /// Whether no finding is an error.
    pub links: bool,
    /// Every mismatch, from the start of the pipeline to its end.
    pub findings: Vec<Finding>,
    /// What the stages pass on in vain. It is looked for only if they link.
    pub waste: Vec<Waste>,
    /// The semantics in the input layout that the vertex shader does not declare.
    pub unused_layout_elements: Vec<String>,
    /// What limits the search for waste.
    pub notes: Vec<String>,
}

/// The shaders are not the stages of one graphics pipeline.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// A compute shader is a pipeline by itself.
    #[error("a compute shader links with no other stage")]
    Compute,
    /// A stage is there twice.
    #[error("a pipeline has only one {0} shader")]
    Repeated(Stage),
    /// Stages of the two kinds of pipeline are mixed.
    #[error("a pipeline cannot have both a {0} shader and a mesh or amplification shader")]
    Mixed(Stage),
    /// An amplification shader has no mesh shader to start.
    #[error("an amplification shader needs a mesh shader")]
    NoMesh,
    /// There is an input layout but nothing to feed.
    #[error("an input layout needs a vertex shader")]
    NoVertex,
    /// There is nothing to compare.
    #[error("linking takes two stages, or a vertex shader and an input layout")]
    TooFew,
}

/// The stages in the order in which a pipeline runs them.
const ORDER: [Stage; 7] =
    [Stage::Amplification, Stage::Mesh, Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel];

/// Checks each adjacent pair of stages, and the input layout if there is one. The stages may come in any order.
pub fn link(stages: &[Subject<'_>], layout: Option<&[LayoutElement]>) -> Result<Link, PipelineError> {
    let pipeline = arrange(stages, layout.is_some())?;
    let mut link = Link::default();
    if let Some(layout) = layout {
        link.unused_layout_elements = input_layout::check(layout, pipeline[0].shader, &mut link.findings);
    }
    let uses_views = pipeline.iter().any(|stage| stage.shader.uses_view_id);
    for stages in pipeline.windows(2) {
        pair::check(stages[0].shader, stages[1].shader, uses_views, &mut link.findings);
    }
    pipeline::check(&pipeline, &mut link.findings);
    link.links = link.findings.iter().all(|finding| finding.severity != Severity::Error);
    if link.links {
        (link.waste, link.notes) = waste::find(&pipeline);
    }
    Ok(link)
}

fn arrange<'a>(stages: &[Subject<'a>], has_layout: bool) -> Result<Vec<Subject<'a>>, PipelineError> {
    let count = |stage| stages.iter().filter(|subject| subject.shader.stage() == stage).count();
    let has = |stage| count(stage) > 0;
    let classic = [Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry].into_iter().find(|&stage| has(stage));
    if has(Stage::Compute) {
        return Err(PipelineError::Compute);
    }
    if let Some(stage) = ORDER.into_iter().find(|&stage| count(stage) > 1) {
        return Err(PipelineError::Repeated(stage));
    }
    if let Some(stage) = classic.filter(|_| has(Stage::Mesh) || has(Stage::Amplification)) {
        return Err(PipelineError::Mixed(stage));
    }
    if has(Stage::Amplification) && !has(Stage::Mesh) {
        return Err(PipelineError::NoMesh);
    }
    if has_layout && !has(Stage::Vertex) {
        return Err(PipelineError::NoVertex);
    }
    if stages.len() + usize::from(has_layout) < 2 {
        return Err(PipelineError::TooFew);
    }
    let mut pipeline = stages.to_vec();
    pipeline.sort_by_key(|subject| ORDER.iter().position(|&stage| stage == subject.shader.stage()));
    Ok(pipeline)
}

/// One signature of a stage, as its neighbour sees it: of a geometry shader's streams, only the first.
#[derive(Clone, Copy)]
struct Port<'a> {
    shader: &'a Shader,
    kind: SignatureKind,
}

/// One row of an element: the unit that Direct3D compares.
#[derive(Clone, Copy)]
struct Entry<'a> {
    port: Port<'a>,
    position: usize,
    element: &'a Element,
    row: usize,
}

impl<'a> Port<'a> {
    /// The pairs of signatures that `producer` writes and `consumer` reads. A mesh shader has two for one.
    fn between(producer: &'a Shader, consumer: &'a Shader) -> Vec<(Vec<Self>, Self)> {
        use SignatureKind::{Input, Output, PatchConstant};
        let (from, to) = (|kind| Self { shader: producer, kind }, |kind| Self { shader: consumer, kind });
        match (producer.stage(), consumer.stage()) {
            (Stage::Amplification, _) => Vec::new(),
            (Stage::Mesh, _) => vec![(vec![from(Output), from(PatchConstant)], to(Input))],
            (Stage::Hull, Stage::Domain) => {
                vec![(vec![from(Output)], to(Input)), (vec![from(PatchConstant)], to(PatchConstant))]
            }
            _ => vec![(vec![from(Output)], to(Input))],
        }
    }

    /// The first row of each element.
    fn elements(self) -> impl Iterator<Item = Entry<'a>> {
        let elements = self.shader.signature(self.kind).iter().enumerate();
        let visible = elements.filter(|(_, element)| element.stream == 0);
        visible.map(move |(position, element)| Entry { port: self, position, element, row: 0 })
    }

    /// Such as `vertex output`.
    fn name(self) -> String {
        let stage = self.shader.stage();
        format!("{stage} {}", self.kind.noun(stage))
    }
}

impl<'a> Entry<'a> {
    /// Every row of the element.
    fn rows(self) -> impl Iterator<Item = Self> {
        (0..self.element.rows()).map(move |row| Self { row, ..self })
    }

    fn index(self) -> u32 {
        self.element.indices[self.row]
    }

    /// The row with the same semantic in any of the ports. Letter case is ignored.
    fn partner(self, ports: &[Port<'a>]) -> Option<Self> {
        let elements = ports.iter().flat_map(|port| port.elements());
        let named = elements.filter(|other| other.element.name.eq_ignore_ascii_case(&self.element.name));
        named.flat_map(Self::rows).find(|other| other.index() == self.index())
    }

    fn semantic(self) -> String {
        self.element.semantic(self.row)
    }

    fn register(self) -> Option<usize> {
        self.element.location.map(|location| usize::from(location.row) + self.row)
    }

    fn reference(self) -> ElementRef {
        ElementRef { stage: self.port.shader.stage(), signature: self.port.kind, element: self.position }
    }

    fn label(self, text: impl Into<String>) -> Label {
        Label { place: self.reference(), text: text.into() }
    }
}

/// `A`, `A and B`, `A, B and C`.
fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}
