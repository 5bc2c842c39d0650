//! The dependence tables in terms of semantics, which stay true when elements move.

use std::fmt;
use std::str::FromStr;

use crate::layout::Table;
use crate::{ComponentMask, MAX_ROWS, MAX_STREAMS, ScalarSet, Shader, SignatureKind};

/// Some components of one row of an element, such as `TEXCOORD1.xy`.
///
/// They count from the element's own first column, as in HLSL. Components that belong to no element, or to one whose
/// semantic is ambiguous, go by their register: `#3.zw`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Components {
    /// The semantic with its index.
    pub semantic: String,
    /// The components.
    pub mask: ComponentMask,
}

impl fmt::Display for Components {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.semantic, self.mask)
    }
}

impl FromStr for Components {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.rsplit_once('.') {
            Some((semantic, mask)) if !mask.is_empty() => {
                Ok(Self { semantic: semantic.to_owned(), mask: mask.parse()? })
            }
            _ => Err(format!("{text:?} is not a semantic with components, such as \"TEXCOORD1.xy\"")),
        }
    }
}

/// What some components of one output depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The signature of `target`.
    pub signature: SignatureKind,
    /// The stream of `target`.
    pub stream: usize,
    /// The components that are written.
    pub target: Components,
    /// The inputs that they depend on.
    pub inputs: Vec<Components>,
    /// The patch constants that they depend on, in a domain shader.
    pub patch_constants: Vec<Components>,
    /// Whether they depend on `SV_ViewID`.
    pub view_id: bool,
}

impl Dependency {
    /// All that the target depends on, as text: `TEXCOORD1.xy, SV_ViewID`.
    pub fn sources(&self) -> String {
        let inputs = self.inputs.iter().map(Components::to_string);
        let patch_constants = self.patch_constants.iter().map(|components| format!("patch {components}"));
        let view_id = self.view_id.then(|| "SV_ViewID".to_owned());
        inputs.chain(patch_constants).chain(view_id).collect::<Vec<_>>().join(", ")
    }
}

/// The scalars that one output scalar depends on.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sources {
    inputs: ScalarSet,
    patch_constants: ScalarSet,
    view_id: bool,
}

impl Shader {
    /// The dependence tables and ViewID masks by semantic. Components of a row with the same sources share an entry.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let outputs = (0..MAX_STREAMS).map(|stream| (SignatureKind::Output, stream));
        let mut dependencies = Vec::new();
        for (signature, stream) in outputs.chain([(SignatureKind::PatchConstant, 0)]) {
            let sources = self.sources(signature, stream);
            for row in 0..MAX_ROWS {
                let scalars = 4 * row..4 * row + 4;
                for first in scalars.clone().filter(|&scalar| sources[scalar] != Sources::default()) {
                    let alike: ScalarSet = scalars.clone().filter(|&other| sources[other] == sources[first]).collect();
                    if alike.iter().next() != Some(first) {
                        continue;
                    }
                    dependencies.extend(self.components(signature, stream, alike).into_iter().map(|target| {
                        Dependency {
                            signature,
                            stream,
                            target,
                            inputs: self.components(SignatureKind::Input, 0, sources[first].inputs),
                            patch_constants: self.components(
                                SignatureKind::PatchConstant,
                                0,
                                sources[first].patch_constants,
                            ),
                            view_id: sources[first].view_id,
                        }
                    }));
                }
            }
        }
        dependencies
    }

    /// Names a set of packed scalars, in their order.
    pub fn components(&self, kind: SignatureKind, stream: usize, scalars: ScalarSet) -> Vec<Components> {
        let mut named: Vec<Components> = Vec::new();
        for scalar in scalars.iter() {
            let one = self.component(kind, stream, scalar);
            match named.last_mut() {
                Some(last) if last.semantic == one.semantic => last.mask |= one.mask,
                _ => named.push(one),
            }
        }
        named
    }

    /// The packed scalars that some components stand for, if the signature has them all. Letter case is ignored.
    pub fn scalars(&self, kind: SignatureKind, stream: usize, components: &Components) -> Option<ScalarSet> {
        let columns = components.mask.columns();
        if let Some(register) = components.semantic.strip_prefix('#') {
            let row = register.parse::<usize>().ok().filter(|&row| row < self.row_count(kind, stream))?;
            return Some(columns.map(|column| 4 * row + usize::from(column)).collect());
        }
        let name = components.semantic.trim_end_matches(|last: char| last.is_ascii_digit());
        let digits = &components.semantic[name.len()..];
        let index = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        let (element, row) = self.signature(kind).iter().find_map(|element| {
            let matches = usize::from(element.stream) == stream && element.name.eq_ignore_ascii_case(name);
            Some((element, element.indices.iter().position(|&other| matches && other == index)?))
        })?;
        columns.map(|column| element.scalar(row, column).filter(|_| column < element.columns)).collect()
    }

    fn component(&self, kind: SignatureKind, stream: usize, scalar: usize) -> Components {
        let (register, column) = (scalar / 4, (scalar % 4) as u8);
        let by_semantic = self.signature(kind).iter().find_map(|element| {
            let start = element.location.filter(|_| usize::from(element.stream) == stream)?;
            let row = register.checked_sub(start.row.into()).filter(|&row| row < element.rows())?;
            let column = column.checked_sub(start.column).filter(|&column| column < element.columns)?;
            Some(Components { semantic: element.semantic(row), mask: ComponentMask::single(column) })
        });
        by_semantic
            .filter(|named| self.scalars(kind, stream, named) == Some(ScalarSet::from_iter([scalar])))
            .unwrap_or_else(|| Components { semantic: format!("#{register}"), mask: ComponentMask::single(column) })
    }

    /// The sources of each scalar of one signature and stream.
    fn sources(&self, signature: SignatureKind, stream: usize) -> Vec<Sources> {
        let mut sources = vec![Sources::default(); 4 * MAX_ROWS];
        let tables = Table::all(self.stage(), self.uses_view_id);
        for table in tables.filter(|table| table.to == signature && table.stream == stream) {
            for input in 0..table.from.map_or(1, |_| 4 * MAX_ROWS) {
                for output in self.dependence.mask(table, input).iter() {
                    match table.from {
                        None => sources[output].view_id = true,
                        Some(SignatureKind::PatchConstant) => sources[output].patch_constants.insert(input),
                        Some(_) => sources[output].inputs.insert(input),
                    }
                }
            }
        }
        sources
    }
}
