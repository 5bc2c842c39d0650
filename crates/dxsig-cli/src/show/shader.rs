//! A shader in words.

use dxsig::{Origin, Provenance};
use dxsig_container::{ComponentMask, Element, ResourceKind, SemanticKind, Shader, SignatureKind, Stage};

use super::{capitalized, count, table};

/// A heading, and the cell that each item has under it.
type Column<'a, T> = (&'a str, &'a dyn Fn(usize, &T) -> String);

/// A table under a title. A column with nothing in it is left out.
fn titled_table<T>(title: &str, items: &[T], columns: &[Column<'_, T>]) -> String {
    if items.is_empty() {
        return format!("{title}: none\n");
    }
    let cells = |cell: &dyn Fn(usize, &T) -> String| Vec::from_iter((0..).zip(items).map(|(at, item)| cell(at, item)));
    let mut rows = vec![Vec::new(); 1 + items.len()];
    for (heading, cells) in columns.iter().map(|&(heading, cell)| (heading, cells(cell))) {
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.iter_mut().zip([heading.to_owned()].into_iter().chain(cells)).for_each(|(row, cell)| row.push(cell));
        }
    }
    format!("{title}\n{}", table(&rows))
}

/// The name of a declaration; empty if it has none, or if there is no source.
pub fn name(origins: Option<&Vec<Origin>>, position: usize) -> String {
    let name = origins.and_then(|origins| origins.get(position)?.name);
    name.map(|name| name.as_str().to_owned()).unwrap_or_default()
}

fn text_if(condition: bool, text: impl ToString) -> String {
    if condition { text.to_string() } else { String::new() }
}

/// A table for each signature.
pub fn signatures(shader: &Shader, provenance: Option<&Provenance>) -> String {
    let kinds = SignatureKind::ALL.into_iter();
    let present = kinds.filter(|&kind| kind != SignatureKind::PatchConstant || !shader.patch_constants.is_empty());
    Vec::from_iter(present.map(|kind| signature(shader, kind, provenance))).join("\n")
}

fn signature(shader: &Shader, kind: SignatureKind, provenance: Option<&Provenance>) -> String {
    let (stage, elements) = (shader.stage(), shader.signature(kind));
    let title = format!("{}s ({})", capitalized(kind.noun(stage)), kind.part());
    let has_streams = elements.iter().any(|element| element.stream != 0);
    let origins = provenance.map(|provenance| &provenance.elements[kind as usize]);
    let in_register = |mask: ComponentMask, element: &Element| mask.shifted(element.start_column());
    let usage =
        |element: &Element| text_if(shader.validator.records_usage(), in_register(element.usage, element).or_none());
    let columns: [Column<'_, Element>; 10] = [
        ("Semantic", &|_, element| semantic(element)),
        ("Type", &|_, element| element.type_name()),
        ("Stream", &|_, element| text_if(has_streams, element.stream)),
        ("Register", &|_, element| registers(element)),
        ("Mask", &|_, element| element.mask().to_string()),
        (if kind.is_input(stage) { "Read" } else { "Written" }, &|_, element| usage(element)),
        ("Dynamic", &|_, element| in_register(element.dynamic_mask, element).to_string()),
        ("Interpolation", &|_, element| text_if(element.interpolation != Default::default(), element.interpolation)),
        ("System value", &|_, element| {
            text_if(element.kind != SemanticKind::Arbitrary, element.kind.name().trim_start_matches("SV_"))
        }),
        ("Name", &|position, _| name(origins, position)),
    ];
    titled_table(&title, elements, &columns)
}

/// `TEXCOORD0`, or `TEXCOORD0-3` and `TEXCOORD0,2` for several rows.
fn semantic(element: &Element) -> String {
    let (indices, name) = (&element.indices, &element.name);
    match indices[..] {
        [first, .., last] if indices.iter().copied().eq(first..=last) => format!("{name}{first}-{last}"),
        [_, _, ..] => format!("{name}{}", Vec::from_iter(indices.iter().map(u32::to_string)).join(",")),
        _ => element.semantic(0),
    }
}

fn registers(element: &Element) -> String {
    match element.location {
        None => "none".to_owned(),
        Some(start) if element.rows() == 1 => start.row.to_string(),
        Some(start) => format!("{}-{}", start.row, usize::from(start.row) + element.rows() - 1),
    }
}

/// PSV0's runtime information.
pub fn stage(shader: &Shader) -> String {
    let yes_or_no = |flag: bool| if flag { "yes" } else { "no" }.to_owned();
    let mut facts = shader.stage_facts();
    match shader.stage() {
        Stage::Vertex | Stage::Domain | Stage::Geometry => {
            facts.push(("outputs position", yes_or_no(shader.outputs_position())))
        }
        Stage::Pixel => facts.extend([
            ("outputs depth", yes_or_no(shader.outputs_depth())),
            ("sample frequency", yes_or_no(shader.runs_per_sample())),
        ]),
        _ => {}
    }
    let rows = |kind, stream| count(shader.row_count(kind, stream), "row");
    let last_stream = shader.outputs.iter().map(|output| output.stream.into()).max().unwrap_or(0);
    facts.push(("inputs", rows(SignatureKind::Input, 0)));
    facts.push((
        "outputs",
        Vec::from_iter((0..=last_stream).map(|stream| rows(SignatureKind::Output, stream))).join(" + "),
    ));
    if shader.stage().has_patch_constants() {
        facts.push(("PSG1", rows(SignatureKind::PatchConstant, 0)));
    }
    let title =
        format!("{} shader (PSV0 version {})", capitalized(shader.stage().name()), shader.validator.psv_version());
    format!("{title}\n{}", table(&Vec::from_iter(facts.into_iter().map(|(name, value)| [name.to_owned(), value]))))
}

pub fn resources(shader: &Shader, provenance: Option<&Provenance>) -> String {
    let origins = provenance.map(|provenance| &provenance.resources);
    titled_table(
        "Resources",
        &shader.resources,
        &[
            ("Registers", &|_, resource| resource.registers()),
            ("Type", &|_, resource| resource.resource_type.to_string()),
            ("Kind", &|_, resource| text_if(resource.kind != ResourceKind::Unknown, resource.kind)),
            ("Flags", &|_, resource| text_if(resource.used_by_atomic64, "64-bit atomics")),
            ("Name", &|position, _| name(origins, position)),
        ],
    )
}

pub fn dependencies(shader: &Shader) -> String {
    let lines = Vec::from_iter(shader.dependencies().into_iter().map(|dependency| {
        let place = match (dependency.signature, dependency.stream) {
            (SignatureKind::PatchConstant, _) => format!("{} ", SignatureKind::PatchConstant.noun(shader.stage())),
            (_, stream) => text_if(stream != 0, format_args!("stream {stream} ")),
        };
        [format!("{place}{} <- {}", dependency.target, dependency.sources())]
    }));
    format!("Dependencies{}\n{}", text_if(lines.is_empty(), ": none"), table(&lines))
}
