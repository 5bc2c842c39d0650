//! The rules for an input layout and the vertex shader that it feeds.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use dxsig_container::{ComponentType, SemanticKind, Shader, SignatureKind};

use super::{Entry, Finding, Port, Rule, list};

/// What linkage needs of a `D3D12_INPUT_ELEMENT_DESC`. In JSON its other fields may be there, and are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(expecting = "an element of an input layout"))]
pub struct LayoutElement {
    /// `SemanticName`.
    #[cfg_attr(feature = "serde", serde(alias = "SemanticName"))]
    pub semantic: String,
    /// `SemanticIndex`.
    #[cfg_attr(feature = "serde", serde(default, alias = "SemanticIndex"))]
    pub index: u32,
    /// `Format`.
    #[cfg_attr(feature = "serde", serde(alias = "Format"))]
    pub format: VertexFormat,
}

/// A `DXGI_FORMAT` that a vertex buffer can have. It parses from its name, with or without `DXGI_FORMAT_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexFormat {
    channels: &'static str,
    encoding: &'static str,
}

/// The channels of the vertex formats, and the encodings that each comes in.
const FORMATS: [(&[&str], &[&str]); 6] = [
    (&["R32", "R32G32", "R32G32B32", "R32G32B32A32"], &["FLOAT", "UINT", "SINT"]),
    (&["R16", "R16G16", "R16G16B16A16"], &["FLOAT", "UINT", "SINT", "UNORM", "SNORM"]),
    (&["R8", "R8G8", "R8G8B8A8"], &["UINT", "SINT", "UNORM", "SNORM"]),
    (&["R10G10B10A2"], &["UINT", "UNORM"]),
    (&["R11G11B10"], &["FLOAT"]),
    (&["B8G8R8A8", "B8G8R8X8", "B5G6R5", "B5G5R5A1", "B4G4R4A4"], &["UNORM"]),
];

/// A name that is not that of a [`VertexFormat`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a vertex format such as \"R32G32B32_FLOAT\"")]
pub struct UnknownFormat(String);

impl FromStr for VertexFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let upper_case = name.to_ascii_uppercase();
        let (channels, encoding) = upper_case.trim_start_matches("DXGI_FORMAT_").split_once('_').unwrap_or_default();
        let find = |names: &[&'static str], wanted| names.iter().copied().find(|&name| name == wanted);
        let format = FORMATS.iter().find_map(|(all_channels, encodings)| {
            Some(Self { channels: find(all_channels, channels)?, encoding: find(encodings, encoding)? })
        });
        format.ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for VertexFormat {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for VertexFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}", self.channels, self.encoding)
    }
}

impl VertexFormat {
    /// Whether the format delivers what an input of this type expects.
    fn suits(self, component_type: ComponentType) -> bool {
        match component_type {
            ComponentType::Uint32 | ComponentType::Uint16 | ComponentType::Bool => self.encoding == "UINT",
            ComponentType::Int32 | ComponentType::Int16 => self.encoding == "SINT",
            _ => !self.encoding.ends_with("INT"),
        }
    }
}

impl LayoutElement {
    fn key(&self) -> (String, u32) {
        (self.semantic.to_ascii_uppercase(), self.index)
    }
}

/// Returns the semantics of the layout that the shader does not declare.
pub(super) fn check(layout: &[LayoutElement], shader: &Shader, findings: &mut Vec<Finding>) -> Vec<String> {
    let mut unused = HashMap::new();
    for element @ LayoutElement { semantic, index, .. } in layout {
        if unused.insert(element.key(), element).is_some() {
            let message = format!("the input layout has {semantic}{index} twice");
            findings.push(Finding::new(Rule::LayoutDuplicate, message, "give each element its own index", Vec::new()));
        }
        if semantic.ends_with(|last: char| last.is_ascii_digit()) {
            let message = format!("the semantic name {semantic} in the input layout ends in a digit");
            findings.push(Finding::new(Rule::LayoutName, message, "move the number to the index", Vec::new()));
        }
    }
    let provided = unused.clone();
    let inputs = Port { shader, kind: SignatureKind::Input }.elements();
    for input in inputs.filter(|input| !matches!(input.element.kind, SemanticKind::VertexId | SemanticKind::InstanceId))
    {
        let mut missing = Vec::new();
        for row in input.rows() {
            let key = (row.element.name.to_ascii_uppercase(), row.index());
            unused.remove(&key);
            match provided.get(&key) {
                Some(element) => findings.extend(wrong_type(row, element.format)),
                None => missing.push(row.semantic()),
            }
        }
        if !missing.is_empty() {
            let message = format!("the vertex input has {}, but the input layout does not", list(&missing));
            let fix = "add an element for each row to the layout, or remove the input, even if it is never read";
            findings.push(Finding::new(
                Rule::LayoutMissing,
                message,
                fix,
                vec![input.label("not in the input layout")],
            ));
        }
    }
    let unused = layout.iter().filter(|element| unused.contains_key(&element.key()));
    unused.map(|element| format!("{}{}", element.semantic, element.index)).collect()
}

fn wrong_type(input: Entry<'_>, format: VertexFormat) -> Option<Finding> {
    if format.suits(input.element.component_type) {
        return None;
    }
    let (semantic, declared) = (input.semantic(), input.element.type_name());
    let message = format!(
        "{semantic} is {format} in the input layout but {declared} in the vertex input, so its bits are reinterpreted"
    );
    let fix = "use a UINT format for uint, a SINT format for int, and any other for float";
    Some(Finding::new(Rule::LayoutType, message, fix, vec![input.label(format!("fed from {format}"))]))
}
