//! The JSON form of a container's four parts, made to be read and edited by hand. It loses nothing.
//!
//! ```
//! use dxsig_container::json::Dump;
//! use dxsig_container::{Shader, Stage};
//!
//! let text = r#"{"format": 1, "stage": {"compute": {"threads": [8, 8, 1]}}}"#;
//! let bytes = Dump::parse(text)?.assemble()?;
//! assert_eq!(Shader::from_container(&bytes)?.stage(), Stage::Compute);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assemble;
mod entries;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::entries::{DependencyEntry, ElementEntry, ResourceEntry, is_default};
use self::text::Hex;
use crate::{Container, Element, HashStatus, PartName, ReadError, Shader, StageInfo, ValidatorVersion, WaveSize};

/// The version of the JSON form. It changes only when an older dump would mean something else.
pub const FORMAT_VERSION: u32 = 1;

/// A mistake in a JSON dump.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct JsonError {
    /// Where it is, such as `inputs[2].usage`.
    pub path: String,
    /// What is wrong.
    pub cause: String,
}

impl JsonError {
    fn new(path: impl Into<String>, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// Reads any JSON document, and says where in it a mistake is.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, JsonError> {
    const TOP: &str = "top level";
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
        let path = error.path().to_string();
        JsonError::new(if path == "." || path == "?" { TOP } else { &path }, error.inner())
    })?;
    deserializer.end().map_err(|error| JsonError::new(TOP, error))?;
    Ok(value)
}

/// The four parts of a container as a JSON document. Write it with any serde serializer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dump {
    format: u32,
    stage: StageInfo,
    #[serde(default = "default_entry")]
    entry: String,
    #[serde(default)]
    validator: ValidatorVersion,
    #[serde(default, skip_serializing_if = "is_default")]
    wave_size: Option<WaveSize>,
    #[serde(default)]
    uses_view_id: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    forces_per_sample: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    total_groupshared_bytes: u32,
    #[serde(default)]
    inputs: Vec<ElementEntry>,
    #[serde(default)]
    outputs: Vec<ElementEntry>,
    #[serde(default)]
    patch_constants: Vec<ElementEntry>,
    #[serde(default)]
    resources: Vec<ResourceEntry>,
    #[serde(default)]
    dependencies: Vec<DependencyEntry>,
    /// Parts that the fields above do not reproduce, because another compiler or a newer one laid them out.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    verbatim: BTreeMap<PartName, Hex>,
    #[serde(default, deserialize_with = "ignore", skip_serializing_if = "Option::is_none")]
    summary: Option<Summary>,
}

/// What follows from the other fields or lies outside the four parts. It is never read back.
#[derive(Clone, Debug, Serialize)]
struct Summary {
    psv_version: usize,
    outputs_position: bool,
    outputs_depth: bool,
    runs_per_sample: bool,
    parts: Vec<PartSummary>,
    hash: HashStatus,
}

#[derive(Clone, Debug, Serialize)]
struct PartSummary {
    name: PartName,
    size: usize,
}

fn default_entry() -> String {
    "main".to_owned()
}

fn ignore<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Summary>, D::Error> {
    serde::de::IgnoredAny::deserialize(deserializer).map(|_| None)
}

impl Dump {
    /// Describes a container.
    pub fn of(container: &Container<'_>) -> Result<Self, ReadError> {
        let shader = container.decode()?.consistent()?.shader;
        let entries = |elements: &[Element]| elements.iter().map(ElementEntry::from).collect();
        let mut dump = Self {
            format: FORMAT_VERSION,
            stage: shader.info,
            entry: shader.entry_name.clone(),
            validator: shader.validator,
            wave_size: shader.wave_size,
            uses_view_id: shader.uses_view_id,
            forces_per_sample: shader.forces_per_sample,
            total_groupshared_bytes: shader.total_groupshared_bytes,
            inputs: entries(&shader.inputs),
            outputs: entries(&shader.outputs),
            patch_constants: entries(&shader.patch_constants),
            resources: shader.resources.iter().map(ResourceEntry::from).collect(),
            dependencies: shader.dependencies().into_iter().map(DependencyEntry::from).collect(),
            verbatim: BTreeMap::new(),
            summary: Some(Summary::of(container, &shader)),
        };
        let written = dump.assemble().unwrap_or_default();
        let written = Container::parse(&written).ok();
        for name in PartName::INTERFACE {
            let reproduced = written.as_ref().and_then(|written| written.part(name));
            if let Some(original) = container.part(name).filter(|&original| Some(original) != reproduced) {
                dump.verbatim.insert(name, Hex(original.to_vec()));
            }
        }
        Ok(dump)
    }

    /// Gives the resources, in their order, the names that they have in the source. Assembling ignores them.
    pub fn name_resources(&mut self, names: impl IntoIterator<Item = String>) {
        for (resource, name) in self.resources.iter_mut().zip(names) {
            resource.name = Some(name);
        }
    }

    /// Reads the text of a dump.
    pub fn parse(text: &str) -> Result<Self, JsonError> {
        // The version comes first, so that a newer dump is not blamed for its new fields.
        #[derive(Deserialize)]
        #[serde(expecting = "the object that `dxsig dump --json` prints")]
        struct Versioned {
            format: u32,
        }
        match parse::<Versioned>(text)?.format {
            FORMAT_VERSION => parse(text),
            other => {
                Err(JsonError::new("format", format!("version {other} is not known; the newest is {FORMAT_VERSION}")))
            }
        }
    }
}

impl Summary {
    fn of(container: &Container<'_>, shader: &Shader) -> Self {
        Self {
            psv_version: shader.validator.psv_version(),
            outputs_position: shader.outputs_position(),
            outputs_depth: shader.outputs_depth(),
            runs_per_sample: shader.stage() == crate::Stage::Pixel && shader.runs_per_sample(),
            parts: container
                .parts()
                .iter()
                .map(|part| PartSummary { name: part.name, size: part.data.len() })
                .collect(),
            hash: container.hash_status(),
        }
    }
}
