//! The facts of a stage, from the entry point's attributes and parameters.

use std::fmt::Display;
use std::ops::RangeInclusive;

use dxsig_container::{Domain, MeshTopology, OutputTopology, Stage, StageInfo, TessellatorOutput, WaveSize};
use dxsig_sema::{Attribute, EntryAttributes, Module, ObjectKind, Scalar, TypeId};
use dxsig_syntax::{Diagnostic, Span};

use crate::parameters::Port;
use crate::report::{Report, alternatives};
use crate::{ParameterRole, Settings};

const CONTROL_POINTS: RangeInclusive<u32> = 1..=32;
const WAVE_SIZES: RangeInclusive<u32> = 4..=128;
const TOPOLOGIES: [&str; 5] = ["point", "line", "triangle", "triangle_cw", "triangle_ccw"];
const PARTITIONINGS: [&str; 4] = ["integer", "fractional_even", "fractional_odd", "pow2"];

/// Reads the stage's facts. After an error they hold placeholders, so that the signatures can still be checked.
pub(crate) struct StageReader<'a, 'r> {
    pub module: &'a Module,
    pub settings: &'a Settings<'a>,
    pub entry: &'a [Port<'a>],
    pub patch_constant_function: &'a [Port<'a>],
    pub report: &'a mut Report<'r>,
}

impl<'a> StageReader<'a, '_> {
    pub fn info(&mut self) -> StageInfo {
        self.check_foreign_attributes();
        match self.settings.stage {
            Stage::Vertex => StageInfo::Vertex,
            Stage::Hull => self.hull(),
            Stage::Domain => StageInfo::Domain {
                input_control_points: self.control_points(ObjectKind::OutputPatch).unwrap_or(0),
                domain: self.domain(),
            },
            Stage::Geometry => self.geometry(),
            Stage::Pixel => StageInfo::Pixel,
            Stage::Compute => StageInfo::Compute { threads: self.threads(1024, 64) },
            Stage::Amplification => StageInfo::Amplification { threads: self.threads(128, 128), payload_bytes: 0 },
            Stage::Mesh => self.mesh(),
        }
    }

    pub fn wave_size(&mut self) -> Option<WaveSize> {
        let &Attribute { value: [min, max, preferred], span } = self.attributes().wave_size.as_ref()?;
        let is_size = |size: u32| size.is_power_of_two() && WAVE_SIZES.contains(&size);
        let problem = if self.settings.shader_model < 6 {
            "`[WaveSize]` needs shader model 6.6"
        } else if max != 0 && self.settings.shader_model < 8 {
            "a range in `[WaveSize]` needs shader model 6.8"
        } else if !is_size(min) || [max, preferred].into_iter().any(|size| size != 0 && !is_size(size)) {
            "a wave size must be 4, 8, 16, 32, 64 or 128"
        } else if max != 0 && max <= min {
            "the maximum wave size must be greater than the minimum"
        } else if preferred != 0 && !(min..=max).contains(&preferred) {
            "the preferred wave size must lie between the minimum and the maximum"
        } else {
            return Some(WaveSize { min, max: max.max(min) });
        };
        self.report.error(Diagnostic::error(problem).at(span));
        None
    }

    fn attributes(&self) -> &'a EntryAttributes {
        &self.module.attributes
    }

    fn check_foreign_attributes(&mut self) {
        use Stage::*;
        fn span<T>(attribute: &Option<Attribute<T>>) -> Option<Span> {
            attribute.as_ref().map(|attribute| attribute.span)
        }
        let (attributes, stage) = (self.attributes(), self.settings.stage);
        let owners: [(_, _, &[Stage]); 10] = [
            ("numthreads", span(&attributes.num_threads), &[Compute, Mesh, Amplification]),
            ("WaveSize", span(&attributes.wave_size), &[Compute]),
            ("maxvertexcount", span(&attributes.max_vertex_count), &[Geometry]),
            ("instance", span(&attributes.instance), &[Geometry]),
            ("domain", span(&attributes.domain), &[Hull, Domain]),
            ("outputcontrolpoints", span(&attributes.output_control_points), &[Hull]),
            ("patchconstantfunc", span(&attributes.patch_constant_function), &[Hull]),
            ("maxtessfactor", span(&attributes.max_tess_factor), &[Hull]),
            ("clipplanes", span(&attributes.clip_planes), &[Vertex]),
            ("earlydepthstencil", span(&attributes.early_depth_stencil), &[Pixel]),
        ];
        for (name, span, stages) in owners {
            if let Some(span) = span.filter(|_| !stages.contains(&stage)) {
                let stages = alternatives(stages.iter().map(|stage| stage.name()));
                let error = Diagnostic::error(format!("`[{name}]` is for {stages} shaders, not for {stage} shaders"));
                self.report.error(error.at(span).help("check `-T` and `-E`, or remove the attribute"));
            }
        }
        if let Some(shader) = attributes.shader.as_ref().filter(|shader| shader.value != stage.name()) {
            let message =
                format!("`[shader(\"{}\")]` does not match the profile, which is for {stage} shaders", shader.value);
            self.report.error(Diagnostic::error(message).at(shader.span).help("check `-T` and `-E`"));
        }
    }

    fn missing(&self, example: &str) -> Diagnostic {
        let name = example.split('(').next().unwrap_or(example);
        Diagnostic::error(format!("{} shaders need the attribute `[{name}]`", self.settings.stage))
            .at(self.module[self.module.entry].span)
            .help(format!("put one before the function, as in `[{example}]`"))
    }

    fn required<T>(&mut self, attribute: &'a Option<Attribute<T>>, example: &str) -> Option<&'a Attribute<T>> {
        if attribute.is_none() {
            self.report.error(self.missing(example));
        }
        attribute.as_ref()
    }

    fn check_word(&mut self, attribute: &Attribute<String>, name: &str, words: &[&str]) -> bool {
        let is_known = words.contains(&attribute.value.as_str());
        if !is_known {
            self.report.error(unknown_word(attribute, name, words));
        }
        is_known
    }

    fn domain(&mut self) -> Domain {
        let Some(attribute) = &self.attributes().domain else {
            self.report.invalid(self.missing("domain(\"tri\")"));
            return Domain::Undefined;
        };
        self.check_word(attribute, "domain", &["tri", "quad", "isoline"]);
        Domain::ALL.iter().copied().find(|domain| domain.name() == attribute.value).unwrap_or_default()
    }

    fn control_points(&mut self, kind: ObjectKind) -> Option<u32> {
        let patch = patch(self.entry, kind)?;
        if let Some(error) = out_of_range("the number of control points", patch.count, CONTROL_POINTS, patch.span()) {
            self.report.invalid(error);
        }
        Some(patch.count)
    }

    fn hull(&mut self) -> StageInfo {
        let attributes = self.attributes();
        let domain = self.domain();
        match &attributes.partitioning {
            Some(partitioning) => _ = self.check_word(partitioning, "partitioning", &PARTITIONINGS),
            None => self.report.invalid(self.missing("partitioning(\"integer\")")),
        }
        let topology = self.required(&attributes.output_topology, "outputtopology(\"triangle_cw\")");
        let output_primitive = topology.map(|topology| self.tessellator_output(topology, domain)).unwrap_or_default();
        let outputs = self.required(&attributes.output_control_points, "outputcontrolpoints(3)");
        if let Some(&Attribute { value, span }) = outputs {
            if let Some(error) = out_of_range("`[outputcontrolpoints]`", value, CONTROL_POINTS, span) {
                self.report.error(error);
            }
            self.check_patch_size(ObjectKind::OutputPatch, value, span);
        }
        if let Some(inputs) = patch(self.entry, ObjectKind::InputPatch) {
            self.check_patch_size(ObjectKind::InputPatch, inputs.count, inputs.span());
        }
        self.required(&attributes.patch_constant_function, "patchconstantfunc(\"constants\")");
        if let Some(&Attribute { value, span }) = attributes.max_tess_factor.as_ref()
            && let Some(error) = out_of_range("`[maxtessfactor]`", value, 1.0..=64.0, span)
        {
            self.report.invalid(error);
        }
        StageInfo::Hull {
            input_control_points: self.control_points(ObjectKind::InputPatch).unwrap_or(1),
            output_control_points: outputs.map_or(0, |outputs| outputs.value),
            domain,
            output_primitive,
        }
    }

    fn tessellator_output(&mut self, topology: &Attribute<String>, domain: Domain) -> TessellatorOutput {
        let allowed: &[_] = match domain {
            Domain::Isoline => &["point", "line"],
            Domain::Tri | Domain::Quad => &["point", "triangle_cw", "triangle_ccw"],
            Domain::Undefined => &TOPOLOGIES,
        };
        if self.check_word(topology, "outputtopology", &TOPOLOGIES) && !allowed.contains(&topology.value.as_str()) {
            let message = format!("the `{domain}` domain cannot give the topology `{}`", topology.value);
            let domain_span = self.attributes().domain.as_ref().map_or(Span::NONE, |domain| domain.span);
            let error = Diagnostic::error(message).at(topology.span).label(domain_span, "the domain is chosen here");
            self.report.invalid(error.help(format!("use {}", quoted(allowed))));
        }
        TessellatorOutput::ALL.iter().copied().find(|output| output.name() == topology.value).unwrap_or_default()
    }

    /// A patch of the patch constant function must have the size that the hull shader gives it.
    fn check_patch_size(&mut self, kind: ObjectKind, expected: u32, source: Span) {
        if let Some(patch) = patch(self.patch_constant_function, kind).filter(|patch| patch.count != expected) {
            let message =
                format!("this patch has {} control points, but the hull shader's has {expected}", patch.count);
            self.report.error(Diagnostic::error(message).at(patch.span()).label(source, "the number is set here"));
        }
    }

    fn geometry(&mut self) -> StageInfo {
        let attributes = self.attributes();
        let max_vertices = self.required(&attributes.max_vertex_count, "maxvertexcount(3)");
        let limits =
            [("`[maxvertexcount]`", max_vertices, 0..=1024), ("`[instance]`", attributes.instance.as_ref(), 1..=32)];
        for (name, attribute, range) in limits {
            if let Some(error) =
                attribute.and_then(|attribute| out_of_range(name, attribute.value, range, attribute.span))
            {
                self.report.invalid(error);
            }
        }
        self.control_points(ObjectKind::InputPatch);

        let mut inputs = self.entry.iter().filter_map(|port| Some((port.input_primitive()?, port.span())));
        let (input_primitive, first) = inputs.next().unwrap_or_default();
        for (other, span) in inputs.filter(|&(other, _)| other != input_primitive) {
            let error =
                Diagnostic::error(format!("this input is a `{other}`, but an earlier one is a `{input_primitive}`"));
            self.report.error(error.at(span).label(first, "the earlier input"));
        }

        let streams: Vec<_> = self.entry.iter().filter_map(|port| Some((port.topology()?, port.span()))).collect();
        if streams.is_empty() && !self.report.is_broken() {
            let error = Diagnostic::error("a geometry shader needs a stream").at(self.module[self.module.entry].span);
            self.report.invalid(error.help("add a parameter such as `inout TriangleStream<Vertex> stream`"));
        }
        for &(_, span) in streams.iter().filter(|stream| streams.len() > 1 && stream.0 != OutputTopology::PointList) {
            let other = streams[usize::from(streams[0].1 == span)].1;
            let error = Diagnostic::error("with more than one stream, each must be a `PointStream`");
            self.report.error(error.at(span).label(other, "another stream"));
        }
        StageInfo::Geometry {
            input_primitive,
            output_topology: streams.first().map(|stream| stream.0).unwrap_or_default(),
            stream_mask: (1 << streams.len().max(1)) - 1,
            max_vertex_count: max_vertices.map_or(0, |count| count.value as u16),
        }
    }

    fn threads(&mut self, max_total: u64, max_z: u32) -> [u32; 3] {
        let Some(&Attribute { value: [x, y, z], span }) =
            self.required(&self.attributes().num_threads, "numthreads(64, 1, 1)")
        else {
            return [1; 3];
        };
        let total = (u64::from(x) * u64::from(y)).saturating_mul(z.into());
        match out_of_range("the number of threads in a group", total, 1..=max_total, span) {
            // DXC's front end knows only the limit of compute shaders; lower ones are the validator's.
            Some(error) if !(1..=1024).contains(&total) => self.report.error(error),
            Some(error) => self.report.invalid(error),
            None => {
                out_of_range("the Z size of a group", z, 1..=max_z, span).map_or((), |error| self.report.invalid(error))
            }
        }
        [x, y, z]
    }

    fn mesh(&mut self) -> StageInfo {
        let find = |role| self.entry.iter().find(|port| port.role == role);
        let (vertices, indices) = (find(ParameterRole::MeshVertices), find(ParameterRole::MeshIndices));
        let (primitives, payload) = (find(ParameterRole::MeshPrimitives), find(ParameterRole::Payload));
        let attribute = self.required(&self.attributes().output_topology, "outputtopology(\"triangle\")");
        let topology = match attribute.filter(|attribute| self.check_word(attribute, "outputtopology", &TOPOLOGIES)) {
            Some(attribute) if attribute.value == "line" => MeshTopology::Line,
            Some(attribute) if attribute.value == "triangle" => MeshTopology::Triangle,
            _ => MeshTopology::Undefined,
        };
        if let Some(indices) = indices {
            self.check_indices(indices, primitives, topology);
        }

        StageInfo::Mesh {
            threads: self.threads(128, 128),
            groupshared_bytes: 0,
            payload_bytes: payload.map_or(0, |payload| self.module.types.size_and_alignment(payload.ty).0),
            max_vertices: vertices.map_or(0, |port| port.count as u16),
            max_primitives: indices.or(primitives).map_or(0, |port| port.count as u16),
            topology,
        }
    }

    fn check_indices(&mut self, indices: &Port, primitives: Option<&Port>, topology: MeshTopology) {
        let sizes = match topology {
            MeshTopology::Line => 2..=2,
            MeshTopology::Triangle => 3..=3,
            MeshTopology::Undefined => 2..=3,
        };
        if !sizes.into_iter().any(|size| indices.ty == TypeId::vector(Scalar::Uint, size)) {
            let error =
                Diagnostic::error("`indices` must be an array of `uint2` for lines, or of `uint3` for triangles");
            self.report.error(error.at(indices.span()));
        }
        if let Some(primitives) = primitives.filter(|primitives| primitives.count != indices.count) {
            let message = format!("there are {} `primitives` but {} `indices`", primitives.count, indices.count);
            let error = Diagnostic::error(message).at(primitives.span()).label(indices.span(), "the indices");
            self.report.error(error.help("give both arrays the same size"));
        }
    }
}

fn patch<'a>(ports: &'a [Port<'a>], kind: ObjectKind) -> Option<&'a Port<'a>> {
    ports.iter().find(|port| port.object == Some(kind))
}

fn quoted(words: &[&str]) -> String {
    alternatives(words.iter().map(|word| format!("\"{word}\"")))
}

fn unknown_word(attribute: &Attribute<String>, name: &str, words: &[&str]) -> Diagnostic {
    let error = Diagnostic::error(format!("`[{name}]` has no value \"{}\"", attribute.value.escape_debug()));
    error.at(attribute.span).help(format!("use {}", quoted(words)))
}

fn out_of_range<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
    span: Span,
) -> Option<Diagnostic> {
    let error =
        || Diagnostic::error(format!("{what} must be from {} to {}, but is {value}", range.start(), range.end()));
    (!range.contains(&value)).then(|| error().at(span))
}
