//! The rules of DXC's validator that declarations alone decide.

use dxsig_container::{ComponentType, Domain, Element, Interpolation, SemanticKind, Shader, SignatureKind, StageInfo};
use dxsig_pack::MAX_TARGETS;
use dxsig_sema::Module;
use dxsig_syntax::{Diagnostic, Span};

use crate::Origin;
use crate::report::Report;
use crate::semantics::no_such_target;

const MAX_SEMANTIC_LENGTH: usize = 64;
const MAX_GEOMETRY_SCALARS: usize = 1024;
const MAX_MESH_ROWS: usize = 32;
const MAX_MESH_OUTPUT_BYTES: usize = 32 * 1024;
const MAX_MESH_OUTPUT_AND_PAYLOAD_BYTES: usize = 47 * 1024;

/// Whether several elements of this kind can stand in a signature, told apart by their indices.
pub(crate) const fn may_have_index(kind: SemanticKind) -> bool {
    use SemanticKind::*;
    matches!(kind, Arbitrary | Target | ClipDistance | CullDistance | Barycentrics)
}

pub(crate) struct Rules<'a, 'r> {
    pub module: &'a Module,
    pub shader: &'a Shader,
    pub origins: &'a [Vec<Origin>; 3],
    pub report: &'a mut Report<'r>,
}

impl<'a> Rules<'a, '_> {
    pub fn check(&mut self) {
        for (element, span) in SignatureKind::ALL.map(|signature| self.elements(signature)).into_iter().flatten() {
            let errors = [wrong_name(element), wrong_type(element), wrong_interpolation(element), wrong_index(element)];
            errors.into_iter().flatten().for_each(|error| self.report.invalid(error.at(span)));
        }
        match self.shader.info {
            StageInfo::Hull { domain, .. } | StageInfo::Domain { domain, .. } => self.check_tess_factors(domain),
            StageInfo::Geometry { max_vertex_count, .. } => self.check_geometry_size(max_vertex_count.into()),
            StageInfo::Pixel => {
                self.check_depth();
                self.check_barycentrics();
            }
            StageInfo::Mesh { max_vertices, max_primitives, payload_bytes, .. } => {
                self.check_mesh_size(max_vertices.into(), max_primitives.into(), payload_bytes as usize)
            }
            _ => {}
        }
    }

    fn elements(&self, signature: SignatureKind) -> impl Iterator<Item = (&'a Element, Span)> + use<'a> {
        self.shader.signature(signature).iter().zip(self.origins[signature as usize].iter().map(|origin| origin.span))
    }

    fn scalars(&self, signature: SignatureKind) -> usize {
        self.shader.signature(signature).iter().map(|element| element.rows() * usize::from(element.columns)).sum()
    }

    fn check_tess_factors(&mut self, domain: Domain) {
        let counts = match domain {
            Domain::Isoline => [2, 0],
            Domain::Tri => [3, 1],
            Domain::Quad => [4, 2],
            Domain::Undefined => return,
        };
        let attributes = &self.module.attributes;
        let domain_span = attributes.domain.as_ref().map_or(Span::NONE, |domain| domain.span);
        for (kind, count) in [SemanticKind::TessFactor, SemanticKind::InsideTessFactor].into_iter().zip(counts) {
            let declaration =
                format!("float factor{} : {kind}", if count > 1 { format!("s[{count}]") } else { String::new() });
            let mut factors =
                self.elements(SignatureKind::PatchConstant).filter(|(element, _)| element.kind == kind).peekable();
            if let Some(function) = &attributes.patch_constant_function
                && factors.peek().is_none()
                && count > 0
                && !self.report.is_broken()
            {
                let error = Diagnostic::error(format!("the patch constant function has no output `{kind}`"));
                let error = error.at(self.module[function.value].span).label(domain_span, "this domain needs it");
                self.report.invalid(error.help(format!("add `{declaration}`")));
            }
            for (_, span) in factors.filter(|(element, _)| (element.rows(), element.columns) != (count, 1)) {
                let error = Diagnostic::error(format!("`{kind}` has the wrong size for the `{domain}` domain"));
                let help = if count == 0 { "remove it".to_owned() } else { format!("declare it as `{declaration}`") };
                self.report.invalid(error.at(span).label(domain_span, "the domain is chosen here").help(help));
            }
        }
    }

    fn check_geometry_size(&mut self, vertices: usize) {
        let scalars = self.scalars(SignatureKind::Output);
        if let Some(attribute) = &self.module.attributes.max_vertex_count
            && vertices * scalars > MAX_GEOMETRY_SCALARS
        {
            let message = format!(
                "{vertices} vertices of {scalars} scalars are more than the {MAX_GEOMETRY_SCALARS} scalars that a geometry shader can output"
            );
            let help = format!("lower it to {}, or make the vertices smaller", MAX_GEOMETRY_SCALARS / scalars);
            self.report.invalid(Diagnostic::error(message).at(attribute.span).help(help));
        }
    }

    fn check_depth(&mut self) {
        use SemanticKind::{Depth, DepthGreaterEqual, DepthLessEqual, Position};
        let outputs = self.elements(SignatureKind::Output);
        let mut depths =
            outputs.filter(|(element, _)| matches!(element.kind, Depth | DepthLessEqual | DepthGreaterEqual));
        let Some((depth, depth_span)) = depths.next() else { return };
        for (_, span) in depths {
            let error = Diagnostic::error("a pixel shader can have only one depth output");
            self.report.invalid(error.at(span).label(depth_span, "the first is here").help("remove one of the two"));
        }
        if let Some((position, span)) =
            self.elements(SignatureKind::Input).find(|(element, _)| element.kind == Position)
            && position.interpolation == Interpolation::NoPerspective
            && depth.kind != Depth
            && !self.shader.runs_per_sample()
        {
            let error =
                Diagnostic::error(format!("with `{}`, the position must be `centroid` or `sample`", depth.kind));
            self.report.invalid(
                error.at(span).label(depth_span, "the depth output").help("declare it `noperspective centroid`"),
            );
        }
    }

    fn check_barycentrics(&mut self) {
        use Interpolation::{NoPerspective, NoPerspectiveCentroid, NoPerspectiveSample};
        let mut seen = [None; 2];
        for (element, span) in
            self.elements(SignatureKind::Input).filter(|(element, _)| element.kind == SemanticKind::Barycentrics)
        {
            let is_affine =
                matches!(element.interpolation, NoPerspective | NoPerspectiveCentroid | NoPerspectiveSample);
            if let Some(first) = seen[usize::from(is_affine)].replace(span) {
                let error = Diagnostic::error("two `SV_Barycentrics` inputs must differ in perspective");
                self.report
                    .invalid(error.at(span).label(first, "the other is here").help("make exactly one `noperspective`"));
            }
        }
    }

    fn check_mesh_size(&mut self, vertices: usize, primitives: usize, payload_bytes: usize) {
        let rows: usize = [SignatureKind::Output, SignatureKind::PatchConstant]
            .map(|signature| self.shader.row_count(signature, 0))
            .iter()
            .sum();
        let bytes = 4
            * (self.scalars(SignatureKind::Output) * vertices.next_multiple_of(32)
                + self.scalars(SignatureKind::PatchConstant) * primitives.next_multiple_of(32));
        let limits = [
            ("vertex and primitive outputs", rows, MAX_MESH_ROWS, "rows"),
            ("outputs", bytes, MAX_MESH_OUTPUT_BYTES, "bytes"),
            ("outputs and payload", bytes + payload_bytes, MAX_MESH_OUTPUT_AND_PAYLOAD_BYTES, "bytes"),
        ];
        if let Some((what, size, limit, unit)) = limits.into_iter().find(|&(_, size, limit, _)| size > limit) {
            let error =
                Diagnostic::error(format!("the mesh shader's {what} take {size} {unit}, but the limit is {limit}"));
            self.report
                .invalid(error.at(self.module[self.module.entry].span).help("output fewer or smaller attributes"));
        }
    }
}

fn wrong_name(element: &Element) -> Option<Diagnostic> {
    let error =
        || Diagnostic::error(format!("a semantic can have at most {MAX_SEMANTIC_LENGTH} characters before its index"));
    (element.name.len() > MAX_SEMANTIC_LENGTH).then(error)
}

fn is_float(element: &Element) -> bool {
    use ComponentType::{Float16, Float32, Normalized16, Unknown};
    matches!(element.component_type, Float32 | Float16 | Normalized16 | Unknown)
}

fn wrong_type(element: &Element) -> Option<Diagnostic> {
    use ComponentType::{Bool, Int32, Uint16, Uint32};
    use SemanticKind::*;
    let is_scalar_of = |types: &[ComponentType]| element.columns == 1 && types.contains(&element.component_type);
    let (is_right, expected) = match element.kind {
        Arbitrary | Target => return None,
        Position => (is_float(element) && element.columns == 4, "a `float4`"),
        Barycentrics => (is_float(element) && element.columns == 3, "a `float3`"),
        Depth | DepthLessEqual | DepthGreaterEqual => (is_float(element) && element.columns == 1, "a `float`"),
        ClipDistance | CullDistance | TessFactor | InsideTessFactor => (is_float(element), "made of floats"),
        Coverage => (is_scalar_of(&[Uint32]), "a `uint`"),
        // DXC makes it a `bool` for the oldest validators, and then refuses that.
        IsFrontFace if is_scalar_of(&[Bool]) => (false, "compiled for validator 1.2 or later"),
        IsFrontFace => (is_scalar_of(&[Uint32, Int32]), "a `bool` or a `uint`"),
        CullPrimitive => (is_scalar_of(&[Bool]), "a `bool`"),
        _ => (is_scalar_of(&[Uint32, Uint16]), "a `uint`"),
    };
    (!is_right).then(|| Diagnostic::error(format!("`{}` must be {expected}", element.kind)))
}

fn wrong_interpolation(element: &Element) -> Option<Diagnostic> {
    let is_interpolated = element.interpolation > Interpolation::Constant;
    if is_interpolated && !is_float(element) {
        let message = format!("`{}` is not a float, so it cannot be `{}`", element.semantic(0), element.interpolation);
        return Some(Diagnostic::error(message).help("declare it `nointerpolation`"));
    }
    let error = || Diagnostic::error("`SV_Barycentrics` must be interpolated").help("remove `nointerpolation`");
    (element.kind == SemanticKind::Barycentrics && !is_interpolated && is_float(element)).then(error)
}

fn wrong_index(element: &Element) -> Option<Diagnostic> {
    use SemanticKind::*;
    let (kind, first) = (element.kind, element.indices[0]);
    let max_index = u32::from(kind == Barycentrics);
    match kind {
        Arbitrary | ClipDistance | CullDistance => None,
        Target if element.rows() > 1 => Some(
            Diagnostic::error("this render target has more than one row")
                .help("give an array its own `SV_Target` semantic, and use one vector for each target"),
        ),
        Target => (first as usize >= MAX_TARGETS).then(|| no_such_target(first)),
        _ if first > max_index => Some(Diagnostic::error(format!("there is no `{kind}{first}`")).help(format!(
            "its index can be at most {max_index}; a semantic on a struct counts up through the fields"
        ))),
        TessFactor | InsideTessFactor => None,
        _ => (element.rows() > 1).then(|| Diagnostic::error(format!("`{kind}` cannot be an array or a matrix"))),
    }
}
