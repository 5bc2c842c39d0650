//! From leaves to elements, and from elements to packed signatures.

use dxsig_container::{ComponentType, Element, Interpolation, MAX_ROWS, SemanticKind, Shader, SignatureKind};
use dxsig_pack::{Interpretation, PackError, PackProblem, SignaturePoint, Strategy, pack};
use dxsig_sema::{Attribute, ExprId, FunctionId, Module, Parameter, Scalar};
use dxsig_syntax::{Diagnostic, Span};

use crate::flatten::{FlatLeaf, flatten};
use crate::parameters::Port;
use crate::report::Report;
use crate::semantics::{Meaning, misleading_result, missing, resolve};
use crate::{
    Binding, ClipPlane, ElementId, FunctionBindings, Leaf, Origin, ParameterBindings, ParameterRole, Settings, rules,
};

/// The most components that an entry point's parameters may have in all. Full signatures hold 768.
const MAX_COMPONENTS: u32 = 2048;

/// A semantic that a leaf has taken.
struct Claim {
    point: SignaturePoint,
    stream: u8,
    meaning: Meaning,
    indices: dxsig_container::SemanticIndices,
    span: Span,
}

pub(crate) struct SignatureBuilder<'a, 'r> {
    module: &'a Module,
    settings: &'a Settings<'a>,
    report: &'a mut Report<'r>,
    shader: &'a mut Shader,
    origins: [Vec<Origin>; 3],
    claims: Vec<Claim>,
    components: u32,
}

impl<'a, 'r> SignatureBuilder<'a, 'r> {
    pub fn new(module: &'a Module, settings: &'a Settings, shader: &'a mut Shader, report: &'a mut Report<'r>) -> Self {
        Self { module, settings, report, shader, origins: Default::default(), claims: Vec::new(), components: 0 }
    }

    /// Adds the elements of a function, given its result and then its parameters.
    pub fn add_function(&mut self, function: FunctionId, ports: &[Port]) -> Option<FunctionBindings> {
        if let Some(Port { parameter: Parameter { semantic: Some(semantic), .. }, output: Some(point), .. }) =
            ports.first()
        {
            // DXC checks the semantic of a result even if that is `void`.
            match resolve(*semantic, *point, self.settings) {
                Ok(_) => {
                    misleading_result(*semantic, *point, self.settings).map_or((), |warning| self.report.push(warning))
                }
                Err(error) => self.report.error(error),
            }
        }
        let mut bindings = ports.iter().map(|port| self.add_port(port, function != self.module.entry));
        Some(FunctionBindings { function, result: bindings.next()?, parameters: bindings.collect() })
    }

    fn add_port(&mut self, port: &Port, in_patch_constant_function: bool) -> ParameterBindings {
        let mut leaves: Vec<Leaf> = Vec::new();
        for flat in self.leaves_of(port) {
            let mut bind = |point, earlier: fn(&Leaf) -> &Option<Binding>| match point {
                _ if flat.shares_word => leaves.last().and_then(|leaf| earlier(leaf).clone()),
                Some(point @ (SignaturePoint::HsCpIn | SignaturePoint::HsCpOut)) if in_patch_constant_function => {
                    self.find_control_point_element(&flat, point)
                }
                _ => self.bind(&flat, point?, port),
            };
            let (write, read) = (bind(port.output, |leaf| &leaf.write), bind(port.input, |leaf| &leaf.read));
            leaves.push(Leaf { ty: flat.ty.id, orientation: flat.ty.orientation, precise: flat.precise, read, write });
        }
        ParameterBindings { role: port.role, leaves }
    }

    fn leaves_of(&mut self, port: &Port) -> Vec<FlatLeaf> {
        if port.input.or(port.output).is_none() || self.components > MAX_COMPONENTS {
            return Vec::new();
        }
        self.components = self.components.saturating_add(self.module.types.component_count(port.ty));
        if self.components > MAX_COMPONENTS {
            let error = Diagnostic::error(format!("this is far more than fits in the {MAX_ROWS} rows of a signature"));
            self.report.error(error.at(port.span()).help("pass large data in a buffer"));
            return Vec::new();
        }
        flatten(&self.module.types, port.parameter, port.ty, self.settings, self.report)
    }

    fn meaning(&mut self, leaf: &FlatLeaf, point: SignaturePoint) -> Option<Meaning> {
        let semantic = leaf.semantic.ok_or_else(|| missing(leaf.origin, point));
        semantic
            .and_then(|semantic| resolve(semantic, point, self.settings))
            .map_err(|error| self.report.error(error))
            .ok()
    }

    fn bind(&mut self, leaf: &FlatLeaf, point: SignaturePoint, port: &Port) -> Option<Binding> {
        let mut meaning = self.meaning(leaf, point)?;
        // `-Gec` renames the output of an `inout` parameter first, and with it the input.
        if let Some(mapped) = port.output.filter(|&output| output != point && self.settings.dx9_compatibility) {
            meaning.name = self.meaning(leaf, mapped)?.name;
        }
        let stream = if let ParameterRole::Stream(stream) = port.role { stream } else { 0 };
        self.claim(Claim { point, stream, meaning, indices: leaf.indices.clone(), span: leaf.origin.span })?;
        if meaning.interpretation == Interpretation::NotInSignature {
            return Some(Binding::SystemValue(meaning.kind));
        }
        let element =
            element(leaf, meaning, point).map_err(|error| self.report.error(error.at(leaf.origin.span))).ok()?;
        let component_type = match element.component_type {
            ComponentType::Bool | ComponentType::Uint32 if element.kind == SemanticKind::IsFrontFace => {
                if self.settings.validator.is_at_least(2) { ComponentType::Uint32 } else { ComponentType::Bool }
            }
            declared => declared,
        };
        let element = Element { stream, component_type, ..element };
        let signature = point.signature();
        // DXC splits arrays of targets before it maps the Direct3D 9 names of fields, so it misses those.
        let is_split = leaf.is_array
            && meaning.kind == SemanticKind::Target
            && !leaf.continues_semantic
            && !(meaning.is_mapped && port.parameter.semantic.is_none());
        if is_split && leaf.ty.id.as_numeric().is_none_or(|(_, shape)| shape.count() == leaf.columns) {
            // DXC lists the rows last to first.
            let row = |&index| Element { indices: [index].into_iter().collect(), ..element.clone() };
            let mut rows: Vec<_> =
                leaf.indices.iter().rev().map(row).map(|row| self.push(signature, row, leaf.origin)).collect();
            rows.reverse();
            return Some(Binding::Rows(rows));
        }
        let id = self.push(signature, element, leaf.origin);
        Some(match meaning.interpretation {
            Interpretation::Shadow => Binding::SystemValue(meaning.kind),
            _ => Binding::Element(id),
        })
    }

    fn push(&mut self, signature: SignatureKind, element: Element, origin: Origin) -> ElementId {
        self.shader.signature_mut(signature).push(element);
        self.origins[signature as usize].push(origin);
        ElementId { signature, index: self.origins[signature as usize].len() - 1 }
    }

    /// Records a semantic. `None` if it conflicts with an earlier one so badly that it can have no element.
    fn claim(&mut self, claim: Claim) -> Option<()> {
        use SemanticKind::{Coverage, InnerCoverage};
        for earlier in
            self.claims.iter().filter(|earlier| (earlier.point, earlier.stream) == (claim.point, claim.stream))
        {
            if let (Coverage, InnerCoverage) | (InnerCoverage, Coverage) = (earlier.meaning.kind, claim.meaning.kind) {
                let error = Diagnostic::error("a pixel shader cannot take both `SV_Coverage` and `SV_InnerCoverage`");
                self.report
                    .error(error.at(claim.span).label(earlier.span, "the other is here").help("remove one of the two"));
                return None;
            }
            if !earlier.meaning.name.eq_ignore_ascii_case(claim.meaning.name) {
                continue;
            }
            let Some(&index) = claim.indices.iter().find(|index| earlier.indices.contains(index)) else { continue };
            let error = self.overlap(&claim, earlier, index);
            if claim.meaning.kind != SemanticKind::Arbitrary {
                self.report.error(error);
                return None;
            }
            self.report.invalid(error);
            break;
        }
        self.claims.push(claim);
        Some(())
    }

    fn overlap(&self, claim: &Claim, earlier: &Claim, index: u32) -> Diagnostic {
        let Meaning { name, kind, semantic, .. } = claim.meaning;
        let first_use = match earlier.indices[..] {
            [first, .., last] => format!("this takes the indices {first} to {last}, one for each row"),
            _ => "first used here".to_owned(),
        };
        let index = if index == 0 && !rules::may_have_index(kind) { String::new() } else { index.to_string() };
        let error = Diagnostic::error(format!("the semantic `{name}{index}` is used twice"));
        let error = error.at(semantic.span).label(earlier.span, first_use);
        if !rules::may_have_index(kind) {
            return error.help("remove one of the two");
        }
        let same_name = self
            .claims
            .iter()
            .filter(|other| other.point == claim.point && other.meaning.name.eq_ignore_ascii_case(name));
        let free = same_name.flat_map(|other| &other.indices).max().map_or(0, |last| last.wrapping_add(1));
        error.help(format!("`{name}{free}` is free"))
    }

    /// The patches of a patch constant function add no elements: they name those of the hull shader.
    fn find_control_point_element(&mut self, leaf: &FlatLeaf, point: SignaturePoint) -> Option<Binding> {
        let meaning = self.meaning(leaf, point)?;
        // DXC has lost the index of every leaf but the first under one semantic, and looks for 0.
        let wanted = if leaf.continues_semantic { 0 } else { leaf.indices[0] };
        let signature = point.signature();
        let is_match = |element: &Element| {
            element.name.eq_ignore_ascii_case(meaning.name)
                && element.indices[0] == wanted
                && u32::from(element.columns) == leaf.columns
        };
        let found = self.shader.signature(signature).iter().position(is_match);
        if found.is_none() && !self.report.is_broken() {
            let side = if signature == SignatureKind::Input { "inputs" } else { "outputs" };
            let message = format!(
                "the patch constant function reads `{}{wanted}`, which is not among the hull shader's {side} with this type",
                meaning.name
            );
            self.report.error(
                Diagnostic::error(message)
                    .at(meaning.semantic.span)
                    .label(self.module[self.module.entry].span, "the hull shader")
                    .help("use the same control point type in both functions"),
            );
        }
        Some(Binding::Element(ElementId { signature, index: found? }))
    }

    /// Adds one clip distance for each plane of `[clipplanes]`.
    pub fn add_clip_planes(&mut self, planes: &Attribute<Vec<ExprId>>) -> Vec<ClipPlane> {
        let is_position = |element: &Element| element.kind == SemanticKind::Position && element.columns == 4;
        let Some(index) = self.shader.outputs.iter().position(is_position) else {
            let error = Diagnostic::error("`[clipplanes]` needs a `float4` output with the semantic `SV_Position`");
            self.report.error(error.at(planes.span));
            return Vec::new();
        };
        let position = ElementId { signature: SignatureKind::Output, index };
        let add = |(index, &plane)| {
            let (kind, span) = (SemanticKind::ClipDistance, planes.span);
            let element = Element::system_value(kind, index, ComponentType::Float32, 1);
            let semantic = dxsig_sema::Semantic { name: dxsig_syntax::Symbol::intern(kind.name()), span };
            let meaning = Meaning {
                name: kind.name(),
                kind,
                interpretation: Interpretation::ClipCull,
                semantic,
                is_mapped: false,
            };
            self.claim(Claim {
                point: SignaturePoint::VsOut,
                stream: 0,
                meaning,
                indices: element.indices.clone(),
                span,
            })?;
            let element = Element { interpolation: Interpolation::Linear, ..element };
            let distance = self.push(SignatureKind::Output, element, Origin { name: None, span });
            Some(ClipPlane { distance, position, plane })
        };
        (0..).zip(&planes.value).filter_map(add).collect()
    }

    /// Packs the signatures, and returns where their elements come from.
    pub fn pack(self) -> [Vec<Origin>; 3] {
        for signature in SignatureKind::ALL {
            let Some(point) = SignaturePoint::of(self.shader.stage(), signature) else { continue };
            let elements = self.shader.signature_mut(signature);
            // Even under `-Vd`, no container has a register for these.
            let is_beyond = |element: &Element| {
                element.kind == SemanticKind::Target && element.indices.iter().any(|&index| index as usize >= MAX_ROWS)
            };
            if let Some(position) = elements.iter().position(is_beyond) {
                let error = Diagnostic::error(format!("these targets reach beyond the {MAX_ROWS} rows of a signature"));
                let span = self.origins[signature as usize][position].span;
                self.report.error(error.at(span).help("a pixel shader has 8 render targets, numbered from 0"));
            }
            match pack(elements, point, self.settings.strategy) {
                // The validator's rules on targets give better messages, and `-Vd` lets them pass.
                Ok(()) | Err(PackError { problem: PackProblem::Target, .. }) => {}
                Err(error) => {
                    let origins = &self.origins[signature as usize];
                    self.report.error(overflow(&error, elements, origins, point, self.settings.strategy));
                }
            }
        }
        self.origins
    }
}

fn element(leaf: &FlatLeaf, meaning: Meaning, point: SignaturePoint) -> Result<Element, Diagnostic> {
    let kind = if meaning.interpretation == Interpretation::Arbitrary { SemanticKind::Arbitrary } else { meaning.kind };
    let name = if kind == SemanticKind::Arbitrary { meaning.name } else { kind.name() };
    let component_type = component_type(leaf)?;
    if leaf.columns > 4 {
        let error = Diagnostic::error("a vector of more than four components cannot be an input or output of a shader");
        return Err(error.help("split it, or use an array"));
    }
    if point == SignaturePoint::MsPOut && leaf.interpolation > Interpolation::Constant {
        let error = Diagnostic::error(format!("a primitive output cannot be `{}`", leaf.interpolation));
        return Err(error.help("it has one value for the whole primitive; remove the modifier"));
    }
    let is_plain_float = leaf.scalar.is_float() && leaf.ty.normalization.is_none();
    let interpolation = point.interpolation(kind, leaf.interpolation, is_plain_float);
    if kind == SemanticKind::Position && interpolation == Interpolation::Constant {
        return Err(match leaf.interpolation {
            Interpolation::Constant => Diagnostic::error("`SV_Position` cannot be `nointerpolation`")
                .help("give it `noperspective`, or remove the modifier"),
            _ => Diagnostic::error("`SV_Position` must be a `float4`"),
        });
    }
    Ok(Element {
        indices: leaf.indices.clone(),
        kind,
        min_precision: leaf.scalar.is_min_precision(),
        interpolation,
        ..Element::new(name, 0, component_type, leaf.columns as u8)
    })
}

fn component_type(leaf: &FlatLeaf) -> Result<ComponentType, Diagnostic> {
    let scalar = leaf.scalar;
    Ok(match (scalar.bits(), scalar.is_float(), leaf.ty.normalization.is_some()) {
        _ if scalar == Scalar::Bool => ComponentType::Bool,
        (16, true, true) => ComponentType::Normalized16,
        (16, true, false) => ComponentType::Float16,
        (16, false, _) if scalar.is_signed() => ComponentType::Int16,
        (16, false, _) => ComponentType::Uint16,
        (32, true, true) => ComponentType::Unknown,
        (32, true, false) => ComponentType::Float32,
        (32, false, _) if scalar.is_signed() => ComponentType::Int32,
        (32, false, _) => ComponentType::Uint32,
        _ => {
            let error = Diagnostic::error(format!("a `{}` cannot be an input or output of a shader", scalar.name()));
            return Err(error.help("use a 32-bit type, or pass the two halves as a `uint2`"));
        }
    })
}

fn overflow(
    error: &PackError,
    elements: &[Element],
    origins: &[Origin],
    point: SignaturePoint,
    strategy: Strategy,
) -> Diagnostic {
    let element = &elements[error.element];
    let mut diagnostic =
        Diagnostic::error(format!("`{}` {}", element.semantic(0), error.problem)).at(origins[error.element].span);
    let is_distance = |other: &Element| matches!(other.kind, SemanticKind::ClipDistance | SemanticKind::CullDistance);
    if error.problem == PackProblem::ClipCull {
        let distances =
            elements.iter().zip(origins).filter(|(other, _)| is_distance(other) && other.stream == element.stream);
        for (other, origin) in distances.filter(|(other, _)| other.location.is_some()) {
            diagnostic = diagnostic.label(
                origin.span,
                format!("this takes {} of the 8 distances", other.rows() * usize::from(other.columns)),
            );
        }
    }
    let optimized_fits =
        strategy != Strategy::Optimized && pack(&mut elements.to_vec(), point, Strategy::Optimized).is_ok();
    diagnostic.help(match point {
        SignaturePoint::VsIn => {
            "each vertex input takes whole rows, whatever the packing; merge small ones into vectors"
        }
        _ if optimized_fits => "it would fit with `-pack-optimized`, which the stage on the other side then needs too",
        _ if strategy == Strategy::Optimized => "remove or shrink some elements",
        _ => "it would not fit with `-pack-optimized` either; remove or shrink some elements",
    })
}
