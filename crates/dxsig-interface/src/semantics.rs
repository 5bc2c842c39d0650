//! What a leaf's semantic means at its signature point, or why it cannot be there.

use dxsig_container::SemanticKind;
use dxsig_pack::{Interpretation, MAX_TARGETS, SignaturePoint, minimum_shader_model, semantic_kind, split_semantic};
use dxsig_sema::Semantic;
use dxsig_syntax::Diagnostic;

use crate::report::{alternatives, describe_point};
use crate::{Origin, Settings};

/// A semantic that is allowed where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Meaning {
    /// The name without the index, as written or as `-Gec` maps it.
    pub name: &'static str,
    /// What the name is, even where it is treated as arbitrary.
    pub kind: SemanticKind,
    pub interpretation: Interpretation,
    pub semantic: Semantic,
    /// It is a Direct3D 9 name that `-Gec` maps.
    pub is_mapped: bool,
}

pub(crate) fn resolve(semantic: Semantic, point: SignaturePoint, settings: &Settings) -> Result<Meaning, Diagnostic> {
    let (written, index) = split_semantic(semantic.name.as_str());
    let mapped = direct3d_9_meaning(written, point).filter(|_| settings.dx9_compatibility);
    let name = mapped.map_or(written, SemanticKind::name);
    let kind = semantic_kind(name).ok_or_else(|| unknown(name).at(semantic.span))?;
    let interpretation = point.interpretation(kind).ok_or_else(|| misplaced(semantic, kind, point))?;
    let needed = minimum_shader_model(kind);
    if settings.shader_model < needed {
        let message =
            format!("`{kind}` needs shader model 6.{needed}, but the profile has 6.{}", settings.shader_model);
        return Err(Diagnostic::error(message).at(semantic.span).help(format!("raise `-T` to 6_{needed} or later")));
    }
    if kind == SemanticKind::Target && index as usize >= MAX_TARGETS {
        return Err(no_such_target(index).at(semantic.span));
    }
    Ok(Meaning { name, kind, interpretation, semantic, is_mapped: mapped.is_some() })
}

/// DXC warns when a vertex shader's result has the position's name from Direct3D 9.
pub(crate) fn misleading_result(semantic: Semantic, point: SignaturePoint, settings: &Settings) -> Option<Diagnostic> {
    let (name, index) = split_semantic(semantic.name.as_str());
    let misleads = point == SignaturePoint::VsOut && index == 0 && direct3d_9_meaning(name, point).is_some();
    let warning = || Diagnostic::warning(format!("`{}` is an ordinary semantic, not the position", semantic.name));
    (misleads && !settings.dx9_compatibility)
        .then(|| warning().at(semantic.span).help("write `SV_Position`").named("dx9-deprecation"))
}

pub(crate) fn no_such_target(index: u32) -> Diagnostic {
    Diagnostic::error(format!("there is no `SV_Target{index}`"))
        .help(format!("a pixel shader has {MAX_TARGETS} render targets, numbered from 0"))
}

/// The system value that a name stood for in Direct3D 9.
fn direct3d_9_meaning(name: &str, point: SignaturePoint) -> Option<SemanticKind> {
    let is = |old: &str| name.eq_ignore_ascii_case(old);
    match point {
        SignaturePoint::VsOut if is("POSITION") => Some(SemanticKind::Position),
        SignaturePoint::PsIn if is("VPOS") => Some(SemanticKind::Position),
        SignaturePoint::PsOut if is("COLOR") => Some(SemanticKind::Target),
        SignaturePoint::PsOut if is("DEPTH") => Some(SemanticKind::Depth),
        _ => None,
    }
}

fn system_values() -> impl Iterator<Item = SemanticKind> {
    SemanticKind::ALL.iter().copied().filter(|&kind| kind != SemanticKind::Arbitrary)
}

fn allowed_values(point: SignaturePoint) -> String {
    let allowed = system_values().filter(|&kind| point.interpretation(kind).is_some());
    format!("{} can be {}", describe_point(point), alternatives(allowed.map(|kind| format!("`{kind}`"))))
}

pub(crate) fn missing(origin: Origin, point: SignaturePoint) -> Diagnostic {
    let subject = origin.name.map_or("the result".to_owned(), |name| format!("`{name}`"));
    let help = match point {
        SignaturePoint::PsOut => "add one after the declaration, such as `: SV_Target0`".to_owned(),
        SignaturePoint::VsOut | SignaturePoint::DsOut if origin.name.is_none() => {
            "add one after the parameters, such as `: SV_Position`".to_owned()
        }
        _ if point.interpretation(SemanticKind::Arbitrary).is_none() => allowed_values(point),
        _ => "add one after the declaration, such as `: TEXCOORD0`".to_owned(),
    };
    Diagnostic::error(format!("{subject} is {} and needs a semantic", describe_point(point))).at(origin.span).help(help)
}

fn unknown(name: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("`{name}` is not a system value"));
    let distance = |kind: SemanticKind| strsim::osa_distance(&kind.name().to_lowercase(), &name.to_lowercase());
    match system_values().min_by_key(|&kind| distance(kind)).filter(|&kind| distance(kind) <= 2) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error.help(format!("the prefix `SV_` is reserved; write `{}` for a value of your own", &name[3..])),
    }
}

fn misplaced(semantic: Semantic, kind: SemanticKind, point: SignaturePoint) -> Diagnostic {
    let (name, index) = split_semantic(semantic.name.as_str());
    let help = match direct3d_9_meaning(name, point) {
        Some(SemanticKind::Target) => format!("write `SV_Target{index}`, or pass `-Gec` to allow Direct3D 9 names"),
        Some(modern) => format!("write `{modern}`, or pass `-Gec` to allow Direct3D 9 names"),
        None if kind == SemanticKind::Arbitrary => allowed_values(point),
        None => {
            let points = SignaturePoint::ALL.into_iter();
            let homes =
                points.filter(|home| home.interpretation(kind).is_some_and(|how| how != Interpretation::Arbitrary));
            let (near, far): (Vec<_>, Vec<_>) = homes.partition(|home| home.stage() == point.stage());
            let homes = if near.is_empty() { far } else { near };
            format!("`{kind}` can be {}", alternatives(homes.into_iter().map(describe_point)))
        }
    };
    Diagnostic::error(format!("`{}` cannot be {}", semantic.name, describe_point(point))).at(semantic.span).help(help)
}
