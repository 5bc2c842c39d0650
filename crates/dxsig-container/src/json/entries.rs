//! The entries of a dump's lists. Fields at their default are left out, so that each entry fits a line.

use serde::{Deserialize, Serialize};

use crate::{
    ComponentMask, ComponentType, Components, Dependency, Element, Interpolation, Location, Resource, ResourceKind,
    ResourceType, SemanticKind, SignatureKind,
};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElementEntry {
    name: String,
    indices: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    system_value: SemanticKind,
    #[serde(rename = "type")]
    component_type: ComponentType,
    #[serde(default, skip_serializing_if = "is_default")]
    min_precision: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    interpolation: Interpolation,
    #[serde(default, skip_serializing_if = "is_default")]
    stream: u8,
    /// Null for an element with no place; it must be written, so that forgetting it is noticed.
    #[serde(deserialize_with = "Option::deserialize")]
    register: Option<u8>,
    /// This and the next two are components of the register, as in the signature parts.
    mask: ComponentMask,
    #[serde(default)]
    usage: ComponentMask,
    #[serde(default, skip_serializing_if = "is_default")]
    dynamic: ComponentMask,
}

impl From<&Element> for ElementEntry {
    fn from(element: &Element) -> Self {
        Self {
            name: element.name.clone(),
            indices: element.indices.to_vec(),
            system_value: element.kind,
            component_type: element.component_type,
            min_precision: element.min_precision,
            interpolation: element.interpolation,
            stream: element.stream,
            register: element.location.map(|location| location.row),
            mask: element.mask(),
            usage: element.usage.shifted(element.start_column()),
            dynamic: element.dynamic_mask.shifted(element.start_column()),
        }
    }
}

impl ElementEntry {
    /// The element, or the field that is wrong and why.
    pub fn element(&self) -> Result<Element, (&'static str, String)> {
        let (column, columns) = (self.mask.columns().next().unwrap_or(0), self.mask.count() as u8);
        if self.mask.is_empty() || self.mask != ComponentMask::first(columns).shifted(column) {
            return Err(("mask", format!("\"{}\" is not a run of adjacent components", self.mask)));
        }
        if self.register.is_none() && column != 0 {
            return Err(("mask", "an element with no register starts at x".to_owned()));
        }
        let own = |field, mask: ComponentMask| match mask.columns().next() {
            Some(first) if first < column => {
                Err((field, format!("\"{mask}\" starts before the mask \"{}\"", self.mask)))
            }
            _ => Ok(ComponentMask(mask.0 >> column)),
        };
        Ok(Element {
            name: self.name.clone(),
            indices: self.indices[..].into(),
            columns,
            kind: self.system_value,
            component_type: self.component_type,
            min_precision: self.min_precision,
            interpolation: self.interpolation,
            stream: self.stream,
            location: self.register.map(|row| Location { row, column }),
            usage: own("usage", self.usage)?,
            dynamic_mask: own("dynamic", self.dynamic)?,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResourceEntry {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(rename = "type")]
    resource_type: ResourceType,
    #[serde(default, skip_serializing_if = "is_default")]
    kind: ResourceKind,
    #[serde(default)]
    space: u32,
    lower_bound: u32,
    /// Null for an unbounded array.
    #[serde(deserialize_with = "Option::deserialize")]
    upper_bound: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    used_by_atomic64: bool,
}

impl From<&Resource> for ResourceEntry {
    fn from(&Resource { resource_type, kind, space, lower_bound, upper_bound, used_by_atomic64 }: &Resource) -> Self {
        let upper_bound = (upper_bound != Resource::UNBOUNDED).then_some(upper_bound);
        Self { name: None, resource_type, kind, space, lower_bound, upper_bound, used_by_atomic64 }
    }
}

impl ResourceEntry {
    pub fn resource(&self) -> Resource {
        let Self { resource_type, kind, space, lower_bound, used_by_atomic64, .. } = *self;
        let upper_bound = self.upper_bound.unwrap_or(Resource::UNBOUNDED);
        Resource { resource_type, kind, space, lower_bound, upper_bound, used_by_atomic64 }
    }
}

/// Has either `output` or `patch_constant`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DependencyEntry {
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: Option<Components>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patch_constant: Option<Components>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stream: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inputs: Vec<Components>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patch_constants: Vec<Components>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view_id: bool,
}

impl From<Dependency> for DependencyEntry {
    fn from(Dependency { signature, stream, target, inputs, patch_constants, view_id }: Dependency) -> Self {
        let (output, patch_constant) =
            if signature == SignatureKind::Output { (Some(target), None) } else { (None, Some(target)) };
        Self { output, patch_constant, stream, inputs, patch_constants, view_id }
    }
}
