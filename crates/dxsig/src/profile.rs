//! Target profiles such as `ps_6_0`.

use std::fmt;
use std::str::FromStr;

use dxsig_container::Stage;

/// Each stage's prefix, and the first shader model that has it.
const STAGES: [(Stage, &str, ShaderModel); 8] = [
    (Stage::Pixel, "ps", ShaderModel::new(4, 0)),
    (Stage::Vertex, "vs", ShaderModel::new(4, 0)),
    (Stage::Geometry, "gs", ShaderModel::new(4, 0)),
    (Stage::Hull, "hs", ShaderModel::new(5, 0)),
    (Stage::Domain, "ds", ShaderModel::new(5, 0)),
    (Stage::Compute, "cs", ShaderModel::new(4, 0)),
    (Stage::Mesh, "ms", ShaderModel::new(6, 5)),
    (Stage::Amplification, "as", ShaderModel::new(6, 5)),
];

/// A shader model. Later versions compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderModel {
    /// The 6 of 6.2.
    pub major: u8,
    /// The 2 of 6.2.
    pub minor: u8,
}

impl ShaderModel {
    /// Shader model `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('_')?;
        Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for ShaderModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// A stage and a shader model.
///
/// ```
/// let profile: dxsig::Profile = "ms_6_5".parse()?;
/// assert_eq!(profile.to_string(), "ms_6_5");
/// # Ok::<(), dxsig::ProfileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The stage.
    pub stage: Stage,
    /// The shader model, 6.0 to 6.9. Parsing promotes 4.0 to 5.1 to 6.0, as dxc does.
    pub shader_model: ShaderModel,
}

/// Why a text is not a profile that dxsig compiles for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// The text names no profile.
    #[error("expected a stage (vs, hs, ds, gs, ps, cs, ms or as) and a shader model from 4_0 to 6_9, as in ps_6_0")]
    Unknown,
    /// The stage came with a later shader model.
    #[error("this stage needs shader model {0} or later")]
    StageTooNew(ShaderModel),
    /// The profile is that of a library or a root signature.
    #[error(
        "dxsig does not write library, ray tracing, node or root signature targets: they have no signature or PSV0 part"
    )]
    NoInterface,
}

impl Profile {
    /// The profile, and the shader model as it was written, before any promotion.
    pub(crate) fn parse_promoting(text: &str) -> Result<(Self, ShaderModel), ProfileError> {
        let (prefix, version) = text.split_once('_').ok_or(ProfileError::Unknown)?;
        if matches!(prefix, "lib" | "rootsig") {
            return Err(ProfileError::NoInterface);
        }
        let &(stage, _, first) = STAGES.iter().find(|row| row.1 == prefix).ok_or(ProfileError::Unknown)?;
        let written = ShaderModel::parse(version)
            .filter(|version| matches!((version.major, version.minor), (4 | 5, 0..=1) | (6, 0..=9)))
            .ok_or(ProfileError::Unknown)?;
        if written < first {
            return Err(ProfileError::StageTooNew(first));
        }
        Ok((Self { stage, shader_model: written.max(ShaderModel::new(6, 0)) }, written))
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        Self::parse_promoting(text).map(|(profile, _)| profile)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = STAGES.iter().find(|row| row.0 == self.stage).map_or("", |row| row.1);
        write!(f, "{prefix}_{}_{}", self.shader_model.major, self.shader_model.minor)
    }
}
